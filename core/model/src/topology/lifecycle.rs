//! The operations that deploy and undeploy a node, in the order of 1.3's declarative workflows
//! (section 7.2), or of Cloudify's `install`.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use toscope_base::TypeKind;
use toscope_syntax::grammar::InterfaceDefinition;
use toscope_yaml::Node;

use super::{Relationship, Topology};
use crate::types::{TypeId, Types};

pub struct LifecycleStep<'a> {
    /// Empty in the draft that names no interface.
    pub interface: &'a str,
    pub operation: &'static str,
    pub implementation: &'a str,
    pub relationship: Option<&'a Relationship>,
}

/// One of the two things that an orchestrator does to a whole topology.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Lifecycle {
    /// Creates, configures and starts each node, after those that it needs.
    Deploy,
    /// Stops and deletes each node, before those that it needs.
    Undeploy,
}

impl Lifecycle {
    /// Each operation, and whether it is one of the relationships that start at the node.
    pub fn sequence(self) -> &'static [(&'static str, bool)] {
        match self {
            Self::Deploy => &DEPLOY,
            Self::Undeploy => &UNDEPLOY,
        }
    }
}

const UNDEPLOY: [(&str, bool); 4] =
    [("remove_source", true), ("remove_target", true), ("stop", false), ("delete", false)];

const DEPLOY: [(&str, bool); 9] = [
    ("create", false),
    ("pre_configure_source", true),
    ("pre_configure_target", true),
    ("configure", false),
    ("post_configure_source", true),
    ("post_configure_target", true),
    ("start", false),
    ("add_target", true),
    ("add_source", true),
];

const BLUEPRINT_SEQUENCE: [(&str, bool); 8] = [
    ("precreate", false),
    ("create", false),
    ("preconfigure", true),
    ("configure", false),
    ("postconfigure", true),
    ("start", false),
    ("poststart", false),
    ("establish", true),
];

impl Topology {
    /// Only those that have an implementation.
    pub fn lifecycle<'a>(&'a self, types: &'a Types, index: usize) -> Vec<LifecycleStep<'a>> {
        if self.dialect.blueprint {
            return self.blueprint_lifecycle(types, index);
        }
        self.implemented(types, index, Lifecycle::Deploy)
    }

    /// The same for either lifecycle of the standard.
    pub fn implemented<'a>(
        &'a self,
        types: &'a Types,
        index: usize,
        lifecycle: Lifecycle,
    ) -> Vec<LifecycleStep<'a>> {
        let node = &self.nodes[index];
        let of_type = |ty: TypeId| inherited_interfaces(types, ty);
        let mut steps = Vec::new();
        for &(operation, of_relationships) in lifecycle.sequence() {
            if !of_relationships {
                // Another interface may have an operation of the same name, for another purpose.
                let standard = types[node.ty].interfaces.get("Standard").is_some();
                let is_lifecycle = |it: &&Arc<InterfaceDefinition>| {
                    let found = types.find_interface(&types[node.ty].interfaces, &it.name);
                    !standard
                        || it.anonymous
                        || found.is_some_and(|it| {
                            it.name.as_str() == "Standard"
                                || types.is_a(it.ty, TypeKind::Interface, "Standard")
                        })
                };
                steps.extend(step(
                    node.template.interfaces.iter().chain(of_type(node.ty)).filter(is_lifecycle),
                    operation,
                    None,
                ));
                continue;
            }
            for relationship in self.relationships_of(index) {
                let shared = relationship
                    .template
                    .iter()
                    .flat_map(|&it| &self.relationship_templates[it].interfaces);
                let refined = relationship
                    .definition
                    .iter()
                    .flat_map(|it| it.refinements.iter().rev())
                    .flat_map(|it| &it.interfaces);
                let all =
                    self.assignment(relationship).interfaces.iter().chain(shared).chain(refined);
                steps.extend(step(
                    all.chain(relationship.ty.into_iter().flat_map(of_type)),
                    operation,
                    Some(relationship),
                ));
            }
        }
        // An implementation may give the name of one of the node's artifacts.
        for step in steps.iter_mut().filter(|step| step.relationship.is_none()) {
            let own =
                node.template.artifacts.iter().find(|it| it.name.as_str() == step.implementation);
            let artifact =
                own.or_else(|| types[node.ty].artifacts.get(step.implementation).map(|it| &**it));
            step.implementation =
                artifact.and_then(|it| it.file.as_deref()).unwrap_or(step.implementation);
        }
        steps
    }

    fn blueprint_lifecycle<'a>(&'a self, types: &'a Types, index: usize) -> Vec<LifecycleStep<'a>> {
        let (node, mut steps) = (&self.nodes[index], Vec::new());
        for (operation, of_relationships) in BLUEPRINT_SEQUENCE {
            if !of_relationships {
                let all =
                    node.template.interfaces.iter().chain(inherited_interfaces(types, node.ty));
                let lifecycle = all.filter(|it| it.name.ends_with(".interfaces.lifecycle"));
                steps.extend(mapped_step(types, lifecycle, operation, None));
                continue;
            }
            for relationship in self.relationships_of(index) {
                for end in ["source:", "target:"] {
                    let own = self.assignment(relationship).interfaces.iter();
                    let ty = relationship.ty.unwrap_or(TypeId::UNKNOWN);
                    let lifecycle = own.chain(inherited_interfaces(types, ty)).filter(|it| {
                        it.name.starts_with(end) && it.name.ends_with(".relationship_lifecycle")
                    });
                    steps.extend(mapped_step(types, lifecycle, operation, Some(relationship)));
                }
            }
        }
        steps
    }
}

/// The nearest ancestor's first.
fn inherited_interfaces(
    types: &Types,
    ty: TypeId,
) -> impl Iterator<Item = &Arc<InterfaceDefinition>> {
    types.ancestors(ty).filter_map(|ty| types[ty].definition.as_ref()).flat_map(|it| &it.interfaces)
}

/// In a blueprint, an operation that says nothing switches the inherited one off.
fn mapped_step<'a>(
    types: &Types,
    mut interfaces: impl Iterator<Item = &'a Arc<InterfaceDefinition>>,
    operation: &'static str,
    relationship: Option<&'a Relationship>,
) -> Option<LifecycleStep<'a>> {
    let (interface, mapping) = interfaces.find_map(|interface| {
        let defined = interface.operations.iter().find(|it| it.name.as_str() == operation)?;
        let mapping = defined.implementation.first();
        let written = || types.graph().unit(defined.name.span().file)?.definition(&defined.name);
        let has_keynames = |it: &Node| it.entries().is_some_and(|it| !it.is_empty());
        let only_refines = mapping.is_none() && written().is_some_and(has_keynames);
        (!only_refines).then_some((interface, mapping))
    })?;
    // The mapping may be the whole text of a script.
    let implementation = mapping?.name.lines().next()?;
    Some(LifecycleStep { interface: &interface.name, operation, implementation, relationship })
}

/// The first of `interfaces` to implement the operation overrides the others.
fn step<'a>(
    mut interfaces: impl Iterator<Item = &'a Arc<InterfaceDefinition>>,
    operation: &'static str,
    relationship: Option<&'a Relationship>,
) -> Option<LifecycleStep<'a>> {
    interfaces.find_map(|interface| {
        let defined = interface.operations.iter().find(|it| it.name.as_str() == operation)?;
        let implementation = defined.implementation.first()?.file.as_deref()?;
        let interface = if interface.anonymous { "" } else { &interface.name };
        Some(LifecycleStep { interface, operation, implementation, relationship })
    })
}
