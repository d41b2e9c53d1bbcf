//! How many nodes and relationships there are: `occurrences` in 1.x, `count` and `count_range` in
//! 2.0.

use rustc_hash::FxHashMap;
use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_model::topology::{Entity, Relationship, Target, Topology, count_of};
use toscope_model::types::Primitive;
use toscope_model::value::ValueLabel;
use toscope_syntax::grammar::{Call, Occurrences};
use toscope_yaml::{Name, Node};

use super::context::Context;
use super::count::Count;
use super::requirement_counts::Assignments;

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

        for assignments in Assignments::of(topology, node) {
            if let Some((at, problem)) = assignments.problem(self.types, &assignments.written()) {
                self.with_subject(|| topology.path_of(at), |this| this.report.push(problem));
            }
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
        match relationship.target {
            Target::Open(_) => {
                let message = format!(
                    "`{name}` is a node type, and only the nodes of a template have an index"
                );
                self.report.push(Diagnostic::error(Rule::UnknownTarget, index.span(), message));
            }
            Target::Node(node) => {
                let counts = [Some(index), topology.nodes[node].template.count.as_ref()];
                self.report.extend(index_past_count(name, index, counts.map(Count::written)));
            }
            Target::Unknown => {}
        }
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

/// `written` is the index of a node of the template `name`.
pub(super) fn index_past_count(
    name: &str,
    written: &Node,
    [index, count]: [Option<Count>; 2],
) -> Option<Diagnostic> {
    let (index, count) = index.zip(count).filter(|(index, count)| index.value >= count.value)?;
    let message = format!("`{name}` has the count {count}, so no node has the index {index}");
    Some(Diagnostic::error(Rule::UnknownTarget, written.span(), message))
}
