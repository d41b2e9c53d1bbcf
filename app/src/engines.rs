//! Carries the core's questions on patterns and schemas to the binaries that answer them.

#[cfg(target_arch = "wasm32")]
pub use browser::{answer, connect, serve};
#[cfg(not(target_arch = "wasm32"))]
pub use toscope_engines::answer;

#[cfg(target_arch = "wasm32")]
mod browser {
    use std::cell::RefCell;

    use js_sys::{Function, Uint8Array};
    use toscope_engines::{Answer, Engine, Language, Question, Trouble};
    use wasm_bindgen::prelude::*;

    thread_local! {
        static ASK: RefCell<Option<Function>> = const { RefCell::new(None) };
    }

    /// Takes the `ask` of `app/web/engines/engines.ts`.
    pub fn connect(ask: Function) {
        ASK.set(Some(ask));
    }

    /// The [`Engine`] of a binary that links neither library.
    pub fn answer(question: &Question) -> Answer {
        let name = match question.language {
            Language::Pattern { .. } => "patterns",
            Language::JsonSchema => "schemas",
        };
        let question = Uint8Array::from(&postcard::to_allocvec(question).unwrap_throw()[..]);
        let ask = |ask: &Function| ask.call2(&JsValue::NULL, &name.into(), &question);
        let answer = ASK.with_borrow(|it| it.as_ref().map(ask)).transpose().unwrap_throw();
        match answer.and_then(|it| it.dyn_into::<Uint8Array>().ok()) {
            Some(answer) => postcard::from_bytes(&answer.to_vec()).unwrap_throw(),
            None => Answer { verdict: Err(Trouble::NotLoaded), steps: 0 },
        }
    }

    /// The other end of [`answer`].
    pub fn serve(engine: Engine, question: &[u8]) -> Vec<u8> {
        postcard::to_allocvec(&engine(&postcard::from_bytes(question).unwrap_throw()))
            .unwrap_throw()
    }
}
