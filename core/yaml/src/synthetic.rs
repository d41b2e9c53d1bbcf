//! Nodes for values that were computed rather than written. Each takes the span that it stands for.

use toscope_base::source::Span;

use crate::scalar::{Scalar, ScalarStyle, ScalarType, plain_type};
use crate::tree::{Entry, Kind, Node};

impl Node {
    pub fn string(span: Span, text: &str) -> Node {
        let scalar =
            Scalar { text: text.into(), style: ScalarStyle::DoubleQuoted, ty: ScalarType::String };
        Node::new(span, Kind::Scalar(scalar), None)
    }

    /// Of the type that `text` has without quotes.
    pub fn plain(span: Span, text: &str) -> Node {
        let scalar = Scalar { text: text.into(), style: ScalarStyle::Plain, ty: plain_type(text) };
        Node::new(span, Kind::Scalar(scalar), None)
    }

    pub fn list(span: Span, items: Box<[Node]>) -> Node {
        Node::new(span, Kind::Sequence { items, flow: true }, None)
    }

    pub fn map(span: Span, entries: Box<[Entry]>) -> Node {
        Node::new(span, Kind::Mapping { entries, flow: true }, None)
    }
}
