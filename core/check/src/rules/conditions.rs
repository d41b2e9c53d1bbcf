//! The conditions that steps, preconditions and triggers have before 2.0 (1.3, section 3.6.25).

use toscope_base::diagnostic::Severity;
use toscope_model::topology::Entity;
use toscope_syntax::dialect::Tolerance;
use toscope_syntax::grammar::Assertion;
use toscope_yaml::Name;

use super::context::Context;
use super::subjects::Subject;

impl<'a> Context<'a> {
    /// One of the `subjects` has to have the attribute. `this` is what `SELF` means in an operand.
    pub(super) fn assertion(
        &mut self,
        this: Entity<'a>,
        subjects: &[Subject<'a>],
        Assertion { attribute, constraints }: &'a Assertion,
    ) {
        if !self.may_visit(subjects.len() * (1 + constraints.len()), attribute) {
            return;
        }
        let values = subjects.iter().map(|it| self.values_of_subject(it));
        let found = values.filter_map(|(_, own, also)| own.get(attribute).or(also.get(attribute)));
        let schemas: Vec<_> = found.map(|it| &it.schema).collect();
        // Where they disagree on its type, an operand may be meant for any of them.
        let schema = schemas.first().filter(|first| schemas.iter().all(|it| it.ty == first.ty));
        if schemas.is_empty() {
            self.unknown_asserted_attribute(subjects, attribute);
        }
        self.values().constraints(constraints, schema.and_then(|it| it.ty));
        constraints.iter().for_each(|it| self.operand(Some(this), attribute, schema.copied(), it));
    }

    fn unknown_asserted_attribute(&mut self, subjects: &[Subject<'a>], name: &Name) {
        let all: Vec<_> = subjects.iter().map(|it| self.values_of_subject(it)).collect();
        if all.iter().any(|(ty, ..)| !self.types[*ty].complete) {
            return;
        }
        let nearest = all
            .iter()
            .find(|(_, own, also)| self.closest(name, own.names().chain(also.names())).is_some());
        let Some(&(ty, attributes, properties)) = nearest.or(all.first()) else { return };
        let report = |this: &mut Self| this.unknown_attribute(ty, name, attributes, properties);
        // A derived type may add it, and tools also look among the capabilities of a node.
        let may_have = |it: &Subject| {
            let mut offered = self.types[self.scope(None).type_of(it.entity)].capabilities.iter();
            matches!(it.entity, Entity::AnyOf(_))
                || offered.any(|it| it.attributes.get(name).or(it.properties.get(name)).is_some())
        };
        if self.dialect.tolerates(Tolerance::UndeclaredPathMembers) {
            self.at_most(Severity::Warning, report);
        } else if subjects.iter().any(may_have) {
            self.warn_unless_typo(name, report);
        } else {
            report(self);
        }
    }
}
