//! Reads a file of inputs, and copies the active text.

use leptos::prelude::*;
use wasm_bindgen::prelude::*;

use super::ProjectStore;
use crate::protocol::TextFile;

impl ProjectStore {
    /// Tries the values in `file` for the inputs of the open text.
    pub fn open_inputs_file(self, file: &web_sys::File) {
        let name = file.name();
        let on_text = Closure::once(move |text, _encoding: String| {
            self.session.set_inputs_file(Some(TextFile { name, text }));
        });
        let on_error = Closure::once(move |message: String| self.notices.warn(message));
        self.host.read_value().read_file(file, on_text.into_js_value(), on_error.into_js_value());
    }

    pub fn copy_text(self) {
        self.session.after_edits(move || {
            self.copy(&self.session.editor().text(), move |is_copied| match is_copied {
                true => self.notices.show_briefly("Copied the text."),
                false => {
                    self.notices.warn("The browser refused. Select the text and copy it instead.")
                }
            });
        });
    }
}
