//! One keyname of one kind of definition, with all that toscope knows about it.

use super::shape::Shape;
use crate::standard_version::{Release, StandardVersion};

#[derive(Debug)]
pub struct Keyname {
    pub(crate) name: &'static str,
    pub(crate) availability: Availability,
    pub(crate) v2_status: V2Status,
    pub(crate) shape: Shape,
    /// One line, for completion and hover.
    pub(crate) documentation: &'static str,
    pub(crate) shape_in_types: Option<Shape>,
    pub(crate) shape_in_2_0: Option<Shape>,
    pub(crate) read_as: Option<&'static str>,
}

/// Which of the dialects before 2.0 have a keyname.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Availability {
    Since(StandardVersion),
    /// From this version of a vendor's own language on.
    SinceRelease(Release),
    /// No standard has it, but real tools accept it and its meaning is clear. It gets a warning.
    Nonstandard,
    /// The same, until this version took it up.
    NonstandardBefore(StandardVersion),
    DeprecatedIn(StandardVersion),
    /// It is read and completed, but left out where a message lists the keynames.
    Unlisted,
}

pub const ALWAYS: Availability = Availability::Since(StandardVersion::V1_0);

/// What 2.0 makes of a keyname.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum V2Status {
    Kept,
    /// Not in its tables, but its examples or its test suite still have it. With a hint.
    Tolerated(&'static str),
    Renamed(&'static str),
    /// Its value is written in another way now, which the reader of that value shows.
    Reshaped,
    /// With a hint on what took its place.
    Removed(&'static str),
    /// It is unknown, like any other word.
    Absent,
}

pub const fn row(
    name: &'static str,
    availability: Availability,
    v2_status: V2Status,
    shape: Shape,
    documentation: &'static str,
) -> Keyname {
    Keyname {
        name,
        availability,
        v2_status,
        shape,
        documentation,
        shape_in_types: None,
        shape_in_2_0: None,
        read_as: None,
    }
}

impl Keyname {
    /// For a keyname that defines in a type what it assigns in a template.
    pub const fn shape_in_types(self, shape: Shape) -> Self {
        Self { shape_in_types: Some(shape), ..self }
    }

    pub const fn shape_in_2_0(self, shape: Shape) -> Self {
        Self { shape_in_2_0: Some(shape), ..self }
    }

    /// Has a vendor's keyname read as this one of the standard, unless that is written too.
    pub const fn read_as(self, name: &'static str) -> Self {
        Self { read_as: Some(name), ..self }
    }

    pub(crate) fn is_new_in_2_0(&self) -> bool {
        self.availability == Availability::Since(StandardVersion::V2_0)
    }
}
