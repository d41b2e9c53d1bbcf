//! What follows from the version of the standard that a dialect builds on, and is no vendor's
//! choice.
//!
//! Later stages ask these questions by name, and never compare versions.

use toscope_base::TypeKind;
use toscope_base::diagnostic::Severity;

use super::columns::Dialect;
use super::extension::Tolerance;
use crate::function::Function;
use crate::standard_version::StandardVersion;
use crate::standard_version::StandardVersion::{V1_1, V1_2, V1_3};

/// What 2.0 changed.
impl Dialect {
    /// For the grammar, which is written for both. Later stages ask one of the questions below.
    pub(crate) fn is_2_0(&self) -> bool {
        self.standard >= StandardVersion::V2_0
    }

    /// Calls start with `$`, conditions are calls too, and paths spell out each step.
    pub fn has_expressions(&self) -> bool {
        self.is_2_0()
    }

    /// A value is of the type that YAML gives it and of no other, and null is a value.
    pub fn has_exact_types(&self) -> bool {
        self.is_2_0()
    }

    /// A file sees only what it imports, and types of one name in two files are two types.
    pub fn has_namespaces(&self) -> bool {
        self.is_2_0()
    }

    /// All that a derived type says again must narrow what it inherits, by stated rules.
    pub fn must_narrow(&self) -> bool {
        self.is_2_0()
    }

    /// Inputs, outputs and what a substitution maps to them are held to their definitions.
    pub fn binds_parameters(&self) -> bool {
        self.is_2_0()
    }

    /// A requirement may be assigned any number of times unless its definition sets a range, and
    /// the assignments that there are must reach the lower bound.
    pub fn counts_relationships(&self) -> bool {
        self.is_2_0()
    }

    /// A node filter may stand beside the name of a target, which then has to pass it.
    pub fn filters_named_targets(&self) -> bool {
        self.is_2_0()
    }

    /// What a template with the directive `select` assigns says nothing of the node that is found.
    pub fn ignores_selected_values(&self) -> bool {
        self.is_2_0()
    }

    /// There is no normative `HostedOn`, so names tell which relationships host.
    pub fn hosts_by_name(&self) -> bool {
        self.is_2_0()
    }

    /// A tool may add directives of its own, and keys that start with `_` or `x-`.
    pub fn allows_tool_extensions(&self) -> bool {
        !self.is_2_0() && !self.blueprint
    }

    /// The severity of breaking a rule that the tools for 1.x do not enforce.
    pub fn unenforced_rule(&self) -> Severity {
        if self.is_2_0() { Severity::Error } else { Severity::Warning }
    }

    /// An archive without `TOSCA.meta` has its name and version in the `metadata` of its template.
    pub fn names_archives_in_metadata(&self) -> bool {
        !self.is_2_0()
    }

    /// The keyname that says how many nodes are made from a template.
    pub fn node_count_keyname(&self) -> &'static str {
        if self.is_2_0() { "count" } else { "instance_count" }
    }

    /// The keyname under which types of this kind are defined.
    pub fn section_of(&self, kind: TypeKind) -> &'static str {
        if self.blueprint && kind == TypeKind::Relationship {
            "relationships"
        } else {
            kind.section()
        }
    }

    /// The keyname under which the templates stand.
    pub fn topology_keyname(&self) -> &'static str {
        if self.is_2_0() { "service_template" } else { "topology_template" }
    }
}

/// What an upgrade asks.
impl Dialect {
    /// Whether the standard's tools could read its files, once their forms are changed.
    pub fn is_upgradable(&self) -> bool {
        !self.blueprint && !self.hides_references
    }

    pub fn is_later_than(&self, other: &Dialect) -> bool {
        self.standard > other.standard
    }

    /// Whether it is `standard`, or a vendor's reading of files that declare that version.
    pub fn declares(&self, standard: &Dialect) -> bool {
        self.name() == standard.name()
    }
}

/// What came with a version of 1.x.
impl Dialect {
    pub fn has_function(&self, function: Function) -> bool {
        self.standard >= function.since()
    }

    /// `get_input` takes a path into the input's value. Elsewhere that gets a warning.
    pub fn has_input_paths(&self) -> bool {
        self.standard >= V1_1 || self.tolerates(Tolerance::InputPaths)
    }

    /// Its [`index_keywords`](Self::index_keywords) get no warning.
    pub fn has_index_keyword(&self) -> bool {
        self.standard == V1_3 || self.tolerates(Tolerance::InputPaths)
    }

    /// `policies` as a map gets only a warning, since tools went on writing it as 1.0 did.
    pub(crate) fn forgives_policy_map(&self) -> bool {
        self.standard == V1_1
    }

    /// A substitution maps properties itself. Before, each went to the input of its name.
    pub fn has_property_mappings(&self) -> bool {
        self.standard >= V1_2
    }

    /// An import that has keynames stands under a name, which means nothing.
    pub fn names_imports(&self) -> bool {
        self.standard < V1_2
    }

    /// A schema may be written as the name of its type.
    pub fn has_short_schemas(&self) -> bool {
        self.standard >= V1_3
    }

    /// An interface has its operations under `operations`, and not directly among its keynames.
    pub fn nests_operations(&self) -> bool {
        self.standard >= V1_3 && !self.tolerates(Tolerance::DirectOperations)
    }

    /// A condition has its assertions directly under `and`, and no longer under `assert`.
    pub(crate) fn deprecates_assert(&self) -> bool {
        self.standard >= V1_3 && !self.tolerates(Tolerance::KeynamesOfAnyVersion)
    }

    /// The event, the condition and the action of a trigger have a grammar, which was left open
    /// before.
    pub fn has_trigger_grammar(&self) -> bool {
        self.standard >= V1_3 && !self.tolerates(Tolerance::FreeFormTriggers)
    }
}
