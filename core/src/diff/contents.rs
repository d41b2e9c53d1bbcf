//! Compares the files that artifacts and operations name on both sides.

use std::collections::BTreeMap;

use serde_json::Value as Json;
use toscope_base::ItemPath;
use toscope_base::diagnostic::excerpt;
use toscope_model::workspace::location;

use super::change::{Change, ChangeKind, Place};
use super::project::Content;
use crate::model::canonical::{Role, Term};

/// By its key: the path of a file in the workspace, and the first term that names it.
type Named<'t, 'a> = BTreeMap<String, (String, &'t Term<'a>)>;

/// One for each file, however many name it.
pub(super) fn changed_contents<'a>(sides: [(&[Term<'a>], Content); 2]) -> Vec<Change> {
    let [old, new] = sides.map(|(sections, _)| {
        let mut named = Named::new();
        collect(sections, &mut named);
        named
    });
    let change = |(key, (path, term)): (&String, &(String, &Term<'a>))| {
        let (old_path, old_term) = old.get(key)?;
        let (kind, what) = match (sides[0].1(old_path), sides[1].1(path)) {
            (before, after) if before == after => return None,
            (None, _) => (ChangeKind::Added, "added"),
            (_, None) => (ChangeKind::Removed, "removed"),
            _ => (ChangeKind::Changed, "changed the content of"),
        };
        let place = |term: &Term, absent: ChangeKind| {
            let source = term.root.analysis.file(term.span.file).filter(|_| kind != absent)?;
            Some(Place::new(ItemPath::entry_file(), source, term.span))
        };
        Some(Change {
            kind,
            path: vec!["files".into(), key.clone()],
            old: Json::Null,
            new: Json::Null,
            breaking: false,
            reason: None,
            reaches: Vec::new(),
            file: None,
            message: format!("{what} file `{}`", excerpt(key, 200)),
            old_place: place(old_term, ChangeKind::Added),
            new_place: place(term, ChangeKind::Removed),
        })
    };
    new.iter().filter_map(change).collect()
}

fn collect<'t, 'a>(terms: &'t [Term<'a>], named: &mut Named<'t, 'a>) {
    let is_remote = || terms.iter().any(|it| it.key == "repository");
    for term in terms.iter().filter(|it| !it.is_incidental) {
        collect(term.parts(), named);
        let is_local =
            |it: &&str| !location::is_url(it) && !it.contains('\n') && !it.starts_with('/');
        let Some(reference) =
            term.value.text().filter(|it| term.role == Role::Path && is_local(it))
        else {
            continue;
        };
        let source = term.root.analysis.file(term.span.file).filter(|_| !is_remote());
        // The standard starts such a path from the file, and packages also from their root.
        let package = term.root.types().graph().package.as_ref().map(|it| it.root.clone());
        let starts = source.into_iter().flat_map(|it| {
            [location::folder_of(it.path()), package.clone().unwrap_or(term.root.folder.clone())]
        });
        for path in
            starts.map(|it| location::join(&it, reference)).filter(|it| !location::is_url(it))
        {
            named.entry(term.root.key_of(&path)).or_insert((path, term));
        }
    }
}
