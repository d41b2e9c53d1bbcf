//! The markup of the boxes that are more, or less, than an icon and two lines.

mod class;
mod image;
mod terminal;
