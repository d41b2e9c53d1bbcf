//! The design document, read back by an XML parser and a Markdown parser.

mod contents;
mod corpus;
mod limits;
mod reader;
mod user_text;
