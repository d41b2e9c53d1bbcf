//! Artifact definitions (1.3, section 3.6.7).

use super::Context;
use crate::diagnostic::{Rule, Severity};
use crate::grammar::{ArtifactDefinition, TypeKind};
use crate::topology::{Entity, named_type};
use crate::value::Owner;

impl<'a> Context<'a> {
    pub(super) fn artifact(&mut self, this: Option<Entity<'a>>, artifact: &'a ArtifactDefinition) {
        let units = self.types.graph().units.iter();
        let repositories =
            units.flat_map(|unit| &unit.template.repositories).map(|it| it.name.as_str());
        if let Some(name) = &artifact.repository
            && repositories.clone().all(|known| known != name.as_str())
            && !self.types.may_be_missing(name)
        {
            let message = format!("there is no repository `{name}`");
            self.report.push(self.unknown(Rule::UnknownRepository, name, message, repositories));
        }
        let ty = named_type(self.types, TypeKind::Artifact, artifact.type_name.as_ref());
        let who = format_args!("the artifact `{}`", artifact.name);
        // Before 1.3 an artifact has no place for values, and tools still do not ask for them.
        let severity =
            if artifact.properties.is_empty() { Severity::Warning } else { Severity::Error };
        let needy = Some((&who as _, artifact.name.span(), severity))
            .filter(|_| self.dialect.level >= crate::dialect::Level::V1_3);
        let owner = Owner { ty, definitions: &self.types[ty].properties, needy, capability: None };
        let before = self.report.len();
        self.values().assignments(&owner, artifact.properties.iter());
        // They are not properties of the node, which is what a field stands for.
        self.report.since(before).iter_mut().for_each(|problem| problem.property = None);
        artifact.properties.iter().for_each(|assignment| self.calls(this, &assignment.value));
    }
}
