//! Queries that the page asks about the newest analysis, a topic to a file.
//!
//! A query is a struct that implements [`Query`], listed in its topic's [`topic!`]. The page
//! only encodes it, so no code of its answer is linked there.

pub mod diagram;
pub mod files;
pub mod form;
pub mod structure;
pub mod text;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use toscope_core::Layouts;

use crate::protocol::encode;
use crate::worker::Analyzed;

pub trait Query: Into<AnyQuery> {
    type Output: Serialize + DeserializeOwned;

    fn answer(self, context: Context) -> Self::Output;
}

/// What the worker has at hand.
pub struct Context<'a> {
    pub analyzed: &'a Analyzed,
    pub layouts: &'a mut Layouts,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum AnyQuery {
    Diagram(diagram::Topic),
    Files(files::Topic),
    Form(form::Topic),
    Structure(structure::Topic),
    Text(text::Topic),
}

impl AnyQuery {
    /// The encoded [`Query::Output`].
    pub(crate) fn answer(self, context: Context) -> Vec<u8> {
        match self {
            Self::Diagram(topic) => topic.answer(context),
            Self::Files(topic) => topic.answer(context),
            Self::Form(topic) => topic.answer(context),
            Self::Structure(topic) => topic.answer(context),
            Self::Text(topic) => topic.answer(context),
        }
    }

    /// Empty for a query that the element does not ask.
    pub(crate) fn answer_viewer(self, context: Context) -> Vec<u8> {
        match self {
            Self::Diagram(diagram::Topic::DrawDiagram(draw)) => {
                encode(&draw.open().answer(context))
            }
            Self::Files(topic) => topic.answer(context),
            _ => Vec::new(),
        }
    }
}

/// Declares the `Topic` that the named variant of [`AnyQuery`] holds, from its queries.
macro_rules! topic {
    ($variant:ident: $($query:ident),* $(,)?) => {
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        pub enum Topic {
            $($query(crate::sealed::Sealed<$query>),)*
        }

        impl Topic {
            pub(super) fn answer(self, _context: super::Context) -> Vec<u8> {
                match self {
                    $(Self::$query(query) => {
                        crate::protocol::encode(&super::Query::answer(query.open(), _context))
                    })*
                }
            }
        }

        $(impl From<$query> for super::AnyQuery {
            fn from(query: $query) -> Self {
                Self::$variant(Topic::$query(query.into()))
            }
        })*
    };
}
use topic;
