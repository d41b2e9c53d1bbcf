//! The JavaScript that the page is given. `app/web/host.ts` documents it.

use serde::Serialize;
use wasm_bindgen::prelude::*;
use web_sys::{File, HtmlElement};

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    pub type Host;
    #[wasm_bindgen(method, js_name = createEditor)]
    pub(super) fn create_editor(this: &Host, on_change: JsValue, on_cursor: JsValue) -> Editor;
    #[wasm_bindgen(method, js_name = openChannel)]
    pub(super) fn open_channel(
        this: &Host,
        on_answer: JsValue,
        on_death: JsValue,
        seconds: Option<u32>,
    ) -> Channel;
    #[wasm_bindgen(method, js_name = readFile)]
    pub(super) fn read_file(this: &Host, file: &File, on_text: JsValue, on_error: JsValue);
    #[wasm_bindgen(method)]
    pub(super) fn download(this: &Host, name: &str, text: &str);
    #[wasm_bindgen(method)]
    pub(super) fn copy(this: &Host, text: &str, on_done: JsValue);
    #[wasm_bindgen(method, js_name = keepDrafts)]
    pub(super) fn keep_drafts(this: &Host, current: JsValue) -> JsValue;

    #[derive(Clone)]
    pub(super) type Editor;
    #[wasm_bindgen(method)]
    pub(super) fn attach(this: &Editor, parent: &HtmlElement);
    #[wasm_bindgen(method)]
    pub(super) fn text(this: &Editor) -> String;
    #[wasm_bindgen(method)]
    pub(super) fn open(this: &Editor, text: &str);
    #[wasm_bindgen(method)]
    pub(super) fn suspend(this: &Editor) -> JsValue;
    #[wasm_bindgen(method)]
    pub(super) fn resume(this: &Editor, suspended: &JsValue);
    #[wasm_bindgen(method)]
    pub(super) fn annotate(this: &Editor, problems: JsValue);
    #[wasm_bindgen(method)]
    pub(super) fn tint(this: &Editor, range: JsValue);
    #[wasm_bindgen(method)]
    pub(super) fn reveal(this: &Editor, range: JsValue, focus: bool);
    #[wasm_bindgen(method)]
    pub(super) fn apply(this: &Editor, changes: JsValue);
    #[wasm_bindgen(method)]
    pub(super) fn undo(this: &Editor);
    #[wasm_bindgen(method)]
    pub(super) fn redo(this: &Editor);

    #[derive(Clone)]
    pub(super) type Channel;
    #[wasm_bindgen(method)]
    pub(super) fn send(this: &Channel, request: Vec<u8>);
    #[wasm_bindgen(method)]
    pub(super) fn end(this: &Channel);
}

pub(super) fn to_js(data: &(impl Serialize + ?Sized)) -> JsValue {
    serde_wasm_bindgen::to_value(data).expect("plain data has a JavaScript form")
}
