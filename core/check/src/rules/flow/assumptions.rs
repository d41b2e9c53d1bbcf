//! What an evaluation takes for granted: the values of the inputs, and which values are sound.

use rustc_hash::FxHashSet;
use toscope_base::diagnostic::{Diagnostic, Severity};
use toscope_base::sort::LeanSort;
use toscope_base::source::Span;
use toscope_model::topology::{InputValues, Scope, TopologyResolver};
use toscope_model::types::{Members, Property};
use toscope_model::value::{EvalBudget, HolderId, Reference, Resolved, Resolver};
use toscope_syntax::grammar::{Call, Function};
use toscope_yaml::{Name, Node};

/// The values that have an error already, and so need no second one where they are used.
pub(in crate::rules) struct Mistakes<'m> {
    /// In order.
    spans: Vec<Span>,
    inputs: &'m FxHashSet<&'m str>,
}

impl<'m> Mistakes<'m> {
    /// `inputs` are those whose given values are wrong.
    pub fn new(problems: &[Diagnostic], inputs: &'m FxHashSet<&'m str>) -> Self {
        let errors = problems.iter().filter(|it| it.severity == Severity::Error);
        let mut spans: Vec<_> = errors.map(|it| it.span).collect();
        spans.lean_sort();
        Self { spans, inputs }
    }

    pub fn are_within(&self, span: Span) -> bool {
        let first = self.spans.partition_point(|it| (it.file, it.start) < (span.file, span.start));
        self.spans.get(first).is_some_and(|it| it.file == span.file && it.start < span.end)
    }
}

/// What stands for the inputs that have neither a given nor a fixed value.
#[derive(Clone, Copy)]
pub(super) enum FreeInputs<'a> {
    Defaults,
    /// The others are unknown.
    Chosen(&'a [(Name, Node)]),
}

/// A resolver that holds to these assumptions.
pub(super) struct Assuming<'a> {
    inner: Box<dyn Resolver + 'a>,
    /// Outside any holder, as an input is.
    outside: TopologyResolver<'a>,
    mistakes: &'a Mistakes<'a>,
    free_inputs: FreeInputs<'a>,
    /// They hide the topology's inputs, but only from the workflow's own text.
    workflow_inputs: Option<&'a Members<Property>>,
}

impl<'a> Assuming<'a> {
    pub fn new(
        scope: Scope<'a>,
        mistakes: &'a Mistakes<'a>,
        free_inputs: FreeInputs<'a>,
        workflow_inputs: &'a Members<Property>,
    ) -> Self {
        let inner = TopologyResolver { scope, inputs: InputValues::GivenOrDefault };
        let outside = TopologyResolver { scope: Scope { this: None, ..scope }, ..inner };
        let workflow_inputs = Some(workflow_inputs);
        Self { inner: Box::new(inner), outside, mistakes, free_inputs, workflow_inputs }
    }

    fn around<'s>(&self, inner: Box<dyn Resolver + 's>) -> Assuming<'s>
    where
        'a: 's,
    {
        let Self { outside, mistakes, free_inputs, .. } = *self;
        Assuming { inner, outside, mistakes, free_inputs, workflow_inputs: None }
    }

    /// `None` where the topology has the answer.
    fn input<'s>(&self, arguments: &'s [Node]) -> Option<Resolved<'s>>
    where
        'a: 's,
    {
        let (topology, (name, steps)) = self.outside.scope.topology.zip(arguments.split_first())?;
        let name = name.text()?;
        let local = self.workflow_inputs.and_then(|it| it.get(name));
        if local.is_none() && self.mistakes.inputs.contains(name) {
            return Some(Resolved::Invalid);
        }
        let input = local
            .or_else(|| topology.inputs.get(name).filter(|_| !topology.bound.contains_key(name)))?;
        let value = match self.free_inputs {
            FreeInputs::Chosen(chosen) if !input.fixed => {
                chosen.iter().find(|it| it.0 == *input.name() && local.is_none()).map(|it| &it.1)
            }
            _ => input.preset.as_ref(),
        };
        let outside: TopologyResolver<'s> = self.outside;
        let reference = |value| outside.reference(None, input.name(), value, &input.schema, steps);
        Some(value.map_or(Resolved::AtDeployment, reference))
    }

    fn guarded<'s>(&self, resolved: Resolved<'s>) -> Resolved<'s>
    where
        'a: 's,
    {
        match resolved {
            Resolved::Part { of, .. } if self.mistakes.are_within(of.node.span()) => {
                Resolved::Invalid
            }
            Resolved::Part { name, of, steps } => {
                let resolver = Box::new(self.around(of.resolver));
                Resolved::Part { name, of: Reference { resolver, ..of }, steps }
            }
            Resolved::Each(all) => Resolved::Each(
                all.into_iter().map(|(it, times)| (self.guarded(it), times)).collect(),
            ),
            other => other,
        }
    }
}

impl Resolver for Assuming<'_> {
    fn resolve<'s>(&self, call: Call<'s>, budget: &EvalBudget) -> Resolved<'s>
    where
        Self: 's,
    {
        let input = (call.function == Function::GetInput).then(|| self.input(call.arguments()));
        self.guarded(input.flatten().unwrap_or_else(|| self.inner.resolve(call, budget)))
    }

    fn holder(&self) -> Option<HolderId> {
        self.inner.holder()
    }

    fn boxed<'s>(&self) -> Box<dyn Resolver + 's>
    where
        Self: 's,
    {
        Box::new(self.around(self.inner.boxed()))
    }
}
