//! Reads the imports of a blueprint: `namespace--` before a path, a URL, a plugin or a blueprint.

use std::collections::BTreeSet;

use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_base::source::Span;
use toscope_yaml::{Entry, Name, Node};

use super::base_types::BASE_TYPES;
use super::dialects::V1_3;
use super::values::implied_name;
use crate::dialect::Dialect;
use crate::grammar::{Import, Reader};

pub fn imports(reader: &mut Reader, section: Option<&Entry>) -> Vec<Import> {
    let items = reader.items(section).iter().filter(|it| !it.is_null());
    let imports: Vec<_> = items.map(|it| import(reader, it)).collect();
    let mut seen = BTreeSet::new();
    for Import { file, prefix, .. } in &imports {
        let Some(file) = file else { continue };
        let message = match prefix {
            _ if !seen.insert((prefix.as_deref(), file.as_str())) => {
                format!("`{file}` is imported twice")
            }
            None if file.starts_with("blueprint:") => {
                format!("a blueprint is imported under a namespace, as in `name--{file}`")
            }
            Some(_) if (BASE_TYPES.recognize)(file).is_some() => {
                "the base types cannot be imported under a namespace".into()
            }
            _ => continue,
        };
        reader.report(Diagnostic::error(Rule::ImportConflict, file.span(), message));
    }
    imports
}

/// Whether a file that declares `own` is too new for a blueprint of the version `importer`.
pub fn is_later(own: &Dialect, importer: &Dialect) -> bool {
    own.release > importer.release
}

/// The sections that only one of a blueprint's files may have.
pub fn single_sections(dialect: &Dialect) -> &'static [&'static str] {
    const ALL: [&str; 6] =
        ["policies", "deployment_settings", "inputs", "outputs", "node_templates", "capabilities"];
    if dialect.release < V1_3.release { &ALL } else { &ALL[..2] }
}

fn import(reader: &mut Reader, item: &Node) -> Import {
    // The properties of a plugin may stand under it.
    let with_properties = item.only_entry().filter(|it| it.value.entries().is_some());
    let written = reader.item_name(with_properties.map_or(item, |it| &it.key));
    let (prefix, file) = match written.as_ref().and_then(|it| namespaced(reader, it)) {
        Some((prefix, file)) => (Some(prefix), Some(file)),
        None => (None, written),
    };
    Import { file, is_profile: false, repository: None, prefix }
}

fn namespaced(reader: &Reader, written: &Name) -> Option<(Name, Name)> {
    let (prefix, file) = written.split_once("--").filter(|it| !it.0.contains(['/', ':']))?;
    let whole = written.span();
    let start = reader.file.slice(whole).find(written.as_str()).map(|it| whole.start as usize + it);
    let part = |offset: usize, text: &str| -> Span {
        start.map_or(whole, |start| reader.file.span(start + offset..start + offset + text.len()))
    };
    implied_name(part(0, prefix), prefix).zip(implied_name(part(prefix.len() + 2, file), file))
}
