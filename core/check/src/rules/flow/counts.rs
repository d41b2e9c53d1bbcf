//! Counts and indices that a function gives (2.0, Requirement Count and Node Count).

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_model::topology::{Entity, Relationship, Topology, count_of};
use toscope_model::types::{Members, Requirement};
use toscope_model::value::{Datum, Trace};
use toscope_syntax::grammar::Call;
use toscope_yaml::{Name, Node};

use super::verdict::Judge;
use crate::rules::context::Context;

/// A count, if it is known, and the inputs that it comes from.
#[derive(Default)]
struct Count {
    value: Option<u64>,
    trace: Trace,
}

impl Context<'_> {
    pub(super) fn computed_counts(&mut self, judge: &mut Judge, topology: &Topology) {
        let is_call = |it: &Option<Node>| {
            it.as_ref().is_some_and(|it| Call::of(it, topology.dialect).is_some())
        };
        for (index, node) in topology.nodes.iter().enumerate() {
            if is_call(&node.template.count) {
                let (this, written) = (Entity::Node(index), node.template.count.as_ref());
                self.with_subject(|| node.path(), |it| _ = it.computed_count(judge, this, written));
            }
            let relationships = topology.relationships_of(index);
            for relationship in relationships {
                let (Some(target), index) =
                    (relationship.target.node(), &topology.assignment(relationship).node_index)
                else {
                    continue;
                };
                if index.is_some()
                    && (is_call(index) || is_call(&topology.nodes[target].template.count))
                {
                    let path = || topology.path_of(relationship);
                    self.with_subject(path, |it| {
                        it.computed_index(judge, topology, relationship, target)
                    });
                }
            }
            if !relationships.iter().any(|it| is_call(&topology.assignment(it).count)) {
                continue;
            }
            let mut all = IndexMap::<&Name, (&Requirement, Vec<_>), FxBuildHasher>::default();
            for (it, definition) in
                relationships.iter().filter_map(|it| Some((it, it.definition.as_deref()?)))
            {
                all.entry(&definition.name).or_insert((definition, Vec::new())).1.push(it);
            }
            for (definition, relationships) in all.values() {
                if let Some(first) =
                    relationships.iter().find(|it| is_call(&topology.assignment(it).count))
                {
                    let path = || topology.path_of(first);
                    self.with_subject(path, |it| {
                        it.computed_sum(judge, topology, definition, relationships, first)
                    });
                }
            }
        }
    }

    /// Reports one that is negative.
    fn computed_count(&mut self, judge: &mut Judge, this: Entity, written: Option<&Node>) -> Count {
        let Some(call) = written.filter(|it| Call::of(it, self.dialect).is_some()) else {
            return Count { value: count_of(written), ..Count::default() };
        };
        let (Datum::Integer(value), trace) = judge.evaluate(Some(this), call) else {
            return Count::default();
        };
        if value < 0 {
            let message = format!("a count or an index is 0 or more, but this gives `{value}`");
            let error = Diagnostic::error(Rule::InvalidOccurrences, call.span(), message);
            self.report.push(judge.blame(error, &trace, &Members::default()));
        }
        Count { value: value.try_into().ok(), trace }
    }

    fn computed_index(
        &mut self,
        judge: &mut Judge,
        topology: &Topology,
        relationship: &Relationship,
        target: usize,
    ) {
        let (written, node) =
            (topology.assignment(relationship).node_index.as_ref(), &topology.nodes[target]);
        let mut index = self.computed_count(judge, Entity::Relationship(relationship), written);
        let count = self.computed_count(judge, Entity::Node(target), node.template.count.as_ref());
        index.trace.inputs.extend(count.trace.inputs);
        if let (Some(at), Some(count), Some(written)) = (index.value, count.value, written)
            && at >= count
        {
            let message =
                format!("`{}` has the count {count}, so no node has the index {at}", node.name());
            let error = Diagnostic::error(Rule::UnknownTarget, written.span(), message);
            self.report.push(judge.blame(error, &index.trace, &Members::default()));
        }
    }

    /// `all` are the assignments of one requirement, and `first` the first with a computed count.
    fn computed_sum(
        &mut self,
        judge: &mut Judge,
        topology: &Topology,
        definition: &Requirement,
        all: &[&Relationship],
        first: &Relationship,
    ) {
        let (mut sum, mut mandatory, mut trace) = (0u64, Some(0u64), Trace::default());
        for relationship in all {
            let assignment = topology.assignment(relationship);
            let count = self.computed_count(
                judge,
                Entity::Relationship(relationship),
                assignment.count.as_ref(),
            );
            sum = sum.saturating_add(count.value.unwrap_or(0));
            if !assignment.optional {
                mandatory = mandatory.zip(count.value).map(|(sum, it)| sum.saturating_add(it));
            }
            trace.inputs.extend(count.trace.inputs);
        }
        let (Some(range), Some(written)) =
            (definition.occurrences, &topology.assignment(first).count)
        else {
            return;
        };
        let (name, source) = (&definition.name, &topology.nodes[first.source].template);
        let is_complete =
            !source.has_errors && !source.is_selected() && !topology.is_mapped(first.source, name);
        let (rule, message) = match (range.max, mandatory) {
            (Some(max), _) if sum > max => (
                Rule::TooManyRelationships,
                format!(
                    "`{name}` may have at most {max} relationships, but its counts come to {sum}"
                ),
            ),
            (_, Some(sum)) if sum < range.min && is_complete => (
                Rule::TooFewRelationships,
                format!(
                    "`{name}` needs at least {} relationships, but the counts that are not optional come to {sum}",
                    range.min
                ),
            ),
            _ => return,
        };
        let error = Diagnostic::error(rule, written.span(), message);
        let error = error.hint_at(range.span, format!("its `count_range` is `{range}`"));
        self.report.push(judge.blame(error, &trace, &Members::default()));
    }
}
