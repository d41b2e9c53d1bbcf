//! Reads the values for inputs: those of the inputs file, then the overrides.

use std::sync::Arc;

use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_base::source::{FileId, SourceFile};
use toscope_yaml::{Name, Node, ScalarStyle};

use super::loader::Loader;
use crate::workspace::inputs::{InputOverride, InputValue};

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
                        matches!(it.style, ScalarStyle::SingleQuoted | ScalarStyle::DoubleQuoted)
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
        self.graph.has_inputs_file = document.readable;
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
