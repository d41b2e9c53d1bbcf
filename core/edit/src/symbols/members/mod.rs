//! The symbols of members: properties, attributes, capabilities, requirements, artifacts,
//! interfaces, operations and their inputs.
//!
//! Which member a name means depends on types and on matching, so this is far more work than
//! [`Symbols::new`](super::Symbols::new), and is done for a few names at a time. A definition and
//! all that refine it are one symbol, as are a property and the attribute that reflects it.

mod activities;
mod collect;
mod definitions;
mod finder;
mod mappings;
mod paths;
mod templates;
mod values;
