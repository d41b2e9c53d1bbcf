//! What the inspector asks beyond its form.

use serde::{Deserialize, Serialize};
use toscope_base::ItemPath;
use toscope_ide::PickerKind;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DefinitionFormOf(pub ItemPath);

/// For a value that is not in the text yet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FieldAt(pub ItemPath);

/// For the filter of the form of `item`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MatchingFields {
    pub item: ItemPath,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Search {
    pub picker_kind: PickerKind,
    /// To the prompt that came before the picker.
    pub answer: String,
    pub text: String,
}

/// Every node, wave by wave. It is costly, so it is worked out only while its panel is open.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Order;

/// The text of an inputs file after one of the inputs has been renamed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SwapInputNames {
    pub text: String,
    pub from: String,
    pub to: String,
}
