//! What only ONAP writes: annotations, the versions of types, and automation compositions.

use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, Rule, excerpt};
use toscope_model::topology::{Entity, Topology, named_type};
use toscope_model::types::{TypeId, short_name};
use toscope_model::value::PropertySet;
use toscope_syntax::dialect::Tolerance;
use toscope_yaml::Name;

use super::context::Context;

impl<'a> Context<'a> {
    pub(super) fn annotations(&mut self, topology: &'a Topology) {
        for annotation in &topology.template.annotations {
            let ty = named_type(self.types, TypeKind::Data, annotation.type_name.as_ref());
            // SDC's own annotation has required properties that it fills only for Heat.
            let owner = PropertySet {
                ty,
                definitions: &self.types[ty].properties,
                report_missing: None,
                capability: None,
            };
            self.properties(Entity::AnyOf(TypeId::UNKNOWN), &owner, annotation.properties.iter());
        }
    }

    /// It is no error, since ONAP may hold more versions of the type than are at hand.
    pub(super) fn type_version(&mut self, kind: TypeKind, name: &Name, wanted: &Name) {
        let definition = self.types[self.types.resolve(kind, name)].definition.as_ref();
        let Some(version) = definition.and_then(|it| it.version.as_ref()) else { return };
        if let Some(found) = version.text().filter(|it| *it != wanted.as_str()) {
            let message = format!(
                "`{name}` is at hand in version `{}`, and not in `{wanted}`",
                excerpt(found, 60)
            );
            let warning = Diagnostic::warning(Rule::UnknownType, wanted.span(), message);
            self.report.push(warning.hint_at(version.span(), "it is checked against this one"));
        }
    }

    /// Whether it is an element of an automation composition, each instance of which gives values.
    pub(super) fn is_composition_element(&self, ty: TypeId) -> bool {
        let is_base = |it| {
            matches!(
                short_name(self.name_of(it)),
                "AutomationCompositionElement" | "ControlLoopElement"
            )
        };
        self.dialect.tolerates(Tolerance::InstanceProperties)
            && self.types.ancestors(ty).any(is_base)
    }

    /// For a type that no file at hand defines.
    pub(super) fn hint_on_stored_type(&self) -> Option<&'static str> {
        let is_stored = self.dialect.tolerates(Tolerance::UnimportedTypes)
            && !self.dialect.tolerates(Tolerance::ExportHabits)
            && self.unit.template.imports.is_empty();
        is_stored.then_some(
            "ONAP keeps such types in its database; check or open a folder that also has the file \
             that defines it, or put that on the import path",
        )
    }
}
