//! The way from an abstract node into the template that substitutes it, and back.

use leptos::prelude::*;
use toscope_base::ItemPath;

use crate::page::session::Session;

/// The abstract nodes that were opened, the outermost first.
#[derive(Clone, Copy)]
pub struct SubstitutionPath {
    crumbs: RwSignal<Vec<Crumb>>,
    session: Session,
}

#[derive(Clone, PartialEq)]
struct Crumb {
    node: ItemPath,
    /// The file whose picture has the node, and the one that substitutes it.
    outer: String,
    inner: String,
}

impl SubstitutionPath {
    pub fn new(session: Session) -> Self {
        let crumbs = RwSignal::new(Vec::<Crumb>::new());
        let shown = Memo::new(move |_| session.report.get().map(|report| report.drawn.clone()));
        // Another way to another file, such as a tab, shortens the path or leaves it.
        Effect::new(move || {
            let shown = shown.get();
            crumbs.update(|crumbs| {
                let reached = crumbs.iter().rposition(|it| Some(&it.inner) == shown.as_ref());
                crumbs.truncate(reached.map_or(0, |at| at + 1));
            });
        });
        Self { crumbs, session }
    }

    pub fn enter(self, node: ItemPath, substitute: &str) {
        let Some(report) = self.session.report.get_untracked() else { return };
        let crumb = Crumb { node, outer: report.drawn.clone(), inner: substitute.into() };
        self.crumbs.write().push(crumb);
        self.session.select(None);
        self.session.override_entry(Some(substitute.into()));
    }

    /// The name of the outermost file, and then those of the nodes. Empty outside a substitute.
    pub fn names(self) -> Vec<String> {
        let crumbs = self.crumbs.read();
        let top = crumbs.first().and_then(|it| it.outer.rsplit('/').next());
        top.into_iter()
            .chain(crumbs.iter().filter_map(|it| it.node.name()))
            .map(str::to_owned)
            .collect()
    }

    /// The depth of the innermost node.
    pub fn last(self) -> Option<usize> {
        self.crumbs.read_untracked().len().checked_sub(1)
    }

    /// Goes to the file that has the node at `depth`, and gives that node.
    pub fn go_back(self, depth: usize) -> Option<ItemPath> {
        let Crumb { node, outer, .. } = self.crumbs.read_untracked().get(depth).cloned()?;
        self.crumbs.write().truncate(depth);
        let report = self.session.report.get_untracked();
        let is_entry = report.is_some_and(|it| it.project_entry.as_ref() == Some(&outer));
        self.session.override_entry((!is_entry).then_some(outer));
        Some(node)
    }
}
