//! The rows of operations and artifacts, which types and templates both have.

use super::context::Context;
use crate::document::text::Text;
use crate::model::{Artifact, Operation};

pub(super) const OPERATION_HEADINGS: [&str; 4] =
    ["Operation", "Implementation", "Inputs", "Description"];

pub(super) fn operation(operation: &Operation) -> Vec<Text> {
    let name = match operation.interface() {
        "" => operation.name().into(),
        interface => format!("{interface}.{}", operation.name()),
    };
    let (files, inputs) =
        (Text::names(operation.implementation()), Text::names(operation.inputs()));
    vec![Text::code(&name), files, inputs, Text::prose(operation.description())]
}

pub(super) const ARTIFACT_HEADINGS: [&str; 4] = ["Artifact", "Type", "File", "Description"];

pub(super) fn artifact<'a>(context: &Context<'a>, artifact: &Artifact<'a>) -> Vec<Text> {
    let ty = context.type_link(artifact.type_name());
    let file = Text::code(artifact.file().unwrap_or_default());
    vec![Text::code(artifact.name()), ty, file, Text::prose(artifact.description())]
}
