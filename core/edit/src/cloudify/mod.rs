//! What all edits of a Cloudify blueprint keep to.

mod emptied;
mod grammar;

pub(crate) use emptied::remove_emptied;
pub(crate) use grammar::refuse_if_ungrammatical;
