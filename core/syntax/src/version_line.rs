//! Finds the dialect that a file declares, and what is wrong with its version line.

use toscope_base::diagnostic::{Diagnostic, Fix, Rule, closest, excerpt};
use toscope_base::source::{Patch, SourceFile};
use toscope_yaml::{Entry, Name, Node, Suggest};

use crate::dialect::{self, Dialect};
use crate::function::Function;
use crate::grammar::Call;
use crate::registry::{dialect_named, dialect_of_manifest, dialects, marked_dialect};

pub(crate) const KEYNAME: &str = "tosca_definitions_version";

#[derive(Clone, Copy, PartialEq)]
pub enum DeclaredVersion {
    Known(&'static Dialect),
    /// A typo of this one.
    Misspelt(&'static Dialect),
    /// Another tool's language, or no name at all.
    Foreign,
    Missing,
}

pub fn declared_version(root: Option<&Node>) -> DeclaredVersion {
    let Some(entry) = version_entry(root).filter(|entry| !entry.value.is_null()) else {
        let of_manifest = root.and_then(dialect_of_manifest);
        return of_manifest.map_or(DeclaredVersion::Missing, DeclaredVersion::Known);
    };
    let marked = |dialect| root.map_or(dialect, |root| marked_dialect(dialect, root));
    match version_named(entry.value.text().unwrap_or_default()) {
        DeclaredVersion::Known(dialect) => DeclaredVersion::Known(marked(dialect)),
        DeclaredVersion::Misspelt(dialect) => DeclaredVersion::Misspelt(marked(dialect)),
        other => other,
    }
}

pub(crate) fn version_named(text: &str) -> DeclaredVersion {
    if let Some(dialect) = dialect_named(text) {
        return DeclaredVersion::Known(dialect);
    }
    let digits = |text: &str| text.replace(|c: char| !c.is_ascii_digit(), "");
    let names = || dialects().flat_map(|dialect| dialect.names.iter().copied());
    let same_number = || names().filter(|name| digits(name) == digits(text));
    let words = |text: &str| text.replace(|c: char| !c.is_alphabetic(), "").to_lowercase();
    let (own_words, number) = (words(excerpt(text, 200).as_ref()), digits(text));
    let is_standard = ["", "v", "tosca", "toscav", "toscasimple"].contains(&&*own_words)
        || dialect::V1_3.names.iter().any(|it| strsim::osa_distance(&words(it), &own_words) <= 3);
    // The number says the max: 2.0 is no typo of 1.0, however alike the names are.
    let meant = match closest(text, same_number()) {
        Some(name) => dialect_named(name),
        None if is_standard => match number.as_bytes() {
            [b'1', b'0', ..] => Some(&dialect::V1_0),
            [b'1', b'1', ..] => Some(&dialect::V1_1),
            [b'1', b'2', ..] => Some(&dialect::V1_2),
            [b'1', ..] => Some(&dialect::V1_3),
            [b'2', ..] => Some(&dialect::V2_0),
            [] if own_words.len() > "toscasimple".len() => Some(&dialect::V1_3),
            _ => None,
        },
        // A name as short as that of 2.0 is near to too much.
        None => {
            closest(text, names().filter(|it| *it != dialect::V2_0.name() || text.contains('2')))
                .and_then(dialect_named)
        }
    };
    meant.map_or(DeclaredVersion::Foreign, DeclaredVersion::Misspelt)
}

/// In a file that is written in 2.0 throughout, it is the version line that is wrong, and not each
/// of the keynames.
pub(crate) fn offer_2_0(root: &Node, problems: &mut [Diagnostic]) {
    fn has_2_0_call(node: &Node) -> bool {
        let values = node.written_entries().unwrap_or_default().iter().map(|it| &it.value);
        let items = node.items().filter(|_| node.alias_target().is_none()).unwrap_or_default();
        Call::of(node, &dialect::V2_0).is_some_and(|call| call.function != Function::Extra)
            || items.iter().chain(values).any(has_2_0_call)
    }
    let version = version_entry(Some(root)).and_then(|entry| Name::of(&entry.value));
    let Some((version, template)) = version.zip(root.entry("service_template")) else { return };
    let imports = root.get("imports").and_then(Node::items).unwrap_or_default();
    let is_2_0 = imports.iter().any(|it| it.get("profile").or(it.get("url")).is_some())
        || has_2_0_call(root);
    let name = dialect::V2_0.name();
    let patches = vec![Patch { span: version.span(), text: version.spelling_of(name) }];
    let fix = Fix::new(format!("Change the version to `{name}`"), patches);
    for problem in problems.iter_mut().filter(|it| it.rule == Rule::UnknownKeyname) {
        if is_2_0 {
            problem.fixes.insert(0, fix.clone());
        } else if problem.span == template.key.span() {
            problem.fixes.push(fix.clone());
        }
    }
}

/// What is wrong with the version line of a file that is read as `dialect`.
pub fn version_problem(
    file: &SourceFile,
    root: &Node,
    declared: DeclaredVersion,
    dialect: &Dialect,
) -> Option<Diagnostic> {
    let first = root.entries()?.first().filter(|_| dialect_of_manifest(root).is_none())?;
    let read_as = format!("the file is read as {}", dialect.title);
    let Some(entry) = version_entry(Some(root)) else {
        let message = format!("the file has no `{KEYNAME}`");
        let error =
            Diagnostic::error(Rule::MissingVersion, first.key.span(), message).hint(read_as);
        if root.is_flow() {
            return Some(error);
        }
        let start = root.span().start as usize;
        let indent = " ".repeat(file.position(start as u32).column as usize - 1);
        let line = format!("{KEYNAME}: {}", dialect.name());
        let text = format!("{line}{}{indent}", file.newline());
        return Some(error.fix(format!("Add `{line}`"), file.span(start..start), text));
    };
    match (declared, Name::of(&entry.value)) {
        (DeclaredVersion::Known(_), _) if dialect.blueprint || entry.key.is_same(&first.key) => {
            None
        }
        (DeclaredVersion::Known(_), _) => {
            let message = format!("`{KEYNAME}` is not the first key of the file");
            Some(Diagnostic::new(
                Rule::LateVersion,
                dialect.late_version,
                entry.key.span(),
                message,
            ))
        }
        (_, None) => {
            let (example, found) = (dialect.name(), entry.value.describe());
            let message =
                format!("`{KEYNAME}` takes a name such as `{example}`, but this is {found}");
            Some(Diagnostic::error(Rule::UnknownVersion, entry.error_span(), message).hint(read_as))
        }
        (_, Some(name)) => {
            let message = format!("toscope does not know the version `{name}`");
            let error = Diagnostic::error(Rule::UnknownVersion, name.span(), message);
            Some(match declared {
                DeclaredVersion::Misspelt(meant) => error.suggest(&name, meant.name()),
                _ => error.hint(format!("it is drawn as {}, and not checked", dialect.title)),
            })
        }
    }
}

pub(crate) fn version_entry(root: Option<&Node>) -> Option<&Entry> {
    let misspelt =
        |entry: &&Entry| entry.key.text().is_some_and(|key| closest(key, [KEYNAME]).is_some());
    root?.entry(KEYNAME).or_else(|| root?.entries()?.iter().find(misspelt))
}
