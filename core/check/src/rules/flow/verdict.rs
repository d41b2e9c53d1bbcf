//! Judges one value: whether it is wrong, and whether other inputs could make it right.

use rustc_hash::FxHashMap;
use toscope_base::diagnostic::{Diagnostic, Report, Rule, Severity, list_names};
use toscope_base::limits::EVAL_STEPS_PER_VALUE;
use toscope_base::source::Span;
use toscope_model::topology::{Entity, Scope, Topology};
use toscope_model::types::{Members, Primitive, Property, Types};
use toscope_model::value::{Datum, EvalBudget, Evaluator, Trace, ValueChecker, ValueLabel};
use toscope_syntax::grammar::Call;
use toscope_yaml::{Name, Node};

use super::assumptions::{Assuming, FreeInputs, Mistakes};
use crate::rules::arrival::{Arrival, Destination};
use crate::rules::count::Count;
use crate::rules::expressions::choices;

/// How many combinations of inputs are tried. An input that would make it more stays unknown, so
/// that a wrong default is a warning.
const MAX_COMBINATIONS: usize = 256;
const STEPS_PER_COMBINATION: usize = 200;

pub(super) struct Judge<'a> {
    pub types: &'a Types,
    budget: &'a EvalBudget,
    topology: Option<&'a Topology>,
    pub mistakes: &'a Mistakes<'a>,
    with_defaults: Evaluator<'a>,
    /// For each choice of inputs that has been tried, by the index of each one's value.
    with_choices: FxHashMap<Vec<(Name, usize)>, Choice<'a>>,
}

/// What a value comes to with the given inputs, or else with their defaults.
pub(super) struct Integer {
    pub value: i128,
    pub is_secret: bool,
    pub trace: Trace,
}

impl Integer {
    /// `None` if it is negative. `trace` gains the inputs that it comes from.
    pub fn count(self, trace: &mut Trace) -> Option<Count> {
        trace.inputs.extend(self.trace.inputs);
        Some(Count { value: self.value.try_into().ok()?, is_secret: self.is_secret })
    }
}

/// Values for some inputs, and what follows from them.
type Choice<'a> = (Vec<(Name, Node)>, Evaluator<'a>);

impl<'a> Judge<'a> {
    pub fn new(
        types: &'a Types,
        budget: &'a EvalBudget,
        topology: Option<&'a Topology>,
        mistakes: &'a Mistakes<'a>,
    ) -> Self {
        let (with_defaults, with_choices) = (Evaluator::new(types, budget), FxHashMap::default());
        Self { types, budget, topology, mistakes, with_defaults, with_choices }
    }

    /// What `value` comes to with the defaults, and what it has met on the way.
    pub fn evaluate(&mut self, this: Option<Entity>, value: &Node) -> (Datum, Trace) {
        let (scope, none) =
            (Scope { types: self.types, topology: self.topology, this }, Members::default());
        let resolver = Assuming::new(scope, self.mistakes, FreeInputs::Defaults, &none);
        let value = self.with_defaults.value(&resolver, None, value);
        (value, std::mem::take(&mut self.with_defaults.trace))
    }

    /// `None` for a value that is not known, or is no integer.
    pub fn integer(&mut self, this: Entity, value: &Node) -> Option<Integer> {
        let (value, trace) = self.evaluate(Some(this), value);
        let is_secret = trace.reads_secret || self.topology?.reads_secret_input(self.types, &trace);
        Some(Integer { value: value.scalar_text()?.parse().ok()?, is_secret, trace })
    }

    /// `arrivals` has each value after the calls inside it.
    pub fn problems(&mut self, arrivals: &[Arrival]) -> Vec<Diagnostic> {
        let (mut problems, mut wrong) = (Vec::new(), None::<Span>);
        for arrival in arrivals {
            let span = arrival.value.span();
            let has_wrong_part = wrong.is_some_and(|it| it != span && span.contains(it));
            if has_wrong_part || self.mistakes.are_within(span) {
                continue;
            }
            let Some(mut problem) = self.problem(arrival).or_else(|| arrival.conversion.clone())
            else {
                continue;
            };
            wrong = Some(span);
            arrival.mark(&mut problem);
            problems.push(problem);
        }
        problems
    }

    /// An error if no choice of inputs makes it right, or if the given ones make it wrong. A warning
    /// if only defaults do.
    fn problem(&mut self, arrival: &Arrival) -> Option<Diagnostic> {
        let this = arrival.holder.as_ref().and_then(|it| it.entity(self.topology));
        let scope = Scope { types: self.types, topology: self.topology, this };
        let (budget, mistakes, local) = (self.budget, self.mistakes, &arrival.workflow_inputs);
        let assuming = Assuming::new(scope, mistakes, FreeInputs::Defaults, local);
        let (problem, is_known) = check(scope, budget, &mut self.with_defaults, assuming, arrival);
        if problem.is_none() && is_known {
            return None;
        }
        let mut trace = std::mem::take(&mut self.with_defaults.trace);
        if problem.is_some() {
            // A constraint may read inputs too.
            let schema = arrival.destination.as_ref().map(|it| &it.schema);
            for constraint in schema.into_iter().flat_map(|it| scope.types.constraints(it)) {
                trace.inputs.extend(self.evaluate(this, &constraint.operand).1.inputs);
            }
        }
        let free = self.free_inputs(&trace, local);
        let is_certain = free.is_empty() || self.given_input(&trace, local).is_some();
        if let Some(problem) = problem.clone().filter(|_| is_certain) {
            return Some(self.blame(problem, &trace, local));
        }
        let domains = self.domains(&free, local);
        let worth_trying = problem.is_some() || !domains.is_empty();
        match worth_trying.then(|| self.problem_of_all(scope, arrival, &domains)).flatten() {
            Some(problem) if domains.is_empty() => Some(problem),
            Some(problem) => {
                let names = list_names(domains.iter().map(|it| it.0.as_str()), "and");
                let hint = format!("it is wrong for every value that {names} may have");
                Some(problem.hint_at(domains[0].0.span(), hint))
            }
            None => Some(self.blame(problem?, &trace, local)),
        }
    }

    /// Says which input a wrong value comes from, and makes a warning of it if that is a default.
    pub fn blame(
        &self,
        problem: Diagnostic,
        trace: &Trace,
        local: &Members<Property>,
    ) -> Diagnostic {
        if let Some((name, value)) = self.given_input(trace, local) {
            let hint = format!("it comes from the value given for the input `{name}`");
            return problem.hint_at(value.span(), hint);
        }
        let free = self.free_inputs(trace, local);
        let Some((input, default)) = free.iter().find_map(|it| Some((it, it.preset.as_ref()?)))
        else {
            return problem;
        };
        let hint = format!("it comes from the default of the input `{}`", input.name());
        problem.hint_at(default.span(), hint).at_most(Severity::Warning)
    }

    fn given_input<'t>(
        &self,
        trace: &'t Trace,
        local: &Members<Property>,
    ) -> Option<(&'t Name, &'a Node)> {
        let bound = &self.topology?.bound;
        let mut inputs = trace.inputs.iter().filter(|it| local.get(it).is_none());
        inputs.find_map(|name| Some((name, bound.get(name)?)))
    }

    /// The inputs in `trace` to which a deployment may yet give any value.
    fn free_inputs<'l>(&self, trace: &Trace, local: &'l Members<Property>) -> Vec<&'l Property>
    where
        'a: 'l,
    {
        let of_topology =
            |name: &Name| self.topology.filter(|it| !it.bound.contains_key(name))?.inputs.get(name);
        let inputs = trace.inputs.iter().filter_map(|it| local.get(it).or_else(|| of_topology(it)));
        inputs.map(|it| &**it).filter(|it| !it.fixed).collect()
    }

    /// Those of `inputs` that can have only a few values, with these.
    fn domains(&self, inputs: &[&Property], local: &Members<Property>) -> Vec<(Name, Vec<Node>)> {
        let (mut domains, mut combinations) = (Vec::new(), 1);
        for input in inputs.iter().filter(|it| local.get(it.name()).is_none()) {
            let values = match choices(self.types, &input.schema) {
                Some((_, listed)) if listed.len() <= MAX_COMBINATIONS => listed.to_vec(),
                None if self.types.primitive(&input.schema) == Some(Primitive::Boolean) => {
                    ["true", "false"].map(|it| Node::plain(input.name().span(), it)).into()
                }
                _ => continue,
            };
            if (1..=MAX_COMBINATIONS / combinations).contains(&values.len()) {
                combinations *= values.len();
                domains.push((input.name().clone(), values));
            }
        }
        domains
    }

    /// The problem of the first combination of these values, if each one has a problem while the
    /// other free inputs are unknown.
    fn problem_of_all(
        &mut self,
        scope: Scope,
        arrival: &Arrival,
        domains: &[(Name, Vec<Node>)],
    ) -> Option<Diagnostic> {
        let mut first = None;
        for mut number in 0..domains.iter().map(|it| it.1.len()).product::<usize>() {
            // Each try is small enough to be free, and there may be very many.
            self.budget.spend(EVAL_STEPS_PER_VALUE + STEPS_PER_COMBINATION).then_some(())?;
            let digit = |(name, values): &(Name, Vec<Node>)| {
                let index = number % values.len();
                number /= values.len();
                ((name.clone(), index), (name.clone(), values[index].clone()))
            };
            let (key, values): (Vec<_>, Vec<_>) = domains.iter().map(digit).unzip();
            let fresh = || (values, Evaluator::new(self.types, self.budget));
            let (chosen, evaluator) = self.with_choices.entry(key).or_insert_with(fresh);
            let free_inputs = FreeInputs::Chosen(chosen);
            let assuming =
                Assuming::new(scope, self.mistakes, free_inputs, &arrival.workflow_inputs);
            first.get_or_insert(check(scope, self.budget, evaluator, assuming, arrival).0?);
        }
        first
    }
}

/// What is wrong with the value under these assumptions, and whether all of it is known.
fn check(
    Scope { types, topology, .. }: Scope,
    budget: &EvalBudget,
    evaluator: &mut Evaluator,
    resolver: Assuming,
    Arrival { value: written, destination, .. }: &Arrival,
) -> (Option<Diagnostic>, bool) {
    let value = evaluator.value(&resolver, destination.as_ref().map(|it| &it.schema), written);
    let is_known = value.is_known();
    let (None, Some(Destination { label, is_secret, place, schema, required })) =
        (&evaluator.trace.failure, destination)
    else {
        return (evaluator.trace.failure.clone(), is_known);
    };
    let dialect = types.graph().dialect_at(written);
    let is_call = Call::of(written, dialect).is_some();
    let Some(result) =
        value.to_node(*place, dialect.has_expressions()).or((!is_call).then(|| written.clone()))
    else {
        let unset = evaluator.trace.unset.as_ref().filter(|_| *required && !dialect.blueprint).map(
            |unset| {
                let message =
                    format!("{label} is required, but it needs `{unset}`, which has no value");
                Diagnostic::new(Rule::MissingProperty, dialect.missing_property, *place, message)
            },
        );
        return (unset, false);
    };
    let is_secret = *is_secret
        || evaluator.trace.reads_secret
        || topology.is_some_and(|it| it.reads_secret_input(types, &evaluator.trace));
    let mut found = Report::default();
    let mut checker =
        ValueChecker { types, budget, dialect, report: &mut found, resolver: Box::new(resolver) };
    checker.value(ValueLabel::Words(label).secret_if(is_secret), schema, &result);
    drop(checker);
    // A result has its fixed fields filled in, and no spelling to find fault with.
    let is_of_form = |it: &Diagnostic| match it.rule {
        Rule::UnquotedString | Rule::NonstandardForm => true,
        // It may leave out what a default has.
        Rule::MissingProperty => dialect.blueprint,
        Rule::FixedValue => dialect.must_narrow(),
        _ => false,
    };
    let problem =
        found.into_vec().into_iter().filter(|it| !is_of_form(it)).min_by_key(|it| it.severity);
    // No text here says what is wrong, so none can be changed.
    let problem = problem.map(|mut problem| {
        problem.fixes.clear();
        problem.hints.retain(|hint| hint.span.is_some());
        // Cloudify does not hold the result of a call to any type.
        if dialect.blueprint { problem.at_most(Severity::Warning) } else { problem }
    });
    (problem, is_known)
}
