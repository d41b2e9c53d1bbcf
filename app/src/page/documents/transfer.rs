//! Gets the text in front in and out of the page.

use leptos::prelude::*;
use wasm_bindgen::prelude::*;

use super::Documents;
use crate::page::host::Host;
use crate::page::session::Session;
use crate::protocol::File;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(method, js_name = openFiles)]
    fn open_files(this: &Host, files: Vec<web_sys::File>) -> JsValue;
}

impl Documents {
    pub(super) fn name_file_in_front(self) {
        let Session { file_name, contents, .. } = self.session;
        Effect::new(move || file_name.set(contents.read().active.clone().unwrap_or_default()));
    }

    pub fn open_file(self, file: &web_sys::File) {
        self.open_project(self.host.read_value().open_files(vec![file.clone()]));
    }

    /// Tries the values in `file` for the inputs of the open text.
    pub fn open_inputs_file(self, file: &web_sys::File) {
        let name = file.name();
        let on_text = Closure::once(move |text, _encoding: String| {
            self.session.set_inputs_file(Some(File { name, text }));
        });
        let on_error = Closure::once(move |message: String| self.notices.warn(message));
        self.host.read_value().read_file(file, on_text.into_js_value(), on_error.into_js_value());
    }

    pub fn download(self) {
        let session: Session = self.session;
        session.after_edits(move || {
            let name = session.file_name.get_untracked();
            self.host.read_value().download(&name, &session.editor().text());
        });
    }

    pub fn copy_text(self) {
        self.session.after_edits(move || {
            self.copy(&self.session.editor().text(), move |is_copied| match is_copied {
                true => self.notices.say("Copied the text."),
                false => {
                    self.notices.warn("The browser refused. Select the text and copy it instead.")
                }
            });
        });
    }
}
