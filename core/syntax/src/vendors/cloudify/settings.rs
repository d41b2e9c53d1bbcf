//! Reads what a blueprint tells the manager about its deployments: labels, tags and schedules.

use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_yaml::{Entry, Suggest};

use super::keynames::{EXECUTION, LABEL, SCHEDULE, SETTINGS};
use super::values::{fields, integer};
use crate::function::Function;
use crate::grammar::{Assignment, Call, Fields, Reader};

/// The values among them that may hold calls.
pub fn settings(reader: &mut Reader, file: &Fields) -> Vec<Assignment> {
    labels(reader, file.get("blueprint_labels"), false);
    reader.map(file.get("resource_tags"));
    let mut values = labels(reader, file.get("labels"), true);
    let Some(entry) = file.get("deployment_settings") else { return values };
    let settings = fields(reader, entry, SETTINGS);
    reader.items(settings.get("default_groups"));
    let mut entries = vec![settings.get("display_name"), settings.get("default_groups")];
    for named in reader.map(settings.get("default_schedules")) {
        entries.push(schedule(reader, named.entry));
    }
    values.extend(entries.into_iter().flatten().filter_map(Assignment::of));
    values
}

/// A blueprint gets its labels before any function can be evaluated, and a deployment before any
/// node has attributes.
fn labels(reader: &mut Reader, section: Option<&Entry>, takes_calls: bool) -> Vec<Assignment> {
    let mut labels = Vec::new();
    for named in reader.map(section) {
        let fields = fields(reader, named.entry, LABEL);
        let values = reader.required(&fields, "values");
        for value in reader.items(values).iter().filter(|it| !it.is_string()) {
            let found = value.describe();
            let message = match Call::of(value, reader.dialect) {
                Some(call) if takes_calls && call.function == Function::GetAttribute => {
                    "a label is set before any node has attributes".into()
                }
                _ if takes_calls && value.entries().is_some() => continue,
                _ => format!("the value of this label is a string, but this is {found}"),
            };
            reader.report(Diagnostic::error(Rule::WrongShape, value.span(), message).quote(value));
        }
        labels.extend(values.map(|it| Assignment { name: named.name, value: it.value.clone() }));
    }
    labels
}

/// Gives the parameters of its workflow.
fn schedule<'n>(reader: &mut Reader, entry: &'n Entry) -> Option<&'n Entry> {
    let own = fields(reader, entry, SCHEDULE);
    for keyname in ["workflow", "since"] {
        reader.required(&own, keyname);
    }
    integer(reader, own.get("count"), 0);
    integer(reader, own.get("slip"), 0);
    reader.names(own.get("weekdays"));
    if let Some(arguments) = own.get("execution_arguments") {
        let arguments = fields(reader, arguments, EXECUTION);
        integer(reader, arguments.get("wait_after_fail"), 0);
    }
    reader.map(own.get("workflow_parameters"));
    own.get("workflow_parameters")
}
