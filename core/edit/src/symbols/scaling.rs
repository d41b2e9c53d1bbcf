//! The names that SOL001's policies define and use: those of aspects, levels and deltas.

use std::sync::Arc;

use toscope_model::nfv::{ScalingName, scaling_names};
use toscope_model::workspace::Unit;
use toscope_syntax::grammar::TopologyTemplate;

use super::collect::Collector;
use super::table::Usage;

impl Collector<'_> {
    pub fn scaling(&mut self, unit: &Unit, topology: &Arc<TopologyTemplate>) {
        for it in scaling_names(self.types, topology, unit.template.dialect) {
            let ScalingName { kind, aspect, name, is_definition, is_in_policy } = it;
            match (self.lookup(aspect.as_ref(), kind, &name), is_in_policy) {
                (None, true) if is_definition => self.define_in(aspect, kind, &name),
                (Some(id), true) if is_definition => self.note(id, &name, Usage::Definition),
                (Some(id), true) => self.note(id, &name, Usage::Scaling),
                (Some(id), false) => self.symbols.indirect_uses.push((id, name.span())),
                (None, _) => {}
            }
        }
    }
}
