//! Lists what a picker offers, and narrows that to a search.

use toscope_base::sort::LeanSort;
use toscope_base::{ItemKind, ItemPath, TypeKind};
use toscope_check::Analysis;
use toscope_edit::{Detail, ValueKind, artifact_type_for, is_in_type, members_path};
use toscope_model::NewValue;
use toscope_model::topology::{Entity, named_type};
use toscope_model::types::{TypeId, short_name};
use toscope_model::value::EvalBudget;

use super::type_options::{
    constraint_options, file_options, legal_type_options, new_member_options, parent_options,
    refinement_options,
};
use super::{template, workflow};
use crate::data::PickerKind;
use crate::inspector::Inspector;
use crate::{PickerOption, PickerOptions};

const MOST_OPTIONS: usize = 50;

/// `answer` is the one to the add button's prompt. Every word of `search` has to be in an option.
pub fn picker_options(
    analysis: &Analysis,
    kind: &PickerKind,
    answer: &str,
    search: &str,
) -> PickerOptions {
    let words: Vec<_> = search.split_whitespace().map(str::to_lowercase).collect();
    let distance = |option: &PickerOption| {
        let label = option.label.to_lowercase();
        let all = format!("{label} {}", option.kind.to_lowercase());
        let is_exact = |word: &String| *word == label || word == short_name(&label);
        words.iter().all(|word| all.contains(word)).then(|| !words.iter().any(is_exact))
    };
    let all = all_options(analysis, kind, answer, search.trim()).into_iter();
    let mut found: Vec<_> = all.filter_map(|option| Some((distance(&option)?, option))).collect();
    found.lean_sort_by_key(|(is_inexact, _)| *is_inexact);
    let count = found.len();
    PickerOptions { best: found.into_iter().take(MOST_OPTIONS).map(|it| it.1).collect(), count }
}

/// The likeliest first.
fn all_options(
    analysis: &Analysis,
    kind: &PickerKind,
    answer: &str,
    search: &str,
) -> Vec<PickerOption> {
    let budget = &EvalBudget::default();
    let inspector = Inspector::new(analysis, budget);
    let create = |item: ItemPath| move |value| Detail::Create { item: item.clone(), value };
    match kind {
        PickerKind::Call(at) => {
            let set = |value| Detail::Set { at: at.clone(), value };
            inspector.calls(Some(at), search, &set)
        }
        PickerKind::Output => {
            inspector.calls(None, search, &create(ItemPath::topology_output(answer)))
        }
        PickerKind::Type(at) if is_in_type(at) => {
            legal_type_options(analysis, at).unwrap_or_default()
        }
        PickerKind::Parent => parent_options(analysis, answer),
        PickerKind::TypeFile(kind, parent) => file_options(analysis, *kind, parent, answer),
        PickerKind::NewMember(owner, kind) => {
            new_member_options(analysis, (owner, *kind), answer).unwrap_or_default()
        }
        PickerKind::Refinement(owner, kind) => {
            refinement_options(&analysis.types, owner, *kind).unwrap_or_default()
        }
        PickerKind::Constraint(item) => {
            constraint_options(&analysis.types, item).unwrap_or_default()
        }
        PickerKind::Type(at) => {
            let Ok(found) = inspector.finder().find(at) else { return Vec::new() };
            let ValueKind::TypeName(kind) = found.value_kind else { return Vec::new() };
            let implied = match found.this {
                Some(Entity::Relationship(it)) => {
                    it.definition.as_ref().and_then(|it| it.relationship)
                }
                _ => None,
            };
            // The `policies` of a blueprint all scale.
            let only_scales = analysis.topology.dialect.blueprint && kind == TypeKind::Policy;
            let fits = |ty| {
                implied.is_none_or(|implied| analysis.types.may_derive(ty, implied))
                    && (!only_scales || analysis.types[ty].name().ends_with(".policies.scaling"))
            };
            type_options(analysis, kind, &fits, &|value| Detail::Set { at: at.clone(), value })
        }
        PickerKind::Input => type_options(
            analysis,
            TypeKind::Data,
            &|_| true,
            &create(ItemPath::topology_input(answer)),
        ),
        PickerKind::Group => {
            type_options(analysis, TypeKind::Group, &|_| true, &create(ItemPath::group(answer)))
        }
        PickerKind::Policy => {
            type_options(analysis, TypeKind::Policy, &|_| true, &create(ItemPath::policy(answer)))
        }
        PickerKind::FirstMember => {
            let create = create(ItemPath::group(answer));
            let option =
                |name: &str, ty| inspector.option(name, ty, create(NewValue::Text(name.into())));
            analysis.topology.nodes.iter().map(|it| option(it.name(), it.ty)).collect()
        }
        PickerKind::ScaledGroup => {
            let create = create(ItemPath::policy(answer));
            let option = |name: &str| {
                inspector.option(name, TypeId::UNKNOWN, create(NewValue::Text(name.into())))
            };
            analysis.topology.template.groups.iter().map(|it| option(&it.name)).collect()
        }
        PickerKind::Artifact(node) => {
            let add = |(NewValue::Text(type_name) | NewValue::Yaml(type_name))| {
                Detail::AddArtifact { node: node.clone(), file: answer.into(), type_name }
            };
            let mut picker_options = type_options(analysis, TypeKind::Artifact, &|_| true, &add);
            let likely = artifact_type_for(analysis, answer);
            picker_options.lean_sort_by_key(|option| Some(&option.label) != likely.as_ref());
            picker_options
        }
        PickerKind::Workflow(pick) => workflow::options(analysis, pick, search),
        PickerKind::Template(pick) => template::options(analysis, pick, answer, search),
        PickerKind::Member(item) => inspector.member_options(item),
        PickerKind::Membership(node) => inspector.membership_options(node),
    }
}

/// Of the types that the entry file can name.
fn type_options(
    analysis: &Analysis,
    kind: TypeKind,
    fits: &dyn Fn(TypeId) -> bool,
    action: &dyn Fn(NewValue) -> Detail,
) -> Vec<PickerOption> {
    let named = toscope_edit::writable_type_names(analysis, kind).into_iter();
    let named = named.filter(|(ty, _)| fits(*ty)).map(|(ty, name)| (Some(ty), name));
    super::type_options::type_options(&analysis.types, named.collect(), action)
}

impl Inspector<'_> {
    fn member_options(self, item: &ItemPath) -> Vec<PickerOption> {
        let Self { types, topology, .. } = self;
        let nodes = topology.nodes.iter().map(|node| (node.name(), node.ty));
        let groups =
            topology.template.groups.iter().filter(|_| item.kind() == Some(ItemKind::Policy));
        let groups =
            groups.map(|it| (&it.name, named_type(types, TypeKind::Group, it.type_name.as_ref())));
        let Some(join_edit) = self.join_edit(item) else { return Vec::new() };
        nodes
            .chain(groups)
            .filter_map(|(name, ty)| Some(self.option(name, ty, join_edit(name, ty)?)))
            .collect()
    }

    fn membership_options(self, node: &str) -> Vec<PickerOption> {
        let template = &self.topology.template;
        let Some(ty) = self.topology.node_named(node).map(|it| self.topology.nodes[it].ty) else {
            return Vec::new();
        };
        let groups = template.groups.iter().map(|it| (&it.name, ItemPath::group(&it.name)));
        let policies = template.policies.iter().map(|it| (&it.name, ItemPath::policy(&it.name)));
        let picker_options = groups.chain(policies).filter_map(|(name, item)| {
            let own_type = self.finder().type_of(self.finder().entity(&item).ok()??);
            Some(self.option(name, own_type, self.join_edit(&item)?(node, ty)?))
        });
        picker_options.collect()
    }

    /// Gives the edit by which a name of some type joins `item`, unless it has joined or may not.
    fn join_edit(self, item: &ItemPath) -> Option<impl Fn(&str, TypeId) -> Option<Detail>> {
        let (types, found) = (self.types, self.finder().find(&members_path(item)).ok()?);
        let valid = types[self.finder().type_of(found.this?)].valid_types.as_deref();
        let takes_only_groups =
            self.topology.dialect.blueprint && item.kind() == Some(ItemKind::Policy);
        Some(move |name: &str, ty: TypeId| {
            if takes_only_groups {
                self.topology.group_named(name)?;
            }
            let listed = found.value.as_ref().and_then(|list| list.items()).unwrap_or_default();
            // A group stands for its members, which are judged once it has joined.
            let may_join = types.may_be_among(ty, valid)
                || types[ty].kind() == TypeKind::Group
                || types[ty].capabilities.iter().any(|it| types.may_be_among(it.ty, valid));
            (may_join && listed.iter().all(|item| item.text() != Some(name)))
                .then(|| Detail::Join { item: item.clone(), name: name.into() })
        })
    }

    fn option(self, name: &str, ty: TypeId, action: Detail) -> PickerOption {
        PickerOption::new(name, short_name(self.types[ty].name()), action)
    }
}
