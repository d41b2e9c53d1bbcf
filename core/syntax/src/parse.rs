//! Parses a file as YAML, and ranks the fixes for its syntax errors by how well they fit the
//! grammar.

use std::cell::OnceCell;

use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, Rule, Severity};
use toscope_base::source::{SourceFile, Span};
use toscope_yaml::{Document, Entry, Node, Vocabulary};

use crate::dialect::{self, Dialect};
use crate::function::Function;
use crate::grammar::Operator;
use crate::keynames::DefinitionKind;
use crate::read::read;
use crate::registry::keynames_of;
use crate::version_line::{DeclaredVersion, KEYNAME, version_named};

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
            let Some((_, rest)) = self.file.text().split_once(KEYNAME) else {
                return Some(&dialect::V1_3);
            };
            let rest = rest.trim_start_matches([':', ' ', '"', '\'']);
            match version_named(rest.split([' ', '"', '\'', '\r', '\n']).next()?) {
                DeclaredVersion::Known(dialect) | DeclaredVersion::Misspelt(dialect) => {
                    Some(dialect)
                }
                DeclaredVersion::Foreign | DeclaredVersion::Missing => None,
            }
        })
    }
}

impl Vocabulary for Tosca<'_> {
    fn problems(&self, file: &SourceFile, root: &Node, changed: usize) -> Vec<Span> {
        let Some(dialect) = self.dialect() else { return Vec::new() };
        let problems = read(file, Some(root), dialect).problems;
        // A key that is a keyname nowhere is a mistake of its own, unless it or its parent
        // has just been moved.
        let indent = |line: usize| file.text()[file.line_range(line)].find(|c| c != ' ');
        let is_of_indentation = |problem: &Diagnostic| {
            let line = file.line_of(problem.span.start as usize);
            problem.rule != Rule::UnknownKeyname
                || line == changed
                || line == changed + 1 && indent(line) > indent(changed)
                || is_keyname(file.slice(problem.span), dialect)
        };
        let problems =
            problems.iter().filter(|it| it.severity != Severity::Info && is_of_indentation(it));
        problems.map(|it| it.span).chain(misplaced_keynames(root, dialect)).collect()
    }

    fn is_keyword(&self, key: &str, value: &str) -> bool {
        let dialect = self.dialect().unwrap_or(&dialect::V1_3);
        let is_prose = value.contains(' ') && !value.starts_with(['[', '{', '"', '\'']);
        match Function::named(key, dialect).or(Function::named(key, &dialect::V1_3)) {
            Some(function) => {
                function.takes_names() || key.starts_with('$') || value.starts_with('[')
            }
            None if key.starts_with('$') => true,
            None => Operator::named(key).is_some() || !is_prose && is_keyname(key, dialect),
        }
    }
}

/// Of any of the common kinds of map.
fn is_keyname(key: &str, dialect: &'static Dialect) -> bool {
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
    COMMON.iter().any(|kind| keynames_of(*kind, dialect).is_keyname(key))
}

/// The definitions that are named like a keyname of the definition before them, as a `default` is
/// that is indented too little to stand in its input; or like a section of their type, as
/// `capabilities` is that has slipped under `properties`. That is valid, and hardly ever meant.
fn misplaced_keynames(node: &Node, dialect: &'static Dialect) -> Vec<Span> {
    let entries = node.written_entries().unwrap_or_default();
    let is_outdented = |pair: &&[Entry]| {
        let (before, key) = (&pair[0].value, pair[1].key.text().unwrap_or_default());
        let is_parameter_keyname =
            |key: &str| keynames_of(DefinitionKind::Parameter, dialect).is_keyname(key);
        let is_definition = pair[1].value.get("type").is_some() && !key.ends_with("_schema");
        before.entries().and_then(|it| it.first()?.key.text()).is_some_and(is_parameter_keyname)
            && is_parameter_keyname(key)
            && before.get(key).is_none()
            && !is_definition
    };
    let is_indented = |last: &&Entry| {
        let first = last.value.entries().and_then(|it| it.first()?.key.text());
        matches!(last.key.text(), Some("attributes" | "capabilities" | "interfaces" | "artifacts"))
            && first
                .is_some_and(|it| !keynames_of(DefinitionKind::Parameter, dialect).is_keyname(it))
    };
    let within = |entry: &Entry| {
        let definitions = match entry.key.text() {
            Some("properties" | "attributes" | "inputs" | "outputs") => {
                entry.value.written_entries()
            }
            _ => None,
        };
        let outdented = definitions.unwrap_or_default().windows(2).filter(is_outdented);
        let indented = definitions.and_then(<[_]>::last).filter(is_indented);
        (outdented.map(|pair| &pair[1]).chain(indented))
            .map(|it| it.key.span())
            .chain(misplaced_keynames(&entry.value, dialect))
            .collect()
    };
    entries.iter().map(within).collect::<Vec<Vec<_>>>().concat()
}
