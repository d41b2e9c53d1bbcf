//! The WebAssembly of the worker. `app/web/worker.ts` loads it.

#[cfg(target_arch = "wasm32")]
mod exports {
    use js_sys::{Function, Uint8Array};
    use toscope_app::on_demand;
    use toscope_app::protocol::{Envelope, encode};
    use toscope_app::worker;
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen]
    pub struct RequestHandler(worker::Worker);

    #[wasm_bindgen]
    impl RequestHandler {
        #[wasm_bindgen(constructor)]
        pub fn start(
            #[wasm_bindgen(unchecked_param_type = "import('./on-demand/parts.ts').Ask")]
            ask: Function,
        ) -> Self {
            console_error_panic_hook::set_once();
            on_demand::connect(ask);
            Self(worker::Worker::default())
        }

        pub fn outdate(&mut self) {
            self.0.outdate();
        }

        pub fn handle(&mut self, request: &[u8]) -> Result<Vec<u8>, JsError> {
            let request = Envelope::decode(request).ok_or_else(|| JsError::new("bad request"))?;
            Ok(self.0.handle(request).encode())
        }

        /// For an element that compares.
        #[wasm_bindgen(js_name = handleForViewer)]
        pub fn handle_for_viewer(&mut self, request: &[u8]) -> Result<Vec<u8>, JsError> {
            let request = Envelope::decode(request).ok_or_else(|| JsError::new("bad request"))?;
            Ok(self.0.handle_for_comparing_viewer(request).encode())
        }

        /// For `app/web/project/digest-renewal.ts`. `encode` is that of the codec.
        #[wasm_bindgen(unchecked_return_type = "import('./generated/messages.ts').Renewal")]
        pub fn renew(
            &mut self,
            #[wasm_bindgen(
                unchecked_param_type = "import('./generated/messages.ts').ProjectUpdate"
            )]
            update: JsValue,
            #[wasm_bindgen(
                unchecked_param_type = "(text: string, encoding: string) => Uint8Array | undefined"
            )]
            encode: &Function,
        ) -> Result<JsValue, JsError> {
            let encode = |text: &str, encoding: &str| {
                let bytes = encode.call2(&JsValue::NULL, &text.into(), &encoding.into());
                Some(bytes.unwrap_throw().dyn_into::<Uint8Array>().ok()?.to_vec())
            };
            let renewal = self.0.renew(serde_wasm_bindgen::from_value(update)?, &encode);
            Ok(serde_wasm_bindgen::to_value(&renewal)?)
        }
    }

    /// For `app/web/project/project-check.ts`. It uses the engines of the [`RequestHandler`].
    #[wasm_bindgen]
    #[derive(Default)]
    pub struct CheckHandler(worker::ProjectCheck);

    #[wasm_bindgen]
    impl CheckHandler {
        #[wasm_bindgen(constructor)]
        pub fn start() -> Self {
            Self::default()
        }

        pub fn outdate(&mut self) {
            self.0.start_over();
        }

        pub fn step(
            &mut self,
            #[wasm_bindgen(
                unchecked_param_type = "import('./generated/messages.ts').ProjectUpdate | undefined"
            )]
            update: JsValue,
        ) -> Result<Vec<u8>, JsError> {
            Ok(encode(&self.0.step(serde_wasm_bindgen::from_value(update)?)))
        }

        #[wasm_bindgen(js_name = isDone)]
        pub fn is_done(&self) -> bool {
            self.0.is_done()
        }
    }
}

fn main() {}
