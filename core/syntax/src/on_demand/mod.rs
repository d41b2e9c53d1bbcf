//! Profiles that templates import as files, and that are built in for when those are not at hand.
//!
//! A profile's [row](OnDemandProfile) is always there, and recognises its imports. Its [`Facts`],
//! which state all its releases at once, are loaded when the first such import is met.

mod facts;
mod notation;
mod profile;
mod releases;
mod write;

pub use facts::{Constraint, Fact, Facts, Member, Property, Schema, TypeFacts};
pub use profile::{OnDemandFile, OnDemandProfile, Release, Request};
pub use releases::Releases;
