//! Adds a type to a file.

use toscope_base::diagnostic::excerpt;
use toscope_base::{ItemKind, ItemPath, TypeKind};
use toscope_syntax::keynames::DefinitionKind;
use toscope_yaml::Node;
use toscope_yaml::patch::{Draft, Path, Value};

use crate::definition::{lookup, spell_given};
use crate::detail::Entries;
use crate::edit::Edit;
use crate::editor::Editor;
use crate::refusal::Refusal;
use crate::{caution, sections, valid_name};

/// What follows the types in a file.
const AFTER_TYPES: [&str; 7] = [
    "topology_template",
    "service_template",
    "node_templates",
    "groups",
    "policies",
    "workflows",
    "outputs",
];

pub(super) fn add(editor: Editor, item: &ItemPath, parent: &str) -> Result<Edit, Refusal> {
    let Some((ItemKind::Type(kind), name)) = item.as_top_level() else {
        return Err(Refusal::new(format!("{item} is no type")));
    };
    must_be_new(editor, kind, name)?;
    let mut draft = Draft::new(editor.file, editor.root);
    let first = (!parent.is_empty()).then(|| ("derived_from", Value::text(parent)));
    // The type comes first, since an import has to make way for its name.
    let path = write(editor, &mut draft, kind, name, Vec::from_iter(first))?;
    if !parent.is_empty() {
        let spelt = spell_given(editor, &mut draft, &[kind], parent)?;
        draft.set(&path.key("derived_from"), Value::text(&spelt))?;
    }
    Ok(caution::of_aliases(draft))
}

pub(super) fn must_be_new(editor: Editor, kind: TypeKind, name: &str) -> Result<(), Refusal> {
    let (types, dialect) = (editor.types, editor.dialect());
    if !dialect.has_keyname(DefinitionKind::File, dialect.section_of(kind)) {
        return Err(Refusal::new(format!("{} has no {kind}s", dialect.title)));
    }
    valid_name::check(ItemKind::Type(kind), name, dialect)?;
    let viewers = [editor.unit(), types.graph().entry()];
    let taken = viewers.into_iter().find_map(|unit| lookup(types, unit, kind, name));
    let message = match taken.map(|ty| &types[ty]) {
        Some(ty) if ty.name() != name => {
            format!("`{}` is a name of the {kind} `{}`", excerpt(name, 120), ty.name())
        }
        Some(_) => format!("there is {} `{}` already", kind.with_article(), excerpt(name, 120)),
        None if dialect.has_namespaces() && name.contains(':') => {
            format!("in {}, a colon parts a namespace from a name", dialect.title)
        }
        None => return Ok(()),
    };
    Err(Refusal::new(message).hint("choose another name"))
}

/// After the others of its kind, and in brackets if they all are. Gives its path.
pub(super) fn write(
    editor: Editor,
    draft: &mut Draft,
    kind: TypeKind,
    name: &str,
    entries: Entries,
) -> Result<Path, Refusal> {
    let section = section_path(editor, draft, kind);
    let written = draft.get(&section).cloned();
    let others = written.as_ref().and_then(Node::entries).unwrap_or_default();
    let is_in_brackets = |it: &Node| it.is_flow() && it.entries().is_some_and(|it| !it.is_empty());
    let flow = !others.is_empty() && others.iter().all(|other| is_in_brackets(&other.value));
    let entries = entries.into_iter().map(|(key, value)| (Value::text(key), value)).collect();
    let path = sections::member(&section, written.as_ref(), name);
    draft.set(&path, Value::Map { entries, flow })?;
    draft.set_apart(&if written.is_some() { path[..=1].into() } else { section });
    Ok(path)
}

/// A new section stands before the types that may be built from its kind, and before the topology.
fn section_path(editor: Editor, draft: &Draft, kind: TypeKind) -> Path {
    let dialect = editor.dialect();
    let later = TypeKind::ALL.into_iter().filter(|it| *it > kind).map(|it| dialect.section_of(it));
    let later: Vec<_> = later.chain(AFTER_TYPES).collect();
    let root = draft.get(&Path::default()).and_then(Node::entries).unwrap_or_default();
    let keys = root.iter().filter_map(|it| it.key.text());
    let earlier = keys.take_while(|key| !later.contains(key));
    let earlier: Vec<_> = earlier.chain(["tosca_definitions_version"]).collect();
    Path::default().key_after(dialect.section_of(kind), &earlier)
}
