//! What the flavours of a package owe each other: distinct ids, and the levels that are asked of them.

use rustc_hash::FxHashMap;
use toscope_base::diagnostic::{Diagnostic, Report, Rule, Severity};
use toscope_base::limits;
use toscope_base::sort::LeanSort;
use toscope_base::source::Span;
use toscope_model::nfv::{Flavour, Origin, Vdu, flavour_id};
use toscope_model::topology::{Offer, Suitability, Topology};
use toscope_model::types::Types;
use toscope_model::value::EvalBudget;
use toscope_model::workspace::{Unit, location};
use toscope_yaml::Name;

use crate::rules::context::Context;

/// A topology with a flavour's id.
struct Offered<'a> {
    unit: &'a Unit,
    topology: &'a Topology,
    offer: Offer,
}

pub(crate) fn check_flavours(
    types: &Types,
    budget: &EvalBudget,
    topologies: &[(&Unit, Topology)],
    report: &mut Report,
) {
    if topologies.len() < 2 {
        return;
    }
    let offered = topologies.iter().filter_map(|(unit, topology)| {
        let offer = topology.offer(types).filter(|it| it.flavour.is_some())?;
        Some(Offered { unit, topology, offer })
    });
    let mut flavours: Vec<_> = offered.collect();
    // So that the same file is blamed whichever is the entry.
    flavours.lean_sort_by_key(|it| it.unit.source.path());
    flavours.dedup_by_key(|it| it.unit.source.id());
    if flavours.is_empty() {
        return;
    }
    distinct_ids(types, budget, &flavours, report);
    let mut read = FxHashMap::default();
    for (unit, topology) in topologies.iter().filter(|it| it.0.checked && has_constituents(&it.1)) {
        let mut context = Context::new(types, budget, unit, Some(topology), report);
        for vdu in &Flavour::of(types, topology, budget).vdus {
            let Some(chosen) = chosen_flavour(types, budget, topology, vdu, &flavours) else {
                continue;
            };
            let of = &flavours[chosen];
            let flavour =
                read.entry(chosen).or_insert_with(|| Flavour::of(types, of.topology, budget));
            context.level_of_constituent(vdu, of, flavour);
        }
    }
}

fn distinct_ids(types: &Types, budget: &EvalBudget, flavours: &[Offered], report: &mut Report) {
    // Outside a package, a file that nothing imports may be an older copy.
    let counts = |it: &&Offered| it.unit.checked || types.graph().package.is_some();
    let mut firsts = FxHashMap::default();
    for it in flavours.iter().filter(counts).filter(|it| !is_root_copy(types, it.unit, flavours)) {
        let Some((descriptor, id)) = it.offer.descriptor().zip(it.offer.flavour.as_deref()) else {
            continue;
        };
        let Some((span, is_certain)) = place_of_id(types, budget, it) else { continue };
        let first = *firsts.entry((descriptor, id)).or_insert((span, is_certain));
        if first.0 == span {
            continue;
        }
        let message = format!("`{}` has another flavour `{id}`", descriptor.0);
        let severity = if is_certain && first.1 { Severity::Error } else { Severity::Warning };
        let problem = Diagnostic::new(Rule::DuplicateFlavour, severity, span, message);
        report.push(problem.hint_at(first.0, "this is the first; give each its own `flavour_id`"));
    }
}

/// ONAP's packages repeat their entry file at the root, for tools that do not read `TOSCA.meta`.
fn is_root_copy(types: &Types, unit: &Unit, flavours: &[Offered]) -> bool {
    let package = types.graph().package.as_ref();
    let inner = package.and_then(|it| it.inner(unit.source.path()));
    inner.filter(|it| !it.contains('/')).is_some_and(|name| {
        let mut others = flavours.iter().filter(|it| it.unit.source.id() != unit.source.id());
        others.any(|it| location::file_name(it.unit.source.path()) == name)
    })
}

/// In the flavour's own file, with whether no input can change the id.
fn place_of_id(types: &Types, budget: &EvalBudget, of: &Offered) -> Option<(Span, bool)> {
    let id = flavour_id(types, of.topology, budget);
    let own = id.written.filter(|_| id.origin != Origin::TypeDefault).map(|it| it.span());
    let mapped =
        || Some(of.topology.template.substitution_mappings.as_ref()?.node_type.as_ref()?.span());
    Some((own.or_else(mapped)?, id.origin != Origin::InputDefault))
}

fn has_constituents(topology: &Topology) -> bool {
    let mut properties = topology.nodes.iter().flat_map(|it| &it.template.properties);
    properties.any(|it| matches!(it.name.as_str(), "vnf_profile" | "ns_profile"))
}

/// The one that stands in for a constituent of a service, if that names a level of it.
fn chosen_flavour(
    types: &Types,
    budget: &EvalBudget,
    topology: &Topology,
    vdu: &Vdu,
    flavours: &[Offered],
) -> Option<usize> {
    vdu.level.value.as_ref()?;
    let is_selected = |it: &Offered| {
        let suitability =
            topology.suitability(types, budget, vdu.node, (it.unit, it.topology, &it.offer));
        !std::ptr::eq(it.topology, topology) && suitability == Some(Suitability::Selected)
    };
    let candidates = flavours.iter().take(limits::SUBSTITUTES).enumerate();
    let mut selected = candidates.filter(|it| is_selected(it.1)).map(|it| it.0);
    selected.next().filter(|_| selected.next().is_none())
}

impl Context<'_> {
    fn level_of_constituent(&mut self, vdu: &Vdu, of: &Offered, flavour: &Flavour) {
        let is_unknown = |it: &Name| flavour.levels.is_complete && flavour.levels.get(it).is_none();
        let Some(name) = vdu.level.as_name().filter(is_unknown) else { return };
        let id = of.offer.flavour.as_deref().unwrap_or_default();
        let message = format!("the flavour `{id}` has no instantiation level `{name}`");
        let mut problem =
            self.unknown_name(Rule::UnknownLevel, &name, message, flavour.levels.names());
        if vdu.level.origin.is_computed() {
            problem.fixes.clear();
        }
        if let Some((place, _)) = place_of_id(self.types, self.budget, of) {
            problem = problem.hint_at(place, "this is that flavour");
        }
        let is_open = vdu.level.origin == Origin::InputDefault;
        self.report.push(problem.at_most(if is_open {
            Severity::Warning
        } else {
            Severity::Error
        }));
    }
}
