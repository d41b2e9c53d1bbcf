//! The dialects that are not the standard's own, a module for each vendor.
//!
//! A module holds the vendor's rows of the dialect table, its table of keynames, its profile, and
//! a reader of its [special forms](crate::grammar::SpecialForms) if its grammar differs by more
//! than keynames. Only the registry names these modules.

pub mod alien4cloud;
pub mod aria;
pub mod cloudify;
pub mod draft_2014;
pub mod drafts;
pub mod nfv;
pub mod onap;
pub mod openstack;
#[cfg(test)]
mod tests;
pub mod tnb;
pub mod unfurl;
pub mod vintner;
pub mod yorc;
