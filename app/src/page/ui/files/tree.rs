//! The tree of the project's files.

use leptos::html;
use leptos::prelude::*;
use toscope_base::diagnostic::{Severity, displayed};
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, KeyboardEvent};

use super::commands::{Command, Commands};
use super::icon;
use super::path_dialog::PathDialog;
use crate::page::session::Session;
use crate::page::ui::icon::{CHEVRON, Icon, SeverityMark};
use crate::page::ui::scroll::scroll_into_view;
use crate::page::ui::search::SearchButtons;
use crate::project::tree::{Row, contains, rows};
use crate::project::{is_folder, size_label};

/// In a project of more files than this, folders start closed.
const FEW: usize = 16;
/// The tree grows by this many rows at a time.
const PAGE: usize = 300;

#[derive(Clone, Copy)]
struct Tree {
    session: Session,
    /// The row that commands are about.
    current: RwSignal<String>,
    /// The folders that the user has opened or closed.
    toggled: RwSignal<Vec<(String, bool)>>,
}

impl Tree {
    fn is_open(self, folder: &str) -> bool {
        let toggled = self.toggled.read().iter().find(|it| it.0 == folder).map(|it| it.1);
        let contents = self.session.contents.read();
        let leads_to_tab = || contents.tabs.iter().any(|tab| contains(folder, tab));
        toggled.unwrap_or_else(|| contents.files.len() <= FEW || leads_to_tab())
    }

    fn activate(self, path: String) {
        self.current.set(path.clone());
        if !is_folder(&path) {
            return self.session.open_tab(&path);
        }
        let is_open = untrack(|| self.is_open(&path));
        self.toggled.update(|toggled| {
            toggled.retain(|(folder, _)| *folder != path);
            toggled.push((path, !is_open));
        });
    }

    /// False for a key that is not the tree's.
    fn press(self, key: &str, rows: &[Row]) -> bool {
        let current = self.current.get_untracked();
        let at = rows.iter().position(|row| row.path == current).unwrap_or_default();
        let is_open = is_folder(&current).then(|| untrack(|| self.is_open(&current)));
        let next = match (key, is_open) {
            ("Enter" | " ", _) | ("ArrowRight", Some(false)) | ("ArrowLeft", Some(true)) => {
                self.activate(current);
                None
            }
            ("ArrowDown", _) | ("ArrowRight", Some(true)) => rows.get(at + 1),
            ("ArrowUp", _) => rows[..at].last(),
            ("ArrowLeft", _) => rows[..at].iter().rfind(|row| contains(&row.path, &current)),
            ("Home", _) => rows.first(),
            ("End", _) => rows.last(),
            _ => return false,
        };
        if let Some(row) = next {
            self.current.set(row.path.clone());
        }
        true
    }
}

#[component]
pub fn FileTree() -> impl IntoView {
    let session = Session::current();
    let tree = Tree { session, current: RwSignal::default(), toggled: RwSignal::default() };
    let commands = Commands::new(tree.current);
    let all = Memo::new(move |_| rows(&session.contents.get(), &|folder| tree.is_open(folder)));
    let limit = RwSignal::new(PAGE);
    let shown =
        Memo::new(move |_| all.read().iter().take(limit.get()).cloned().collect::<Vec<_>>());
    let rest = move || all.read().len().saturating_sub(limit.get());

    let active = Memo::new(move |_| session.contents.read().active.clone().unwrap_or_default());
    Effect::new(move || tree.current.set(active.get()));
    // One row is always in the order of the Tab key.
    Effect::new(move || {
        let (rows, current) = (shown.get(), tree.current.get());
        let find =
            |path: &str| rows.iter().rfind(|row| row.path == path || contains(&row.path, path));
        let row = find(&current).or_else(|| find(&active.get_untracked())).or(rows.first());
        if let Some(row) = row.filter(|row| row.path != current) {
            tree.current.set(row.path.clone());
        }
    });
    let list = NodeRef::<html::Div>::new();
    let focus_current = move || {
        request_animation_frame(move || {
            let row = list
                .try_get_untracked()
                .flatten()
                .and_then(|list| list.query_selector("[aria-selected=true]").ok()?);
            _ = row.map(|row| row.unchecked_into::<HtmlElement>().focus());
        });
    };
    let on_renamed = Callback::new(move |path| {
        tree.current.set(path);
        focus_current();
    });
    let key_down = move |event: KeyboardEvent| {
        match event.key().as_str() {
            "F2" => commands.run(Command::Rename),
            "Delete" => {
                commands.run(Command::Delete);
                focus_current();
            }
            key if tree.press(key, &shown.get_untracked()) => focus_current(),
            _ => return,
        }
        event.prevent_default();
    };
    view! {
        <div class="file-tree">
            <div class="file-tree-head">
                <span class="caption">"Files"</span>
                <SearchButtons />
                {Command::ALL.map(|command| commands.button(command))}
            </div>
            <div class="file-tree-rows">
                <div node_ref=list role="tree" aria-label="Files of the project" on:keydown=key_down>
                    <For each=move || shown.get() key=Row::clone let:row>
                        <TreeRow tree row />
                    </For>
                </div>
                <button class="link" hidden=move || rest() == 0 on:click=move |_| *limit.write() += PAGE>
                    {move || format!("Show more ({} left)", rest())}
                </button>
            </div>
            <PathDialog path_prompt=commands.path_prompt on_renamed />
        </div>
    }
}

#[component]
fn TreeRow(tree: Tree, row: Row) -> impl IntoView {
    let session = tree.session;
    let Row { path, label, depth } = row;
    let is_folder = is_folder(&path);
    let path = StoredValue::new(path);
    let is_current = Memo::new(move |_| *tree.current.read() == *path.read_value());
    let is_open = move || is_folder.then(|| tree.is_open(&path.read_value()));
    let is_entry = move || session.contents.read().entry.as_ref() == Some(&path.read_value());
    let size = move || session.contents.read().file(&path.read_value())?.size;
    // A closed folder shows its files' problems.
    let most_severe = Memo::new(move |_| {
        let (report, path) =
            (session.report.get().filter(|_| is_open() != Some(true))?, path.read_value());
        let is_here = |other: &String| *other == *path || contains(&path, other);
        let here = report.problems.iter().filter(|it| it.path.as_ref().is_some_and(is_here));
        here.map(|problem| problem.severity).min().filter(|severity| *severity != Severity::Info)
    });
    let icon = move || match () {
        _ if is_folder => CHEVRON,
        _ if size().is_some() => icon::CARRIED,
        _ => icon::FILE,
    };
    let item = NodeRef::<html::Div>::new();
    Effect::new(move || {
        _ = item.get().filter(|_| is_current.get()).inspect(|it| scroll_into_view(it))
    });
    view! {
        <div
            node_ref=item
            role="treeitem"
            data-file=path.get_value()
            title=displayed(&path.read_value()).into_owned()
            tabindex=move || if is_current.get() { "0" } else { "-1" }
            {..leptos::attr::custom::custom_attribute("aria-level", (depth + 1).to_string())}
            aria-selected=move || is_current.get().to_string()
            aria-expanded=move || is_open().map(|is_open| is_open.to_string())
            style:padding-left=format!("{}px", 12 + 16 * depth)
            on:click=move |_| tree.activate(path.get_value())
        >
            <Icon path=Signal::derive(icon) />
            <span class="file-label">{label}</span>
            <small class:is-entry=is_entry>
                {move || if is_entry() { Some("entry".into()) } else { size().map(size_label) }}
            </small>
            {move || most_severe.get().map(|severity| view! { <SeverityMark severity /> })}
        </div>
    }
}
