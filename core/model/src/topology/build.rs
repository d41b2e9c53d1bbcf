//! Makes the topology of a template, and gives its inputs their values.

use std::sync::{Arc, OnceLock};

use petgraph::graph::DiGraph;
use rustc_hash::FxHashMap;
use toscope_base::TypeKind;
use toscope_base::diagnostic::Report;
use toscope_syntax::dialect::Dialect;
use toscope_syntax::grammar::{Template, TopologyTemplate};

use super::expansion_budget::ExpansionBudget;
use super::{Topology, TopologyNode, copy, template_type};
use crate::types::{Members, Primitive, TypeId, Types};
use crate::workspace::InputValue;

impl Topology {
    pub fn new(
        template: Arc<TopologyTemplate>,
        dialect: &'static Dialect,
        types: &Types,
        report: &mut Report,
    ) -> Self {
        let index = |all: &[Arc<Template>]| {
            all.iter().enumerate().map(|(at, it)| (it.name.clone(), at)).collect()
        };
        let (node_names, relationship_names) =
            (index(&template.nodes), index(&template.relationships));
        let expansion = &mut ExpansionBudget::default();
        let nodes = copy::expand(&template.nodes, &node_names, "node", dialect, expansion, report);
        let node = |template: Arc<Template>| {
            let ty = template_type(types, TypeKind::Node, &template);
            let fits = expansion.admits(types[ty].weight(), template.name.span());
            let ty = if fits { ty } else { TypeId::UNKNOWN };
            TopologyNode { ty, template, hosting: None, relationships: 0..0 }
        };
        let groups = template.groups.iter().enumerate().rev();
        let mut topology = Topology {
            dialect,
            inputs: types.properties(&Members::default(), &template.inputs, None),
            outputs: types.properties(&Members::default(), &template.outputs, None),
            nodes: nodes.into_iter().map(node).collect(),
            bound: FxHashMap::default(),
            passed: FxHashMap::default(),
            allocated: Default::default(),
            secret_inputs: OnceLock::new(),
            relationships: Vec::new(),
            relationship_templates: copy::expand(
                &template.relationships,
                &relationship_names,
                "relationship",
                dialect,
                expansion,
                report,
            ),
            is_fully_expanded: true,
            node_names,
            group_names: groups.map(|(at, it)| (it.name.clone(), at)).collect(),
            relationship_names,
            graph: DiGraph::default(),
            template,
        };
        topology.relate(types, expansion);
        topology.is_fully_expanded = expansion.error().map(|error| report.push(error)).is_none();
        topology.assign_hosts(report);
        topology
    }

    /// Later values win over earlier ones.
    pub fn bind(&mut self, types: &Types, given: &[InputValue]) {
        for given in given {
            let Some(input) = self.inputs.get(&given.name) else { continue };
            let holds_text = types.primitive(&input.schema) == Some(Primitive::String);
            match if holds_text { Some(&given.as_text) } else { given.as_yaml.as_ref().ok() }
                .filter(|it| !it.is_null())
            {
                Some(value) => self.bound.insert(input.name().clone(), value.clone()),
                None => self.bound.remove(input.name()),
            };
        }
    }
}
