//! The families of box, with the icon, the style class and the name of each.

use serde::{Deserialize, Serialize};

/// Chooses a box's icon and colour.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum NodeFamily {
    Compute,
    Storage,
    Network,
    Database,
    Software,
    Application,
    Container,
    LoadBalancer,
    Vnf,
    Vdu,
    ConnectionPoint,
    VirtualLink,
    #[default]
    Other,
    Data,
    Artifact,
    Capability,
    Interface,
    Relationship,
    Group,
    Policy,
    Wave,
    Cycle,
}

impl NodeFamily {
    /// Path data, to be stroked, for a square tile of 30 pixels whose corner is at the origin.
    pub fn icon(self) -> &'static str {
        match self {
            // Two rack units.
            Self::Compute => {
                "M9.5 8.5h11a1 1 0 0 1 1 1v3a1 1 0 0 1-1 1h-11a1 1 0 0 1-1-1v-3a1 1 0 0 1 1-1z\
                 M9.5 16.5h11a1 1 0 0 1 1 1v3a1 1 0 0 1-1 1h-11a1 1 0 0 1-1-1v-3a1 1 0 0 1 1-1z\
                 M11.3 11h.4M11.3 19h.4"
            }
            // A disk drive.
            Self::Storage => "M8 15.5l2.5-6h9l2.5 6v4a1 1 0 0 1-1 1H9a1 1 0 0 1-1-1zh14M18 18h1",
            // A globe.
            Self::Network => {
                "M8 15a7 7 0 0 1 14 0a7 7 0 0 1-14 0h14M15 8c-4 4-4 10 0 14c4-4 4-10 0-14"
            }
            // A drum.
            Self::Database => {
                "M9 10.5a6 2.5 0 0 1 12 0a6 2.5 0 0 1-12 0v9a6 2.5 0 0 0 12 0v-9\
                 M9 15a6 2.5 0 0 0 12 0"
            }
            // A parcel.
            Self::Software => "M15 8l6.2 3.5v7L15 22l-6.2-3.5v-7zM8.8 11.5L15 15l6.2-3.5M15 15v7",
            // A window.
            Self::Application => {
                "M9.5 9h11a1.5 1.5 0 0 1 1.5 1.5v9a1.5 1.5 0 0 1-1.5 1.5h-11A1.5 1.5 0 0 1 8 19.5\
                 v-9A1.5 1.5 0 0 1 9.5 9zM8 13h14"
            }
            // A freight container.
            Self::Container => "M7.5 10h15v10h-15zM11.5 13v4M15 13v4M18.5 13v4",
            // One line that forks into three.
            Self::LoadBalancer => "M15 8.5v13M9 21.5V17a2 2 0 0 1 2-2h8a2 2 0 0 1 2 2v4.5M13 8.5h4",
            // A diamond.
            Self::Other => "M15 8l7 7-7 7-7-7zM14.8 15h.4",

            // A hexagon around a function's arrow.
            Self::Vnf => {
                "M11.3 8.5h7.4L22.5 15l-3.8 6.5h-7.4L7.5 15zM12 15h6m-2.3-2.5L18 15l-2.3 2.5"
            }
            // A chip.
            Self::Vdu => {
                "M11.5 10.5h7a1 1 0 0 1 1 1v7a1 1 0 0 1-1 1h-7a1 1 0 0 1-1-1v-7a1 1 0 0 1 1-1z\
                 M13 8v2.5M17 8v2.5M13 19.5V22M17 19.5V22M8 13h2.5M8 17h2.5M19.5 13H22M19.5 17H22"
            }
            // A socket on a line.
            Self::ConnectionPoint => {
                "M11.5 15a3.5 3.5 0 0 1 7 0a3.5 3.5 0 0 1-7 0H7.5M18.5 15h4M14.8 15h.4"
            }
            // A bus with taps.
            Self::VirtualLink => {
                "M7.5 15h15M11 15v-4M19 15v-4M15 15v4M9.5 10h3M17.5 10h3M13.5 20h3"
            }
            // Braces.
            Self::Data => {
                "M12.5 9c-3.5 0-.5 6-4 6c3.5 0 .5 6 4 6M17.5 9c3.5 0 .5 6 4 6c-3.5 0-.5 6-4 6"
            }
            // A sheet of paper.
            Self::Artifact => "M10 8.5h6.5L20 12v9.5H10zM16 8.5v4h4",
            // A plug.
            Self::Capability => "M10.5 12h9v2.5a4.5 4.5 0 0 1-9 0zM13 12V8.5M17 12V8.5M15 19v3",
            // A prompt.
            Self::Interface => "M9.5 11l4 4-4 4M15.5 19.5H21",
            // An arrow from a dot.
            Self::Relationship => {
                "M8 15a2 2 0 0 1 4 0a2 2 0 0 1-4 0M12 15h10m-3.5-3.5L22 15l-3.5 3.5"
            }
            // Two frames.
            Self::Group => "M8.5 8.5h9v9h-9zM12.5 21.5h9v-9",
            // A shield.
            Self::Policy => "M15 8l6 2.2v4.3c0 3.5-2.4 6-6 7.5c-3.6-1.5-6-4-6-7.5v-4.3z",
            // Layers.
            Self::Wave => "M15 8.5l7 3.5-7 3.5L8 12zM8 15.5l7 3.5 7-3.5M8 18.8l7 3.5 7-3.5",
            // Two arrows that chase each other.
            Self::Cycle => {
                "M9 14a6.1 6.1 0 0 1 11-2.5M20.5 8v4h-4M21 16a6.1 6.1 0 0 1-11 2.5M9.5 22v-4h4"
            }
        }
    }

    /// The class that gives `dg-tile` and `dg-icon` elements inside it the family's colours.
    pub fn class(self) -> &'static str {
        self.names().0
    }

    /// As the legend calls it.
    pub fn title(self) -> &'static str {
        self.names().1
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Compute => ("dg-compute", "Compute"),
            Self::Storage => ("dg-storage", "Storage"),
            Self::Network => ("dg-network", "Network"),
            Self::Database => ("dg-database", "Database"),
            Self::Software => ("dg-software", "Software"),
            Self::Application => ("dg-application", "Application"),
            Self::Container => ("dg-container", "Container"),
            Self::LoadBalancer => ("dg-load-balancer", "Load balancer"),
            Self::Vnf => ("dg-software", "VNF"),
            Self::Vdu => ("dg-application", "VDU"),
            Self::ConnectionPoint => ("dg-load-balancer", "Connection point"),
            Self::VirtualLink => ("dg-network", "Virtual link"),
            Self::Other => ("dg-other", "Other node"),
            Self::Data => ("dg-storage", "Data type"),
            Self::Artifact => ("dg-other", "Artifact type"),
            Self::Capability => ("dg-load-balancer", "Capability type"),
            Self::Interface => ("dg-compute", "Interface type"),
            Self::Relationship => ("dg-network", "Relationship type"),
            Self::Group => ("dg-database", "Group"),
            Self::Policy => ("dg-container", "Policy"),
            Self::Wave => ("dg-other", "Wave"),
            Self::Cycle => ("dg-storage", "Held up by a cycle"),
        }
    }
}
