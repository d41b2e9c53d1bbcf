//! `toscope diff`: compares two versions by what they mean.

use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::{fs, mem};

use toscope_core::{
    Analysis, Collapse, Diff, Gap, Project, Severity, View, ViewOptions, Workspace,
};

use crate::args::{self, DiffFormat};
use crate::load::{Checkout, Loader, Side, is_stdio};
use crate::outcome::{Failure, Outcome, Status};
use crate::output::{print, print_json};
use crate::parallel::map_in_order;
use crate::report::{has_color, tell};

pub fn run(args: &args::Diff) -> Outcome {
    let (old, new) = (&args.old, args.new.as_ref().unwrap_or(&args.old));
    if is_stdio(old) && is_stdio(new) {
        return Err(Failure(match args.rev {
            Some(_) => "`--rev` needs a path in a repository, not standard input".into(),
            None => "only one side can come from standard input".into(),
        }));
    }
    let loader = Loader::new(&args.imports, &args.inputs)?.hashing_all();
    let loader = loader.checking(&[old.clone(), new.clone()]);
    match &args.rev {
        Some(revision) => against_revision(args, &loader, revision),
        None => compare(args, [(&loader, Some(old)), (&loader, Some(new))], None),
    }
}

/// A path that only one side has is empty on the other.
fn against_revision(args: &args::Diff, loader: &Loader, revision: &str) -> Outcome {
    let path = &args.old;
    let checkout = Checkout::new(revision, path)?;
    let (old, imports) = (checkout.prepare(path), args.imports.at(&checkout));
    checkout.check()?;
    let is_gone = fs::symlink_metadata(path).is_err_and(|it| it.kind() == ErrorKind::NotFound);
    if old.is_none() && is_gone {
        let path = path.display();
        return Err(Failure(format!("there is no `{path}`, neither now nor at `{revision}`")));
    }
    let old_loader = loader.at(&checkout, &imports)?.checking(old.as_slice());
    let sides = [(&old_loader, old.as_ref()), (loader, Some(path).filter(|_| !is_gone))];
    compare(args, sides, Some(&checkout))
}

fn compare(
    args: &args::Diff,
    sides: [(&Loader, Option<&PathBuf>); 2],
    checkout: Option<&Checkout>,
) -> Outcome {
    let reworded = |text: &str| checkout.map_or_else(|| text.into(), |it| it.reworded(text));
    let [old, new] = open(sides).map_err(|Failure(message)| Failure(reworded(&message)))?;
    if old.roots.is_empty() && new.roots.is_empty() {
        return Err(Failure("neither side has a template, a library or a package".into()));
    }
    let mut diff = between(&old, &new, checkout.is_some());
    checkout.map_or(Ok(()), Checkout::check)?;
    // It finds shapes by the core's names of files.
    let picture = matches!(args.format, DiffFormat::Svg).then(|| draw(args, &diff, &old, &new));
    let picture = picture.transpose()?.unwrap_or_default();
    name_files(&mut diff, &old, &new);
    diff.gaps.iter_mut().for_each(|gap| gap.message = reworded(&gap.message));

    let write = |text: String| print(|out| out.write_all(text.as_bytes()));
    match args.format {
        DiffFormat::Text if has_color(&io::stdout()) => write(diff.to_colored_text()),
        DiffFormat::Text => write(diff.to_text()),
        DiffFormat::Json => print_json(&diff.to_json()),
        DiffFormat::Markdown => write(diff.to_markdown()),
        DiffFormat::Svg => {
            for Gap { file, message, .. } in &diff.gaps {
                tell(Severity::Warning, &format!("`{file}`: {message}"), None);
            }
            write(picture)
        }
    }?;
    // The end of the process frees large templates far sooner than dropping them does.
    mem::forget((old, new));
    let is_denied =
        args.exit_code && !diff.changes.is_empty() || args.deny_breaking && diff.is_breaking();
    Ok(if is_denied { Status::Rejected } else { Status::Success })
}

/// Both at once.
fn open<'a>(sides: [(&Loader<'a>, Option<&PathBuf>); 2]) -> Result<[Side<'a>; 2], Failure> {
    let mut opened = Vec::new();
    let work = |_: &mut (), (loader, path): &(&Loader<'a>, Option<&PathBuf>)| {
        path.map_or_else(|| Ok(Side::default()), |it| loader.open_side(it))
    };
    map_in_order(&sides, work, |_, side| opened.push(side));
    Ok([opened.remove(0)?, opened.remove(0)?])
}

fn between(old: &Side, new: &Side, is_versioned: bool) -> Diff {
    let (old_content, new_content) =
        (old.fingerprints(is_versioned), new.fingerprints(is_versioned));
    Diff::between_projects(
        &Project::new(&old.folder, &old.roots).with_content(&old_content),
        &Project::new(&new.folder, &new.roots).with_content(&new_content),
    )
}

fn draw(args: &args::Diff, diff: &Diff, old: &Side, new: &Side) -> Result<String, Failure> {
    let nothing = Workspace::new().analyze("");
    let (old, new) = (drawn_root(old)?.unwrap_or(&nothing), drawn_root(new)?.unwrap_or(&nothing));
    if let Some(View::Workflow(name)) = &args.view
        && !old.topology().workflows().chain(new.topology().workflows()).any(|it| it.name() == name)
    {
        return Err(Failure(format!("neither side has a workflow `{name}`")));
    }
    let mut options = ViewOptions::default();
    (options.view, options.collapse) = (args.view.clone(), Collapse::Never);
    diff.to_svg(old, new, &options, args.theme.into()).map_err(|error| Failure(error.to_string()))
}

/// The only one, or else the only one with a topology.
fn drawn_root<'s>(side: &'s Side) -> Result<Option<&'s Analysis>, Failure> {
    let templates = side.roots.iter().filter(|it| it.topologies().next().is_some());
    match (&side.roots[..], &Vec::from_iter(templates)[..]) {
        ([], _) => Ok(None),
        ([only], _) | (_, &[only]) => Ok(Some(only)),
        _ => Err(Failure(
            "a picture shows one template, and the folder has several; name one".into(),
        )),
    }
}

/// Gives files the names that the user knows them by.
fn name_files(diff: &mut Diff, old: &Side, new: &Side) {
    for change in &mut diff.changes {
        for (place, side) in [(&mut change.old_place, old), (&mut change.new_place, new)] {
            place.iter_mut().for_each(|place| place.file = side.shown(&place.file));
        }
    }
    for gap in &mut diff.gaps {
        let side = if gap.side == toscope_core::Side::Old { old } else { new };
        gap.file = side.shown(&gap.file);
    }
}
