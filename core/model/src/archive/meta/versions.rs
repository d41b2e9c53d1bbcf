//! Changes the versions that `TOSCA.meta` states.

use toscope_base::source::{Patch, SourceFile};

use super::{CSAR_VERSION, META_VERSION, Meta, fields, unquoted};

impl Meta {
    /// What gives it the versions in `lines`. The version of the file itself goes if they lack it.
    pub fn with_versions(file: &SourceFile, lines: &str) -> Vec<Patch> {
        let (fields, mut patches) = (fields(file).0, Vec::new());
        let Some(first) = fields.first() else { return patches };
        for name in [META_VERSION, CSAR_VERSION] {
            let new = lines.lines().find_map(|it| it.strip_prefix(name)?.strip_prefix(": "));
            let old = fields.iter().find(|it| it.in_first_block && it.is_named(file, name));
            let (range, text) = match (old, new) {
                (Some(old), Some(new)) => (unquoted(file.text(), old.value.clone()), new.into()),
                (Some(old), None) => {
                    let next = file.line_range(file.line_of(old.value.end) + 1);
                    (old.name.start..next.start, String::new())
                }
                (None, Some(new)) => {
                    (first.name.start..first.name.start, format!("{name}: {new}{}", file.newline()))
                }
                (None, None) => continue,
            };
            if file.text()[range.clone()] != text {
                patches.push(Patch { span: file.span(range), text });
            }
        }
        patches
    }
}
