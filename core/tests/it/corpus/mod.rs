//! Tests on public files, which `TOSCOPE_SHARED` leads to.

mod cloudify;
mod cloudify_edits;
mod cloudify_types;
mod first_files;
mod fixing;
mod meaning;
mod misspelling;
mod onap;
mod renaming;
mod renaming_members;
mod topologies;
mod verdicts;
