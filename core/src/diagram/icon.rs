//! The icon and the style class of each family of node.

use super::model::NodeFamily;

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
        }
    }

    /// The class that gives `dg-tile` and `dg-icon` elements inside it the family's colours.
    pub fn class(self) -> &'static str {
        match self {
            Self::Compute => "dg-compute",
            Self::Storage => "dg-storage",
            Self::Network => "dg-network",
            Self::Database => "dg-database",
            Self::Software => "dg-software",
            Self::Application => "dg-application",
            Self::Container => "dg-container",
            Self::LoadBalancer => "dg-load-balancer",
            Self::Other => "dg-other",
        }
    }
}
