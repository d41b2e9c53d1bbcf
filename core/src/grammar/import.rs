//! Imports and repositories (1.3, sections 3.6.6 and 3.6.8).

use super::keynames::{Keynames, draft, habit, key, keynames};
use super::reader::{Named, Reader};
use crate::diagnostic::{Diagnostic, Rule};
use crate::source::Span;
use crate::yaml::{Entry, Name, Node};

#[derive(Debug)]
pub(crate) struct Import {
    /// `None` when the import is garbled, so that nobody knows what it would bring.
    pub file: Option<Name>,
    pub repository: Option<Name>,
    pub prefix: Option<Name>,
}

#[derive(Debug)]
pub(crate) struct Repository {
    pub name: Name,
    pub url: Option<Name>,
}

const IMPORT: Keynames = keynames(
    "an import",
    &[
        key("file"),
        key("repository"),
        key("namespace_prefix"),
        key("namespace_uri"),
        habit("description"),
    ],
);

const REPOSITORY: Keynames = keynames(
    "a repository",
    &[key("url"), key("description"), key("credential"), draft("type"), habit("metadata")],
);

impl Reader<'_> {
    pub fn imports(&mut self, section: Option<&Entry>) -> Vec<Import> {
        let items = self.items(section).iter().filter(|item| !item.is_null());
        items.map(|item| self.import(item.span(), item)).collect()
    }

    fn import(&mut self, owner: Span, node: &Node) -> Import {
        if let Some(file) = Name::of(node) {
            return Import { file: Some(file), repository: None, prefix: None };
        }
        // Before 1.2 each import has a name, which means nothing.
        let is_name =
            |key: &str| !IMPORT.has(key) && IMPORT.meant_by(key, self.dialect) != Some("file");
        if let Some(named) = node.only_entry().filter(|entry| entry.key.text().is_some_and(is_name))
        {
            return self.import(named.key.span(), &named.value);
        }
        let fields = self.fields_of(owner, node, &IMPORT);
        self.text(fields.get("namespace_uri"));
        let file = self.required(&fields, "file");
        let prefix = self.name(fields.get("namespace_prefix"));
        if let Some(prefix) = prefix.as_ref().filter(|prefix| prefix.as_str() == "tosca") {
            let message = "the prefix `tosca` is reserved for the normative types";
            self.report(Diagnostic::error(Rule::ReservedName, prefix.span(), message));
        }
        Import { file: self.text(file), repository: self.name(fields.get("repository")), prefix }
    }

    pub fn repositories(&mut self, section: Option<&Entry>) -> Vec<Repository> {
        self.map(section).into_iter().map(|named| self.repository(named)).collect()
    }

    fn repository(&mut self, named: Named) -> Repository {
        let url = Name::of(&named.entry.value).or_else(|| {
            let fields = self.fields(named.entry, &REPOSITORY);
            self.description(&fields);
            if let Some(credential) =
                fields.get("credential").filter(|it| it.value.entries().is_none())
            {
                self.wrong_shape(credential, "a map");
            }
            let url = self.required(&fields, "url");
            self.text(url)
        });
        Repository { name: named.name, url }
    }
}
