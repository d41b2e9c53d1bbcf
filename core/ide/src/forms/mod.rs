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
mod topology;
mod types;
mod widget;

pub use picker::picker_options;
pub use queries::{definition_form, field, form, inputs, matching_fields, order, outputs};
pub use summary::summary;
pub use widget::split_amount;
