//! Reads imports and repositories (1.3, sections 3.6.6 and 3.6.8; 2.0, Import Definitions).

use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_base::source::Span;
use toscope_yaml::{Entry, Name, Node};

use super::named_entry::NamedEntry;
use super::reader::Reader;
use crate::grammar::ast::{Assignment, Import, Repository};
use crate::keynames::DefinitionKind;

impl Reader<'_> {
    pub fn imports(&mut self, section: Option<&Entry>) -> Vec<Import> {
        let items = self.items(section).iter();
        if self.dialect.is_2_0() {
            return items.map(|item| self.url_or_profile(item)).collect();
        }
        items.filter(|item| !item.is_null()).map(|item| self.import(item.span(), item)).collect()
    }

    fn url_or_profile(&mut self, node: &Node) -> Import {
        if node.scalar().is_some() {
            let file = self.item_name(node).filter(|it| node.is_string() && !it.is_empty());
            return Import { file, is_profile: false, repository: None, prefix: None };
        }
        let owner = node.entries().and_then(<[_]>::first).map_or(node.span(), |it| it.key.span());
        let fields = self.fields_of(owner, node, DefinitionKind::Import);
        let (url, profile) = (fields.get("url").or(fields.get("file")), fields.get("profile"));
        let repository = fields.get("repository");
        let has_scheme = |url: &Entry| {
            url.value.text().is_some_and(|it| it.contains("://") || it.starts_with("file:"))
        };
        let misplaced = |entry: &Entry, message: &str| {
            Some(Diagnostic::error(Rule::MisplacedKeyname, entry.key.span(), message))
        };
        let problem = match (url, profile, repository) {
            (None, None, _) if !fields.has_errors => Some(Diagnostic::error(
                Rule::MissingKeyname,
                owner,
                "an import needs a `url` or a `profile`",
            )),
            (Some(_), Some(second), _) => {
                misplaced(second, "an import has a `url` or a `profile`, not both")
            }
            (None, Some(_), Some(repository)) => {
                misplaced(repository, "a profile is found by its name, not in a `repository`")
            }
            (Some(url), _, Some(repository)) if has_scheme(url) => {
                misplaced(repository, "a `url` with a scheme cannot be in a `repository`")
            }
            _ => None,
        };
        let file = self.name(url.or(profile)).filter(|_| problem.is_none());
        self.problems.extend(problem);
        Import {
            file,
            is_profile: url.is_none(),
            repository: self.name(repository),
            prefix: self.name(fields.get("namespace").or(fields.get("namespace_prefix"))),
        }
    }

    fn import(&mut self, owner: Span, node: &Node) -> Import {
        if let Some(file) = Name::of(node) {
            return Import { file: Some(file), is_profile: false, repository: None, prefix: None };
        }
        // Before 1.2 each import has a name, which means nothing.
        let is_name = |key: &str| {
            !self.keynames(DefinitionKind::Import).has(key)
                && self.keynames(DefinitionKind::Import).meant_by(key) != Some("file")
        };
        if let Some(named) = node.only_entry().filter(|entry| entry.key.text().is_some_and(is_name))
        {
            return self.import(named.key.span(), &named.value);
        }
        let fields = self.fields_of(owner, node, DefinitionKind::Import);
        self.text(fields.get("namespace_uri"));
        let file = self.required(&fields, "file");
        let prefix = self.name(fields.get("namespace_prefix"));
        if let Some(prefix) = prefix.as_ref().filter(|prefix| prefix.as_str() == "tosca") {
            let message = "the prefix `tosca` is reserved for the normative types";
            self.report(Diagnostic::error(Rule::ReservedName, prefix.span(), message));
        }
        Import {
            file: self.text(file),
            is_profile: false,
            repository: self.name(fields.get("repository")),
            prefix,
        }
    }

    pub fn repositories(&mut self, section: Option<&Entry>) -> Vec<Repository> {
        self.map(section).into_iter().map(|named| self.repository(named)).collect()
    }

    fn repository(&mut self, named: NamedEntry) -> Repository {
        if Name::of(&named.entry.value).is_some() {
            let url = self.text(Some(named.entry));
            return Repository { name: named.name, url, credential: None };
        }
        let fields = self.fields(named.entry, DefinitionKind::Repository);
        self.description(&fields);
        let mut credential = fields.get("credential");
        if let Some(entry) = credential.take_if(|it| it.value.entries().is_none()) {
            self.wrong_shape(entry, "a map");
        }
        let url = self.required(&fields, "url");
        Repository {
            name: named.name,
            url: self.text(url),
            // 2.0 has no type for it.
            credential: credential.filter(|_| !self.dialect.is_2_0()).and_then(Assignment::of),
        }
    }
}
