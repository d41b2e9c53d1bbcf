//! The conditions that steps, preconditions and triggers have before 2.0 (1.3, section 3.6.25).

use toscope_model::topology::Entity;
use toscope_syntax::grammar::Assertion;
use toscope_yaml::Name;

use super::context::Context;
use super::subjects::Subject;

impl<'a> Context<'a> {
    /// One of the `subjects` should have the attribute. `this` is what `SELF` means in an operand.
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
        // An orchestrator may keep attributes of its own, and Puccini's examples count on that.
        self.warn_unless_typo(name, |this| {
            this.unknown_attribute(ty, name, attributes, properties)
        });
    }
}
