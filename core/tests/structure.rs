//! Adding, connecting and removing nodes: worked examples, generated documents and real files.

#[path = "corpus/cases.rs"]
#[allow(dead_code, reason = "it is shared with other tests")]
mod cases;

mod structure {
    mod corpus;
    #[path = "../edit/dice.rs"]
    mod dice;
    mod examples;
    mod generated;
    mod model;
    #[path = "../edit/oracle.rs"]
    #[allow(dead_code, reason = "it is shared with other tests")]
    mod oracle;
    #[path = "../edit/printer.rs"]
    mod printer;
    mod prospects;
    #[path = "../edit/shapes.rs"]
    mod shapes;
}
