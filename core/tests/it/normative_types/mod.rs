//! Checks the built-in profiles as data, read with serde_yaml and not by the product's loader.

mod departures;
mod oasis;
mod profile;
mod soundness;
mod upgrade;
