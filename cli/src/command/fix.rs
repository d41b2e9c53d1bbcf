//! `toscope validate --fix` and `--diff`: applies the fixes, or shows them.

mod plan;

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use toscope_core::Severity;
use toscope_edit::FixScope;

use super::patch::Patch;
use crate::args::Fixing;
use crate::load::{EntryKind, Fixes, Loader, is_stdio};
use crate::outcome::{Failure, Outcome, Status};
use crate::report::{counted, tell, tell_failure, tell_plainly};
use crate::write::{Content, Locks, NewContent, write_files};
use plan::{Batch, Plan};

/// How often fixes are worked out anew, because their files have changed since they were read.
const ATTEMPTS: usize = 5;

#[derive(Default)]
struct Progress {
    fixes: usize,
    files: HashSet<PathBuf>,
    rejected: usize,
    has_failed: bool,
}

/// Gives [`Status::CouldNotRun`] if a file could not be written. A PATH that cannot be read is left
/// to the check that follows.
pub fn apply(loader: &Loader, paths: &[PathBuf], options: &Fixing) -> Outcome {
    if paths.iter().any(|it| is_stdio(it) || it.exists() && !it.is_file() && !it.is_dir()) {
        let message = "`--fix` needs files, not standard input or a pipe; `--diff` takes those too";
        return Err(Failure(message.into()));
    }
    let mut progress = Progress::default();
    for path in paths {
        let is_settled = (0..ATTEMPTS).any(|_| {
            let Ok((fixes, _)) = work_out(loader, path, options) else { return true };
            let (rejected, mut is_current) = (fixes.rejected, true);
            for batch in Batch::all(fixes.files) {
                is_current &= write(&batch, &mut progress).unwrap_or_else(|it| {
                    progress.fail(&it);
                    true
                });
            }
            progress.rejected += if is_current { rejected } else { 0 };
            is_current
        });
        if !is_settled {
            progress.fail(&Failure(format!(
                "cannot fix `{}`: it keeps changing",
                on_disk(path).display()
            )));
        }
    }
    progress.tell("Applied");
    Ok(if progress.has_failed { Status::CouldNotRun } else { Status::Success })
}

/// As ruff does, it exits with 1 if there is something to fix, whatever other problems there are.
pub fn show(loader: &Loader, paths: &[PathBuf], options: &Fixing) -> Outcome {
    let (mut progress, mut patch) = (Progress::default(), Patch::default());
    let mut all = Vec::new();
    for path in paths {
        match work_out(loader, path, options) {
            Ok((fixes, failures)) => {
                failures.iter().for_each(|failure| progress.fail(failure));
                progress.rejected += fixes.rejected;
                all.extend(fixes.files);
            }
            Err(failure) => progress.fail(&failure),
        }
    }
    for batch in Batch::all(all) {
        match batch.plan() {
            Ok(Some(files)) => {
                add_to_patch(&mut patch, &batch, files)?;
                progress.count(&batch);
            }
            Ok(None) => {}
            Err(failure) => progress.fail(&failure),
        }
    }
    patch.print()?;
    progress.tell("Would apply");
    Ok(match progress.fixes {
        _ if progress.has_failed => Status::CouldNotRun,
        0 => Status::Success,
        _ => Status::Rejected,
    })
}

/// Names start from the working folder, or else from the root. Neither tool writes through a link.
fn add_to_patch(patch: &mut Patch, batch: &Batch, mut plan: Plan) -> Result<(), Failure> {
    plan.sort();
    let here = dunce::canonicalize(".").unwrap_or_default();
    for (path, after) in plan {
        let before = match batch.files.iter().find(|file| file.location == path) {
            Some(file) => file.before.clone(),
            None => fs::read(&path).map_err(|error| Failure::io("read", &path, &error))?,
        };
        let real = dunce::canonicalize(&path).unwrap_or(path);
        patch.add(real.strip_prefix(&here).unwrap_or(&real), &before, &after);
    }
    Ok(())
}

/// With what could not be read of a folder.
fn work_out(
    loader: &Loader,
    path: &Path,
    options: &Fixing,
) -> Result<(Fixes, Vec<Failure>), Failure> {
    let scope = FixScope { rule: None, with_unsafe: options.unsafe_fixes };
    let (fixes, failures) = match loader.search(path)? {
        Some(mut repository) => {
            let top = dunce::canonicalize(on_disk(path));
            let top = top.map_err(|error| Failure::io("search", on_disk(path), &error))?;
            let failures = std::mem::take(&mut repository.failures);
            (repository.fixes(top, scope), failures)
        }
        None => {
            let template = loader.open(on_disk(path))?;
            if template.kind == EntryKind::Packed {
                let message =
                    format!("`{}` is a packed archive, so it is not fixed", path.display());
                tell(Severity::Warning, &message, Some("fix the files that it is made from"));
            }
            (template.fixes(scope), Vec::new())
        }
    };
    if fixes.is_unfinished {
        let message = "fixing stopped at its limit of work; another run may fix more";
        tell(Severity::Warning, message, None);
    }
    Ok((fixes, failures))
}

fn on_disk(path: &Path) -> &Path {
    if path.as_os_str().is_empty() { Path::new(".") } else { path }
}

/// False if its files are no longer those that were fixed.
fn write(batch: &Batch, progress: &mut Progress) -> Result<bool, Failure> {
    let mut locks = Locks::default();
    locks.add(batch.files.iter().map(|file| file.location.clone()))?;
    for _ in 0..ATTEMPTS {
        if !batch.is_current()? {
            break;
        }
        let Some(files) = batch.plan()? else { return Ok(true) };
        let content = |(path, bytes)| NewContent { path, content: Content::Bytes(bytes) };
        let files: Vec<_> = files.into_iter().map(content).collect();
        if locks.cover(&files) {
            write_files(&files)?;
            progress.count(batch);
            return Ok(true);
        }
        locks.add(files.into_iter().map(|file| file.path))?;
    }
    Ok(false)
}

impl Progress {
    fn count(&mut self, batch: &Batch) {
        self.fixes += batch.files.iter().map(|file| file.count).sum::<usize>();
        self.files.extend(batch.files.iter().map(|file| file.location.clone()));
    }

    fn fail(&mut self, failure: &Failure) {
        tell_failure(failure);
        self.has_failed = true;
    }

    fn tell(&self, verb: &str) {
        let fixes = |count| format!("{count} {}", if count == 1 { "fix" } else { "fixes" });
        if self.fixes > 0 {
            let files = counted((self.files.len(), "file"));
            tell_plainly(&format!("{verb} {} in {files}.", fixes(self.fixes)));
        }
        if self.rejected > 0 {
            let fixes = fixes(self.rejected);
            tell_plainly(&format!("Left out {fixes} that would bring an error or change a value."));
        }
    }
}
