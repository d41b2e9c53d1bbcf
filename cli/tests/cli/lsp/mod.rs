//! `toscope lsp` as a process. What it answers is tested in `lsp/tests/`.

mod client;
mod corpus;
mod neovim;
mod process;
