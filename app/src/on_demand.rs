//! Carries the core's questions to the parts that are loaded on demand: the engines for patterns and
//! schemas, and the facts of profiles.

#[cfg(target_arch = "wasm32")]
pub use browser::{answer, connect, facts, serve};
#[cfg(not(target_arch = "wasm32"))]
pub use {toscope_engines::answer, toscope_syntax::built_in_facts as facts};

#[cfg(target_arch = "wasm32")]
mod browser {
    use std::borrow::Cow;
    use std::cell::RefCell;

    use js_sys::{Function, Uint8Array};
    use toscope_engines::{Answer, Engine, Language, Question, Trouble};
    use toscope_syntax::on_demand::OnDemandProfile;
    use wasm_bindgen::prelude::*;

    thread_local! {
        static ASK: RefCell<Option<Function>> = const { RefCell::new(None) };
    }

    /// Takes the `ask` of `app/web/on-demand/parts.ts`.
    pub fn connect(ask: Function) {
        ASK.set(Some(ask));
    }

    /// The [`Engine`] of a binary that links neither library.
    pub fn answer(question: &Question) -> Answer {
        let name = match question.language {
            Language::Pattern { .. } => "patterns",
            Language::JsonSchema => "schemas",
        };
        match ask(name, &postcard::to_allocvec(question).unwrap_throw()) {
            Some(answer) => postcard::from_bytes(&answer).unwrap_throw(),
            None => Answer { verdict: Err(Trouble::NotLoaded), steps: 0 },
        }
    }

    /// For a binary that holds no facts.
    pub fn facts(profile: &OnDemandProfile) -> Option<Cow<'static, str>> {
        String::from_utf8(ask(profile.id, &[])?).ok().map(Cow::Owned)
    }

    /// `None` while the part is not loaded.
    fn ask(part: &str, question: &[u8]) -> Option<Vec<u8>> {
        let question = Uint8Array::from(question);
        let ask = |ask: &Function| ask.call2(&JsValue::NULL, &part.into(), &question);
        let answer = ASK.with_borrow(|it| it.as_ref().map(ask)).transpose().unwrap_throw();
        Some(answer?.dyn_into::<Uint8Array>().ok()?.to_vec())
    }

    /// The other end of [`answer`].
    pub fn serve(engine: Engine, question: &[u8]) -> Vec<u8> {
        postcard::to_allocvec(&engine(&postcard::from_bytes(question).unwrap_throw()))
            .unwrap_throw()
    }
}
