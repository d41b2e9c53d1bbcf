//! Has all that is kept under a name outside the text follow a rename, and its undo and redo.

use wasm_bindgen::prelude::*;

use super::drafting::Drafting;
use super::host::{Editor, from_js};
use super::session::Session;
use crate::protocol::Renamed;

// `app/web/host.ts` documents this.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(method, setter = onRename)]
    fn set_on_rename(this: &Editor, listener: JsValue);
}

pub(super) fn follow(session: Session, drafting: Drafting) {
    let listener = Closure::<dyn Fn(JsValue)>::new(move |renamed| {
        if let Some(renamed) = from_js::<Option<Renamed>>(renamed) {
            drafting.follow(&renamed);
            session.follow_input(&renamed);
        }
    });
    session.editor().set_on_rename(listener.into_js_value());
}
