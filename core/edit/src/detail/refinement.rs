//! The text that defines an inherited member again, and so far means the same.

use toscope_base::TypeKind;
use toscope_base::diagnostic::excerpt;
use toscope_model::types::{Property, Requirement, TypeId};
use toscope_model::workspace::location;
use toscope_syntax::grammar::ArtifactDefinition;
use toscope_syntax::keynames::DefinitionKind;
use toscope_yaml::Node;
use toscope_yaml::patch::{Draft, Value};

use super::artifact_type::artifact_type_for;
use super::schema_text::{Entries, constraints, schema_entries};
use crate::definition::{Meaning, spell};
use crate::editor::Editor;
use crate::refusal::Refusal;

/// It names the member's types, which many tools do not take from what is refined. Where a
/// definition replaces the inherited one, it says all that that does. `draft` gets the imports.
pub(crate) fn refinement(
    editor: Editor,
    draft: &mut Draft,
    kind: DefinitionKind,
    inherited: &Meaning,
) -> Result<Entries, Refusal> {
    let mut entries = match inherited {
        Meaning::Property(property) => of_property(editor, draft, kind, property)?,
        Meaning::Requirement(requirement) => of_requirement(editor, draft, requirement)?,
        Meaning::Artifact(artifact) => of_artifact(editor, draft, artifact)?,
        other => Vec::from_iter(type_entry(editor, draft, "type", other.type_under("type"))?),
    };
    entries.retain(|(keyname, _)| editor.dialect().has_keyname(kind, keyname));
    Ok(entries)
}

fn type_entry(
    editor: Editor,
    draft: &mut Draft,
    keyname: &'static str,
    ty: Option<TypeId>,
) -> Result<Option<(&'static str, Value)>, Refusal> {
    let Some(ty) = ty.filter(|ty| *ty != TypeId::UNKNOWN) else { return Ok(None) };
    Ok(Some((keyname, Value::text(&spell(editor, draft, ty)?))))
}

fn of_property(
    editor: Editor,
    draft: &mut Draft,
    kind: DefinitionKind,
    property: &Property,
) -> Result<Entries, Refusal> {
    if property.fixed {
        let name = excerpt(property.name(), 120);
        return Err(Refusal::new(format!("`{name}` has a fixed value, which cannot be refined")));
    }
    let replaces = !editor.dialect().refines || editor.dialect().blueprint;
    let mut name_of = |ty| match ty {
        TypeId::UNKNOWN => property.definition.schema.type_name.as_deref().map(Into::into),
        ty => spell(editor, draft, ty).ok(),
    };
    let mut entries = schema_entries(editor, &property.schema, replaces, &mut name_of);
    if !property.required && kind != DefinitionKind::Attribute {
        entries.push(("required", plain(editor, "false")));
    }
    if replaces {
        entries.extend(property.preset.as_ref().map(|it| ("default", editor.copy_of(it))));
        entries.extend(constraints(editor, &property.schema));
    }
    Ok(entries)
}

fn of_requirement(
    editor: Editor,
    draft: &mut Draft,
    requirement: &Requirement,
) -> Result<Entries, Refusal> {
    let capability = match &requirement.capability_name {
        Some(name) => Some(("capability", Value::text(name))),
        None => type_entry(editor, draft, "capability", requirement.capability)?,
    };
    let node = type_entry(editor, draft, "node", requirement.node)?;
    let relationship = type_entry(editor, draft, "relationship", requirement.relationship)?;
    let counts = requirement.occurrences.map(|it| {
        let most = it.max.map_or("UNBOUNDED".into(), |most| most.to_string());
        let items = vec![plain(editor, &it.min.to_string()), plain(editor, &most)];
        let is_range = editor.dialect().counts_relationships();
        (if is_range { "count_range" } else { "occurrences" }, Value::List { items, flow: true })
    });
    Ok([capability, node, relationship, counts].into_iter().flatten().collect())
}

/// An artifact always replaces the inherited one, and its file is found from where it is written.
fn of_artifact(
    editor: Editor,
    draft: &mut Draft,
    artifact: &ArtifactDefinition,
) -> Result<Entries, Refusal> {
    let ty = artifact.type_name.as_ref().and_then(|it| editor.types.lookup(TypeKind::Artifact, it));
    let mut entries = Vec::from_iter(type_entry(editor, draft, "type", ty)?);
    let Some(home) = editor.types.graph().unit(artifact.name.span().file) else {
        return Ok(entries);
    };
    let [theirs, ours] = [home.source.path(), editor.file.path()].map(location::folder_of);
    let file = artifact.file.as_ref().map(|file| match location::join(&theirs, file) {
        _ if theirs == ours || artifact.repository.is_some() || file.starts_with('/') => {
            file.as_str().to_owned()
        }
        url if location::is_url(&url) => url,
        path => location::relative(&ours, &path),
    });
    let file = file.map(|file| ("file", Value::text(&file)));
    // Only the short form implies a type.
    if entries.is_empty() && artifact.type_name.is_none() {
        let implied = artifact.file.as_ref().and_then(|it| artifact_type_for(editor.analysis, it));
        entries.extend(implied.map(|name| ("type", Value::text(&name))));
    }
    entries.extend(file);
    let others = ["repository", "deploy_path", "checksum", "checksum_algorithm", "properties"];
    let written =
        |keyname| Some((keyname, editor.copy_of(home.definition(&artifact.name)?.get(keyname)?)));
    entries.extend(others.into_iter().filter_map(written));
    Ok(entries)
}

fn plain(editor: Editor, text: &str) -> Value {
    Value::of(editor.file, &Node::plain(editor.root.span(), text))
}
