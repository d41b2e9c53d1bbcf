//! Walks folders on disk, and remembers what of each matters until that changes.

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashSet;
use toscope_check::repository::{GITIGNORE, Gitignores};
use toscope_model::archive::Archive;

use super::files::read;
use crate::editor::Editor;
use crate::host::FolderEntry;
use crate::place::Place;

/// As in `toscope validate`.
const ENTRY_LIMIT: usize = 1_000_000;

#[derive(Default)]
pub struct Tree {
    listings: BTreeMap<Place, Rc<[FolderEntry]>>,
    /// Those in which something has happened since they were listed.
    touched: Vec<Place>,
    /// A walk has stopped at the limit.
    pub is_cut: bool,
}

impl Tree {
    /// The files below `top` that are neither hidden, ignored nor excluded, and each `.gitignore`.
    /// Like git, it follows no link to a folder.
    pub fn visible(
        &mut self,
        editor: &Editor,
        top: &Place,
        is_excluded: impl Fn(&Place) -> bool,
    ) -> Vec<Place> {
        let mut gitignores = Gitignores::default();
        let has_git = |all: Vec<FolderEntry>| all.iter().any(|it| it.name == ".git");
        let checkout = top.ancestors().position(|it| editor.host.list(&it).is_ok_and(has_git));
        for folder in top.ancestors().skip(1).take(checkout.unwrap_or(0)) {
            read_gitignore(editor, &folder, &mut gitignores);
        }
        self.walk(editor, top, |place, entry| {
            if entry.name == GITIGNORE {
                place.parent().inspect(|folder| read_gitignore(editor, folder, &mut gitignores));
                return !entry.is_folder;
            }
            !(entry.name.starts_with('.')
                || entry.is_folder && entry.is_link
                || gitignores.ignores(place.path(), entry.is_folder)
                || is_excluded(place))
        })
    }

    /// The files below `top` that are not hidden. No link leads out of `bound`.
    pub fn all(&mut self, editor: &Editor, top: &Place, bound: &Place) -> Vec<Place> {
        let mut links = Links::new(editor, bound);
        if !links.may_follow(top) && editor.host.real_path().is_some() {
            return Vec::new();
        }
        self.walk(editor, top, |place, entry| {
            !entry.name.starts_with('.') && (!entry.is_link || links.may_follow(place))
        })
    }

    /// The files in `folder` itself that are neither hidden nor links.
    pub fn beside(&mut self, editor: &Editor, folder: &Place) -> Vec<Place> {
        self.walk(editor, folder, |_, it| !(it.is_folder || it.is_link || it.name.starts_with('.')))
    }

    /// Links come last, so that a file that is there twice has its own name.
    fn walk(
        &mut self,
        editor: &Editor,
        top: &Place,
        mut is_wanted: impl FnMut(&Place, &FolderEntry) -> bool,
    ) -> Vec<Place> {
        let (mut pending, mut entries) = (vec![top.clone()], 0);
        let [mut files, mut links] = [Vec::new(), Vec::new()];
        while let Some(folder) = pending.pop() {
            let listing = self.list(editor, &folder);
            entries += listing.len();
            if entries > ENTRY_LIMIT {
                self.is_cut = true;
                break;
            }
            for entry in &*listing {
                let place = folder.child(&entry.name);
                match entry {
                    _ if !is_wanted(&place, entry) => {}
                    FolderEntry { is_folder: true, .. } => pending.push(place),
                    FolderEntry { is_link: true, .. } => links.push(place),
                    _ => files.push(place),
                }
            }
        }
        files.append(&mut links);
        files
    }

    fn list(&mut self, editor: &Editor, folder: &Place) -> Rc<[FolderEntry]> {
        if let Some(known) = self.listings.get(folder) {
            return known.clone();
        }
        let listing = relevant(editor, folder);
        if !editor.host.is_waiting() {
            self.listings.insert(folder.clone(), listing.clone());
        }
        listing
    }

    /// For what has come, gone or changed on disk. It may be a folder.
    pub fn touch(&mut self, place: &Place) {
        let from_here = self.listings.range(place..).map(|(folder, _)| folder);
        let alike = from_here.take_while(|it| it.path().starts_with(place.path()));
        self.touched.extend(alike.filter(|it| it.within(place).is_some()).cloned());
        for (inner, folder) in place.ancestors().zip(place.ancestors().skip(1)) {
            // A client may tell of a file, and not of the new folders that it lies in.
            let may_differ = |all: &Rc<[FolderEntry]>| {
                inner == *place || all.iter().all(|it| it.name != inner.name())
            };
            self.touched
                .extend(self.listings.get(&folder).is_some_and(may_differ).then_some(folder));
        }
    }

    pub fn is_touched(&self) -> bool {
        !self.touched.is_empty()
    }

    /// Lists the touched folders again. Gives whether a walk would now find something else.
    pub fn refresh(&mut self, editor: &Editor) -> bool {
        self.touched.sort();
        self.touched.dedup();
        let now: Vec<_> = self.touched.iter().map(|it| relevant(editor, it)).collect();
        if editor.host.is_waiting() {
            return false;
        }
        let mut has_changed = false;
        for (folder, listing) in self.touched.drain(..).zip(now) {
            has_changed |= self.listings.insert(folder, listing.clone()) != Some(listing);
        }
        has_changed
    }
}

/// Tells which symbolic links a walk may follow, so that it stays inside a folder and ends.
pub struct Links<'a> {
    editor: &'a Editor,
    bound: &'a Place,
    followed: FxHashSet<Place>,
}

impl<'a> Links<'a> {
    pub fn new(editor: &'a Editor, bound: &'a Place) -> Self {
        Self { editor, bound, followed: FxHashSet::default() }
    }

    pub fn may_follow(&mut self, link: &Place) -> bool {
        let Some(target) = self.editor.host.real_path().and_then(|real| real(link)) else {
            return false;
        };
        let is_around = link.parent().is_some_and(|it| it.within(&target).is_some());
        target.within(self.bound).is_some()
            && !is_around
            && self.followed.insert(self.editor.real(link))
    }
}

/// A folder that is closed to the user counts as empty.
fn relevant(editor: &Editor, folder: &Place) -> Rc<[FolderEntry]> {
    let mut entries = editor.host.list(folder).unwrap_or_default();
    entries.retain(|FolderEntry { name, is_folder, .. }| {
        *is_folder || name == GITIGNORE || Archive::is_text(name) || Archive::is_image(name)
    });
    // Its patterns hold for the others.
    entries.sort_by(|a, b| (a.name != GITIGNORE, a).cmp(&(b.name != GITIGNORE, b)));
    entries.into()
}

fn read_gitignore(editor: &Editor, folder: &Place, gitignores: &mut Gitignores) {
    if let Ok(bytes) = read(editor, &folder.child(GITIGNORE)) {
        gitignores.add(folder.path(), &String::from_utf8_lossy(&bytes));
    }
}
