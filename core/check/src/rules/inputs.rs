//! The values that are given for inputs.

use rustc_hash::FxHashSet;
use toscope_base::diagnostic::{Diagnostic, Rule, Severity};
use toscope_model::topology::Topology;
use toscope_model::value::ValueLabel;
use toscope_model::workspace::InputValue;

use super::arrival::Wanted;
use super::context::Context;

impl<'a> Context<'a> {
    /// Checks each value against its input, and returns the inputs whose values are invalid.
    pub(super) fn input_values(
        &mut self,
        topology: &'a Topology,
        given: &'a [InputValue],
    ) -> FxHashSet<&'a str> {
        let mut invalid = FxHashSet::default();
        for given in given {
            let (name, before) = (given.name.as_str(), self.report.len());
            let is_secret = topology.secret_inputs(self.types).contains(name);
            match (topology.inputs.get(name), topology.bound.get(name)) {
                (None, _) if topology.template.has_errors => {}
                (None, _) => {
                    let error = Diagnostic::error(
                        Rule::UnknownInput,
                        given.place,
                        format!(
                            "the template has no input `{}`",
                            toscope_base::diagnostic::excerpt(name, 120)
                        ),
                    );
                    let meant = self.closest(name, topology.inputs.names());
                    self.report.push(
                        meant
                            .into_iter()
                            .fold(error, |error, it| error.hint(format!("did you mean `{it}`?"))),
                    );
                }
                (Some(input), Some(value)) if value.span().file == given.place.file => {
                    let label = ValueLabel::Named(input.name());
                    match is_secret && !input.fixed {
                        true => {
                            self.values().value(ValueLabel::Secret(&label), &input.schema, value)
                        }
                        false => self.values().property(input.name(), input, value),
                    }
                    let wanted = Wanted::new(label.secret_if(is_secret), &input.schema);
                    // A text that starts with `$` is no call when it is typed as a value.
                    if value.scalar().is_none() {
                        self.expression(None, Some(wanted), value);
                    }
                }
                // What the YAML reader says may quote any part of it.
                (Some(_), _) if is_secret && given.as_yaml.is_err() => {
                    let message = format!("the value for `{name}` is not valid YAML");
                    self.report.push(Diagnostic::error(Rule::YamlSyntax, given.place, message))
                }
                (Some(_), _) => {
                    self.report.extend(given.as_yaml.as_ref().err().map(|it| (**it).clone()))
                }
            }
            if self.report.since(before).iter().any(|problem| problem.severity == Severity::Error) {
                invalid.insert(name);
            }
        }
        invalid
    }

    /// An inputs file is meant to hold all that a deployment needs.
    pub(super) fn missing_inputs(&mut self, topology: &Topology, invalid: &FxHashSet<&str>) {
        let is_given = |name: &str| topology.bound.contains_key(name) || invalid.contains(name);
        for input in topology.inputs.iter().filter(|it| it.needs_value() && !is_given(it.name())) {
            let message = format!("the required input `{}` has no value", input.name());
            let warning = Diagnostic::warning(Rule::MissingInput, input.name().span(), message);
            self.report.push(warning.hint("add it to the inputs file, or give it a `default`"));
        }
    }
}
