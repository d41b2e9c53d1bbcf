//! Writes, redirects and removes the items of a node's `relationships`.

use toscope_model::topology::{Relationship, Topology};
use toscope_yaml::Node;
use toscope_yaml::patch::{Draft, Value};

use super::relationship_types::RelationshipType;
use crate::caution;
use crate::edit::Edit;
use crate::editor::Editor;
use crate::refusal::Refusal;
use crate::sections::NODES;
use crate::structure::change::Connection;
use crate::structure::lookup::{hosting, named};
use crate::structure::style::NodeStyle;
use crate::structure::{disconnect, required_properties};

/// A node that is to get a target. Cloudify refuses any cycle, and asks nothing else of a target.
pub struct Source<'a> {
    topology: &'a Topology,
    node: usize,
    /// In ascending order.
    dependents: Vec<usize>,
}

impl<'a> Source<'a> {
    pub fn new(topology: &'a Topology, node: usize) -> Self {
        Self { topology, node, dependents: topology.dependents(node) }
    }

    /// The error is a sentence on why it cannot lead there.
    pub fn check_target(&self, target: usize) -> Result<(), String> {
        let [source, name] = [self.node, target].map(|it| self.topology.nodes[it].name());
        if target == self.node {
            Err(format!("`{source}` cannot be its own target"))
        } else if self.dependents.binary_search(&target).is_ok() {
            Err(format!("`{name}` depends on `{source}`, so this would close a cycle"))
        } else {
            Ok(())
        }
    }

    /// Its relationships that name this target, be it found or not.
    fn leading_to(&self, target: &str) -> impl Iterator<Item = &'a Relationship> {
        let topology = self.topology;
        let all = topology.relationships_of(self.node).iter();
        all.filter(move |it| topology.assignment(it).node.as_deref() == Some(target))
    }

    /// The types by which it leads to `target` already.
    pub fn types_to(&self, target: &str) -> Vec<&'a str> {
        let types = self.leading_to(target).map(|it| &self.topology.assignment(it).relationship);
        types.filter_map(Option::as_deref).collect()
    }
}

pub fn connect(editor: Editor, new: &Connection) -> Result<Edit, Refusal> {
    let (topology, mut draft) = (editor.topology, Draft::new(editor.file, editor.root));
    let (node, target) = (named(topology, &new.source)?, named(topology, &new.target)?);
    if new.capability.is_some() {
        return Err(Refusal::new(
            "in a blueprint a relationship ends at a node, not at a capability",
        ));
    }
    let ty = RelationshipType::meant_by(editor.analysis, &new.requirement)?;
    let source = Source::new(topology, node);
    if new.answers.is_empty() && source.types_to(&new.target).contains(&&*ty.name) {
        return Ok(caution::of_aliases(draft));
    }
    source.check_target(target).map_err(Refusal::new)?;
    let host = hosting(topology, node).and_then(|it| topology.assignment(it).node.as_ref());
    if let Some(host) = host.filter(|_| ty.hosts) {
        let message = format!("`{}` is contained in `{host}` already", topology.nodes[node].name());
        return Err(Refusal::new(message).hint("move it, or disconnect it first"));
    }
    let owner = (ty.ty, &editor.types[ty.ty].properties);
    let properties = required_properties::properties(editor, owner, new.answers.iter())?;
    append(editor, &mut draft, node, (&ty, &new.target), properties)?;
    Ok(caution::of_aliases(draft))
}

/// `type_name` is the full name of the type, or the last part of that.
pub fn disconnect(
    editor: Editor,
    source: usize,
    type_name: &str,
    target: &str,
) -> Result<Edit, Refusal> {
    let (topology, source) = (editor.topology, Source::new(editor.topology, source));
    let meant = source.leading_to(target).filter(|it| {
        let written = topology.assignment(it);
        written.name.as_str() == type_name || written.relationship.as_deref() == Some(type_name)
    });
    if let Some(relationship) = meant.last() {
        return disconnect::unassign(editor, relationship);
    }
    let (name, types) = (topology.nodes[source.node].name(), source.types_to(target));
    if types.is_empty() {
        let all = topology.relationships_of(source.node).iter();
        let targets = all.filter_map(|it| topology.assignment(it).node.as_deref());
        return Err(Refusal::unknown(&format!("`{name}` has no relationship to"), target, targets));
    }
    let lack = format!("`{name}` has no relationship to that node of the type");
    Err(Refusal::unknown(&lack, type_name, types.into_iter()))
}

pub fn retarget(editor: Editor, old: &Relationship, target: usize) -> Result<Edit, Refusal> {
    let mut draft = Draft::new(editor.file, editor.root);
    write_target(editor, &mut draft, old, target)?;
    Ok(caution::of_aliases(draft))
}

/// A node that has a host keeps the type and the operations of that relationship.
pub fn move_to(editor: Editor, nodes: &[usize], host: usize) -> Result<Edit, Refusal> {
    let (topology, mut draft) = (editor.topology, Draft::new(editor.file, editor.root));
    let contained_in = RelationshipType::contained_in(editor.analysis);
    for &node in nodes {
        if let Some(old) = hosting(topology, node) {
            write_target(editor, &mut draft, old, host)?;
        } else {
            Source::new(topology, node).check_target(host).map_err(Refusal::new)?;
            append(editor, &mut draft, node, (&contained_in, topology.nodes[host].name()), None)?;
        }
    }
    Ok(caution::of_aliases(draft))
}

/// The `relationships` of a new node.
pub fn hosted_on(editor: Editor, style: &NodeStyle, host: &str) -> Result<Value, Refusal> {
    named(editor.topology, host)?;
    let ty = RelationshipType::contained_in(editor.analysis);
    Ok(style.relationship_list(item(style, (&ty, host), None, &[])))
}

fn write_target(
    editor: Editor,
    draft: &mut Draft,
    old: &Relationship,
    target: usize,
) -> Result<(), Refusal> {
    if old.target.node() == Some(target) {
        return Ok(());
    }
    Source::new(editor.topology, old.source).check_target(target).map_err(Refusal::new)?;
    let path = editor.own_assignment(draft, old)?.path().key("target");
    Ok(draft.set(&path, NodeStyle::of(editor).target(editor.topology.nodes[target].name()))?)
}

fn append(
    editor: Editor,
    draft: &mut Draft,
    source: usize,
    new: (&RelationshipType, &str),
    properties: Option<Value>,
) -> Result<(), Refusal> {
    let style = NodeStyle::of(editor);
    let node = editor.template_path(NODES, editor.topology.nodes[source].name());
    let list = style.keyname(&node, "relationships");
    match draft.get(&list).filter(|it| !it.is_null()).cloned() {
        Some(written) => {
            let others = Node::items(&written).unwrap_or_default();
            draft.set(&list.index(others.len()), item(&style, new, properties, others))?;
        }
        None => draft.set(&list, style.relationship_list(item(&style, new, properties, &[])))?,
    }
    Ok(())
}

fn item(
    style: &NodeStyle,
    (ty, target): (&RelationshipType, &str),
    properties: Option<Value>,
    others: &[Node],
) -> Value {
    let mut entries = vec![("type", style.type_name(&ty.name)), ("target", style.target(target))];
    if style.has_target_first() {
        entries.reverse();
    }
    entries.extend(properties.map(|it| ("properties", it)));
    style.item("relationships", Value::map(entries), others)
}
