//! The changes to imports, repositories and substitution mappings that a user may ask for.

use std::fmt;

use serde::{Deserialize, Serialize};
use toscope_syntax::grammar::Import;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum TemplateChange {
    AddImport {
        import: ImportName,
        is_profile: bool,
        repository: Option<String>,
    },
    RemoveImport(ImportName),
    /// The names of the types that the import brings follow.
    SetPrefix {
        import: ImportName,
        prefix: Option<String>,
    },
    SetImportRepository {
        import: ImportName,
        repository: Option<String>,
    },
    AddRepository {
        name: String,
        url: String,
    },
    SetRepositoryUrl {
        name: String,
        url: String,
    },
    RemoveRepository {
        name: String,
    },
    /// Sets the type of the nodes that the topology stands in for.
    Substitute {
        node_type: String,
    },
    /// Removes the substitution mappings as a whole.
    RemoveMappings,
    /// `to` names an input, an output or a workflow, or a node template and its member.
    Map {
        member: MappedMember,
        to: Vec<String>,
    },
    /// Declares an input with the name and the type of the property, and maps that to it.
    MapToNewInput {
        property: String,
    },
    Unmap(MappedMember),
}

/// Tells an import from the others, wherever it stands in the list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ImportName {
    /// A path from the importing file, a URL, or the name of a profile.
    pub location: String,
    pub prefix: Option<String>,
}

/// A member of the node type that a topology stands in for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MappedMember {
    Property(String),
    Attribute(String),
    Capability(String),
    Requirement(String),
    Operation { interface: String, name: String },
}

impl ImportName {
    /// `None` for an import with errors.
    pub fn of(import: &Import) -> Option<Self> {
        let prefix = import.prefix.as_deref().map(Into::into);
        Some(Self { location: import.file.as_deref()?.into(), prefix })
    }
}

impl MappedMember {
    /// The keyname of the substitution mappings that it stands under.
    pub fn section(&self) -> &'static str {
        match self {
            Self::Property(_) => "properties",
            Self::Attribute(_) => "attributes",
            Self::Capability(_) => "capabilities",
            Self::Requirement(_) => "requirements",
            Self::Operation { .. } => "interfaces",
        }
    }

    pub fn name(&self) -> &str {
        let (Self::Property(name)
        | Self::Attribute(name)
        | Self::Capability(name)
        | Self::Requirement(name)
        | Self::Operation { name, .. }) = self;
        name
    }
}

/// Its name, after that of its interface if it has one.
impl fmt::Display for MappedMember {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Self::Operation { interface, .. } = self {
            write!(f, "{interface}.")?;
        }
        f.write_str(self.name())
    }
}
