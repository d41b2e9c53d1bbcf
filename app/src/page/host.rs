//! The JavaScript that the page is given. `app/web/host/host.ts` documents it.

use std::any::type_name;

use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    pub type Host;
    #[wasm_bindgen(method, js_name = createEditor)]
    pub(super) fn create_editor(this: &Host, on_change: JsValue, on_cursor: JsValue) -> Editor;
    #[wasm_bindgen(method, js_name = openChannel)]
    pub(super) fn open_channel(
        this: &Host,
        on_response: JsValue,
        on_failure: JsValue,
        seconds: Option<u32>,
    ) -> Channel;
    #[wasm_bindgen(method, js_name = decodeText)]
    pub(super) fn decode_text(this: &Host, name: &str, bytes: Vec<u8>) -> js_sys::Promise;
    #[wasm_bindgen(method)]
    pub(super) fn copy(this: &Host, text: &str, on_done: JsValue);
    #[wasm_bindgen(method, js_name = copyTable)]
    pub(super) fn copy_table(this: &Host, text: &str, html: &str, on_done: JsValue);

    #[derive(Clone)]
    pub(super) type Editor;
    #[wasm_bindgen(method)]
    pub(super) fn attach(this: &Editor, parent: &HtmlElement);
    #[wasm_bindgen(method)]
    pub(super) fn text(this: &Editor) -> String;
    #[wasm_bindgen(method, getter)]
    pub(super) fn project(this: &Editor) -> Project;
    #[wasm_bindgen(method, setter = onError)]
    pub(super) fn set_on_error(this: &Editor, listener: JsValue);
    #[wasm_bindgen(method)]
    pub(super) fn annotate(this: &Editor, problems: JsValue);
    #[wasm_bindgen(method)]
    pub(super) fn highlight(this: &Editor, path: &str, range: JsValue);
    #[wasm_bindgen(method)]
    pub(super) fn reveal(this: &Editor, path: &str, range: JsValue, focus: bool);
    #[wasm_bindgen(method)]
    pub(super) fn apply(this: &Editor, changes: JsValue);
    #[wasm_bindgen(method, js_name = applyEdit)]
    pub(super) fn apply_edit(this: &Editor, edit: JsValue);
    #[wasm_bindgen(method)]
    pub(super) fn remove(this: &Editor, paths: JsValue) -> js_sys::Function;
    #[wasm_bindgen(method)]
    pub(super) fn focus(this: &Editor);
    #[wasm_bindgen(method, js_name = focusAtEnd)]
    pub(super) fn focus_at_end(this: &Editor);
    #[wasm_bindgen(method)]
    pub(super) fn undo(this: &Editor);
    #[wasm_bindgen(method)]
    pub(super) fn redo(this: &Editor);

    #[derive(Clone)]
    pub(super) type Project;
    #[wasm_bindgen(method)]
    pub(super) fn subscribe(this: &Project, listener: JsValue);
    #[wasm_bindgen(method)]
    pub(super) fn contents(this: &Project) -> JsValue;
    #[wasm_bindgen(method, js_name = takeUpdate)]
    pub(super) fn take_update(this: &Project, is_whole: bool) -> JsValue;
    #[wasm_bindgen(method)]
    pub(super) fn verify(this: &Project, wanted: JsValue);
    #[wasm_bindgen(method, js_name = readImages)]
    pub(super) fn read_images(this: &Project, paths: JsValue);
    #[wasm_bindgen(method, js_name = openTab)]
    pub(super) fn open_tab(this: &Project, path: &str) -> bool;
    #[wasm_bindgen(method, js_name = openBuiltIn)]
    pub(super) fn open_built_in(this: &Project, path: &str, text: &str);
    #[wasm_bindgen(method, js_name = closeTab)]
    pub(super) fn close_tab(this: &Project, path: &str);
    #[wasm_bindgen(method, js_name = setDetectedEntry)]
    pub(super) fn set_detected_entry(this: &Project, path: Option<&str>);
    #[wasm_bindgen(method, getter)]
    pub(super) fn inputs(this: &Project) -> JsValue;
    #[wasm_bindgen(method, setter)]
    pub(super) fn set_inputs(this: &Project, inputs: JsValue);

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

/// For what the glue of this very build has made. A mismatch is a fault in toscope, and panics.
#[track_caller]
pub(super) fn from_js<T: DeserializeOwned>(value: JsValue) -> T {
    match serde_wasm_bindgen::from_value(value) {
        Ok(data) => data,
        Err(mismatch) => panic!("JavaScript gave a malformed `{}`: {mismatch}", type_name::<T>()),
    }
}

/// For what comes out of storage or a link, which another release or anyone may have written. The
/// default stands in for what is absent or not understood.
pub(super) fn from_stored<T: DeserializeOwned + Default>(value: JsValue) -> T {
    serde_wasm_bindgen::from_value(value).unwrap_or_default()
}
