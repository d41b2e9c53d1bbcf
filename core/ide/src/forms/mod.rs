//! Builds the inspector's forms and panels, and the options of its pickers.

mod calls;
mod field;
mod offers;
mod orchestration;
mod parameters;
mod parts;
mod problems;
mod queries;
mod rows;
mod sections;
mod sheet;
mod step;
mod summarize;
mod topology;
mod types;
mod widget;

pub use offers::offers;
pub use queries::{field, form, inputs, order, outputs, sheet};
pub use summarize::summary;
pub use widget::split_amount;
