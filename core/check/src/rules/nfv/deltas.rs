//! The steps of an aspect, against its `max_scale_level` and against the deltas that policies give.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use toscope_base::diagnostic::{Diagnostic, Rule, Severity, list_names};
use toscope_model::nfv::{Aspect, Flavour, ScalingTable, TableKind};
use toscope_yaml::Suggest;

use super::check::{FlavourCheck, Word, counted};

/// Words by their text, the first of each.
type Words<'c> = IndexMap<String, Word<'c>, FxBuildHasher>;

impl<'c> FlavourCheck<'c, '_> {
    pub(super) fn deltas(&mut self) {
        let flavour = self.flavour;
        let is_placed = |it: &ScalingTable| {
            let aspect = it.aspect.value.as_deref().and_then(|it| flavour.aspects.get(it));
            aspect.is_some() && it.entries.is_complete
        };
        let mut tables = flavour.tables.iter().filter(|it| it.kind == TableKind::Deltas);
        let has_all_deltas = flavour.has_all_tables && tables.all(is_placed);
        let counts = name_counts(flavour);
        for aspect in flavour.aspects.iter() {
            let before = self.context.report.len();
            match aspect.steps.value.as_deref() {
                Some([]) => self.unordered_deltas(aspect),
                None if aspect.steps.is_absent() => self.unordered_deltas(aspect),
                Some(steps) => {
                    self.step_count(aspect, steps.len() as u64);
                    self.delta_names(aspect, has_all_deltas, &counts);
                }
                None => {}
            }
            if self.context.report.since(before).iter().any(|it| it.severity == Severity::Error) {
                self.unsound_aspects.insert(&aspect.id.name);
            }
        }
    }

    fn tables_of(&self, aspect: &'c Aspect) -> impl Iterator<Item = &'c ScalingTable> + use<'c> {
        let flavour = self.flavour;
        aspect
            .deltas
            .iter()
            .map(|&it| &flavour.tables[it])
            .filter(|it| it.kind == TableKind::Deltas)
    }

    /// Only an aspect with one delta for all its steps may leave `step_deltas` out.
    fn unordered_deltas(&mut self, aspect: &'c Aspect) {
        let Some(table) = self.tables_of(aspect).find(|it| it.entries.len() > 1) else { return };
        let id = self.key(&aspect.id).filter(|_| self.is_sound_policy(aspect.policy));
        let Some((id, first)) = id.zip(table.entries.iter().next()) else { return };
        let message = format!(
            "`{}` has {} deltas, but no `step_deltas` to say which step takes which",
            id.name,
            table.entries.len()
        );
        let hint = format!("its deltas are {}", list_names(table.entries.names(), "and"));
        let problem = Diagnostic::error(Rule::InvalidScaling, id.spot.span, message);
        self.report(problem.hint_at(first.id.name.span(), hint), id.spot, &[]);
    }

    fn step_count(&mut self, aspect: &'c Aspect, count: u64) {
        let Some((steps, max)) = self.spot(&aspect.steps).zip(self.number(&aspect.max_scale_level))
        else {
            return;
        };
        if count == 1 || count == max.value {
            return;
        }
        let message = format!(
            "`{}` has {}, but its `step_deltas` lists {count}",
            aspect.id.name,
            counted(max.value, "step")
        );
        let problem = Diagnostic::error(Rule::InvalidScaling, max.spot.span, message).hint_at(
            steps.span,
            "list a delta for each step up to `max_scale_level`, or one for all",
        );
        self.report(problem, max.spot, &[steps]);
    }

    /// A step and a delta that find no partner are one mistake, in whichever is the rarer name.
    fn delta_names(
        &mut self,
        aspect: &'c Aspect,
        has_all_deltas: bool,
        counts: &FxHashMap<&str, usize>,
    ) {
        let steps = aspect.steps.value.iter().flatten().map(|it| self.word(it));
        let Some(steps) = steps.collect::<Option<Vec<_>>>() else { return };
        let steps = by_text(steps);
        let keys = self.tables_of(aspect).flat_map(|it| it.entries.iter());
        let defined = by_text(keys.filter_map(|it| self.key(&it.id)));
        let undefined: Vec<_> = steps.iter().filter(|it| !defined.contains_key(it.0)).collect();
        let is_unused = |name: &&str| !steps.contains_key(*name);
        let unused = || defined.keys().map(String::as_str).filter(is_unused);
        let only_unused =
            unused().next().filter(|_| unused().nth(1).is_none() && undefined.len() == 1);
        let unused: Vec<_> = unused().collect();
        let (mut explained, mut meant_by) = (FxHashSet::default(), FxHashMap::default());
        for &(name, step) in undefined.iter().filter(|_| has_all_deltas) {
            let partner =
                only_unused.or_else(|| self.context.closest(name, unused.iter().copied()));
            match partner {
                Some(key) if counts.get(key) < counts.get(name.as_str()) => {
                    meant_by.insert(key, step);
                }
                _ => {
                    explained.extend(partner);
                    let known = defined.keys().map(String::as_str);
                    let meant = partner.or_else(|| self.context.closest(name, known));
                    self.undefined_delta(aspect, step, meant.map(|it| &defined[it]), &defined);
                }
            }
        }
        for table in self.tables_of(aspect) {
            let is_idle = table.entries.names().all(|it| !steps.contains_key(it));
            let keys = table.entries.iter().filter_map(|it| self.key(&it.id));
            let keys: Vec<_> = keys.filter(|it| is_unused(&it.name.as_str())).collect();
            for key in keys.iter().filter(|it| !explained.contains(it.name.as_str())) {
                let lacking =
                    steps.keys().map(String::as_str).filter(|it| table.entries.get(it).is_none());
                let meant = (meant_by.get(key.name.as_str()).copied())
                    .or_else(|| Some(&steps[self.context.closest(&key.name, lacking)?]));
                self.unused_delta(aspect, key, meant, is_idle, &steps);
            }
        }
    }

    fn undefined_delta(
        &mut self,
        aspect: &Aspect,
        step: &Word,
        meant: Option<&Word>,
        defined: &Words,
    ) {
        let message = format!("no policy gives `{}` a delta `{}`", aspect.id.name, step.name);
        let problem = Diagnostic::error(Rule::UnknownDelta, step.spot.span, message);
        let problem = match (meant, defined.first()) {
            (Some(meant), _) => suggested(problem, step, meant),
            (None, Some((_, first))) => {
                let names = list_names(defined.keys().map(String::as_str), "and");
                problem.hint_at(first.spot.span, format!("it has {names}"))
            }
            (None, None) => problem.hint(format!(
                "add a policy such as `VduScalingAspectDeltas` with `aspect: {}`, or leave out `step_deltas`",
                aspect.id.name
            )),
        };
        self.report(problem, step.spot, meant.map(|it| it.spot).as_slice());
    }

    /// Beside deltas that are used, one more does no harm unless it is meant to be another.
    fn unused_delta(
        &mut self,
        aspect: &Aspect,
        key: &Word,
        meant: Option<&Word>,
        is_idle: bool,
        steps: &Words,
    ) {
        let Some((_, first)) = steps.first() else { return };
        let message = format!("no step of `{}` takes the delta `{}`", aspect.id.name, key.name);
        let severity = if is_idle || meant.is_some() { Severity::Error } else { Severity::Warning };
        let problem = Diagnostic::new(Rule::UnknownDelta, severity, key.spot.span, message);
        let problem = match meant {
            Some(meant) => suggested(problem, key, meant),
            None => {
                let names = list_names(steps.keys().map(String::as_str), "and");
                problem.hint_at(first.spot.span, format!("its `step_deltas` lists {names}"))
            }
        };
        self.report(problem, key.spot, &[meant.unwrap_or(first).spot]);
    }
}

fn suggested(problem: Diagnostic, wrong: &Word, meant: &Word) -> Diagnostic {
    let hint = format!("did you mean `{}`?", meant.name);
    problem.hint_at(meant.spot.span, hint).replace_name(&wrong.name, &meant.name)
}

fn by_text<'c>(words: impl IntoIterator<Item = Word<'c>>) -> Words<'c> {
    let mut all = Words::default();
    words.into_iter().for_each(|it| _ = all.entry(it.name.as_str().into()).or_insert(it));
    all
}

/// How often each name of a delta is written in the flavour.
fn name_counts(flavour: &Flavour) -> FxHashMap<&str, usize> {
    let steps = flavour.aspects.iter().flat_map(|it| it.steps.value.iter().flatten());
    let tables = flavour.tables.iter().filter(|it| it.kind == TableKind::Deltas);
    let mut counts = FxHashMap::default();
    for name in
        steps.filter_map(|it| it.value.as_deref()).chain(tables.flat_map(|it| it.entries.names()))
    {
        *counts.entry(name).or_default() += 1;
    }
    counts
}
