//! The instances of a VDU or a VNF, and the bitrates of a link, against the bounds of its profile.

use rustc_hash::FxHashMap;
use toscope_base::diagnostic::{Diagnostic, Rule, Severity};
use toscope_model::nfv::{Allotment, Field, Origin, ScalingTable, TableKind};
use toscope_yaml::Name;

use super::check::{Breach, FlavourCheck, Number, counted};

/// How many levels are asked which value is to blame.
const MOST_WITNESSES: usize = 16;

#[derive(Clone, Copy, PartialEq)]
enum Measure {
    Instances,
    RootBitrate,
    LeafBitrate,
}

/// One measure of one node.
#[derive(Clone, Copy)]
struct Scaled<'c> {
    node: usize,
    measure: Measure,
    tables: &'c [usize],
}

/// A size that a table states outright, where a delta only adds to one.
struct Stated<'c> {
    number: Number<'c>,
    table: &'c ScalingTable,
    entry: &'c Allotment,
}

/// What one table of deltas adds in all steps of its aspect.
struct Growth<'c> {
    aspect: &'c Name,
    steps: Number<'c>,
    /// One that an input may change, or else the largest.
    delta: Number<'c>,
    added: u64,
}

impl<'c> FlavourCheck<'c, '_> {
    pub(super) fn profiles(&mut self) {
        use Measure::*;
        for vdu in &self.flavour.vdus {
            let scaled = Scaled { node: vdu.node, measure: Instances, tables: &vdu.tables };
            let is_consistent = self.repeated_entries(scaled);
            if vdu.has_profile {
                self.profile(scaled, [&vdu.min_instances, &vdu.max_instances], is_consistent);
            }
        }
        for point in &self.flavour.connection_points {
            self.repeated_entries(Scaled {
                node: point.node,
                measure: Instances,
                tables: &point.tables,
            });
        }
        for link in &self.flavour.links {
            let root = Scaled { node: link.node, measure: RootBitrate, tables: &link.tables };
            let (min, max) = (&link.min_bitrate, &link.max_bitrate);
            let is_consistent = self.repeated_entries(root);
            self.profile(root, [&min.root, &max.root], is_consistent);
            self.profile(
                Scaled { measure: LeafBitrate, ..root },
                [&min.leaf, &max.leaf],
                is_consistent,
            );
        }
    }

    fn entries(&self, scaled: Scaled<'c>) -> Vec<Stated<'c>> {
        let tables = scaled.tables.iter().map(|&it| &self.flavour.tables[it]);
        let entries =
            tables.flat_map(|table| table.entries.iter().map(move |entry| (table, entry)));
        let stated = |(table, entry)| {
            Some(Stated { number: self.number(scaled.measure.of(entry)?)?, table, entry })
        };
        entries.filter_map(stated).collect()
    }

    /// Reports two policies that size one node for the same thing, and says whether none do.
    fn repeated_entries(&mut self, scaled: Scaled<'c>) -> bool {
        let (mut firsts, mut is_consistent) = (FxHashMap::default(), true);
        for Stated { number, table, entry } in self.entries(scaled) {
            let key =
                Some(entry.id.name.as_str()).filter(|_| table.kind != TableKind::InitialDelta);
            let aspect = table.aspect.value.as_deref().filter(|_| table.names_aspect());
            let first = *firsts.entry((table.kind, aspect, key)).or_insert((number, table.policy));
            let is_same = first.0.value == number.value;
            let is_harmless = is_same && table.kind != TableKind::Deltas;
            if first.1 == table.policy || is_harmless || table.names_aspect() && aspect.is_none() {
                continue;
            }
            is_consistent = false;
            let message = format!(
                "{}, but `{}` gives {} for that already",
                self.claim(scaled, &Stated { number, table, entry }),
                self.topology.template.policies[first.1].name,
                first.0.value
            );
            let severity = if is_same { Severity::Warning } else { Severity::Error };
            let problem =
                Diagnostic::new(Rule::InvalidScaling, severity, number.spot.span, message);
            let problem =
                problem.hint_at(first.0.spot.span, "check the `targets` of both policies");
            self.report(problem, number.spot, &[first.0.spot]);
        }
        is_consistent
    }

    fn profile(&mut self, scaled: Scaled<'c>, bounds: [&'c Field<u64>; 2], is_consistent: bool) {
        let [min, max] = bounds.map(|it| self.number(it));
        let mut stated = self.entries(scaled);
        stated.retain(|it| it.table.kind != TableKind::Deltas);
        if let Some((min, max)) = min.zip(max).filter(|(min, max)| min.value > max.value) {
            return self.reversed_bounds(scaled, min, max, &stated);
        }
        if !is_consistent {
            return;
        }
        let breaches = |this: &Self, breaks: &dyn Fn(u64) -> bool| -> Vec<_> {
            let all = stated.iter().filter(|it| breaks(it.number.value));
            all.map(|it| Breach {
                spot: it.number.spot,
                claim: this.claim(scaled, it),
                grounds: Vec::new(),
            })
            .collect()
        };
        if let Some(min) = min {
            let below = breaches(self, &|it| it < min.value);
            self.report_bound(scaled, min, "asks for at least", &below);
        }
        if let Some(max) = max {
            let mut above = breaches(self, &|it| it > max.value);
            above.extend(self.overshoot(scaled, min, max, &stated));
            self.report_bound(scaled, max, "allows at most", &above);
        }
    }

    fn report_bound(&mut self, scaled: Scaled, bound: Number, verb: &str, breaches: &[Breach]) {
        let limit = match breaches.len() {
            1 => format!("its profile {verb} {}", bound.value),
            _ => {
                let (node, size) = (self.node_name(scaled.node), scaled.measure.size(bound.value));
                format!("the profile of `{node}` {verb} {size}")
            }
        };
        self.report_breaches(Rule::OutsideProfile, bound.spot, &limit, breaches);
    }

    /// The maximum is the one to blame if the minimum is a default, or the policies agree with it.
    fn reversed_bounds(&mut self, scaled: Scaled, min: Number, max: Number, stated: &[Stated]) {
        let is_min_borne_out =
            !stated.is_empty() && stated.iter().all(|it| it.number.value >= min.value);
        let blames_max = max.spot.origin != Origin::TypeDefault
            && (is_min_borne_out || min.spot.origin == Origin::TypeDefault);
        let (wrong, other, hint) = match blames_max {
            true => (max, min, "the minimum is set here"),
            false => (min, max, "the maximum is set here"),
        };
        let message = format!(
            "the profile of `{}` asks for at least {}, but allows at most {}",
            self.node_name(scaled.node),
            scaled.measure.size(min.value),
            max.value
        );
        let problem = Diagnostic::error(Rule::OutsideProfile, wrong.spot.span, message);
        self.report(problem.hint_at(other.spot.span, hint), wrong.spot, &[other.spot]);
    }

    /// No delta is negative, so the largest size is the one with each aspect at its last step. What
    /// is not known counts as nothing, and so can only hide a breach.
    fn overshoot(
        &self,
        scaled: Scaled<'c>,
        min: Option<Number<'c>>,
        max: Number,
        stated: &[Stated],
    ) -> Option<Breach<'c>> {
        let flavour = self.flavour;
        let initial = flavour.initial_delta(scaled.tables).and_then(|it| scaled.measure.of(it));
        let start = match initial.filter(|it| !it.is_absent()) {
            Some(initial) => self.number(initial)?,
            None => min.filter(|_| flavour.has_all_tables)?,
        };
        let tables = flavour.tables_of(scaled.tables, TableKind::Deltas);
        let growths: Vec<_> = tables.filter_map(|it| self.growth(scaled.measure, it.0)).collect();
        let total = growths.iter().map(|it| it.added).fold(start.value, u64::saturating_add);
        // A start that is too high has its own message.
        let is_breach = start.value <= max.value && total > max.value;
        let largest = growths.iter().max_by_key(|it| it.added).filter(|_| is_breach)?;
        let spot = match self.first_overstated(scaled, stated) {
            Some(size) if size == start.value => start.spot,
            Some(_) => largest.delta.spot,
            None => growths.iter().max_by_key(|it| (!self.is_reached(it), it.added))?.steps.spot,
        };
        let mut grounds = vec![(start.spot, format!("it starts with {}", start.value))];
        for Growth { aspect, steps, delta, added } in &growths {
            grounds.push((steps.spot, format!("`{aspect}` has {}", counted(steps.value, "step"))));
            grounds.push((delta.spot, format!("the deltas of `{aspect}` add up to {added}")));
        }
        grounds.retain(|it| it.0.span != spot.span);
        let scaled_out = match growths.len() {
            1 => format!("`{}` at scale level {}", largest.aspect, largest.steps.value),
            count => format!("its {count} aspects at their highest scale levels"),
        };
        let (node, size) = (self.node_name(scaled.node), scaled.measure.size(total));
        Some(Breach { spot, claim: format!("`{node}` has {size} with {scaled_out}"), grounds })
    }

    /// `None` unless the table of deltas with this index is known to add something.
    fn growth(&self, measure: Measure, index: usize) -> Option<Growth<'c>> {
        let table = &self.flavour.tables[index];
        let name = table.aspect.value.as_deref().filter(|it| !self.unsound_aspects.contains(it))?;
        let aspect = self.flavour.aspects.get(name)?;
        let steps = self.number(&aspect.max_scale_level)?;
        let deltas =
            table.entries.iter().filter_map(|it| measure.of(it)).filter(|it| !it.is_absent());
        let deltas = deltas.map(|it| self.number(it)).collect::<Option<Vec<_>>>()?;
        let delta = deltas
            .into_iter()
            .max_by_key(|it| (it.spot.origin == Origin::InputDefault, it.value))?;
        let added = self.flavour.added(index, steps.value)[measure.index()].filter(|it| *it > 0)?;
        Some(Growth { aspect: &aspect.id.name, steps, delta, added })
    }

    /// The least that the deltas give at a level which lists fewer instances. It tells whether the
    /// start or a delta is too large; if the levels bear both out, there are too many steps.
    fn first_overstated(&self, scaled: Scaled, stated: &[Stated]) -> Option<u64> {
        let (flavour, vdu) = (self.flavour, self.flavour.vdu(scaled.node)?);
        let listed = stated.iter().filter(|it| it.table.kind == TableKind::Levels);
        let overstated = |it: &Stated| {
            let size = flavour.scaled_instances(vdu, flavour.levels.get(&it.entry.id.name)?);
            size.filter(|size| *size > it.number.value)
        };
        listed.take(MOST_WITNESSES).filter_map(overstated).min()
    }

    /// Whether a level bears out the aspect's `max_scale_level`.
    fn is_reached(&self, growth: &Growth) -> bool {
        let levels = self.flavour.levels.iter().take(MOST_WITNESSES);
        let mut scale_levels = levels.filter_map(|it| it.scale_levels.get(growth.aspect));
        scale_levels.any(|it| it.1.value == Some(growth.steps.value))
    }

    fn claim(&self, scaled: Scaled, Stated { number, table, entry }: &Stated) -> String {
        let (node, size) = (self.node_name(scaled.node), scaled.measure.size(number.value));
        let key = &entry.id.name;
        match table.kind {
            TableKind::InitialDelta => format!("`{node}` starts with {size}"),
            TableKind::Deltas => format!("`{node}` gains {size} by the delta `{key}`"),
            TableKind::Levels => format!("`{node}` has {size} at the level `{key}`"),
            TableKind::ScaleLevels => format!("`{node}` has {size} at scale level {key}"),
        }
    }
}

impl Measure {
    fn of(self, entry: &Allotment) -> Option<&Field<u64>> {
        if self == Self::LeafBitrate { entry.leaf.as_ref() } else { Some(&entry.amount) }
    }

    /// Among what [`Flavour::added`](toscope_model::nfv::Flavour::added) gives.
    fn index(self) -> usize {
        usize::from(self == Self::LeafBitrate)
    }

    fn size(self, value: u64) -> String {
        match self {
            Self::Instances => counted(value, "instance"),
            Self::RootBitrate => format!("a root bitrate of {value}"),
            Self::LeafBitrate => format!("a leaf bitrate of {value}"),
        }
    }
}
