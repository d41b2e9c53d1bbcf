//! Sets and unsets a property of a node, a capability or a relationship.

use toscope_base::diagnostic::excerpt;
use toscope_model::NewValue;
use toscope_model::topology::Relationship;
use toscope_model::types::Primitive;
use toscope_syntax::dialect::Tolerance;
use toscope_syntax::grammar::{Assignment, Call, Template};
use toscope_yaml::patch::{Draft, Path, Value};
use toscope_yaml::{Entry, Node, ScalarStyle};

use crate::assignment::WrittenAssignment;
use crate::caution::{self, Changed};
use crate::edit::Edit;
use crate::editor::Editor;
use crate::owner::{Owner, Part};
use crate::refusal::Refusal;
use crate::sections::{NODES, RELATIONSHIPS, keyname, member};
use crate::typed_value;

pub(super) fn set(
    editor: Editor,
    owner: &Owner,
    property: &str,
    typed: &NewValue,
) -> Result<Edit, Refusal> {
    let old = editor.assigned(owner, property).map(|assignment| &assignment.value);
    let (definition, ty) = (owner.definitions.get(property), &editor.types[owner.ty]);
    if definition.is_none() && old.is_none() && ty.complete {
        let lack = format!("`{}` has no property", excerpt(ty.name(), 120));
        return Err(Refusal::unknown(&lack, property, owner.definitions.names()));
    }
    let primitive = definition.and_then(|it| editor.types.primitive(&it.schema));
    let value = value(editor, primitive, old, typed)?;
    if old.is_some_and(|old| value.is_equal_to(editor.file, old)) {
        return Ok(Edit { patches: Vec::new(), caution: None });
    }

    let mut draft = Draft::new(editor.file, editor.root);
    let PropertyPlace { path, changed, .. } = prepare_place(editor, &mut draft, owner, property)?;
    // A value from `copy` or from a template is not at the path, and sets the style all the same.
    let elsewhere = old.filter(|_| draft.get(&path).is_none());
    draft.set(&path, if let Some(old) = elsewhere { value.styled_like(old) } else { value })?;
    Ok(caution::finish(editor, draft, owner, property, &[changed]))
}

/// What `typed` means for a value of this type, in the place of `old`.
pub(super) fn value(
    editor: Editor,
    primitive: Option<Primitive>,
    old: Option<&Node>,
    typed: &NewValue,
) -> Result<Value, Refusal> {
    // A call that is only its name looks like a text, but stays a call while it is not changed.
    let call = old.filter(|old| Call::of(old, editor.dialect()).is_some()).and_then(|it| it.text());
    let is_that_call = matches!(typed, NewValue::Yaml(typed) if call == Some(typed.trim()));
    let holds_text = match primitive {
        _ if is_that_call => false,
        Some(Primitive::String) => true,
        Some(primitive)
            if primitive.is_written_as_string() && editor.dialect().has_exact_types() =>
        {
            true
        }
        // `1.10` is a version with quotes and without, so it keeps those that it has.
        Some(Primitive::Version) => {
            old.and_then(|old| old.scalar()).is_some_and(|old| old.style != ScalarStyle::Plain)
        }
        _ => false,
    };
    typed_value::value(typed, holds_text, editor.dialect())
}

/// Where a property is to be written.
pub(super) struct PropertyPlace {
    pub path: Path,
    /// Of the template or the requirement assignment that it stands in.
    pub owner_path: Path,
    pub assignment: Option<WrittenAssignment>,
    pub changed: Changed,
}

/// Short forms are expanded to make a place for it.
pub(super) fn prepare_place(
    editor: Editor,
    draft: &mut Draft,
    owner: &Owner,
    property: &str,
) -> Result<PropertyPlace, Refusal> {
    let (section, owner_path, assignment, changed) = match owner.part {
        Part::Relationship(relationship) => match sole_template(editor, relationship) {
            Some(index) if inline(editor, relationship, property).is_none() => {
                let name = &editor.topology.relationship_templates[index].name;
                let owner_path = editor.template_path(RELATIONSHIPS, name);
                (
                    keyname(&owner_path, "properties"),
                    owner_path,
                    None,
                    Changed::RelationshipTemplate(index),
                )
            }
            _ => {
                let written = editor.own_assignment(draft, relationship)?;
                let (section, owner_path) =
                    (written.expand_for_properties(draft)?, written.path().clone());
                (section, owner_path, Some(written), Changed::Node)
            }
        },
        _ => {
            let owner_path = editor.template_path(NODES, editor.topology.nodes[owner.node].name());
            (own_properties(editor, owner), owner_path, None, Changed::Node)
        }
    };
    let path = member(&section, draft.get(&section), property);
    let is_listed = draft.get(&section).is_some_and(|it| it.items().is_some());
    if is_listed && draft.get(&path).is_some_and(|it| is_alternative(editor, it)) {
        let message = format!("`{}` is written as an alternative", excerpt(property, 120));
        return Err(Refusal::new(message).hint("make this change in the text"));
    }
    Ok(PropertyPlace { path, owner_path, assignment, changed })
}

/// Whether a new value in its place would take its conditions away, or miss its `value`.
fn is_alternative(editor: Editor, written: &Node) -> bool {
    let is_plain = |it: &Entry| it.key.text() == Some("value") && it.value.scalar().is_some();
    let keys = ["value", "expression", "conditions", "default_alternative"];
    editor.topology.dialect.tolerates(Tolerance::Alternatives)
        && keys.iter().any(|key| written.get(key).is_some())
        && !written.only_entry().is_some_and(is_plain)
}

pub(super) fn unset(editor: Editor, owner: &Owner, property: &str) -> Result<Edit, Refusal> {
    let mut draft = Draft::new(editor.file, editor.root);
    let node = &editor.topology.template.nodes[owner.node];
    let changed = match owner.part {
        _ if editor.assigned(owner, property).is_none() => Vec::new(),
        Part::Relationship(relationship) => {
            unset_in_relationship(editor, &mut draft, relationship, property)?
        }
        part if part.assigned_in(node, property).is_none() => return Err(copied(node, property)),
        _ => {
            let kept = editor.template_path(NODES, &node.name);
            remove(&mut draft, &own_properties(editor, owner), property, &kept)?;
            vec![Changed::Node]
        }
    };
    Ok(caution::finish(editor, draft, owner, property, &changed))
}

fn unset_in_relationship(
    editor: Editor,
    draft: &mut Draft,
    relationship: &Relationship,
    property: &str,
) -> Result<Vec<Changed>, Refusal> {
    let mut changed = Vec::new();
    if inline(editor, relationship, property).is_some() {
        let written = editor.own_assignment(draft, relationship)?;
        if let Some(section) = written.properties(draft) {
            remove(draft, &section, property, written.path())?;
            written.collapse(draft)?;
            changed.push(Changed::Node);
        }
    }
    let Some(index) = relationship.template else { return Ok(changed) };
    let template = &editor.topology.template.relationships[index];
    let is_there = Assignment::find(&template.properties, property).is_some();
    if is_there && sole_template(editor, relationship).is_some() {
        let kept = editor.template_path(RELATIONSHIPS, &template.name);
        remove(draft, &template_properties(editor, index), property, &kept)?;
        changed.push(Changed::RelationshipTemplate(index));
    } else if changed.is_empty() && is_there {
        let (property, name) = (excerpt(property, 120), &template.name);
        let message =
            format!("`{property}` comes from the template `{name}`, which others use too");
        let hint = format!("set another value here, or remove it from `{name}` in the text");
        return Err(Refusal::new(message).hint(hint));
    } else if changed.is_empty() {
        return Err(copied(template, property));
    }
    Ok(changed)
}

fn remove(draft: &mut Draft, section: &Path, property: &str, kept: &Path) -> Result<(), Refusal> {
    let path = member(section, draft.get(section), property);
    Ok(draft.remove(&path, kept)?)
}

/// TOSCA has no way to say that a copy lacks something.
fn copied(template: &Template, property: &str) -> Refusal {
    let (name, property) = (&template.name, excerpt(property, 120));
    let original = excerpt(template.copy.as_deref().unwrap_or_default(), 120);
    Refusal::new(format!("`{name}` has `{property}` as a copy of `{original}`"))
        .hint(format!("set another value here, or unset it in `{original}`"))
}

/// The `properties` of a node or of one of its capabilities.
fn own_properties(editor: Editor, owner: &Owner) -> Path {
    let mut path = editor.template_path(NODES, editor.topology.nodes[owner.node].name());
    if let Part::Capability(name) = owner.part {
        let section = keyname(&path, "capabilities");
        path = member(&section, section.find(editor.root), name);
    }
    keyname(&path, "properties")
}

fn template_properties(editor: Editor, template: usize) -> Path {
    let name = &editor.topology.relationship_templates[template].name;
    keyname(&editor.template_path(RELATIONSHIPS, name), "properties")
}

/// The value that the requirement assignment itself gives.
fn inline<'a>(
    editor: Editor<'a>,
    relationship: &Relationship,
    property: &str,
) -> Option<&'a Assignment> {
    Assignment::find(&editor.topology.assignment(relationship).properties, property)
}

/// The relationship's template, if no other relationship has it.
fn sole_template(editor: Editor, relationship: &Relationship) -> Option<usize> {
    let all = editor.topology.relationships.iter();
    relationship
        .template
        .filter(|_| all.filter(|it| it.template == relationship.template).count() == 1)
}
