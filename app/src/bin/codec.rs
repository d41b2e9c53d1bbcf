//! The core's decoder and encoder, as WebAssembly of their own. `app/web/files/codec.ts` loads it
//! only for a file that is not UTF-8, and it works when the rest of the page has crashed.

#[cfg(target_arch = "wasm32")]
mod exports {
    use toscope_model::encoding::{self, DecodeError, Encoding};
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen(getter_with_clone)]
    pub struct Decoded {
        #[wasm_bindgen(readonly)]
        pub text: String,
        #[wasm_bindgen(readonly)]
        pub encoding: String,
        /// Why the text must not be used, and what to do about it.
        #[wasm_bindgen(readonly)]
        pub error: Option<String>,
    }

    #[wasm_bindgen]
    pub fn decode(bytes: Vec<u8>) -> Decoded {
        let encoding::Decoded { text, encoding, error } = encoding::decode(bytes);
        let error = error.map(|error| format!("{error}; {}", DecodeError::HINT));
        Decoded { text, encoding: encoding.name().into(), error }
    }

    /// Gives nothing if the encoding is unknown, or lacks a character of the text.
    #[wasm_bindgen]
    pub fn encode(text: &str, encoding: &str) -> Option<Vec<u8>> {
        Encoding::named(encoding)?.encode(text)
    }
}

fn main() {}
