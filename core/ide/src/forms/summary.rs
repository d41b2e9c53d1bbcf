//! Sums an item up for the element, without the machinery that edits.

use toscope_base::diagnostic::excerpt;
use toscope_base::{ItemKind, ItemPath, TypeKind};
use toscope_check::Analysis;
use toscope_edit::{StepLink, is_in_entry_file};
use toscope_model::family::{NodeFamily, family};
use toscope_model::topology::{Entity, named_type};
use toscope_model::types::{Schema, TypeId, short_name};
use toscope_model::value::{Datum, EvalBudget, is_secret};
use toscope_syntax::grammar::{Assignment, Call};
use toscope_yaml::{Name, Node};

use super::field::type_name;
use super::step::StepRows;
use crate::data::{Row, Summary, SummaryRow};
use crate::inspector::Inspector;
use crate::secret::holds_secret;

const MASK: &str = "••••••••";
/// Of a value, in bytes.
const LONGEST: usize = 200;

/// `None` when the topology has no such part.
pub fn summary(analysis: &Analysis, path: &ItemPath) -> Option<Summary> {
    let budget = &EvalBudget::default();
    let (this, template) = (Inspector::new(analysis, budget), &analysis.topology.template);
    if !is_in_entry_file(&analysis.types, path) {
        return None;
    }
    let mut summary = match path.as_top_level() {
        Some((ItemKind::Node, name)) => this.node_summary(analysis.topology.node_named(name)?),
        Some((ItemKind::Group, name)) => {
            let it = template.groups.iter().find(|it| *it.name == *name)?;
            let ty = (TypeKind::Group, it.type_name.as_ref());
            this.group_or_policy_summary(name, ty, &it.properties, ("Members", &it.members))
        }
        Some((ItemKind::Policy, name)) => {
            let it = template.policies.iter().find(|it| *it.name == *name)?;
            let ty = (TypeKind::Policy, it.type_name.as_ref());
            this.group_or_policy_summary(name, ty, &it.properties, ("Targets", &it.applies_to()))
        }
        Some((ItemKind::Type(kind), name)) => this.type_summary(kind, name)?,
        _ if let Some((workflow, name)) = path.as_step() => this.step_summary(workflow, name)?,
        _ if let Some(link) = StepLink::of(path) => this.link_summary(&link)?,
        _ => {
            let it = analysis.topology.relationship_at(path)?;
            Summary {
                title: analysis.topology.assignment(it).name.as_str().into(),
                type_name: analysis.topology.relationship_type_name(&analysis.types, it).into(),
                groups: vec![this.values(Entity::Relationship(it), None)],
                links: this.ends(it),
                ..Summary::default()
            }
        }
    };
    summary.groups.retain(|(_, rows)| !rows.is_empty());
    Some(summary)
}

impl<'a> Inspector<'a> {
    fn node_summary(self, index: usize) -> Summary {
        let Self { types, topology, .. } = self;
        let (node, this) = (&topology.nodes[index], Entity::Node(index));
        let mut groups = vec![self.values(this, None)];
        for capability in &node.template.capabilities {
            groups.push(self.values(this, Some(&capability.name)));
        }
        let mut links = self.requirements(index);
        links.retain(|link| link.relationship.is_some() || link.is_unfulfilled);
        Summary {
            title: node.name().as_str().into(),
            family: Some(family(types, node.ty, node.type_name(types))),
            type_name: node.type_name(types).into(),
            description: node.template.description.as_deref().map(|it| it.trim().into()),
            groups,
            links,
            used_by: self.users(index),
            dependents: self.dependents(index),
        }
    }

    fn group_or_policy_summary(
        self,
        name: &str,
        (kind, written): (TypeKind, Option<&Name>),
        assigned: &'a [Assignment],
        (caption, members): (&str, &[Name]),
    ) -> Summary {
        let ty = named_type(self.types, kind, written);
        let members = members.iter().map(|member| row(member, "")).collect();
        Summary {
            title: name.into(),
            family: Some(NodeFamily::of_kind(kind)),
            type_name: written.map_or("", Name::as_str).into(),
            groups: vec![(caption.into(), members), self.values(Entity::Other(ty, assigned), None)],
            ..Summary::default()
        }
    }

    fn type_summary(self, kind: TypeKind, name: &str) -> Option<Summary> {
        let types = self.types;
        let id = types.all_named(kind, name).next().or_else(|| types.built_in(kind, name))?;
        let ty = &types[id];
        let short = |id: Option<TypeId>| id.map_or("", |id| short_name(types[id].name()));
        let properties = ty
            .properties
            .iter()
            .map(|it| row(it.name(), &type_name(types, &it.schema, Some(it)).unwrap_or_default()));
        let capabilities = ty.capabilities.iter().map(|it| row(&it.name, short(Some(it.ty))));
        let requirements =
            ty.requirements.iter().map(|it| row(&it.name, short(it.node.or(it.capability))));
        let is_node = kind == TypeKind::Node;
        Some(Summary {
            title: short_name(name).into(),
            family: Some(if is_node { family(types, id, name) } else { NodeFamily::of_kind(kind) }),
            type_name: name.into(),
            description: self.description(None, id),
            groups: vec![
                ("Properties".into(), properties.collect()),
                ("Capabilities".into(), capabilities.collect()),
                ("Requirements".into(), requirements.collect()),
            ],
            ..Summary::default()
        })
    }

    fn step_summary(self, workflow: &str, name: &str) -> Option<Summary> {
        let StepRows {
            target, filter, activities, next: [on_success, on_failure], earlier, ..
        } = self.step_rows(workflow, name)?;
        let groups = [
            ("Target", Vec::from_iter(target)),
            ("Only if", filter),
            ("Activities", activities),
            ("On success", on_success),
            ("On failure", on_failure),
            ("Comes after", earlier),
        ];
        Some(Summary {
            title: name.into(),
            description: Some(format!("A step of the workflow `{}`.", excerpt(workflow, 120))),
            groups: groups.map(group).into(),
            ..Summary::default()
        })
    }

    fn link_summary(self, link: &StepLink) -> Option<Summary> {
        let (title, [from, to]) = self.link_rows(link)?;
        let groups = [("From", vec![from]), ("To", vec![to])].map(group).into();
        Some(Summary { title: title.into(), groups, ..Summary::default() })
    }

    /// Those that are assigned, then the defaults. A capability's would drown what the author said.
    fn values(self, this: Entity<'a>, capability: Option<&str>) -> (String, Vec<SummaryRow>) {
        let (_, definitions, assigned) = self.finder().properties(this, capability);
        let mut rows = Vec::new();
        for Assignment { name, value } in &assigned {
            rows.push(self.value_row(
                this,
                name,
                definitions.get(name).map(|it| &it.schema),
                value,
            ));
        }
        for property in definitions.iter().filter(|_| capability.is_none()) {
            let name = property.name();
            if let Some(preset) = &property.preset
                && assigned.iter().all(|it| it.name != *name)
            {
                let row = self.value_row(this, name, Some(&property.schema), preset);
                rows.push(SummaryRow { is_default: true, ..row });
            }
        }
        (capability.map_or("Properties".into(), |name| format!("Capability {name}")), rows)
    }

    fn value_row(
        self,
        this: Entity<'a>,
        name: &str,
        schema: Option<&Schema>,
        value: &Node,
    ) -> SummaryRow {
        let (types, secret) = (self.types, is_secret(name));
        let shown = |node: &Node, secret| match node.text() {
            _ if holds_secret(types, node, secret) => MASK.into(),
            Some(text) if text.len() <= LONGEST => text.to_owned(),
            Some(text) => format!("{}…", &text[..text.floor_char_boundary(LONGEST)]),
            None => node.flow_text(LONGEST),
        };
        let evaluated = Call::is_within(value, types.graph().dialect_at(value)).then(|| {
            let format = |datum: &Datum, asks_for_secret| {
                let secret = secret || asks_for_secret;
                datum.to_node(value.span(), false).map_or_else(String::new, |it| shown(&it, secret))
            };
            self.evaluate(Some(this), schema, value, &format).evaluated
        });
        SummaryRow { evaluated, ..row(name, &shown(value, secret)) }
    }
}

fn group((caption, rows): (&str, Vec<Row>)) -> (String, Vec<SummaryRow>) {
    let rows =
        rows.iter().map(|it| row(&it.name.text, it.detail.as_ref().map_or("", |it| &it.text)));
    (caption.into(), rows.collect())
}

fn row(name: &str, text: &str) -> SummaryRow {
    SummaryRow { name: name.into(), text: text.into(), ..SummaryRow::default() }
}
