//! Where Cloudify's reader of YAML departs from the others.

use std::collections::BTreeSet;

use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_yaml::{Entry, Node};

use crate::grammar::{NamedEntry, Reader};

/// It refuses a string with any character beyond ASCII. Comments may have them.
pub fn check_ascii(reader: &mut Reader, node: &Node) {
    if node.alias_target().is_some() {
        return;
    }
    if node.text().is_some_and(|it| !it.is_ascii()) {
        let (whole, written) = (node.span(), reader.file.slice(node.span()));
        let first = written.char_indices().find(|(_, it)| !it.is_ascii());
        let span = first.map_or(whole, |(at, it)| {
            let start = whole.start as usize + at;
            reader.file.span(start..start + it.len_utf8())
        });
        let message = "Cloudify refuses a string with a character that is not ASCII";
        reader.report(Diagnostic::error(Rule::WrongShape, span, message));
    }
    let entries = node.written_entries().unwrap_or_default().iter();
    for part in entries.flat_map(|it| [&it.key, &it.value]).chain(node.items().unwrap_or_default())
    {
        check_ascii(reader, part);
    }
}

/// The named things in a section. Of several merge keys in one map, only the last counts.
pub fn last_merged<'n>(reader: &mut Reader, section: Option<&'n Entry>) -> Vec<NamedEntry<'n>> {
    let mut all = reader.map(section);
    let written = section.and_then(|it| it.value.written_entries()).unwrap_or_default();
    let (merges, own): (Vec<_>, Vec<_>) =
        written.iter().partition(|it| it.key.text() == Some("<<"));
    if let [_, .., last] = merges[..] {
        let sources = last.value.items().unwrap_or(std::slice::from_ref(&last.value));
        let kept = sources.iter().filter_map(Node::entries).flatten().chain(own);
        let kept: BTreeSet<_> = kept.filter_map(|it| it.key.text()).collect();
        all.retain(|it| kept.contains(it.name.as_str()));
    }
    all
}
