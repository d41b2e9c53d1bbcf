//! The rows of the panels of inputs and outputs.

use toscope_base::diagnostic::Diagnostic;
use toscope_edit::{FoundValue, ValueKind};
use toscope_model::types::TypeId;
use toscope_model::value::is_secret;
use toscope_yaml::Node;

use super::field::value_field;
use super::widget::yaml_text;
use crate::data::{Evaluated, Field, Output};
use crate::inspector::Inspector;

impl Inspector<'_> {
    pub(super) fn inputs(self, diagnostics: &[Diagnostic]) -> Vec<Field> {
        let secrets = self.topology.secret_inputs(self.types);
        let fields = self.topology.inputs.iter().map(|input| {
            let name = input.name();
            let given =
                self.types.graph().input_values.iter().rfind(|given| given.name == name.as_str());
            let value = self.topology.bound.get(name).or(given.map(|it| &it.as_text));
            let defined = FoundValue::of_property(
                self.types,
                ValueKind::Constant,
                TypeId::UNKNOWN,
                Some(input),
            );
            let overridden = FoundValue { value: value.cloned(), ..defined };
            let mut field = value_field(
                self.types,
                self.budget,
                name,
                &overridden,
                secrets.contains(name.as_str()),
            );
            let definition = self.definition_span(name);
            let own = [
                Some(definition),
                given.map(|it| it.place),
                value.map(Node::span),
                input.preset.as_ref().filter(|_| value.is_none()).map(Node::span),
            ];
            let is_own = |span| own.iter().flatten().any(|own| own.contains(span));
            // A hint that points at the definition may only be quoting its constraint.
            let flows = |span| own[1..].iter().flatten().any(|own| own.contains(span));
            let concerns = |it: &Diagnostic| {
                is_own(it.span) || it.hints.iter().filter_map(|hint| hint.span).any(flows)
            };
            field.problems = diagnostics
                .iter()
                .enumerate()
                .filter(|(_, it)| concerns(it))
                .map(|(index, _)| index)
                .collect();
            field.evaluated = value
                .or(input.preset.as_ref())
                .and_then(|it| self.call_result(None, Some(&input.schema), it))
                .map(|it| it.evaluated);
            Field { span: Some(definition), ..field }
        });
        fields.collect()
    }

    pub(super) fn outputs(self) -> Vec<Output> {
        let outputs = self.topology.outputs.iter().map(|output| {
            let value = output.preset.as_ref();
            let result = value
                .map(|it| self.evaluate(None, Some(&output.schema), it, &|it, _| it.to_text()));
            Output {
                name: output.name().as_str().into(),
                description: output.description.as_deref().map(|it| it.trim().into()),
                expression: value.map(|it| yaml_text(self.types, it)).unwrap_or_default(),
                is_secret: is_secret(output.name())
                    || result.as_ref().is_some_and(|it| it.is_secret),
                evaluated: result.map_or(Evaluated::AtDeployment, |it| it.evaluated),
                span: self.definition_span(output.name()),
            }
        });
        outputs.collect()
    }

    /// Of the entry in `inputs` or `outputs` whose key is `name`.
    fn definition_span(self, name: &toscope_yaml::Name) -> toscope_base::source::Span {
        let root = self.types.graph().entry().document.root.as_ref();
        let topology = self.topology.template.path.iter().fold(root, |node, key| node?.get(key));
        let sections = ["inputs", "outputs"]
            .into_iter()
            .filter_map(|section| topology?.get(section)?.entry(name));
        sections
            .map(|entry| entry.span())
            .find(|span| span.contains(name.span()))
            .unwrap_or(name.span())
    }
}
