//! How many nodes and relationships there are: `occurrences` in 1.x, `count` and `count_range` in
//! 2.0.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use toscope_base::diagnostic::{Diagnostic, Rule, Severity};
use toscope_model::topology::{Entity, Relationship, Target, Topology, count_of};
use toscope_model::types::{Primitive, Requirement};
use toscope_model::value::{Evaluator, ValueLabel};
use toscope_syntax::grammar::{Call, Occurrences};
use toscope_syntax::keynames::DefinitionKind;
use toscope_yaml::{Name, Node};

use super::context::Context;

impl<'a> Context<'a> {
    pub(super) fn occurrences(&mut self, topology: &Topology, node: usize) {
        let incoming = topology.relationships_to(node);
        let mut counts = FxHashMap::<&Name, u64>::default();
        for (relationship, capability) in
            incoming.iter().filter_map(|it| Some((it, it.capability.as_ref()?)))
        {
            let assigned = topology.nodes[node].template.capability(&capability.name);
            let allowed = assigned.and_then(|it| it.occurrences).or(capability.occurrences);
            let Some(allowed) = allowed.filter(|it| it.max.is_some()) else {
                continue;
            };
            let count = counts.entry(&capability.name).and_modify(|count| *count += 1).or_insert(1);
            if allowed.max == Some(*count - 1) {
                let message = format!(
                    "more relationships end at the capability `{}` of `{}` than its occurrences, `{allowed}`, allow",
                    capability.name,
                    topology.nodes[node].name()
                );
                let error = Diagnostic::error(
                    Rule::TooManyRelationships,
                    topology.assignment(relationship).name.span(),
                    message,
                );
                self.with_subject(
                    || topology.path_of(relationship),
                    |this| this.report.push(error.hint_at(allowed.span, "they are defined here")),
                );
            }
        }

        let mut by_requirement =
            IndexMap::<&Name, (&Requirement, Vec<&Relationship>), FxBuildHasher>::default();
        for relationship in topology.relationships_of(node) {
            if let Some(definition) = relationship.definition.as_deref() {
                by_requirement
                    .entry(&definition.name)
                    .or_insert((definition, Vec::new()))
                    .1
                    .push(relationship);
            }
        }
        for (definition, relationships) in by_requirement.values() {
            self.too_many(topology, definition, relationships);
            self.too_few(topology, definition, relationships);
        }
    }

    fn too_many(&mut self, topology: &Topology, definition: &Requirement, all: &[&Relationship]) {
        let implied =
            (!self.types.graph().dialect_at(definition.name.node()).counts_relationships())
                .then_some(1);
        let Some(max) = definition.occurrences.map_or(implied, |it| it.max) else { return };
        let mut sum = 0u64;
        let mut named = all.iter().filter(|it| topology.assignment(it).name == definition.name);
        let Some(relationship) = named.find(|it| {
            sum = sum.saturating_add(fewest_relationships(topology, definition, it));
            sum > max
        }) else {
            return;
        };
        let name = &topology.assignment(relationship).name;
        let times = match max {
            0 => "not be assigned".to_owned(),
            1 => "be assigned only once".to_owned(),
            max => format!("be assigned only {max} times"),
        };
        let message = match all.iter().any(|it| fewest_relationships(topology, definition, it) > 1)
        {
            true => {
                format!(
                    "this brings `{name}` to {sum} relationships, but it may have at most {max}"
                )
            }
            false => format!("`{name}` may {times}"),
        };
        let error = Diagnostic::error(Rule::TooManyRelationships, name.span(), message);
        let error = match definition.occurrences {
            Some(range) if self.dialect.counts_relationships() => {
                error.hint_at(range.span, format!("its `count_range` is `{range}`"))
            }
            Some(occurrences) => {
                error.hint_at(occurrences.span, format!("its occurrences are `{occurrences}`"))
            }
            None => error.hint_at(
                definition.name.span(),
                "its definition has no `occurrences`, which means `[1, 1]`",
            ),
        };
        // Where nothing is stated and nothing is joined yet, tools disagree.
        let is_uncertain = definition.occurrences.is_none() && relationship.target.node().is_none();
        let error = if is_uncertain { error.at_most(Severity::Warning) } else { error };
        self.with_subject(|| topology.path_of(relationship), |this| this.report.push(error));
    }

    /// In 1.x an orchestrator may fulfil what is left. In 2.0 it does so only for a requirement
    /// that has no assignment at all.
    fn too_few(&mut self, topology: &Topology, definition: &Requirement, all: &[&Relationship]) {
        let (Some(range), Some(first)) =
            (definition.occurrences.filter(|_| self.dialect.counts_relationships()), all.first())
        else {
            return;
        };
        let node = &topology.nodes[first.source];
        let mandatory = all.iter().map(|it| topology.assignment(it)).filter(|it| !it.optional);
        let sum = mandatory
            .map(|it| count_of(it.count.as_ref()))
            .try_fold(0u64, |sum, it| Some(sum.saturating_add(it?)));
        let mut mapped = topology
            .template
            .substitution_mappings
            .iter()
            .flat_map(|it| &it.targets)
            .flat_map(|it| &it.targets);
        let is_mapped = mapped
            .any(|(target, name)| target == node.name() && name.as_ref() == Some(&definition.name));
        let is_complete = !node.template.has_errors && !node.template.is_selected() && !is_mapped;
        if let Some(sum) = sum.filter(|sum| *sum < range.min && is_complete) {
            let name = &topology.assignment(first).name;
            let noun =
                if range.min == 1 { "relationship that is" } else { "relationships that are" };
            let message = format!(
                "`{}` needs at least {} {noun} not optional, but has {sum}",
                definition.name, range.min
            );
            let error = Diagnostic::error(Rule::TooFewRelationships, name.span(), message);
            let error = error.hint_at(range.span, format!("its `count_range` is `{range}`"));
            self.with_subject(|| topology.path_of(first), |this| this.report.push(error));
        }
    }

    /// A count or an index.
    pub(super) fn count(&mut self, this: Entity<'a>, what: &str, node: &'a Node) {
        if Call::is_meant(node, self.dialect) {
            self.value(Some(this), ValueLabel::Words(what), &Primitive::Integer.schema(), node);
        } else if node.is_string() || count_of(Some(node)).is_none() {
            let message =
                format!("{what} takes an integer of 0 or more, but this is {}", node.describe());
            self.report.push(Diagnostic::error(Rule::InvalidOccurrences, node.span(), message));
        }
    }

    /// 1.3, section 2.20.1: `instance_count` lies within the `occurrences` of its node template.
    pub(super) fn instance_counts(&mut self, topology: &'a Topology) {
        if !self.dialect.has_keyname(DefinitionKind::Node, "occurrences") {
            return;
        }
        for (index, node) in topology.nodes.iter().enumerate() {
            let Some(written) = &node.template.count else { continue };
            let count = self.certain_count(Entity::Node(index), written);
            let Some(count) = count else { continue };
            let problem = match node.template.occurrences {
                Some(range) if count < range.min || range.max.is_some_and(|max| count > max) => {
                    let message = format!(
                        "`instance_count` is {count}, which is not within the occurrences `{range}`"
                    );
                    Diagnostic::error(Rule::InvalidOccurrences, written.span(), message)
                }
                None if count > 1 => {
                    let message = format!(
                        "`instance_count` is {count}, but a node template without `occurrences` makes one node"
                    );
                    Diagnostic::warning(Rule::InvalidOccurrences, written.span(), message)
                }
                _ => continue,
            };
            self.with_subject(|| node.path(), |this| this.report.push(problem));
        }
    }

    /// The number that `written` gives, whatever the inputs without a value will be.
    /// A secret gives none, so that no message quotes it.
    pub(super) fn certain_count(&self, this: Entity<'a>, written: &'a Node) -> Option<u64> {
        let mut evaluator = Evaluator::new(self.types, self.budget);
        let value = evaluator.value(&self.resolver(Some(this)), None, written);
        let is_secret = self.topology?.depends_on_secret_input(self.types, &evaluator);
        value.scalar_text().filter(|_| !is_secret)?.parse().ok()
    }

    pub(super) fn assignment_counts(
        &mut self,
        topology: &'a Topology,
        relationship: &'a Relationship,
    ) {
        let (assignment, this) =
            (topology.assignment(relationship), Entity::Relationship(relationship));
        assignment.count.iter().for_each(|count| self.count(this, "`count`", count));
        let Some((name, index)) = assignment.node.as_ref().zip(assignment.node_index.as_ref())
        else {
            return;
        };
        self.count(this, "the index of a node", index);
        let message = match relationship.target {
            Target::Open(_) => {
                format!("`{name}` is a node type, and only the nodes of a template have an index")
            }
            Target::Node(node) => match topology.count(node).zip(count_of(Some(index))) {
                Some((count, index)) if index >= count => {
                    format!("`{name}` has the count {count}, so no node has the index {index}")
                }
                _ => return,
            },
            Target::Unknown => return,
        };
        self.report.push(Diagnostic::error(Rule::UnknownTarget, index.span(), message));
    }

    pub(super) fn within_occurrences(
        &mut self,
        own: Option<Occurrences>,
        defined: Option<Occurrences>,
    ) {
        if let Some((own, defined)) =
            own.zip(defined).filter(|(own, defined)| !own.is_within(defined))
        {
            let message =
                format!("`{own}` is not within the occurrences of its definition, `{defined}`");
            let error = Diagnostic::error(Rule::InvalidOccurrences, own.span, message);
            self.report.push(error.hint_at(defined.span, "they are defined here"));
        }
    }
}

/// How many relationships an assignment makes for certain.
fn fewest_relationships(topology: &Topology, definition: &Requirement, it: &Relationship) -> u64 {
    let assignment = topology.assignment(it);
    // Occurrences that go beyond those of the definition have a message of their own.
    let is_valid = |own: &Occurrences| definition.occurrences.is_none_or(|it| own.is_within(&it));
    match assignment.occurrences.filter(is_valid) {
        Some(own) => own.min.max(it.target.node().is_some().into()),
        None => count_of(assignment.count.as_ref()).unwrap_or(0),
    }
}
