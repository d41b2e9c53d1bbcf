//! The functions of the standard, by name.

use crate::standard_version::StandardVersion;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    GetInput,
    GetProperty,
    GetAttribute,
    GetOperationOutput,
    GetNodesOfType,
    GetArtifact,
    Value,
    NodeIndex,
    RelationshipIndex,
    AvailableAllocation,
    And,
    Or,
    Not,
    Xor,
    Equal,
    GreaterThan,
    GreaterOrEqual,
    LessThan,
    LessOrEqual,
    InRange,
    ValidValues,
    Matches,
    HasSuffix,
    HasPrefix,
    Contains,
    HasEntry,
    HasKey,
    HasAllEntries,
    HasAllKeys,
    HasAnyEntry,
    HasAnyKey,
    Length,
    Concat,
    Join,
    Token,
    Union,
    Intersection,
    Sum,
    Difference,
    Product,
    Quotient,
    Remainder,
    Round,
    Floor,
    Ceil,
    /// Cloudify's, as are the next five.
    Merge,
    StringFind,
    StringReplace,
    StringSplit,
    StringLower,
    StringUpper,
    /// One that the dialect, a file or an orchestrator adds.
    Extra,
}

/// Those of 1.x.
pub(crate) const INTRINSIC: &[(&str, Function)] = &[
    ("get_input", Function::GetInput),
    ("get_property", Function::GetProperty),
    ("get_attribute", Function::GetAttribute),
    ("concat", Function::Concat),
    ("join", Function::Join),
    ("token", Function::Token),
    ("get_operation_output", Function::GetOperationOutput),
    ("get_nodes_of_type", Function::GetNodesOfType),
    ("get_artifact", Function::GetArtifact),
];

/// Those of 2.0.
pub(crate) const BUILT_IN: &[(&str, Function)] = &[
    ("$get_input", Function::GetInput),
    ("$get_property", Function::GetProperty),
    ("$get_attribute", Function::GetAttribute),
    ("$get_artifact", Function::GetArtifact),
    ("$value", Function::Value),
    ("$node_index", Function::NodeIndex),
    ("$relationship_index", Function::RelationshipIndex),
    ("$available_allocation", Function::AvailableAllocation),
    ("$and", Function::And),
    ("$or", Function::Or),
    ("$not", Function::Not),
    ("$xor", Function::Xor),
    ("$equal", Function::Equal),
    ("$greater_than", Function::GreaterThan),
    ("$greater_or_equal", Function::GreaterOrEqual),
    ("$less_than", Function::LessThan),
    ("$less_or_equal", Function::LessOrEqual),
    // The standard does not define it, but its examples use it.
    ("$in_range", Function::InRange),
    ("$valid_values", Function::ValidValues),
    ("$matches", Function::Matches),
    ("$has_suffix", Function::HasSuffix),
    ("$has_prefix", Function::HasPrefix),
    ("$contains", Function::Contains),
    ("$has_entry", Function::HasEntry),
    ("$has_key", Function::HasKey),
    ("$has_all_entries", Function::HasAllEntries),
    ("$has_all_keys", Function::HasAllKeys),
    ("$has_any_entry", Function::HasAnyEntry),
    ("$has_any_key", Function::HasAnyKey),
    ("$length", Function::Length),
    ("$concat", Function::Concat),
    ("$join", Function::Join),
    ("$token", Function::Token),
    ("$union", Function::Union),
    ("$intersection", Function::Intersection),
    ("$sum", Function::Sum),
    ("$difference", Function::Difference),
    ("$product", Function::Product),
    ("$quotient", Function::Quotient),
    ("$remainder", Function::Remainder),
    ("$round", Function::Round),
    ("$floor", Function::Floor),
    ("$ceil", Function::Ceil),
];

impl Function {
    /// Whether its arguments name parts of the topology, rather than being values.
    pub fn takes_names(self) -> bool {
        matches!(
            self,
            Self::GetInput
                | Self::GetProperty
                | Self::GetAttribute
                | Self::GetOperationOutput
                | Self::GetNodesOfType
                | Self::GetArtifact
                | Self::AvailableAllocation
        )
    }

    /// Whether its arguments are a path through the topology.
    pub fn takes_path(self) -> bool {
        self.takes_names() && !matches!(self, Self::GetInput | Self::GetNodesOfType)
    }

    pub fn since(self) -> StandardVersion {
        if self == Self::Join { StandardVersion::V1_2 } else { StandardVersion::V1_0 }
    }
}
