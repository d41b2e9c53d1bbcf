//! What the rules on a flavour have at hand, and how they report.

use rustc_hash::FxHashSet;
use toscope_base::ItemPath;
use toscope_base::diagnostic::{Diagnostic, Rule, Severity};
use toscope_base::source::Span;
use toscope_model::nfv::{Field, Flavour, Key, Origin};
use toscope_model::topology::Topology;
use toscope_yaml::Name;

use crate::rules::context::Context;
use crate::rules::flow::Mistakes;

/// How many values a message on the bound that they all break points at.
const MOST_POINTED_AT: usize = 3;

/// Each other file of this folder gives it the methods for some of the rules.
pub(super) struct FlavourCheck<'c, 'a> {
    pub context: &'c mut Context<'a>,
    pub topology: &'c Topology,
    pub flavour: &'c Flavour,
    /// What earlier rules have reported.
    mistakes: Mistakes<'c>,
    has_invalid_input: bool,
    reported: FxHashSet<Span>,
    /// The aspects whose steps have a mistake, so that it is not known how far they scale.
    pub unsound_aspects: FxHashSet<&'c str>,
}

/// Where a value or a key is written.
#[derive(Clone, Copy)]
pub(super) struct Spot<'c> {
    pub span: Span,
    path: &'c ItemPath,
    pub origin: Origin,
}

/// A number that is known, and that no rule has found fault with.
#[derive(Clone, Copy)]
pub(super) struct Number<'c> {
    pub value: u64,
    pub spot: Spot<'c>,
}

/// The same for a name.
#[derive(Clone)]
pub(super) struct Word<'c> {
    pub name: Name,
    pub spot: Spot<'c>,
}

/// A value that contradicts a bound.
pub(super) struct Breach<'c> {
    pub spot: Spot<'c>,
    /// What it says, as a clause: "the level `large` has 5 instances of `web`".
    pub claim: String,
    /// Other values that it follows from, each with a word on it.
    pub grounds: Vec<(Spot<'c>, String)>,
}

impl<'c, 'a> FlavourCheck<'c, 'a> {
    pub fn new(
        context: &'c mut Context<'a>,
        topology: &'c Topology,
        flavour: &'c Flavour,
        invalid_inputs: &'c FxHashSet<&'c str>,
    ) -> Self {
        let mistakes = Mistakes::new(context.report.since(0), invalid_inputs);
        let (reported, unsound_aspects) = Default::default();
        let has_invalid_input = !invalid_inputs.is_empty();
        Self { context, topology, flavour, mistakes, has_invalid_input, reported, unsound_aspects }
    }

    fn sound(&self, spot: Spot<'c>) -> Option<Spot<'c>> {
        let may_be_invalid = self.has_invalid_input && spot.origin.is_computed();
        (!may_be_invalid && !self.mistakes.are_within(spot.span)).then_some(spot)
    }

    pub fn spot<T>(&self, field: &'c Field<T>) -> Option<Spot<'c>> {
        let span = field.written.as_ref()?.span();
        self.sound(Spot { span, path: &field.path, origin: field.origin })
    }

    pub fn number(&self, field: &'c Field<u64>) -> Option<Number<'c>> {
        Some(Number { value: field.value?, spot: self.spot(field)? })
    }

    pub fn word(&self, field: &'c Field<String>) -> Option<Word<'c>> {
        Some(Word { name: field.as_name()?, spot: self.spot(field)? })
    }

    pub fn key(&self, key: &'c Key) -> Option<Word<'c>> {
        let spot = Spot { span: key.name.span(), path: &key.path, origin: key.origin };
        Some(Word { name: key.name.clone(), spot: self.sound(spot)? })
    }

    pub fn node_name(&self, node: usize) -> &'c Name {
        self.topology.nodes[node].name()
    }

    /// Whether all that the policy says was understood, so that what it seems to lack is lacking.
    pub fn is_sound_policy(&self, policy: usize) -> bool {
        let policy = &self.topology.template.policies[policy];
        let mut spans = policy.properties.iter().flat_map(|it| [it.name.span(), it.value.span()]);
        !policy.has_errors && !spans.any(|it| self.mistakes.are_within(it))
    }

    /// Reports a problem of the value `at`, unless that has one. It also rests on `others`.
    pub fn report(&mut self, mut problem: Diagnostic, at: Spot, others: &[Spot]) {
        if !self.reported.insert(at.span) {
            return;
        }
        if at.origin.is_computed() {
            problem.fixes.clear();
        }
        let mut all = [&at].into_iter().chain(others);
        if let Some(open) = all.find(|it| it.origin == Origin::InputDefault) {
            let hint = "this comes from the default of an input, which a deployment may replace";
            problem = problem.hint_at(open.span, hint).at_most(Severity::Warning);
        }
        if let [_, inside @ ..] = at.path.segments() {
            let named = inside.iter().take_while(|it| it.as_named().is_some()).count();
            problem.subject = Some(at.path.truncated(1));
            problem.property = (named > 0).then(|| ItemPath::entry_file().join(&inside[..named]));
        }
        self.context.report.push(problem);
    }

    /// One breach is taken for the mistake. Of several, the `bound` that they all break is.
    ///
    /// `limit` says what the bound is, as a clause: "its profile allows at most 3".
    pub fn report_breaches(&mut self, rule: Rule, bound: Spot, limit: &str, breaches: &[Breach]) {
        let Some(first) = breaches.first() else { return };
        let mut others = vec![bound, first.spot];
        others.extend(first.grounds.iter().map(|it| it.0));
        if let [only] = breaches {
            let problem =
                Diagnostic::error(rule, only.spot.span, format!("{}, but {limit}", only.claim));
            let problem = problem.hint_at(bound.span, "the limit is set here");
            let grounds = only.grounds.iter();
            let problem = grounds.fold(problem, |it, (spot, hint)| it.hint_at(spot.span, hint));
            return self.report(problem, only.spot, &others);
        }
        // A contradiction that no input can lift comes first, and decides the severity.
        let is_open = |it: &Breach| {
            let mut spots = it.grounds.iter().map(|it| it.0).chain([it.spot]);
            spots.any(|it| it.origin == Origin::InputDefault)
        };
        let certain = breaches.iter().find(|it| !is_open(it));
        let message = format!("{limit}, but {}", certain.unwrap_or(first).claim);
        let shown = breaches.iter().take(MOST_POINTED_AT);
        let problem = Diagnostic::error(rule, bound.span, message);
        let mut problem = shown.fold(problem, |all, it| all.hint_at(it.spot.span, &it.claim));
        if breaches.len() > MOST_POINTED_AT {
            problem = problem.hint(format!("and {} more", breaches.len() - MOST_POINTED_AT));
        }
        self.report(problem, bound, if certain.is_some() { &[] } else { &others });
    }
}

/// "1 step", "2 steps".
pub(super) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
