//! The data types that no file defines (1.3, section 3.3; 2.0, TOSCA Built-In Types).

use super::{Schema, TypeId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Primitive {
    String,
    Integer,
    Float,
    Boolean,
    Timestamp,
    Null,
    Version,
    Range,
    List,
    Map,
    ScalarUnit(Quantity),
    Bytes,
    Nil,
    /// What the types with units of their own derive from.
    Scalar,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    Size,
    Time,
    Frequency,
    Bitrate,
}

/// Each with its name, and with the words for one of its values.
pub(super) const PRIMITIVES: [(Primitive, &str, &str); 17] = [
    (Primitive::String, "string", "a string"),
    (Primitive::Integer, "integer", "an integer"),
    (Primitive::Float, "float", "a number"),
    (Primitive::Boolean, "boolean", "`true` or `false`"),
    (Primitive::Timestamp, "timestamp", "a timestamp such as `2024-05-31T12:00:00Z`"),
    (Primitive::Null, "null", "null"),
    (Primitive::Version, "version", "a version such as `1.2.0`"),
    (Primitive::Range, "range", "a range such as `[1, 10]`"),
    (Primitive::List, "list", "a list"),
    (Primitive::Map, "map", "a map"),
    (Primitive::ScalarUnit(Quantity::Size), "scalar-unit.size", "a size such as `4 GB`"),
    (Primitive::ScalarUnit(Quantity::Time), "scalar-unit.time", "a time such as `30 s`"),
    (
        Primitive::ScalarUnit(Quantity::Frequency),
        "scalar-unit.frequency",
        "a frequency such as `2.4 GHz`",
    ),
    (
        Primitive::ScalarUnit(Quantity::Bitrate),
        "scalar-unit.bitrate",
        "a bit rate such as `100 Mbps`",
    ),
    (Primitive::Bytes, "bytes", "bytes in Base64"),
    (Primitive::Nil, "nil", "`null`"),
    (Primitive::Scalar, "scalar", "a number and a unit"),
];

impl Primitive {
    /// The primitives come first among the types, after the unknown one.
    pub fn id(self) -> TypeId {
        TypeId(PRIMITIVES.iter().position(|row| row.0 == self).map_or(0, |at| at as u32 + 1))
    }

    pub fn schema(self) -> Schema {
        Schema { ty: Some(self.id()), ..Schema::default() }
    }

    /// Whether the dialects with exact types have it, or else whether the others do.
    pub fn exists(self, exact_types: bool) -> bool {
        match self {
            Self::Bytes | Self::Nil | Self::Scalar => exact_types,
            Self::Null | Self::Range | Self::ScalarUnit(_) => !exact_types,
            _ => true,
        }
    }

    /// Whether its values are strings to YAML, and something more to TOSCA.
    pub fn is_written_as_string(self) -> bool {
        matches!(
            self,
            Self::Timestamp | Self::Version | Self::ScalarUnit(_) | Self::Bytes | Self::Scalar
        )
    }
    pub fn name(self) -> &'static str {
        PRIMITIVES.iter().find(|row| row.0 == self).map_or("", |row| row.1)
    }

    /// What a value of this type is, to follow "takes".
    pub fn value_description(self) -> &'static str {
        PRIMITIVES.iter().find(|row| row.0 == self).map_or("", |row| row.2)
    }
}
