//! `toscope validate`: reports the problems of templates, packages and whole folders.

mod findings;
mod given_inputs;

use std::mem;
use std::path::{Path, PathBuf};

use toscope_core::Severity;

use super::fix;
use crate::args::{ReportFormat, Validate};
use crate::load::{Loader, Repository};
use crate::outcome::{Failure, Outcome, Status};
use crate::output::{print, print_json};
use crate::parallel::map_in_order;
use crate::report::{Problem, fixable, github, json, sarif, statistics, text};
use findings::Findings;

pub fn run(args: &Validate) -> Outcome {
    if args.statistics && matches!(args.format, ReportFormat::Github | ReportFormat::Sarif) {
        return Err(Failure("`--statistics` needs the format `text` or `json`".into()));
    }
    let working_folder = [PathBuf::new()];
    let paths = if args.paths.is_empty() { &working_folder } else { &args.paths[..] };
    let loader = Loader::new(&args.imports, &args.inputs)?.checking(paths);
    let fixing = match &args.fixing {
        options if options.diff => return fix::show(&loader, paths, options),
        options if options.fix => fix::apply(&loader, paths, options)?,
        _ => Status::Success,
    };
    let mut findings = Findings::default();
    if paths.len() > 1 {
        findings.expect_many();
    }
    let mut named = Vec::new();
    for path in paths {
        let shown = if args.paths.is_empty() { Path::new(".") } else { path };
        match loader.search(path).transpose() {
            None => named.push(shown),
            Some(found) => {
                check_named(&loader, &mem::take(&mut named), &mut findings);
                match found {
                    Ok(repository) => check_repository(&loader, repository, shown, &mut findings),
                    Err(failure) => findings.fail(&failure),
                }
            }
        }
    }
    check_named(&loader, &named, &mut findings);
    let (files, is_complete) = (findings.files(), findings.is_complete());
    let problems = findings.into_problems();
    report(args, paths, &problems, files, is_complete)?;
    let least = if args.deny_warnings { Severity::Warning } else { Severity::Error };
    Ok(match problems.iter().any(|problem| problem.severity <= least) {
        _ if !is_complete || fixing == Status::CouldNotRun => Status::CouldNotRun,
        true => Status::Rejected,
        false => Status::Success,
    })
}

/// Of files and packages.
fn check_named(loader: &Loader, paths: &[&Path], findings: &mut Findings) {
    match paths {
        [path] => match loader.open(path) {
            Ok(template) => {
                findings.add(&template);
                template.leave_to_exit();
            }
            Err(failure) => findings.fail(&failure),
        },
        _ => loader.open_all(paths, |opened| match opened {
            Ok(template) => findings.add(template),
            Err(failure) => findings.fail(&failure),
        }),
    }
}

fn check_repository(
    loader: &Loader,
    mut repository: Repository,
    path: &Path,
    findings: &mut Findings,
) {
    findings.expect_many();
    let before = findings.attempts();
    repository.failures.iter().for_each(|failure| findings.fail(failure));
    findings.count(mem::take(&mut repository.imported));
    let apart = mem::take(&mut repository.apart);
    repository.for_each(|template| findings.add(template));
    let open = |_: &mut (), path: &PathBuf| loader.open_found(path);
    map_in_order(&apart, open, |_, opened| match opened {
        Ok(found) => found.iter().for_each(|template| findings.add(template)),
        Err(failure) => findings.fail(&failure),
    });
    if findings.attempts() == before {
        findings.add_empty_folder(path);
    }
}

fn report(
    args: &Validate,
    paths: &[PathBuf],
    problems: &[Problem],
    files: usize,
    is_complete: bool,
) -> Result<(), Failure> {
    match args.format {
        ReportFormat::Text if files == 0 && problems.is_empty() => Ok(()),
        ReportFormat::Text => print(|out| {
            match args.statistics {
                true => statistics::write_table(out, problems)?,
                false if args.no_fold => text::write_all(out, problems)?,
                false => text::write_folded(out, problems, files > paths.len())?,
            }
            // What `--unsafe-fixes` has left, it will not fix.
            if !args.fixing.unsafe_fixes {
                fixable::write_line(out, problems, paths, args.fixing.fix)?;
            }
            text::write_summary(out, problems, files)
        }),
        ReportFormat::Json if args.statistics => {
            print_json(&statistics::added_to(json::report(problems), problems))
        }
        ReportFormat::Json => print_json(&json::report(problems)),
        ReportFormat::Github => print(|out| github::write_report(out, problems)),
        ReportFormat::Sarif => print_json(&sarif::report(problems, is_complete)),
    }
}
