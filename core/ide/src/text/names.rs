//! The names of each kind that are known at a place.

use std::sync::Arc;

use toscope_base::sort::LeanSort;
use toscope_base::{ItemKind, TypeKind};
use toscope_model::topology::{Relationship, named_type};
use toscope_model::types::{Members, Property, TypeId};
use toscope_model::workspace::location;
use toscope_syntax::dialect::{self, SIMPLE_2_0_NAMES};
use toscope_syntax::dialects;
use toscope_syntax::grammar::{STATES, valid_kinds};
use toscope_syntax::keynames::NameKind;
use toscope_yaml::Name;

use super::context::Context;
use super::subject::{Offer, Offers, Subject};

impl Context<'_> {
    pub fn names(&self, name_kind: NameKind) -> Offers {
        let (topology, ty) = (self.topology, &self.types[self.ty]);
        match name_kind {
            NameKind::New => Offers::default().open(),
            NameKind::Version => versions(),
            NameKind::Among(all) => words(all),
            NameKind::Directive => words(self.dialect().directives).open(),
            NameKind::State => words(&STATES).open(),
            NameKind::File => self.importable_files(),
            NameKind::Profile => words(&SIMPLE_2_0_NAMES[..1]).open(),
            NameKind::Repository => {
                let repositories = self.unit.template.repositories.iter();
                repositories.map(|it| Offer::new(it.name.as_str(), Subject::Text)).collect()
            }
            NameKind::Type(kind) => self.type_names(kind, &|_| true),
            NameKind::Parent(kind) => self.type_names(kind, &|it| !self.types.derives(it, self.ty)),
            NameKind::ValidType(kind) => {
                let kinds = valid_kinds(kind, self.dialect()).iter();
                kinds
                    .fold(Offers::default(), |all, &kind| all.and(self.names(NameKind::Type(kind))))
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
                let wanting: Vec<_> = self
                    .node()
                    .into_iter()
                    .flat_map(|it| topology.unfulfilled_requirements(self.types, it))
                    .collect();
                let mut offers = self.requirements(self.ty);

                offers
                    .all
                    .iter_mut()
                    .for_each(|it| it.required = wanting.contains(&it.label.as_str()));
                offers
            }
            NameKind::Interface => {
                let interfaces = self.interfaces.iter();
                interfaces
                    .map(|it| Offer::new(it.name.as_str(), Subject::Interface(it.clone())))
                    .collect()
            }
            NameKind::Operation | NameKind::Notification => {
                let all = self.operations.names().zip(self.operations.iter());
                let wanted =
                    all.filter(|(_, it)| it.notification == (name_kind == NameKind::Notification));
                wanted
                    .map(|(name, _)| {
                        Offer::new(name, Subject::Operation(self.interface, name.into()))
                    })
                    .collect()
            }
            NameKind::CalledOperation => self.called_operations(),
            NameKind::Artifact => {
                let own =
                    self.node().into_iter().flat_map(|it| &topology.nodes[it].template.artifacts);
                let all = own.chain(ty.artifacts.iter().map(|it| &**it));
                all.map(|it| Offer::new(it.name.as_str(), Subject::Artifact(it.name.clone())))
                    .collect::<Offers>()
                    .open()
            }
            NameKind::Node => self.nodes(&|it| Some(it) != self.node()),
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
                others.map(|it| part(ItemKind::Workflow, &it.name, None)).collect()
            }
            NameKind::Step => {
                let steps = self.workflow.iter().flat_map(|it| &it.steps);
                steps.map(|(name, _)| part(ItemKind::Step, name, None)).collect()
            }
        }
    }

    pub fn capabilities(&self, ty: TypeId) -> Offers {
        let all = self.types[ty].capabilities.iter();
        all.map(|it| Offer::new(it.name.as_str(), Subject::Capability(it.clone()))).collect()
    }

    pub fn requirements(&self, ty: TypeId) -> Offers {
        let all = self.types[ty].requirements.iter();
        all.map(|it| Offer::new(it.name.as_str(), Subject::Requirement(it.clone()))).collect()
    }

    pub fn nodes(&self, fits: &dyn Fn(usize) -> bool) -> Offers {
        let nodes = self.topology.nodes.iter().enumerate().filter(|(index, _)| fits(*index));
        nodes.map(|(_, node)| part(ItemKind::Node, node.name(), Some(node.ty))).collect()
    }

    fn groups(&self) -> Offers {
        let groups = self.topology.template.groups.iter();
        groups.map(|group| part(ItemKind::Group, &group.name, None)).collect()
    }

    pub fn relationship_templates(&self) -> Offers {
        let offer = |it: &Arc<toscope_syntax::grammar::Template>| {
            let ty = named_type(self.types, TypeKind::Relationship, it.type_name.as_ref());
            part(ItemKind::RelationshipTemplate, &it.name, Some(ty))
        };
        self.topology.relationship_templates.iter().map(offer).collect()
    }

    /// The user's own first. A built-in type is listed under its full name alone.
    fn type_names(&self, kind: TypeKind, fits: &dyn Fn(TypeId) -> bool) -> Offers {
        let Some(place) = self.name("type") else { return Offers::default() };
        let (mut offers, mut names) = (Offers::default(), self.types.visible_names(kind, &place));
        names.dedup();
        for name in names {
            let ty = self.name(&name).and_then(|name| self.types.lookup(kind, &name));
            match ty.filter(|&ty| fits(ty)) {
                Some(ty) if name.ends_with(self.types[ty].name()) => {
                    offers.all.push(Offer::new(name, Subject::Type(ty)))
                }
                _ => offers.synonyms.push(name),
            }
        }
        offers.all.lean_sort_by_key(|offer| match offer.subject {
            Subject::Type(ty) => (self.types[ty].definition.is_some(), self.types[ty].built_in),
            _ => (true, true),
        });
        offers
    }

    /// A node of an unknown type may well fit.
    fn targets(&self, relationship: &Relationship, or_type: bool) -> Offers {
        let (types, topology) = (self.types, self.topology);
        let is_unknown = |node: usize| !types[topology.nodes[node].ty].complete;
        let mut nodes = self.nodes(&|node| {
            topology
                .try_target(types, self.budget, relationship, node)
                .is_some_and(|fit| fit.is_ok() || is_unknown(node))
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

    fn target_capabilities(&self, relationship: &Relationship) -> Offers {
        let (types, topology) = (self.types, self.topology);
        let node = relationship.target.node().map(|node| topology.nodes[node].ty);
        let ty = node.or_else(|| topology.wanted_types(types, relationship).next());
        let wanted = relationship.definition.as_ref().and_then(|it| it.capability);
        let fits = |ty| wanted.is_none_or(|wanted| types.may_derive(ty, wanted));
        let mut offers = self.capabilities(ty.unwrap_or(TypeId::UNKNOWN));
        // Those that fit come first. Others are allowed where the requirement asks for any node.
        offers.all.lean_sort_by_key(
            |offer| matches!(&offer.subject, Subject::Capability(it) if !fits(it.ty)),
        );
        if node.is_some() {
            offers
        } else {
            offers.and(self.type_names(TypeKind::Capability, &fits))
        }
    }

    fn called_operations(&self) -> Offers {
        let mut offers = Offers::default();
        for interface in self.interfaces.iter() {
            for name in interface.operations.names() {
                let label = format!("{}.{name}", interface.name.as_str());
                offers.all.push(Offer::new(label, Subject::Operation(interface.ty, name.into())));
            }
        }
        offers
    }

    /// By their paths from this file's folder.
    fn importable_files(&self) -> Offers {
        let own = self.unit.source.path();
        let is_yaml =
            |path: &&String| [".yaml", ".yml", ".tosca"].iter().any(|end| path.ends_with(end));
        let others = self.files.iter().filter(is_yaml).filter(|path| *path != own);
        let folder = location::folder_of(own);
        let reference = |path: &str| {
            if path.contains("://") { path.into() } else { location::relative(&folder, path) }
        };
        others.map(|path| Offer::new(reference(path), Subject::File)).collect::<Offers>().open()
    }
}

pub(super) fn members(all: &Members<Property>, what: &'static str) -> Offers {
    all.iter()
        .map(|it| Offer::new(it.name().as_str(), Subject::Property(it.clone(), what)))
        .collect()
}

/// As keys that give them values, so those that need one are marked.
pub(super) fn assignable(all: &Members<Property>, what: &'static str) -> Offers {
    let mut offers = members(all, what);
    offers.all.iter_mut().zip(all.iter()).for_each(|(offer, it)| offer.required = it.needs_value());
    offers
}

pub(super) fn words(all: &[&str]) -> Offers {
    all.iter().map(|word| Offer::new(*word, Subject::Literal(None))).collect()
}

fn versions() -> Offers {
    let offer = |it: &dialect::Dialect| Offer::new(it.name(), Subject::Literal(Some(it.title)));
    let synonyms = dialects().flat_map(|it| it.names).map(|name| name.to_string()).collect();
    Offers { synonyms, ..dialects().map(offer).collect() }
}

fn part(kind: ItemKind, name: &Name, ty: Option<TypeId>) -> Offer {
    Offer::new(name.as_str(), Subject::Part(kind, name.clone(), ty))
}
