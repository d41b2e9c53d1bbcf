//! The rules for a Cloudify blueprint, which take the place of the standard's.
//!
//! What Cloudify's parser refuses is an error. What it accepts is at most a warning.

mod definitions;
mod groups;
mod nodes;
mod operations;

use toscope_model::topology::Topology;

use self::operations::Plugins;
use super::context::Context;

impl<'a> Context<'a> {
    pub(super) fn blueprint(&mut self, topology: &'a Topology) {
        let plugins = &mut Plugins::of(self.types);
        self.blueprint_parameters(topology);
        self.blueprint_nodes(topology, plugins);
        self.blueprint_groups(topology);
        self.blueprint_workflows(plugins);
    }
}
