//! Finds the dialect of a file: the one that it declares, or else the one that fits it best.

use rustc_hash::FxHashSet;
use toscope_base::diagnostic::Rule;
use toscope_base::source::FileId;
use toscope_syntax::dialect::{self, Dialect};
use toscope_syntax::{DeclaredVersion, dialects};

use super::Workspace;

impl Workspace {
    /// Lets files declare a dialect that is not in the registry, to try its row, keynames and profile.
    pub fn add_dialect(&mut self, dialect: &'static Dialect) {
        self.added_dialects.push(dialect);
        self.loads.clear();
    }

    pub(super) fn declared_version(&mut self, id: FileId) -> DeclaredVersion {
        let document = self.document(id);
        let root = document.root.as_ref();
        let name = root.and_then(|root| root.get("tosca_definitions_version")?.text());
        match self.added_dialects.iter().find(|it| name.is_some_and(|name| it.is_named(name))) {
            Some(dialect) => DeclaredVersion::Known(dialect),
            None => toscope_syntax::declared_version(root),
        }
    }

    /// The newest dialect in which the file's keynames and type names are all known, or else
    /// the one in which the fewest are not.
    pub(super) fn guess_dialect(&mut self, id: FileId) -> &'static Dialect {
        let mut best = (usize::MAX, &dialect::V1_3);
        // A blueprint is known by its version line, or by the file that imports it.
        // So is the file of a tool that has types of its own.
        for dialect in dialects().filter(|it| !it.blueprint && it.tool_types.is_empty()) {
            let unknown = self.unknown_names(id, dialect);
            // A lenient dialect accepts more mistakes, which is no sign that it was meant.
            let penalty = usize::from(dialect.is_lenient() && best.0 != usize::MAX);
            if unknown + penalty < best.0 {
                best = (unknown, dialect);
            }
            if best.0 == 0 {
                break;
            }
        }
        self.stored(id).templates().retain(|template| template.dialect == best.1);
        best.1
    }

    fn unknown_names(&mut self, id: FileId, dialect: &'static Dialect) -> usize {
        let template = self.template(id, dialect);
        let profile_files: Vec<_> =
            dialect.profile.iter().map(|profile_file| self.profile_file(profile_file)).collect();
        let profile_files: Vec<_> =
            profile_files.into_iter().map(|id| self.template(id, &dialect::V1_3)).collect();
        let definitions =
            || profile_files.iter().chain([&template]).flat_map(|template| &template.types);
        let short_names =
            definitions().flat_map(|it| it.other_names()).filter(|it| !it.starts_with("tosca."));
        let known: FxHashSet<_> =
            definitions().map(|it| it.name.as_str()).chain(short_names).collect();
        // Names outside `tosca.` that no profile has come from imports, and count against all
        // alike.
        let references =
            template.references.iter().filter(|it| it.certain || it.name.starts_with("tosca."));
        let unknown = references.filter(|it| !known.contains(it.name.trim_start_matches("tosca:")));
        let unknown = unknown.filter(|it| {
            it.name.starts_with("tosca")
                || dialect.has_exact_types() && it.name.starts_with("scalar-unit")
                || it.name.starts_with(char::is_uppercase)
        });
        let rules = [
            Rule::UnknownKeyname,
            Rule::LaterKeyname,
            Rule::MisplacedKeyname,
            Rule::WrongShape,
            Rule::OutdatedForm,
        ];
        unknown.count()
            + template.problems.iter().filter(|problem| rules.contains(&problem.rule)).count()
    }
}
