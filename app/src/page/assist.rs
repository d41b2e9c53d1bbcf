//! Lets the editor's completion, hover, navigation and renaming reach the worker and the session.

use js_sys::Function;
use leptos::prelude::*;
use toscope_core::{Intent, Rename};
use wasm_bindgen::prelude::*;

use super::host::{Editor, from_js, to_js};
use super::session::Session;
use super::ui::Notices;
use crate::protocol::Place;
use crate::queries::Query;
use crate::queries::text::{At, Complete, Define, Explain, Identify, ListUses};

// `app/web/editor/assist/assistant.ts` documents these.
#[wasm_bindgen]
extern "C" {
    type Assistant;
    #[wasm_bindgen(method, getter)]
    fn assistant(this: &Editor) -> Assistant;
    #[wasm_bindgen(method)]
    fn connect(this: &Assistant, ask: JsValue, go_to: JsValue, rename: JsValue, say: JsValue);
}

pub(super) fn connect(session: Session) {
    let notices = Notices::current();
    let ask = move |question: String, path, offset, reply| {
        ask(session, &question, At { path, offset }, reply);
    };
    let go_to = move |place, focus| {
        if let Some(place) = from_js::<Option<Place>>(place) {
            session.go_to_place(&place, focus);
        }
    };
    let rename = move |symbol, new_name: String, done: Function| {
        let Some(symbol) = from_js(symbol) else { return };
        let intent = Intent::Rename(Rename::new(symbol, new_name));
        session.edit(intent, move |refusal| call(&done, &to_js(&refusal)));
    };
    session.editor().assistant().connect(
        Closure::<dyn Fn(String, String, u32, Function)>::new(ask).into_js_value(),
        Closure::<dyn Fn(JsValue, bool)>::new(go_to).into_js_value(),
        Closure::<dyn Fn(JsValue, String, Function)>::new(rename).into_js_value(),
        Closure::<dyn Fn(String)>::new(move |message: String| notices.say(message)).into_js_value(),
    );
}

fn ask(session: Session, question: &str, at: At, reply: Function) {
    match question {
        "completions" => {
            let contents = session.contents.get_untracked();
            let files = contents.files.iter().map(|file| file.path.clone()).collect();
            forward(session, Complete { at, files }, reply);
        }
        "card" => forward(session, Explain(at), reply),
        "definition" => forward(session, Define(at), reply),
        "uses" => forward(session, ListUses(at), reply),
        _ => forward(session, Identify(at), reply),
    }
}

/// Replies with `null` when the question has lapsed.
fn forward(session: Session, query: impl Query, reply: Function) {
    session.ask(query, move |answer| call(&reply, &answer.map_or(JsValue::NULL, |it| to_js(&it))));
}

fn call(function: &Function, argument: &JsValue) {
    // Each resolves a promise, which does not throw.
    _ = function.call1(&JsValue::NULL, argument);
}
