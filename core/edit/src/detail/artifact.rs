//! Adds and renames the artifacts of a node template.

use toscope_base::ItemPath;
use toscope_base::diagnostic::excerpt;
use toscope_base::source::Span;
use toscope_model::topology::Entity;
use toscope_syntax::grammar::{Call, Function};
use toscope_yaml::Node;
use toscope_yaml::patch::{Draft, Path, Value};

use super::finder::{finder, must_be_in_blueprints};
use super::free_name::free_name;
use super::inherited::overrides;
use super::route;
use super::value_path::Member;
use crate::caution;
use crate::edit::Edit;
use crate::editor::Editor;
use crate::refusal::Refusal;

pub(super) fn add(
    editor: Editor,
    node: &str,
    file: &str,
    type_name: &str,
) -> Result<Edit, Refusal> {
    if editor.topology.dialect.blueprint {
        must_be_in_blueprints(Member::Artifact { name: file, keyname: "file" })?;
    }
    let owner = ItemPath::node(node);
    let (Some(Entity::Node(index)), false) = (finder(editor).entity(&owner)?, file.is_empty())
    else {
        return Err(Refusal::new("an artifact needs a file"));
    };
    let base = file.rsplit('/').find(|part| !part.is_empty()).unwrap_or_default();
    let stem = base.split(['.', ':', '?']).find(|part| !part.is_empty()).unwrap_or("artifact");
    let others = &editor.topology.nodes[index].template.artifacts;
    let name = free_name(stem, &|name| others.iter().any(|it| it.name.as_str() == name));
    let body = route::body(editor.topology, editor.root, &owner);
    let definition = Value::map([("type", Value::text(type_name)), ("file", Value::text(file))]);
    let mut draft = Draft::new(editor.file, editor.root);
    draft.set(&route::part(&body, ("artifacts", &name)).path, definition)?;
    let member = Member::Artifact { name: &name, keyname: "file" };
    Ok(caution::of_node(editor, draft, index, &|copy| overrides(copy, member)))
}

/// The operations that run it and the calls of `get_artifact` follow.
pub(super) fn rename(
    editor: Editor,
    owner: &ItemPath,
    name: &str,
    to: &str,
) -> Result<Edit, Refusal> {
    let Some(Entity::Node(index)) = finder(editor).entity(owner)? else {
        return Err(Refusal::new("only a node template has artifacts"));
    };
    let template = &editor.topology.nodes[index].template;
    if to != name && template.artifacts.iter().any(|it| *it.name == *to) {
        return Err(Refusal::new(format!("there is an artifact `{}` already", excerpt(to, 120))));
    }
    let body = route::body(editor.topology, editor.root, owner);
    let own = route::part(&body, ("artifacts", name));
    if own.node.is_none() || to.is_empty() {
        let lack = format!("`{}` itself has no artifact", template.name);
        return Err(Refusal::unknown(&lack, name, std::iter::empty()));
    }
    let operations = template.interfaces.iter().flat_map(|it| &it.operations);
    let run = operations.flat_map(|it| &it.implementation).filter(|it| it.type_name.is_none());
    let mut uses = Uses {
        editor,
        names: [&template.name, name],
        run: run.filter(|it| *it.name == *name).map(|it| it.name.span()).collect(),
        found: Vec::new(),
    };
    uses.gather(editor.root, &Path::default(), &body.path);
    let mut draft = Draft::new(editor.file, editor.root);
    draft.rename_key(&own.path.parent(), name, Value::text(to))?;
    for path in &uses.found {
        draft.set(path, Value::text(to))?;
    }
    let member = Member::Artifact { name, keyname: "file" };
    Ok(caution::of_node(editor, draft, index, &|copy| overrides(copy, member)))
}

/// A search for the places that name one artifact.
struct Uses<'a> {
    editor: Editor<'a>,
    /// Of the node, and of the artifact.
    names: [&'a str; 2],
    /// Where the node's operations name it.
    run: Vec<Span>,
    found: Vec<Path>,
}

impl Uses<'_> {
    /// `node_path` is the path of the node.
    fn gather(&mut self, node: &Node, path: &Path, node_path: &Path) {
        let is_in_node = path.len() >= node_path.len()
            && node_path.iter().zip(path.iter()).all(|(a, b)| a.name() == b.name());
        if is_in_node && node.scalar().is_some() && self.run.contains(&node.span()) {
            self.found.push(path.clone());
        }
        if let Some(call) = Call::of(node, self.editor.topology.dialect)
            && let (Function::GetArtifact, [owner, artifact, ..]) =
                (call.function, call.arguments())
            && artifact.text() == Some(self.names[1])
            && (owner.text() == Some(self.names[0]) || is_in_node && owner.text() == Some("SELF"))
        {
            self.found.push(path.key(call.key.text().unwrap_or_default()).index(1));
        }
        for (index, item) in node.items().unwrap_or_default().iter().enumerate() {
            self.gather(item, &path.index(index), node_path);
        }
        for entry in node.entries().unwrap_or_default() {
            self.gather(&entry.value, &path.key(entry.key.text().unwrap_or_default()), node_path);
        }
    }
}
