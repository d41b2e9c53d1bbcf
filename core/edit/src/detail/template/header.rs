//! What imports and repositories have in common: their place at the top of a file, and their texts.

use toscope_yaml::patch::{Draft, Path};

use crate::editor::Editor;
use crate::import::section;
use crate::refusal::Refusal;

/// Gives a new section a blank line, if it stands where there was one.
pub(super) fn set_apart(editor: Editor, draft: &mut Draft, keyname: &str) {
    let (path, entries) = (section(keyname), editor.root.entries().unwrap_or_default());
    let place = draft.get(&Path::default()).and_then(|root| root.position(keyname));
    let has_gap = match place.and_then(|at| entries.get(at.checked_sub(1)?..=at)) {
        Some([above, below]) => {
            let between = above.value.span().end as usize..below.key.span().start as usize;
            let between = editor.file.text().get(between).unwrap_or_default();
            between.lines().skip(1).any(|line| line.trim().is_empty())
        }
        _ => true,
    };
    if has_gap && editor.root.get(keyname).is_none() {
        draft.set_apart(&path);
    }
}

/// `what` comes with its article.
pub(super) fn must_be_a_line(what: &str, text: &str) -> Result<(), Refusal> {
    if text.trim().is_empty() {
        Err(Refusal::new(format!("{what} cannot be empty")))
    } else if text.trim() != text || text.contains(char::is_control) {
        Err(Refusal::new(format!("{what} is one line, with no space at either end")))
    } else {
        Ok(())
    }
}
