//! The WebAssembly of the element, which `app/web/embed/viewer-module.ts` loads.
//!
//! It serves both the page and the workers, since two would have a tenth of their code in common.

#[cfg(target_arch = "wasm32")]
mod exports {
    use js_sys::Function;
    use toscope_app::on_demand;
    use toscope_app::page::{self, Host};
    use toscope_app::protocol::Envelope;
    use toscope_app::worker::Worker;
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen(js_name = reportPanics)]
    pub fn report_panics(
        #[wasm_bindgen(unchecked_param_type = "(message: string) => void")] listener: Function,
    ) {
        page::report_panics(listener);
    }

    #[wasm_bindgen(js_name = findMissing)]
    pub fn find_missing(
        #[wasm_bindgen(
            unchecked_param_type = "Pick<import('./embed/host.ts').ViewerHost, 'openChannel'>"
        )]
        host: &Host,
        #[wasm_bindgen(unchecked_param_type = "import('./generated/messages.ts').TextFile[]")]
        files: JsValue,
        entry: String,
        #[wasm_bindgen(unchecked_param_type = "(paths: string[]) => void")] then: Function,
    ) {
        page::find_missing(host, files, entry, then);
    }

    #[wasm_bindgen]
    pub struct Viewer(page::Viewer);

    #[wasm_bindgen]
    impl Viewer {
        #[wasm_bindgen(constructor)]
        pub fn mount(
            root: web_sys::HtmlElement,
            #[wasm_bindgen(unchecked_param_type = "import('./embed/host.ts').ViewerHost")]
            host: Host,
        ) -> Self {
            Self(page::Viewer::mount(root, host))
        }

        /// The outcome says if there is none of this name.
        #[wasm_bindgen(js_name = showView)]
        pub fn show_view(
            &self,
            name: Option<String>,
            runs_right: Option<bool>,
            focus: Option<String>,
            layers: Vec<String>,
        ) {
            self.0.show_view(page::WantedView { name, runs_right, focus, layers });
        }

        #[wasm_bindgen(js_name = hideProblems)]
        pub fn hide_problems(&self, are_hidden: bool) {
            self.0.hide_problems(are_hidden);
        }

        /// The outcome says if there is none of this name.
        #[wasm_bindgen(js_name = showTopology)]
        pub fn show_topology(&self, name: Option<String>) {
            self.0.show_topology(name);
        }

        pub fn compare(
            &self,
            #[wasm_bindgen(
                unchecked_param_type = "import('./generated/messages.ts').Base | undefined"
            )]
            base: JsValue,
        ) {
            self.0.compare(base);
        }

        pub fn select(&self, node: Option<String>) {
            self.0.select(node);
        }

        /// Shows a notice, or takes it back.
        pub fn warn(&self, message: Option<String>) {
            self.0.warn(message);
        }

        #[wasm_bindgen(js_name = linkToEditor)]
        pub fn link_to_editor(&self, address: Option<String>) {
            self.0.link_to_editor(address);
        }

        pub fn print(&self, is_printing: bool) {
            self.0.print(is_printing);
        }
    }

    #[wasm_bindgen]
    pub struct RequestHandler(Worker);

    #[wasm_bindgen]
    impl RequestHandler {
        #[wasm_bindgen(constructor)]
        pub fn start(
            #[wasm_bindgen(unchecked_param_type = "import('./on-demand/parts.ts').Ask")]
            ask: Function,
        ) -> Self {
            console_error_panic_hook::set_once();
            on_demand::connect(ask);
            Self(Worker::default())
        }

        pub fn outdate(&mut self) {
            self.0.outdate();
        }

        pub fn handle(&mut self, request: &[u8]) -> Result<Vec<u8>, JsError> {
            let request = Envelope::decode(request).ok_or_else(|| JsError::new("bad request"))?;
            Ok(self.0.handle_for_viewer(request).encode())
        }
    }
}

fn main() {}
