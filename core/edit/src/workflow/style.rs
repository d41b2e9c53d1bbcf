//! Writes steps as the file writes those that it has.

use toscope_syntax::keynames::DefinitionKind;
use toscope_yaml::Node;
use toscope_yaml::patch::Value;

use super::change::{NewActivity, StepTarget};
use super::lookup::steps;
use crate::editor::Editor;

/// The last of each thing in the file, which a new one takes its brackets and quotes from.
pub(super) struct StepStyle<'a> {
    editor: Editor<'a>,
    step: Option<&'a Node>,
    activities: Option<&'a Node>,
    links: Option<&'a Node>,
}

impl<'a> StepStyle<'a> {
    pub fn of(editor: Editor<'a>) -> Self {
        let all = editor.topology.template.workflows.iter().flat_map(steps);
        let written: Vec<_> = all.filter_map(|it| editor.step_path(it).find(editor.root)).collect();
        let last_list = |keyname: &str| {
            let mut lists = written.iter().rev().filter_map(|step| step.get(keyname));
            lists.find(|list| list.items().is_some_and(|items| !items.is_empty()))
        };
        let (activities, links) = (last_list("activities"), last_list("on_success"));
        Self { editor, step: written.last().copied(), activities, links }
    }

    pub fn step(&self, target: &StepTarget, activities: &[NewActivity], next: &[&str]) -> Value {
        let model = self.step.and_then(|it| it.get("target"));
        let name = |name: &str| like(Value::text(name), model);
        let mut entries = vec![("target", name(&target.name))];
        entries.extend(target.requirement.as_deref().map(|it| ("target_relationship", name(it))));
        let mut hosts = activities.iter().filter_map(|it| self.host_for(target, it));
        entries.extend(hosts.next().map(|host| ("operation_host", name(host))));
        entries.push(("activities", self.activities(activities)));
        entries.extend((!next.is_empty()).then(|| ("on_success", self.links(next, None))));
        like(Value::map(entries), self.step)
    }

    pub fn activities(&self, all: &[NewActivity]) -> Value {
        let items = all.iter().map(|it| self.activity(it, None)).collect();
        like(Value::List { items, flow: false }, self.activities)
    }

    /// As an item of `list`, if it has one to go into.
    pub fn activity(&self, activity: &NewActivity, list: Option<&Node>) -> Value {
        let (keyname, name) = activity.parts();
        let model = last_item(list).or(last_item(self.activities));
        let quoted = model.and_then(Node::only_entry).map(|it| &it.value);
        like(Value::map([(keyname, like(Value::text(name), quoted))]), model)
    }

    /// In the place of `old`, if there is one.
    pub fn links(&self, names: &[&str], old: Option<&Node>) -> Value {
        let model = old.filter(|_| last_item(old).is_some()).or(self.links);
        let items = names.iter().map(|name| like(Value::text(name), last_item(model)));
        like(Value::List { items: items.collect(), flow: true }, model)
    }

    /// The end of a relationship at which its operation runs, where a step has to say so (1.3,
    /// sections 3.6.27.1 and 5.8.5).
    pub fn host_for(&self, target: &StepTarget, activity: &NewActivity) -> Option<&'static str> {
        let NewActivity::CallOperation(call) = activity else { return None };
        let is_needed = target.requirement.is_some()
            && self.editor.topology.dialect.has_keyname(DefinitionKind::Step, "operation_host");
        is_needed.then(|| match call.rsplit('.').next() {
            Some("pre_configure_target" | "post_configure_target") => "TARGET",
            Some("add_source" | "remove_source") => "TARGET",
            _ => "SOURCE",
        })
    }
}

fn last_item(list: Option<&Node>) -> Option<&Node> {
    list?.items()?.last()
}

fn like(value: Value, model: Option<&Node>) -> Value {
    model.into_iter().fold(value, Value::styled_like)
}
