//! The forms of a workflow, a step and a link between steps, and what their pickers offer.

use toscope_base::ItemPath;
use toscope_check::Analysis;
use toscope_edit::{
    Detail, NewActivity, StepLink, WorkflowChange, activities_for, next_steps, step_targets,
    workflow_name,
};
use toscope_model::topology::Lifecycle;
use toscope_model::types::short_name;
use toscope_syntax::grammar::Workflow;
use toscope_syntax::keynames::DefinitionKind;

use super::step::StepRows;
use crate::data::{
    Form, Listing, NameLink, PickerKind, PickerOption, Row, RowAction, WorkflowPick,
};
use crate::inspector::Inspector;

impl Inspector<'_> {
    /// For the template's form. `None` in a dialect that has none.
    pub(super) fn workflows(self) -> Option<Listing> {
        let (dialect, all) = (self.topology.dialect, &self.topology.template.workflows);
        let row = |it: &Workflow| {
            let (path, count) = (ItemPath::workflow(&it.name), it.steps.len());
            let steps = format!("{count} step{}", if count == 1 { "" } else { "s" });
            Row::new(NameLink::of(&it.name, path.clone()), Some(NameLink::plain(&steps)))
                .removed_by(Detail::Remove { item: path })
        };
        let is_offered =
            !dialect.blueprint && dialect.has_keyname(DefinitionKind::Topology, "workflows");
        let pick = PickerKind::Workflow(WorkflowPick::New);
        (is_offered || !all.is_empty())
            .then(|| Listing::with_add_button("Workflows", all.iter().map(row).collect(), pick))
    }

    pub(super) fn workflow_form(self, name: &str) -> Option<Form> {
        let workflow = self.workflow_named(name)?;
        let rows = workflow.steps.iter().map(|(step, _)| {
            let item = ItemPath::workflow(name).step(step);
            self.step_row(workflow, step).removed_by(Detail::Remove { item })
        });
        let own = self.written_workflow(name).and_then(|it| it.get("description")?.text());
        let advice = "It has no steps yet. Add the first one in the diagram.";
        let description = own.map(str::trim).or(workflow.steps.is_empty().then_some(advice));
        Some(Form {
            description: description.map(Into::into),
            listings: Vec::from_iter(Listing::of("Steps", rows.collect())),
            is_editable: true,
            ..Form::new(ItemPath::workflow(name), name)
        })
    }

    pub(super) fn step_form(self, workflow: &str, name: &str) -> Option<Form> {
        let StepRows { target, host, filter, activities, next, earlier } =
            self.step_rows(workflow, name)?;
        let item = ItemPath::workflow(workflow).step(name);
        let pick = |pick: fn(ItemPath) -> WorkflowPick, at: &ItemPath| {
            PickerKind::Workflow(pick(at.clone()))
        };
        let changed_by = |row: Row, kind| row.with_action(RowAction::pick("Change…", kind));
        let target = match target {
            Some(row) => {
                Listing::of("Target", vec![changed_by(row, pick(WorkflowPick::Target, &item))])
            }
            None => Some(Listing::with_add_button(
                "Target",
                Vec::new(),
                pick(WorkflowPick::Target, &item),
            )),
        };
        let host = host.map(|row| changed_by(row, pick(WorkflowPick::Host, &item)));

        // An activity that is not understood has no row, so the others would be miscounted.
        let (count, written) = (activities.len(), self.written_activities(workflow, name).len());
        let activities = activities.into_iter().enumerate().map(|(index, mut row)| {
            let at = item.keyname("activities").index(index);
            if count != written {
                return row;
            }
            row = changed_by(row, pick(WorkflowPick::Activity, &at));
            for (label, up, has_room) in
                [("Move up", true, index > 0), ("Move down", false, index + 1 < count)]
            {
                row.actions.extend(
                    has_room.then(|| RowAction::make(label, Detail::Move { at: at.clone(), up })),
                );
            }
            row.removed_by(Detail::Unset { at })
        });
        let activities = Listing::with_add_button(
            "Activities",
            activities.collect(),
            pick(WorkflowPick::Activity, &item),
        );

        let [on_success, on_failure] = next;
        let links = |caption, keyname, rows: Vec<Row>| {
            let list = item.keyname(keyname);
            let removable = |row: Row| {
                let item = list.key(&row.name.text);
                row.removed_by(Detail::Remove { item })
            };
            let rows = rows.into_iter().map(removable).collect();
            Some(Listing::with_add_button(caption, rows, pick(WorkflowPick::NextStep, &list)))
        };
        let owner = Row::new(NameLink::of(workflow, ItemPath::workflow(workflow)), None);
        let listings = [
            target,
            Listing::of("Runs on", Vec::from_iter(host)),
            Listing::of("Only if", filter),
            Some(activities),
            links("On success", "on_success", on_success),
            links("On failure", "on_failure", on_failure),
            Listing::of("Comes after", earlier),
            Listing::of("Workflow", vec![owner]),
        ];
        let listings = listings.into_iter().flatten().collect();
        Some(Form { listings, is_editable: true, ..Form::new(item, name) })
    }

    pub(super) fn link_form(self, link: &StepLink) -> Option<Form> {
        let (title, [from, to]) = self.link_rows(link)?;
        let pick = PickerKind::Workflow(WorkflowPick::NextStep(link.path()));
        let to = to.with_action(RowAction::pick("Change…", pick));
        let listings = [Listing::of("From", vec![from]), Listing::of("To", vec![to])];
        let listings = listings.into_iter().flatten().collect();
        Some(Form { listings, is_editable: true, ..Form::new(link.path(), title) })
    }
}

pub(super) fn options(analysis: &Analysis, pick: &WorkflowPick, search: &str) -> Vec<PickerOption> {
    let option =
        |label: &str, kind: &str, change| PickerOption::new(label, kind, Detail::Workflow(change));
    match pick {
        WorkflowPick::New => {
            let generated = |lifecycle, description: &str| {
                let name = workflow_name(analysis, Some(lifecycle));
                let change = WorkflowChange::Generate { name: name.clone(), lifecycle };
                PickerOption {
                    description: Some(description.into()),
                    ..option(&name, "generated", change)
                }
            };
            let name =
                if search.is_empty() { workflow_name(analysis, None) } else { search.into() };
            let empty = Detail::Workflow(WorkflowChange::Add { name: name.clone() });
            vec![
                generated(Lifecycle::Deploy, "Creates, configures and starts the nodes in order."),
                generated(Lifecycle::Undeploy, "Stops and deletes them in reverse order."),
                PickerOption::typed(&name, "empty", empty),
            ]
        }
        WorkflowPick::Target(step) => {
            let targets = step_targets(analysis).into_iter().map(|(target, ty)| {
                let (label, kind) = (target.to_string(), short_name(analysis.types[ty].name()));
                option(&label, kind, WorkflowChange::SetTarget { step: step.clone(), target })
            });
            targets.collect()
        }
        WorkflowPick::Host(step) => {
            let host = |host: &str| {
                option(host, "", WorkflowChange::SetHost { step: step.clone(), host: host.into() })
            };
            ["SOURCE", "TARGET", "ORCHESTRATOR"].map(host).into()
        }
        WorkflowPick::Activity(at) => {
            let activity = |activity: NewActivity| {
                let (keyname, name) = activity.parts();
                let (at, activity) = (at.clone(), activity.clone());
                option(
                    name,
                    keyname,
                    match at.as_step() {
                        Some(_) => WorkflowChange::AddActivity { step: at, activity },
                        None => WorkflowChange::SetActivity { at, activity },
                    },
                )
            };
            activities_for(analysis, at).unwrap_or_default().into_iter().map(activity).collect()
        }
        WorkflowPick::NextStep(at) => {
            let legal =
                next_steps(analysis, at).unwrap_or_default().into_iter().filter(|it| it.1.is_ok());
            let join = |name: &String| Detail::Join { item: at.clone(), name: name.clone() };
            legal.map(|(name, _)| PickerOption::new(&name, "", join(&name))).collect()
        }
    }
}
