//! The WebAssembly of the worker. `app/web/worker.ts` loads it.

#[cfg(target_arch = "wasm32")]
mod exports {
    use toscope_app::protocol::Envelope;
    use toscope_app::worker;
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen]
    pub struct RequestHandler(worker::Worker);

    #[wasm_bindgen]
    impl RequestHandler {
        #[wasm_bindgen(constructor)]
        pub fn start() -> Self {
            console_error_panic_hook::set_once();
            Self(worker::Worker::default())
        }

        pub fn handle(&mut self, request: &[u8]) -> Result<Vec<u8>, JsError> {
            let request = Envelope::decode(request).ok_or_else(|| JsError::new("bad request"))?;
            Ok(self.0.handle(request).encode())
        }

        /// For `app/web/project/digest-renewal.ts`, which sends an `ProjectUpdate` and gets JSON.
        pub fn renew(&mut self, update: JsValue) -> Result<Vec<u8>, JsError> {
            let update = serde_wasm_bindgen::from_value(update)?;
            Ok(serde_json::to_vec(&self.0.renew(update))?)
        }
    }
}

fn main() {}
