//! The names of each kind that are known at a place.

use std::sync::Arc;

use toscope_base::sort::LeanSort;
use toscope_base::{ItemKind, TypeKind};
use toscope_model::topology::{Relationship, named_type};
use toscope_model::types::{Members, Property, TypeId};
use toscope_syntax::dialect::{self, SIMPLE_2_0_NAMES};
use toscope_syntax::dialects;
use toscope_syntax::grammar::{STATES, valid_kinds};
use toscope_syntax::keynames::NameKind;
use toscope_yaml::Name;

use super::context::Context;
use super::suggestion::{Referent, Suggestion, Suggestions};
use crate::importable::importable_files;

impl Context<'_> {
    pub fn names(&self, name_kind: NameKind) -> Suggestions {
        let (topology, ty) = (self.topology, &self.types[self.ty]);
        match name_kind {
            NameKind::New => Suggestions::default().open(),
            NameKind::Version => versions(),
            NameKind::Among(all) => words(all),
            NameKind::Directive => words(self.dialect().directives).open(),
            NameKind::State => words(&STATES).open(),
            NameKind::File => self.importable_files(),
            NameKind::Profile => words(&SIMPLE_2_0_NAMES[..1]).open(),
            NameKind::Repository => {
                let repositories = self.unit.template.repositories.iter();
                repositories.map(|it| Suggestion::new(it.name.as_str(), Referent::Text)).collect()
            }
            NameKind::Type(kind) => self.type_names(kind, &|_| true),
            NameKind::Parent(kind) => self.type_names(kind, &|it| !self.types.derives(it, self.ty)),
            NameKind::ValidType(kind) => {
                let kinds = valid_kinds(kind, self.dialect()).iter();
                kinds.fold(Suggestions::default(), |all, &kind| {
                    all.and(self.names(NameKind::Type(kind)))
                })
            }
            NameKind::Property => assignable(&self.properties, "property"),
            NameKind::Attribute => {
                members(&self.attributes, "attribute").and(members(&self.properties, "property"))
            }
            NameKind::Argument => {
                let [shared, own] = &self.arguments;
                assignable(own, "input").and(assignable(shared, "input")).open()
            }
            NameKind::Capability => self.capabilities(self.ty),
            NameKind::Requirement => {
                let unfulfilled: Vec<_> = self
                    .node()
                    .into_iter()
                    .flat_map(|it| topology.unfulfilled_requirements(self.types, it))
                    .collect();
                let mut suggestions = self.requirements(self.ty);

                suggestions
                    .all
                    .iter_mut()
                    .for_each(|it| it.required = unfulfilled.contains(&it.label.as_str()));
                suggestions
            }
            NameKind::Interface => {
                let interfaces = self.interfaces.iter().filter_map(|it| {
                    let name = it.name.strip_prefix(self.interface_prefix)?;
                    Some(Suggestion::new(name, Referent::Interface(it.clone())))
                });
                // A blueprint may bring in any interface.
                Suggestions { is_open: self.dialect().blueprint, ..interfaces.collect() }
            }
            NameKind::Operation | NameKind::Notification => {
                let all = self.operations.names().zip(self.operations.iter());
                let wanted =
                    all.filter(|(_, it)| it.notification == (name_kind == NameKind::Notification));
                wanted
                    .map(|(name, _)| {
                        Suggestion::new(name, Referent::Operation(self.interface, name.into()))
                    })
                    .collect()
            }
            NameKind::CalledOperation => self.called_operations(),
            NameKind::Artifact => {
                let own =
                    self.node().into_iter().flat_map(|it| &topology.nodes[it].template.artifacts);
                let all = own.chain(ty.artifacts.iter().map(|it| &**it));
                all.map(|it| Suggestion::new(it.name.as_str(), Referent::Artifact(it.name.clone())))
                    .collect::<Suggestions>()
                    .open()
            }
            NameKind::Node => {
                let source =
                    self.relationship().filter(|_| self.dialect().blueprint).map(|it| it.source);
                self.nodes(&|it| Some(it) != self.node().or(source))
            }
            NameKind::Group => self.groups(),
            NameKind::NodeOrType => {
                self.nodes(&|_| true).and(self.names(NameKind::Type(TypeKind::Node)))
            }
            NameKind::NodeOrGroup => self.nodes(&|_| true).and(self.groups()),
            NameKind::RelationshipTemplate => self.relationship_templates(),
            NameKind::Target { or_type } => {
                self.relationship().map(|it| self.targets(it, or_type)).unwrap_or_default()
            }
            NameKind::TargetCapability => {
                self.relationship().map(|it| self.target_capabilities(it)).unwrap_or_default()
            }
            NameKind::Relationship => {
                let defined =
                    self.relationship().and_then(|it| it.definition.as_ref()?.relationship);
                let fits = |ty| defined.is_none_or(|defined| self.types.may_derive(ty, defined));
                self.relationship_templates().and(self.type_names(TypeKind::Relationship, &fits))
            }
            NameKind::Input => members(&self.inputs_of(self.workflow), "input")
                .and(members(&topology.inputs, "input")),
            NameKind::Output => members(&topology.outputs, "output"),
            NameKind::Workflow => {
                let all = topology.template.workflows.iter();
                let others = all.filter(|it| self.workflow.is_none_or(|own| own.name != it.name));
                others.map(|it| item_suggestion(ItemKind::Workflow, &it.name, None)).collect()
            }
            NameKind::Step => {
                let steps = self.workflow.iter().flat_map(|it| &it.steps);
                steps.map(|(name, _)| item_suggestion(ItemKind::Step, name, None)).collect()
            }
        }
    }

    pub fn capabilities(&self, ty: TypeId) -> Suggestions {
        let all = self.types[ty].capabilities.iter();
        all.map(|it| Suggestion::new(it.name.as_str(), Referent::Capability(it.clone()))).collect()
    }

    pub fn requirements(&self, ty: TypeId) -> Suggestions {
        let all = self.types[ty].requirements.iter();
        all.map(|it| Suggestion::new(it.name.as_str(), Referent::Requirement(it.clone()))).collect()
    }

    pub fn nodes(&self, fits: &dyn Fn(usize) -> bool) -> Suggestions {
        let nodes = self.topology.nodes.iter().enumerate().filter(|(index, _)| fits(*index));
        nodes.map(|(_, node)| item_suggestion(ItemKind::Node, node.name(), Some(node.ty))).collect()
    }

    fn groups(&self) -> Suggestions {
        let groups = self.topology.template.groups.iter();
        groups.map(|group| item_suggestion(ItemKind::Group, &group.name, None)).collect()
    }

    pub fn relationship_templates(&self) -> Suggestions {
        let suggestion = |it: &Arc<toscope_syntax::grammar::Template>| {
            let ty = named_type(self.types, TypeKind::Relationship, it.type_name.as_ref());
            item_suggestion(ItemKind::RelationshipTemplate, &it.name, Some(ty))
        };
        self.topology.relationship_templates.iter().map(suggestion).collect()
    }

    /// The user's own first. A built-in type is listed under its full name alone.
    fn type_names(&self, kind: TypeKind, fits: &dyn Fn(TypeId) -> bool) -> Suggestions {
        let Some(place) = self.name("type") else { return Suggestions::default() };
        let (mut suggestions, mut names) =
            (Suggestions::default(), self.types.visible_names(kind, &place));
        names.dedup();
        for name in names {
            let ty = self.name(&name).and_then(|name| self.types.lookup(kind, &name));
            match ty.filter(|&ty| fits(ty)) {
                Some(ty) if name.ends_with(self.types[ty].name()) => {
                    suggestions.all.push(Suggestion::new(name, Referent::Type(ty)))
                }
                _ => suggestions.synonyms.push(name),
            }
        }
        suggestions.all.lean_sort_by_key(|suggestion| match suggestion.referent {
            Referent::Type(ty) => {
                let is_imported = !self.types[ty].built_in || self.types.is_stand_in(ty);
                (self.types[ty].definition.is_some(), !is_imported)
            }
            _ => (true, true),
        });
        suggestions
    }

    /// A node of an unknown type may well fit.
    fn targets(&self, relationship: &Relationship, or_type: bool) -> Suggestions {
        let (types, topology) = (self.types, self.topology);
        let is_unknown = |node: usize| !types[topology.nodes[node].ty].complete;
        let mut nodes = self.nodes(&|node| {
            topology
                .try_target(types, self.budget, relationship, node)
                .is_some_and(|fit| fit.err().is_none_or(|it| it.is_undecided()) || is_unknown(node))
        });
        nodes.synonyms.extend(topology.node_names().map(Into::into));
        let definition = relationship.definition.as_deref();
        let has_capability = |ty: TypeId, wanted| {
            types[ty].capabilities.iter().any(|it| types.derives(it.ty, wanted))
        };
        let fits = |ty| {
            definition.and_then(|it| it.node).is_none_or(|wanted| types.derives(ty, wanted))
                && definition
                    .and_then(|it| it.capability)
                    .is_none_or(|wanted| has_capability(ty, wanted))
        };
        if or_type { nodes.and(self.type_names(TypeKind::Node, &fits)) } else { nodes }
    }

    fn target_capabilities(&self, relationship: &Relationship) -> Suggestions {
        let (types, topology) = (self.types, self.topology);
        let node = relationship.target.node().map(|node| topology.nodes[node].ty);
        let ty = node.or_else(|| topology.wanted_types(types, relationship).next());
        let wanted = relationship.definition.as_ref().and_then(|it| it.capability);
        let fits = |ty| wanted.is_none_or(|wanted| types.may_derive(ty, wanted));
        let mut suggestions = self.capabilities(ty.unwrap_or(TypeId::UNKNOWN));
        // Those that fit come first. Others are allowed where the requirement asks for any node.
        suggestions.all.lean_sort_by_key(
            |suggestion| matches!(&suggestion.referent, Referent::Capability(it) if !fits(it.ty)),
        );
        if node.is_some() {
            suggestions
        } else {
            suggestions.and(self.type_names(TypeKind::Capability, &fits))
        }
    }

    fn called_operations(&self) -> Suggestions {
        let mut suggestions = Suggestions::default();
        for interface in self.interfaces.iter() {
            for name in interface.operations.names() {
                let label = format!("{}.{name}", interface.name.as_str());
                suggestions
                    .all
                    .push(Suggestion::new(label, Referent::Operation(interface.ty, name.into())));
            }
        }
        suggestions
    }

    /// By their paths from this file's folder.
    fn importable_files(&self) -> Suggestions {
        let paths = importable_files(self.unit.source.path(), self.files);
        paths.map(|path| Suggestion::new(path, Referent::File)).collect::<Suggestions>().open()
    }
}

pub(super) fn members(all: &Members<Property>, what: &'static str) -> Suggestions {
    all.iter()
        .map(|it| Suggestion::new(it.name().as_str(), Referent::Property(it.clone(), what)))
        .collect()
}

/// As keys that give them values, so those that need one are marked.
pub(super) fn assignable(all: &Members<Property>, what: &'static str) -> Suggestions {
    let mut suggestions = members(all, what);
    suggestions
        .all
        .iter_mut()
        .zip(all.iter())
        .for_each(|(suggestion, it)| suggestion.required = it.needs_value());
    suggestions
}

pub(super) fn words(all: &[&str]) -> Suggestions {
    all.iter().map(|word| Suggestion::new(*word, Referent::Literal(None))).collect()
}

fn versions() -> Suggestions {
    let suggestion =
        |it: &dialect::Dialect| Suggestion::new(it.name(), Referent::Literal(Some(it.title)));
    let synonyms = dialects().flat_map(|it| it.names).map(|name| name.to_string()).collect();
    Suggestions { synonyms, ..dialects().map(suggestion).collect() }
}

fn item_suggestion(kind: ItemKind, name: &Name, ty: Option<TypeId>) -> Suggestion {
    Suggestion::new(name.as_str(), Referent::Item(kind, name.clone(), ty))
}
