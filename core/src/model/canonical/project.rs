//! Puts the files of all analyses of a project into one tree.

use rustc_hash::{FxHashMap, FxHashSet};
use toscope_base::TypeKind;
use toscope_base::source::FileId;
use toscope_model::topology::Topology;
use toscope_model::workspace::{ImportGraph, ImportTarget, Unit, UnitOrigin};
use toscope_syntax::grammar::Import;

use super::reader::{Reader, items_of, scope_of};
use super::root::Root;
use super::term::{Namespace, Role, Term, Value};

/// The top-level sections: `files`, and then what belongs to no one file, as types do.
///
/// What several roots share is read once, from the first.
pub(crate) fn project<'a>(roots: &'a [Root<'a>]) -> Vec<Term<'a>> {
    let mut sections = Sections::default();
    // An entry file has the topology that is worked out furthest, so those come first.
    let entries = roots.iter().map(|root| (root, root.analysis.entry_unit()));
    let others =
        roots.iter().flat_map(|root| root.types().graph().units.iter().map(move |it| (root, it)));
    let (mut seen, mut readers) = (FxHashSet::default(), Vec::new());
    for (root, unit) in entries.chain(others).filter(|it| is_compared(it.0.types().graph(), it.1)) {
        if seen.insert(root.file_key(unit.source.id())) {
            readers.push((root, unit));
        }
    }
    for files in readers.chunk_by(|a, b| {
        std::ptr::eq(a.0, b.0)
            && (a.1.origin == UnitOrigin::Entry) == (b.1.origin == UnitOrigin::Entry)
    }) {
        sections.add_files(files[0].0, files.iter().map(|it| it.1));
    }
    sections.into_terms()
}

/// What is built in is part of the version, but for the profiles that stand in for imports.
fn is_compared(graph: &ImportGraph, unit: &Unit) -> bool {
    !unit.is_from_profile() || graph.stand_in_of(unit.source.id()).is_some()
}

/// Whether others wrote it. Which of such files an analysis has depends on what is used.
fn is_foreign(graph: &ImportGraph, unit: &Unit) -> bool {
    let is_library = graph.is_library(unit.source.id()) && !unit.is_generated();
    is_library || unit.is_from_profile() || unit.origin == UnitOrigin::Library
}

#[derive(Default)]
struct Sections<'a> {
    files: Vec<Term<'a>>,
    types: [Vec<Term<'a>>; 8],
    functions: Vec<Term<'a>>,
    repositories: Vec<Term<'a>>,
    imports: Vec<Term<'a>>,
}

impl<'a> Sections<'a> {
    fn add_files(&mut self, root: &'a Root<'a>, units: impl Iterator<Item = &'a Unit>) {
        let graph = root.types().graph();
        let topologies: FxHashMap<_, _> =
            root.analysis.topologies().map(|it| (it.unit.source.id(), it.topology)).collect();
        let merged = merged_into_entry(graph);
        let mut files = FxHashMap::default();
        for unit in units {
            let (id, foreign) = (unit.source.id(), is_foreign(graph, unit));
            files.insert(id, (unit, foreign));
            if unit.is_from_profile() {
                continue;
            }
            let reader = reader_of(root, unit, topologies.get(&id).copied());
            let mut terms = match merged.contains(&id) {
                true => Default::default(),
                false => reader.file(unit),
            };
            if unit.origin == UnitOrigin::Entry {
                for part in graph.units.iter().filter(|it| merged.contains(&it.source.id())) {
                    let of_part = Reader { dialect: part.template.dialect, ..reader }.file(part);
                    of_part.topology.into_iter().for_each(|it| merge(&mut terms.topology, it));
                    self.add_file(&reader, part, of_part.header, true);
                }
            }
            let incidental = |it| Term { is_incidental: foreign, ..it };
            self.functions.extend(terms.functions.into_iter().map(incidental));
            self.repositories.extend(terms.repositories.into_iter().map(incidental));
            self.imports.extend(
                unit.imports().filter(|_| !foreign).filter_map(|it| import(&reader, unit, it)),
            );
            if !merged.contains(&id) {
                let is_incidental =
                    foreign || terms.topology.is_empty() && !root.file_key(id).is_empty();
                terms.header.extend(terms.topology);
                self.add_file(&reader, unit, terms.header, is_incidental);
            }
        }
        let types = root.types();
        let of_profiles = graph.units.iter().filter(|it| it.is_from_profile()).flat_map(|unit| {
            let all = unit.template.types.iter().filter(|_| files.contains_key(&unit.source.id()));
            all.filter_map(|it| Some((types.lookup(it.kind, &it.name)?, it)))
        });
        for (id, definition) in types.defined().chain(of_profiles) {
            if let Some(&(unit, is_incidental)) = files.get(&definition.name.span().file) {
                // A type that reads an input reads that of the template which uses it.
                let scope = scope_of(root.file_key(root.analysis.entry().id()));
                let reader = Reader { scope, ..reader_of(root, unit, None) };
                let term = reader.type_definition(id, definition);
                self.types[definition.kind as usize].push(Term { is_incidental, ..term });
            }
        }
    }

    fn add_file(
        &mut self,
        reader: &Reader<'a>,
        unit: &'a Unit,
        terms: Vec<Term<'a>>,
        is_incidental: bool,
    ) {
        let file = reader.element(unit.source.span(0..0), Value::map(terms));
        let key = reader.root.file_key(unit.source.id()).into();
        self.files
            .push(Term { key, role: Role::File, is_incidental, ..file }.defining(Namespace::File));
    }

    fn into_terms(mut self) -> Vec<Term<'a>> {
        // One that is listed counts for all files that have it.
        let listed = self.imports.iter().filter(|it| !it.is_incidental).map(|it| it.key.clone());
        let (listed, mut seen): (FxHashSet<_>, FxHashSet<_>) =
            (listed.collect(), FxHashSet::default());
        self.imports.retain(|it| {
            it.is_incidental != listed.contains(&it.key) && seen.insert(it.key.clone())
        });
        // Several blueprints may merge one file.
        let mut seen = FxHashSet::default();
        self.files.retain(|it| seen.insert(it.key.clone()));
        let types = TypeKind::ALL.into_iter().map(TypeKind::section).zip(self.types).rev();
        let others = [
            ("functions", self.functions),
            ("repositories", self.repositories),
            ("imports", self.imports),
        ];
        let all = [("files", self.files)].into_iter().chain(types).chain(others);
        let section = |(key, entries): (&'static str, Vec<Term<'a>>)| {
            let first = entries.first()?;
            let reader = reader_of(first.root, first.root.analysis.entry_unit(), None);
            let term = reader.element(first.span, Value::map(entries));
            let mut term = Term { key: key.into(), role: Role::Section, ..term };
            if reader.root.is_across {
                reader.level(&mut term);
            }
            Some(term)
        };
        all.filter_map(section).collect()
    }
}

fn reader_of<'a>(root: &'a Root<'a>, unit: &Unit, topology: Option<&'a Topology>) -> Reader<'a> {
    let (dialect, scope) = (unit.template.dialect, scope_of(root.file_key(unit.source.id())));
    Reader {
        root,
        dialect,
        topology,
        this: None,
        subject: None,
        scope,
        workflow: None,
        defaults: 0,
    }
}

/// The user's files whose sections count as those of the entry file, if that is a blueprint.
fn merged_into_entry(graph: &ImportGraph) -> FxHashSet<FileId> {
    let mut merged = FxHashSet::default();
    let mut pending =
        Vec::from_iter(graph.entry().template.dialect.blueprint.then(|| graph.entry()));
    while let Some(unit) = pending.pop() {
        for (import, target) in unit.imports() {
            if let (ImportTarget::Unit(to @ 1..), None) = (target, &import.prefix)
                && !is_foreign(graph, &graph.units[to])
                && merged.insert(graph.units[to].source.id())
            {
                pending.push(&graph.units[to]);
            }
        }
    }
    merged
}

fn merge<'a>(sections: &mut Vec<Term<'a>>, section: Term<'a>) {
    let own = sections.iter_mut().find(|it| it.key == section.key).map(|it| &mut it.value);
    match (own, section.value) {
        (Some(Value::Map(own)), Value::Map(more)) => own.entries.extend(more.entries),
        (_, value) => sections.push(Term { value, ..section }),
    }
}

/// An import counts only where it is not known what it brings, or where that is not the user's.
fn import<'a>(
    reader: &Reader<'a>,
    unit: &'a Unit,
    (import, target): (&'a Import, ImportTarget),
) -> Option<Term<'a>> {
    let (graph, file) = (reader.types().graph(), import.file.as_ref()?);
    // In a blueprint, the prefix is part of the names of the nodes and inputs that it brings.
    let prefix = import.prefix.as_ref().filter(|_| reader.dialect.blueprint);
    let is_listed = match target {
        ImportTarget::BuiltIn => false,
        ImportTarget::Missing => true,
        ImportTarget::Unit(to) => {
            let to = &graph.units[to];
            is_foreign(graph, to) && (is_compared(graph, to) || reader.dialect.blueprint)
        }
    };
    let written = items_of(
        unit.document.root.as_ref().and_then(|it| it.get("imports")).unwrap_or(file.node()),
    );
    let item = written.get(written.partition_point(|it| it.span().end < file.span().end));
    let value = match (
        item.filter(|it| reader.dialect.blueprint && it.entries().is_some()),
        &import.repository,
    ) {
        (Some(item), _) => reader.data(item),
        (None, Some(repository)) if is_listed => Value::name(Namespace::Repository, repository),
        (None, _) => Value::word(prefix.map_or("", |it| it.as_str())),
    };
    let is_incidental = !is_listed && prefix.is_none();
    let term = reader.element(file.span(), value);
    let is_library = is_listed && prefix.is_none() && matches!(target, ImportTarget::Unit(_));
    let role = Role::Named(if is_library { "library" } else { "import" });
    Some(Term { key: file.as_str().into(), role, is_incidental, ..term })
}
