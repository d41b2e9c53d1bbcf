//! A value that is to be written, with what is known of how it should look.

use toscope_base::sort::LeanSort;
use toscope_base::source::SourceFile;

use super::path::PathSegment;
use super::{compare, quoting, written};
use crate::scalar::{ScalarStyle, ScalarType};
use crate::tree::Node;

#[derive(Clone, Debug)]
pub enum Value {
    /// The style is a wish. `Plain` vouches that the text was meant without quotes, as a date
    /// is; with `None`, a string is quoted if any reader could take it for something else.
    Scalar {
        text: String,
        ty: ScalarType,
        style: Option<ScalarStyle>,
    },
    List {
        items: Vec<Value>,
        flow: bool,
    },
    Map {
        entries: Vec<(Value, Value)>,
        flow: bool,
    },
    Alias {
        name: String,
        target: Node,
    },
    Tagged {
        tag: String,
        value: Box<Value>,
    },
}

impl Value {
    /// Exactly this string.
    pub fn text(text: &str) -> Value {
        Value::Scalar { text: text.into(), ty: ScalarType::String, style: None }
    }

    pub fn map<'k>(entries: impl IntoIterator<Item = (&'k str, Value)>) -> Value {
        let entries = entries.into_iter().map(|(key, value)| (Value::key(key), value));
        Value::Map { entries: entries.collect(), flow: false }
    }

    /// What `node` of `file` means, in its spelling, with aliases and merge keys resolved.
    pub fn of(file: &SourceFile, node: &Node) -> Value {
        let entries = node.entries().unwrap_or_default().iter();
        let entries = entries.map(|entry| (&entry.key, &entry.value));
        Value::shaped_as(file, node, entries, &|child| Value::of(file, child))
    }

    /// Like `node`, with `entries` if it is a map, and each child made by `child`.
    pub(super) fn shaped_as<'n>(
        file: &SourceFile,
        node: &Node,
        entries: impl Iterator<Item = (&'n Node, &'n Node)>,
        child: &dyn Fn(&Node) -> Value,
    ) -> Value {
        let node = node.alias_target().unwrap_or(node);
        let flow = node.is_flow();
        let value = if let Some(scalar) = node.scalar() {
            let text = if node.is_omitted() { "null" } else { &scalar.text };
            Value::Scalar { text: text.into(), ty: scalar.ty, style: Some(scalar.style) }
        } else if let Some(items) = node.items() {
            Value::List { items: items.iter().map(child).collect(), flow }
        } else {
            let entries = entries.map(|(key, value)| (Value::of(file, key), child(value)));
            Value::Map { entries: entries.collect(), flow }
        };
        match node.tag() {
            Some(tag) => Value::Tagged { tag: file.slice(tag).into(), value: value.into() },
            None => value,
        }
    }

    pub(super) fn key(name: &str) -> Value {
        // Only the letter of YAML 1.1 takes these for booleans, and `y` is a common name.
        let style = matches!(name, "y" | "n" | "Y" | "N").then_some(ScalarStyle::Plain);
        Value::Scalar { text: name.into(), ty: ScalarType::String, style }
    }

    pub(super) fn alias(file: &SourceFile, target: &Node) -> Value {
        let name = written::anchor_name(file, target).unwrap_or_default();
        Value::Alias { name: name.into(), target: target.clone() }
    }

    /// A map that has nothing but `<<: source`.
    pub(super) fn merging(source: Value) -> Value {
        let style = Some(ScalarStyle::Plain);
        let key = Value::Scalar { text: "<<".into(), ty: ScalarType::String, style };
        Value::Map { entries: vec![(key, source)], flow: false }
    }

    /// In as many new collections as it takes to be found at `segments`.
    pub(super) fn nested(&self, segments: &[PathSegment]) -> Value {
        segments.iter().rev().fold(self.clone(), |value, segment| match segment.name() {
            Some(key) => Value::map([(key, value)]),
            None => Value::List { items: vec![value], flow: false },
        })
    }

    pub(super) fn scalar_text(&self) -> Option<&str> {
        match self {
            Value::Scalar { text, .. } => Some(text),
            Value::Tagged { value, .. } => value.scalar_text(),
            _ => None,
        }
    }

    pub(super) fn is_string(&self) -> bool {
        matches!(self, Value::Scalar { ty: ScalarType::String, .. })
    }

    pub(super) fn is_map(&self) -> bool {
        match self {
            Value::Tagged { value, .. } => value.is_map(),
            other => matches!(other, Value::Map { .. }),
        }
    }

    /// Whether `node` says the same. Numbers must be spelt the same: `1.10` is not `1.1`.
    pub fn is_equal_to(&self, file: &SourceFile, node: &Node) -> bool {
        // A standard tag shows in the type.
        let is_custom = |tag: &&str| !tag.starts_with("!!") || *tag == "!!binary";
        let found = node.alias_target().unwrap_or(node).tag().map(|tag| file.slice(tag));
        let (tag, value) = match self {
            Value::Alias { target, .. } => return compare::are_equal(target, node),
            Value::Tagged { tag, value } => (Some(tag.as_str()), &**value),
            value => (None, value),
        };
        tag.filter(is_custom) == found.filter(is_custom) && value.has_content_of(file, node)
    }

    fn has_content_of(&self, file: &SourceFile, node: &Node) -> bool {
        match self {
            Value::Scalar { text, ty, .. } => node
                .scalar()
                .is_some_and(|found| found.ty == *ty && compare::same_text(*ty, text, &found.text)),
            Value::List { items, .. } => node.items().is_some_and(|found| {
                found.len() == items.len()
                    && items.iter().zip(found).all(|(item, found)| item.is_equal_to(file, found))
            }),
            Value::Map { entries, .. } => node.entries().is_some_and(|found| {
                let mut found: Vec<_> = found.iter().collect();
                let mut entries: Vec<_> = entries.iter().collect();
                found.lean_sort_by_key(|entry| entry.key.text());
                entries.lean_sort_by_key(|(key, _)| key.scalar_text());
                found.len() == entries.len()
                    && entries.iter().zip(found).all(|((key, value), found)| {
                        key.scalar_text() == found.key.text()
                            && value.is_equal_to(file, &found.value)
                    })
            }),
            Value::Alias { .. } | Value::Tagged { .. } => false,
        }
    }

    /// In the style of the value that it replaces, as far as that suits it.
    pub fn styled_like(mut self, old: &Node) -> Value {
        let old = old.alias_target().unwrap_or(old);
        let filled_list = old.items().is_some_and(|items| !items.is_empty());
        let filled_map = old.entries().is_some_and(|entries| !entries.is_empty());
        match &mut self {
            Value::Scalar { text, ty: ScalarType::String, style } => {
                let Some(old) = old.scalar().filter(|old| old.ty == ScalarType::String) else {
                    return self;
                };
                *style = match old.style {
                    ScalarStyle::Literal | ScalarStyle::Folded => Some(old.style),
                    ScalarStyle::DoubleQuoted if old.text.contains('\n') => Some(old.style),
                    _ if text.contains('\n') => None,
                    ScalarStyle::Plain if quoting::needs_quotes(text) => *style,
                    ScalarStyle::Plain => None,
                    quoted => Some(quoted),
                };
            }
            Value::List { flow, .. } if filled_list => *flow = old.is_flow(),
            Value::Map { flow, .. } if filled_map => *flow = old.is_flow(),
            _ => {}
        }
        self
    }

    /// In the quotes or brackets of another item of its list.
    pub(super) fn styled_like_item(self, item: &Node) -> Value {
        if written::is_block_scalar(item) { self } else { self.styled_like(item) }
    }

    /// With the spellings that JSON lacks replaced by those that it has.
    pub(super) fn into_json(self) -> Value {
        match self {
            Value::Scalar { text, ty, style } => {
                Value::Scalar { text: quoting::json_spelling(text, ty), ty, style }
            }
            Value::List { items, flow } => {
                Value::List { items: items.into_iter().map(Value::into_json).collect(), flow }
            }
            Value::Map { entries, flow } => {
                let entries = entries.into_iter().map(|(key, value)| match key.scalar_text() {
                    Some(name) => (Value::text(name), value.into_json()),
                    None => (key, value.into_json()),
                });
                Value::Map { entries: entries.collect(), flow }
            }
            Value::Tagged { tag, value } if tag.starts_with("!!") => value.into_json(),
            other => other,
        }
    }
}
