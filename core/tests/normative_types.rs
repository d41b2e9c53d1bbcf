//! Checks the built-in profiles as data, read with serde_yaml and not by the product's loader.

#[path = "normative_types/departures.rs"]
mod departures;
#[path = "normative_types/oasis.rs"]
mod oasis;
#[path = "normative_types/profile.rs"]
mod profile;
#[path = "normative_types/soundness.rs"]
mod soundness;
#[path = "normative_types/upgrade.rs"]
mod upgrade;
