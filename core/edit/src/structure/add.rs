//! Adds a node template.

use toscope_base::diagnostic::excerpt;
use toscope_model::types::TypeId;
use toscope_yaml::Node;
use toscope_yaml::patch::{Draft, Value};

use super::change::NewNode;
use super::dry_run::DryRun;
use super::lookup::named;
use super::style::NodeStyle;
use super::type_names::resolve_node_type;
use super::{cloudify, naming, required_properties};
use crate::caution;
use crate::edit::Edit;
use crate::editor::Editor;
use crate::refusal::Refusal;
use crate::sections::member;

pub(super) fn add(editor: Editor, node: &NewNode) -> Result<Edit, Refusal> {
    naming::check(editor.topology, &node.name)?;
    write(editor, &node.name, template(editor, node)?, None)
}

/// Writes a node template after the one called `after`, or else last.
pub(super) fn write(
    editor: Editor,
    name: &str,
    value: Value,
    after: Option<&str>,
) -> Result<Edit, Refusal> {
    let mut draft = Draft::new(editor.file, editor.root);
    let section = editor.nodes_path();
    let written = section.find(editor.root);
    if written.is_none_or(is_empty) {
        // The outermost key that is new is the one to be set apart.
        let has_topology = section.parent().find(editor.root).is_some();
        draft.set(&section, Value::map([(name, value)]))?;
        if written.is_none() {
            draft.set_apart(&if has_topology { section } else { section.parent() });
        }
    } else {
        let path = match after.filter(|_| written.is_some_and(|it| it.entries().is_some())) {
            Some(after) => section.key_after(name, &[after]),
            None => member(&section, written, name),
        };
        draft.set(&path, value)?;
        draft.set_apart(&path[..=section.len()].into());
    }
    Ok(caution::with_notes(draft, []))
}

fn is_empty(section: &Node) -> bool {
    section.is_null()
        || section.entries().is_some_and(<[_]>::is_empty)
        || section.items().is_some_and(<[_]>::is_empty)
}

fn template(editor: Editor, node: &NewNode) -> Result<Value, Refusal> {
    let (ty, type_name) = resolve_node_type(editor.analysis, &node.type_name)?;
    let style = NodeStyle::of(editor);
    let mut entries = vec![("type", style.type_name(&type_name))];
    let own = node.answers.iter().filter(|it| it.capability.is_none());
    let properties =
        required_properties::properties(editor, (ty, &editor.types[ty].properties), own)?;
    entries.extend(properties.map(|it| ("properties", style.section("properties", it))));
    let capabilities = capabilities(editor, ty, node)?;
    entries.extend(capabilities.map(|it| ("capabilities", style.section("capabilities", it))));
    if let Some(host) = node.host.as_ref().filter(|_| editor.topology.dialect.blueprint) {
        entries.push(("relationships", cloudify::hosted_on(editor, &style, host)?));
    } else if let Some(host) = &node.host {
        let requirement = hosting_requirement(editor, (ty, type_name), host)?;
        entries.push(("requirements", style.requirements(&requirement, style.target(host))));
    }
    Ok(style.node(entries))
}

fn capabilities(editor: Editor, ty: TypeId, node: &NewNode) -> Result<Option<Value>, Refusal> {
    let (offered, mut entries) = (&editor.types[ty].capabilities, Vec::new());
    for name in node.answers.iter().filter_map(|it| it.capability.as_deref()) {
        if entries.iter().any(|(earlier, _)| *earlier == name) {
            continue;
        }
        let lack = format!("`{}` has no capability", excerpt(&node.type_name, 120));
        let capability =
            offered.get(name).ok_or_else(|| Refusal::unknown(&lack, name, offered.names()))?;
        let answers = node.answers.iter().filter(|it| it.capability.as_deref() == Some(name));
        let properties = required_properties::properties(
            editor,
            (capability.ty, &capability.properties),
            answers,
        )?;
        entries.push((name, Value::map(properties.map(|it| ("properties", it)))));
    }
    Ok((!entries.is_empty()).then(|| Value::map(entries)))
}

/// The first requirement by which `host` can host a node of this type.
fn hosting_requirement(
    editor: Editor,
    ty: (TypeId, String),
    host: &str,
) -> Result<String, Refusal> {
    let host = named(editor.topology, host)?;
    let mut reason = None;
    let dry_run = DryRun::of_types(editor.analysis, std::slice::from_ref(&ty));
    for proposed in dry_run.hosting() {
        match dry_run.check_target(editor.budget, proposed, host) {
            Ok(_) => return Ok(dry_run.name(proposed).as_str().into()),
            Err(why) => _ = reason.get_or_insert(why),
        }
    }
    let needs_none = || format!("a node of type `{}` takes no host", excerpt(&ty.1, 120));
    Err(Refusal::new(reason.unwrap_or_else(needs_none)))
}
