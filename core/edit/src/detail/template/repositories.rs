//! Adds and removes repositories, and sets their URLs.

use toscope_base::diagnostic::excerpt;
use toscope_base::source::Span;
use toscope_syntax::keynames::DefinitionKind;
use toscope_yaml::Node;
use toscope_yaml::patch::{Draft, Path, Removal, Value};

use super::header::{must_be_a_line, set_apart};
use crate::caution;
use crate::edit::Edit;
use crate::editor::Editor;
use crate::import::section;
use crate::refusal::Refusal;
use crate::sections::member;

const REPOSITORIES: &str = "repositories";

pub(super) fn add(editor: Editor, name: &str, url: &str) -> Result<Edit, Refusal> {
    must_have_repositories(editor)?;
    must_be_a_line("a name", name)?;
    must_be_a_line("a URL", url)?;
    if find(editor, name).is_ok() {
        let message = format!("there is a repository `{}` already", excerpt(name, 120));
        return Err(Refusal::new(message).hint("choose another name"));
    }
    let written = editor.root.get(REPOSITORIES);
    let value = match written.and_then(Node::entries).and_then(<[_]>::last) {
        Some(last) if last.value.is_string() => Value::text(url).styled_like(&last.value),
        Some(last) => Value::map([("url", Value::text(url))]).styled_like(&last.value),
        None => Value::map([("url", Value::text(url))]),
    };
    let mut draft = Draft::new(editor.file, editor.root);
    draft.set(&member(&section(REPOSITORIES), written, name), value)?;
    set_apart(editor, &mut draft, REPOSITORIES);
    Ok(caution::of_aliases(draft))
}

pub(super) fn set_url(editor: Editor, name: &str, url: &str) -> Result<Edit, Refusal> {
    let path = find(editor, name)?;
    must_be_a_line("a URL", url)?;
    let is_short = path.find(editor.root).is_some_and(Node::is_string);
    let mut draft = Draft::new(editor.file, editor.root);
    draft.set(&if is_short { path } else { path.key("url") }, Value::text(url))?;
    Ok(caution::of_aliases(draft))
}

pub(super) fn remove(editor: Editor, name: &str) -> Result<Edit, Refusal> {
    let path = find(editor, name)?;
    let mut draft = Draft::new(editor.file, editor.root);
    draft.remove_whole(&Removal::new(path[..2].into(), &Path::default()))?;
    let mut places = Vec::new();
    gather_uses(editor.root, name, &mut places);
    Ok(caution::with_notes(draft, caution::still_named(editor, name, places.into_iter())))
}

/// Whether an import may name it.
pub(super) fn must_be_known(editor: Editor, name: &str) -> Result<(), Refusal> {
    must_have_repositories(editor)?;
    if editor.topology.dialect.tool_repositories.contains(&name) {
        return Ok(());
    }
    find(editor, name).map(drop)
}

fn must_have_repositories(editor: Editor) -> Result<(), Refusal> {
    let dialect = editor.topology.dialect;
    let has = dialect.has_keyname(DefinitionKind::File, REPOSITORIES);
    has.then_some(()).ok_or_else(|| Refusal::new(format!("{} has no repositories", dialect.title)))
}

fn find(editor: Editor, name: &str) -> Result<Path, Refusal> {
    let known =
        editor.analysis.entry_unit().template.repositories.iter().map(|it| it.name.as_str());
    if known.clone().all(|it| it != name) {
        return Err(Refusal::unknown("there is no repository", name, known));
    }
    Ok(member(&section(REPOSITORIES), editor.root.get(REPOSITORIES), name))
}

/// Imports and artifacts name it under one keyname.
fn gather_uses(node: &Node, name: &str, places: &mut Vec<Span>) {
    places.extend(node.get("repository").filter(|it| it.text() == Some(name)).map(Node::span));
    let values = node.written_entries().unwrap_or_default().iter().map(|entry| &entry.value);
    let inner = values.chain(node.items().unwrap_or_default());
    inner.filter(|it| it.alias_target().is_none()).for_each(|it| gather_uses(it, name, places));
}
