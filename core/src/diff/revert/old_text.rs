//! Puts an entry back as it was written, with its comments.

use toscope_base::source::{Patch, SourceFile};
use toscope_yaml::patch::{Draft, Path, Value};

use super::yaml_place::YamlPlace;

/// Is written first, so that the keys that lead there are made in the style of the file.
const PLACEHOLDER: &str = "toscope_reverted_value";

/// Gives `path` in `file` the text of `old`. The result has yet to be read back.
pub(super) fn restored(old: &YamlPlace, file: &YamlPlace, path: &Path) -> Option<Vec<Patch>> {
    let mut draft = Draft::new(file.source(), file.root);
    draft.set(path, Value::text(PLACEHOLDER)).ok()?;
    let mut patches = draft.finish().patches;
    let drafted = file.source().patched(&patches);
    let name = path.last()?.name()?;
    let column = drafted.lines().find_map(|line| line.split_once(PLACEHOLDER)?.0.rfind(name))?;
    let text = after_colon(old, column, file.source())?;
    let patch = patches.iter_mut().find(|it| it.text.contains(&format!(": {PLACEHOLDER}")))?;
    patch.text = patch.text.replace(&format!(" {PLACEHOLDER}"), &text);
    Some(patches)
}

/// What follows the key of `old`, for a key at `column` of `file`.
fn after_colon(old: &YamlPlace, column: usize, file: &SourceFile) -> Option<String> {
    let step = old.steps.last().filter(|it| it.parent.is_block_collection())?;
    let (source, key) = (old.source(), step.key?.span().range());
    let old_column = source.position(key.start as u32).column as usize - 1;
    let end = step.value.span().range().end.max(key.end);
    let end = source.text()[..end].trim_end().len();
    let end = end + source.text()[end..].find(['\r', '\n']).unwrap_or(source.text().len() - end);
    let mut lines = source.text().get(key.end..end)?.trim_start().strip_prefix(':')?.lines();
    let first = lines.next().unwrap_or_default().to_owned();
    let moved = lines.map(|line| match line.len() - line.trim_start_matches(' ').len() {
        indent if indent == line.len() => String::new(),
        indent => " ".repeat((indent + column).saturating_sub(old_column)) + &line[indent..],
    });
    Some([first].into_iter().chain(moved).collect::<Vec<_>>().join(file.newline()))
}
