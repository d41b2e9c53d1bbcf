//! A vendor's departures from the standard, as data that several dialects can share.

use crate::keynames::KeynameChange;

#[derive(Debug)]
pub struct Extension {
    pub keynames: &'static [KeynameChange],
    pub tolerates: &'static [Tolerance],
    /// The hint for one of its keynames in a dialect that recognizes it and does not read it.
    pub hint_elsewhere: &'static str,
}

/// Something that the standard forbids, and a dialect may accept without a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tolerance {
    /// A list for a map, a map or a lone item for a list, and keynames beside the name in a list
    /// item.
    LooseCollections,
    /// Every keyname of 1.x, whichever version brought or deprecated it.
    KeynamesOfAnyVersion,
    /// Operations directly among the keynames of an interface.
    DirectOperations,
    /// A trigger whose event, condition and action are written in any way.
    FreeFormTriggers,
    /// A property, a requirement, an interface, an artifact or a group without its type, and an
    /// artifact without its file.
    UntypedDefinitions,
    /// An interface or an operation that no type declares, even one called `inputs`.
    UndeclaredOperations,
    /// A substitution that maps a capability or a requirement which its node type lacks.
    UndeclaredMappings,
    /// A member that is defined again with a type that does not derive from the inherited one.
    UnrelatedRefinements,
    /// A definition of a normative or a primitive type.
    RedefinedBuiltIns,
    /// `number` for `float`.
    NumberType,
    /// A version such as Maven's `1.0-SNAPSHOT`.
    FreeFormVersions,
    /// `get_property` of an attribute.
    AttributesAsProperties,
    /// A path to a member that the type lacks. This one still gets a warning.
    UndeclaredPathMembers,
    /// Paths that start with `REQ_TARGET` or `R_TARGET`, or in a node with `TARGET`; steps such as
    /// `a.b[0]`; and a node that reads the output of an operation of its relationships.
    ExtendedPaths,
    /// A workflow step that names a relationship by a name of its own, and not by its requirement.
    NamedRelationships,
    /// A `status` such as `SUPPORTED`.
    StatusInAnyCase,
    /// A path in `get_input`, and `INDEX` in a path, whichever version brought them.
    InputPaths,
    /// A parent whose name ends in `.Root` and that no file defines. It is the root of its kind.
    AnyRoot,
    /// A file that imports nothing, since its tool keeps the types. They still have to be at hand.
    UnimportedTypes,
    /// A required property that an element of an automation composition leaves to its instances.
    /// This one still gets a warning.
    InstanceProperties,
    /// In a blueprint, characters beyond ASCII, which Cloudify itself refuses.
    UnicodeStrings,
    /// A requirement that the type of its node lacks.
    UndeclaredRequirements,
    /// Any property, where the metadata has `additionalProperties: true`.
    AdditionalProperties,
    /// A target that is a node template of an imported file.
    ImportedNodes,
    /// A key that starts with `+`, in any map. What it would merge in is not known.
    MergeDirectives,
    /// A string with `{{` or `{%` in the place of any value. It is not known before deployment.
    TemplateExpressions,
    /// More assignments of a requirement than it may have, since no variant has them all.
    Alternatives,
    /// What ONAP SDC writes into its exports as a rule. Most of it still gets a warning.
    ExportHabits,
}
