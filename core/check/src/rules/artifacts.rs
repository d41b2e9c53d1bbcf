//! Artifact definitions (1.3, section 3.6.7).

use std::sync::Arc;

use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, Rule, Severity};
use toscope_model::archive::case_hint;
use toscope_model::topology::{Entity, named_type};
use toscope_model::types::{Sought, Type};
use toscope_model::value::PropertySet;
use toscope_model::workspace::Unit;
use toscope_syntax::grammar::ArtifactDefinition;
use toscope_syntax::keynames::DefinitionKind;
use toscope_yaml::{Name, Suggest};

use super::context::Context;

impl<'a> Context<'a> {
    /// Those of a template of type `base`, or of a type derived from it.
    pub(super) fn artifacts(
        &mut self,
        this: Entity<'a>,
        base: &Type,
        own: &'a [Arc<ArtifactDefinition>],
    ) {
        for artifact in own {
            let inherited = base.artifacts.get(&artifact.name);
            if let Some(keyname) =
                artifact.missing_keyname.filter(|_| base.complete && inherited.is_none())
            {
                let message = format!("the artifact `{}` needs a `{keyname}`", artifact.name);
                self.report.push(Diagnostic::error(
                    Rule::MissingKeyname,
                    artifact.name.span(),
                    message,
                ));
            } else if let Some(keyname) = artifact
                .missing_keyname
                .filter(|_| self.dialect.must_narrow() && inherited.is_some())
            {
                let message = format!(
                    "the artifact `{}` replaces the inherited one whole, so it needs a `{keyname}`",
                    artifact.name
                );
                self.report.push(Diagnostic::warning(
                    Rule::MissingKeyname,
                    artifact.name.span(),
                    message,
                ));
            }
            self.artifact_over(Some(this), artifact, inherited.map(|it| &***it));
        }
    }

    pub(super) fn artifact(&mut self, this: Option<Entity<'a>>, artifact: &'a ArtifactDefinition) {
        self.artifact_over(this, artifact, None);
    }

    /// Only in an archive can it be told that a file is not there.
    fn artifact_file(
        &mut self,
        artifact: &ArtifactDefinition,
        inherited: Option<&ArtifactDefinition>,
    ) {
        let Some((package, file)) = self.types.graph().package.as_ref().zip(artifact.file.as_ref())
        else {
            return;
        };
        let from = self.unit.source.path();
        let in_repository =
            artifact.repository.is_some() || inherited.is_some_and(|it| it.repository.is_some());
        // It may also be a URL, an image's name, a command or the name of another artifact.
        let extension = file
            .rsplit_once('.')
            .map(|(_, it)| it)
            .filter(|it| it.len() <= 6 && it.starts_with(char::is_alphabetic));
        let is_path = extension.is_some_and(|it| it.chars().all(char::is_alphanumeric))
            && !file.contains([':', ' ', '\n', '$']);
        if is_path
            && !in_repository
            && !file.starts_with('/')
            && package.inner(from).is_some()
            && !package.has(from, file)
            && !self.names_artifact(artifact)
        {
            // Large images are usually kept out of the folder that an archive is made from.
            let severity =
                if package.archive.is_packed() { Severity::Error } else { Severity::Warning };
            let message = format!("`{file}` leads to no file of the archive");
            let problem = Diagnostic::new(Rule::MissingArtifact, severity, file.span(), message);
            self.report.push(match package.in_other_case(from, file) {
                Some(meant) => problem.hint(case_hint(&meant)).replace_name(file, &meant),
                None => problem.maybe_suggest(file, package.elsewhere(from, file).as_deref()),
            });
        }
    }

    /// Whether this is an implementation that gives the name of an artifact defined elsewhere.
    fn names_artifact(&self, artifact: &ArtifactDefinition) -> bool {
        let of_types = self.types.defined().flat_map(|(_, definition)| &definition.artifacts);
        let of_nodes = self
            .topology
            .into_iter()
            .flat_map(|it| &it.nodes)
            .flat_map(|node| &node.template.artifacts);
        if artifact.file.as_ref() != Some(&artifact.name) {
            return false;
        }
        let mut all = of_types.chain(of_nodes);
        let is_found = all.any(|it| it.name == artifact.name && it.file != artifact.file);
        if !is_found {
            self.types.note_absent(Sought::ArtifactOfType);
        }
        is_found
    }

    fn has_repository(&self, name: &Name) -> bool {
        let defines = |unit: &Unit, name: &str| {
            unit.template.repositories.iter().any(|it| it.name.as_str() == name)
        };
        let is_found = if self.dialect.has_namespaces() {
            self.types
                .defining_units(name.span(), name)
                .into_iter()
                .any(|(unit, name)| defines(unit, name))
        } else {
            self.types.declaring_units(name).any(|(_, unit)| defines(unit, name))
        };
        if !is_found {
            self.types.note_absent(Sought::Repository);
        }
        is_found
    }

    /// Those that would be understood where `place` stands.
    fn repository_names(&self, place: &Name) -> Vec<String> {
        let units = if self.dialect.has_namespaces() {
            self.types.visible_units(place.span())
        } else {
            self.types.graph().units.iter().map(|unit| (String::new(), unit)).collect()
        };
        let names = |(prefix, unit): &(String, &Unit)| {
            unit.template
                .repositories
                .iter()
                .map(|it| format!("{prefix}{}", it.name.as_str()))
                .collect::<Vec<_>>()
        };
        units.iter().flat_map(names).collect()
    }

    fn artifact_over(
        &mut self,
        this: Option<Entity<'a>>,
        artifact: &'a ArtifactDefinition,
        inherited: Option<&ArtifactDefinition>,
    ) {
        if let Some(name) = &artifact.repository
            && !self.has_repository(name)
            && !self.may_be_imported(name, self.repository_names(name).iter().map(String::as_str))
        {
            let message = format!("there is no repository `{name}`");
            let known = self.repository_names(name);
            let error = self.unknown_name(
                Rule::UnknownRepository,
                name,
                message,
                known.iter().map(String::as_str),
            );
            self.report.push(error);
        }
        self.artifact_file(artifact, inherited);
        let type_name = artifact.type_name.as_ref().or_else(|| inherited?.type_name.as_ref());
        let ty = named_type(self.types, TypeKind::Artifact, type_name);
        let who = format_args!("the artifact `{}`", artifact.name);
        // Before 1.3 an artifact has no place for values, and tools still do not ask for them.
        let severity = if artifact.properties.is_empty() {
            self.dialect.unenforced_rule()
        } else {
            Severity::Error
        };
        let report_missing = (self.dialect.has_keyname(DefinitionKind::Artifact, "properties")
            && inherited.is_none())
        .then_some((&who as _, artifact.name.span(), severity));
        let owner = PropertySet {
            ty,
            definitions: &self.types[ty].properties,
            report_missing,
            capability: None,
        };
        let before = self.report.len();
        self.values().assignments(&owner, artifact.properties.iter());
        // They are not properties of the node, which is what a field stands for.
        self.report.since(before).iter_mut().for_each(|problem| problem.property = None);
        artifact
            .properties
            .iter()
            .for_each(|assignment| self.assigned_calls(this, &owner, assignment));
    }
}
