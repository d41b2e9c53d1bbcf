//! Adds an artifact to a node template.

use toscope_base::ItemPath;
use toscope_model::topology::Entity;
use toscope_yaml::patch::{Draft, Value};

use super::finder::{finder, must_be_in_blueprints};
use super::inherited::overrides;
use super::route;
use super::value_path::Member;
use crate::caution;
use crate::edit::Edit;
use crate::editor::Editor;
use crate::free_name::free_name;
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
