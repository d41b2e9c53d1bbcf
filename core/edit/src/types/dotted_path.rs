//! Reads a path into a type, such as `properties.port.default`, as a command line gives it.

use toscope_base::diagnostic::excerpt;
use toscope_base::{ItemKind, ItemPath, Segment, TypeKind};
use toscope_check::Analysis;
use toscope_model::NewValue;
use toscope_syntax::grammar::Operator;

use crate::definition::{Definition, head_keyname, part_kind, type_at};
use crate::detail::Detail;
use crate::dotted_path::{inside_value, longest, step};
use crate::intent::Intent;
use crate::refusal::Refusal;

const SECTIONS: [(&str, ItemKind); 9] = [
    ("properties", ItemKind::Property),
    ("attributes", ItemKind::Attribute),
    ("capabilities", ItemKind::Capability),
    ("requirements", ItemKind::Requirement),
    ("artifacts", ItemKind::Artifact),
    ("interfaces", ItemKind::Interface),
    ("operations", ItemKind::Operation),
    ("notifications", ItemKind::Operation),
    ("inputs", ItemKind::Input),
];

/// The type that a command line calls `type:NAME`. `None` for another word, and for a node's name.
pub fn type_called(analysis: &Analysis, word: &str) -> Option<Result<ItemPath, Refusal>> {
    let name =
        word.strip_prefix("type:").filter(|_| analysis.topology.node_named(word).is_none())?;
    let types = &analysis.types;
    let paths = TypeKind::ALL.map(|kind| ItemPath::type_definition(kind, name));
    let mut found: Vec<_> =
        paths.into_iter().filter_map(|it| Some((type_at(types, &it).ok()?, it))).collect();
    if found.iter().any(|it| !types[it.0].built_in) {
        found.retain(|it| !types[it.0].built_in);
    }
    Some(match &found[..] {
        [(_, only)] => Ok(only.clone()),
        [] => {
            let known: Vec<_> = types.defined().map(|it| it.1.name.as_str()).collect();
            Err(Refusal::unknown("there is no type", name, known.into_iter()))
        }
        _ => Err(Refusal::new(format!("several kinds of type have a `{}`", excerpt(name, 120)))
            .hint("edit it in the app, or in the text")),
    })
}

/// The intent that sets what `path` leads to from `owner`, which is a type or a member of one, or
/// with no `value` removes it. A member stands for its type or its file, and is added if it is new.
pub fn type_intent_at(
    analysis: &Analysis,
    owner: &ItemPath,
    path: &str,
    value: Option<NewValue>,
) -> Result<Intent, Refusal> {
    let (mut item, mut rest) = (owner.clone(), path);
    let mut here = Definition::find(&analysis.types, owner)?;
    while let Some((next, after)) = next_definition(&here, rest) {
        (here, item, rest) = (here.child(&next)?, item.child(next), undotted(after));
    }
    let head = head_keyname(here.kind);
    let is_member = item.kind() != Some(ItemKind::Keyname) && item.as_top_level().is_none();
    let is_new = is_member && !here.is_written() && here.inherited.is_none();
    let (keyname, after) = if rest.is_empty() { (head, "") } else { step(rest) };
    let operator = Operator::named(undotted(after)).map(|it| it.keyname().to_owned());
    let is_constraint = matches!(keyname, "constraints" | "validation");
    Ok(Intent::Detail(match (value, operator.filter(|_| is_constraint)) {
        _ if path.is_empty() => return Err(Refusal::new("the path is empty")),
        (None, _) if rest.is_empty() && is_member => Detail::Remove { item },
        (Some(value), _) if is_new && keyname == head && after.is_empty() => {
            Detail::Create { item, value }
        }
        _ if is_new => {
            return Err(Refusal::new(format!("there is no {item}"))
                .hint(format!("to add it, set its `{head}` first")));
        }
        (Some(NewValue::Text(operand) | NewValue::Yaml(operand)), Some(operator)) => {
            Detail::Constrain { item, operator, operand }
        }
        (_, Some(operator)) => {
            return Err(Refusal::new(format!(
                "`{}` names no one constraint",
                excerpt(&operator, 120)
            ))
            .hint(format!("give its place, as in `{keyname}.0`")));
        }
        (value, None) => {
            let at = inside_value(analysis, item.keyname(keyname), path, after)?;
            match value {
                Some(value) => Detail::Set { at, value },
                None => Detail::Unset { at },
            }
        }
    }))
}

/// The step to the definition that `rest` starts with, if it does, and what follows it.
fn next_definition<'p>(here: &Definition, rest: &'p str) -> Option<(Segment, &'p str)> {
    let (first, after) = step(rest);
    let member = |kind, rest: &'p str| {
        let own = here.own_members(kind);
        let known = here.meaning.iter().flat_map(|it| it.names(here.types, kind));
        let (name, after) =
            longest(rest, known.chain(own.iter().map(String::as_str))).unwrap_or(step(rest));
        (!name.is_empty()).then(|| (Segment::Named(kind, name.into()), after))
    };
    match SECTIONS.iter().find(|it| it.0 == first && here.takes(it.1)) {
        Some((_, kind)) => member(*kind, undotted(after)),
        None if part_kind(first).is_some() => {
            Some((Segment::Named(ItemKind::Keyname, first.into()), after))
        }
        None if here.takes(ItemKind::Operation) && !here.keynames().is_keyname(first) => {
            member(ItemKind::Operation, rest)
        }
        None => None,
    }
}

fn undotted(rest: &str) -> &str {
    rest.strip_prefix('.').unwrap_or(rest)
}
