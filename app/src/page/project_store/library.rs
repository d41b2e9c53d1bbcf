//! The library of projects, which `app/web/library/library.ts` documents.

use js_sys::Object;
use wasm_bindgen::prelude::*;

use crate::page::host::Host;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(method, getter)]
    pub(super) fn library(this: &Host) -> Library;

    pub type Library;
    #[wasm_bindgen(method)]
    pub(super) fn attach(this: &Library, ui: &Object);
    #[wasm_bindgen(method)]
    pub(super) fn examples(this: &Library) -> JsValue;
    #[wasm_bindgen(method, js_name = openNew)]
    pub(super) fn open_new(this: &Library, opened: JsValue);
    #[wasm_bindgen(method, js_name = setDiagram)]
    pub(super) fn set_diagram(this: &Library, state: JsValue);
    #[wasm_bindgen(method)]
    pub(super) fn versions(this: &Library, then: JsValue);
    #[wasm_bindgen(method)]
    pub(super) fn share(this: &Library, choices: JsValue, then: JsValue);

    #[wasm_bindgen(method, js_name = openExample)]
    pub fn open_example(this: &Library, title: &str);
    #[wasm_bindgen(method, js_name = openBlank)]
    pub fn open_blank(this: &Library);
    #[wasm_bindgen(method)]
    pub fn open(this: &Library, id: &str);
    #[wasm_bindgen(method, js_name = loadNewest)]
    pub fn load_newest(this: &Library);
    #[wasm_bindgen(method)]
    pub fn refresh(this: &Library);
    #[wasm_bindgen(method)]
    pub fn rename(this: &Library, id: &str, title: &str);
    #[wasm_bindgen(method)]
    pub fn remove(this: &Library, id: &str);
    #[wasm_bindgen(method)]
    pub fn restore(this: &Library, revision: u32);
    #[wasm_bindgen(method, js_name = removeVersion)]
    pub fn remove_version(this: &Library, revision: u32, then: JsValue);
    #[wasm_bindgen(method, js_name = removeVersions)]
    pub fn remove_versions(this: &Library, id: &str);
    #[wasm_bindgen(method, js_name = openVersion)]
    pub fn open_version(this: &Library, revision: u32);
    #[wasm_bindgen(method, js_name = downloadUnsaved)]
    pub fn download_unsaved(this: &Library);
    #[wasm_bindgen(method, js_name = saveAgain)]
    pub fn save_again(this: &Library);
    #[wasm_bindgen(method)]
    pub fn update(this: &Library);
}
