//! The policies that say how a flavour scales: its aspects, its levels, and the tables that give
//! each VDU or link a size for them.

use rustc_hash::FxHashSet;
use toscope_base::{ItemPath, TypeKind};
use toscope_syntax::grammar::Policy;

use super::field::{Field, Key, Keyed};
use super::reader::{Place, Reader};
use super::roles::{self, PolicyRole, TableKind};
use crate::topology::{Entity, named_type};

#[derive(Clone, Debug)]
pub struct Aspect {
    pub policy: usize,
    pub id: Key,
    pub name: Field<String>,
    pub description: Field<String>,
    pub max_scale_level: Field<u64>,
    /// Its `step_deltas`: the delta of each step, or one for all.
    pub steps: Field<Vec<Field<String>>>,
    /// What an aspect of a network service has in the place of those two.
    pub scale_levels: Keyed<Key>,
    /// The scaling tables that name it.
    pub deltas: Vec<usize>,
    /// One of its steps takes a delta that no table has.
    pub(super) has_dangling_step: bool,
}

/// An instantiation level.
#[derive(Clone, Debug)]
pub struct Level {
    pub policy: usize,
    pub id: Key,
    pub description: Field<String>,
    /// By aspect. One that is left out is at 0.
    pub scale_levels: Keyed<(Key, Field<u64>)>,
}

/// A policy that gives its targets a number of instances or a bitrate, for each of its keys.
#[derive(Clone, Debug)]
pub struct ScalingTable {
    pub policy: usize,
    pub kind: TableKind,
    pub is_bitrate: bool,
    /// Absent unless its keys are deltas or scale levels.
    pub aspect: Field<String>,
    /// The nodes, each once.
    pub targets: Vec<usize>,
    pub entries: Keyed<Allotment>,
    /// Some of its keys are not known or name no level, so it may mean a level that it lacks.
    pub(super) may_hide_level: bool,
}

#[derive(Clone, Debug)]
pub struct Allotment {
    pub id: Key,
    /// The number of instances, or the root bitrate.
    pub amount: Field<u64>,
    /// Only of a bitrate.
    pub leaf: Option<Field<u64>>,
}

/// All that the policies of a topology say.
#[derive(Default)]
pub(super) struct Scaling {
    pub aspects: Keyed<Aspect>,
    pub levels: Keyed<Level>,
    pub default_level: Option<Field<String>>,
    pub tables: Vec<ScalingTable>,
    /// No policy may be a table that is not among them, and no table may have other targets.
    pub has_all_tables: bool,
}

impl Scaling {
    pub fn read(reader: &Reader) -> Self {
        let (types, template) = (reader.types, &reader.topology.template);
        let mut scaling = Self { has_all_tables: true, ..Self::default() };
        let mut has_unknown_policy = template.has_errors;
        for (index, policy) in template.policies.iter().enumerate() {
            let ty = named_type(types, TypeKind::Policy, policy.type_name.as_ref());
            let Some(role) = roles::of_policy(types, ty, policy.type_name.as_ref()) else {
                let has = |name| policy.properties.iter().any(|it| it.name.as_str() == name);
                let may_scale = policy.has_errors || SCALING_PROPERTIES.into_iter().any(has);
                has_unknown_policy |= !types[ty].complete && may_scale;
                continue;
            };
            let (holder, path) =
                (Entity::Other(ty, &policy.properties), ItemPath::policy(&policy.name));
            let definitions = Some(&types[ty].properties);
            let property =
                |name| reader.member(holder, &path, &policy.properties, definitions, name);
            match role {
                PolicyRole::Aspects => {
                    let aspects = property("aspects").keyed(|id, it| Aspect::read(index, id, &it));
                    scaling.aspects.absorb(aspects);
                }
                PolicyRole::Levels(name) => {
                    scaling
                        .levels
                        .absorb(property(name).keyed(|id, it| Level::read(index, id, &it)));
                    if scaling.default_level.as_ref().is_none_or(Field::is_absent) {
                        scaling.default_level = Some(property("default_level").text());
                    }
                }
                PolicyRole::Table { kind, property: name, is_bitrate } => {
                    let (targets, are_all) = targets(reader, policy);
                    scaling.has_all_tables &= are_all;
                    let entries = allotments(&property(name), policy, kind, name, is_bitrate);
                    // Each entry is held against the profile of each target.
                    reader.admits(entries.len().saturating_mul(targets.len()));
                    let aspect = property("aspect").text();
                    let table = ScalingTable {
                        policy: index,
                        kind,
                        is_bitrate,
                        aspect,
                        targets,
                        entries,
                        may_hide_level: false,
                    };
                    scaling.tables.push(table);
                }
            }
        }
        for (index, table) in scaling.tables.iter_mut().enumerate() {
            let is_level = |name| scaling.levels.get(name).is_some();
            table.may_hide_level =
                !table.entries.is_complete || !table.entries.names().all(is_level);
            let aspect = table.aspect.value.as_deref().filter(|_| table.names_aspect());
            if let Some(aspect) = aspect.and_then(|it| scaling.aspects.entries.get_mut(it)) {
                aspect.deltas.push(index);
            }
        }
        for level in scaling.levels.entries.values_mut() {
            // A name that is no aspect's may be a typo of one.
            let are_aspects =
                level.scale_levels.names().all(|it| scaling.aspects.get(it).is_some());
            level.scale_levels.is_complete &= are_aspects;
        }
        for aspect in scaling.aspects.entries.values_mut() {
            let tables = aspect.deltas.iter().map(|&it| &scaling.tables[it]);
            let defined: FxHashSet<_> = tables.flat_map(|it| it.entries.names()).collect();
            let mut steps =
                aspect.steps.value.iter().flatten().filter_map(|it| it.value.as_deref());
            aspect.has_dangling_step = steps.any(|it| !defined.contains(it));
        }
        scaling.aspects.is_complete &= !has_unknown_policy;
        scaling.levels.is_complete &= !has_unknown_policy;
        scaling.has_all_tables &= !has_unknown_policy;
        scaling
    }
}

/// A policy of an unknown type with one of these may be a misspelt one of SOL001's.
const SCALING_PROPERTIES: [&str; 7] = [
    "aspects",
    "levels",
    "ns_levels",
    "deltas",
    "initial_delta",
    "number_of_instances",
    "bit_rate_requirements",
];

impl Aspect {
    fn read(policy: usize, id: Key, place: &Place) -> Self {
        Self {
            policy,
            id,
            name: place.get("name").text(),
            description: place.get("description").text(),
            max_scale_level: place.get("max_scale_level").number(),
            steps: place.get("step_deltas").texts(),
            scale_levels: place.get("ns_scale_levels").keyed(|id, _| id),
            deltas: Vec::new(),
            has_dangling_step: false,
        }
    }
}

impl Level {
    fn read(policy: usize, id: Key, place: &Place) -> Self {
        let info = place.get("scale_info");
        let mut scale_levels = info.keyed(|id, it| (id, it.get("scale_level").number()));
        scale_levels.is_complete |= info.is_absent();
        Self { policy, id, description: place.get("description").text(), scale_levels }
    }
}

impl ScalingTable {
    pub fn names_aspect(&self) -> bool {
        matches!(self.kind, TableKind::Deltas | TableKind::ScaleLevels)
    }

    /// The amount and the leaf bitrate that a step with this delta adds. A delta that the table
    /// does not list leaves its targets as they are.
    pub(super) fn added_by(&self, delta: &Field<String>) -> [Option<u64>; 2] {
        match delta.value.as_deref().map(|it| self.entries.get(it)) {
            Some(Some(entry)) => entry.amounts(),
            Some(None) if self.entries.is_complete => [Some(0); 2],
            _ => [None; 2],
        }
    }
}

impl Allotment {
    pub(super) fn amounts(&self) -> [Option<u64>; 2] {
        let leaf = self.leaf.as_ref().filter(|it| !it.is_absent());
        [self.amount.value, leaf.map_or(Some(0), |it| it.value)]
    }
}

/// With whether all are nodes that exist. A group stands for its members.
fn targets(reader: &Reader, policy: &Policy) -> (Vec<usize>, bool) {
    let topology = reader.topology;
    let names = policy.targets.iter().flat_map(|name| {
        let group = topology.group_named(name).filter(|_| topology.node_named(name).is_none());
        let members = group.map(|it| &it.members[..]).filter(|it| reader.admits(it.len()));
        members.unwrap_or(std::slice::from_ref(name))
    });
    let found: Vec<_> = names.map(|it| topology.node_named(it)).collect();
    let nodes: indexmap::IndexSet<_> = found.iter().flatten().copied().collect();
    (nodes.into_iter().collect(), !policy.has_errors && found.iter().all(Option::is_some))
}

fn allotments(
    place: &Place,
    policy: &Policy,
    kind: TableKind,
    property: &str,
    is_bitrate: bool,
) -> Keyed<Allotment> {
    let read = |id, it: Place| {
        // A network service's tables hold the numbers themselves, and a VNF's wrap them.
        let size = match (property, is_bitrate) {
            ("number_of_instances" | "bit_rate_requirements", _) => it,
            (_, true) => it.get("bitrate_requirements"),
            (_, false) => it.get("number_of_instances"),
        };
        match is_bitrate {
            true => Allotment {
                id,
                amount: size.get("root").number(),
                leaf: Some(size.get("leaf").number()),
            },
            false => Allotment { id, amount: size.number(), leaf: None },
        }
    };
    if kind != TableKind::InitialDelta {
        return place.keyed(read);
    }
    let whole = place.field(Some(()));
    let id = Key { name: policy.name.clone(), path: whole.path, origin: whole.origin };
    let entries = [(policy.name.clone(), read(id, place.clone()))].into_iter().collect();
    Keyed { entries, is_complete: true }
}
