//! What users say of how much a problem counts: the levels of a config, and ignore comments.

mod apply;
mod comments;
mod unused;

pub(crate) use apply::Settings;
