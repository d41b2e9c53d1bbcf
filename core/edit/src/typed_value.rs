//! Makes a value of what the user typed.

use toscope_base::source::{FileId, SourceFile};
use toscope_model::NewValue;
use toscope_syntax::dialect::Dialect;
use toscope_syntax::grammar::escape;
use toscope_yaml::patch::Value;
use toscope_yaml::{Node, ScalarStyle};

use crate::refusal::Refusal;
use crate::typed_call;

/// `holds_text` is whether the property is a string, or is to be written like one.
pub(super) fn value(
    typed: &NewValue,
    holds_text: bool,
    dialect: &Dialect,
) -> Result<Value, Refusal> {
    let exactly = |text: &str| Value::text(&escape(text, dialect));
    let typed = match typed {
        NewValue::Text(text) => return Ok(exactly(text)),
        NewValue::Yaml(typed) => typed,
    };
    let file = SourceFile::new(FileId(0), String::new(), typed.clone());
    let document = toscope_yaml::parse(&file);
    if typed_call::begins_call(typed, dialect) {
        let root = document.root.as_ref().filter(|_| document.diagnostics.is_empty());
        // Data may have a key that is named like a function, beside others.
        let is_data = |root: &Node| !holds_text && root.entries().is_some_and(|it| it.len() > 1);
        return match root {
            Some(root) if typed_call::is_whole(root) || is_data(root) => Ok(Value::of(&file, root)),
            _ => Err(typed_call::unfinished(dialect)),
        };
    }
    match (&document.root, document.diagnostics.first()) {
        (Some(root), None) if !holds_text || is_more_than_text(&file, root) => {
            Ok(Value::of(&file, root))
        }
        _ if holds_text => {
            let trimmed = typed.trim_matches([' ', '\t', '\r', '\n']);
            let is_a_line = !trimmed.is_empty() && !trimmed.contains('\n');
            Ok(exactly(if is_a_line { trimmed } else { typed }))
        }
        (_, Some(problem)) => {
            let refusal = Refusal::new(format!("the value is not valid YAML: {}", problem.message));
            Err(refusal.hint(match problem.hints.first() {
                Some(hint) => hint.message.clone(),
                None => "if it is meant as text, put it in quotes".into(),
            }))
        }
        (_, None) => Err(Refusal::new("the value is empty")
            .hint("unset the property, or write `null`, or `\"\"` for an empty string")),
    }
}

/// Whether it is quoted or a collection, and nothing that was typed is lost by reading it so.
fn is_more_than_text(file: &SourceFile, root: &Node) -> bool {
    let typed = file.text().trim();
    if let Some(tag) = root.tag() {
        return file.slice(tag) == "!!str";
    }
    match root.scalar().map(|scalar| scalar.style) {
        Some(ScalarStyle::Plain) => false,
        Some(ScalarStyle::Literal | ScalarStyle::Folded) => typed.contains('\n'),
        // A dash or a colon alone makes a collection too, of nothing.
        _ if typed.len() == 1 => false,
        // Several lines of YAML may well have comments. In one line, a `#` is meant as text.
        None if typed.contains('\n') => true,
        _ => file.slice(root.span()) == typed,
    }
}
