//! What a viewer tells the element that it is in.

use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Outcome {
    pub errors: u32,
    pub warnings: u32,
    /// Why the worker could not analyse the text.
    pub failure: Option<String>,
    /// `None` for a text that is so broken that it may well be meant to have others.
    pub workflows: Option<Vec<String>>,
    pub has_selection: bool,
    /// Why the topology that was asked for cannot be shown.
    pub unknown_topology: Option<String>,
    /// The same for the view.
    pub unknown_view: Option<String>,
    /// Whether the picture has the node that it is to focus on, if there is one.
    pub has_focus: bool,
}

/// The detail of `toscope-select`.
#[derive(Serialize, Deserialize)]
pub struct Selected {
    pub kind: String,
    pub name: String,
    pub owner: Option<String>,
    pub topology: Option<String>,
}
