//! Finds what files that are not yet a project import, with a worker of its own.

use std::cell::Cell;
use std::rc::Rc;

use js_sys::Function;
use wasm_bindgen::prelude::*;

use crate::page::host::{Channel, Host, from_js, to_js};
use crate::protocol::{
    AnalysisTarget, Envelope, InputOverrides, InspectTarget, ProjectUpdate, Request, Response,
    TextFile, is_url,
};

const SECONDS: u32 = 60;

/// Calls `then` with the missing paths. If the worker dies there are none, and the session meets
/// the same fault and reports it.
pub fn find_missing(host: &Host, files: JsValue, entry: String, then: Function) {
    let worker = Rc::new(Cell::new(None::<Channel>));
    let finish = {
        let worker = worker.clone();
        move |mut missing: Vec<String>| {
            if let Some(worker) = worker.take() {
                worker.end();
            }
            missing.retain(|path| !is_url(path));
            _ = then.call1(&JsValue::NULL, &to_js(&missing));
        }
    };
    let finish_empty = finish.clone();
    let on_failure = Closure::once_into_js(move |_cause: String| finish_empty(Vec::new()));
    let on_response = Closure::once_into_js(move |bytes: Vec<u8>| {
        finish(match Envelope::decode(&bytes).map(|answer| answer.body) {
            Some(Response::Analyzed(report, _)) => report.missing,
            _ => Vec::new(),
        });
    });
    let request = Request::Analyze {
        update: ProjectUpdate::whole(from_js::<Vec<TextFile>>(files)),
        target: AnalysisTarget { entry: Some(entry), ..AnalysisTarget::default() },
        overrides: InputOverrides::default(),
        focus: InspectTarget::default(),
    };
    let channel = host.open_channel(on_response, on_failure, Some(SECONDS));
    channel.send(Envelope { revision: 0, body: request }.encode());
    worker.set(Some(channel));
}
