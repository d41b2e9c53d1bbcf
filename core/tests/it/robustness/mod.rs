//! Any text gives an answer: cut and shuffled templates, and those made to take for ever.

mod exercise;
mod limits;
mod long_lists;
mod mutations;
