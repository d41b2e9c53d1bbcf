//! Finds where a file names the types that one import brings, and has them follow its prefix.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};
use toscope_base::diagnostic::{excerpt, list_names};
use toscope_base::sort::LeanSort;
use toscope_base::source::{FileId, Patch};
use toscope_model::workspace::{ImportGraph, ImportTarget};
use toscope_yaml::patch::PatchError;

use crate::edit::Edit;
use crate::editor::Editor;
use crate::refusal::Refusal;
use crate::symbols::{Occurrence, Symbols, Usage};

pub(super) fn note_on_loss(editor: Editor, import: usize) -> Option<String> {
    let symbols = Symbols::new(editor.types);
    let uses = uses(editor, &symbols, import).into_iter();
    let names: IndexSet<_, FxBuildHasher> = uses.map(|(it, _)| &it.name[..it.part.end]).collect();
    let names = list_names(names, "and");
    (!names.is_empty()).then(|| format!("this import brings {names}, which the file still uses"))
}

/// Adds to `edit`, which gives the import its new prefix, the patches of the names.
pub(super) fn follow_prefix(
    editor: Editor,
    mut edit: Edit,
    import: usize,
    prefix: Option<&str>,
) -> Result<Edit, Refusal> {
    if edit.patches.is_empty() {
        return Ok(edit);
    }
    let symbols = Symbols::new(editor.types);
    for (occurrence, start) in uses(editor, &symbols, import) {
        let Occurrence { name, .. } = occurrence;
        // A file that joins them with a dot is for a tool that wants it so.
        let joint = name[..start].chars().next_back().unwrap_or(':');
        let prefix = prefix.map(|prefix| format!("{prefix}{joint}")).unwrap_or_default();
        let name =
            name.node().alias_target().and_then(toscope_yaml::Name::of).unwrap_or(name.clone());
        let text = name.spelling_of(&format!("{prefix}{}", &name[start..]));
        edit.patches.push(Patch { span: name.span(), text });
    }
    edit.patches.lean_sort_by_key(|it| it.span);
    edit.patches.dedup();
    if edit.patches.windows(2).any(|pair| pair[0].span.end > pair[1].span.start) {
        return Err(PatchError::ReadBack.into());
    }

    let after = editor.types.with_patches(&edit.patches);
    let (old, new) = (meanings(editor, &symbols), meanings(editor, &Symbols::new(&after)));
    match old.iter().enumerate().find(|(at, it)| new.get(*at) != Some(it)) {
        None => Ok(edit),
        Some((_, (name, _))) => {
            let name = excerpt(name, 120);
            Err(Refusal::new(format!("the file could then no longer name the type `{name}`"))
                .hint("choose another prefix"))
        }
    }
}

/// The name and the file of the type that each use in the entry file means.
fn meanings(editor: Editor, symbols: &Symbols) -> Vec<(String, FileId)> {
    let defined = own_uses(editor, symbols).map(|it| &symbols.definition(it.symbol).name);
    defined.map(|it| (it.as_str().into(), it.span().file)).collect()
}

fn own_uses<'s>(
    editor: Editor,
    symbols: &'s Symbols,
) -> impl Iterator<Item = &'s Occurrence> + use<'s> {
    let file = editor.file.id();
    symbols
        .occurrences()
        .iter()
        .filter(move |it| it.usage == Usage::Type && it.name.span().file == file)
}

/// Those that only this import gives a meaning, each with the length of its prefix and joint.
fn uses<'s>(editor: Editor, symbols: &'s Symbols, import: usize) -> Vec<(&'s Occurrence, usize)> {
    let (graph, entry) = (editor.types.graph(), editor.analysis.entry_unit());
    let prefix = &entry.template.imports[import].prefix;
    let rivals =
        entry.imports().enumerate().filter(|(at, it)| *at != import && it.0.prefix == *prefix);
    let elsewhere = files_behind(graph, rivals.map(|(_, (_, target))| target).collect());
    let brought = files_behind(graph, vec![entry.targets[import]]);
    let start = |it: &Occurrence| {
        let home = symbols.definition(it.symbol).name.span().file;
        let start = match prefix {
            Some(prefix) => {
                let rest = it.name[..it.part.start].strip_prefix(prefix.as_str())?;
                rest.starts_with([':', '.']).then_some(prefix.len() + 1)?
            }
            None => 0,
        };
        let has_other = |other: &&str| it.name[..it.part.start].starts_with(*other);
        let mut others = entry.template.imports.iter().filter_map(|it| it.prefix.as_deref());
        let is_of_other = prefix.is_none() && others.find(has_other).is_some();
        (brought.contains(&home) && !elsewhere.contains(&home) && !is_of_other).then_some(start)
    };
    own_uses(editor, symbols).filter_map(|it| Some((it, start(it)?))).collect()
}

/// The files that `targets` lead to, at any remove and not by way of the entry file.
fn files_behind(graph: &ImportGraph, mut targets: Vec<ImportTarget>) -> FxHashSet<FileId> {
    let mut files = FxHashSet::default();
    while let Some(target) = targets.pop() {
        if let ImportTarget::Unit(index @ 1..) = target
            && files.insert(graph.units[index].source.id())
        {
            targets.extend(&graph.units[index].targets);
        }
    }
    files
}
