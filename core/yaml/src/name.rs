//! A scalar used as a name.

use std::borrow::Borrow;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;

use toscope_base::source::Span;

use crate::scalar::{ScalarStyle, ScalarType, plain_type};
use crate::tree::Node;

/// A scalar that compares and hashes as its text, and still knows its place. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Name(Node);

impl Name {
    /// `None` for a collection or an omitted value.
    pub fn of(node: &Node) -> Option<Name> {
        (node.scalar().is_some() && !node.is_omitted()).then(|| Name(node.clone()))
    }

    pub fn as_str(&self) -> &str {
        self.0.text().unwrap_or_default()
    }

    pub fn node(&self) -> &Node {
        &self.0
    }

    pub fn span(&self) -> Span {
        self.0.span()
    }

    /// How `new` is written in its place, in the same kind of quotes.
    pub fn spelling_of(&self, new: &str) -> String {
        let old = self.node().scalar().map(|scalar| (scalar.style, scalar.ty));
        let is_word = new.chars().all(|c| c.is_alphanumeric() || "_-./: $".contains(c))
            && new.starts_with(|c: char| c.is_alphanumeric() || "_./$".contains(c))
            && !new.ends_with([':', ' '])
            && !new.contains(": ");
        match old {
            Some((ScalarStyle::Plain, ty))
                if is_word && [ty, ScalarType::String].contains(&plain_type(new)) =>
            {
                new.to_owned()
            }
            Some((ScalarStyle::SingleQuoted, _)) if is_word => format!("'{new}'"),
            _ => serde_json::Value::from(new).to_string(),
        }
    }
}

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl Borrow<str> for Name {
    fn borrow(&self) -> &str {
        self.as_str()
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.as_str() == other.as_str()
    }
}

impl Eq for Name {}

impl Hash for Name {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.as_str().hash(state);
    }
}

/// For messages: on one line, and cut short when it is very long.
impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&toscope_base::diagnostic::excerpt(self, 120))
    }
}
