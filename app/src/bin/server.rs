//! The WebAssembly of the language server, which `editors/vscode/src/server/main.ts` runs.

#[cfg(target_arch = "wasm32")]
mod exports {
    use std::io::{self, Cursor, ErrorKind, Read};

    use js_sys::{Function, Uint8Array};
    use toscope_app::on_demand;
    use toscope_lsp::{FolderEntry, Host, Next, Place, Server};
    use toscope_model::encoding;
    use toscope_model::workspace::Workspace;
    use wasm_bindgen::prelude::*;

    // `editors/vscode/src/server/remote-host.ts` documents these.
    #[wasm_bindgen]
    extern "C" {
        pub type RemoteHost;
        #[wasm_bindgen(method, js_name = list)]
        fn list_at(this: &RemoteHost, uri: &str) -> JsValue;
        #[wasm_bindgen(method)]
        fn read(this: &RemoteHost, uri: &str) -> JsValue;
        #[wasm_bindgen(method, js_name = showBuiltIn)]
        fn built_in_uri(this: &RemoteHost, name: &str, text: &str) -> String;
        #[wasm_bindgen(method, getter, js_name = isWaiting)]
        fn has_lacked(this: &RemoteHost) -> bool;
    }

    impl Host for RemoteHost {
        fn list(&self, folder: &Place) -> io::Result<Vec<FolderEntry>> {
            let entries = found(self.list_at(&folder.uri()))?;
            Ok(serde_wasm_bindgen::from_value(entries).unwrap_throw())
        }

        fn open(&self, file: &Place) -> io::Result<Box<dyn Read>> {
            let bytes: Uint8Array = found(self.read(&file.uri()))?.unchecked_into();
            Ok(Box::new(Cursor::new(bytes.to_vec())))
        }

        /// VS Code does not say where a link leads.
        fn real_path(&self) -> Option<fn(&Place) -> Option<Place>> {
            None
        }

        fn show_built_in(&self, name: &str, text: &str) -> Option<String> {
            Some(self.built_in_uri(name, text))
        }

        fn workspace(&self) -> Workspace {
            Workspace::with_libraries(encoding::decode, on_demand::answer, on_demand::facts)
        }

        fn is_waiting(&self) -> bool {
            self.has_lacked()
        }
    }

    fn found(answer: JsValue) -> io::Result<JsValue> {
        match answer.as_string() {
            Some(cause) => Err(io::Error::other(cause)),
            None if answer.is_object() => Ok(answer),
            None => Err(ErrorKind::NotFound.into()),
        }
    }

    #[wasm_bindgen]
    pub struct LanguageServer(Server);

    #[wasm_bindgen]
    impl LanguageServer {
        #[wasm_bindgen(constructor)]
        pub fn start(
            #[wasm_bindgen(unchecked_param_type = "import('./generated/imports.ts').RemoteHost")]
            host: RemoteHost,
            #[wasm_bindgen(unchecked_param_type = "import('./on-demand/parts.ts').Ask")]
            ask: Function,
        ) -> Self {
            console_error_panic_hook::set_once();
            on_demand::connect(ask);
            Self(Server::new(Box::new(host)))
        }

        /// One that is malformed has no id to answer to.
        pub fn receive(&mut self, json: &str) {
            serde_json::from_str(json).into_iter().for_each(|it| self.0.receive(it));
        }

        /// Gives the URI as the server spells it.
        #[wasm_bindgen(js_name = fileChanged)]
        pub fn file_changed(&mut self, uri: &str) -> String {
            let place = Place::of_uri(uri);
            self.0.file_changed(&place);
            place.uri()
        }

        #[wasm_bindgen(unchecked_return_type = "'urgent' | 'background' | 'nothing'")]
        pub fn next(&self) -> String {
            String::from(match self.0.next() {
                Next::Urgent => "urgent",
                Next::Background => "background",
                Next::Nothing | Next::Exit { .. } => "nothing",
            })
        }

        pub fn work(&mut self) {
            self.0.work();
        }

        /// Each as JSON.
        #[wasm_bindgen(js_name = takeMessages)]
        pub fn take_messages(&mut self) -> Vec<String> {
            let json = |message| serde_json::to_string(&message).unwrap_throw();
            self.0.take_messages().into_iter().map(json).collect()
        }
    }
}

fn main() {}
