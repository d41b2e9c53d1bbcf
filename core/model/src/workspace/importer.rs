//! What the files that an entry file imports can tell of it, apart from what it defines.

use std::sync::Arc;

use toscope_base::source::{FileId, SourceFile};
use toscope_syntax::dialect::Dialect;
use toscope_syntax::grammar::{Import, ServiceTemplate};
use toscope_yaml::{Document, Name, Node};

use super::{ImportTarget, Unit, UnitOrigin};

/// No file of a workspace has it.
const BLANK: FileId = FileId(u32::MAX);

#[derive(Clone, PartialEq)]
pub(crate) struct Importer {
    dialect: &'static Dialect,
    /// Each with its prefix.
    imports: Vec<(Option<String>, ImportTarget)>,
    hides_types: bool,
}

impl Importer {
    pub fn of(entry: &Unit) -> Self {
        let imports = entry.imports().map(|(it, to)| (it.prefix.as_deref().map(Into::into), to));
        Self {
            dialect: entry.template.dialect,
            imports: imports.collect(),
            hides_types: entry.hides_types(),
        }
    }

    /// An entry file that is like this, defines nothing and is not checked.
    pub(super) fn blank(&self) -> Unit {
        let source = SourceFile::new(BLANK, String::new(), String::new());
        let import = |(prefix, _): &(Option<String>, _)| Import {
            file: None,
            is_profile: false,
            repository: None,
            prefix: prefix.as_deref().and_then(|it| Name::of(&Node::string(source.span(0..0), it))),
        };
        let imports = self.imports.iter().map(import).collect();
        let template =
            ServiceTemplate { imports, ..toscope_syntax::read(&source, None, self.dialect) };
        let readable = !self.hides_types;
        Unit {
            source: Arc::new(source),
            document: Arc::new(Document { root: None, diagnostics: Vec::new(), readable }),
            template: Arc::new(template),
            origin: UnitOrigin::Entry,
            targets: self.imports.iter().map(|(_, target)| *target).collect(),
            is_tosca: true,
            checked: false,
        }
    }
}
