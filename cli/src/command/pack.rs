//! `toscope pack`: makes a CSAR of a folder.

mod contents;
mod zip;

use std::fs::File;
use std::path::Path;

use toscope_base::diagnostic::list_names;
use toscope_core::Severity;
use toscope_model::workspace::FolderPacking;

use super::plan::{broken_signatures, listed};
use crate::args::Pack;
use crate::load::{Inputs, Loader, is_stdio};
use crate::outcome::{Failure, Outcome, Status};
use crate::report;
use crate::write::{Content, NewContent, temporary_beside, write_files};
use contents::Contents;

pub fn run(args: &Pack) -> Outcome {
    let no_inputs = Inputs::default();
    let loader = Loader::new(&args.imports, &no_inputs)?;
    check_output(&args.output)?;
    let cannot = |cause| Failure(format!("cannot pack `{}`: {cause}", args.folder.display()));
    let contents = Contents::list(&args.folder, &args.output, args.hidden).map_err(cannot)?;
    let entry = args.entry.as_deref().map(|it| contents.name_of(it));
    let open = |name: &str| File::open(contents.path_of(name));
    let packing = contents.texts().and_then(|it| FolderPacking::new(it, entry.as_deref(), open));
    let packing = packing.map_err(cannot)?;

    let signatures = listed(&packing.signatures);
    if !packing.signatures.is_empty() && !args.break_signature {
        let message = format!(
            "a digest is out of date, and renewing it would break the signature in {signatures}"
        );
        let hint = "give `--break-signature` to pack it, and then sign it again";
        report::tell(Severity::Error, &message, Some(hint));
        return Ok(Status::Rejected);
    }
    let file =
        temporary_beside(&args.output).map_err(|it| Failure::io("write", &args.output, &it))?;
    zip::write(&file, &contents, &packing).map_err(cannot)?;
    write_files(&[NewContent { path: args.output.clone(), content: Content::File(file) }])?;

    if let Some(message) = broken_signatures(&packing.signatures) {
        report::tell(Severity::Warning, &message, None);
    }
    tell_differences(&contents, &packing);
    let package = loader.open(&args.output)?;
    report::tell_problems(&package, |it| it.severity == Severity::Error);
    Ok(Status::of(package.analysis.diagnostics(), Severity::Error))
}

/// A slip such as `-o service.yaml` must not cost the user a file.
fn check_output(path: &Path) -> Result<(), Failure> {
    let extension = path.extension().unwrap_or_default();
    if is_stdio(path) || !["csar", "zip"].iter().any(|it| extension.eq_ignore_ascii_case(it)) {
        let path = path.display();
        return Err(Failure(format!("the name `{path}` must end in `.csar` or `.zip`")));
    }
    Ok(())
}

/// Says how the package differs from the folder.
fn tell_differences(contents: &Contents, packing: &FolderPacking) {
    let tell = |message: String, hint| report::tell(Severity::Info, &message, hint);
    if let Some(entry) = &packing.new_entry {
        tell(format!("the package has a new `TOSCA.meta`, which names `{entry}`"), None);
    }
    let written = packing.written.keys().map(String::as_str);
    let renewed =
        Vec::from_iter(written.filter(|it| contents.has(&format!("{}{it}", packing.root))));
    if !renewed.is_empty() {
        let names = list_names(renewed, "and");
        tell(format!("the package has new digests in {names}; the folder is unchanged"), None);
    }
    if !contents.hidden.is_empty() {
        let names = list_names(contents.hidden.iter().map(String::as_str), "and");
        tell(format!("the package leaves out {names}"), Some("`--hidden` takes hidden files too"));
    }
}
