//! What the text editor asks: completion, hover, definitions and references.
