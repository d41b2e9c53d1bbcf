//! The views of a template, and the options that shape them.

mod facts;
mod find;
mod narrow;
mod order;
mod topology;
mod types;
mod workflow;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};
use toscope_model::value::EvalBudget;

pub use find::{Findings, Found, find};

use super::Diagram;
use toscope_check::Analysis;
use toscope_layout::Direction;
use toscope_model::types::short_name;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum View {
    #[default]
    Topology,
    Types,
    /// The waves of deployment.
    Order,
    Workflow(String),
}

impl std::str::FromStr for View {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match (text, text.strip_prefix("workflow:")) {
            (_, Some(name)) => Ok(Self::Workflow(name.into())),
            ("topology", _) => Ok(Self::Topology),
            ("types", _) => Ok(Self::Types),
            ("order", _) => Ok(Self::Order),
            _ => Err("the views are topology, types, order and workflow:NAME"),
        }
    }
}

/// Start from the default, and set what is wanted.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ViewOptions {
    /// For `None`, or a workflow that does not exist: the topology, or the types of a file that
    /// has only those.
    pub view: Option<View>,
    pub direction: Direction,
    /// The width of the pane for a height of 100.
    pub aspect: Option<u16>,
    /// Hosting as arrows. This and the rest are about the topology alone.
    pub flat: bool,
    pub collapse: Collapse,
    /// Hosts, and whether each is collapsed whatever `collapse` says.
    pub hosts: Vec<(String, bool)>,
    /// Leaves out all but this node, its guests, its neighbours and their hosts.
    pub focus: Option<String>,
    /// The relationship types that are left out, by their full names.
    pub hidden: Vec<String>,
}

/// Whether the outermost hosts hide their guests.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Collapse {
    /// Above 300 nodes.
    #[default]
    WhenLarge,
    Always,
    Never,
}

/// What there is to choose from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Views {
    pub workflows: Vec<String>,
    pub relationships: Vec<RelationshipCount>,
    pub has_hosts: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RelationshipCount {
    /// Empty for relationships without a type.
    pub type_name: String,
    pub short_name: String,
    pub count: usize,
    /// Whether nesting shows all of them.
    pub all_host: bool,
}

/// With the default options.
pub fn diagram(analysis: &Analysis) -> Diagram {
    diagram_with(analysis, &ViewOptions::default())
}

pub fn diagram_with(analysis: &Analysis, options: &ViewOptions) -> Diagram {
    diagram_within(analysis, &EvalBudget::default(), options)
}

fn diagram_within(analysis: &Analysis, budget: &EvalBudget, options: &ViewOptions) -> Diagram {
    let (types, topology) = (&analysis.types, &analysis.topology);
    let view = chosen_view(analysis, options.view.as_ref());
    let diagram = match &view {
        View::Topology => {
            topology::diagram(types, budget, topology, options.flat).narrowed(options)
        }
        View::Types => types::diagram(types, topology),
        View::Order => order::diagram(types, budget, topology),
        View::Workflow(name) => workflow::diagram(types, topology, name),
    };
    Diagram { view, direction: options.direction, aspect: options.aspect, ..diagram }
}

pub fn views(analysis: &Analysis) -> Views {
    let topology = &analysis.topology;
    let mut counts = IndexMap::<_, _, FxBuildHasher>::default();
    for (at, relationship) in topology.relationships.iter().enumerate() {
        let type_name = topology.relationship_type_name(&analysis.types, relationship);
        let entry = counts.entry(type_name).or_insert_with(|| RelationshipCount {
            type_name: type_name.into(),
            short_name: short_name(type_name).into(),
            count: 0,
            all_host: true,
        });
        entry.count += 1;
        entry.all_host &= topology.nodes[relationship.source].hosting == Some(at);
    }
    Views {
        workflows: topology.template.workflows.iter().map(|it| it.name.as_str().into()).collect(),
        relationships: counts.into_values().collect(),
        has_hosts: topology.nodes.iter().any(|node| node.hosting.is_some()),
    }
}

fn chosen_view(analysis: &Analysis, wanted: Option<&View>) -> View {
    let mut workflows = analysis.topology.template.workflows.iter();
    let wanted = wanted.filter(|view| match view {
        View::Workflow(name) => workflows.any(|it| it.name.as_str() == name),
        _ => true,
    });
    let file = &analysis.entry_unit().template;
    let has_only_types = analysis.topology.nodes.is_empty() && !file.types.is_empty();
    wanted.cloned().unwrap_or(if has_only_types { View::Types } else { View::Topology })
}
