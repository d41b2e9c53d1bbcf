//! Finds files by name and by content. `app/web/search/` does it, where the texts are.

use leptos::prelude::*;
use wasm_bindgen::prelude::*;

use super::host::{Host, from_js};
use crate::glue::Hits;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(method, getter)]
    fn search(this: &Host) -> Search;

    type Search;
    #[wasm_bindgen(method, js_name = findFiles)]
    fn find_files(this: &Search, typed: &str) -> JsValue;
    #[wasm_bindgen(method, js_name = findText)]
    fn find_text(this: &Search, typed: &str, matches_case: bool) -> JsValue;
}

#[derive(Clone, Copy)]
pub struct FileSearch {
    /// Which search is open.
    pub kind: RwSignal<Option<SearchKind>>,
    search: StoredValue<Search, LocalStorage>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum SearchKind {
    Names,
    Texts,
}

impl FileSearch {
    pub fn new(host: &Host) -> Self {
        Self { kind: RwSignal::default(), search: StoredValue::new_local(host.search()) }
    }

    pub fn current() -> Self {
        expect_context()
    }

    pub fn find_files(self, typed: &str) -> Hits {
        from_js(self.search.read_value().find_files(typed))
    }

    pub fn find_text(self, typed: &str, matches_case: bool) -> Hits {
        from_js(self.search.read_value().find_text(typed, matches_case))
    }
}
