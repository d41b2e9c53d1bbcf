//! `toscope upgrade`: moves a project to a later version of TOSCA.

mod copy;
mod summary;

use std::fs;
use std::path::{Path, PathBuf};

use toscope_core::{FixedFile, Severity};

use super::patch::Patch;
use super::plan::{File, Plan, listed};
use crate::args::Upgrade;
use crate::load::{EntryKind, Inputs, Loader, Upgraded, is_stdio};
use crate::outcome::{Failure, Outcome, Status};
use crate::output::print;
use crate::report::tell;
use crate::write::{Locks, write_files};
use copy::{ProjectCopy, common_folder};
use summary::Destination;

/// How often it is worked out anew, because a file has changed since it was read.
const ATTEMPTS: usize = 5;

pub fn run(args: &Upgrade) -> Outcome {
    let path = &args.path;
    let is_stream = is_stdio(path) || path.exists() && !path.is_file() && !path.is_dir();
    if is_stream && (args.in_place || args.output.is_some()) {
        let message = "`--in-place` and `-o` need files; standard input or a pipe gives a patch";
        return Err(Failure(message.into()));
    }
    if args.output.as_deref().is_some_and(is_stdio) {
        return Err(Failure("`-o` needs a folder; without it, a patch is printed".into()));
    }
    let no_inputs = Inputs::default();
    let mut locks = Locks::default();
    for _ in 0..ATTEMPTS {
        let loader = Loader::new(&args.imports, &no_inputs)?.checking(std::slice::from_ref(path));
        let upgraded = loader.upgrade(path, args.to)?;
        if summary::tell_if_all_refused(&upgraded) {
            return Ok(Status::CouldNotRun);
        }
        let plan = plan(&upgraded, args.break_signature)?;
        let destination = match &args.output {
            Some(folder) => Destination::Copy(write_copy(&upgraded, &plan, folder)?),
            None if !args.in_place => print_patch(&upgraded, &plan).map(|()| Destination::Patch)?,
            None if write_in_place(&upgraded, &plan, &mut locks)? => Destination::InPlace,
            None => continue,
        };
        plan.warnings().iter().for_each(|it| tell(Severity::Warning, it, None));
        let is_complete = summary::tell_all(&loader, &upgraded, args.to, &destination);
        return Ok(if is_complete { Status::Success } else { Status::Rejected });
    }
    Err(Failure(format!("cannot upgrade `{}`: it keeps changing", path.display())))
}

fn plan(upgraded: &Upgraded, may_break_signature: bool) -> Result<Plan, Failure> {
    let changed =
        upgraded.upgrade.files.iter().map(|FixedFile { source, encoding, patches, .. }| {
            let bytes =
                encoding.encode(source.text()).zip(encoding.encode(&source.patched(patches)));
            let (before, after) = bytes.ok_or_else(|| {
                let file = upgraded.shown(source.path());
                Failure(format!("the encoding of `{file}` would lose text; save it as UTF-8 first"))
            })?;
            Ok((upgraded.location_of(source.path()), File { before, after }))
        });
    let changed = changed.collect::<Result<_, Failure>>()?;
    let plan = Plan::of(changed, &upgraded.packages, upgraded.packed.as_deref())?;
    if !plan.signatures.is_empty() && !may_break_signature {
        return Err(Failure(format!(
            "the upgrade would break the signature in {}; \
             give `--break-signature`, and then sign the package again",
            listed(&plan.signatures)
        )));
    }
    Ok(plan)
}

/// Neither `git apply` nor `patch` takes a name that leaves the folder in which it runs.
fn print_patch(upgraded: &Upgraded, plan: &Plan) -> Result<(), Failure> {
    let here = dunce::canonicalize(".").unwrap_or_default();
    let files = || plan.files.keys().map(PathBuf::as_path);
    let base = match upgraded.kind {
        EntryKind::Packed => upgraded.location.clone(),
        _ if files().all(|it| it.starts_with(&here)) => here.clone(),
        EntryKind::File => {
            common_folder(files().chain([&*upgraded.location]).flat_map(Path::parent))
        }
        EntryKind::Folder => {
            common_folder(files().flat_map(Path::parent).chain([&*upgraded.location]))
        }
    };
    let mut patch = Patch::default();
    for (path, file) in &plan.files {
        patch.add(path.strip_prefix(&base).unwrap_or(path), &file.before, &file.after);
    }
    patch.print()?;
    if base != here && !plan.files.is_empty() {
        let message = match upgraded.kind {
            EntryKind::Packed => "the patch applies where the archive is unpacked".into(),
            _ => format!("the patch applies in `{}`", base.display()),
        };
        tell(Severity::Info, &message, Some("`--in-place` or `-o DIR` writes the files"));
    }
    Ok(())
}

fn write_copy(upgraded: &Upgraded, plan: &Plan, folder: &Path) -> Result<ProjectCopy, Failure> {
    let copy = ProjectCopy::of(upgraded, plan, folder)?;
    copy.write(upgraded, plan)?;
    print(|out| writeln!(out, "{}", copy.place_of(&upgraded.entry).display()))?;
    Ok(copy)
}

/// False if the files are not those that were upgraded, or have only now been locked.
fn write_in_place(upgraded: &Upgraded, plan: &Plan, locks: &mut Locks) -> Result<bool, Failure> {
    if plan.files.is_empty() {
        return Ok(true);
    }
    let files = plan.contents(upgraded.packed.as_deref().map(|it| (&*upgraded.location, it)))?;
    if !locks.cover(&files) {
        *locks = Locks::default();
        locks.add(files.iter().map(|file| file.path.clone()))?;
        // An archive was read before its lock, and may have changed in any of its entries.
        let is_current =
            |(path, file): (&PathBuf, &File)| fs::read(path).is_ok_and(|now| now == file.before);
        if upgraded.packed.is_some() || !plan.files.iter().all(is_current) {
            return Ok(false);
        }
    }
    write_files(&files).map(|()| true)
}
