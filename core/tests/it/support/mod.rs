//! What the tests of several topics share: the corpus, generated input and a second YAML reader.

pub mod archives;
pub mod cases;
pub mod dice;
pub mod fixing;
pub mod oracle;
pub mod printer;
pub mod shapes;
