//! A wrong value is found wherever it arrives, and by whatever route.

mod chains;
mod destinations;
mod routes;
mod template;

use proptest::collection::vec;
use proptest::prelude::any;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use toscope_core::{Rule, Severity};

use self::destinations::{DESTINATIONS, Destination};
use self::routes::{ROUTES, Route, SOURCES, Source};
use self::template::{SAMPLES, Sample, Template};
use crate::support::dice::Dice;

/// Sends the sample's right value, and then its wrong one, from `source` along `routes`. Returns
/// false if the dialect or the sample has no such way.
fn check(
    is_2_0: bool,
    sample: &Sample,
    source: &Source,
    routes: &[&Route],
    to: &Destination,
) -> bool {
    for (value, is_right) in [(sample.right, true), (sample.wrong, false)] {
        let mut template = Template::new(is_2_0, sample);
        let start = (source.write)(&mut template, value);
        let arriving =
            routes.iter().fold(start, |value, route| (route.write)(&mut template, value?));
        if arriving.and_then(|value| (to.write)(&mut template, value)).is_none() {
            return false;
        }
        let (text, analysis) = template.analyze();
        let problems = analysis.diagnostics().iter().filter(|it| it.severity != Severity::Info);
        let found: Vec<_> = problems.map(|it| (it.severity, it.rule)).collect();
        let way: Vec<_> = routes.iter().map(|it| it.name).collect();
        assert_eq!(
            found,
            if is_right { vec![] } else { vec![(source.severity, Rule::ConstraintViolated)] },
            "{value} as {} through {way:?} to {}\n{text}\n{:#?}",
            source.name,
            to.name,
            analysis.diagnostics()
        );
    }
    true
}

fn in_each_dialect_with_each_sample(check: impl Fn(bool, &Sample) -> bool) -> usize {
    let all =
        [false, true].into_iter().flat_map(|is_2_0| SAMPLES.iter().map(move |it| (is_2_0, it)));
    all.filter(|(is_2_0, sample)| check(*is_2_0, sample)).count()
}

#[test]
fn each_source_reaches_each_destination() {
    for source in SOURCES {
        for to in DESTINATIONS {
            let ways = in_each_dialect_with_each_sample(|v2, it| check(v2, it, source, &[], to));
            assert!(ways > 0, "{} to {}", source.name, to.name);
        }
    }
}

#[test]
fn each_source_passes_through_each_function() {
    for source in SOURCES {
        for route in ROUTES {
            let check = |v2, it: &Sample| check(v2, it, source, &[route], &DESTINATIONS[0]);
            let ways = in_each_dialect_with_each_sample(check);
            assert!(ways > 0 || source.needs_scalar, "{} through {}", source.name, route.name);
        }
    }
}

#[test]
fn any_nesting_of_routes_hides_nothing() {
    let rng_seed = RngSeed::Fixed(16);
    let config = Config {
        cases: 300,
        max_shrink_iters: 32,
        rng_seed,
        failure_persistence: None,
        ..Config::default()
    };
    let result = TestRunner::new(config).run(&vec(any::<u8>(), 64), |bytes| {
        let mut dice = Dice(&bytes);
        let (is_2_0, sample) = (dice.one_in(2), &SAMPLES[dice.below(SAMPLES.len())]);
        let leads_on = |route: &&Route| {
            (route.write)(&mut Template::new(is_2_0, sample), sample.right.into()).is_some()
        };
        let possible: Vec<_> = ROUTES.iter().filter(leads_on).collect();
        let routes: Vec<_> = (0..2 + dice.below(4)).map(|_| dice.pick(&possible)).collect();
        let (source, to) = (dice.below(SOURCES.len()), dice.below(DESTINATIONS.len()));
        // Every dialect has the first of each.
        let is_checked = check(is_2_0, sample, &SOURCES[source], &routes, &DESTINATIONS[to])
            || check(is_2_0, sample, &SOURCES[0], &routes, &DESTINATIONS[0]);
        assert!(is_checked);
        Ok(())
    });
    result.unwrap();
}
