//! Lists the references that a removal leaves leading nowhere, since no edit could fix them.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use toscope_base::ItemKind;
use toscope_base::diagnostic::excerpt;
use toscope_base::source::Span;
use toscope_model::topology::Relationship;
use toscope_syntax::grammar::Call;
use toscope_yaml::Node;

use super::lookup::assigned;
use crate::editor::Editor;
use crate::symbols::{Symbols, Usage};

const MOST_LISTED: usize = 12;

/// The description of each, by its span.
type DanglingReferences = BTreeMap<Span, String>;

/// A heading and a line for each reference to `nodes`, or along the relationships `cut`.
pub(super) fn note(editor: Editor, nodes: &[usize], cut: &[&Relationship]) -> Option<String> {
    let mut references = to_nodes(editor, nodes);
    along_relationships(editor, cut, &mut references);
    let removed: Vec<_> = nodes.iter().map(|&it| editor.topology.nodes[it].template.span).collect();
    let cut = cut.iter().map(|it| editor.topology.assignment(it).span);
    let cut = cut.filter(|it| it.file == editor.file.id() || !editor.topology.dialect.blueprint);
    let removed: Vec<_> = removed.into_iter().chain(cut).collect();
    references.retain(|span, _| !removed.iter().any(|whole| whole.contains(*span)));

    let mut note = match references.len() {
        0 => return None,
        1 => "this leaves a reference that leads nowhere, to be fixed in the text:".to_owned(),
        count => {
            format!("this leaves {count} references that lead nowhere, to be fixed in the text:")
        }
    };
    for (span, what) in references.iter().take(MOST_LISTED) {
        let Some(file) = editor.analysis.file(span.file) else { continue };
        let line = file.position(span.start).line;
        note += &match file.id() == editor.file.id() {
            true => format!("\n- line {line}: {what}"),
            false => format!("\n- line {line} of `{}`: {what}", excerpt(file.path(), 120)),
        };
    }
    if references.len() > MOST_LISTED {
        note += &format!("\n- and {} more", references.len() - MOST_LISTED);
    }
    Some(note)
}

fn to_nodes(editor: Editor, nodes: &[usize]) -> DanglingReferences {
    if nodes.is_empty() {
        return DanglingReferences::new();
    }
    let names: FxHashSet<_> =
        nodes.iter().map(|&it| editor.topology.nodes[it].name().span()).collect();
    // The removal takes them out of the lists in the properties of policies.
    let properties = editor.topology.template.policies.iter().flat_map(|it| &it.properties);
    let items = properties.filter_map(|it| it.value.items()).flatten();
    let cleaned: FxHashSet<_> = items.map(Node::span).collect();
    let symbols = Symbols::new(editor.types);
    let references = symbols.occurrences().iter().filter_map(|occurrence| {
        let defined = symbols.definition(occurrence.symbol);
        let is_removed = defined.kind == ItemKind::Node && names.contains(&defined.name.span());
        let user = match Some(occurrence.usage).filter(|_| is_removed)? {
            // A blueprint's imports may name its nodes, and are not edited.
            Usage::Target if occurrence.name.span().file != editor.file.id() => "a relationship",
            Usage::Member if occurrence.name.span().file != editor.file.id() => "a group",
            Usage::Copy => "a `copy`",
            Usage::Argument => "a function",
            Usage::StepTarget => "a workflow",
            Usage::Trigger => "a trigger",
            Usage::Mapping => "a substitution mapping",
            Usage::Output => "an output's mapping",
            Usage::Listed if !cleaned.contains(&occurrence.name.span()) => "a property",
            Usage::Repeat => "a property",
            _ => return None,
        };
        Some((occurrence.name.span(), format!("{user} names `{}`", defined.name)))
    });
    references.collect()
}

/// Finds the calls whose path follows a requirement that is left without any assignment.
fn along_relationships(editor: Editor, cut: &[&Relationship], references: &mut DanglingReferences) {
    let topology = editor.topology;
    let mut counts = FxHashMap::<(usize, &str), usize>::default();
    for it in cut {
        *counts.entry((it.source, &topology.assignment(it).name)).or_default() += 1;
    }
    counts.retain(|(source, name), count| *count == assigned(topology, *source, name).len());
    if counts.is_empty() {
        return;
    }
    let mut check = |this: Option<usize>, steps: &[Node]| {
        let words: Vec<_> = steps.iter().map(|step| step.text().unwrap_or_default()).collect();
        let node = |start| if start == "SELF" { this } else { topology.node_named(start) };
        let (source, requirement) = match words[..] {
            ["HOST", ..] => {
                let hosting = &topology.relationships[topology.nodes[this?].hosting?];
                (this?, topology.assignment(hosting).name.as_str())
            }
            [start, "RELATIONSHIP", name, ..] => (node(start)?, name),
            [start, name, _, ..] if !topology.dialect.has_expressions() => (node(start)?, name),
            _ => return None,
        };
        let shown = excerpt(requirement, 120);
        let what = format!("a function follows `{shown}` of `{}`", topology.nodes[source].name());
        counts.get(&(source, requirement)).and_then(|_| references.insert(steps[0].span(), what))
    };
    let nodes = editor.nodes_path().find(editor.root).and_then(Node::entries).unwrap_or_default();
    for entry in nodes {
        let this = entry.key.text().and_then(|name| topology.node_named(name));
        each_call(editor, &entry.value, &mut |steps| _ = check(this, steps));
    }
    each_call(editor, editor.root, &mut |steps| _ = check(None, steps));
}

/// Calls `visit` with the arguments of each call in `node`.
fn each_call(editor: Editor, node: &Node, visit: &mut dyn FnMut(&[Node])) {
    if Call::of(node, editor.topology.dialect).is_some() {
        node.only_entry().and_then(|entry| entry.value.items()).into_iter().for_each(&mut *visit);
    }
    let values = node.entries().unwrap_or_default().iter().map(|entry| &entry.value);
    values.chain(node.items().unwrap_or_default()).for_each(|it| each_call(editor, it, visit));
}
