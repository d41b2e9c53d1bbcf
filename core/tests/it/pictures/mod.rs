//! What pictures say besides nodes and relationships, read back from their SVG.

mod classes;
mod icons;
mod names;
mod reading;
mod terminals;
