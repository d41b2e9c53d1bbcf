//! Drives the server as a client does, over files in memory.

mod client;
mod diagnostics;
mod editing;
mod protocol;
mod reading;
mod seeded;
