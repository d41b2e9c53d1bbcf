//! The families of arrow, with the head, the style class and the name of each.

use serde::{Deserialize, Serialize};
use toscope_layout::Point;

/// Chooses an arrow's line and head. No two in one view differ by colour alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum EdgeFamily {
    Hosting,
    Connection,
    Dependency,
    Attachment,
    Link,
    Other,
    Derivation,
    Requirement,
    Capability,
    /// From a type to that of a property, an attribute or an interface.
    Holding,
    Next,
    Success,
    Failure,
    /// From a policy.
    Target,
    /// From a group.
    Member,
    /// From what reads a value to what has it.
    Reading,
    /// Between a node and a member that the substitution mappings expose.
    Exposure,
}

/// The corners of a head: how far back from the tip, and how far to the side.
type Head = &'static [(f64, f64)];

const TRIANGLE: Head = &[(8.0, -4.5), (8.0, 4.5)];
const BROAD: Head = &[(10.0, -6.0), (10.0, 6.0)];
const BARB: Head = &[(9.0, -5.0), (6.0, 0.0), (9.0, 5.0)];
const DIAMOND: Head = &[(5.5, -4.5), (11.0, 0.0), (5.5, 4.5)];
const SQUARE: Head = &[(0.0, -4.0), (8.0, -4.0), (8.0, 4.0), (0.0, 4.0)];

impl EdgeFamily {
    pub fn class(self) -> &'static str {
        self.row().0
    }

    /// As the legend calls it.
    pub fn title(self) -> &'static str {
        self.row().1
    }

    /// Path data of the head at the last point of a route. It starts at the tip.
    pub(crate) fn head(self, points: &[Point]) -> String {
        self.scaled_head(points, 1.0)
    }

    pub(crate) fn scaled_head(self, points: &[Point], scale: f64) -> String {
        let [.., before, tip] = *points else { return String::new() };
        let head = outline(self.row().2, before, tip, scale);
        // As in UML, the diamond is at the whole.
        if self == Self::Holding {
            head + &outline(Some(DIAMOND), points[1], points[0], scale)
        } else {
            head
        }
    }

    /// A head of `None` is round.
    fn row(self) -> (&'static str, &'static str, Option<Head>) {
        match self {
            Self::Hosting => ("dg-hosting", "Hosted on", Some(DIAMOND)),
            Self::Connection => ("dg-connection", "Connects to", Some(TRIANGLE)),
            Self::Dependency => ("dg-dependency", "Depends on", Some(BARB)),
            Self::Attachment => ("dg-attachment", "Attaches or binds to", Some(SQUARE)),
            Self::Link => ("dg-link", "Links to", None),
            Self::Other => ("dg-plain", "Other relationship", Some(BARB)),
            Self::Derivation => ("dg-derivation", "Derives from", Some(BROAD)),
            Self::Requirement => ("dg-requirement", "Requires", Some(BARB)),
            Self::Capability => ("dg-offer", "Has the capability", None),
            Self::Holding => ("dg-holding", "Holds", Some(BARB)),
            Self::Reading => ("dg-reading", "Reads a value of", Some(BARB)),
            Self::Exposure => ("dg-exposure", "Substitution mapping", Some(TRIANGLE)),
            Self::Next => ("dg-plain", "Is followed by", Some(TRIANGLE)),
            Self::Success => ("dg-success", "On success", Some(TRIANGLE)),
            Self::Failure => ("dg-failure", "On failure", Some(BARB)),
            Self::Target => ("dg-plain", "Applies to", Some(TRIANGLE)),
            Self::Member => ("dg-plain", "Has the member", Some(DIAMOND)),
        }
    }
}

fn outline(head: Option<Head>, before: Point, tip: Point, scale: f64) -> String {
    let sign = |value: f64| if value == 0.0 { 0.0 } else { scale.copysign(value) };
    let (x, y) = (sign(before.x - tip.x), sign(before.y - tip.y));
    let corner = |&(back, side): &(f64, f64)| {
        format!("L{} {}", tip.x + back * x + side * y, tip.y + back * y + side * x)
    };
    let outline = match head {
        Some(corners) => corners.iter().map(corner).collect(),
        None => {
            let r = 4.0 * scale;
            format!("a{r} {r} 0 0 1 {} {}A{r} {r} 0 0 1 {} {}", 8.0 * x, 8.0 * y, tip.x, tip.y)
        }
    };
    format!("M{} {} {outline}Z", tip.x, tip.y)
}
