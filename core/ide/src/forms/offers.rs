//! Lists what a picker offers, and narrows that to a search.

use toscope_base::sort::LeanSort;
use toscope_base::{ItemKind, ItemPath, TypeKind};
use toscope_check::Analysis;
use toscope_edit::{Detail, Role, artifact_type_for, members_path};
use toscope_model::NewValue;
use toscope_model::topology::{Entity, named_type};
use toscope_model::types::{TypeId, short_name};
use toscope_model::value::EvalBudget;

use crate::data::Wanted;
use crate::inspector::Explainer;
use crate::{Offer, Offers};

const MOST_OFFERED: usize = 50;

/// `answer` is the one to the adder's prompt. Every word of `search` has to be in an offer.
pub fn offers(analysis: &Analysis, wanted: &Wanted, answer: &str, search: &str) -> Offers {
    let words: Vec<_> = search.split_whitespace().map(str::to_lowercase).collect();
    let distance = |offer: &Offer| {
        let label = offer.label.to_lowercase();
        let all = format!("{label} {}", offer.kind.to_lowercase());
        let is_exact = |word: &String| *word == label || word == short_name(&label);
        words.iter().all(|word| all.contains(word)).then(|| !words.iter().any(is_exact))
    };
    let all = all_offers(analysis, wanted, answer, search.trim()).into_iter();
    let mut found: Vec<_> = all.filter_map(|offer| Some((distance(&offer)?, offer))).collect();
    found.lean_sort_by_key(|(is_inexact, _)| *is_inexact);
    let count = found.len();
    Offers { best: found.into_iter().take(MOST_OFFERED).map(|it| it.1).collect(), count }
}

/// The likeliest first.
fn all_offers(analysis: &Analysis, wanted: &Wanted, answer: &str, search: &str) -> Vec<Offer> {
    let budget = &EvalBudget::default();
    let inspector = Explainer::new(analysis, budget);
    let create = |item: ItemPath| move |value| Detail::Create { item: item.clone(), value };
    match wanted {
        Wanted::Call(at) => {
            let set = |value| Detail::Set { at: at.clone(), value };
            inspector.calls(Some(at), search, &set)
        }
        Wanted::Output => inspector.calls(None, search, &create(ItemPath::topology_output(answer))),
        Wanted::Type(at) => {
            let Ok(found) = inspector.finder().find(at) else { return Vec::new() };
            let Role::TypeName(kind) = found.role else { return Vec::new() };
            let implied = match found.this {
                Some(Entity::Relationship(it)) => {
                    it.definition.as_ref().and_then(|it| it.relationship)
                }
                _ => None,
            };
            let fits = |ty| implied.is_none_or(|implied| analysis.types.may_derive(ty, implied));
            type_offers(analysis, kind, &fits, &|value| Detail::Set { at: at.clone(), value })
        }
        Wanted::Input => type_offers(
            analysis,
            TypeKind::Data,
            &|_| true,
            &create(ItemPath::topology_input(answer)),
        ),
        Wanted::Group => {
            type_offers(analysis, TypeKind::Group, &|_| true, &create(ItemPath::group(answer)))
        }
        Wanted::Policy => {
            type_offers(analysis, TypeKind::Policy, &|_| true, &create(ItemPath::policy(answer)))
        }
        Wanted::Artifact(node) => {
            let add = |(NewValue::Text(type_name) | NewValue::Yaml(type_name))| {
                Detail::AddArtifact { node: node.clone(), file: answer.into(), type_name }
            };
            let mut offers = type_offers(analysis, TypeKind::Artifact, &|_| true, &add);
            let likely = artifact_type_for(analysis, answer);
            offers.lean_sort_by_key(|offer| Some(&offer.label) != likely.as_ref());
            offers
        }
        Wanted::Member(holder) => inspector.member_offers(holder),
        Wanted::Membership(node) => inspector.membership_offers(node),
    }
}

/// Primitives first, then the file's own and imported types, then the built-in ones.
fn type_offers(
    analysis: &Analysis,
    kind: TypeKind,
    fits: &dyn Fn(TypeId) -> bool,
    action: &dyn Fn(NewValue) -> Detail,
) -> Vec<Offer> {
    const COMMON: [&str; 6] = ["string", "integer", "boolean", "float", "list", "map"];
    let types = &analysis.types;
    let mut named = toscope_edit::type_spellings(analysis, kind);
    named.retain(|(ty, _)| fits(*ty));
    named.lean_sort_by_key(|(ty, name)| {
        let common = COMMON.iter().position(|it| it == name).unwrap_or(COMMON.len());
        (common, types[*ty].definition.is_some(), types[*ty].built_in)
    });
    let offer = |(ty, name): (TypeId, String)| Offer {
        kind: String::new(),
        description: Explainer::new(analysis, &EvalBudget::default()).description(None, ty),
        action: action(NewValue::Text(name.clone())),
        label: name,
    };
    named.into_iter().map(offer).collect()
}

impl Explainer<'_> {
    fn member_offers(self, holder: &ItemPath) -> Vec<Offer> {
        let Self { types, topology, .. } = self;
        let nodes = topology.nodes.iter().map(|node| (node.name(), node.ty));
        let groups =
            topology.template.groups.iter().filter(|_| holder.kind() == Some(ItemKind::Policy));
        let groups =
            groups.map(|it| (&it.name, named_type(types, TypeKind::Group, it.type_name.as_ref())));
        let Some(joining) = self.joining(holder) else { return Vec::new() };
        nodes
            .chain(groups)
            .filter_map(|(name, ty)| Some(self.offer(name, ty, joining(name, ty)?)))
            .collect()
    }

    fn membership_offers(self, node: &str) -> Vec<Offer> {
        let template = &self.topology.template;
        let Some(ty) = self.topology.node_named(node).map(|it| self.topology.nodes[it].ty) else {
            return Vec::new();
        };
        let groups = template.groups.iter().map(|it| (&it.name, ItemPath::group(&it.name)));
        let policies = template.policies.iter().map(|it| (&it.name, ItemPath::policy(&it.name)));
        let offers = groups.chain(policies).filter_map(|(name, holder)| {
            let own_type = self.finder().type_of(self.finder().entity(&holder).ok()??);
            Some(self.offer(name, own_type, self.joining(&holder)?(node, ty)?))
        });
        offers.collect()
    }

    /// Gives the edit by which a name of some type joins `holder`, unless it has joined or may not.
    fn joining(self, holder: &ItemPath) -> Option<impl Fn(&str, TypeId) -> Option<Detail>> {
        let (types, found) = (self.types, self.finder().find(&members_path(holder)).ok()?);
        let valid = types[self.finder().type_of(found.this?)].valid_types.as_deref();
        Some(move |name: &str, ty: TypeId| {
            let listed = found.value.as_ref().and_then(|list| list.items()).unwrap_or_default();
            // A group stands for its members, which are judged once it has joined.
            let may_join = types.may_be_among(ty, valid)
                || types[ty].kind() == TypeKind::Group
                || types[ty].capabilities.iter().any(|it| types.may_be_among(it.ty, valid));
            (may_join && listed.iter().all(|item| item.text() != Some(name)))
                .then(|| Detail::Join { item: holder.clone(), name: name.into() })
        })
    }

    fn offer(self, name: &str, ty: TypeId, action: Detail) -> Offer {
        let kind = short_name(self.types[ty].name()).into();
        Offer { label: name.into(), kind, description: None, action }
    }
}
