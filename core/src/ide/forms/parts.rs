//! The forms of groups, policies and workflow steps, and the sheets of what cannot be selected.

use crate::diagram::NodeFamily;
use crate::dialect::Level;
use crate::edit::{Detail, Holder, Key};
use crate::grammar::{Activity, Policy, Trigger, TypeKind};
use crate::ide::{Explainer, Form, Listing, Mention, Row, Sheet, Wanted};
use crate::selection::Selection;
use crate::topology::named_type;
use crate::types::{Primitive, TypeId};
use crate::yaml::{Name, Node};

impl<'a> Explainer<'a> {
    pub(super) fn group(self, name: &str) -> Option<Form> {
        let group = self.topology.template.groups.iter().find(|it| *it.name == *name)?;
        let holder = Holder::Group(name.into());
        let mut listings = vec![self.members("Members", &holder, &group.members)];
        let policies = self.topology.template.policies.iter();
        let policies = policies.filter(|it| it.targets.contains(&group.name));
        listings.extend(Listing::of("Policies", policies.map(|it| self.policy_row(it)).collect()));
        self.typed_part(holder, (TypeKind::Group, group.type_name.as_ref()), listings)
    }

    pub(super) fn policy(self, name: &str) -> Option<Form> {
        let policy = self.topology.template.policies.iter().find(|it| *it.name == *name)?;
        let holder = Holder::Policy(name.into());
        let written = self.finder().find(&holder.keyname("triggers")).ok()?.value;
        let triggers = policy.triggers.iter().map(|it| self.trigger_row(it, written.as_ref()));
        let mut listings = vec![self.members("Targets", &holder, &policy.targets)];
        listings.extend(Listing::of("Triggers", triggers.collect()));
        self.typed_part(holder, (TypeKind::Policy, policy.type_name.as_ref()), listings)
    }

    fn typed_part(
        self,
        holder: Holder,
        (kind, written): (TypeKind, Option<&Name>),
        listings: Vec<Listing>,
    ) -> Option<Form> {
        let (Holder::Group(name) | Holder::Policy(name)) = &holder else { return None };
        let (ty, this) =
            (named_type(self.types, kind, written), self.finder().entity(&holder).ok()??);
        let type_name = if ty == TypeId::UNKNOWN {
            written.map_or("", Name::as_str)
        } else {
            self.types[ty].name()
        };
        let has_triggers = kind == TypeKind::Policy && self.topology.dialect.level >= Level::V1_1;
        let keynames =
            [("type", true), ("description", true), ("metadata", true), ("triggers", has_triggers)];
        let own = self.finder().find(&holder.keyname("description")).ok()?.value;
        Some(Form {
            family: Some(NodeFamily::of_kind(kind)),
            types: self.lineage(ty, type_name),
            description: self.description(own.as_ref().and_then(Node::text), ty),
            sections: vec![self.properties(&holder, this, None)],
            details: vec![self.definition(&holder, &keynames)],
            listings,
            holder: Some(holder.clone()),
            ..Form::new(holder.selection()?, name)
        })
    }

    fn members(self, caption: &str, holder: &Holder, names: &[Name]) -> Listing {
        let row =
            |name: &Name| Row { removal: self.leaving(holder, name), ..self.target_row(name) };
        Listing::growing(caption, names.iter().map(row).collect(), Wanted::Member(holder.clone()))
    }

    /// Takes `name` out of a group's members or a policy's targets.
    fn leaving(self, holder: &Holder, name: &str) -> Option<Detail> {
        let address = holder.keyname(members_keyname(holder));
        let list = self.finder().find(&address).ok()?.value?;
        let index = list.items()?.iter().position(|item| item.text() == Some(name))?;
        Some(Detail::Unset { at: address.then(Key::Index(index)) })
    }

    /// The groups that a node is in, and the policies on it or on those. `None` if the topology
    /// has neither groups nor policies.
    pub(super) fn memberships(self, node: &str) -> Option<Listing> {
        let template = &self.topology.template;
        let is_in = |names: &[Name]| names.iter().any(|name| **name == *node);
        let groups: Vec<_> = template.groups.iter().filter(|it| is_in(&it.members)).collect();
        let mut rows = Vec::new();
        for group in &groups {
            let removal = self.leaving(&Holder::Group(group.name.as_str().into()), node);
            rows.push(Row { removal, ..self.target_row(&group.name) });
        }
        for policy in &template.policies {
            if is_in(&policy.targets) {
                let removal = self.leaving(&Holder::Policy(policy.name.as_str().into()), node);
                rows.push(Row { removal, ..self.policy_row(policy) });
            } else if let Some(group) = groups.iter().find(|it| policy.targets.contains(&it.name)) {
                rows.push(
                    self.policy_row(policy).noting(Some(format!("Through `{}`", group.name))),
                );
            }
        }
        let has_any = !template.groups.is_empty() || !template.policies.is_empty();
        has_any
            .then(|| Listing::growing("Groups and policies", rows, Wanted::Membership(node.into())))
    }

    pub(super) fn policy_row(self, policy: &Policy) -> Row {
        let selection = Selection::Policy { name: policy.name.as_str().into() };
        let ty = self.named_mention(TypeKind::Policy, policy.type_name.as_ref());
        Row::new(Mention::of(&policy.name, selection), ty)
    }

    fn trigger_row(self, trigger: &Trigger, section: Option<&Node>) -> Row {
        let body = section.and_then(|section| section.get(&trigger.name));
        let event = body.and_then(|body| body.get("event").or(body.get("event_type")));
        let event = event.and_then(|event| event.get("type").unwrap_or(event).text());
        let actions = trigger.actions.iter().map(|action| match activity(action) {
            (verb, Some(object)) => format!("{verb} `{object}`"),
            (verb, None) => verb.into(),
        });
        let note = actions.collect::<Vec<_>>().join(", then ");
        Row::new(Mention::plain(&trigger.name), event.map(Mention::plain)).noting(Some(note))
    }

    pub(super) fn step(self, workflow: &str, name: &str) -> Option<Form> {
        let owner = self.topology.template.workflows.iter().find(|it| *it.name == *workflow)?;
        let (_, step) = owner.steps.iter().find(|(step, _)| **step == *name)?;
        let selection =
            |name: &str| Selection::Step { workflow: workflow.into(), name: name.into() };
        let step_row = |name: &Name| match owner.steps.iter().find(|(other, _)| other == name) {
            Some((_, step)) => {
                let target = step.target.as_deref().map(|target| self.target_row(target).name);
                Row::new(Mention::of(name, selection(name)), target)
            }
            None => Row::new(Mention::plain(name), Some(Mention::plain("not found"))),
        };
        let through =
            step.target_relationship.as_ref().map(|it| format!("Its relationship `{it}`"));
        let target = step.target.as_deref().map(|name| self.target_row(name).noting(through));
        let leads_here = |names: &[Name]| names.iter().any(|next| **next == *name);
        let earlier = owner.steps.iter().filter_map(|(other, step)| {
            let note = leads_here(&step.on_failure).then(|| "If that fails".to_owned());
            (note.is_some() || leads_here(&step.on_success)).then(|| step_row(other).noting(note))
        });
        let conditions = step.conditions.iter().map(|it| it.flow_text(200));
        let assertions = step.assertions.iter().flat_map(|assertion| {
            let described = assertion.constraints.iter().map(crate::value::describe_constraint);
            described
                .map(|it| Row::new(Mention::plain(&assertion.attribute), None).noting(Some(it)))
        });
        let filter = conditions.map(|it| Row::new(Mention::plain(&it), None)).chain(assertions);
        let written = self.written_activities(workflow, name);
        let activities = step.activities.iter().enumerate();
        let activities = activities.map(|(at, it)| activity_row(it, written.get(at)));
        let listings = [
            Listing::of("Target", target.into_iter().collect()),
            Listing::of("Only if", filter.collect()),
            Listing::of("Activities", activities.collect()),
            Listing::of("On success", step.on_success.iter().map(step_row).collect()),
            Listing::of("On failure", step.on_failure.iter().map(step_row).collect()),
            Listing::of("Comes after", earlier.collect()),
        ];
        Some(Form {
            description: Some(format!("A step of the workflow `{}`.", owner.name)),
            listings: listings.into_iter().flatten().collect(),
            ..Form::new(selection(name), name)
        })
    }

    fn written_activities(self, workflow: &str, step: &str) -> &'a [Node] {
        let root = self.types.graph().entry().document.root.as_ref();
        let topology = self.topology.template.path.iter().map(Name::as_str);
        let keys = topology.chain(["workflows", workflow, "steps", step, "activities"]);
        keys.fold(root, |node, key| node?.get(key)).and_then(Node::items).unwrap_or_default()
    }

    pub(super) fn sheet(self, holder: &Holder) -> Option<Sheet> {
        let dialect = self.topology.dialect;
        let parameter = match holder {
            Holder::Template => return Some(self.template_sheet()),
            Holder::Input(name) => self.topology.inputs.get(name)?,
            Holder::Output(name) => self.topology.outputs.get(name)?,
            _ => return None,
        };
        let is_input = matches!(holder, Holder::Input(_));
        let primitive = self.types.primitive(&parameter.schema);
        let has_entries = matches!(primitive, Some(Primitive::List | Primitive::Map));
        let keynames = [
            ("value", !is_input),
            ("type", true),
            ("entry_schema", has_entries),
            ("description", true),
            ("default", is_input),
            ("required", is_input),
            ("constraints", is_input && !dialect.expressions),
            ("validation", is_input && dialect.expressions),
        ];
        let mut fields = self.keynames(holder, &keynames);
        let name = parameter.name().as_str();
        let is_secret = if is_input {
            super::secret_inputs(self.types, self.topology).contains(name)
        } else {
            super::secret::is_secret(name)
        };
        for field in &mut fields {
            match field.name.as_str() {
                "required" => field.default = Some("true".into()),
                "default" | "value" if is_secret => {
                    field.secrecy.value |= field.widget == crate::ide::Widget::Text;
                    field.secrecy.evaluated = true;
                }
                _ => {}
            }
        }
        Some(Sheet { fields, listings: Vec::new() })
    }

    fn template_sheet(self) -> Sheet {
        let template = &self.topology.template;
        let removal = |holder| Detail::Remove { holder };
        let groups = template.groups.iter().map(|it| {
            self.target_row(&it.name).removed_by(removal(Holder::Group(it.name.as_str().into())))
        });
        let policies = template.policies.iter().map(|it| {
            self.policy_row(it).removed_by(removal(Holder::Policy(it.name.as_str().into())))
        });
        Sheet {
            fields: self.keynames(&Holder::Template, &[("description", true), ("metadata", true)]),
            listings: vec![
                Listing::growing("Groups", groups.collect(), Wanted::Group),
                Listing::growing("Policies", policies.collect(), Wanted::Policy),
            ],
        }
    }
}

pub(super) fn members_keyname(holder: &Holder) -> &'static str {
    if matches!(holder, Holder::Policy(_)) { "targets" } else { "members" }
}

fn activity(activity: &Activity) -> (&'static str, Option<&Name>) {
    match activity {
        Activity::Delegate { .. } => ("delegate", None),
        Activity::SetState { state } => ("set_state", Some(state)),
        Activity::CallOperation { operation, .. } => ("call_operation", Some(operation)),
        Activity::Inline { workflow, .. } => ("inline", Some(workflow)),
    }
}

/// The workflow that an activity delegates to is only in its text.
fn activity_row(read: &Activity, written: Option<&Node>) -> Row {
    let (verb, object) = activity(read);
    let delegated = written.and_then(|it| it.get("delegate"));
    let delegated = delegated.and_then(|it| it.get("workflow").unwrap_or(it).text());
    let inputs =
        read.inputs().iter().map(|it| format!("`{}: {}`", it.name, it.value.flow_text(80)));
    let object = object.map(Name::as_str).or(delegated).map(Mention::plain);
    Row::new(Mention::plain(verb), object).noting(Some(inputs.collect::<Vec<_>>().join(" ")))
}
