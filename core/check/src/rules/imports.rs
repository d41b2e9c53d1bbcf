//! Imports that are not loaded, and the names that cannot be checked without them.

use rustc_hash::{FxHashMap, FxHashSet};
use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, Report, Rule, UnresolvedName, excerpt, list_names};
use toscope_base::sort::LeanSort;
use toscope_base::source::{Patch, Span};
use toscope_model::types::Types;
use toscope_model::workspace::UnloadedImport;
use toscope_yaml::Name;

use super::context::Context;
use super::type_names::similar_normative_name;

/// How many likely typos one message points at.
const MAX_SUGGESTIONS: usize = 5;

impl Context<'_> {
    /// Whether `name`, which is not among `known`, may be defined in a file that is not at hand.
    /// The caller then says nothing of it, and [`check_unloaded_imports`] does.
    pub(super) fn may_be_imported<'n>(
        &self,
        name: &Name,
        known: impl IntoIterator<Item = &'n str>,
    ) -> bool {
        self.defer(name, || self.closest(name, known.into_iter()).map(Into::into))
    }

    /// The same for a name that is no type of these kinds.
    pub(super) fn may_be_imported_type(&self, kinds: &[TypeKind], name: &Name) -> bool {
        self.dialect.is_tool_type(name)
            || self.defer(name, || {
                let names = kinds.iter().filter_map(|&kind| self.type_names(kind, name));
                let names: Vec<_> = names.flatten().collect();
                // A type does not derive from itself, however near the names are.
                let own = self.type_derived_from(name).map(|it| it.name.as_str());
                let others = names.iter().map(String::as_str);
                let others = others.filter(|it| Some(*it) != own && !are_of_one_family(name, it));
                let meant = self.closest(name, others.clone());
                meant.or_else(|| similar_normative_name(name, others)).map(Into::into)
            })
    }

    /// Reports a node, a group or an input that a blueprint lacks, unless a file that is not at hand
    /// may bring it. A plugin brings none.
    pub(super) fn unknown_part<'n>(
        &mut self,
        rule: Rule,
        what: &str,
        name: &Name,
        known: impl Iterator<Item = &'n str> + Clone,
    ) {
        let is_plugin = |import: &Span| {
            let written = self.types.graph().source(import.file).map_or("", |it| it.slice(*import));
            written.contains("plugin:")
                || written.rsplit('/').next().is_some_and(|it| it.starts_with("plugin"))
        };
        let missing = self.types.imports_behind(name.span().file, name);
        let may_be_elsewhere = missing.is_empty() || !missing.iter().all(is_plugin);
        let is_understood = self.topology.is_some_and(|it| !it.template.has_errors);
        if is_understood && !(may_be_elsewhere && self.may_be_imported(name, known.clone())) {
            let message = format!("there is no {what} `{name}`");
            self.report.push(self.unknown_name(rule, name, message, known));
        }
    }

    fn defer(&self, name: &Name, meant: impl FnOnce() -> Option<String>) -> bool {
        let span = name.span();
        let may_be_missing = self.types.may_be_missing(span.file, without_sigil(name));
        if may_be_missing {
            self.report.defer(span.file, name, || UnresolvedName {
                name: name.as_str().into(),
                span,
                meant: meant().map(|meant| {
                    let patch = Patch { span, text: name.spelling_of(&meant) };
                    (meant, patch)
                }),
            });
        }
        may_be_missing
    }
}

/// Reports each import that is not loaded: as an error if a name in use has to come from it. The
/// `names` are those that the rules have deferred.
pub(crate) fn check_unloaded_imports(
    types: &Types,
    names: &mut [UnresolvedName],
    report: &mut Report,
) {
    let graph = types.graph();
    // One message covers all of a file that is not checked.
    let is_checked = |it: &&UnloadedImport| graph.unit(it.span.file).is_some_and(|it| it.checked);
    let imports = graph.unloaded.iter().filter(is_checked);
    let unloaded: FxHashMap<_, _> = imports.clone().map(|it| (it.span, it)).collect();
    // Likely typos come first, since a long list is cut.
    names.lean_sort_by_key(|it| (it.meant.is_none(), graph.index_of(it.span.file), it.span.start));
    let mut needs = FxHashMap::<Span, Need>::default();
    for name in &*names {
        let behind = types.imports_behind(name.span.file, without_sigil(&name.name));
        // Any other import that leads nowhere is an error already, as is an unreadable file.
        let behind: Option<Vec<_>> = behind.iter().map(|it| unloaded.get(it).copied()).collect();
        if let Some([first, others @ ..]) = behind.as_deref() {
            let new = || Need { names: Vec::new(), alternatives: others.to_vec() };
            needs.entry(first.span).or_insert_with(new).names.push(name);
        }
    }
    for import in imports {
        if let Some(need) = needs.get(&import.span) {
            report.push(need.error(import));
        } else {
            let warning = Diagnostic::warning(Rule::ImportNotLoaded, import.span, &import.message);
            let warning = warning.hint("the types that it would bring are not checked");
            report.push(import.catalog_hint().into_iter().fold(warning, Diagnostic::hint));
        }
    }
}

/// What waits for one import.
struct Need<'a> {
    names: Vec<&'a UnresolvedName>,
    /// The later imports that might bring the same.
    alternatives: Vec<&'a UnloadedImport>,
}

impl Need<'_> {
    fn error(&self, import: &UnloadedImport) -> Diagnostic {
        let mut seen = FxHashSet::default();
        let names = self.names.iter().map(|it| it.name.as_str()).filter(|it| seen.insert(*it));
        let message =
            format!("{}, so {} cannot be checked", import.message, list_names(names, "and"));
        let mut error = Diagnostic::error(Rule::ImportNotLoaded, import.span, message);
        for UnresolvedName { name, span, meant } in self.names.iter().take(MAX_SUGGESTIONS) {
            let Some((meant, patch)) = meant else { break };
            let name = excerpt(name, 120);
            error = error
                .hint_at(*span, format!("by `{name}`, did you mean `{meant}`?"))
                .fix_with(format!("Change to `{meant}`"), vec![patch.clone()]);
        }
        let mut seen = FxHashSet::from_iter([import.name.as_str()]);
        let others = self.alternatives.iter().map(|it| it.name.as_str());
        let others = list_names(others.filter(|it| seen.insert(*it)), "or");
        if !others.is_empty() {
            error = error.hint(format!("what is missing may also be in {others}"));
        }
        let supply = || "supply the file, or import a copy of it by its path".into();
        error.hint(import.catalog_hint().unwrap_or_else(supply))
    }
}

/// As `acme.Box` and `acme.Box.Big` are. That is a sign of two types, and not of a typo.
fn are_of_one_family(one: &str, other: &str) -> bool {
    one.strip_prefix(other).or(other.strip_prefix(one)).is_some_and(|rest| rest.starts_with('.'))
}

/// The `$` of a function stands before its prefix.
fn without_sigil(name: &str) -> &str {
    name.strip_prefix('$').unwrap_or(name)
}
