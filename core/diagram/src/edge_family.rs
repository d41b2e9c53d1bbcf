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
    Next,
    Success,
    Failure,
    /// From a policy.
    Target,
    /// From a group.
    Member,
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
        let [.., before, tip] = *points else { return String::new() };
        let sign = |value: f64| if value == 0.0 { 0.0 } else { value.signum() };
        let (x, y) = (sign(before.x - tip.x), sign(before.y - tip.y));
        let corner = |&(back, side): &(f64, f64)| {
            format!("L{} {}", tip.x + back * x + side * y, tip.y + back * y + side * x)
        };
        let outline = match self.row().2 {
            Some(corners) => corners.iter().map(corner).collect(),
            None => format!("a4 4 0 0 1 {} {}A4 4 0 0 1 {} {}", 8.0 * x, 8.0 * y, tip.x, tip.y),
        };
        format!("M{} {} {outline}Z", tip.x, tip.y)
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
            Self::Next => ("dg-plain", "Is followed by", Some(TRIANGLE)),
            Self::Success => ("dg-success", "On success", Some(TRIANGLE)),
            Self::Failure => ("dg-failure", "On failure", Some(BARB)),
            Self::Target => ("dg-plain", "Applies to", Some(TRIANGLE)),
            Self::Member => ("dg-plain", "Has the member", Some(DIAMOND)),
        }
    }
}
