//! Decides whether a problem in a library changes the meaning of something that is in use.

use std::cell::OnceCell;

use rustc_hash::FxHashSet;
use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, Report, Rule, Severity, UnresolvedName};
use toscope_base::source::Span;
use toscope_model::topology::Topology;
use toscope_model::types::Types;
use toscope_model::workspace::Unit;
use toscope_yaml::{Entry, Node};

use super::usage::Usage;

/// Short of an error, these are about a form that has one clear meaning, and is read as that.
const HABITS: [Rule; 11] = [
    Rule::NonstandardForm,
    Rule::DeprecatedForm,
    Rule::OutdatedForm,
    Rule::LaterKeyname,
    Rule::MisplacedKeyname,
    Rule::UnquotedString,
    Rule::InvalidRefinement,
    Rule::ReservedName,
    Rule::LateVersion,
    Rule::MissingVersion,
    Rule::ImportNotLoaded,
];

/// The keynames whose values are for people, and decide nothing.
const LABELS: [&str; 5] =
    ["description", "metadata", "version", "template_name", "template_version"];
/// The keys directly under these are names, whatever they say.
const NAMED_PARTS: [&str; 7] =
    ["properties", "attributes", "inputs", "outputs", "capabilities", "requirements", "artifacts"];
/// All keys under these are data.
const VALUES: [&str; 4] = ["default", "value", "constraints", "dsl_definitions"];

pub(super) struct Relevance<'a> {
    types: &'a Types,
    topologies: &'a [(&'a Unit, Topology)],
    deferred: &'a [UnresolvedName],
    /// Most libraries have only habits, which need neither of these.
    usage: OnceCell<Usage<'a>>,
    lack: OnceCell<Lack>,
}

/// What is in use and is defined nowhere.
struct Lack {
    exists: bool,
    /// The imports that lead to no file, and might bring some of it.
    imports: FxHashSet<Span>,
}

/// Where in its file a span lies.
#[derive(Default)]
struct Place<'a> {
    /// The entries around it, the outermost first.
    entries: Vec<&'a Entry>,
    is_in_use: bool,
}

impl<'a> Relevance<'a> {
    pub fn new(
        types: &'a Types,
        topologies: &'a [(&'a Unit, Topology)],
        deferred: &'a [UnresolvedName],
    ) -> Self {
        Self { types, topologies, deferred, usage: OnceCell::new(), lack: OnceCell::new() }
    }

    pub fn matters(&self, problem: &Diagnostic) -> bool {
        let Some(unit) = self.types.graph().unit(problem.span.file) else { return true };
        let (is_error, file) = (problem.severity == Severity::Error, problem.span.file);
        if !unit.checked {
            // Its types are read as well as they can be, and nothing more is said of them.
            return self.usage().files.contains(&file) || is_error && self.lack().exists;
        } else if matches!(problem.rule, Rule::LimitExceeded | Rule::BuiltInImport) {
            return true;
        } else if !is_error && HABITS.contains(&problem.rule) {
            return false;
        } else if Report::stands_for_more(problem) && self.usage().misread.contains(&file) {
            // The fault of a definition in use may be among those that the grammar left out.
            return true;
        } else if problem.subject.as_ref().is_some_and(|it| it.file().is_none()) {
            // It was found in a template of the entry file.
            return true;
        } else if matches!(problem.rule, Rule::MissingImport | Rule::ImportNotLoaded) {
            return self.lack().imports.contains(&problem.span);
        }
        let place = self.place(unit, problem.span);
        match place.entries[..] {
            _ if is_about_a_label(&place.entries, problem) => false,
            _ if place.is_in_use => true,
            [section, named, ..] if matches!(name(section), "functions" | "repositories") => {
                self.usage().mentions.has(name(named))
            }
            // A fault in a whole section may be why a type is missing.
            [] | [_] => is_error && self.lack().exists,
            [section, ..] => name(section) == "imports" && is_error && self.lack().exists,
        }
    }

    fn usage(&self) -> &Usage<'a> {
        self.usage.get_or_init(|| Usage::of(self.types, self.topologies))
    }

    fn lack(&self) -> &Lack {
        self.lack.get_or_init(|| {
            let (types, graph) = (self.types, self.types.graph());
            let is_wanted = |unit: &&Unit| {
                let file = unit.source.id();
                !unit.is_from_profile()
                    && (!graph.is_library(file) || self.usage().files.contains(&file))
            };
            let references = graph.units.iter().filter(is_wanted).flat_map(|unit| {
                // Only a file's first use of a name is deferred, and that may not be the one in use.
                let is_library = graph.is_library(unit.source.id());
                unit.template.references.iter().filter(move |it| match it.certain {
                    true => types.lookup(it.kind, &it.name).is_none(),
                    false => is_library && types.lookup_among(&TypeKind::ALL, &it.name).is_none(),
                })
            });
            let names = references.map(|it| (it.name.span(), it.name.as_str()));
            let names = names.chain(self.deferred.iter().map(|it| (it.span, it.name.as_str())));
            let mut lack = Lack { exists: false, imports: FxHashSet::default() };
            for (span, name) in names {
                let library = graph.unit(span.file).filter(|_| graph.is_library(span.file));
                if library.is_none_or(|unit| self.place(unit, span).is_in_use) {
                    lack.exists = true;
                    lack.imports
                        .extend(types.imports_behind(span.file, name.trim_start_matches('$')));
                }
            }
            lack
        })
    }

    /// The innermost part around `span` of which anything is known decides whether it is in use.
    fn place(&self, unit: &'a Unit, span: Span) -> Place<'a> {
        let (mut place, mut next) = (Place::default(), unit.document.root.as_ref());
        while let Some(node) = next.filter(|it| it.alias_target().is_none()) {
            let marked: [Option<&Node>; 2];
            if let Some(items) = node.items() {
                next = last_before(items, span, Node::span);
                marked = [None, next];
            } else {
                let entry =
                    last_before(node.written_entries().unwrap_or_default(), span, Entry::span);
                place.entries.extend(entry);
                next = entry.map(|it| &it.value);
                marked = [entry.map(|it| &it.key), next];
            }
            let marks =
                marked.into_iter().flatten().filter_map(|it| self.usage().of_text(it.span()));
            place.is_in_use = marks.fold(place.is_in_use, |_, inner| inner);
        }
        place
    }
}

/// `entries` are those around the problem, the outermost first.
fn is_about_a_label(entries: &[&Entry], problem: &Diagnostic) -> bool {
    // A misspelt keyname is read as the one that was meant.
    let meant = problem.fixes.first().and_then(|fix| fix.patches.first());
    let meant = meant.filter(|it| it.span == problem.span && problem.rule == Rule::UnknownKeyname);
    let mut outer = "";
    for (depth, entry) in entries.iter().enumerate() {
        let is_name = NAMED_PARTS.contains(&outer) || depth == 1 && outer.ends_with("_types");
        // A name says nothing of the keys under it.
        let key = if is_name { "" } else { name(entry) };
        if VALUES.contains(&key) || key == "artifacts" && problem.rule != Rule::DuplicateKey {
            return false;
        } else if key == "metadata" || depth + 1 == entries.len() && LABELS.contains(&key) {
            return true;
        }
        outer = key;
    }
    meant.is_some_and(|it| LABELS.contains(&it.text.as_str()))
}

/// Of `parts`, which are in the order of the text, the one in which `span` starts.
fn last_before<T>(parts: &[T], span: Span, extent: fn(&T) -> Span) -> Option<&T> {
    let after = parts.partition_point(|part| extent(part).start <= span.start);
    parts[..after].last().filter(|part| span.start <= extent(part).end)
}

fn name(entry: &Entry) -> &str {
    entry.key.text().unwrap_or_default()
}
