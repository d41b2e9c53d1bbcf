//! Adds to the text of a config, and leaves the rest as it is.

use toml::de::DeTable;

use super::reader::IMPORT_MAP;
use super::view::quoted;

/// `text` with `url_prefix` mapped to `folder`, which starts from the config's own folder.
pub fn with_mapping(text: &str, url_prefix: &str, folder: &str) -> String {
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let value = quoted(if folder.is_empty() { "." } else { folder });
    let entry = format!("{} = {value}", quoted(url_prefix));
    let insert = |at: usize, new: &str| [&text[..at], new, &text[at..]].concat();
    let (root, _) = DeTable::parse_recoverable(text);
    let found = root.get_ref().get_key_value(IMPORT_MAP);
    let Some((key, map, table)) = found.and_then(|(k, v)| Some((k, v, v.get_ref().as_table()?)))
    else {
        let gap = match text.trim_start_matches('\u{feff}') {
            "" => 0,
            _ if text.ends_with(&newline.repeat(2)) => 0,
            _ if text.ends_with('\n') => 1,
            _ => 2,
        };
        return format!("{text}{}[{IMPORT_MAP}]{newline}{entry}{newline}", newline.repeat(gap));
    };
    let is_same = |prefix: &str| prefix.trim_end_matches('/') == url_prefix.trim_end_matches('/');
    if let Some((_, old)) = table.iter().find(|(prefix, _)| is_same(prefix.get_ref())) {
        return [&text[..old.span().start], &value, &text[old.span().end..]].concat();
    }
    let last = table.values().map(|it| it.span().end).max();
    if text[map.span()].starts_with('{') {
        return match last {
            Some(end) => insert(end, &format!(", {entry}")),
            None => insert(map.span().start + 1, &format!(" {entry} ")),
        };
    }
    let has_header = text[..key.span().start].trim_end_matches([' ', '\t']).ends_with('[');
    let dotted = if has_header { String::new() } else { format!("{IMPORT_MAP}.") };
    let from = last.unwrap_or(key.span().end);
    let line_end = text[from..].find(['\r', '\n']).map_or(text.len(), |end| from + end);
    insert(line_end, &format!("{newline}{dotted}{entry}"))
}
