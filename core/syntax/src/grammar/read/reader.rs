//! The state of reading one file, and the points at which a vendor's reader takes over.

use std::sync::Arc;

use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, Report};
use toscope_base::source::SourceFile;
use toscope_yaml::{Entry, Name, Node};

use super::fields::{Fields, RequirementFields};
use super::named_entry::NamedEntry;
use crate::dialect::{Dialect, Extension};
use crate::grammar::ast::{
    FunctionDefinition, InterfaceDefinition, InterfaceOwner, PropertyDefinition,
    RequirementAssignment, RequirementDefinition, ServiceTemplate, Template, TopologyTemplate,
    TypeDefinition, TypeReference,
};
use crate::grammar::keynames::Keynames;
use crate::keynames::DefinitionKind;

/// How the files of a dialect are read.
#[derive(Clone, Copy)]
pub struct Grammar {
    pub dialect: &'static Dialect,
    special_forms: &'static [&'static dyn SpecialForms],
    recognized: &'static [&'static Extension],
}

impl Grammar {
    /// The standard's reader, with the dialect's keynames.
    pub const fn of(dialect: &'static Dialect) -> Self {
        Self { dialect, special_forms: &[], recognized: &[] }
    }

    pub const fn with_forms(self, special_forms: &'static [&'static dyn SpecialForms]) -> Self {
        Self { special_forms, ..self }
    }

    /// The keynames of these extensions stay errors, but with a hint on who has them.
    pub const fn recognizing(self, recognized: &'static [&'static Extension]) -> Self {
        Self { recognized, ..self }
    }

    pub fn keynames(self, kind: DefinitionKind) -> Keynames<'static> {
        Keynames::new(kind, self.dialect, self.recognized)
    }
}

/// Lowers what a vendor writes in its own way to the standard's definitions.
///
/// A method that returns an `Option` reads in the place of the standard's reader, or leaves the
/// work to it with `None`. An `extend_` method adds to what that reader has made. Only these
/// methods see the vendor's own keynames, through [`Fields::added`].
pub trait SpecialForms: Sync {
    /// The whole file, with all that the reader has noted.
    fn file(&self, _: &mut Reader, _root: &Node) -> Option<ServiceTemplate> {
        None
    }

    /// The keys that lead to the template, in a file that is a manifest around it.
    fn path_to_template(&self, _root: &Node) -> Option<&'static [&'static str]> {
        None
    }

    /// The type that is meant where a list stands in the place of its name.
    fn listed_types(&self, _: &mut Reader, _: &Entry, _: TypeKind) -> Option<Option<Name>> {
        None
    }

    /// A whole section of `interfaces`.
    fn interfaces(&self, _: &mut Reader, _section: &Entry) -> Option<Vec<InterfaceDefinition>> {
        None
    }

    fn interface(
        &self,
        _: &mut Reader,
        _: &NamedEntry,
        _: InterfaceOwner,
    ) -> Option<InterfaceDefinition> {
        None
    }

    /// The lower and the upper bound of a definition that has no `occurrences`.
    fn occurrence_bounds<'n>(&self, _: &Fields<'n>) -> Option<[Option<&'n Node>; 2]> {
        None
    }

    /// What a requirement definition asks for, where that may be a node type or a capability type.
    fn node_or_capability(
        &self,
        _: &mut Reader,
        _short_form: Option<&Entry>,
        _: &Fields,
    ) -> Option<Option<Name>> {
        None
    }

    /// The names in the list that a substitution maps a capability or a requirement to.
    fn mapped_member(&self, _: &mut Reader, _: &Entry) -> Option<Vec<Name>> {
        None
    }

    fn extend_requirement_definition(
        &self,
        _: &mut Reader,
        _: &RequirementFields,
        _: &mut RequirementDefinition,
    ) {
    }

    fn extend_requirement_assignment(
        &self,
        _: &mut Reader,
        _: &RequirementFields,
        _: &mut RequirementAssignment,
    ) {
    }

    /// A node template or a relationship template.
    fn extend_template(&self, _: &mut Reader, _: &Fields, _: &mut Template) {}

    /// A property, an attribute or a parameter.
    fn extend_property(&self, _: &mut Reader, _: &mut PropertyDefinition) {}

    /// All types of a file, whose top level the fields are.
    fn extend_types(&self, _: &mut Reader, _: &Fields, _: &mut Vec<Arc<TypeDefinition>>) {}

    fn extend_topology(&self, _: &mut Reader, _: &Fields, _: &mut TopologyTemplate) {}

    /// `root` is the top level of the template.
    fn extend_file(&self, _: &mut Reader, _root: &Node, _: &mut ServiceTemplate) {}
}

/// Each other file of this folder gives it the methods for one part of the grammar.
pub struct Reader<'a> {
    pub file: &'a SourceFile,
    pub dialect: &'static Dialect,
    /// Another than `dialect` only where a form of 1.x is read among the calls of 2.0.
    pub(super) dialect_of_calls: &'static Dialect,
    grammar: Grammar,
    pub problems: Report,
    pub references: Vec<TypeReference>,
    pub functions: Vec<FunctionDefinition>,
}

impl<'a> Reader<'a> {
    pub fn new(file: &'a SourceFile, grammar: Grammar) -> Self {
        Self {
            file,
            dialect: grammar.dialect,
            dialect_of_calls: grammar.dialect,
            grammar,
            problems: Report::default(),
            references: Vec::new(),
            functions: Vec::new(),
        }
    }

    pub fn keynames(&self, kind: DefinitionKind) -> Keynames<'static> {
        self.grammar.keynames(kind)
    }

    pub fn special_forms(&self) -> impl Iterator<Item = &'static dyn SpecialForms> + use<> {
        self.grammar.special_forms.iter().copied()
    }

    /// What a vendor makes of a list in the place of the name of a type.
    pub(super) fn listed_types(
        &mut self,
        entry: Option<&Entry>,
        kind: TypeKind,
    ) -> Option<Option<Name>> {
        let entry = entry.filter(|it| it.value.items().is_some_and(|it| !it.is_empty()))?;
        self.special_forms().find_map(|it| it.listed_types(self, entry, kind))
    }

    pub fn report(&mut self, problem: Diagnostic) {
        self.problems.push(problem);
    }

    /// Runs `check` for a rule that the tools for 1.x do not enforce.
    pub(super) fn unenforced<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.problems.len();
        let result = check(self);
        for problem in self.problems.since(before) {
            problem.severity = problem.severity.max(self.dialect.unenforced_rule());
        }
        result
    }

    /// Notes that the file names a type here. Unless that is `certain`, the name may be of
    /// something else.
    pub fn refer(&mut self, name: &Name, kind: TypeKind, certain: bool) {
        self.references.push(TypeReference { name: name.clone(), kind, certain, version: None });
    }
}
