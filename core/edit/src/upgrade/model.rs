//! What the steps may ask of the analysis that a file is upgraded in.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use toscope_base::TypeKind;
use toscope_base::source::{FileId, Span};
use toscope_check::Analysis;
use toscope_model::topology::{Topology, template_type};
use toscope_model::types::{Type, TypeId, Types};
use toscope_model::value::EvalBudget;
use toscope_model::workspace::Unit;
use toscope_syntax::grammar::{InterfaceDefinition, TypeDefinition, TypeReference};
use toscope_yaml::Name;

use super::profile::Profile;

/// What all files of one analysis share.
pub(super) struct Context<'a> {
    pub analysis: &'a Analysis,
    pub profile: &'a Profile,
    /// The files that are upgraded in this analysis.
    pub files: &'a [FileId],
    /// Those that are upgraded at all.
    pub is_own: &'a dyn Fn(FileId) -> bool,
    pub import_paths: &'a [String],
    /// What any type calls its capabilities, and its requirements.
    pub capability_names: FxHashSet<&'a str>,
    pub requirement_names: FxHashSet<&'a str>,
    pub budget: EvalBudget,
}

impl<'a> Context<'a> {
    pub fn new(
        analysis: &'a Analysis,
        profile: &'a Profile,
        files: &'a [FileId],
        is_own: &'a dyn Fn(FileId) -> bool,
        import_paths: &'a [String],
    ) -> Self {
        let types = || analysis.types.graph().units.iter().flat_map(|it| &it.template.types);
        Self {
            capability_names: types()
                .flat_map(|it| &it.capabilities)
                .map(|it| it.name.as_str())
                .collect(),
            requirement_names: types()
                .flat_map(|it| &it.requirements)
                .map(|it| it.name.as_str())
                .collect(),
            budget: EvalBudget::default(),
            analysis,
            profile,
            files,
            is_own,
            import_paths,
        }
    }

    pub fn models(&self) -> impl Iterator<Item = Model<'_>> {
        let (analysis, types) = (self.analysis, &self.analysis.types);
        self.files.iter().filter_map(move |&file| {
            let unit = types.graph().unit(file)?;
            let is_its = |it: &toscope_check::NamedTopology| it.unit.source.id() == file;
            let topology =
                unit.template.topology.as_ref().and_then(|_| analysis.topologies().find(is_its));
            Some(Model { context: self, types, unit, topology: topology.map(|it| it.topology) })
        })
    }
}

/// One file within its analysis.
pub(super) struct Model<'a> {
    pub context: &'a Context<'a>,
    pub types: &'a Types,
    pub unit: &'a Unit,
    pub topology: Option<&'a Topology>,
}

impl<'a> Model<'a> {
    /// The types that the file defines.
    pub fn own_types(&self) -> impl Iterator<Item = (TypeId, &'a TypeDefinition)> {
        let types = self.types;
        self.unit
            .template
            .types
            .iter()
            .filter_map(move |it| Some((types.lookup(it.kind, &it.name)?, &**it)))
    }

    pub fn parent(&self, id: TypeId) -> Option<&'a Type> {
        Some(&self.types[self.types[id].parent?])
    }

    /// Whether it is one of the types that need no import before 2.0.
    pub fn is_normative(&self, id: TypeId) -> bool {
        let file = self.types[id].definition.as_ref().map(|it| it.name.span().file);
        id != TypeId::UNKNOWN
            && file.is_none_or(|it| self.types.graph().unit(it).is_some_and(Unit::is_built_in))
    }

    /// The nearest of those among `id` and its ancestors.
    pub fn normative_ancestor(&self, id: TypeId) -> Option<TypeId> {
        self.types.ancestors(id).find(|&it| self.is_normative(it))
    }

    pub fn successor(&self, id: TypeId) -> Option<&'a Type> {
        self.context.profile.successor(self.types, &self.types[id])
    }

    /// What `id` inherits from in the target.
    pub fn normative_base(&self, id: TypeId) -> Option<&'a Type> {
        self.successor(self.normative_ancestor(id)?)
    }

    /// The interfaces that each template and each requirement assignment has, with its type.
    pub fn interface_assignments(&self) -> Vec<(TypeId, &'a [Arc<InterfaceDefinition>])> {
        let Some(topology) = self.topology else { return Vec::new() };
        let nodes = topology.nodes.iter().map(|it| (it.ty, &*it.template.interfaces));
        let templates = topology
            .relationship_templates
            .iter()
            .map(|it| (template_type(self.types, TypeKind::Relationship, it), &*it.interfaces));
        let assignments = topology
            .relationships
            .iter()
            .filter_map(|it| Some((it.ty?, &*topology.assignment(it).interfaces)));
        let is_own = |it: &Arc<InterfaceDefinition>| it.name.span().file == self.unit.source.id();
        nodes.chain(templates).chain(assignments).filter(|it| it.1.iter().all(is_own)).collect()
    }

    /// What the normative types call the interface that goes by `name`, which may be its type.
    pub fn interface_name(&self, name: &Name) -> String {
        let roots = [TypeKind::Node, TypeKind::Relationship]
            .into_iter()
            .filter_map(|it| self.types.built_in(it, "Root"));
        let mut found =
            roots.filter_map(|it| self.types.find_interface(&self.types[it].interfaces, name));
        found.next().map_or(name, |it| &it.name).as_str().into()
    }

    /// Each name in the file that stands for a known type, with that type.
    pub fn type_uses(&self) -> Vec<(&'a Name, TypeId)> {
        let parents =
            self.own_types().filter_map(|(id, it)| Some((it.derived_from.as_ref()?.span(), id)));
        let parents: FxHashMap<Span, TypeId> = parents.collect();
        let mut uses = Vec::<(&Name, TypeId)>::new();
        for reference @ TypeReference { name, kind, .. } in &self.unit.template.references {
            // A name that may be of several kinds is listed once for each, the usual one first.
            let is_settled = uses.last().is_some_and(|it| it.0.span() == name.span());
            let ty = match parents.get(&name.span()) {
                Some(&child) => self.types[child].parent,
                None => self.types.lookup(*kind, name),
            };
            let ty = ty
                .filter(|&it| it != TypeId::UNKNOWN && !is_settled && !self.is_no_type(reference));
            uses.extend(ty.map(|ty| (name, ty)));
        }
        uses
    }

    /// Whether it is the name of a template or a member, which hides a type of that name.
    fn is_no_type(&self, TypeReference { name, kind, certain, .. }: &TypeReference) -> bool {
        !certain
            && match kind {
                TypeKind::Node => self.topology.is_some_and(|it| it.node_named(name).is_some()),
                TypeKind::Relationship => {
                    self.topology.is_some_and(|it| it.relationship_template_named(name).is_some())
                }
                TypeKind::Capability => self.context.capability_names.contains(name.as_str()),
                TypeKind::Interface => true,
                _ => false,
            }
    }
}
