//! Builds the inspector's forms and panels, and the options of its pickers.

mod calls;
mod cloudify;
mod definition;
mod field;
mod filter;
mod groups;
mod orchestration;
mod parameters;
mod picker;
mod problems;
mod queries;
mod rows;
mod sections;
mod step;
mod summary;
mod template;
mod topology;
mod type_fields;
mod type_options;
mod types;
mod widget;
mod workflow;

pub use picker::picker_options;
pub use queries::{definition_form, field, form, inputs, matching_fields, order, outputs};
pub use summary::summary;
pub use type_options::{parent_types, type_files};
pub use widget::split_amount;
