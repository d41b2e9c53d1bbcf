//! Changes the paths in `TOSCA.meta`, and nothing else of it.

use std::ops::Range;

use toscope_base::source::{Patch, SourceFile};

use super::{ENTRY, Field, Meta, OTHER, fields, file_names, trimmed, unquoted, unwrapped};

impl Meta {
    /// What makes `path` the entry definitions.
    pub(crate) fn with_entry(file: &SourceFile, path: &str) -> Patch {
        let (fields, _) = fields(file);
        let patch = |range, text| Patch { span: file.span(range), text };
        if let Some(field) = fields.iter().find(|field| field.is_named(file, ENTRY)) {
            let value = unquoted(file.text(), field.value.clone());
            return match value.is_empty() {
                true => patch(field.value.clone(), format!(" {path}")),
                false => patch(value, path.to_owned()),
            };
        }
        let newline = file.newline();
        match fields.iter().rfind(|field| field.in_first_block).map(|last| last.value.end) {
            Some(end) => patch(end..end, format!("{newline}{ENTRY}: {path}")),
            None => patch(0..0, format!("{ENTRY}: {path}{newline}")),
        }
    }

    /// What replaces each value for which `new_path` has another. Profiles such as ETSI's name
    /// files in fields of their own, so all fields are looked at.
    pub fn with_paths(file: &SourceFile, new_path: impl Fn(&str) -> Option<String>) -> Vec<Patch> {
        let text = file.text();
        let patch = |name: Range<usize>, is_listed: bool| {
            let written = unwrapped(&text[name.clone()]);
            let path = new_path(written.trim_start_matches('/'))?;
            let needs_quotes =
                is_listed && path.contains(' ') && !text[..name.start].ends_with('"');
            let text = if needs_quotes { format!("\"{path}\"") } else { path };
            Some(Patch { span: file.span(name), text })
        };
        let mut patches = Vec::new();
        for field in fields(file).0 {
            if field.is_named(file, OTHER) {
                let names = file_names(text, trimmed(text, field.value));
                patches.extend(names.into_iter().filter_map(|name| patch(name, true)));
            } else {
                patches.extend(patch(unquoted(text, field.value), false));
            }
        }
        patches
    }
}

impl Field {
    pub(super) fn is_named(&self, file: &SourceFile, name: &str) -> bool {
        file.text()[self.name.clone()].eq_ignore_ascii_case(name)
    }
}
