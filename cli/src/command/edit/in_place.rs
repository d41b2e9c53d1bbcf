//! Works out what `--in-place` writes: the edited files, and the digests that packages have of them.

use std::collections::BTreeSet;
use std::path::Path;

use toscope_core::Refusal;

use crate::args::Edit;
use crate::command::plan::{File, Plan, listed};
use crate::load::{ChangedFile, EntryKind, Template};
use crate::outcome::Failure;
use crate::write::{NewContent, is_same_file};

#[derive(Default)]
pub struct Writing {
    pub files: Vec<NewContent>,
    pub warnings: Vec<String>,
}

/// `template` is what the PATH names, unless that is a folder of several.
pub fn plan(
    args: &Edit,
    template: Option<&Template>,
    changed: Vec<ChangedFile>,
) -> Result<Result<Writing, Refusal>, Failure> {
    if changed.is_empty() {
        return Ok(Ok(Writing::default()));
    }
    let (archive, root) = template.and_then(Template::archive).unzip();
    let packed = archive.filter(|_| template.is_some_and(|it| it.kind == EntryKind::Packed));
    let is_inside =
        |it: &ChangedFile| root.as_ref().is_some_and(|root| it.location.starts_with(root));
    // A config lies around a packed archive.
    let (inside, others): (Vec<_>, Vec<_>) = changed.into_iter().partition(is_inside);
    let mut writing = Writing::default();
    for (changed, packed) in [(inside, packed), (others, None)] {
        let file = |it: ChangedFile| (it.location, File { before: it.before, after: it.after });
        let changed = changed.into_iter().map(file).collect();
        let plan = Plan::of(changed, &BTreeSet::from_iter(root.clone()), packed)?;
        if !plan.signatures.is_empty() && !args.break_signature {
            let files = listed(&plan.signatures);
            let message =
                format!("the package is signed, and this would break the signature in {files}");
            let hint = "give `--break-signature` to edit it, and then sign it again";
            return Ok(Err(Refusal::new(message).hint(hint)));
        }
        let packed = packed.filter(|_| !plan.files.is_empty()).map(|it| (&*args.path, it));
        writing.files.extend(plan.contents(packed)?.into_iter().map(|it| as_given(it, &args.path)));
        writing.warnings.extend(plan.warnings());
    }
    Ok(Ok(writing))
}

/// So that a message calls it what the user did.
fn as_given(file: NewContent, given: &Path) -> NewContent {
    if is_same_file(&file.path, given) { NewContent { path: given.into(), ..file } } else { file }
}
