//! Turns an intent into text patches, or into a refusal with its reason.

mod caution;
mod default;
mod detail;
mod foreign;
mod input;
mod intent;
mod owner;
mod property;
mod refusal;
mod rename;
mod requirement;
mod sections;
mod structure;
mod typed_call;

pub use detail::*;
pub use intent::{Edit, Intent, NewValue, Refusal};
pub use rename::*;
pub use structure::*;
pub(crate) use typed_call::as_entered;

use crate::analysis::Analysis;
use crate::source::SourceFile;
use crate::topology::Topology;
use crate::types::Types;
use crate::yaml::Node;

impl Analysis {
    /// The patches of the entry file that carry out `intent`. They have been read back, and
    /// change nothing but what was asked for and what the caution names.
    pub fn edit(&self, intent: &Intent) -> Result<Edit, Refusal> {
        if let Intent::Structure(Structure::Add(node)) = intent
            && structure::is_blank(self)
        {
            return structure::start(self, node);
        }
        let editor = Editor::new(self)?;
        foreign::check(self, intent)?;
        match intent {
            Intent::SetProperty { owner, property, value } => {
                property::set(editor, &editor.owner(owner)?, property, value)
            }
            Intent::SetInputDefault { input, value } => default::set(editor, input, value),
            Intent::UnsetProperty { owner, property } => {
                property::unset(editor, &editor.owner(owner)?, property)
            }
            Intent::Structure(change) => structure::edit(editor, change),
            Intent::Detail(detail) => detail::edit(editor, detail),
            Intent::Rename(rename) => rename::edit(editor.analysis, rename),
        }
    }
}

/// The readable entry file, and what it was found to mean.
#[derive(Clone, Copy)]
struct Editor<'a> {
    analysis: &'a Analysis,
    file: &'a SourceFile,
    root: &'a Node,
    types: &'a Types,
    topology: &'a Topology,
}

impl<'a> Editor<'a> {
    fn new(analysis: &'a Analysis) -> Result<Self, Refusal> {
        let (file, document) = (analysis.entry(), &analysis.entry_unit().document);
        if !document.readable {
            let refusal = Refusal::new("the text cannot be edited while its YAML cannot be read");
            return Err(match document.diagnostics.first() {
                Some(cause) => {
                    let line = file.position(cause.span.start).line;
                    refusal.hint(format!("line {line}: {}", cause.message))
                }
                None => refusal,
            });
        }
        let root = document.root.as_ref().filter(|_| analysis.is_tosca());
        let root = root.ok_or_else(|| Refusal::new("the text is not a TOSCA service template"))?;
        Ok(Editor { analysis, file, root, types: &analysis.types, topology: &analysis.topology })
    }
}
