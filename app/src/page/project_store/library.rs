//! The library of projects, and the data that it gives. `app/web/library/` documents both.

use js_sys::Object;
use serde::{Deserialize, Serialize};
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

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LibraryState {
    pub title: String,
    pub status: SaveStatus,
    pub save_error: Option<String>,
    pub is_full: bool,
    pub may_be_cleared: bool,
    pub is_opening: bool,
    pub has_update: bool,
    pub projects: Vec<ProjectSummary>,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
pub enum SaveStatus {
    #[default]
    Untouched,
    Saving,
    Saved,
    Unsaved,
    Behind,
}

#[derive(Clone, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ProjectSummary {
    pub id: String,
    pub title: String,
    pub detail: String,
    pub versions: u32,
    pub is_open: bool,
    pub is_newer: bool,
}

#[derive(Deserialize)]
pub struct Example {
    pub title: String,
    pub summary: String,
}

#[derive(Clone, Deserialize)]
pub struct Version {
    pub revision: u32,
    pub when: String,
    pub detail: String,
}

/// What goes into a link.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ShareOptions {
    pub with_inputs: bool,
    pub with_fetched: bool,
    pub with_scripts: bool,
}

#[derive(Clone, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ShareLink {
    pub link: Option<String>,
    pub warning: Option<String>,
    pub included: Vec<String>,
    pub excluded: Vec<String>,
    pub has_inputs: bool,
    pub has_fetched: bool,
    pub has_scripts: bool,
    pub snippets: Vec<Snippet>,
}

#[derive(Clone, Deserialize)]
pub struct Snippet {
    pub method: String,
    pub note: String,
    pub code: String,
}
