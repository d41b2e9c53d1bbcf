//! The normative types of the target, and which of them takes the place of a built-in type.

use toscope_base::TypeKind;
use toscope_check::Analysis;
use toscope_model::types::{Primitive, Property, Type, Types};
use toscope_model::workspace::Workspace;
use toscope_syntax::dialect::{
    Dialect, SIMPLE_2_0_NAMES, name_in_simple_2_0, successor_in_simple_2_0,
};
use toscope_yaml::{Name, Node};

/// The namespace of the Simple Profile in a project that has names of its own in common with it.
pub(super) const PROFILE_PREFIX: &str = "simple";

pub(super) struct Profile {
    /// Of a file that has nothing but the normative types.
    analysis: Analysis,
    dialect: &'static Dialect,
}

impl Profile {
    pub fn of(dialect: &'static Dialect, project: &Workspace) -> Self {
        let mut text = format!("tosca_definitions_version: {}\n", dialect.name());
        if dialect.has_namespaces() {
            text += &format!("imports: [profile: {}]\n", SIMPLE_2_0_NAMES[0]);
        }
        let mut workspace = project.empty_like();
        workspace.set_file("profile.yaml", text);
        Self { analysis: toscope_check::analyze(&mut workspace, "profile.yaml"), dialect }
    }

    /// What `name` means in a file of the target, unless the file says otherwise.
    pub fn named(&self, kind: TypeKind, name: &str) -> Option<&Type> {
        let name = Name::of(&Node::string(self.analysis.entry().span(0..0), name))?;
        Some(&self.analysis.types[self.analysis.types.lookup(kind, &name)?])
    }

    /// What takes the place of a built-in type of `types`.
    pub fn successor(&self, types: &Types, old: &Type) -> Option<&Type> {
        let Some(definition) = &old.definition else {
            return match old.primitive? {
                Primitive::Null if self.dialect.has_exact_types() => {
                    self.named(TypeKind::Data, "nil")
                }
                Primitive::ScalarUnit(_) if self.dialect.has_exact_types() => {
                    self.named(TypeKind::Data, name_in_simple_2_0(old.name())?)
                }
                _ => self.named(TypeKind::Data, old.name()),
            };
        };
        // Until 1.1, `Container` has the processors and the memory that are `Compute`'s since.
        let container = types.built_in(TypeKind::Capability, "tosca.capabilities.Container");
        if container.is_some_and(|it| std::ptr::eq(&types[it], old)) && !old.properties.is_empty() {
            return self.named(TypeKind::Capability, "Compute");
        }
        let names = [definition.name.as_str()].into_iter().chain(definition.other_names());
        names.filter(|it| it.starts_with("tosca.")).find_map(|name| {
            let is_imported = self.dialect.has_namespaces();
            let name =
                if is_imported { successor_in_simple_2_0(definition.kind, name)? } else { name };
            self.named(definition.kind, name)
        })
    }

    /// The type of one of its properties.
    pub fn type_of(&self, property: &Property) -> Option<&Type> {
        Some(&self.analysis.types[property.schema.ty?])
    }

    /// Whether a project has to import the profile under a prefix, since it uses one of its names.
    pub fn clashes_with(&self, analysis: &Analysis) -> bool {
        let is_taken =
            |kind, name: &Name| self.named(kind, name).is_some_and(|it| it.definition.is_some());
        let mut units = analysis.types.graph().units.iter().filter(|it| !it.is_from_profile());
        let is_ambiguous = |name: &Name| is_taken(TypeKind::Node, name) && asks_for(analysis, name);
        self.dialect.has_namespaces()
            && (analysis.topology.nodes.iter().any(|it| is_ambiguous(it.name()))
                || units.any(|unit| {
                    let file = &unit.template;
                    let mut templates = file.topology.iter().flat_map(|it| &it.relationships);
                    file.types.iter().any(|it| is_taken(it.kind, &it.name))
                        || templates.any(|it| is_taken(TypeKind::Relationship, &it.name))
                }))
    }
}

/// Whether a requirement asks for a node by a type that will be called `name`.
fn asks_for(analysis: &Analysis, name: &str) -> bool {
    let assignments = analysis.topology.nodes.iter().flat_map(|it| &it.template.requirements);
    let mut targets = assignments.filter_map(|it| it.node.as_ref());
    targets.any(|it| successor_in_simple_2_0(TypeKind::Node, it) == Some(name))
}
