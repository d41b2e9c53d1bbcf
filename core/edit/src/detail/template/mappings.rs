//! Reads and writes the substitution mappings, each dialect's in its own form.

use toscope_base::diagnostic::{excerpt, list_names};
use toscope_base::{ItemPath, TypeKind};
use toscope_check::Analysis;
use toscope_syntax::keynames::DefinitionKind;
use toscope_yaml::patch::{Draft, Path, Removal, Value};
use toscope_yaml::{Entry, Node};

use super::super::route::{self, YamlCursor};
use super::super::{schema_text, top_level};
use super::change::MappedMember;
use super::mapping_targets::{mapping_targets, substituted_type};
use crate::caution;
use crate::edit::Edit;
use crate::editor::Editor;
use crate::refusal::Refusal;
use crate::structure::{resolve_node_type, writable_type_names};

const MAPPINGS: &str = "substitution_mappings";
/// In the order in which people write them.
const KEYNAMES: [&str; 7] = [
    "node_type",
    "substitution_filter",
    "properties",
    "attributes",
    "capabilities",
    "requirements",
    "interfaces",
];

/// One mapping, as the text has it.
pub struct WrittenMapping {
    pub section: &'static str,
    pub key: String,
    /// `None` where only the text can change it: its key is a list, or it repeats another's.
    pub member: Option<MappedMember>,
    /// The names that it leads to. Empty where it gives values.
    pub to: Vec<String>,
}

pub fn written_mappings(analysis: &Analysis) -> Vec<WrittenMapping> {
    let Some(root) = &analysis.entry_unit().document.root else { return Vec::new() };
    let (body, mut all) = (route::section(&analysis.topology, root, MAPPINGS), Vec::new());
    let mut add = |section, interface: Option<&str>, Entry { key, value }: &Entry| {
        let member = key.text().map(String::from).map(|name| match (section, interface) {
            (_, Some(interface)) => MappedMember::Operation { interface: interface.into(), name },
            ("properties", _) => MappedMember::Property(name),
            ("attributes", _) => MappedMember::Attribute(name),
            ("capabilities", _) => MappedMember::Capability(name),
            _ => MappedMember::Requirement(name),
        });
        let key = member.as_ref().map_or_else(|| key.flow_text(200), MappedMember::to_string);
        let is_repeated = all.iter().any(|it: &WrittenMapping| it.member == member);
        let to = names_in(analysis, value.get("mapping").unwrap_or(value));
        all.push(WrittenMapping { section, key, member: member.filter(|_| !is_repeated), to });
    };
    for section in KEYNAMES.into_iter().skip(2) {
        for entry in body.node.iter().filter_map(|it| it.get(section)).flat_map(entries) {
            match entry.key.text().filter(|_| section == "interfaces") {
                Some(name) => entries(&entry.value).for_each(|it| add(section, Some(name), it)),
                None => add(section, None, entry),
            }
        }
    }
    all
}

/// Of a map, or of a list of maps.
fn entries(section: &Node) -> impl Iterator<Item = &Entry> {
    let maps = section.items().unwrap_or(std::slice::from_ref(section));
    maps.iter().filter_map(Node::entries).flatten()
}

/// A constant may be a secret, so only what starts with a name of the topology is given.
fn names_in(analysis: &Analysis, value: &Node) -> Vec<String> {
    let (topology, items) =
        (&analysis.topology, value.items().unwrap_or(std::slice::from_ref(value)));
    let names: Vec<_> = items.iter().filter_map(Node::text).map(String::from).collect();
    let is_known = |name: &String| {
        topology.inputs.get(name).or(topology.outputs.get(name)).is_some()
            || topology.node_named(name).is_some()
            || topology.template.workflows.iter().any(|it| *it.name == **name)
    };
    if names.first().is_some_and(is_known) { names } else { Vec::new() }
}

pub(super) fn substitute(editor: Editor, node_type: &str) -> Result<Edit, Refusal> {
    let body = body(editor)?;
    let (_, name) = resolve_node_type(editor.analysis, node_type)?;
    let mut draft = Draft::new(editor.file, editor.root);
    let has_topology = draft.get(&body.path.parent()).is_some();
    draft.set(&keyname(&body, "node_type").path, Value::text(&name))?;
    if body.node.is_none() {
        draft.set_apart(&if has_topology { body.path } else { body.path.parent() });
    }
    Ok(caution::of_aliases(draft))
}

pub(super) fn remove_all(editor: Editor) -> Result<Edit, Refusal> {
    let (body, mut draft) = (body(editor)?, Draft::new(editor.file, editor.root));
    draft.remove_whole(&Removal::new(body.path, &Path::default()))?;
    Ok(caution::of_aliases(draft))
}

pub(super) fn map(editor: Editor, member: &MappedMember, to: &[String]) -> Result<Edit, Refusal> {
    let (body, targets) = (body(editor)?, mapping_targets(editor.analysis, member)?);
    if !targets.iter().any(|it| it == to) {
        let (name, wanted) = (member.to_string(), to.join("."));
        let message =
            format!("`{}` cannot be mapped to `{}`", excerpt(&name, 120), excerpt(&wanted, 120));
        let known: Vec<_> = targets.iter().map(|it| it.join(".")).collect();
        return Err(Refusal::new(message).hint(match known.is_empty() {
            true => "nothing in the topology fits it".into(),
            false => format!("choose {}", list_names(known.iter().map(String::as_str), "or")),
        }));
    }
    let mut draft = Draft::new(editor.file, editor.root);
    write(editor, &mut draft, &body, member, to)?;
    Ok(caution::of_aliases(draft))
}

pub(super) fn map_to_new_input(editor: Editor, name: &str) -> Result<Edit, Refusal> {
    let (body, member) = (body(editor)?, MappedMember::Property(name.into()));
    mapping_targets(editor.analysis, &member)?;
    let input = ItemPath::topology_input(name);
    top_level::must_be_new(editor, &input)?;
    let property = substituted_type(editor.analysis)?.properties.get(name);
    let schema = property.map(|it| it.schema.clone()).unwrap_or_default();
    let names = writable_type_names(editor.analysis, TypeKind::Data);
    let mut name_of = |ty| names.iter().find(|it| it.0 == ty).map(|it| it.1.clone());
    let mut entries = schema_text::schema_entries(editor, &schema, true, &mut name_of);
    // The node need not have a value to pass on.
    if property.is_some_and(|it| !it.required) {
        let no = Node::plain(editor.root.span(), "false");
        entries.push(("required", Value::of(editor.file, &no)));
    }
    let mut draft = Draft::new(editor.file, editor.root);
    write(editor, &mut draft, &body, &member, &[name.into()])?;
    top_level::declare(editor, &mut draft, &input, entries)?;
    Ok(caution::of_aliases(draft))
}

pub(super) fn unmap(editor: Editor, member: &MappedMember) -> Result<Edit, Refusal> {
    let body = body(editor)?;
    let place = section(&body, member).member(member.name());
    if place.node.is_none() {
        return Err(Refusal::new(format!("`{}` is not mapped", excerpt(&member.to_string(), 120))));
    }
    let mut draft = Draft::new(editor.file, editor.root);
    let above = place.path.parent();
    let is_item = above.last().is_some_and(|it| it.name().is_none())
        && above.find(editor.root).and_then(Node::only_entry).is_some();
    draft.remove_whole(&Removal::new(if is_item { above } else { place.path }, &body.path))?;
    Ok(caution::of_aliases(draft))
}

fn write(
    editor: Editor,
    draft: &mut Draft,
    body: &YamlCursor,
    member: &MappedMember,
    to: &[String],
) -> Result<(), Refusal> {
    let (section, is_strict) = (section(body, member), editor.topology.dialect.binds_parameters());
    let place = section.member(member.name());
    let last = section.node.iter().flat_map(entries).last().map(|it| &it.value);
    let model = place.node.as_ref().or(last);
    let is_long = model.is_some_and(|it| it.get("mapping").is_some());
    let model = model.map(|it| it.get("mapping").unwrap_or(it));

    let is_bare = is_strict || matches!(member, MappedMember::Operation { .. });
    let first = model.map(|it| it.items().and_then(<[_]>::first).unwrap_or(it));
    let name = |name: &String| first.into_iter().fold(Value::text(name), Value::styled_like);
    let value = match to {
        [only] if is_bare => name(only),
        _ => {
            let list = Value::List { items: to.iter().map(name).collect(), flow: true };
            model.into_iter().fold(list, Value::styled_like)
        }
    };
    let starts_list = is_strict
        && matches!(member, MappedMember::Requirement(_))
        && section.node.as_ref().is_none_or(Node::is_null);
    let path = if starts_list { section.path.index(0).key(member.name()) } else { place.path };
    Ok(draft.set(&if is_long { path.key("mapping") } else { path }, value)?)
}

fn section(body: &YamlCursor, member: &MappedMember) -> YamlCursor {
    let section = keyname(body, member.section());
    match member {
        MappedMember::Operation { interface, .. } => section.member(interface),
        _ => section,
    }
}

fn keyname(body: &YamlCursor, name: &str) -> YamlCursor {
    body.keyname(name, &KEYNAMES)
}

fn body(editor: Editor) -> Result<YamlCursor, Refusal> {
    let (dialect, template) = (editor.topology.dialect, &editor.topology.template);
    let body = route::section(editor.topology, editor.root, MAPPINGS);
    let is_bare = dialect.bare_topology && template.path.is_empty();
    let owner = if is_bare { DefinitionKind::File } else { DefinitionKind::Topology };
    match (&body.node, &template.substitution_mappings) {
        (None, Some(_)) => {
            Err(Refusal::new("the substitution mappings stand in another file")
                .hint("edit them there"))
        }
        (None, None) if dialect.blueprint || !dialect.has_keyname(owner, MAPPINGS) => {
            Err(Refusal::new(format!("{} has no substitution mappings", dialect.title)))
        }
        _ => Ok(body),
    }
}
