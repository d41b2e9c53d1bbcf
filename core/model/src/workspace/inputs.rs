//! Values for a topology's inputs, which come from outside the template.

use std::sync::Arc;

use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_base::source::{FileId, SourceFile, Span};
use toscope_yaml::{Name, Node, Style};

use super::load::Loader;
use super::{StoredFile, Workspace, location};
use crate::NewValue;

/// The inputs file and the overrides of a workspace.
#[derive(Default)]
pub(super) struct Inputs {
    file: Option<String>,
    /// Each value is the text of a file of its own, so that a problem can point into it.
    overrides: Vec<InputOverride>,
}

struct InputOverride {
    name: String,
    file: FileId,
    /// `None` once it is forgotten; its file is kept for the next value.
    is_text: Option<bool>,
}

/// A value for one input.
pub struct InputValue {
    pub name: String,
    /// Of its name in an inputs file, and otherwise of its value.
    pub place: Span,
    /// What it is for an input that holds a string.
    pub as_text: Node,
    /// What it is for any other, or why it cannot be that.
    pub as_yaml: Result<Node, Box<Diagnostic>>,
}

impl Workspace {
    /// Gives an input a value, or takes it away. This changes no template, and wins over the
    /// inputs file.
    pub fn try_input(&mut self, name: &str, value: Option<NewValue>) {
        let known = self.inputs.overrides.iter().position(|it| it.name == name);
        let index = known.unwrap_or(self.inputs.overrides.len());
        let file =
            known.map_or(FileId(self.files.len() as u32), |at| self.inputs.overrides[at].file);
        let is_text = value.as_ref().map(|value| matches!(value, NewValue::Text(_)));
        let text = value.map(|(NewValue::Text(text) | NewValue::Yaml(text))| text);
        let stored = StoredFile::new(file, &format!("<input {name}>"), text.unwrap_or_default());
        if known.is_some() {
            self.files[file.0 as usize] = stored;
            self.inputs.overrides[index].is_text = is_text;
        } else {
            self.files.push(stored);
            self.inputs.overrides.push(InputOverride { name: name.into(), file, is_text });
        }
    }

    /// Takes values for inputs from this file of the workspace: a map of names to values.
    pub fn set_inputs_file(&mut self, path: Option<&str>) {
        self.inputs.file = path.map(location::normalize);
    }
}

impl Loader<'_> {
    /// Later values win over earlier ones.
    pub fn add_inputs(&mut self) {
        if let Some(file) =
            self.workspace.inputs.file.as_ref().and_then(|path| self.workspace.find(path))
        {
            self.add_inputs_file(file);
        }
        for index in 0..self.workspace.inputs.overrides.len() {
            let InputOverride { ref name, file, is_text: Some(is_text) } =
                self.workspace.inputs.overrides[index]
            else {
                continue;
            };
            let (name, source) = (name.clone(), self.source_of_inputs(file));
            let place = source.span(0..source.text().len());
            let whole = Node::string(place, source.text());
            let document = self.workspace.document(file);
            let as_yaml = match (&document.root, document.diagnostics.first()) {
                _ if is_text => Ok(whole.clone()),
                (_, Some(problem)) => Err(Box::new(problem.clone())),
                (root, None) => Ok(root.clone().unwrap_or_else(|| whole.clone())),
            };
            // Quotes and brackets are meant as YAML, and all else as the text that it is.
            let marked = |node: &&Node| {
                node.is_flow()
                    || node.scalar().is_some_and(|it| {
                        matches!(it.style, Style::SingleQuoted | Style::DoubleQuoted)
                    })
            };
            let as_text = as_yaml.as_ref().ok().filter(marked).cloned().unwrap_or(whole);
            self.graph.input_values.push(InputValue { name, place, as_text, as_yaml });
        }
    }

    fn add_inputs_file(&mut self, file: FileId) {
        self.source_of_inputs(file);
        let document = self.workspace.document(file);
        self.report.extend(document.diagnostics.iter().cloned());
        let Some(root) = document.root.as_ref().filter(|root| document.readable && !root.is_null())
        else {
            return;
        };
        let Some(entries) = root.entries() else {
            let message = format!(
                "an inputs file is a map of names to values, but this is {}",
                root.describe()
            );
            return self.report.push(Diagnostic::error(Rule::WrongShape, root.span(), message));
        };
        for (name, value) in
            entries.iter().filter_map(|it| Some((Name::of(&it.key)?, it.value.clone())))
        {
            let (name, place) = (name.as_str().into(), name.span());
            self.graph.input_values.push(InputValue {
                name,
                place,
                as_text: value.clone(),
                as_yaml: Ok(value),
            });
        }
    }

    fn source_of_inputs(&mut self, file: FileId) -> Arc<SourceFile> {
        let source = self.workspace.stored(file).source.clone();
        self.graph.other_sources.push(source.clone());
        source
    }
}
