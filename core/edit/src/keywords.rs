//! The words that no node template may be named, since a function's path gives them a meaning.

pub(crate) const KEYWORDS: [&str; 4] = ["SELF", "SOURCE", "TARGET", "HOST"];
