//! Counts and indices that a function may give (1.3, section 2.20.1; 2.0, Requirement Count and
//! Node Count).

use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_model::topology::{Entity, Relationship, Topology};
use toscope_model::types::Members;
use toscope_model::value::Trace;
use toscope_syntax::grammar::Call;
use toscope_syntax::keynames::DefinitionKind;
use toscope_yaml::Node;

use super::verdict::Judge;
use crate::rules::context::Context;
use crate::rules::count::Count;
use crate::rules::counts::index_past_count;
use crate::rules::requirement_counts::Assignments;

impl Context<'_> {
    pub(super) fn computed_counts(&mut self, judge: &mut Judge, topology: &Topology) {
        let is_call = |it: &Option<Node>| {
            it.as_ref().is_some_and(|it| Call::of(it, topology.dialect).is_some())
        };
        for (index, node) in topology.nodes.iter().enumerate() {
            if let Some(written) = &node.template.count {
                let path = || node.path();
                self.with_subject(path, |it| it.node_count(judge, topology, index, written));
            }
            let relationships = topology.relationships_of(index);
            for relationship in relationships {
                if let Some(target) = relationship.target.node()
                    && let index @ Some(written) = &topology.assignment(relationship).node_index
                    && (is_call(index) || is_call(&topology.nodes[target].template.count))
                {
                    self.with_subject(
                        || topology.path_of(relationship),
                        |it| it.computed_index(judge, topology, (relationship, written), target),
                    );
                }
            }
            let is_computed = |it: &Relationship| is_call(&topology.assignment(it).count);
            if relationships.iter().any(is_computed) {
                Assignments::of(topology, index)
                    .filter(|it| it.all.iter().copied().any(is_computed))
                    .for_each(|it| self.computed_sum(judge, topology, &it));
            }
        }
    }

    /// Reports one that is negative. `trace` gains the inputs that it comes from.
    fn computed_count(
        &mut self,
        judge: &mut Judge,
        this: Entity,
        written: Option<&Node>,
        trace: &mut Trace,
    ) -> Option<Count> {
        let Some(call) = written.filter(|it| Call::of(it, self.dialect).is_some()) else {
            return Count::written(written);
        };
        let integer = judge.integer(this, call)?;
        if integer.value < 0 {
            let shown =
                if integer.is_secret { "less".into() } else { format!("`{}`", integer.value) };
            let message = format!("a count or an index is 0 or more, but this gives {shown}");
            let error = Diagnostic::error(Rule::InvalidOccurrences, call.span(), message);
            self.report.push(judge.blame(error, &integer.trace, &Members::default()));
        }
        integer.count(trace)
    }

    /// In 1.3, `instance_count` lies within the `occurrences` of its node template.
    fn node_count(&mut self, judge: &mut Judge, topology: &Topology, node: usize, written: &Node) {
        let mut trace = Trace::default();
        let count = self.computed_count(judge, Entity::Node(node), Some(written), &mut trace);
        let is_bounded = self.dialect.has_keyname(DefinitionKind::Node, "occurrences");
        let Some(count @ Count { value, .. }) = count.filter(|_| is_bounded) else { return };
        let problem = match topology.nodes[node].template.occurrences {
            Some(range) if value < range.min || range.max.is_some_and(|max| value > max) => {
                let message = format!(
                    "`instance_count` is {count}, which is not within the occurrences `{range}`"
                );
                Diagnostic::error(Rule::InvalidOccurrences, written.span(), message)
            }
            None if value > 1 => {
                let message = format!(
                    "`instance_count` is {count}, but a node template without `occurrences` makes one node"
                );
                Diagnostic::warning(Rule::InvalidOccurrences, written.span(), message)
            }
            _ => return,
        };
        self.report.push(judge.blame(problem, &trace, &Members::default()));
    }

    fn computed_index(
        &mut self,
        judge: &mut Judge,
        topology: &Topology,
        (relationship, index): (&Relationship, &Node),
        target: usize,
    ) {
        let (node, mut trace) = (&topology.nodes[target], Trace::default());
        let counts = [
            (Entity::Relationship(relationship), Some(index)),
            (Entity::Node(target), node.template.count.as_ref()),
        ];
        let counts = counts.map(|(this, it)| self.computed_count(judge, this, it, &mut trace));
        let error = index_past_count(node.name(), index, counts);
        self.report.extend(error.map(|it| judge.blame(it, &trace, &Members::default())));
    }

    fn computed_sum(&mut self, judge: &mut Judge, topology: &Topology, assignments: &Assignments) {
        let (mut counts, mut trace) = (Vec::new(), Trace::default());
        for &relationship in &assignments.all {
            let (this, written) =
                (Entity::Relationship(relationship), &topology.assignment(relationship).count);
            self.with_subject(
                || topology.path_of(relationship),
                |it| counts.push(it.computed_count(judge, this, written.as_ref(), &mut trace)),
            );
        }
        let is_reported = assignments.problem(self.types, &assignments.written()).is_some();
        if !is_reported && let Some((at, problem)) = assignments.problem(self.types, &counts) {
            let problem = judge.blame(problem, &trace, &Members::default());
            self.with_subject(|| topology.path_of(at), |it| it.report.push(problem));
        }
    }
}
