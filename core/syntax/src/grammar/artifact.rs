//! Artifact definitions (1.3, section 3.6.7).

use std::sync::Arc;

use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_yaml::{Entry, Name, Node};

use super::fields::Fields;
use super::keynames::{Keynames, draft, habit, habit_before, key, keynames, since};
use super::property::Assignment;
use super::reader::{NamedEntry, Reader};
use crate::dialect::StandardVersion::V1_3;

#[derive(Debug)]
pub struct ArtifactDefinition {
    /// An implementation's inline artifact goes by its file.
    pub name: Name,
    pub type_name: Option<Name>,
    pub file: Option<Name>,
    pub repository: Option<Name>,
    pub properties: Vec<Assignment>,
    /// A required keyname that it does not have, and may yet inherit.
    pub missing_keyname: Option<&'static str>,
}

pub(super) const ARTIFACT: Keynames = keynames(
    "an artifact definition",
    &[
        key("type"),
        key("file"),
        key("repository"),
        key("description"),
        key("deploy_path").tolerated("a property of the artifact's type can say the same"),
        // The table of 3.6.7.1 has the first spelling, and the grammar below it the second.
        since(V1_3, "artifact_version"),
        since(V1_3, "version"),
        since(V1_3, "checksum"),
        since(V1_3, "checksum_algorithm"),
        habit_before(V1_3, "properties"),
        habit("metadata").kept(),
        draft("mime_type"),
        draft("implementation"),
        draft("archive_name"),
        draft("archive_version"),
    ],
);

impl Reader<'_> {
    pub fn artifacts(&mut self, section: Option<&Entry>) -> Vec<Arc<ArtifactDefinition>> {
        self.map(section).into_iter().map(|named| self.artifact(named).into()).collect()
    }

    fn artifact(&mut self, named: NamedEntry) -> ArtifactDefinition {
        let value = &named.entry.value;
        if value.items().is_some() {
            self.wrong_shape(named.entry, "a file name or a map");
        }
        let fields = self.fields_among(named.name.span(), named.body(), &ARTIFACT);
        let short = Name::of(value);
        if let Some(file) = short.as_ref().filter(|_| self.dialect.is_2_0()) {
            let message = format!("an artifact has no short form in {}", self.dialect.title);
            let warning = Diagnostic::warning(Rule::OutdatedForm, file.span(), message);
            self.report(warning.hint("give it a `type` and a `file`"));
        }
        let long = self.artifact_fields(named.name, &fields);
        let whole = short.is_some()
            || fields.has_errors
            || value.items().is_some()
            || self.dialect.draft_forms;
        let missing_keyname =
            ["file", "type"].into_iter().find(|keyname| !whole && fields.get(keyname).is_none());
        ArtifactDefinition { file: short.or(long.file), missing_keyname, ..long }
    }

    /// An artifact in an implementation: a file, the name of an artifact, or a definition.
    pub fn inline_artifact(&mut self, node: &Node) -> Option<ArtifactDefinition> {
        if let Some(name) = Name::of(node).and_then(|_| self.item_name(node)) {
            let (file, properties) = (Some(name.clone()), Vec::new());
            return Some(ArtifactDefinition {
                name,
                type_name: None,
                file,
                repository: None,
                properties,
                missing_keyname: None,
            });
        }
        // Some tools give the definition a name.
        let named = node.only_entry().filter(|entry| entry.value.get("file").is_some());
        let node = named.map_or(node, |entry| &entry.value);
        let owner = node.entries().and_then(<[_]>::first).map_or(node.span(), |it| it.key.span());
        let fields = self.fields_of(owner, node, &ARTIFACT);
        let name = Name::of(&self.required(&fields, "file")?.value)?;
        if self.dialect.is_2_0() {
            self.required(&fields, "type");
        }
        Some(self.artifact_fields(name, &fields))
    }

    fn artifact_fields(&mut self, name: Name, fields: &Fields) -> ArtifactDefinition {
        self.description(fields);
        for keyname in
            ["deploy_path", "artifact_version", "version", "checksum", "checksum_algorithm"]
        {
            self.text(fields.get(keyname));
        }
        if let Some(checksum) =
            fields.get("checksum").filter(|_| self.dialect.is_2_0() && !fields.has_errors)
            && fields.get("checksum_algorithm").is_none()
        {
            let message = "a `checksum` needs a `checksum_algorithm` beside it";
            self.report(Diagnostic::error(Rule::MissingKeyname, checksum.key.span(), message));
        }
        // Alien4Cloud takes the file from an input.
        let file =
            fields.get("file").filter(|it| super::Call::of(&it.value, self.dialect).is_none());
        ArtifactDefinition {
            name,
            type_name: self.type_name(fields.get("type"), TypeKind::Artifact),
            file: self.text(file),
            repository: self.name(fields.get("repository")),
            properties: self.assignments(fields.get("properties")),
            missing_keyname: None,
        }
    }
}
