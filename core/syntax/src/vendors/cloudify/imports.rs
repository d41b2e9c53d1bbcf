//! Reads the imports of a blueprint: `namespace--` before a path, a URL, a plugin or a blueprint.

use toscope_base::source::Span;
use toscope_yaml::{Entry, Name, Node};

use super::values::implied_name;
use crate::grammar::{Import, Reader};

pub fn imports(reader: &mut Reader, section: Option<&Entry>) -> Vec<Import> {
    reader.items(section).iter().filter(|it| !it.is_null()).map(|it| import(reader, it)).collect()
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
