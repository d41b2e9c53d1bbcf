//! Adds and removes inputs, outputs, groups and policies.

use toscope_base::diagnostic::{excerpt, list_names};
use toscope_base::{ItemKind, ItemPath};
use toscope_model::NewValue;
use toscope_syntax::grammar::{Call, Function, Policy};
use toscope_yaml::Node;
use toscope_yaml::patch::{Draft, Path, Removal, Value};

use super::finder::finder;
use super::route;
use crate::edit::Edit;
use crate::editor::Editor;
use crate::entry_file::must_be_in_entry_file;
use crate::refusal::Refusal;
use crate::sections::NODES;
use crate::{caution, cloudify, typed_value};

pub(super) fn create(editor: Editor, item: &ItemPath, typed: &NewValue) -> Result<Edit, Refusal> {
    must_be_new(editor, item)?;
    let is_output = item.kind() == Some(ItemKind::Output);
    let value = typed_value::value(typed, !is_output, editor.topology.dialect)?;
    let mut draft = Draft::new(editor.file, editor.root);
    let entries = match item.kind() {
        Some(ItemKind::Group | ItemKind::Policy) if editor.topology.dialect.blueprint => {
            let (NewValue::Text(first) | NewValue::Yaml(first)) = typed;
            blueprint_entries(editor, item, first)?
        }
        _ => vec![(if is_output { "value" } else { "type" }, value)],
    };
    declare(editor, &mut draft, item, entries)?;
    Ok(caution::of_aliases(draft))
}

/// In a blueprint a group has no type and a policy just one, and neither may be empty.
fn blueprint_entries(
    editor: Editor,
    item: &ItemPath,
    first: &str,
) -> Result<Vec<(&'static str, Value)>, Refusal> {
    must_be_eligible(editor, item, first)?;
    let list = Value::List { items: vec![Value::text(first)], flow: true };
    if item.kind() == Some(ItemKind::Group) {
        return Ok(vec![("members", list)]);
    }
    let one = Value::of(editor.file, &Node::plain(editor.root.span(), "1"));
    Ok(vec![
        ("type", Value::text("cloudify.policies.scaling")),
        ("properties", Value::map([("default_instances", one)])),
        ("targets", list),
    ])
}

/// Whether `name` may be in the blueprint's group `item`, or be scaled by that policy.
pub(super) fn must_be_eligible(editor: Editor, item: &ItemPath, name: &str) -> Result<(), Refusal> {
    let topology = editor.topology;
    match (topology.group_named(name), item.kind()) {
        (Some(_), _) => Ok(()),
        (None, Some(ItemKind::Policy)) => {
            let groups = topology.template.groups.iter().map(|it| it.name.as_str());
            Err(Refusal::unknown("a policy scales groups, and there is no group", name, groups))
        }
        (None, _) => finder(editor).entity(&ItemPath::node(name)).map(drop),
    }
}

pub(super) fn must_be_new(editor: Editor, item: &ItemPath) -> Result<(), Refusal> {
    let (_, name) = section_of(item)?;
    must_be_in_entry_file(editor.types, item)?;
    if name.trim().is_empty() {
        return Err(Refusal::new("the name is empty"));
    }
    // Targets name nodes and groups alike.
    let node = (item.kind() == Some(ItemKind::Group)).then(|| ItemPath::node(name));
    match [item].into_iter().chain(&node).find(|it| finder(editor).entity(it).is_ok()) {
        Some(taken) => {
            let (what, name) = (noun(taken), excerpt(name, 120));
            Err(Refusal::new(format!("there is {what} `{name}` already"))
                .hint("choose another name"))
        }
        None => Ok(()),
    }
}

/// Writes a new item after the others of its section, and in brackets if they are.
pub(super) fn declare(
    editor: Editor,
    draft: &mut Draft,
    item: &ItemPath,
    entries: Vec<(&str, Value)>,
) -> Result<(), Refusal> {
    let (keyname, name) = section_of(item)?;
    let root = draft.get(&Path::default()).unwrap_or(editor.root).clone();
    let section = route::section(editor.topology, &root, keyname);
    let others = section.node.as_ref().and_then(Node::entries).unwrap_or_default();
    let in_brackets = !others.is_empty() && others.iter().all(|other| other.value.is_flow());
    let entries = entries.into_iter().map(|(key, value)| (Value::text(key), value)).collect();
    let starts_list = keyname == "policies"
        && !editor.topology.dialect.blueprint
        && section.node.as_ref().is_none_or(Node::is_null);
    let path =
        if starts_list { section.path.index(0).key(name) } else { section.member(name).path };
    let has_topology = draft.get(&section.path.parent()).is_some();
    draft.set(&path, Value::Map { entries, flow: in_brackets })?;
    let member = Path::from(&path[..=section.path.len()]);
    let count = section.node.as_ref().and_then(Node::items).map_or(others.len(), <[_]>::len);
    match (has_topology, count) {
        (false, _) => draft.set_apart(&section.path.parent()),
        (true, 0) => draft.set_apart(&section.path),
        // One sibling shows no style, and parameters seldom stand apart.
        (true, 1) => {}
        (true, _) => draft.set_apart(&member),
    }
    Ok(())
}

pub(super) fn remove(editor: Editor, item: &ItemPath) -> Result<Edit, Refusal> {
    let (keyname, name) = section_of(item)?;
    finder(editor).entity(item)?;
    let mut draft = Draft::new(editor.file, editor.root);
    let groups = Vec::from_iter((item.kind() == Some(ItemKind::Group)).then_some(name));
    let emptied = cloudify::remove_emptied(editor, &mut draft, &groups)?;
    let users = match item.kind() {
        Some(ItemKind::Input) => users_of_input(editor, name),
        Some(ItemKind::Group) => {
            drop_from_targets(editor, &mut draft, name)?;
            let steps = editor.topology.template.workflows.iter().flat_map(|it| &it.steps);
            let aimed = steps.filter(|(_, step)| step.target.as_deref() == Some(name));
            aimed.map(|(step, _)| step.as_str()).collect()
        }
        _ => Vec::new(),
    };
    let section = route::section(editor.topology, editor.root, keyname).path;
    let body = route::body(editor.topology, editor.root, item).path;
    draft.remove_whole(&Removal::new(body, &section.parent()))?;
    let mut edit = caution::with_notes(draft, emptied);
    if !users.is_empty() {
        let (users, name) = (list_names(users, "and"), excerpt(name, 120));
        let warning = format!("`{name}` is still used by {users}, which will be an error there");
        edit.caution = Some(edit.caution.map_or(warning.clone(), |it| format!("{warning}; {it}")));
    }
    Ok(edit)
}

fn drop_from_targets(editor: Editor, draft: &mut Draft, group: &str) -> Result<(), Refusal> {
    let template = &editor.topology.template;
    let policies = template.policies.iter();
    let policies = policies.map(|it| (ItemPath::policy(&it.name), "targets"));
    let groups = template.groups.iter().filter(|it| it.name.as_str() != group);
    let groups = groups.map(|it| (ItemPath::group(&it.name), "members"));
    for (item, keyname) in policies.chain(groups) {
        let body = route::body(editor.topology, editor.root, &item).path;
        let mut drop_from = |list: &Path, kept: &Path| {
            let place = |draft: &Draft| {
                draft.get(list)?.items()?.iter().position(|it| it.text() == Some(group))
            };
            while let Some(index) = place(draft) {
                draft.remove(&list.index(index), kept)?;
            }
            Ok::<_, Refusal>(())
        };
        drop_from(&body.key(keyname), &body)?;
        for property in Policy::LISTING_PROPERTIES.iter().filter(|_| keyname == "targets") {
            let list = body.key("properties").key(property);
            drop_from(&list, &list)?;
        }
    }
    Ok(())
}

/// The templates, outputs and the like that call for it, by name.
fn users_of_input<'a>(editor: Editor<'a>, input: &str) -> Vec<&'a str> {
    const SECTIONS: [&str; 10] = [
        "inputs",
        NODES,
        "relationship_templates",
        "groups",
        "policies",
        "outputs",
        "workflows",
        "capabilities",
        "labels",
        "deployment_settings",
    ];
    let workflows = &editor.topology.template.workflows;
    let hides_it = |name: &str| {
        let named = workflows.iter().filter(|it| it.name.as_str() == name);
        named.flat_map(|it| &it.inputs).any(|own| own.name.as_str() == input)
    };
    let mut users = Vec::new();
    for keyname in SECTIONS {
        let path = route::section(editor.topology, editor.root, keyname).path;
        let Some(section) = path.find(editor.root) else { continue };
        let maps = section.items().unwrap_or(std::slice::from_ref(section));
        let members = maps.iter().filter_map(Node::entries).flatten();
        let calling = members.filter(|member| calls_for(editor, &member.value, input));
        let names = calling.filter_map(|member| member.key.text());
        users.extend(names.filter(|name| keyname != "workflows" || !hides_it(name)));
    }

    let section = route::section(editor.topology, editor.root, "substitution_mappings");
    let mapped = section.key("properties").node;
    if mapped.as_ref().is_some_and(|it| names(it, input)) {
        users.push("substitution_mappings");
    }
    users
}

fn children(node: &Node) -> impl Iterator<Item = &Node> {
    let values = node.entries().unwrap_or_default().iter().map(|entry| &entry.value);
    node.items().unwrap_or_default().iter().chain(values)
}

fn calls_for(editor: Editor, node: &Node, input: &str) -> bool {
    let call = Call::of(node, editor.topology.dialect);
    let asked = call.filter(|call| call.function == Function::GetInput);
    asked.and_then(|call| call.arguments().first()?.text()) == Some(input)
        || children(node).any(|child| calls_for(editor, child, input))
}

fn names(node: &Node, name: &str) -> bool {
    node.text() == Some(name) || children(node).any(|child| names(child, name))
}

fn section_of(item: &ItemPath) -> Result<(&'static str, &str), Refusal> {
    route::section_of(item).filter(|(section, _)| *section != NODES).ok_or_else(|| {
        Refusal::new("only inputs, outputs, groups and policies are added and removed in this way")
    })
}

fn noun(item: &ItemPath) -> &'static str {
    match item.kind() {
        Some(ItemKind::Input) => "an input",
        Some(ItemKind::Output) => "an output",
        Some(ItemKind::Group) => "a group",
        Some(ItemKind::Policy) => "a policy",
        _ => "a node template",
    }
}
