//! The forms of groups and policies, and the list of those that a node is in.

use toscope_base::diagnostic::list_names;
use toscope_base::{ItemPath, TypeKind};
use toscope_edit::{Detail, members_path};
use toscope_model::family::NodeFamily;
use toscope_model::topology::named_type;
use toscope_model::types::TypeId;
use toscope_syntax::grammar::{Policy, Trigger};
use toscope_syntax::keynames::DefinitionKind;
use toscope_yaml::{Name, Node};

use super::step::activity;
use crate::data::{Form, Listing, NameLink, PickerKind, Row};
use crate::inspector::Inspector;

impl Inspector<'_> {
    pub(super) fn group(self, name: &str) -> Option<Form> {
        let group = self.topology.template.groups.iter().find(|it| *it.name == *name)?;
        let item = ItemPath::group(name);
        let mut listings = vec![self.members("Members", &item, &group.members)];
        let policies = self.topology.template.policies.iter();
        let policies = policies.filter(|it| it.targets.contains(&group.name));
        listings.extend(Listing::of("Policies", policies.map(|it| self.policy_row(it)).collect()));
        let own = self.topology.template.blueprint.group_policies.iter();
        let own = own.filter(|it| it.group == group.name).map(|it| {
            let triggers = list_names(it.triggers.iter().map(|it| it.name.as_str()), "and");
            let note = (!triggers.is_empty()).then(|| format!("Triggers {triggers}"));
            Row { name: NameLink::plain(&it.policy.name), ..self.policy_row(&it.policy) }
                .with_note(note)
        });
        listings.extend(Listing::of("Its own policies", own.collect()));
        self.group_or_policy_form(item, (TypeKind::Group, group.type_name.as_ref()), listings)
    }

    pub(super) fn policy(self, name: &str) -> Option<Form> {
        let policy = self.topology.template.policies.iter().find(|it| *it.name == *name)?;
        let item = ItemPath::policy(name);
        let written = self.finder().find(&item.keyname("triggers")).ok()?.value;
        let triggers = policy.triggers.iter().map(|it| self.trigger_row(it, written.as_ref()));
        let mut listings = vec![self.members("Targets", &item, &policy.targets)];
        listings.extend(Listing::of("Triggers", triggers.collect()));
        self.group_or_policy_form(item, (TypeKind::Policy, policy.type_name.as_ref()), listings)
    }

    fn group_or_policy_form(
        self,
        item: ItemPath,
        (kind, written): (TypeKind, Option<&Name>),
        listings: Vec<Listing>,
    ) -> Option<Form> {
        let name = item.name()?;
        let (ty, this) =
            (named_type(self.types, kind, written), self.finder().entity(&item).ok()??);
        let type_name = if ty == TypeId::UNKNOWN {
            written.map_or("", Name::as_str)
        } else {
            self.types[ty].name()
        };
        let has_triggers = kind == TypeKind::Policy
            && self.topology.dialect.has_keyname(DefinitionKind::Policy, "triggers");
        let keynames =
            [("type", true), ("description", true), ("metadata", true), ("triggers", has_triggers)];
        let own = self.finder().find(&item.keyname("description")).ok()?.value;
        Some(Form {
            family: Some(NodeFamily::of_kind(kind)),
            types: self.lineage(ty, type_name),
            description: self.description(own.as_ref().and_then(Node::text), ty),
            sections: vec![self.properties(&item, this, None)],
            details: Vec::from_iter(
                Some(self.definition(&item, &keynames)).filter(|it| !it.fields.is_empty()),
            ),
            listings,
            is_editable: true,
            ..Form::new(item.clone(), name)
        })
    }

    fn members(self, caption: &str, item: &ItemPath, names: &[Name]) -> Listing {
        let row =
            |name: &Name| Row { removal: self.leave_edit(item, name), ..self.target_row(name) };
        Listing::with_add_button(
            caption,
            names.iter().map(row).collect(),
            PickerKind::Member(item.clone()),
        )
    }

    /// Takes `name` out of a group's members or a policy's targets.
    fn leave_edit(self, item: &ItemPath, name: &str) -> Option<Detail> {
        let list = self.finder().find(&members_path(item)).ok()?.value?;
        let is_listed = list.items()?.iter().any(|item| item.text() == Some(name));
        is_listed.then(|| Detail::Leave { item: item.clone(), name: name.into() })
    }

    /// The groups that a node is in, and the policies on it or on those. `None` if the topology
    /// has neither groups nor policies.
    pub(super) fn memberships(self, node: &str) -> Option<Listing> {
        let template = &self.topology.template;
        let is_in = |names: &[Name]| names.iter().any(|name| **name == *node);
        let groups: Vec<_> = template.groups.iter().filter(|it| is_in(&it.members)).collect();
        let mut rows = Vec::new();
        for group in &groups {
            let removal = self.leave_edit(&ItemPath::group(&group.name), node);
            rows.push(Row { removal, ..self.target_row(&group.name) });
        }
        for policy in &template.policies {
            if is_in(&policy.applies_to()) {
                let removal = self.leave_edit(&ItemPath::policy(&policy.name), node);
                rows.push(Row { removal, ..self.policy_row(policy) });
            } else if let Some(group) = groups.iter().find(|it| policy.targets.contains(&it.name)) {
                rows.push(
                    self.policy_row(policy).with_note(Some(format!("Through `{}`", group.name))),
                );
            }
        }
        let has_any = !template.groups.is_empty() || !template.policies.is_empty();
        has_any.then(|| {
            Listing::with_add_button(
                "Groups and policies",
                rows,
                PickerKind::Membership(node.into()),
            )
        })
    }

    pub(super) fn policy_row(self, policy: &Policy) -> Row {
        let path = ItemPath::policy(&policy.name);
        let ty = self.named_type_link(TypeKind::Policy, policy.type_name.as_ref());
        Row::new(NameLink::of(&policy.name, path), ty)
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
        Row::new(NameLink::plain(&trigger.name), event.map(NameLink::plain)).with_note(Some(note))
    }
}
