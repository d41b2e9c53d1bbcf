//! The columns of the dialect table: all that a dialect may choose for itself.

use toscope_base::diagnostic::Severity;
use toscope_yaml::Node;

use super::extension::{Extension, Tolerance};
use super::profile::ProfileFile;
use crate::function::Function;
use crate::standard_version::{Release, StandardVersion};

/// One row of the dialect table. A vendor's row states what differs from a standard's row.
#[derive(Debug)]
pub struct Dialect {
    /// The values of `tosca_definitions_version` that name it, the usual one first.
    pub names: &'static [&'static str],
    /// A value that starts with this names it too.
    pub name_prefix: Option<&'static str>,
    pub title: &'static str,
    /// The version of the standard that it builds on.
    pub standard: StandardVersion,
    /// Its files are blueprints in Cloudify's manner: a node lists its relationships with their
    /// targets, and types and values follow that tool's rules.
    pub blueprint: bool,
    /// The [`number`](Release::number) of this version of a vendor's own language.
    pub release: u8,
    /// Where it departs from that standard's grammar and rules.
    pub extensions: &'static [&'static Extension],
    /// Its built-in types.
    pub profile: &'static [ProfileFile],
    /// Built-in types beside those of a profile that it shares with other dialects.
    pub extra_profile: &'static [ProfileFile],
    /// Its own functions, if it has any in the place of the standard's.
    pub functions: &'static [(&'static str, Function)],
    /// The same for primitive types, each with the standard's type of its values.
    pub primitives: &'static [(&'static str, &'static str)],
    /// Those of these words that the first release lacks.
    pub later_names: &'static [(&'static str, Release)],
    /// Functions beyond those of its standard. Their arguments are not checked.
    pub extra_functions: &'static [&'static str],
    /// A map with one of these keys is an expression, whose value only its tool knows.
    pub expression_keys: &'static [&'static str],
    /// The types that its tool has built in, and toscope has not. `*` is any end.
    pub tool_types: &'static [&'static str],
    /// The repositories that its tool knows without a definition.
    pub tool_repositories: &'static [&'static str],
    /// It names nodes in expressions or lists of its own, which an edit would not keep in step.
    pub hides_references: bool,
    /// The steps of a path that stand for the index of a node among those of its template.
    pub index_keywords: &'static [&'static str],
    /// The severity of a version line that is not the first key.
    pub late_version: Severity,
    /// The severity of a value of the wrong type.
    pub wrong_type: Severity,
    /// The severity of a required property that a template leaves out.
    pub missing_property: Severity,
    /// The severity of an input that is used and not declared.
    pub unknown_input: Severity,
    /// The severity of an implementation in an interface type. xOpera's templates have them, and it
    /// reads only 1.3.
    pub implemented_interface: Severity,
    /// A member defined again refines the inherited one by stated rules, rather than replacing it.
    pub refines: bool,
    /// `policies` may be a map, as in the examples of 1.0.
    pub policy_map: bool,
    /// `inputs`, `node_templates` and `outputs` stand at the top level.
    pub bare_topology: bool,
    /// Every scalar is text until its type converts it, so quotes make no difference.
    pub untyped_scalars: bool,
    /// A CSAR must have `TOSCA-Metadata/TOSCA.meta`.
    pub archive_needs_meta: bool,
    /// The lines that its `TOSCA.meta` starts with.
    pub archive_versions: &'static str,
    /// The names of the files of types that its tool writes into each package. `*` is any start.
    pub generated_files: &'static [&'static str],
    /// The directives of a node template.
    pub directives: &'static [&'static str],
    /// What its tools call the workflows that deploy and undeploy a topology.
    pub lifecycle_workflows: [&'static str; 2],
}

impl Dialect {
    pub fn name(&self) -> &'static str {
        self.names[0]
    }

    /// Whether this value of `tosca_definitions_version` names it.
    pub fn is_named(&self, name: &str) -> bool {
        self.names.contains(&name.trim_end_matches('/'))
            || self.name_prefix.is_some_and(|prefix| name.starts_with(prefix))
    }

    /// The standard's type for the values of one of its own [`primitives`](Self::primitives).
    pub fn primitive_named(&self, name: &str) -> Option<&'static str> {
        self.primitives.iter().find(|it| it.0 == name).map(|it| it.1)
    }

    /// What it calls a primitive type of the standard, if it has that.
    pub fn primitive_for(&self, standard: &'static str) -> Option<&'static str> {
        let own = self.primitives.iter().find(|it| it.1 == standard).map(|it| it.0);
        own.or(self.primitives.is_empty().then_some(standard))
    }

    /// The release that brought a function or a primitive type, if this one lacks it.
    pub fn later_release_of(&self, name: &str) -> Option<Release> {
        let (_, release) = self.later_names.iter().find(|it| it.0 == name)?;
        Some(*release).filter(|it| it.number > self.release)
    }

    pub fn tolerates(&self, tolerance: Tolerance) -> bool {
        self.extensions.iter().any(|it| it.tolerates.contains(&tolerance))
    }

    /// Whether its tool writes a file of this name.
    pub fn generates(&self, file_name: &str) -> bool {
        self.generated_files.iter().any(|it| match it.strip_prefix('*') {
            Some(end) => file_name.ends_with(end),
            None => file_name == *it,
        })
    }

    pub fn is_tool_type(&self, name: &str) -> bool {
        self.tool_types.iter().any(|it| match it.strip_suffix('*') {
            Some(start) => name.starts_with(start),
            None => name == *it,
        })
    }

    /// Whether this key has its tool merge something into the map, as `+include` does.
    pub fn is_merge_directive(&self, key: &Node) -> bool {
        self.tolerates(Tolerance::MergeDirectives)
            && key.text().is_some_and(|it| it.starts_with('+'))
    }

    /// Whether the type or template with this body may have properties that are not declared.
    pub fn takes_any_property(&self, body: &Node) -> bool {
        let flag = || body.get("metadata")?.get("additionalProperties")?.text();
        self.tolerates(Tolerance::AdditionalProperties) && flag() == Some("true")
    }

    /// Whether a parent of this name is the root of its kind, unless a file defines it.
    pub fn takes_for_root(&self, parent: &str) -> bool {
        self.tolerates(Tolerance::AnyRoot) && parent.ends_with(".Root")
    }

    /// Whether it accepts anything that its standard calls a mistake.
    pub fn is_lenient(&self) -> bool {
        self.extensions.iter().any(|it| !it.tolerates.is_empty())
    }
}

impl PartialEq for Dialect {
    fn eq(&self, other: &Self) -> bool {
        // A vendor may read a standard's version in its own way.
        self.name() == other.name() && self.title == other.title
    }
}
