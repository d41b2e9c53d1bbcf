//! Lets the editor's completion, hover, navigation and renaming reach the worker and the session.

use js_sys::Function;
use leptos::prelude::*;
use toscope_edit::{Intent, Rename};
use wasm_bindgen::prelude::*;

use super::host::{Editor, from_js, to_js};
use super::notices::Notices;
use super::session::Session;
use crate::protocol::queries::Query;
use crate::protocol::queries::text::{
    Complete, FindReferences, GoToDefinition, Hover, PrepareRename, TextPosition,
};

// `app/web/editor/assist/assistant.ts` documents these.
#[wasm_bindgen]
extern "C" {
    type Assistant;
    #[wasm_bindgen(method, getter)]
    fn assistant(this: &Editor) -> Assistant;
    #[wasm_bindgen(method)]
    fn connect(this: &Assistant, query: JsValue, go_to: JsValue, rename: JsValue, notify: JsValue);
}

pub(super) fn connect(session: Session) {
    let notices = Notices::current();
    let query = move |kind: String, path, offset, reply| {
        dispatch(session, &kind, TextPosition { path, offset }, reply);
    };
    let go_to = move |place, focus| session.go_to_location(&from_js(place), focus);
    let rename = move |item, new_name: String, done: Function| {
        let intent = Intent::Rename(Rename::new(from_js(item), new_name));
        session.edit(intent, move |refusal| call(&done, &to_js(&refusal)));
    };
    session.editor().assistant().connect(
        Closure::<dyn Fn(String, String, u32, Function)>::new(query).into_js_value(),
        Closure::<dyn Fn(JsValue, bool)>::new(go_to).into_js_value(),
        Closure::<dyn Fn(JsValue, String, Function)>::new(rename).into_js_value(),
        Closure::<dyn Fn(String)>::new(move |message: String| notices.show_briefly(message))
            .into_js_value(),
    );
}

fn dispatch(session: Session, kind: &str, at: TextPosition, reply: Function) {
    match kind {
        "completions" => {
            let contents = session.contents.get_untracked();
            let files = contents.files.iter().map(|file| file.path.clone()).collect();
            forward(session, Complete { at, files }, reply);
        }
        "hover" => forward(session, Hover(at), reply),
        "definition" => forward(session, GoToDefinition(at), reply),
        "references" => forward(session, FindReferences(at), reply),
        "prepareRename" => forward(session, PrepareRename(at), reply),
        _ => panic!("JavaScript asked for the unknown query `{kind}`"),
    }
}

/// Replies with `null` when the query was cancelled.
fn forward(session: Session, query: impl Query, reply: Function) {
    session
        .query(query, move |result| call(&reply, &result.map_or(JsValue::NULL, |it| to_js(&it))));
}

fn call(function: &Function, argument: &JsValue) {
    // Each resolves a promise, which does not throw.
    _ = function.call1(&JsValue::NULL, argument);
}
