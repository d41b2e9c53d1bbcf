//! What the diagram asks.

use std::hash::{DefaultHasher, Hasher};

use serde::{Deserialize, Serialize};
use toscope_core::{Diagram, Findings, Layouts, Scene, View, ViewOptions, Views};

use super::{Context, Query};
use crate::protocol::{decode, encode};

super::topic!(Diagram: Draw, Find, Describe);

/// A layout cannot be interrupted. Up to this many nodes and relationships, it is over before
/// the next keystroke; a larger one goes to a second worker, which can be ended.
const SMALL: usize = 60;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Draw {
    /// The fingerprint of the diagram that the page has, or is having laid out.
    pub known: Option<u64>,
    pub options: ViewOptions,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Drawn {
    pub fingerprint: u64,
    pub work: Work,
    pub views: Views,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Work {
    /// It is the known diagram.
    None,
    Done(Result<Scene, String>),
    /// For [`Request::Layout`](crate::protocol::Request::Layout).
    Large(Vec<u8>),
}

impl Query for Draw {
    type Reply = Drawn;

    fn answer(self, context: Context) -> Drawn {
        let analysis = context.analyzed.analysis();
        let diagram = analysis.diagram_with(&self.options);
        let encoded = encode(&diagram);
        let mut hasher = DefaultHasher::new();
        hasher.write(&encoded);
        let fingerprint = hasher.finish();
        let work = match diagram.size() {
            _ if self.known == Some(fingerprint) => Work::None,
            ..=SMALL => Work::Done(context.layouts.draw(&diagram).map_err(|it| it.to_string())),
            _ => Work::Large(encoded),
        };
        Drawn { fingerprint, work, views: analysis.views() }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Find {
    pub view: View,
    pub text: String,
}

impl Query for Find {
    type Reply = Findings;

    fn answer(self, context: Context) -> Findings {
        context.analyzed.analysis().find(Some(&self.view), &self.text)
    }
}

/// The diagram in another tool's language.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Describe {
    pub options: ViewOptions,
    pub language: Language,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Language {
    Mermaid,
    Dot,
}

impl Query for Describe {
    type Reply = String;

    fn answer(self, context: Context) -> String {
        let diagram = context.analyzed.analysis().diagram_with(&self.options);
        match self.language {
            Language::Mermaid => diagram.to_mermaid(),
            Language::Dot => diagram.to_dot(),
        }
    }
}

/// Does the work of [`Work::Large`].
pub(crate) fn lay_out(encoded: &[u8], layouts: &mut Layouts) -> Result<Scene, String> {
    let diagram: Diagram = decode(encoded).ok_or("the diagram made no sense")?;
    layouts.draw(&diagram).map_err(|error| error.to_string())
}
