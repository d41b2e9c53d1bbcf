//! What the grammar can tell of a text that is no YAML yet, so that its fixes lead to TOSCA.

use std::cell::OnceCell;

use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, Rule, Severity};
use toscope_base::source::{SourceFile, Span};
use toscope_yaml::{Document, Entry, Node, Vocabulary};

use super::constraint::Operator;
use super::form::DefinitionKind;
use super::function::Function;
use super::version::{self, DeclaredVersion};
use crate::dialect::{self, Dialect};

/// Reads `file` as YAML that is meant to be TOSCA.
pub fn parse(file: &SourceFile) -> Document {
    toscope_yaml::parse_with(file, Some(&Tosca { file, dialect: OnceCell::new() }))
}

struct Tosca<'a> {
    file: &'a SourceFile,
    dialect: OnceCell<Option<&'static Dialect>>,
}

impl Tosca<'_> {
    /// From the version line alone, since there is no tree. `None` for another tool's language.
    fn dialect(&self) -> Option<&'static Dialect> {
        *self.dialect.get_or_init(|| {
            let Some((_, rest)) = self.file.text().split_once(version::KEYNAME) else {
                return Some(&dialect::V1_3);
            };
            let rest = rest.trim_start_matches([':', ' ', '"', '\'']);
            match version::named(rest.split([' ', '"', '\'', '\r', '\n']).next()?) {
                DeclaredVersion::Known(dialect) | DeclaredVersion::Misspelt(dialect) => {
                    Some(dialect)
                }
                DeclaredVersion::Foreign | DeclaredVersion::Missing => None,
            }
        })
    }
}

impl Vocabulary for Tosca<'_> {
    fn faults(&self, file: &SourceFile, root: &Node, changed: usize) -> Vec<Span> {
        let Some(dialect) = self.dialect() else { return Vec::new() };
        let problems = super::read(file, Some(root), dialect).problems;
        // A key that is a keyname nowhere is a mistake of its own, unless it or its parent
        // has just been moved.
        let indent = |line: usize| file.text()[file.line_range(line)].find(|c| c != ' ');
        let is_of_layout = |problem: &Diagnostic| {
            let line = file.line_of(problem.span.start as usize);
            problem.rule != Rule::UnknownKeyname
                || line == changed
                || line == changed + 1 && indent(line) > indent(changed)
                || is_keyname(file.slice(problem.span), dialect)
        };
        let problems =
            problems.iter().filter(|it| it.severity != Severity::Info && is_of_layout(it));
        problems.map(|it| it.span).chain(stray_keynames(root, dialect)).collect()
    }

    fn is_keyword(&self, key: &str, value: &str) -> bool {
        let dialect = self.dialect().unwrap_or(&dialect::V1_3);
        let is_prose = value.contains(' ') && !value.starts_with(['[', '{', '"', '\'']);
        match Function::named(key, dialect).or(Function::named(key, &dialect::V1_3)) {
            Some(function) => {
                function.takes_names() || key.starts_with('$') || value.starts_with('[')
            }
            None if key.starts_with('$') => true,
            None => {
                Operator::all().any(|operator| operator.keyname() == key)
                    || !is_prose && is_keyname(key, dialect)
            }
        }
    }
}

/// Of any of the common kinds of map.
fn is_keyname(key: &str, dialect: &Dialect) -> bool {
    const COMMON: [DefinitionKind; 9] = [
        DefinitionKind::File,
        DefinitionKind::Type(TypeKind::Node),
        DefinitionKind::Topology,
        DefinitionKind::Node,
        DefinitionKind::RequirementAssignment,
        DefinitionKind::Parameter,
        DefinitionKind::Artifact,
        DefinitionKind::Operation,
        DefinitionKind::Implementation,
    ];
    COMMON.iter().any(|form| form.has(key, dialect))
}

/// The definitions that are named like a keyname of the definition before them, as a `default` is
/// that has slipped out of its input. That is valid, and hardly ever meant.
fn stray_keynames(node: &Node, dialect: &Dialect) -> Vec<Span> {
    let entries = node.written_entries().unwrap_or_default();
    let is_stray = |pair: &&[Entry]| {
        let (before, key) = (&pair[0].value, pair[1].key.text().unwrap_or_default());
        let is_detail = |key: &str| DefinitionKind::Parameter.has(key, dialect);
        let is_definition = pair[1].value.get("type").is_some() && !key.ends_with("_schema");
        before.entries().and_then(|it| it.first()?.key.text()).is_some_and(is_detail)
            && is_detail(key)
            && before.get(key).is_none()
            && !is_definition
    };
    let within = |entry: &Entry| {
        let definitions = match entry.key.text() {
            Some("properties" | "attributes" | "inputs" | "outputs") => {
                entry.value.written_entries()
            }
            _ => None,
        };
        let strays = definitions.unwrap_or_default().windows(2).filter(is_stray);
        strays.map(|pair| pair[1].key.span()).chain(stray_keynames(&entry.value, dialect)).collect()
    };
    entries.iter().map(within).collect::<Vec<Vec<_>>>().concat()
}
