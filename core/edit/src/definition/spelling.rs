//! How a file names a type, and the import that it needs for that.

use rustc_hash::FxHashSet;
use toscope_base::TypeKind;
use toscope_base::diagnostic::excerpt;
use toscope_check::Analysis;
use toscope_model::types::{TypeId, Types};
use toscope_model::workspace::{ImportTarget, Unit, UnitOrigin, location};
use toscope_syntax::dialect::{
    SIMPLE_2_0_NAMES, Tolerance, importable_profile, name_in_simple_2_0, types_of_simple_2_0,
};
use toscope_yaml::patch::Draft;
use toscope_yaml::{Name, Node};

use super::home::home_of;
use crate::editor::Editor;
use crate::import::{Imported, add_import};
use crate::refusal::Refusal;
use crate::structure::type_names_in;

/// The types that `unit` can name, at once or with one more import. Those of the Simple Profile for
/// 2.0 have no id while no file imports it.
pub fn nameable_types(
    analysis: &Analysis,
    unit: &Unit,
    kind: TypeKind,
) -> Vec<(Option<TypeId>, String)> {
    let types = &analysis.types;
    let closed = closed_to(types, unit);
    let is_open =
        |ty: TypeId| home_of(types, ty).is_none_or(|it| !closed.contains(it.source.path()));
    let mut all = type_names_in(analysis, unit, kind);
    all.retain(|(ty, _)| is_open(*ty));
    let mut all: Vec<_> = all.into_iter().map(|(ty, name)| (Some(ty), name)).collect();
    if !unit.template.dialect.has_namespaces() {
        return all;
    }
    let known: FxHashSet<_> = all.iter().filter_map(|it| it.0).collect();
    let is_free = |name: &str| lookup(types, unit, kind, name).is_none();
    let others = types.defined().filter(|(ty, it)| it.kind == kind && !known.contains(ty));
    let others = others.filter(|(ty, it)| is_open(*ty) && is_free(&it.name));
    all.extend(others.map(|(ty, it)| (Some(ty), it.name.as_str().into())));
    let of_profile = |ty: &TypeId| types[*ty].built_in;
    if !known.iter().any(|ty| of_profile(ty) && types[*ty].definition.is_some()) {
        let names = types_of_simple_2_0().filter(|it| it.0 == kind.section() && is_free(it.1));
        all.extend(
            names.map(|(_, name)| (types.all_named(kind, name).find(of_profile), name.into())),
        );
    }
    all
}

/// Whether `unit` can name `ty` without an import that would lead in a circle or to a topology.
pub fn can_name(types: &Types, unit: &Unit, ty: TypeId) -> bool {
    home_of(types, ty).is_none_or(|home| !closed_to(types, unit).contains(home.source.path()))
}

/// The name to write for the type that a user calls `given`. Its import is added to `draft`.
pub(crate) fn spell_given(
    editor: Editor,
    draft: &mut Draft,
    kinds: &[TypeKind],
    given: &str,
) -> Result<String, Refusal> {
    let (types, unit) = (editor.types, editor.unit());
    let among = |find: &dyn Fn(TypeKind) -> Option<TypeId>| kinds.iter().find_map(|it| find(*it));
    if let Some(ty) = among(&|kind| lookup(types, unit, kind, given)) {
        import_home(editor, draft, ty)?;
        return Ok(given.into());
    }
    let elsewhere = among(&|kind| lookup(types, types.graph().entry(), kind, given))
        .or_else(|| among(&|kind| types.all_named(kind, given).next()));
    if let Some(ty) = elsewhere {
        return spell(editor, draft, ty);
    }
    let is_of_kind = |name: &&str| {
        types_of_simple_2_0()
            .any(|it| it.1 == *name && kinds.iter().any(|kind| kind.section() == it.0))
    };
    let simple = name_in_simple_2_0(given).filter(|_| editor.dialect().has_namespaces());
    if let Some(name) = simple.filter(is_of_kind) {
        return import_profile(editor, draft, name);
    } else if !given.trim().is_empty() && types.may_be_missing(editor.file.id(), given) {
        return Ok(given.into());
    }
    let kind = kinds.first().copied().unwrap_or(TypeKind::Data);
    let known = nameable_types(editor.analysis, unit, kind);
    Err(Refusal::unknown(&format!("there is no {kind}"), given, known.iter().map(|it| &*it.1)))
}

/// The name to write for `ty`. Its import is added to `draft`.
pub(crate) fn spell(editor: Editor, draft: &mut Draft, ty: TypeId) -> Result<String, Refusal> {
    let (types, unit) = (editor.types, editor.unit());
    let (kind, name) = (types[ty].kind(), types[ty].name());
    let is_same = |other: TypeId| types.derives(other, ty) && types.derives(ty, other);
    let written = match lookup(types, unit, kind, name).filter(|it| is_same(*it)) {
        Some(_) => Some(name.to_owned()),
        None => {
            let mut all = type_names_in(editor.analysis, unit, kind).into_iter();
            all.find(|it| is_same(it.0)).map(|it| it.1)
        }
    };
    let is_free = || editor.dialect().has_namespaces() && lookup(types, unit, kind, name).is_none();
    match (written, home_of(types, ty)) {
        (Some(written), _) => import_home(editor, draft, ty).map(|_| written),
        (None, Some(home)) if home.is_from_profile() && editor.dialect().has_namespaces() => {
            import_profile(editor, draft, name)
        }
        _ if is_free() && import_home(editor, draft, ty)? => Ok(name.into()),
        _ => {
            let (file, name) = (excerpt(editor.file.path(), 200), excerpt(name, 120));
            Err(Refusal::new(format!("`{file}` has no way to name the {kind} `{name}`"))
                .hint("define that type in a file that this one can import"))
        }
    }
}

/// The type that `name` means in `unit`.
pub(crate) fn lookup(types: &Types, unit: &Unit, kind: TypeKind, name: &str) -> Option<TypeId> {
    types.lookup(kind, &Name::of(&Node::string(unit.source.span(0..0), name))?)
}

/// Gives whether the file of `ty` had to be imported, and could be. In 1.x the name works anyway.
fn import_home(editor: Editor, draft: &mut Draft, ty: TypeId) -> Result<bool, Refusal> {
    let (types, unit, dialect) = (editor.types, editor.unit(), editor.dialect());
    let Some(home) = home_of(types, ty) else { return Ok(false) };
    let path = home.source.path();
    let is_supplied = home.is_from_profile()
        || matches!(home.origin, UnitOrigin::Library | UnitOrigin::Parent)
        || dialect.blueprint
        || dialect.tolerates(Tolerance::UnimportedTypes);
    if is_supplied || imported_by(types, unit).contains(path) || !can_name(types, unit, ty) {
        return Ok(false);
    }
    let Some(reference) = reference_to(types, unit, home) else { return Ok(false) };
    add_import(draft, dialect, Imported::File(&reference), None)?;
    Ok(true)
}

/// Under a prefix, if the project has types with names of the profile's.
fn import_profile(editor: Editor, draft: &mut Draft, name: &str) -> Result<String, Refusal> {
    let imports = editor.unit().template.imports.iter();
    let mut imports =
        imports.filter(|it| it.file.as_deref().and_then(importable_profile).is_some());
    let prefix = match imports.next() {
        Some(import) => import.prefix.as_deref(),
        None => {
            let defined: FxHashSet<_> = types_of_simple_2_0().collect();
            let is_taken = |kind: TypeKind, name: &str| defined.contains(&(kind.section(), name));
            // The draft may have a type that the analysis has not.
            let is_drafted = |kind: &TypeKind| {
                let section = draft.get(&toscope_yaml::patch::Path::default().key(kind.section()));
                let mut entries = section.and_then(Node::entries).unwrap_or_default().iter();
                entries.any(|it| it.key.text().is_some_and(|name| is_taken(*kind, name)))
            };
            let clashes = editor.types.defined().any(|(_, it)| is_taken(it.kind, &it.name))
                || TypeKind::ALL.iter().any(is_drafted);
            let prefix = clashes.then_some("tosca");
            add_import(draft, editor.dialect(), Imported::Profile(SIMPLE_2_0_NAMES[0]), prefix)?;
            prefix
        }
    };
    Ok(prefix.map_or(name.into(), |prefix| format!("{prefix}:{name}")))
}

/// By its path, unless it is found in another way, such as by a URL or on the import path.
fn reference_to(types: &Types, from: &Unit, home: &Unit) -> Option<String> {
    let (graph, path) = (types.graph(), location::normalize(home.source.path()));
    if location::is_url(&path) {
        return Some(home.source.path().into());
    }
    let target = ImportTarget::Unit(graph.index_of(home.source.id())?);
    let mut imports = graph.units.iter().flat_map(|unit| unit.imports().map(move |it| (unit, it)));
    if let Some((importer, (import, _))) = imports.find(|(_, it)| it.1 == target) {
        let name =
            import.file.as_ref().filter(|_| import.repository.is_none() && !import.is_profile)?;
        let folder = location::folder_of(importer.source.path());
        if !location::resolve(&folder, name).any(|it| it == path) {
            return Some(name.as_str().into());
        }
    }
    Some(location::relative(&location::folder_of(from.source.path()), &path))
}

/// The paths of `unit` and of all that it imports, at any remove.
fn imported_by<'a>(types: &'a Types, unit: &'a Unit) -> FxHashSet<&'a str> {
    let (mut reached, mut pending) = (FxHashSet::default(), vec![unit]);
    while let Some(unit) = pending.pop() {
        if reached.insert(unit.source.path()) {
            pending.extend(unit.targets.iter().filter_map(|target| match target {
                ImportTarget::Unit(index) => Some(&types.graph().units[*index]),
                _ => None,
            }));
        }
    }
    reached
}

/// The paths of the files that `unit` does not import and should not: those with a topology, and
/// those that import it.
fn closed_to<'a>(types: &'a Types, unit: &'a Unit) -> FxHashSet<&'a str> {
    let graph = types.graph();
    let mut importers = vec![Vec::new(); graph.units.len()];
    for (index, importer) in graph.units.iter().enumerate() {
        for target in &importer.targets {
            if let ImportTarget::Unit(to) = target {
                importers[*to].push(index);
            }
        }
    }
    let (mut closed, mut pending) =
        (FxHashSet::default(), Vec::from_iter(graph.index_of(unit.source.id())));
    while let Some(index) = pending.pop() {
        if closed.insert(graph.units[index].source.path()) {
            pending.extend(&importers[index]);
        }
    }
    let templates = graph.units.iter().filter(|it| it.origin != UnitOrigin::Parent);
    closed.extend(templates.filter(|it| it.template.topology.is_some()).map(|it| it.source.path()));
    let imported = imported_by(types, unit);
    closed.retain(|path| !imported.contains(path));
    closed
}
