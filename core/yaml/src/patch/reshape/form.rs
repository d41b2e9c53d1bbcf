//! New YAML that is built around parts of the old text.

use crate::patch::quoting::quoted_if_needed;
use crate::tree::{Entry, Node};

#[derive(Clone, Debug)]
pub enum Form {
    /// As it is written, with its anchor, its tag and the comments in and around it.
    Kept(Node),
    /// A string, in quotes if it needs them.
    Text(String),
    /// A number or a boolean.
    Plain(String),
    /// In lines, unless it stands in brackets.
    List(Vec<Form>),
    /// In brackets, unless a part of it is written in lines.
    Row(Vec<Form>),
    Map(Vec<Pair>),
}

#[derive(Clone, Debug)]
pub enum Pair {
    Kept(Entry),
    New(Form, Form),
}

impl Pair {
    pub fn new(key: &str, value: Form) -> Self {
        Self::New(Form::text(key), value)
    }

    /// For each of `entries`.
    pub fn kept<'e>(entries: impl IntoIterator<Item = &'e Entry>) -> Vec<Self> {
        entries.into_iter().cloned().map(Self::Kept).collect()
    }
}

impl Form {
    pub fn text(text: &str) -> Self {
        Self::Text(text.into())
    }

    pub fn kept(node: &Node) -> Self {
        Self::Kept(node.clone())
    }

    /// A map with one entry.
    pub fn entry(key: &str, value: Form) -> Self {
        Self::Map(vec![Pair::new(key, value)])
    }

    /// What `node` means, with nothing of its text. It may be of another file.
    pub fn copy_of(node: &Node) -> Self {
        if let Some(items) = node.items() {
            let items = items.iter().map(Self::copy_of).collect();
            return if node.is_flow() { Self::Row(items) } else { Self::List(items) };
        }
        let pair = |it: &Entry| Pair::New(Self::copy_of(&it.key), Self::copy_of(&it.value));
        match (node.entries(), node.text().unwrap_or_default()) {
            (Some(entries), _) => Self::Map(entries.iter().map(pair).collect()),
            (None, text) if node.is_string() => Self::text(text),
            (None, "") => Self::Plain("null".into()),
            (None, text) => Self::Plain(text.into()),
        }
    }

    /// On one line, without anchors and comments. Kept parts are cut short soon after `most` bytes.
    pub fn flow_text(&self, most: usize) -> String {
        let pair = |pair: &Pair| match pair {
            Pair::Kept(it) => format!("{}: {}", it.key.flow_text(most), it.value.flow_text(most)),
            Pair::New(key, value) => format!("{}: {}", key.flow_text(most), value.flow_text(most)),
        };
        match self {
            Self::Kept(node) => node.flow_text(most),
            Self::Text(text) => quoted_if_needed(text, true),
            Self::Plain(text) => text.clone(),
            Self::List(items) | Self::Row(items) => {
                let items: Vec<_> = items.iter().map(|it| it.flow_text(most)).collect();
                format!("[{}]", items.join(", "))
            }
            Self::Map(pairs) => {
                format!("{{ {} }}", pairs.iter().map(pair).collect::<Vec<_>>().join(", "))
            }
        }
    }
}
