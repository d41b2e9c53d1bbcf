//! The way from an abstract node into the template that substitutes it, and back.

use leptos::prelude::*;
use toscope_core::Selection;

use super::stage::Stage;
use crate::page::session::Session;

/// The abstract nodes that were opened, the outermost first.
#[derive(Clone, Copy)]
pub struct SubstitutionPath {
    crumbs: RwSignal<Vec<Crumb>>,
    session: Session,
}

#[derive(Clone, PartialEq)]
struct Crumb {
    node: String,
    /// The file that has the node, and the one that substitutes it.
    outer: String,
    inner: String,
}

impl SubstitutionPath {
    pub fn new(session: Session) -> Self {
        let crumbs = RwSignal::new(Vec::<Crumb>::new());
        let shown = Memo::new(move |_| session.report.get().map(|report| report.entry.clone()));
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

    pub fn enter(self, node: &str, substitute: &str) {
        let Some(report) = self.session.report.get_untracked() else { return };
        let crumb =
            Crumb { node: node.into(), outer: report.entry.clone(), inner: substitute.into() };
        self.crumbs.write().push(crumb);
        self.session.select(None);
        self.session.override_entry(Some(substitute.into()));
    }

    /// Goes out by one step.
    pub fn leave(self, stage: Stage) {
        if let Some(last) = self.crumbs.with_untracked(|it| it.len().checked_sub(1)) {
            self.go_back(stage, last);
        }
    }

    /// To the file that has the node of the crumb at `depth`.
    fn go_back(self, stage: Stage, depth: usize) {
        let Some(Crumb { node, outer, .. }) = self.crumbs.read_untracked().get(depth).cloned()
        else {
            return;
        };
        self.crumbs.write().truncate(depth);
        let report = self.session.report.get_untracked();
        let is_entry = report.is_some_and(|it| it.project_entry.as_ref() == Some(&outer));
        self.session.override_entry((!is_entry).then_some(outer));
        stage.focus();
        stage.go_to(Selection::Node { name: node });
    }
}

#[component]
pub fn Breadcrumbs() -> impl IntoView {
    let stage = Stage::current();
    let substitution_path = stage.substitution_path;
    move || {
        let crumbs = substitution_path.crumbs.get();
        let top = crumbs.first()?.outer.rsplit('/').next()?.to_owned();
        let mut names: Vec<_> =
            [top].into_iter().chain(crumbs.into_iter().map(|it| it.node)).collect();
        let here = names.pop();
        let links = names.into_iter().enumerate().map(|(depth, name)| {
            view! {
                <li>
                    <button class="link" on:click=move |_| substitution_path.go_back(stage, depth)>{name}</button>
                </li>
            }
        });
        Some(view! {
            <nav class="trail" aria-label="Substitution">
                <ol>{links.collect_view()} <li aria-current="location">{here}</li></ol>
            </nav>
        })
    }
}
