//! What a reader wants to know of an item, as plain data: far less than its form.

use serde::{Deserialize, Serialize};
use toscope_model::family::NodeFamily;

use super::form::Link;
use super::orchestration::Evaluated;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    pub title: String,
    pub family: Option<NodeFamily>,
    pub type_name: String,
    pub description: Option<String>,
    /// Each with its caption. None is empty.
    pub groups: Vec<(String, Vec<SummaryRow>)>,
    /// As in a [`Form`](super::Form), but only those that are assigned or unfulfilled.
    pub links: Vec<Link>,
    pub used_by: Vec<Link>,
    pub dependents: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SummaryRow {
    pub name: String,
    /// On one line. A secret is replaced by dots, here and in `evaluated`.
    pub text: String,
    pub is_default: bool,
    pub evaluated: Option<Evaluated>,
}
