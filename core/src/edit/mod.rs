//! Turns an intent into text patches, or into a refusal with its reason.

mod intent;

pub use intent::{Edit, Intent, NewValue, Refusal};
