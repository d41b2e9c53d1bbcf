//! The last stage: the target's keynames, its profile and its version.
//!
//! It runs until nothing changes, so each step does nothing to what it has made.

mod counts;
mod head;
mod leftovers;
mod renamed;

use super::pass::Pass;

/// `profile` says that the file needs the Simple Profile, and whether under a prefix.
pub(super) fn run(pass: &Pass, profile: Option<bool>) {
    head::version(pass);
    head::imports(pass, profile);
    if pass.target.has_expressions() {
        renamed::run(pass);
        counts::run(pass);
    }
    leftovers::run(pass);
}
