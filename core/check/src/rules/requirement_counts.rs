//! Holds the assignments of one requirement, taken together, to its `occurrences` or `count_range`.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use toscope_base::diagnostic::{Diagnostic, Rule, Severity};
use toscope_model::topology::{Relationship, Topology};
use toscope_model::types::{Requirement, Types};
use toscope_syntax::dialect::Tolerance;
use toscope_syntax::grammar::Occurrences;
use toscope_yaml::Name;

use super::count::Count;

/// Those that a node has for one requirement.
pub(super) struct Assignments<'a> {
    topology: &'a Topology,
    definition: &'a Requirement,
    pub all: Vec<&'a Relationship>,
}

/// A problem, and the assignment that it lies at.
type Problem<'a> = (&'a Relationship, Diagnostic);

impl<'a> Assignments<'a> {
    pub fn of(topology: &'a Topology, node: usize) -> impl Iterator<Item = Self> {
        let mut by_name = IndexMap::<&Name, Self, FxBuildHasher>::default();
        for relationship in topology.relationships_of(node) {
            if let Some(definition) = relationship.definition.as_deref() {
                let none = Self { topology, definition, all: Vec::new() };
                by_name.entry(&definition.name).or_insert(none).all.push(relationship);
            }
        }
        by_name.into_values()
    }

    /// The count of each, unless a function gives it.
    pub fn written(&self) -> Vec<Option<Count>> {
        let written = |it| Count::written(self.topology.assignment(it).count.as_ref());
        self.all.iter().copied().map(written).collect()
    }

    /// `counts` has that of each assignment, as far as it is known.
    pub fn problem(&self, types: &Types, counts: &[Option<Count>]) -> Option<Problem<'a>> {
        self.too_many(types, counts).or_else(|| self.too_few(counts))
    }

    fn too_many(&self, types: &Types, counts: &[Option<Count>]) -> Option<Problem<'a>> {
        let Self { topology, definition, .. } = *self;
        if topology.dialect.tolerates(Tolerance::Alternatives) {
            return None;
        }
        let implied =
            (!types.graph().dialect_at(definition.name.node()).counts_relationships()).then_some(1);
        let max = definition.occurrences.map_or(implied, |it| it.max)?;
        let fewest = self.all.iter().zip(counts).map(|(it, count)| (*it, self.fewest(it, *count)));
        let mut sum = Count::default();
        let mut named =
            fewest.clone().filter(|(it, _)| topology.assignment(it).name == definition.name);
        let (relationship, _) = named.find(|(_, count)| {
            sum = sum.plus(*count);
            sum.value > max
        })?;
        let name = &topology.assignment(relationship).name;
        let message = match max {
            _ if fewest.clone().any(|(_, count)| count.value > 1) => format!(
                "this brings `{name}` to {sum} relationships, but it may have at most {max}"
            ),
            0 => format!("`{name}` may not be assigned"),
            1 => format!("`{name}` may be assigned only once"),
            max => format!("`{name}` may be assigned only {max} times"),
        };
        let error = Diagnostic::error(Rule::TooManyRelationships, name.span(), message);
        let error = match definition.occurrences {
            Some(range) if topology.dialect.counts_relationships() => {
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
        Some((relationship, if is_uncertain { error.at_most(Severity::Warning) } else { error }))
    }

    /// In 1.x an orchestrator may fulfil what is left. In 2.0 it does so only for a requirement
    /// that has no assignment at all.
    fn too_few(&self, counts: &[Option<Count>]) -> Option<Problem<'a>> {
        let Self { topology, definition, .. } = *self;
        let range = definition.occurrences.filter(|_| topology.dialect.counts_relationships())?;
        let mut mandatory =
            self.all.iter().zip(counts).filter(|(it, _)| !topology.assignment(it).optional);
        let sum = mandatory.try_fold(Count::default(), |sum, (_, it)| Some(sum.plus((*it)?)))?;
        let (first, name) = (*self.all.first()?, &definition.name);
        let source = &topology.nodes[first.source].template;
        let may_have_more = source.has_errors || source.is_selected();
        if sum.value >= range.min || may_have_more || topology.is_mapped(first.source, name) {
            return None;
        }
        let noun = if range.min == 1 { "relationship that is" } else { "relationships that are" };
        let message =
            format!("`{name}` needs at least {} {noun} not optional, but has {sum}", range.min);
        let span = topology.assignment(first).name.span();
        let error = Diagnostic::error(Rule::TooFewRelationships, span, message);
        Some((first, error.hint_at(range.span, format!("its `count_range` is `{range}`"))))
    }

    /// How many relationships an assignment makes for certain.
    fn fewest(&self, relationship: &Relationship, count: Option<Count>) -> Count {
        // Occurrences that go beyond those of the definition have a message of their own.
        let is_valid =
            |own: &Occurrences| self.definition.occurrences.is_none_or(|it| own.is_within(&it));
        match self.topology.assignment(relationship).occurrences.filter(is_valid) {
            Some(own) => own.min.max(relationship.target.node().is_some().into()).into(),
            None => count.unwrap_or_default(),
        }
    }
}
