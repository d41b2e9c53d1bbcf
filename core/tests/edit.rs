//! Edits through the public API: worked examples, generated documents and real files.

mod edit {
    mod corpus;
    mod dice;
    mod examples;
    mod generated;
    mod oracle;
    mod printer;
    mod shapes;
}
