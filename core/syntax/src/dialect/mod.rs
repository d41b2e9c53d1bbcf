//! What a dialect is, and the dialects of the standard itself.
//!
//! A dialect is plain data. Later stages ask it what holds, and none looks at a version string.

mod columns;
mod extension;
mod profile;
mod questions;
mod simple_profiles;
mod standard;

pub use crate::standard_version::{Release, StandardVersion};
pub use columns::Dialect;
pub use extension::{Extension, Tolerance};
pub use profile::ProfileFile;
pub(crate) use profile::profile;
pub use simple_profiles::{
    NON_NORMATIVE, SIMPLE_2_0, SIMPLE_2_0_NAMES, importable_profile, name_in_simple_2_0,
    successor_in_simple_2_0, types_of_simple_2_0,
};
pub use standard::{V1_0, V1_1, V1_2, V1_3, V2_0};
