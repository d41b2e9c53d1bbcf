//! The icon, the style class and the name of each family of box.

use toscope_model::family::NodeFamily;

/// Path data, to be stroked, for a square tile of 30 pixels whose corner is at the origin.
pub fn path(family: NodeFamily) -> &'static str {
    match family {
        // Two rack units.
        NodeFamily::Compute => {
            "M9.5 8.5h11a1 1 0 0 1 1 1v3a1 1 0 0 1-1 1h-11a1 1 0 0 1-1-1v-3a1 1 0 0 1 1-1z\
                 M9.5 16.5h11a1 1 0 0 1 1 1v3a1 1 0 0 1-1 1h-11a1 1 0 0 1-1-1v-3a1 1 0 0 1 1-1z\
                 M11.3 11h.4M11.3 19h.4"
        }
        // A disk drive.
        NodeFamily::Storage => "M8 15.5l2.5-6h9l2.5 6v4a1 1 0 0 1-1 1H9a1 1 0 0 1-1-1zh14M18 18h1",
        // A globe.
        NodeFamily::Network => {
            "M8 15a7 7 0 0 1 14 0a7 7 0 0 1-14 0h14M15 8c-4 4-4 10 0 14c4-4 4-10 0-14"
        }
        // A drum.
        NodeFamily::Database => {
            "M9 10.5a6 2.5 0 0 1 12 0a6 2.5 0 0 1-12 0v9a6 2.5 0 0 0 12 0v-9\
                 M9 15a6 2.5 0 0 0 12 0"
        }
        // A parcel.
        NodeFamily::Software => "M15 8l6.2 3.5v7L15 22l-6.2-3.5v-7zM8.8 11.5L15 15l6.2-3.5M15 15v7",
        // A window.
        NodeFamily::Application => {
            "M9.5 9h11a1.5 1.5 0 0 1 1.5 1.5v9a1.5 1.5 0 0 1-1.5 1.5h-11A1.5 1.5 0 0 1 8 19.5\
                 v-9A1.5 1.5 0 0 1 9.5 9zM8 13h14"
        }
        // A freight container.
        NodeFamily::Container => "M7.5 10h15v10h-15zM11.5 13v4M15 13v4M18.5 13v4",
        // One line that forks into three.
        NodeFamily::LoadBalancer => {
            "M15 8.5v13M9 21.5V17a2 2 0 0 1 2-2h8a2 2 0 0 1 2 2v4.5M13 8.5h4"
        }
        // A diamond.
        NodeFamily::Other => "M15 8l7 7-7 7-7-7zM14.8 15h.4",

        // A hexagon around a function's arrow.
        NodeFamily::Vnf => {
            "M11.3 8.5h7.4L22.5 15l-3.8 6.5h-7.4L7.5 15zM12 15h6m-2.3-2.5L18 15l-2.3 2.5"
        }
        // A chip.
        NodeFamily::Vdu => {
            "M11.5 10.5h7a1 1 0 0 1 1 1v7a1 1 0 0 1-1 1h-7a1 1 0 0 1-1-1v-7a1 1 0 0 1 1-1z\
                 M13 8v2.5M17 8v2.5M13 19.5V22M17 19.5V22M8 13h2.5M8 17h2.5M19.5 13H22M19.5 17H22"
        }
        // A socket on a line.
        NodeFamily::ConnectionPoint => {
            "M11.5 15a3.5 3.5 0 0 1 7 0a3.5 3.5 0 0 1-7 0H7.5M18.5 15h4M14.8 15h.4"
        }
        // A bus with taps.
        NodeFamily::VirtualLink => {
            "M7.5 15h15M11 15v-4M19 15v-4M15 15v4M9.5 10h3M17.5 10h3M13.5 20h3"
        }
        // Braces.
        NodeFamily::Data => {
            "M12.5 9c-3.5 0-.5 6-4 6c3.5 0 .5 6 4 6M17.5 9c3.5 0 .5 6 4 6c-3.5 0-.5 6-4 6"
        }
        // A sheet of paper.
        NodeFamily::Artifact => "M10 8.5h6.5L20 12v9.5H10zM16 8.5v4h4",
        // A plug.
        NodeFamily::Capability => "M10.5 12h9v2.5a4.5 4.5 0 0 1-9 0zM13 12V8.5M17 12V8.5M15 19v3",
        // A prompt.
        NodeFamily::Interface => "M9.5 11l4 4-4 4M15.5 19.5H21",
        // An arrow from a dot.
        NodeFamily::Relationship => {
            "M8 15a2 2 0 0 1 4 0a2 2 0 0 1-4 0M12 15h10m-3.5-3.5L22 15l-3.5 3.5"
        }
        // Two frames.
        NodeFamily::Group => "M8.5 8.5h9v9h-9zM12.5 21.5h9v-9",
        // A shield.
        NodeFamily::Policy => "M15 8l6 2.2v4.3c0 3.5-2.4 6-6 7.5c-3.6-1.5-6-4-6-7.5v-4.3z",
        // Layers.
        NodeFamily::Wave => "M15 8.5l7 3.5-7 3.5L8 12zM8 15.5l7 3.5 7-3.5M8 18.8l7 3.5 7-3.5",
        // Two arrows that chase each other.
        NodeFamily::Cycle => {
            "M9 14a6.1 6.1 0 0 1 11-2.5M20.5 8v4h-4M21 16a6.1 6.1 0 0 1-11 2.5M9.5 22v-4h4"
        }
    }
}

/// The class that gives `dg-tile` and `dg-icon` elements inside it the family's colours.
pub fn class(family: NodeFamily) -> &'static str {
    names(family).0
}

/// As the legend calls it.
pub fn title(family: NodeFamily) -> &'static str {
    names(family).1
}

fn names(family: NodeFamily) -> (&'static str, &'static str) {
    match family {
        NodeFamily::Compute => ("dg-compute", "Compute"),
        NodeFamily::Storage => ("dg-storage", "Storage"),
        NodeFamily::Network => ("dg-network", "Network"),
        NodeFamily::Database => ("dg-database", "Database"),
        NodeFamily::Software => ("dg-software", "Software"),
        NodeFamily::Application => ("dg-application", "Application"),
        NodeFamily::Container => ("dg-container", "Container"),
        NodeFamily::LoadBalancer => ("dg-load-balancer", "Load balancer"),
        NodeFamily::Vnf => ("dg-software", "VNF"),
        NodeFamily::Vdu => ("dg-application", "VDU"),
        NodeFamily::ConnectionPoint => ("dg-load-balancer", "Connection point"),
        NodeFamily::VirtualLink => ("dg-network", "Virtual link"),
        NodeFamily::Other => ("dg-other", "Other node"),
        NodeFamily::Data => ("dg-storage", "Data type"),
        NodeFamily::Artifact => ("dg-other", "Artifact type"),
        NodeFamily::Capability => ("dg-load-balancer", "Capability type"),
        NodeFamily::Interface => ("dg-compute", "Interface type"),
        NodeFamily::Relationship => ("dg-network", "Relationship type"),
        NodeFamily::Group => ("dg-database", "Group"),
        NodeFamily::Policy => ("dg-container", "Policy"),
        NodeFamily::Wave => ("dg-other", "Wave"),
        NodeFamily::Cycle => ("dg-storage", "Held up by a cycle"),
    }
}
