//! Tells a function call from a string in what a user has typed, where either may stand.

use toscope_base::source::{FileId, SourceFile};
use toscope_model::NewValue;
use toscope_syntax::dialect::{self, Dialect};
use toscope_syntax::grammar::Function;
use toscope_yaml::patch::quoting::{double_quoted, single_quoted};
use toscope_yaml::{Node, ScalarStyle};

use crate::refusal::Refusal;

/// What was typed into the field of a string: a call, whole or not, or else that very text.
pub(super) fn entered(typed: &str, dialect: &Dialect) -> NewValue {
    match quoted_call(typed, dialect) {
        Some(text) => NewValue::Text(text),
        None if begins_call(typed, dialect) => NewValue::Yaml(typed.into()),
        None => NewValue::Text(typed.into()),
    }
}

/// What has to be typed there for exactly `text`.
pub fn as_entered(text: &str, dialect: &Dialect) -> String {
    if !needs_quotes(text, dialect) {
        text.into()
    } else {
        let single = single_quoted(text).filter(|_| text.contains('"') && !text.contains('\t'));
        single.unwrap_or_else(|| double_quoted(text))
    }
}

/// Whether `root`, which [begins as a call](begins_call), is all of one.
pub(super) fn is_whole(root: &Node) -> bool {
    match root.only_entry() {
        Some(entry) => !entry.value.is_null(),
        None => root.text().is_some_and(is_bare_call),
    }
}

pub(super) fn unfinished(dialect: &Dialect) -> Refusal {
    let mark = if dialect.has_expressions() { "$" } else { "" };
    Refusal::new("this begins as a function call, but is not a whole one").hint(format!(
        "write it like `{{ {mark}get_input: name }}`, or put it in quotes if it is meant as text"
    ))
}

/// JSON and the placeholders of other languages stand in braces too, so the first word decides.
pub(super) fn begins_call(typed: &str, dialect: &Dialect) -> bool {
    let typed = typed.trim();
    let in_braces = typed.strip_prefix('{').map(str::trim_start);
    let key = in_braces.unwrap_or(typed);
    let in_quotes = key.strip_prefix(['"', '\'']);
    let start = in_quotes.unwrap_or(key);
    let length = start.find(|c: char| !c.is_alphanumeric() && !"$_".contains(c));
    let (word, rest) = start.split_at(length.unwrap_or(start.len()));
    let rest = rest.strip_prefix(['"', '\'']).unwrap_or(rest).trim_start();
    let arguments = rest.strip_prefix(':').map(str::trim_start);
    let is_getter = word.trim_start_matches('$').starts_with("get_");

    if in_braces.is_some() && rest.is_empty() && !word.is_empty() {
        return is_getter || Function::names(dialect).any(|name| name.starts_with(word));
    }
    // People carry the calls of 1.x over to 2.0, and the other way round.
    let function = Function::named(word, dialect)
        .or(Function::named(word, &dialect::V1_3))
        .or(Function::named(word, &dialect::V2_0).filter(|_| is_getter));
    match (function, arguments) {
        // These are everyday words too.
        (Some(_), _) if !is_getter && !word.starts_with('$') => {
            arguments.is_some_and(|it| match in_braces {
                Some(_) => it.starts_with('[') || matches!(it, "" | "}"),
                None => it.starts_with('[') || it.starts_with("- "),
            })
        }
        (Some(_), Some(_)) => true,
        (Some(_), None) => in_braces.is_some() || dialect.has_expressions() && is_bare_call(typed),
        // A misspelt function, or one that the file declares.
        (None, Some(_)) if in_braces.is_some() && in_quotes.is_none() => {
            is_getter || dialect.has_expressions() && word.starts_with('$')
        }
        (None, _) => false,
    }
}

/// The functions of 2.0 that take no arguments are called by their names alone.
fn is_bare_call(text: &str) -> bool {
    let function = Function::named(text, &dialect::V2_0);
    matches!(function, Some(Function::NodeIndex | Function::RelationshipIndex))
}

fn needs_quotes(text: &str, dialect: &Dialect) -> bool {
    quoted_call(text, dialect).is_some() || begins_call(text, dialect)
}

/// The text inside the quotes, if it would not be that text without them.
fn quoted_call(typed: &str, dialect: &Dialect) -> Option<String> {
    let typed = Some(typed.trim()).filter(|it| it.starts_with(['"', '\'']))?;
    let file = SourceFile::new(FileId(0), String::new(), typed.into());
    let document = toscope_yaml::parse(&file);
    let root = document.root.as_ref().filter(|root| {
        document.diagnostics.is_empty()
            && root.scalar().is_some_and(|it| it.style != ScalarStyle::Plain)
            && file.slice(root.span()) == typed
    })?;
    root.text().filter(|text| needs_quotes(text, dialect)).map(Into::into)
}

#[cfg(test)]
mod tests {
    use super::*;
    use toscope_syntax::dialect::V1_3;
    use toscope_syntax::dialect::V2_0;

    #[test]
    fn text_in_braces_is_no_call() {
        let texts = [
            "{{ item }}",
            "{name}",
            "{token}",
            "${HOME}/bin",
            "$HOME",
            r#"{"token": "abc"}"#,
            r#"{"$ref": "#,
            r#"{"get_all": true}"#,
            "token: abc",
            "get_input",
            "\"quoted\"",
            "[a, b]",
        ];
        for (text, dialect) in texts.iter().flat_map(|it| [(it, &V1_3), (it, &V2_0)]) {
            assert_eq!(entered(text, dialect), NewValue::Text((*text).into()));
            assert_eq!(as_entered(text, dialect), *text);
        }
    }

    #[test]
    fn any_text_can_be_entered_as_it_is_shown() {
        let texts = [
            "{ get_input: x }",
            " { get_input: x",
            "\"{ get_input: x }\"",
            "'\"{ get_input: it's }\"'",
            "{\"get_input\": \"it's\"}",
            "concat:\n  - \"a\\\"\n",
            "$node_index",
        ];
        for (text, dialect) in texts.iter().flat_map(|it| [(it, &V1_3), (it, &V2_0)]) {
            let shown = as_entered(text, dialect);
            assert_eq!(entered(&shown, dialect), NewValue::Text((*text).into()), "{shown}");
        }
    }
}
