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

/// Start from the default, and set what is wanted.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ViewOptions {
    /// For `None`, or a workflow that does not exist: the network of an NFV descriptor, the types
    /// of a file that has only those, or else the topology. With `flat`, `focus` or another
    /// direction, a descriptor gets the topology too.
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
    /// The relationship types that are left out, by their full names.
    pub hidden: Vec<String>,
    /// Nodes, each with the name of the topology to draw in it. The others get the one that their
    /// values choose, or else the first.
    #[serde(default)]
    pub substitutes: Vec<(ItemPath, String)>,
}

impl ViewOptions {
    /// Whether they ask for something that the network view cannot do.
    pub(crate) fn are_for_arrows(&self) -> bool {
        self.flat || self.focus.is_some() || self.direction != Direction::Down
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
