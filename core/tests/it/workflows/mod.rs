//! Edits of workflows, imports, repositories and substitution mappings, and their forms.

mod corpus;
mod examples;
mod forms;
mod generated;
