//! `toscope.toml` and ignore comments.

mod comments;
mod fixture;
mod imports;
mod levels;
mod mistakes;
mod writing;
