//! The spanned tree.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;
use toscope_base::source::Span;

use crate::scalar::{Scalar, ScalarStyle, ScalarType};

/// A map with more entries than this finds its keys by an index.
const FEW_ENTRIES: usize = 32;
/// So much text weighs as much as one value.
const BYTES_OF_A_VALUE: usize = 32;

/// A value and its place. Cheap to clone.
///
/// What a node *means* (`scalar`, `items`, `entries`, `get`) is seen through aliases and merge
/// keys. How it is *written* (`span`, `alias_target`, `written_entries`, `anchor`) is not.
#[derive(Clone, Debug)]
pub struct Node(Arc<Data>);

#[derive(Debug)]
struct Data {
    span: Span,
    weight: u32,
    kind: Kind,
    extras: Option<Box<Extras>>,
}

#[derive(Debug)]
pub(crate) enum Kind {
    Scalar(Scalar),
    Sequence {
        items: Box<[Node]>,
        flow: bool,
    },
    Mapping {
        entries: Box<[Entry]>,
        flow: bool,
    },
    /// Never of another alias.
    Alias(Node),
}

/// What few nodes have, kept apart so that the others stay small.
#[derive(Debug, Default)]
pub(crate) struct Extras {
    /// Of `&name`.
    pub anchor: Option<Span>,
    pub tag: Option<Span>,
    /// The entries as written, when merge keys or duplicates make the effective ones differ.
    pub written: Option<Box<[Entry]>>,
    /// Of the effective entries of a large map.
    pub positions: OnceLock<FxHashMap<Box<str>, usize>>,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub key: Node,
    pub value: Node,
}

impl Entry {
    /// From the key to the end of the value.
    pub fn span(&self) -> Span {
        self.key.span().to(self.value.span())
    }

    /// Where to point at its value: at the key, when the value is nothing or a block of lines.
    pub fn error_span(&self) -> Span {
        let by_key = self.value.is_omitted() || self.value.is_block_collection();
        if by_key { self.key.span() } else { self.value.span() }
    }

    /// Whether its key is `<<`.
    pub fn is_merge(&self) -> bool {
        self.key.scalar().is_some_and(|key| key.style == ScalarStyle::Plain && &*key.text == "<<")
    }
}

impl Node {
    pub(crate) fn new(span: Span, kind: Kind, mut extras: Option<Box<Extras>>) -> Self {
        let add = |sum: u32, part: &Node| sum.saturating_add(part.0.weight);
        let weight = match &kind {
            Kind::Scalar(scalar) => 1 + (scalar.text.len() / BYTES_OF_A_VALUE) as u32,
            Kind::Sequence { items, .. } => items.iter().fold(1, add),
            Kind::Mapping { entries, .. } => {
                if entries.len() > FEW_ENTRIES {
                    extras.get_or_insert_default();
                }
                entries.iter().fold(1, |sum, entry| add(add(sum, &entry.key), &entry.value))
            }
            Kind::Alias(target) => target.0.weight,
        };
        Self(Arc::new(Data { span, weight, kind, extras }))
    }

    /// What it costs to go through all of it: one for each value, and more for a long text.
    pub fn weight(&self) -> usize {
        self.0.weight as usize
    }

    /// Its text, without its anchor and tag and without comments or blank lines after it.
    /// Quotes, brackets and a block scalar's header are inside. An omitted value has an empty
    /// span just after its `:` or `-`, or after its anchor or tag.
    pub fn span(&self) -> Span {
        self.0.span
    }

    pub fn scalar(&self) -> Option<&Scalar> {
        match self.kind() {
            Kind::Scalar(scalar) => Some(scalar),
            _ => None,
        }
    }

    /// The text of any scalar.
    pub fn text(&self) -> Option<&str> {
        self.scalar().map(|scalar| &*scalar.text)
    }

    pub fn scalar_type(&self) -> Option<ScalarType> {
        self.scalar().map(|scalar| scalar.ty)
    }

    /// The boolean that YAML 1.1 reads here, where `yes` and `off` are such too.
    pub fn as_yaml_1_1_bool(&self) -> Option<bool> {
        let plain = self.scalar().filter(|it| it.style == ScalarStyle::Plain && it.text.len() > 1);
        plain?.as_loose_bool()
    }

    /// The integer that YAML 1.1 reads here, where digits may be grouped by `_`.
    pub fn as_yaml_1_1_integer(&self) -> Option<i128> {
        let plain = self.scalar().filter(|it| it.style == ScalarStyle::Plain)?;
        let digits = Some(plain.text.replace('_', "")).filter(|_| !plain.text.starts_with('_'))?;
        let is_integer = crate::scalar::plain_type(&digits) == ScalarType::Integer;
        is_integer.then(|| crate::scalar::integer_value(&digits).unwrap_or(i128::MAX))
    }

    pub fn is_string(&self) -> bool {
        self.scalar_type() == Some(ScalarType::String)
    }

    pub fn is_null(&self) -> bool {
        self.scalar_type() == Some(ScalarType::Null)
    }

    /// Null because nothing is written.
    pub fn is_omitted(&self) -> bool {
        self.is_null() && self.text() == Some("")
    }

    pub fn items(&self) -> Option<&[Node]> {
        match self.kind() {
            Kind::Sequence { items, .. } => Some(items),
            _ => None,
        }
    }

    /// With merge keys replaced by what they bring, and each key once.
    pub fn entries(&self) -> Option<&[Entry]> {
        match self.kind() {
            Kind::Mapping { entries, .. } => Some(entries),
            _ => None,
        }
    }

    pub fn entry(&self, key: &str) -> Option<&Entry> {
        self.entries()?.get(self.position(key)?)
    }

    /// Among its [`entries`](Self::entries).
    pub fn position(&self, key: &str) -> Option<usize> {
        let entries = self.entries()?;
        let extras = &self.alias_target().unwrap_or(self).0.extras;
        let Some(extras) =
            extras.as_ref().filter(|_| entries.len() > FEW_ENTRIES && !key.is_empty())
        else {
            return entries.iter().position(|entry| entry.key.text() == Some(key));
        };
        let named = |(at, entry): (usize, &Entry)| Some((entry.key.text()?.into(), at));
        let index = || entries.iter().enumerate().filter_map(named).collect();
        extras.positions.get_or_init(index).get(key).copied()
    }

    /// Whether it is a map whose text has no merge key and no duplicate.
    pub(crate) fn is_plain_map(&self) -> bool {
        matches!(self.0.kind, Kind::Mapping { .. })
            && self.0.extras.as_ref().is_none_or(|extras| extras.written.is_none())
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entry(key).map(|entry| &entry.value)
    }

    /// The entry of a map that has just one.
    pub fn only_entry(&self) -> Option<&Entry> {
        match self.entries()? {
            [entry] => Some(entry),
            _ => None,
        }
    }

    /// The entries that stand in its own text, merge keys and duplicates among them.
    pub fn written_entries(&self) -> Option<&[Entry]> {
        let Kind::Mapping { entries, .. } = &self.0.kind else { return None };
        Some(self.0.extras.as_ref().and_then(|extras| extras.written.as_deref()).unwrap_or(entries))
    }

    /// The anchored node, if this one is written as an alias.
    pub fn alias_target(&self) -> Option<&Node> {
        match &self.0.kind {
            Kind::Alias(target) => Some(target),
            _ => None,
        }
    }

    /// Whether it is a collection written in brackets, or as a lone pair inside brackets.
    pub fn is_flow(&self) -> bool {
        matches!(self.0.kind, Kind::Sequence { flow: true, .. } | Kind::Mapping { flow: true, .. })
    }

    /// Whether it is a collection written in lines.
    pub fn is_block_collection(&self) -> bool {
        matches!(
            self.0.kind,
            Kind::Sequence { flow: false, .. } | Kind::Mapping { flow: false, .. }
        )
    }

    /// The place of its `&name`.
    pub fn anchor(&self) -> Option<Span> {
        self.0.extras.as_ref()?.anchor
    }

    pub fn tag(&self) -> Option<Span> {
        self.0.extras.as_ref()?.tag
    }

    /// Whether both are the very same piece of text, or aliases of it.
    pub fn is_same(&self, other: &Node) -> bool {
        self.identity() == other.identity()
    }

    /// Equal for nodes that are [the same](Self::is_same), while they live.
    pub fn identity(&self) -> usize {
        Arc::as_ptr(&self.alias_target().unwrap_or(self).0) as usize
    }

    /// This map with the entries of `base` that it lacks, at every depth. It is written as `self`
    /// is.
    pub fn overlaid_on(&self, base: &Node) -> Node {
        let (Some(own), Some(others)) = (self.entries(), base.entries()) else {
            return self.clone();
        };
        let overlaid = |entry: &Entry| {
            let under = entry.key.text().and_then(|key| base.get(key));
            let value = under.map_or_else(|| entry.value.clone(), |it| entry.value.overlaid_on(it));
            Entry { key: entry.key.clone(), value }
        };
        let kept =
            others.iter().filter(|it| it.key.text().is_some_and(|key| self.get(key).is_none()));
        let entries = own.iter().map(overlaid).chain(kept.cloned()).collect();
        let written = self.alias_target().unwrap_or(self);
        let extras =
            Extras { written: written.written_entries().map(Into::into), ..Extras::default() };
        Node::new(
            written.span(),
            Kind::Mapping { entries, flow: written.is_flow() },
            Some(extras.into()),
        )
    }

    /// For messages: "a list", "the number `3`".
    pub fn describe(&self) -> String {
        let scalar = match self.kind() {
            Kind::Scalar(scalar) => scalar,
            Kind::Sequence { .. } => return "a list".into(),
            Kind::Mapping { .. } | Kind::Alias(_) => return "a map".into(),
        };
        let noun = match scalar.ty {
            ScalarType::Null if scalar.text.is_empty() => return "empty".into(),
            ScalarType::Null => return "null".into(),
            ScalarType::String if scalar.text.is_empty() => return "an empty string".into(),
            ScalarType::Boolean => "boolean",
            ScalarType::Integer | ScalarType::Float => "number",
            ScalarType::String => "string",
        };
        format!("the {noun} `{}`", toscope_base::diagnostic::excerpt(&scalar.text, 40))
    }

    /// The same value on one line, in brackets. Long ones are cut short soon after `most` bytes.
    pub fn flow_text(&self, most: usize) -> String {
        let mut text = String::new();
        self.write_flow(&mut text, most);
        text
    }

    fn write_flow(&self, out: &mut String, most: usize) {
        if let Some(Scalar { text, style, .. }) = self.scalar() {
            let is_plain =
                *style == ScalarStyle::Plain && !text.contains([',', '[', ']', '{', '}', '\n']);
            *out += &if is_plain {
                text.to_string()
            } else {
                serde_json::Value::from(&**text).to_string()
            };
            return;
        }
        let items = self.items().unwrap_or_default().iter().map(|item| (None, item));
        let entries =
            self.entries().unwrap_or_default().iter().map(|it| (Some(&it.key), &it.value));
        let (open, close) = if self.items().is_some() { ("[", "]") } else { ("{ ", " }") };
        *out += open;
        for (index, (key, value)) in items.chain(entries).enumerate() {
            if out.len() > most {
                return;
            }
            *out += if index == 0 { "" } else { ", " };
            if let Some(key) = key {
                key.write_flow(out, most);
                *out += ": ";
            }
            value.write_flow(out, most);
        }
        *out += close;
    }

    fn kind(&self) -> &Kind {
        &self.alias_target().unwrap_or(self).0.kind
    }
}
