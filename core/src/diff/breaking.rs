//! Says why a change can break those who use a library or a service.

use toscope_base::ItemKind;
use toscope_model::types::TypeId;

use super::change::ChangeKind;
use super::matching::{Renames, lacking};
use super::narrowing::narrowing;
use super::step::Step;
use crate::model::canonical::{Namespace, Role, Root, Term, Value};

/// `None` if it cannot.
pub(super) fn reason(way: &[&Step], kind: ChangeKind, renames: &Renames) -> Option<String> {
    let is_prose = |it: &&Step| {
        matches!(it.term.role, Role::Keyname | Role::Section)
            && matches!(&*it.term.key, "description" | "metadata" | "tags")
    };
    let is_template = |it: &&Step| {
        matches!(
            it.term.role,
            Role::Item(ItemKind::Node | ItemKind::Group | ItemKind::RelationshipTemplate)
        )
    };
    if way.iter().any(is_prose) || way.iter().any(is_template) {
        return None;
    }
    let last = way.last()?;
    match (&*way[0].term.key, kind) {
        ("files", ChangeKind::Removed) => {
            return Some("what deploys or imports the file no longer finds it".into());
        }
        ("substitution_mappings", _) => return of_mapping(way, kind, renames),
        ("functions", _) if way.len() == 2 => return of_name("function", kind),
        ("functions", ChangeKind::Added) if way.len() <= 4 => return None,
        ("functions", _) => {
            let is_signature = !way
                .iter()
                .any(|it| matches!(&*it.term.key, "implementation" | "artifact" | "dependencies"));
            return is_signature.then(|| "calls may no longer fit its signature".into());
        }
        ("profile", ChangeKind::Changed | ChangeKind::Removed) => {
            return Some("imports of the old profile no longer find it".into());
        }
        _ => {}
    }
    let (at, member) = way.iter().enumerate().rev().find_map(|(at, it)| match it.term.role {
        Role::Definition(member) => Some((at, member)),
        _ => None,
    })?;
    match (&way[at + 1..], kind) {
        ([], ChangeKind::Added) => of_addition(last.term, member),
        ([], _) => {
            last.old.filter(|it| it.defines).and_then(|_| of_name(&member.to_string(), kind))
        }
        (inner, _) => of_keyname(way[at], member, inner, kind, renames),
    }
}

fn of_name(noun: &str, kind: ChangeKind) -> Option<String> {
    match kind {
        ChangeKind::Removed => Some(format!("what uses the {noun} no longer finds it")),
        ChangeKind::Renamed => {
            Some(format!("what uses the old name of the {noun} no longer finds it"))
        }
        _ => None,
    }
}

fn of_addition(definition: &Term, kind: ItemKind) -> Option<String> {
    if is_given_by_users(kind) && needs_value(definition) {
        return Some(format!("the new {kind} is required and has no default"));
    }
    // Before 2.0, an orchestrator fulfils what a template leaves out.
    let unit = definition.root.types().graph().unit(definition.span.file)?;
    let is_mandatory = matches!(definition.get("occurrences")?.value, Value::Bounds(1.., _));
    (kind == ItemKind::Requirement && is_mandatory && unit.template.dialect.counts_relationships())
        .then(|| "each template has to assign the new requirement".into())
}

fn of_mapping(way: &[&Step], kind: ChangeKind, renames: &Renames) -> Option<String> {
    let last = way.last()?;
    match (way.get(1).map(|it| &*it.term.key), kind) {
        (Some("substitution_filter"), _) => narrowing(last.old, last.new?, "filter", renames),
        (_, ChangeKind::Added) if way.len() <= 3 => None,
        (None, _) => Some("it no longer stands in for the same nodes".into()),
        (Some("node_type"), _) => Some("it stands in for another type of node".into()),
        (_, ChangeKind::Removed) if way.len() == 3 => {
            Some("the substituted node loses this member".into())
        }
        _ => Some("the member of the substituted node is mapped to something else".into()),
    }
}

/// `inner` leads from the definition `owner` to the change.
fn of_keyname(
    owner: &Step,
    member: ItemKind,
    inner: &[&Step],
    kind: ChangeKind,
    renames: &Renames,
) -> Option<String> {
    let is_schema = |it: &&&Step| matches!(&*it.term.key, "entry_schema" | "key_schema");
    let inner = &inner[inner.iter().take_while(is_schema).count()..];
    let Some(&step) = inner.first() else {
        return (kind != ChangeKind::Removed)
            .then(|| "its entries or keys now have to fit a schema".into());
    };
    let (is_whole, is_removed) = (inner.len() == 1, step.new.is_none());
    let reason = match &*step.term.key {
        "derived_from" => "what it inherits, and where it is accepted, depend on its parent",
        "node" | "capability" if member == ItemKind::Requirement => {
            let is_wider =
                step.new.is_none_or(|new| step.old.is_some_and(|old| derives(old, new, renames)));
            (!is_wider).then_some("targets that fitted may no longer fit")?
        }
        // Without a type, any value is accepted.
        "type" | "item_type" if is_removed && is_given_by_users(member) => return None,
        "type" | "item_type" | "data_type" | "relationship" => {
            "what fitted the old type may not fit the new one"
        }
        "required" | "default" | "value" if is_whole && is_given_by_users(member) => {
            let is_fixed =
                step.term.key == "value" && step.old.is_none() && member == ItemKind::Property;
            match () {
                _ if is_fixed => "the value is fixed, and can no longer be assigned",
                _ if needs_value(owner.new?) && !needs_value(owner.old?) => {
                    "it now has to be given a value"
                }
                _ => return None,
            }
        }
        "constraints" => return narrowing(step.old, step.new?, "constraint", renames),
        "node_filter" => return narrowing(step.old, step.new?, "filter", renames),
        "external-schema" if !is_removed => {
            "it cannot be told whether the new schema accepts all that the old one did"
        }
        "occurrences" => match (step.old.map(|it| &it.value), &step.new?.value) {
            (Some(&Value::Bounds(min, max)), &Value::Bounds(least, most))
                if least <= min && most.unwrap_or(u64::MAX) >= max.unwrap_or(u64::MAX) =>
            {
                return None;
            }
            _ => "the range is narrower",
        },
        key if key.starts_with("valid_") || matches!(key, "members" | "targets") => {
            is_narrower(step.old, step.new?, renames).then_some("fewer types are accepted")?
        }
        "units" | "prefixes" | "canonical_unit" if kind != ChangeKind::Added => {
            "values in that unit no longer mean the same"
        }
        "mapping" if kind != ChangeKind::Added => "the output is stored somewhere else",
        _ => return None,
    };
    Some(reason.into())
}

fn is_given_by_users(kind: ItemKind) -> bool {
    matches!(kind, ItemKind::Property | ItemKind::Input)
}

fn needs_value(definition: &Term) -> bool {
    let has = |key| definition.get(key).is_some() || definition.implied(key).is_some();
    let is_off = |value: &Value| matches!(value, Value::Scalar(it) if it.as_bool() == Some(false));
    let is_optional = match definition.get("required") {
        Some(written) => is_off(&written.value),
        None => definition.implied("required").is_some_and(|it| is_off(&it)),
    };
    !is_optional && !has("default") && !has("value")
}

/// Of two lists of types, where none or an empty one allows all.
fn is_narrower<'a>(old: Option<&Term<'a>>, new: &Term<'a>, renames: &Renames) -> bool {
    let before = old.map_or(&[][..], Term::parts);
    let [lost, _] = lacking(before, new.parts(), renames);
    let kept: rustc_hash::FxHashSet<_> =
        new.parts().iter().filter_map(|it| type_in(it, new.root, None)).collect();
    let is_covered = |it: &&Term| {
        let ty = type_in(it, new.root, Some(renames));
        ty.is_some_and(|ty| new.root.types().ancestors(ty).any(|it| kept.contains(&it)))
    };
    !new.parts().is_empty() && (before.is_empty() || !lost.iter().all(is_covered))
}

fn derives(old: &Term, new: &Term, renames: &Renames) -> bool {
    let both = type_in(old, new.root, Some(renames)).zip(type_in(new, new.root, None));
    both.is_some_and(|(old, ancestor)| new.root.types().derives(old, ancestor))
}

/// The type that `term` names, as the new side has it.
fn type_in(term: &Term, root: &Root, renames: Option<&Renames>) -> Option<TypeId> {
    let Value::Name(name) = &term.value else { return None };
    let Namespace::Type(kind) = name.namespace else { return None };
    root.type_named(
        kind,
        renames.and_then(|it| it.of_reference(term.root, name)).unwrap_or(name.name),
    )
}
