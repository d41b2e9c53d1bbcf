//! What a shape of a compared diagram says of its changes.

use serde::{Deserialize, Serialize};

/// What has become of a node, an edge, a group or a policy. The first that applies is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum ChangeStatus {
    Added,
    Removed,
    Renamed,
    /// It has another host.
    Moved,
    Changed,
    /// A change elsewhere, such as that of a default, gives it another value.
    Affected,
    /// It is as it was, but hides nodes that are not.
    Inside,
    /// It only shows where a moved node was, or where that went.
    Trace,
}

/// The changes of one shape. They are numbered as they were given to [`compared`](crate::compared).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChangeMark {
    pub status: ChangeStatus,
    pub own: Vec<u32>,
    /// Those of the nodes that it hides.
    pub inside: Vec<u32>,
    /// The lines that its tooltip gains.
    pub(crate) notes: Vec<String>,
}

impl ChangeStatus {
    /// The value of `data-change`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Added => "added",
            Self::Removed => "removed",
            Self::Renamed => "renamed",
            Self::Moved => "moved",
            Self::Changed => "changed",
            Self::Affected => "affected",
            Self::Inside => "inside",
            Self::Trace => "trace",
        }
    }

    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Added => "Added",
            Self::Removed => "Removed",
            Self::Renamed => "Renamed",
            Self::Moved => "Moved",
            Self::Changed => "Changed",
            Self::Affected => "Affected",
            Self::Inside => "Changes inside",
            Self::Trace => "Was here",
        }
    }

    /// Whether the new side has nothing that it could stand for.
    pub(crate) fn is_gone(self) -> bool {
        matches!(self, Self::Removed | Self::Trace)
    }

    pub(crate) fn class(self) -> &'static str {
        match self {
            Self::Added => "dg-added",
            Self::Removed => "dg-removed",
            Self::Renamed | Self::Moved | Self::Changed => "dg-changed",
            Self::Affected => "dg-affected",
            Self::Inside => "dg-holding",
            Self::Trace => "dg-trace",
        }
    }

    /// Path data around the origin, so that no font decides how it looks.
    pub(crate) fn glyph(self) -> Option<&'static str> {
        Some(match self {
            Self::Added => "M-4 0h8M0-4v8",
            Self::Removed => "M-4 0h8",
            Self::Renamed => "M-3.5 4L0-4l3.5 8M-2 1.5h4",
            Self::Moved => "M-4 0h8M1-3l3 3l-3 3",
            Self::Changed | Self::Affected => "M-4.5 1q2.2-4.5 4.5-1t4.5-1",
            Self::Inside | Self::Trace => return None,
        })
    }
}

impl ChangeMark {
    pub(crate) fn new(status: ChangeStatus) -> Box<Self> {
        Box::new(Self { status, own: Vec::new(), inside: Vec::new(), notes: Vec::new() })
    }
}

pub(crate) fn status(mark: &Option<Box<ChangeMark>>) -> Option<ChangeStatus> {
    mark.as_ref().map(|it| it.status)
}

pub(crate) fn is_gone(mark: &Option<Box<ChangeMark>>) -> bool {
    status(mark).is_some_and(ChangeStatus::is_gone)
}

/// Has the mark of a box or an arrow count the changes of one that it stands for.
pub(crate) fn absorb(outer: &mut Option<Box<ChangeMark>>, hidden: Option<&ChangeMark>) {
    let Some(ChangeMark { own, inside, .. }) = hidden else { return };
    if !own.is_empty() || !inside.is_empty() {
        let outer = outer.get_or_insert_with(|| ChangeMark::new(ChangeStatus::Inside));
        outer.inside.extend(own.iter().chain(inside));
    }
}

pub(crate) fn count_of_changes(count: usize) -> String {
    format!("{count} change{}", if count == 1 { "" } else { "s" })
}
