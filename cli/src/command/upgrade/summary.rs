//! Says on standard error what an upgrade has done, what it has left alone and what is left to do.

use std::collections::HashMap;

use toscope_base::diagnostic::list_names;
use toscope_core::{ManualStep, Severity, SourceFile, Span, UpgradeTarget};

use super::copy::ProjectCopy;
use crate::load::{Loader, Upgraded};
use crate::report::{self, Problem, counted, tell, tell_plainly};

/// Where the upgraded texts have gone.
pub enum Destination {
    Patch,
    InPlace,
    Copy(ProjectCopy),
}

/// Whether no file at all can be upgraded.
pub fn tell_if_all_refused(upgraded: &Upgraded) -> bool {
    let upgrade = &upgraded.upgrade;
    let is_refused =
        upgrade.files.is_empty() && upgrade.up_to_date.is_empty() && !upgrade.refused.is_empty();
    if is_refused {
        tell_refused(upgraded, Severity::Error);
    }
    is_refused
}

/// Gives whether nothing is left to do.
pub fn tell_all(
    loader: &Loader,
    upgraded: &Upgraded,
    target: UpgradeTarget,
    destination: &Destination,
) -> bool {
    let upgrade = &upgraded.upgrade;
    report::tell_all(&manual_steps(upgraded, destination));
    tell_refused(upgraded, Severity::Warning);
    let is_outdated = |path: &&std::path::PathBuf| {
        loader.open_found(path).is_ok_and(|it| it.is_some())
            && !loader
                .upgrade(path, target)
                .is_ok_and(|it| it.upgrade.files.is_empty() && it.upgrade.refused.is_empty())
    };
    let apart: Vec<_> = upgraded.apart.iter().filter(is_outdated).collect();
    for path in &apart {
        let message = format!("`{}` is not upgraded with its folder", path.display());
        tell(Severity::Warning, &message, Some("upgrade it by its own path"));
    }
    if !upgrade.libraries.is_empty() {
        let names: Vec<_> = upgrade.libraries.iter().map(|it| upgraded.shown(it)).collect();
        let names = list_names(names.iter().map(String::as_str), "and");
        tell(Severity::Info, &format!("libraries are left alone: {names}"), None);
    }

    let files = counted((upgrade.files.len(), "file"));
    let done = match destination {
        _ if upgrade.files.is_empty() => format!("Nothing to upgrade to TOSCA {target}."),
        Destination::Patch => format!("The patch upgrades {files} to TOSCA {target}."),
        _ => format!("Upgraded {files} to TOSCA {target}."),
    };
    let left = upgrade.manual_steps.len() + upgrade.refused.len() + apart.len();
    let rest = format!(" {} left to do by hand.", counted((left, "thing")));
    tell_plainly(&format!("{done}{}", if left > 0 { &rest } else { "" }));
    left == 0
}

fn tell_refused(upgraded: &Upgraded, severity: Severity) {
    for file in &upgraded.upgrade.refused {
        let message = format!("cannot upgrade `{}`: {}", upgraded.shown(&file.path), file.reason);
        tell(severity, &message, None);
    }
}

/// At their places in the files that the user has now.
fn manual_steps(upgraded: &Upgraded, destination: &Destination) -> Vec<Problem> {
    let written =
        upgraded.upgrade.files.iter().filter(|_| !matches!(destination, Destination::Patch));
    let written: HashMap<_, _> = written
        .map(|it| {
            let (path, text) = (it.source.path(), it.source.patched(&it.patches));
            (path, SourceFile::new(it.source.id(), path.into(), text))
        })
        .collect();
    let problem = |step: &ManualStep| {
        let file = match destination {
            Destination::Copy(copy) => {
                copy.place_of(&upgraded.location_of(&step.path)).display().to_string()
            }
            _ => upgraded.shown(&step.path),
        };
        let empty = SourceFile::new(step.span.file, step.path.clone(), String::new());
        let old = upgraded.sources.get(&step.path).map_or(&empty, |it| &**it);
        let marked = old.text().get(step.span.range());
        let (source, span) = match written.get(&*step.path) {
            Some(new) => (new, moved(new, step)),
            None => (old, marked.map_or(old.span(0..0), |_| step.span)),
        };
        Problem::of_manual_step(step, file, source, span)
    };
    upgraded.upgrade.manual_steps.iter().map(problem).collect()
}

/// The word at the step's place in the upgraded file.
fn moved(new: &SourceFile, step: &ManualStep) -> Span {
    let line = new.line_range((step.after.line as usize).clamp(1, new.line_count()) - 1);
    let text = new.text()[line.clone()].trim_start_matches('\u{feff}');
    let at = text.char_indices().nth(step.after.column.saturating_sub(1) as usize);
    let start = line.end - at.map_or(0, |(at, _)| text.len() - at);
    let word = new.text()[start..line.end].split([' ', ',']).next().unwrap_or_default();
    new.span(start..start + word.trim_end_matches(':').len())
}
