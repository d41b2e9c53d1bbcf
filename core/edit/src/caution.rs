//! Says who else an edit changes, through an anchor or through `copy`.

use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use toscope_base::diagnostic::{excerpt, list_names};
use toscope_base::source::{Patch, Span};
use toscope_model::topology::Relationship;
use toscope_syntax::grammar::Template;
use toscope_yaml::patch::{Draft, Patched, Path};

use crate::edit::Edit;
use crate::editor::Editor;
use crate::owner::{Owner, Part};
use crate::sections::{NODES, RELATIONSHIPS};

/// Whose text an edit has changed.
pub(super) enum Changed {
    /// That of the owner's node.
    Node,
    RelationshipTemplate(usize),
}

type Names = IndexSet<String, FxBuildHasher>;

const BY_ANCHOR: &str = "through a YAML anchor";
const BY_COPY: &str = "through `copy`";

/// The edit that `draft` comes to, in which `property` of `owner` was set or unset.
pub(super) fn finish(
    editor: Editor,
    draft: Draft,
    owner: &Owner,
    property: &str,
    changed: &[Changed],
) -> Edit {
    let Patched { patches, also_changed } = draft.finish();
    let written = &editor.topology.template;
    let aliases: Names = also_changed.iter().map(template_name).collect();
    let mut copies = Names::default();
    for changed in changed {
        let (templates, edited, part) = match *changed {
            Changed::Node => (&written.nodes, owner.node, owner.part),
            Changed::RelationshipTemplate(index) => (&written.relationships, index, Part::Whole),
        };
        let overrides = |template: &Template| match part {
            Part::Relationship(relationship) => {
                let name = &editor.topology.assignment(relationship).name;
                template.requirements.iter().any(|own| own.name == *name)
            }
            part => part.assigned_in(template, property).is_some(),
        };
        let originals = aliases.iter().map(String::as_str).chain([templates[edited].name.as_str()]);
        copies.extend(copies_of(templates, originals.collect(), overrides));
    }
    with_caution(patches, [(aliases, BY_ANCHOR), (copies, BY_COPY)])
}

/// The same for an edit of `node`, which its copies follow unless `overrides` holds for them.
pub(super) fn of_node(
    editor: Editor,
    draft: Draft,
    node: usize,
    overrides: &dyn Fn(&Template) -> bool,
) -> Edit {
    let Patched { patches, also_changed } = draft.finish();
    let templates = &editor.topology.template.nodes;
    let aliases: Names = also_changed.iter().map(template_name).collect();
    let originals = aliases.iter().map(String::as_str).chain([templates[node].name.as_str()]);
    let copies = copies_of(templates, originals.collect(), overrides).into_iter().collect();
    with_caution(patches, [(aliases, BY_ANCHOR), (copies, BY_COPY)])
}

/// The same for an edit of a relationship, which is made in its template if it has one.
pub(super) fn of_relationship(editor: Editor, draft: Draft, edited: &Relationship) -> Edit {
    let Patched { patches, also_changed } = draft.finish();
    let topology = editor.topology;
    let shares = |other: &&Relationship| {
        edited.template.is_some()
            && other.template == edited.template
            && !std::ptr::eq(*other, edited)
    };
    let sharing = topology.relationships.iter().filter(shares).map(|other| {
        format!("{}.{}", topology.nodes[other.source].name(), topology.assignment(other).name)
    });
    let aliases = also_changed.iter().map(template_name).collect();
    with_caution(
        patches,
        [(aliases, BY_ANCHOR), (sharing.collect(), "through the relationship template")],
    )
}

fn with_caution(patches: Vec<Patch>, clauses: [(Names, &str); 2]) -> Edit {
    let clauses = clauses.iter().filter(|(names, _)| !names.is_empty());
    let clauses: Vec<_> = clauses
        .map(|(names, how)| {
            format!("{} {how}", list_names(names.iter().map(String::as_str), "and"))
        })
        .collect();
    let caution =
        (!clauses.is_empty()).then(|| format!("this also changes {}", clauses.join(", and ")));
    Edit { patches, caution }
}

/// The edit that `draft` comes to, where `copy` plays no part.
pub(super) fn of_aliases(draft: Draft) -> Edit {
    let Patched { patches, also_changed } = draft.finish();
    let aliases = also_changed.iter().map(template_name).collect();
    with_caution(patches, [(aliases, BY_ANCHOR), (Names::default(), BY_COPY)])
}

/// The edit that `draft` comes to. Each note is a line of its caution, or several.
pub(super) fn with_notes(draft: Draft, notes: impl IntoIterator<Item = String>) -> Edit {
    let mut edit = of_aliases(draft);
    let notes: Vec<_> = edit.caution.take().into_iter().chain(notes).collect();
    edit.caution = (!notes.is_empty()).then(|| notes.join("\n"));
    edit
}

/// The note on a removal that leaves `name` standing at `places` of the entry file.
pub(super) fn still_named(
    editor: Editor,
    name: &str,
    places: impl Iterator<Item = Span>,
) -> Option<String> {
    let mut lines = places.map(|it| editor.file.position(it.start).line);
    let (first, name) = (lines.next()?, excerpt(name, 120));
    Some(match lines.count() {
        0 => format!("line {first} still names `{name}`"),
        more => format!("line {first} and {more} more still name `{name}`"),
    })
}

/// The name of the template that `path` leads into, or else the whole path.
fn template_name(path: &Path) -> String {
    let mut keys = path.iter().filter_map(|step| step.name());
    let in_template = keys.by_ref().take(2).any(|key| key == NODES || key == RELATIONSHIPS);
    keys.next().filter(|_| in_template).map_or_else(|| path.to_string(), String::from)
}

/// The templates that take the value from one of `originals`, at any remove.
fn copies_of<'a>(
    templates: &'a [Arc<Template>],
    mut originals: Vec<&'a str>,
    overrides: impl Fn(&Template) -> bool,
) -> Vec<String> {
    let mut by_original = FxHashMap::<&str, Vec<&str>>::default();
    for template in templates.iter().filter(|it| !originals.contains(&it.name.as_str())) {
        if let Some(original) = template.copy.as_deref().filter(|_| !overrides(template)) {
            by_original.entry(original).or_default().push(&template.name);
        }
    }
    let mut copies = Vec::new();
    while let Some(original) = originals.pop() {
        let found = by_original.remove(original).unwrap_or_default();
        copies.extend(found.iter().map(|name| name.to_string()));
        originals.extend(found);
    }
    copies
}
