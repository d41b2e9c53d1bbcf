//! A workspace loads, derives and checks a library once, and no answer shows that.

mod corpus;
mod history;
mod reuse;
mod transcript;
