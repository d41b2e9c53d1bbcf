//! A value as people are shown it: in its smallest parts, and without its secrets.

use toscope_base::diagnostic::{HIDDEN, credentials_in, excerpt};
use toscope_base::limits::{DOCUMENT_ROWS, DOCUMENT_TEXT};
use toscope_model::types::Types;
use toscope_model::value::is_secret;
use toscope_syntax::grammar::Call;
use toscope_yaml::{Node, ScalarType};

/// More than is ever shown of one text, so that the cut is made, and told of, where it is shown.
const MOST_BYTES: usize = 8 * DOCUMENT_TEXT;
const KEY_LENGTH: usize = 200;

/// A scalar, a list of scalars or a call.
pub(crate) struct Part {
    /// From the whole value, such as `.protocol[0].name`. Empty for the value itself.
    pub path: String,
    pub shown: Shown,
    /// The call that gives it, as it is written.
    pub call: Option<String>,
}

pub(crate) enum Shown {
    Text(String),
    Secret,
    /// It is a call whose result is not known.
    Unknown,
}

/// What a call comes to.
pub(super) struct CallResult {
    pub value: Node,
    /// It has read a secret on the way.
    pub is_secret: bool,
}

/// `is_secret` is whether all of `value` is.
pub(super) fn parts(
    types: &Types,
    value: &Node,
    is_secret: bool,
    evaluate: &mut dyn FnMut(&Node) -> Option<CallResult>,
) -> Vec<Part> {
    let mut splitter = Splitter { types, evaluate, parts: Vec::new() };
    splitter.add(String::new(), value, is_secret);
    splitter.parts
}

struct Splitter<'a> {
    types: &'a Types,
    evaluate: &'a mut dyn FnMut(&Node) -> Option<CallResult>,
    parts: Vec<Part>,
}

impl Splitter<'_> {
    fn add(&mut self, path: String, node: &Node, is_hidden: bool) {
        let (items, entries) =
            (node.items().unwrap_or_default(), node.entries().unwrap_or_default());
        let is_plain = |it: &Node| it.scalar().is_some() && self.call(it).is_none();
        if self.call(node).is_some() {
            let part = self.called(path, node, is_hidden);
            self.parts.push(part);
        } else if node.weight() > DOCUMENT_ROWS || entries.is_empty() && items.iter().all(is_plain)
        {
            self.parts.push(Part { path, shown: self.shown(node, is_hidden), call: None });
        } else {
            for (index, item) in items.iter().enumerate() {
                self.add(format!("{path}[{index}]"), item, is_hidden);
            }
            for entry in entries {
                let key = entry.key.text().unwrap_or_default();
                let path = format!("{path}.{}", excerpt(key, KEY_LENGTH));
                self.add(path, &entry.value, is_hidden || is_secret(key));
            }
        }
    }

    fn called(&mut self, path: String, node: &Node, is_hidden: bool) -> Part {
        let result = (self.evaluate)(node);
        let shown =
            result.map_or(Shown::Unknown, |it| self.shown(&it.value, is_hidden || it.is_secret));
        // The arguments that make up a URL would show the password that is taken out of it.
        let has_credentials = matches!(&shown, Shown::Text(it) if !credentials_in(it).is_empty());
        let mut call = String::new();
        self.write(&mut call, node, is_hidden || has_credentials);
        let bare = call.strip_prefix("{ ").and_then(|it| it.strip_suffix(" }"));
        Part { path, shown, call: Some(bare.unwrap_or(&call).into()) }
    }

    fn shown(&self, node: &Node, is_hidden: bool) -> Shown {
        if is_hidden && !tells_nothing(node) {
            return Shown::Secret;
        }
        Shown::Text(match node.text() {
            _ if node.is_null() => "null".into(),
            Some("") => "\"\"".into(),
            Some(text) => head(text).into(),
            None => {
                let mut line = String::new();
                self.write(&mut line, node, false);
                line
            }
        })
    }

    /// On one line, in brackets. The arguments of `get_input` and the like are names, and stay.
    fn write(&self, out: &mut String, node: &Node, is_hidden: bool) {
        let call = self.call(node);
        let is_hidden = is_hidden && !call.is_some_and(|it| it.name().starts_with("get_"));
        if let Some(text) = node.text() {
            let needs_quotes = node.is_string()
                && (text.is_empty()
                    || text.trim() != text
                    || text.contains([':', ',', '[', ']', '{', '}']));
            return match () {
                _ if is_hidden && !tells_nothing(node) => out.push_str(HIDDEN),
                _ if needs_quotes => out.extend(["\"", head(text), "\""]),
                _ => out.push_str(head(text)),
            };
        }
        let items = node.items().unwrap_or_default().iter().map(|item| (None, item));
        let entries =
            node.entries().unwrap_or_default().iter().map(|it| (it.key.text(), &it.value));
        let (open, close) = match node.entries() {
            Some([]) => ("{", "}"),
            Some(_) => ("{ ", " }"),
            None => ("[", "]"),
        };
        out.push_str(open);
        for (index, (key, value)) in items.chain(entries).enumerate() {
            if out.len() > MOST_BYTES {
                return;
            }
            out.push_str(if index > 0 { ", " } else { "" });
            out.extend(key.into_iter().flat_map(|key| [head(key), ": "]));
            // `token` is the name of a function too.
            self.write(out, value, is_hidden || call.is_none() && key.is_some_and(is_secret));
        }
        out.push_str(close);
    }

    fn call<'n>(&self, node: &'n Node) -> Option<Call<'n>> {
        Call::of(node, self.types.graph().dialect_at(node))
    }
}

/// `ask_password: true` holds no secret.
fn tells_nothing(node: &Node) -> bool {
    matches!(node.scalar_type(), Some(ScalarType::Boolean | ScalarType::Null))
}

fn head(text: &str) -> &str {
    &text[..text.floor_char_boundary(MOST_BYTES)]
}
