//! Has all that is kept under a name outside the text follow a rename, and its undo and redo.

use leptos::prelude::*;
use toscope_base::ItemKind;
use wasm_bindgen::prelude::*;

use super::diagram_model::DiagramModel;
use super::host::{Editor, from_js};
use super::session::Session;
use crate::protocol::{InputOverrides, RenameTarget, Renamed};
use crate::rebase::{InputRenameDetector, Versioned};

// `app/web/host/host.ts` documents this.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(method, setter = onRename)]
    fn set_on_rename(this: &Editor, listener: JsValue);
}

pub(super) fn follow(session: Session, diagram: DiagramModel) {
    let inputs = StoredValue::new(InputRenameDetector::default());
    Effect::new(move || follow_typing(session, inputs));
    let listener = Closure::<dyn Fn(JsValue)>::new(move |renamed| {
        let renamed: Renamed = from_js(renamed);
        diagram.follow(&renamed);
        session.follow_input(&renamed);
        inputs.set_value(InputRenameDetector::default());
    });
    session.editor().set_on_rename(listener.into_js_value());
}

/// Keeps an input override with an input whose name is being changed in the text.
fn follow_typing(session: Session, names: StoredValue<InputRenameDetector>) {
    let Some(report) = session.report.get().filter(|it| it.is_readable) else { return };
    let has_overrides = *session.overrides.read_untracked() != InputOverrides::default();
    let value = if has_overrides { report.inputs.clone() } else { Vec::new() };
    let inputs = Versioned { revision: session.reported.get_value(), value };
    let renamed = names.write_value().update(inputs, &session.log.read_value());
    if let Some((from, to)) = renamed {
        let file = report.entry.clone();
        let what = RenameTarget::Item { kind: ItemKind::Input, workflow: None, file };
        session.follow_input(&Renamed { what, from, to });
    }
}
