//! Reads artifact definitions (1.3, section 3.6.7).

use std::sync::Arc;

use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_yaml::{Entry, Name, Node};

use super::fields::Fields;
use super::named_entry::NamedEntry;
use super::reader::Reader;
use crate::dialect::Tolerance;
use crate::grammar::ast::ArtifactDefinition;
use crate::grammar::call::Call;
use crate::keynames::DefinitionKind;

impl Reader<'_> {
    pub fn artifacts(&mut self, section: Option<&Entry>) -> Vec<Arc<ArtifactDefinition>> {
        self.map(section).into_iter().map(|named| self.artifact(named).into()).collect()
    }

    fn artifact(&mut self, named: NamedEntry) -> ArtifactDefinition {
        let value = &named.entry.value;
        if value.items().is_some() {
            self.wrong_shape(named.entry, "a file name or a map");
        }
        let fields = self.fields_among(named.name.span(), named.body(), DefinitionKind::Artifact);
        let short = Name::of(value);
        if let Some(file) = short.as_ref().filter(|_| self.dialect.is_2_0()) {
            let message = format!("an artifact has no short form in {}", self.dialect.title);
            let warning = Diagnostic::warning(Rule::OutdatedForm, file.span(), message);
            self.report(warning.hint("give it a `type` and a `file`"));
        }
        let long = self.artifact_fields(named.name, &fields);
        let needs_no_more = short.is_some()
            || fields.has_errors
            || value.items().is_some()
            || self.dialect.tolerates(Tolerance::UntypedDefinitions);
        let missing_keyname = ["file", "type"]
            .into_iter()
            .find(|keyname| !needs_no_more && fields.get(keyname).is_none());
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
        let fields = self.fields_of(owner, node, DefinitionKind::Artifact);
        let name = Name::of(&self.required(&fields, "file")?.value)?;
        if !self.dialect.tolerates(Tolerance::UntypedDefinitions) {
            self.unenforced(|reader| _ = reader.required(&fields, "type"));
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
        if let Some(checksum) = fields.get("checksum").filter(|_| !fields.has_errors)
            && fields.get("checksum_algorithm").is_none()
            // Tools for 1.x also take `sha256:…`.
            && (self.dialect.is_2_0() || checksum.value.text().is_some_and(|it| !it.contains(':')))
        {
            let message = "a `checksum` needs a `checksum_algorithm` beside it";
            let error = Diagnostic::error(Rule::MissingKeyname, checksum.key.span(), message);
            self.report(error.at_most(self.dialect.unenforced_rule()));
        }
        // A call gives no name to look for. Alien4Cloud takes the file from an input in this way.
        let file = fields.get("file").filter(|it| Call::of(&it.value, self.dialect).is_none());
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
