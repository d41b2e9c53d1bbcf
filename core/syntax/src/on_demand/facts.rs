//! The types of a profile, with each fact stated once for all the releases in which it holds.

use toscope_base::TypeKind;

use super::profile::OnDemandProfile;
use super::releases::Releases;

#[derive(Debug)]
pub struct Facts {
    pub profile: &'static OnDemandProfile,
    /// In the order of the text.
    pub(super) types: Vec<TypeFacts>,
    /// Their indices, by kind and name.
    pub(super) sorted: Vec<usize>,
}

#[derive(Debug)]
pub struct TypeFacts {
    pub kind: TypeKind,
    pub name: String,
    pub(super) description: Option<String>,
    pub(super) headings: Vec<Fact<Heading>>,
    pub members: Vec<Fact<Member>>,
}

#[derive(Debug)]
pub struct Fact<T> {
    pub releases: Releases,
    pub states: T,
}

/// Says that a file defines a type.
#[derive(Debug)]
pub(super) struct Heading {
    pub file: usize,
    pub parent: String,
    /// Its targets or members.
    pub valid_types: Vec<String>,
}

/// All names of types are in full.
#[derive(Clone, Debug)]
pub enum Member {
    Property(Property),
    Attribute(Property),
    Capability {
        name: String,
        type_name: String,
        occurrences: Option<String>,
    },
    Requirement {
        name: String,
        capability: String,
        node: Option<String>,
        relationship: String,
        occurrences: Option<String>,
    },
    Interface {
        name: String,
        type_name: String,
    },
    Operation(String),
    Notification(String),
    Input {
        operation: String,
        input: Property,
    },
    /// Any other keyname, and its value as YAML.
    Keyname(String, String),
}

#[derive(Clone, Debug)]
pub struct Property {
    pub name: String,
    pub schema: Schema,
    pub is_required: bool,
    pub is_deprecated: bool,
    /// As YAML.
    pub default: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Schema {
    pub type_name: String,
    pub keys: Option<Box<Schema>>,
    pub entries: Option<Box<Schema>>,
    pub constraints: Vec<Constraint>,
}

#[derive(Clone, Debug)]
pub enum Constraint {
    ValidValues(Vec<String>),
    /// An operator, and its operand as YAML.
    Other(&'static str, String),
}

impl Facts {
    pub fn get(&self, kind: TypeKind, name: &str) -> Option<&TypeFacts> {
        let key = |&index: &usize| (self.types[index].kind, self.types[index].name.as_str());
        let at = self.sorted.binary_search_by_key(&(kind, name), key).ok()?;
        Some(&self.types[self.sorted[at]])
    }

    pub fn names(&self, kind: TypeKind) -> impl Iterator<Item = &str> {
        self.types.iter().filter(move |it| it.kind == kind).map(|it| it.name.as_str())
    }
}

impl TypeFacts {
    /// Those that have it.
    pub fn releases(&self) -> Releases {
        self.headings.iter().map(|it| it.releases).collect()
    }

    /// Each with the releases in which it is the parent.
    pub fn parents(&self) -> impl Iterator<Item = (&str, Releases)> {
        self.headings.iter().map(|it| (it.states.parent.as_str(), it.releases))
    }

    /// The index of the first file that defines it in one of these releases.
    pub fn file_in(&self, releases: Releases) -> Option<usize> {
        let mut headings = self.headings.iter();
        Some(headings.find(|it| !(it.releases & releases).is_empty())?.states.file)
    }
}
