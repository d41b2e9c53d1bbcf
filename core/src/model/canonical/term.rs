//! The nodes of the canonical tree.

use std::borrow::Cow;

use toscope_base::source::{FileId, Span};
use toscope_base::{ItemKind, TypeKind};
use toscope_model::types::TypeId;
use toscope_yaml::Node;

use super::root::Root;
use super::scalar::Scalar;

/// A key with its value, or an item of a list.
pub(crate) struct Term<'a> {
    pub key: Cow<'a, str>,
    /// What the key is a name in, if a rename may change it.
    pub namespace: Option<Namespace>,
    /// The key gives that name, rather than refining or assigning to what has it already.
    pub defines: bool,
    pub role: Role,
    /// Counts the items of a list, and the assignments of one requirement.
    pub ordinal: u32,
    /// It counts only where both sides have it, as the type of a library does.
    pub is_incidental: bool,
    /// It holds a secret, whatever its key says.
    pub is_secret: bool,
    pub span: Span,
    pub root: &'a Root<'a>,
    pub value: Value<'a>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    File,
    /// A keyname that holds named things. One that is empty is the same as none.
    Section,
    /// A type, the definition of a member, an input or an output: what users rely on.
    Definition(ItemKind),
    /// A template, or what it assigns to.
    Item(ItemKind),
    /// A requirement assignment. In a blueprint it has no name, and its key only tells its type.
    Relationship {
        is_named: bool,
    },
    /// Another thing with a name, and what messages call it.
    Named(&'static str),
    Keyname,
    /// A keyname whose value may be the path of a file.
    Path,
    /// Of a map that is data.
    Entry,
    Element,
}

pub(crate) enum Value<'a> {
    /// Data, which may be a secret.
    Scalar(Scalar<'a>),
    /// A word of the grammar, or text for people.
    Text(Cow<'a, str>),
    Name(Reference<'a>),
    /// `None` is unbounded.
    Bounds(u64, Option<u64>),
    Map(Map<'a>),
    List(Vec<Term<'a>>),
    Set(Vec<Term<'a>>),
    Expression(Box<Expression<'a>>),
}

/// Gives the value that holds for a key that is not written: a default, or what is inherited.
pub(super) type Implied<'a> = Box<dyn Fn(&str) -> Option<Value<'a>> + 'a>;

#[derive(Default)]
pub(crate) struct Map<'a> {
    /// A key may repeat.
    pub entries: Vec<Term<'a>>,
    pub(super) implied: Option<Implied<'a>>,
}

/// A call, or the condition that a constraint or a filter stands for.
pub(crate) struct Expression<'a> {
    /// Without `$`.
    pub function: Reference<'a>,
    /// A path is spelled out as in 2.0, and its keywords have the role [`Role::Keyname`].
    pub operands: Vec<Term<'a>>,
    /// The node, the capability and the member that a path leads to, by whichever way.
    pub destination: Option<Vec<Term<'a>>>,
    /// It is a path of 1.x whose types are not known, so that its keywords are a guess.
    pub is_guess: bool,
    /// What people are shown.
    pub written: Option<&'a Node>,
}

#[derive(Clone, Copy)]
pub(crate) struct Reference<'a> {
    pub namespace: Namespace,
    /// Of a type, the full one.
    pub name: &'a str,
    pub standing: Standing,
}

/// What a name alone does not tell of a type.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Standing {
    Plain,
    /// Each version of the standard may have another name for it.
    BuiltIn,
    /// It leads nowhere, and is as it is written, with any prefix.
    Unresolved,
    /// The same, and no missing import can be the cause.
    Wrong,
    /// Other files define this name too.
    Namesake(FileId),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Namespace {
    File,
    Repository,
    Function,
    Type(TypeKind),
    /// Within the topology, the workflow or the other owner that has this hash.
    Local(ItemKind, u32),
    /// Of this type or an ancestor. An attribute counts as a property, which it may reflect.
    Member(ItemKind, TypeId),
}

impl<'a> Term<'a> {
    /// The entries of a map, the items of a list, or the operands of a call.
    pub fn parts(&self) -> &[Term<'a>] {
        self.value.parts()
    }

    pub fn get(&self, key: &str) -> Option<&Term<'a>> {
        self.parts().iter().find(|it| it.key == key)
    }

    pub fn implied(&self, key: &str) -> Option<Value<'a>> {
        let Value::Map(Map { implied: Some(implied), .. }) = &self.value else { return None };
        self.root.has_budget().then(|| implied(key))?
    }

    /// The path of the file that it is written in, from the root of the project.
    pub fn file_key(&self) -> &'a str {
        self.root.file_key(self.span.file)
    }

    pub(super) fn defining(self, namespace: Namespace) -> Self {
        Self { defines: true, ..self.naming(Some(namespace)) }
    }

    pub(super) fn naming(self, namespace: Option<Namespace>) -> Self {
        Self { namespace, ..self }
    }
}

impl<'a> Value<'a> {
    pub fn parts(&self) -> &[Term<'a>] {
        match self {
            Self::Map(map) => &map.entries,
            Self::List(items) | Self::Set(items) => items,
            Self::Expression(expression) => &expression.operands,
            _ => &[],
        }
    }

    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Scalar(scalar) => Some(scalar.text),
            Self::Text(text) => Some(text),
            Self::Name(reference) => Some(reference.name),
            _ => None,
        }
    }

    pub fn expression(&self) -> Option<&Expression<'a>> {
        if let Self::Expression(expression) = self { Some(expression) } else { None }
    }

    pub(super) fn map(entries: Vec<Term<'a>>) -> Self {
        Self::Map(Map { entries, implied: None })
    }

    pub(super) fn map_over(
        entries: Vec<Term<'a>>,
        implied: impl Fn(&str) -> Option<Value<'a>> + 'a,
    ) -> Self {
        Self::Map(Map { entries, implied: Some(Box::new(implied)) })
    }

    pub(super) fn name(namespace: Namespace, name: &'a str) -> Self {
        Self::Name(Reference { namespace, name, standing: Standing::Plain })
    }

    pub(super) fn word(word: &'a str) -> Self {
        Self::Text(word.into())
    }
}

impl<'a> Expression<'a> {
    pub(super) fn new(name: &'a str, operands: Vec<Term<'a>>) -> Self {
        let function =
            Reference { namespace: Namespace::Function, name, standing: Standing::Plain };
        Self { function, operands, destination: None, is_guess: false, written: None }
    }

    pub fn is_unordered(&self) -> bool {
        matches!(self.function.name, "and" | "or")
    }
}

impl<'a> From<Expression<'a>> for Value<'a> {
    fn from(expression: Expression<'a>) -> Self {
        Self::Expression(Box::new(expression))
    }
}

impl<'a> Reference<'a> {
    /// For a built-in type, a name that it has in the Simple Profile of every version.
    pub fn common_name(&self) -> &'a str {
        if self.standing != Standing::BuiltIn {
            return self.name;
        }
        let within_kind = self.name.strip_prefix("tosca.").and_then(|it| it.split_once('.'));
        let name = within_kind.map_or(self.name, |it| it.1);
        let packages = [
            "network.",
            "node.lifecycle.",
            "Lifecycle.",
            "relationship.",
            "Relationship.",
            "Storage.",
        ];
        match packages.iter().find_map(|it| name.strip_prefix(it)).unwrap_or(name) {
            "scalar-unit.size" => "Size",
            "scalar-unit.time" => "Time",
            "scalar-unit.frequency" => "Frequency",
            "scalar-unit.bitrate" => "Bitrate",
            "null" => "nil",
            name => name,
        }
    }
}
