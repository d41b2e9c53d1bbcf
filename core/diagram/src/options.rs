//! Which view a diagram shows, and how.

use serde::{Deserialize, Serialize};
use toscope_base::ItemPath;
use toscope_layout::Direction;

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
    /// Machines with their ports on virtual links, inside the network function that they make up.
    Network,
}

impl std::str::FromStr for View {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match (text, text.strip_prefix("workflow:")) {
            (_, Some(name)) => Ok(Self::Workflow(name.into())),
            ("topology", _) => Ok(Self::Topology),
            ("network", _) => Ok(Self::Network),
            ("types", _) => Ok(Self::Types),
            ("order", _) => Ok(Self::Order),
            _ => Err("the views are topology, network, types, order and workflow:NAME"),
        }
    }
}

impl std::fmt::Display for View {
    /// As it is parsed.
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Topology => out.write_str("topology"),
            Self::Types => out.write_str("types"),
            Self::Order => out.write_str("order"),
            Self::Network => out.write_str("network"),
            Self::Workflow(name) => write!(out, "workflow:{name}"),
        }
    }
}

/// Start from the default, and set what is wanted.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ViewOptions {
    /// For `None`, or a workflow that does not exist: the network of an NFV descriptor, the types
    /// of a file that has only those, or else the topology. With `flat`, `focus`, `values` or
    /// another direction, a descriptor gets the topology too.
    pub view: Option<View>,
    /// The file whose topology is drawn in the place of the entry file's, if the analysis has it.
    /// The paths of its items then name no file.
    pub file: Option<String>,
    pub direction: Direction,
    /// The width of the pane for a height of 100.
    pub aspect: Option<u16>,
    /// Hosting as arrows. This, `focus` and `hidden` are about the topology view alone.
    pub flat: bool,
    pub collapse: Collapse,
    /// Hosts and substituted nodes, and whether each is collapsed whatever `collapse` says. A node
    /// inside a substitute is named after those around it, as in `vnf › server`.
    pub hosts: Vec<(String, bool)>,
    /// Leaves out all but this node, its hosted nodes, its neighbours and their hosts.
    pub focus: Option<String>,
    /// Nodes that are left out of the topology view, with all that they host. Named as in `hosts`.
    #[serde(default)]
    pub hidden_nodes: Vec<String>,
    /// The named view that these come from. It draws nothing.
    #[serde(default)]
    pub name: Option<String>,
    /// The relationship types that are left out, by their full names.
    pub hidden: Vec<String>,
    /// Nodes, each with the name of the topology to draw in it. The others get the one that their
    /// values choose, or else the first.
    #[serde(default)]
    pub substitutes: Vec<(ItemPath, String)>,
    /// About the topology view alone.
    #[serde(default)]
    pub bundling: Bundling,
    /// Adds to the topology view who reads whose values by functions, with the inputs and outputs.
    #[serde(default)]
    pub values: bool,
    /// Leaves out of the topology view what the substitution mappings expose.
    #[serde(default)]
    pub hide_mappings: bool,
    /// Boxes have their own names, and not the display names in their metadata.
    #[serde(default)]
    pub real_names: bool,
    /// What the types view starts from.
    #[serde(default)]
    pub type_set: TypeSet,
    /// Full or short names of types that it adds, each with all its members and its neighbours.
    #[serde(default)]
    pub types: Vec<String>,
}

impl ViewOptions {
    /// Whether they ask for something that the network view cannot do.
    pub(crate) fn are_for_arrows(&self) -> bool {
        self.flat
            || !self.hidden_nodes.is_empty()
            || self.values
            || self.focus.is_some()
            || self.direction != Direction::Down
    }
}

/// Whether the outermost hosts hide their hosted nodes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Collapse {
    /// Above 300 nodes. Substitutes within substitutes are collapsed above 60.
    #[default]
    WhenLarge,
    Always,
    Never,
}

/// Whether the nodes stand in a grid with their edges in bundles, and not in layers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Bundling {
    /// If so many edges would cross that none could be followed.
    #[default]
    WhenDense,
    Always,
    Never,
}

/// Which types the types view shows, besides [those that are chosen](ViewOptions::types).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum TypeSet {
    /// The file's own, if they are few; or else those that a topology uses; or else the principal
    /// ones of a library.
    #[default]
    Usual,
    /// No others, unless none is chosen.
    Chosen,
    /// All that the file defines, imports or uses.
    All,
}
