//! Finds the release of an on-demand profile that fits best what some files use.
//!
//! One walk over the files counts against each release what would be a problem in it. A name that
//! no release has counts as the one that was meant, so a typo does not change the choice.

use rustc_hash::FxHashMap;
use toscope_base::TypeKind;
use toscope_base::diagnostic::closest;
use toscope_syntax::dialect::{self, Dialect};
use toscope_syntax::grammar::{
    Assignment, Call, InterfaceDefinition, ServiceTemplate, Template, TypeDefinition,
};
use toscope_syntax::on_demand::{Constraint, Facts, Member, Releases, Schema, TypeFacts};
use toscope_yaml::{Name, Node, ScalarType};

/// What each misfit weighs. One forgotten property does not outweigh the version line.
const WRONG: u32 = 4;
const OTHER_VERSION: u32 = 3;
const LEFT_OUT: u32 = 2;
const DEPRECATED: u32 = 1;

/// How many names and values are looked at. The start of a larger file tells enough.
const MAX_STEPS: u32 = 20_000;
/// What a search for the name that was meant takes of those.
const SEARCH_STEPS: u32 = 100;
const MAX_ANCESTORS: usize = 16;

pub(super) struct ReleaseFit<'a> {
    facts: &'a Facts,
    templates: &'a [&'a ServiceTemplate],
    defined: FxHashMap<(TypeKind, &'a str), &'a TypeDefinition>,
    dialect: &'static Dialect,
    misfits: Vec<u32>,
    steps: u32,
}

/// What is known of a type.
#[derive(Default)]
struct Lineage<'a> {
    /// It and its ancestors, as far as the files define them.
    own: Vec<&'a TypeDefinition>,
    /// What they inherit from the profile.
    members: Vec<(&'a Member, Releases)>,
    /// The releases that have the nearest ancestor from the profile.
    releases: Releases,
}

impl<'a> ReleaseFit<'a> {
    pub fn new(facts: &'a Facts, templates: &'a [&'a ServiceTemplate]) -> Self {
        let types = templates.iter().flat_map(|it| &it.types).take(MAX_STEPS as usize);
        let defined = types.map(|it| ((it.kind, it.name.as_str()), &**it)).collect();
        let misfits = vec![0; facts.profile.releases.len()];
        Self { facts, templates, defined, dialect: &dialect::V1_3, misfits, steps: MAX_STEPS }
    }

    /// Notes that this file of the profile is imported.
    pub fn import(&mut self, file: usize) {
        self.count(Releases::ALL - self.facts.profile.files[file].published, WRONG);
    }

    /// Notes the dialect of the importer.
    pub fn version(&mut self, dialect: &Dialect) {
        let releases = self.facts.profile.releases.iter().enumerate();
        let others = releases.filter(|(_, it)| it.dialect.standard != dialect.standard);
        self.count(others.map(|(index, _)| Releases::only(index)).collect(), OTHER_VERSION);
    }

    /// Of equals the oldest, so that the choice says what the files need at least.
    pub fn best_of(mut self, candidates: Releases) -> usize {
        for template in self.templates {
            self.dialect = template.dialect;
            self.file(template);
        }
        let releases = self.facts.profile.releases;
        candidates.indices().min_by_key(|&it| (self.misfits[it], releases[it].is_rare)).unwrap_or(0)
    }

    fn count(&mut self, against: Releases, weight: u32) {
        for index in (against & self.facts.profile.all_releases()).indices() {
            self.misfits[index] += weight;
        }
    }

    fn spend(&mut self, steps: u32) -> bool {
        self.steps = self.steps.saturating_sub(steps);
        self.steps > 0
    }

    fn file(&mut self, file: &'a ServiceTemplate) {
        for reference in &file.references {
            if !self.defined.contains_key(&(reference.kind, reference.name.as_str()))
                && let Some(ty) = self.of_profile(reference.kind, &reference.name)
            {
                self.count(Releases::ALL - ty.releases(), WRONG);
            }
        }
        file.types.iter().for_each(|it| self.definition(it));
        let Some(topology) = &file.topology else { return };
        topology.nodes.iter().for_each(|it| self.node(it));
        for it in &topology.groups {
            self.assignments(TypeKind::Group, &it.type_name, &it.properties);
        }
        for it in &topology.policies {
            self.assignments(TypeKind::Policy, &it.type_name, &it.properties);
        }
    }

    fn definition(&mut self, definition: &'a TypeDefinition) {
        let parent = self.lineage(definition.kind, definition.derived_from.as_deref());
        for it in &definition.properties {
            let Some(default) = &it.default else { continue };
            // A type may add a property that only a later release has, and give it another type.
            for (member, releases) in &parent.members {
                if let Member::Property(inherited) = member
                    && inherited.name == it.name.as_str()
                    && it.schema.type_name.is_none()
                {
                    self.value(&inherited.schema, default, *releases);
                }
            }
        }
        let lineage = self.lineage(definition.kind, Some(&definition.name));
        definition.interfaces.iter().for_each(|it| self.interface(&lineage, it));
    }

    fn node(&mut self, node: &'a Template) {
        let lineage = self.lineage(TypeKind::Node, node.type_name.as_deref());
        let is_whole = !node.is_abstract() && node.copy.is_none() && !node.has_errors;
        self.properties(&lineage, &pairs(&node.properties), is_whole);
        for it in &node.requirements {
            if !lineage.defines(|ty| ty.requirements.iter().any(|own| own.name == it.name)) {
                self.member(&lineage, &it.name, |member| match member {
                    Member::Requirement { name, .. } => Some(name),
                    _ => None,
                });
            }
        }
        for it in &node.capabilities {
            if lineage.defines(|ty| ty.capabilities.iter().any(|own| own.name == it.name)) {
                continue;
            }
            let found = self.member(&lineage, &it.name, |member| match member {
                Member::Capability { name, .. } => Some(name),
                _ => None,
            });
            for (member, releases) in found {
                if let Member::Capability { type_name, .. } = member {
                    let ty = self.lineage(TypeKind::Capability, Some(type_name)).within(releases);
                    self.properties(&ty, &pairs(&it.properties), is_whole);
                }
            }
        }
        node.interfaces.iter().for_each(|it| self.interface(&lineage, it));
        for it in &node.artifacts {
            self.assignments(TypeKind::Artifact, &it.type_name, &it.properties);
        }
    }

    fn interface(&mut self, owner: &Lineage<'a>, interface: &'a InterfaceDefinition) {
        let own = owner.own.iter().flat_map(|ty| &ty.interfaces).map(|it| &**it);
        let mut own = [interface].into_iter().chain(own).filter(|it| it.name == interface.name);
        let type_name = own.find_map(|it| it.type_name.as_deref()).or_else(|| {
            let found = self.member(owner, &interface.name, |member| match member {
                Member::Interface { name, .. } => Some(name),
                _ => None,
            });
            match found.first()?.0 {
                Member::Interface { type_name, .. } => Some(type_name),
                _ => None,
            }
        });
        let lineage = self.lineage(TypeKind::Interface, type_name);
        for operation in interface.operations.iter().filter(|_| lineage.own.is_empty()) {
            self.member(&lineage, &operation.name, |member| match member {
                Member::Operation(name) | Member::Notification(name) => Some(name),
                _ => None,
            });
        }
    }

    fn assignments(&mut self, kind: TypeKind, ty: &'a Option<Name>, given: &'a [Assignment]) {
        let lineage = self.lineage(kind, ty.as_deref());
        self.properties(&lineage, &pairs(given), true);
    }

    /// With `is_whole`, they have to include all that is required.
    fn properties(&mut self, lineage: &Lineage<'a>, given: &[(&str, &'a Node)], is_whole: bool) {
        let is_own = |name: &str| {
            lineage.defines(|ty| ty.properties.iter().any(|it| it.name.as_str() == name))
        };
        let mut assigned = Vec::new();
        for (name, value) in given.iter().filter(|(name, _)| !is_own(name)) {
            let found = self.member(lineage, name, |member| match member {
                Member::Property(it) => Some(&it.name),
                _ => None,
            });
            for (member, releases) in found {
                let Member::Property(property) = member else { continue };
                assigned.push(&property.name);
                self.count(releases, if property.is_deprecated { DEPRECATED } else { 0 });
                self.value(&property.schema, value, releases);
            }
        }
        for (member, releases) in &lineage.members {
            if let Member::Property(it) = member
                && is_whole
                && it.is_required
                && it.default.is_none()
                && !assigned.contains(&&it.name)
                && !is_own(&it.name)
                && self.spend(1)
            {
                self.count(*releases, LEFT_OUT);
            }
        }
    }

    fn value(&mut self, schema: &'a Schema, value: &'a Node, releases: Releases) {
        if value.is_null() || !self.spend(1) || Call::is_meant(value, self.dialect) {
            return;
        }
        let fits = match (schema.type_name.as_str(), value.items(), value.entries()) {
            ("list" | "range", Some(items), _) => self.entries(schema, items.iter(), releases),
            ("map", _, Some(all)) => self.entries(schema, all.iter().map(|it| &it.value), releases),
            ("list" | "range" | "map", ..) => false,
            ("boolean", ..) => value.scalar_type() == Some(ScalarType::Boolean),
            (name, _, entries) if self.facts.get(TypeKind::Data, name).is_some() => {
                let lineage = self.lineage(TypeKind::Data, Some(name)).within(releases);
                let given = entries.unwrap_or_default().iter();
                let given: Vec<_> =
                    given.flat_map(|it| Some((it.key.text()?, &it.value))).collect();
                self.properties(&lineage, &given, entries.is_some());
                entries.is_some()
            }
            _ => value.text().is_some_and(|text| self.is_valid_value(schema, text)),
        };
        self.count(releases, if fits { 0 } else { WRONG });
    }

    fn entries(
        &mut self,
        schema: &'a Schema,
        values: impl Iterator<Item = &'a Node>,
        releases: Releases,
    ) -> bool {
        if let Some(entries) = &schema.entries {
            values.take(self.steps as usize).for_each(|it| self.value(entries, it, releases));
        }
        true
    }

    /// Or a typo of one.
    fn is_valid_value(&mut self, schema: &Schema, text: &str) -> bool {
        schema.constraints.iter().all(|constraint| match constraint {
            Constraint::ValidValues(values) => {
                self.meant(text, values.iter().map(String::as_str)).is_some()
            }
            Constraint::Other(..) => true,
        })
    }

    /// What the releases say of the member `name`. It counts against those that lack it.
    fn member(
        &mut self,
        lineage: &Lineage<'a>,
        name: &str,
        name_of: fn(&'a Member) -> Option<&'a String>,
    ) -> Vec<(&'a Member, Releases)> {
        let members = lineage.members.iter().copied();
        let names = members.clone().filter_map(|it| name_of(it.0)).map(String::as_str);
        let Some(name) = self.meant(name, names) else { return Vec::new() };
        let found: Vec<_> =
            members.filter(|it| name_of(it.0).is_some_and(|it| it == name)).collect();
        self.count(lineage.releases - found.iter().map(|it| it.1).collect(), WRONG);
        found
    }

    fn meant<'n>(
        &mut self,
        name: &str,
        known: impl Iterator<Item = &'n str> + Clone,
    ) -> Option<&'n str> {
        known.clone().next().filter(|_| self.spend(1))?;
        let exact = known.clone().find(|it| *it == name);
        exact.or_else(|| self.spend(SEARCH_STEPS).then(|| closest(name, known))?)
    }

    /// The name may have the prefix of an import.
    fn of_profile(&mut self, kind: TypeKind, name: &str) -> Option<&'a TypeFacts> {
        let (facts, name) = (self.facts, name.rsplit(':').next()?);
        ((facts.profile.may_define)(name) && self.spend(1)).then_some(())?;
        facts.get(kind, name).or_else(|| {
            facts.get(kind, self.spend(SEARCH_STEPS).then(|| closest(name, facts.names(kind)))??)
        })
    }

    fn lineage(&mut self, kind: TypeKind, mut name: Option<&'a str>) -> Lineage<'a> {
        let mut lineage = Lineage::default();
        while let Some(&own) = name.and_then(|name| self.defined.get(&(kind, name))) {
            if lineage.own.len() == MAX_ANCESTORS || !self.spend(1) {
                return Lineage::default();
            }
            lineage.own.push(own);
            name = own.derived_from.as_deref();
        }
        let Some(nearest) = name.and_then(|name| self.of_profile(kind, name)) else {
            return lineage;
        };
        lineage.releases = nearest.releases();
        let mut pending = vec![(nearest, lineage.releases)];
        while let Some((ty, releases)) = pending.pop() {
            lineage
                .members
                .extend(ty.members.iter().map(|it| (&it.states, it.releases & releases)));
            // Two files of a release may define a type, with one parent.
            let mut left = releases;
            for (parent, within) in ty.parents() {
                let parent = self.facts.get(kind, parent).map(|it| (it, left & within));
                pending.extend(parent.filter(|it| !it.1.is_empty()));
                left = left - within;
            }
        }
        lineage.within(Releases::ALL)
    }
}

impl Lineage<'_> {
    fn defines(&self, has: impl Fn(&TypeDefinition) -> bool) -> bool {
        self.own.iter().any(|ty| has(ty))
    }

    fn within(mut self, releases: Releases) -> Self {
        self.releases = self.releases & releases;
        self.members.retain_mut(|(_, of_member)| {
            *of_member = *of_member & releases;
            !of_member.is_empty()
        });
        self
    }
}

fn pairs(assignments: &[Assignment]) -> Vec<(&str, &Node)> {
    assignments.iter().map(|it| (it.name.as_str(), &it.value)).collect()
}
