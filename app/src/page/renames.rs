//! Has all that is kept under a name outside the text follow a rename, and its undo and redo.

use leptos::prelude::*;
use toscope_core::SymbolKind;
use wasm_bindgen::prelude::*;

use super::drafting::Drafting;
use super::host::{Editor, from_js};
use super::session::Session;
use crate::identity::{InputNames, Seen};
use crate::protocol::{Named, Renamed, Trial};

// `app/web/host/host.ts` documents this.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(method, setter = onRename)]
    fn set_on_rename(this: &Editor, listener: JsValue);
}

pub(super) fn follow(session: Session, drafting: Drafting) {
    let inputs = StoredValue::new(InputNames::default());
    Effect::new(move || follow_typing(session, inputs));
    let listener = Closure::<dyn Fn(JsValue)>::new(move |renamed| {
        if let Some(renamed) = from_js::<Option<Renamed>>(renamed) {
            drafting.follow(&renamed);
            session.follow_input(&renamed);
            inputs.set_value(InputNames::default());
        }
    });
    session.editor().set_on_rename(listener.into_js_value());
}

/// Keeps a tried value with an input whose name is being changed in the text.
fn follow_typing(session: Session, names: StoredValue<InputNames>) {
    let Some(report) = session.report.get().filter(|it| it.is_readable) else { return };
    let is_tried = *session.trial.read_untracked() != Trial::default();
    let value = if is_tried { report.inputs.open() } else { Vec::new() };
    let inputs = Seen { revision: session.reported.get_value(), value };
    let renamed = names.write_value().update(inputs, &session.log.read_value());
    if let Some((from, to)) = renamed {
        let file = report.entry.clone();
        let what = Named::Symbol { kind: SymbolKind::Input, workflow: None, file };
        session.follow_input(&Renamed { what, from, to });
    }
}
