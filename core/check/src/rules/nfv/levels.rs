//! The names of aspects and of levels, and the scale levels that a level sets.

use rustc_hash::FxHashMap;
use toscope_base::diagnostic::{Diagnostic, Rule, list_names};
use toscope_model::nfv::{Key, Keyed, TableKind};

use super::check::{Breach, FlavourCheck, Word};

impl<'c> FlavourCheck<'c, '_> {
    pub(super) fn level_and_aspect_names(&mut self) {
        let flavour = self.flavour;
        let of_tables = flavour.tables.iter().filter(|it| it.names_aspect());
        let of_tables = of_tables.filter_map(|it| self.word(&it.aspect));
        let of_levels = flavour.levels.iter().flat_map(|it| it.scale_levels.iter());
        let aspects: Vec<_> = of_levels.filter_map(|it| self.key(&it.0)).chain(of_tables).collect();
        self.references(Rule::UnknownAspect, "scaling aspect", aspects, &flavour.aspects, |it| {
            &it.id
        });

        let default = flavour.default_level.iter().filter_map(|it| self.word(it));
        let tables = flavour.tables.iter().filter(|it| it.kind == TableKind::Levels);
        let listed = tables.flat_map(|it| it.entries.iter()).filter_map(|it| self.key(&it.id));
        let levels: Vec<_> = default.chain(listed).collect();
        self.references(Rule::UnknownLevel, "instantiation level", levels, &flavour.levels, |it| {
            &it.id
        });

        for table in flavour.tables.iter().filter(|it| it.kind == TableKind::ScaleLevels) {
            let Some(aspect) = table.aspect.value.as_deref().and_then(|it| flavour.aspects.get(it))
            else {
                continue;
            };
            let listed = table.entries.iter().filter_map(|it| self.key(&it.id)).collect();
            self.references(
                Rule::UnknownLevel,
                "scale level",
                listed,
                &aspect.scale_levels,
                |it| it,
            );
        }
        self.missing_default_level();
    }

    /// Reports each of `references` that is not among `defined`.
    fn references<T>(
        &mut self,
        rule: Rule,
        what: &str,
        references: Vec<Word>,
        defined: &Keyed<T>,
        id: fn(&T) -> &Key,
    ) {
        if !defined.is_complete {
            return;
        }
        for Word { name, spot } in
            references.into_iter().filter(|it| defined.get(&it.name).is_none())
        {
            let message = format!("there is no {what} `{name}`");
            let Some(first) = defined.iter().next() else {
                // The one mistake is the policy that is missing.
                let hint = format!("no policy of this topology defines any {what}");
                return self.report(
                    Diagnostic::error(rule, spot.span, message).hint(hint),
                    spot,
                    &[],
                );
            };
            let mut problem = self.context.unknown_name(rule, &name, message, defined.names());
            let meant = self.context.closest(&name, defined.names()).and_then(|it| defined.get(it));
            let nearest = id(meant.unwrap_or(first));
            if let Some(hint) = problem.hints.first_mut() {
                hint.span = Some(nearest.name.span());
            }
            let other = self.key(nearest).map(|it| it.spot);
            self.report(problem, spot, other.as_slice());
        }
    }

    /// ETSI asks for it where there are several levels, though a request that names one needs none.
    fn missing_default_level(&mut self) {
        let flavour = self.flavour;
        let is_missing = flavour.default_level.as_ref().is_some_and(|it| it.is_absent());
        let Some(second) = flavour.levels.iter().nth(1).filter(|_| is_missing) else { return };
        let Some(level) = self.key(&second.id).filter(|_| self.is_sound_policy(second.policy))
        else {
            return;
        };
        let policy = &self.topology.template.policies[second.policy].name;
        let message =
            format!("`{policy}` has {} levels, but no `default_level`", flavour.levels.len());
        let hint = format!("set it to {}", list_names(flavour.levels.names(), "or"));
        let problem = Diagnostic::warning(Rule::InvalidScaling, policy.span(), message).hint(hint);
        self.report(problem, level.spot, &[]);
    }

    pub(super) fn scale_levels(&mut self) {
        let flavour = self.flavour;
        let mut breaches = FxHashMap::<&str, Vec<Breach>>::default();
        for level in flavour.levels.iter() {
            for (key, scale_level) in level.scale_levels.iter() {
                let max = flavour.aspects.get(&key.name).and_then(|it| it.max_scale_level.value);
                let is_beyond = |value: u64| max.is_some_and(|max| value > max);
                if let Some(it) = self.number(scale_level).filter(|it| is_beyond(it.value)) {
                    let claim = format!(
                        "the level `{}` scales `{}` to {}",
                        level.id.name, key.name, it.value
                    );
                    let breach = Breach { spot: it.spot, claim, grounds: Vec::new() };
                    breaches.entry(&key.name).or_default().push(breach);
                }
            }
        }
        for aspect in flavour.aspects.iter() {
            let name = aspect.id.name.as_str();
            let Some((max, breaches)) =
                self.number(&aspect.max_scale_level).zip(breaches.get(name))
            else {
                continue;
            };
            if self.unsound_aspects.contains(name) {
                continue;
            }
            let limit = match breaches.len() {
                1 => format!("its `max_scale_level` is {}", max.value),
                _ => format!("`max_scale_level` is {}", max.value),
            };
            self.report_breaches(Rule::InvalidScaling, max.spot, &limit, breaches);
        }
    }
}
