//! `toscope edit`: carries out one change to a template's text.

mod in_place;
mod parts;

use std::collections::HashSet;

use toscope_base::diagnostic::list_names;
use toscope_core::{
    Analysis, Connection, Diagnostic, Intent, ItemKind, ItemPath, NewNode, NewPort, NewValue,
    Refusal, Rename, Segment, Severity, Structure,
};
use toscope_edit::{Detail, type_called};

use crate::args::{Change, Edit, Link, Property};
use crate::load::{ChangedFile, Loader, Repository, Template, is_stdio};
use crate::outcome::{Failure, Outcome, Status};
use crate::output::print;
use crate::report;
use crate::write::{Locks, NewContent, write_files};
use in_place::Writing;

/// How often an edit is worked out anew, because its files were not locked yet or have changed.
const ATTEMPTS: usize = 10;

/// An edit that has been worked out, and not written yet.
struct Planned {
    /// The entry file's new text, and that in its encoding. A folder of templates has none.
    entry: Option<(String, Vec<u8>)>,
    /// What `--in-place` has to write.
    files: Vec<NewContent>,
    warnings: Vec<String>,
}

pub fn run(args: &Edit) -> Outcome {
    if args.in_place && is_stdio(&args.path) {
        return Err(Failure("`--in-place` needs a file, not standard input".into()));
    }
    let loader =
        Loader::new(&args.imports, &args.inputs)?.checking(std::slice::from_ref(&args.path));
    let mut locks = Locks::default();
    locks.add(args.in_place.then(|| args.path.clone()))?;
    for _ in 0..ATTEMPTS {
        let template = loader.open(&args.path)?.at_topology(args.topology.as_deref())?;
        let planned = match folder_to_rename_in(args, &loader, &template)? {
            Some((folder, old, new)) => finish(args, None, None, folder.rename(old, new)),
            None => plan(args, &template),
        };
        let Some(planned) = planned? else { return Ok(Status::Rejected) };
        if !locks.cover(&planned.files) {
            locks.add(planned.files.into_iter().map(|file| file.path))?;
            continue;
        }
        if args.in_place {
            write_files(&planned.files)?;
        } else if let Some((_, bytes)) = &planned.entry {
            print(|out| out.write_all(bytes))?;
        }
        drop(locks);
        for warning in &planned.warnings {
            report::tell(Severity::Warning, warning, None);
        }
        if let Some((text, _)) = planned.entry {
            tell_new_problems(args, template, text);
        }
        return Ok(Status::Success);
    }
    Err(Failure(format!("cannot replace `{}`: it keeps changing", args.path.display())))
}

/// A folder that is no package, and the two names. A node of its only template is renamed in that.
fn folder_to_rename_in<'a>(
    args: &'a Edit,
    loader: &'a Loader,
    template: &Template,
) -> Result<Option<(Repository<'a>, &'a str, &'a str)>, Failure> {
    let Change::Rename { old, new } = &args.change else { return Ok(None) };
    let is_of_type = |it: &ItemPath| matches!(it.top_level(), Some((ItemKind::Type(_), _)));
    let item = toscope_edit::item_called(template.analysis.as_ref(), old).ok().flatten();
    if !args.in_place || args.topology.is_some() || item.is_some_and(|it| !is_of_type(&it)) {
        return Ok(None);
    }
    let Some(mut folder) = loader.search(&args.path)? else { return Ok(None) };
    folder.failures.pop().map_or(Ok(Some((folder, old, new))), Err)
}

/// `None` if the edit is refused, which has then been said.
fn plan(args: &Edit, template: &Template) -> Result<Option<Planned>, Failure> {
    if !template.has_entry() {
        report::tell_problems(template, |it| it.severity == Severity::Error);
        return refuse("the archive has no service template to edit", None);
    }
    if args.in_place && !template.is_at_start() && template.is_entry_foreign() {
        let file = template.shown(template.analysis.entry());
        return refuse(&format!("cannot replace `{file}`: it is not a part of the template"), None);
    }
    let intent = intent(&template.analysis, &args.change);
    let edit = match intent.and_then(|intent| template.analysis.edit(&intent)) {
        Ok(edit) => edit,
        Err(refusal) => {
            if !template.analysis.is_readable() || !template.analysis.is_tosca() {
                report::tell_problems(template, |it| it.severity == Severity::Error);
            }
            let hint = topology_hint(&template.analysis, &args.change).or(refusal.hint);
            return refuse(&refusal.message, hint.as_deref());
        }
    };
    let entry = template.analysis.entry();
    let elsewhere = edit.patches.iter().find(|patch| patch.span.file != entry.id());
    if let Some(other) = elsewhere.and_then(|patch| template.analysis.file(patch.span.file))
        && !args.in_place
    {
        let message = format!("this would have to change `{}` too", template.shown(other));
        return refuse(&message, Some("give `--in-place` to change several files"));
    }
    let text = entry.patched(&edit.patches);
    let bytes = match template.encoded(&text) {
        Ok(bytes) => bytes,
        Err(refusal) => return refuse(&refusal.message, refusal.hint.as_deref()),
    };
    let changed = if args.in_place { template.changed_by(&edit.patches) } else { Ok(Vec::new()) };
    finish(args, Some(template), Some((text, bytes)), changed.map(|it| (it, edit.caution)))
}

/// `changed` comes with the edit's caution.
fn finish(
    args: &Edit,
    template: Option<&Template>,
    entry: Option<(String, Vec<u8>)>,
    changed: Result<(Vec<ChangedFile>, Option<String>), Refusal>,
) -> Result<Option<Planned>, Failure> {
    let planned = match changed {
        Ok((changed, caution)) => in_place::plan(args, template, changed)?.map(|it| (it, caution)),
        Err(refusal) => Err(refusal),
    };
    match planned {
        Ok((Writing { files, warnings }, caution)) => Ok(Some(Planned {
            entry,
            files,
            warnings: caution.into_iter().chain(warnings).collect(),
        })),
        Err(refusal) => refuse(&refusal.message, refusal.hint.as_deref()),
    }
}

/// For a change of a node that only other topologies of the package have.
fn topology_hint(analysis: &Analysis, change: &Change) -> Option<String> {
    let node = match change {
        Change::Set { property, .. } | Change::Unset { property } => &property.node,
        Change::Add { host, .. } => host.as_ref()?,
        Change::AddPort { machine, .. } => machine,
        Change::AddType { .. }
        | Change::Workflow(_)
        | Change::Import(_)
        | Change::Repository(_)
        | Change::Mapping(_) => {
            return None;
        }
        Change::Remove { nodes } => nodes.first()?,
        Change::Connect { link, .. } | Change::Disconnect { link } => &link.source,
        Change::Rename { old: node, .. }
        | Change::ExtractType { node, .. }
        | Change::Duplicate { node, .. }
        | Change::Move { node, .. } => node,
    };
    let homes = analysis.as_ref().topologies().filter(|it| it.topology.node_named(node).is_some());
    let names = list_names(homes.map(|it| it.name), "or");
    (!names.is_empty() && analysis.topology().node(node).is_none())
        .then(|| format!("`{node}` is in another topology; give `--topology` with {names}"))
}

fn tell_new_problems(args: &Edit, mut template: Template, text: String) {
    match &args.change {
        Change::Set { property, .. }
            if type_called(template.analysis.as_ref(), &property.node).is_none() =>
        {
            template.replace_text(text);
            let path = diagnostic_path(&template.analysis, property);
            report::tell_problems(&template, |it| path.is_some() && it.property == path);
        }
        // Their cautions have said what they leave behind.
        Change::Unset { .. } | Change::Remove { .. } | Change::Disconnect { .. } => {}
        // All that a rename changes in a message is the name.
        Change::Rename { .. } => {}
        _ => {
            let before = template.analysis.diagnostics().iter();
            let before: HashSet<_> = before.map(|it| it.message.clone()).collect();
            template.replace_text(text);
            let is_new = |it: &Diagnostic| !before.contains(&it.message);
            report::tell_problems(&template, |it| it.severity != Severity::Info && is_new(it));
        }
    }
}

fn refuse(message: &str, hint: Option<&str>) -> Result<Option<Planned>, Failure> {
    report::tell(Severity::Error, message, hint);
    Ok(None)
}

fn intent(analysis: &Analysis, change: &Change) -> Result<Intent, Refusal> {
    let structure = match change {
        Change::Set { property, value } => {
            return value_intent(analysis, property, Some(NewValue::Yaml(value.clone())));
        }
        Change::Unset { property } => return value_intent(analysis, property, None),
        Change::Rename { old, new } => {
            let item = toscope_edit::item_called(analysis.as_ref(), old)?;
            return Ok(Intent::Rename(Rename::new(
                item.unwrap_or_else(|| ItemPath::node(old)),
                new,
            )));
        }
        Change::Workflow(command) => return Ok(Intent::Detail(parts::workflow(analysis, command))),
        Change::Import(command) => return Ok(Intent::Detail(parts::import(command))),
        Change::Repository(command) => return Ok(Intent::Detail(parts::repository(command))),
        Change::Mapping(command) => return Ok(Intent::Detail(parts::mapping(command))),
        Change::Add { node, type_name, host, values } => {
            let mut node = NewNode::new(node, type_name);
            (node.host, node.answers) = (host.clone(), values.answers.clone());
            Structure::Add(node)
        }
        Change::AddPort { machine, link, name, values } => {
            let mut port = NewPort::new(machine, link);
            (port.name, port.answers) = (name.clone(), values.answers.clone());
            Structure::AddPort(port)
        }
        Change::AddType { kind, name, parent } => {
            let (item, value) = (
                ItemPath::type_definition(*kind, name),
                NewValue::Text(parent.clone().unwrap_or_default()),
            );
            return Ok(Intent::Detail(Detail::Create { item, value }));
        }
        Change::ExtractType { node, name } => {
            return Ok(Intent::Detail(Detail::ExtractType {
                node: node.clone(),
                name: name.clone(),
            }));
        }
        Change::Remove { nodes }
            if let [only] = &nodes[..]
                && let Some(item) = type_called(analysis.as_ref(), only) =>
        {
            return Ok(Intent::Detail(Detail::Remove { item: item? }));
        }
        Change::Remove { nodes } => Structure::Remove { nodes: nodes.clone() },
        Change::Connect { link, capability, values } => {
            let mut new = Connection::new(&link.source, &link.requirement, &link.target);
            (new.capability, new.answers) = (capability.clone(), values.answers.clone());
            Structure::Connect(new)
        }
        Change::Disconnect { link: Link { source, requirement, target } } => {
            Structure::Disconnect {
                source: source.clone(),
                requirement: requirement.clone(),
                target: target.clone(),
            }
        }
        Change::Duplicate { node, new } => {
            let name = new
                .clone()
                .unwrap_or_else(|| toscope_edit::name_for_duplicate(analysis.as_ref(), node));
            Structure::Duplicate { node: node.clone(), name }
        }
        Change::Move { node, host } => {
            Structure::Move { node: node.clone(), host: Some(host.clone()) }
        }
    };
    Ok(Intent::Structure(structure))
}

fn value_intent(
    analysis: &Analysis,
    property: &Property,
    value: Option<NewValue>,
) -> Result<Intent, Refusal> {
    let Some(ty) = type_called(analysis.as_ref(), &property.node) else {
        return toscope_edit::intent_at(analysis.as_ref(), &owner(property), &property.name, value);
    };
    let owner = match (&property.capability, &property.requirement) {
        (Some(name), _) => ty?.capability(name),
        (_, Some(name)) => ty?.requirement(name),
        _ => ty?,
    };
    toscope_edit::type_intent_at(analysis.as_ref(), &owner, &property.name, value)
}

fn owner(property: &Property) -> ItemPath {
    let node = ItemPath::node(&property.node);
    match (&property.capability, &property.requirement, &property.target) {
        (Some(capability), ..) => node.capability(capability),
        (None, Some(requirement), Some(target)) => {
            node.requirement(requirement).assignment_to(target)
        }
        (None, Some(requirement), None) => node.requirement(requirement),
        (None, None, _) => node,
    }
}

/// The path that a diagnostic gives the property, in which an assignment goes by its index.
fn diagnostic_path(analysis: &Analysis, property: &Property) -> Option<ItemPath> {
    if let Ok(Intent::Detail(Detail::Unset { at })) = value_intent(analysis, property, None) {
        let is_in_value = |it: &&Segment| matches!(it, Segment::Key(_) | Segment::Index(_));
        return Some(at.truncated(at.segments().iter().take_while(|it| !is_in_value(it)).count()));
    }
    let Some(name) = &property.requirement else {
        return Some(owner(property).property(&property.name));
    };
    let index = match &property.target {
        None => 0,
        Some(target) => {
            let graph = analysis.graph();
            let edges = graph["edges"].as_array()?.iter();
            let mut alike = edges
                .filter(|edge| edge["source"] == *property.node && edge["requirement"] == *name);
            alike.position(|edge| edge["target"] == *target)? as u32
        }
    };
    Some(ItemPath::relationship(&property.node, name, index).property(&property.name))
}
