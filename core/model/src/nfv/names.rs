//! Where the names of aspects, levels and deltas are defined and used, for renaming and completion.

use std::sync::Arc;

use toscope_base::ItemKind;
use toscope_base::diagnostic::Report;
use toscope_syntax::dialect::Dialect;
use toscope_syntax::grammar::TopologyTemplate;
use toscope_yaml::Name;

use super::field::{Field, Key, Origin};
use super::reader::Reader;
use super::roles::{self, TableKind};
use super::scaling::Scaling;
use crate::topology::Topology;
use crate::types::Types;
use crate::value::EvalBudget;

/// One place that has the name of an aspect, a level or a delta.
pub struct ScalingName {
    pub kind: ItemKind,
    /// Of a delta, since each aspect has its own.
    pub aspect: Option<Name>,
    pub name: Name,
    /// A delta is defined by each policy that gives it a size.
    pub is_definition: bool,
    /// False if a call or the default of a type gives it.
    pub is_in_policy: bool,
}

/// All in the policies of `template`, the definitions first.
pub fn scaling_names(
    types: &Types,
    template: &Arc<TopologyTemplate>,
    dialect: &'static Dialect,
) -> Vec<ScalingName> {
    use ItemKind::{Aspect, Delta, Level};
    if !roles::has_scaling_policy(types, template) {
        return Vec::new();
    }
    let topology = Topology::new(template.clone(), dialect, types, &mut Report::default());
    let budget = EvalBudget::default();
    let Scaling { aspects, levels, default_level, tables, .. } =
        Scaling::read(&Reader::new(types, &topology, &budget));
    let (mut defined, mut used) = (Vec::new(), Vec::new());
    for aspect in aspects.iter() {
        defined.push(ScalingName::of_key(Aspect, None, &aspect.id, true));
        let steps = aspect.steps.value.iter().flatten();
        used.extend(steps.filter_map(|it| ScalingName::of_value(Delta, Some(&aspect.id.name), it)));
    }
    for level in levels.iter() {
        defined.push(ScalingName::of_key(Level, None, &level.id, true));
        used.extend(
            level.scale_levels.iter().map(|it| ScalingName::of_key(Aspect, None, &it.0, false)),
        );
    }
    used.extend(default_level.iter().filter_map(|it| ScalingName::of_value(Level, None, it)));
    for table in &tables {
        let (keys, aspect) = (table.entries.iter().map(|it| &it.id), table.aspect.as_name());
        used.extend(
            ScalingName::of_value(Aspect, None, &table.aspect).filter(|_| table.names_aspect()),
        );
        match table.kind {
            TableKind::Levels => {
                used.extend(keys.map(|it| ScalingName::of_key(Level, None, it, false)))
            }
            TableKind::Deltas if aspect.is_some() => {
                defined
                    .extend(keys.map(|it| ScalingName::of_key(Delta, aspect.as_ref(), it, true)));
            }
            _ => {}
        }
    }
    defined.append(&mut used);
    defined
}

impl ScalingName {
    fn of_key(kind: ItemKind, aspect: Option<&Name>, key: &Key, is_definition: bool) -> Self {
        let (aspect, name) = (aspect.cloned(), key.name.clone());
        Self { kind, aspect, name, is_definition, is_in_policy: key.origin == Origin::Template }
    }

    fn of_value(kind: ItemKind, aspect: Option<&Name>, field: &Field<String>) -> Option<Self> {
        let (aspect, name) = (aspect.cloned(), field.as_name()?);
        let is_in_policy = field.origin == Origin::Template;
        Some(Self { kind, aspect, name, is_definition: false, is_in_policy })
    }
}
