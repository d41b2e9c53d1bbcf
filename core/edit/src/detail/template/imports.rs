//! Adds and removes imports, and sets their prefixes and repositories.

use toscope_base::diagnostic::excerpt;
use toscope_model::workspace::location;
use toscope_syntax::keynames::DefinitionKind;
use toscope_yaml::Node;
use toscope_yaml::patch::{Draft, Path, Removal, Value};

use super::change::ImportName;
use super::header::{must_be_a_line, set_apart};
use super::{imported_names, repositories};
use crate::caution;
use crate::edit::Edit;
use crate::editor::Editor;
use crate::import::{Imported, LOCATIONS, PREFIXES, append_import, keyname, named, section, stem};
use crate::refusal::Refusal;

const IMPORTS: &str = "imports";

pub(super) fn add(
    editor: Editor,
    import: &ImportName,
    is_profile: bool,
    repository: Option<&str>,
) -> Result<Edit, Refusal> {
    let (dialect, ImportName { location, prefix }) = (editor.topology.dialect, import);
    must_be_a_line("an import", location)?;
    prefix.iter().try_for_each(|it| must_be_a_prefix(it))?;
    repository.iter().try_for_each(|it| repositories::must_be_known(editor, it))?;
    let own = location::normalize(editor.file.path());
    if is_profile && !dialect.has_keyname(DefinitionKind::Import, "profile") {
        return Err(Refusal::new(format!("{} imports no profiles by name", dialect.title))
            .hint("import the profile's file or URL"));
    } else if find(editor, import).is_ok() {
        return Err(Refusal::new(format!("`{}` is imported already", excerpt(location, 200))));
    } else if repository.is_none() && location::join(&location::folder_of(&own), location) == own {
        return Err(Refusal::new("a file cannot import itself"));
    }

    let mut draft = Draft::new(editor.file, editor.root);
    let imported = if is_profile { Imported::Profile(location) } else { Imported::File(location) };
    append_import(&mut draft, dialect, imported, prefix.as_deref(), repository)?;
    set_apart(editor, &mut draft, IMPORTS);
    Ok(caution::of_aliases(draft))
}

pub(super) fn remove(editor: Editor, import: &ImportName) -> Result<Edit, Refusal> {
    let (index, item) = find(editor, import)?;
    let mut draft = Draft::new(editor.file, editor.root);
    draft.remove_whole(&Removal::new(item, &Path::default()))?;
    Ok(caution::with_notes(draft, imported_names::note_on_loss(editor, index)))
}

pub(super) fn set_prefix(
    editor: Editor,
    import: &ImportName,
    prefix: Option<&str>,
) -> Result<Edit, Refusal> {
    let (index, item) = find(editor, import)?;
    prefix.iter().try_for_each(|it| must_be_a_prefix(it))?;
    let mut draft = Draft::new(editor.file, editor.root);
    if editor.topology.dialect.blueprint {
        return Err(Refusal::new(
            "a blueprint's namespace is part of the names of its nodes and inputs too",
        )
        .hint("change it in the text"));
    }
    set(editor, &mut draft, &item, &PREFIXES, prefix)?;
    imported_names::follow_prefix(editor, caution::of_aliases(draft), index, prefix)
}

pub(super) fn set_repository(
    editor: Editor,
    import: &ImportName,
    repository: Option<&str>,
) -> Result<Edit, Refusal> {
    let (_, item) = find(editor, import)?;
    repository.iter().try_for_each(|it| repositories::must_be_known(editor, it))?;
    let mut draft = Draft::new(editor.file, editor.root);
    set(editor, &mut draft, &item, &["repository"], repository)?;
    Ok(caution::of_aliases(draft))
}

/// Sets or removes one of `keynames`, and takes the import to the long form or back.
fn set(
    editor: Editor,
    draft: &mut Draft,
    item: &Path,
    keynames: &[&'static str],
    value: Option<&str>,
) -> Result<(), Refusal> {
    let written = item.find(editor.root);
    let mut body = written.and_then(named).map_or(item.clone(), |(name, _)| item.key(name));
    let location = keyname(editor.topology.dialect, draft.get(&body), &LOCATIONS[..2]);
    let keyname = keyname(editor.topology.dialect, draft.get(&body), keynames);
    let Some(value) = value else {
        if draft.get(&body.key(keyname)).is_some() {
            draft.remove(&body.key(keyname), &body)?;
            draft.collapse(&body, location)?;
        }
        return Ok(());
    };
    if let Some(short) = written.and_then(Node::text)
        && editor.topology.dialect.names_imports()
    {
        draft.expand(item, stem(short))?;
        body = item.key(stem(short));
    }
    draft.expand(&body, location)?;
    Ok(draft.set(&body.key(keyname), Value::text(value))?)
}

/// Its index among the file's imports, and the path of its item.
fn find(editor: Editor, wanted: &ImportName) -> Result<(usize, Path), Refusal> {
    let imports = &editor.analysis.entry_unit().template.imports;
    let Some(index) = imports.iter().position(|it| ImportName::of(it).as_ref() == Some(wanted))
    else {
        let known = imports.iter().filter_map(|it| it.file.as_deref());
        return Err(Refusal::unknown("there is no such import of", &wanted.location, known));
    };
    // Before 2.0, an empty item is no import.
    let items = editor.root.get(IMPORTS).and_then(Node::items).unwrap_or_default();
    let mut read =
        (0..items.len()).filter(|&at| items.len() == imports.len() || !items[at].is_null());
    match read.nth(index) {
        Some(place) => Ok((index, section(IMPORTS).index(place))),
        None => Err(Refusal::new("`imports` is not a list").hint("make this change in the text")),
    }
}

fn must_be_a_prefix(prefix: &str) -> Result<(), Refusal> {
    let is_word = prefix.chars().all(|it| it.is_alphanumeric() || "_-.".contains(it));
    if prefix.is_empty() || !is_word || prefix.contains("--") {
        return Err(Refusal::new("a prefix is a word of letters, digits, `_`, `-` and `.`"));
    }
    Ok(())
}
