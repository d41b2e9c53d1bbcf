//! Tests on public files, which `TOSCOPE_SHARED` leads to. Without it they are skipped.

mod first_files;
mod meaning;
mod misspelling;
mod renaming;
mod verdicts;
