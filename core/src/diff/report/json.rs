//! Writes a diff as the JSON that programs rely on.

use serde_json::{Value, json};

use crate::diff::change::{Change, Gap, Place};

pub(in crate::diff) fn write(changes: &[Change], gaps: &[Gap]) -> Value {
    json!({ "changes": Value::from_iter(changes.iter().map(change)), "gaps": gaps })
}

fn change(change: &Change) -> Value {
    json!({
        "kind": change.kind,
        "path": change.path,
        "old": change.old,
        "new": change.new,
        "breaking": change.breaking,
        "reason": change.reason,
        "reaches": change.reaches,
        "file": change.file,
        "message": change.message,
        "old_place": change.old_place.as_ref().map(place),
        "new_place": change.new_place.as_ref().map(place),
    })
}

/// Its item and its span mean something only beside the analysis.
fn place(Place { file, line, column, .. }: &Place) -> Value {
    json!({ "file": file, "line": line, "column": column })
}
