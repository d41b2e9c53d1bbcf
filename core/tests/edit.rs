//! Edits through the public API: worked examples, generated documents and real files.

mod edit {
    mod corpus;
    mod details;
    mod dice;
    mod examples;
    mod generated;
    mod nested;
    mod oracle;
    mod printer;
    mod shapes;
}
