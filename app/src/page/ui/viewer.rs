//! All that an element shows: a bar, the diagram, and on request the text and its problems.

use leptos::html;
use leptos::prelude::*;

use super::change_list::{ChangeListView, ChangeSummary};
use super::diagram::{EmbeddedDiagram, EmbeddedPane, ViewChoice};
use super::icon::{self, Icon};
use super::inspector::DetailsCard;
use super::notice::NoticeArea;
use super::problem::ProblemCount;
use super::problem_list::ProblemList;
use crate::page::diagram_model::Comparison;
use crate::page::session::Session;
use crate::protocol::can_be_fetched;

#[derive(Clone, Copy, PartialEq)]
pub enum SourcePane {
    Hidden,
    Shown,
    Editable,
}

#[component]
pub fn ViewerFrame(
    embedded: EmbeddedDiagram,
    comparison: Comparison,
    source: SourcePane,
    editor_link: RwSignal<Option<String>>,
    is_busy: Signal<bool>,
    #[prop(into)] full_screen: Callback<()>,
) -> impl IntoView {
    let hides_problems = Session::current().hides_problems;
    let lists_problems = RwSignal::new(source == SourcePane::Editable);
    let is_compared = Memo::new(move |_| comparison.id().is_some());
    let changes = move || {
        view! {
            <details class="viewer-changes" open>
                <summary>
                    "Compared with " {move || comparison.base.get().map(|(_, it)| it.title.clone())} ": "
                    <ChangeSummary comparison />
                </summary>
                <ChangeListView comparison />
            </details>
        }
    };
    view! {
        <div class="viewer" data-busy=move || is_busy.get().to_string()>
            <div class="pane-head diagram-head">
                <ViewChoice />
                <ProblemCount is_open=lists_problems attr:hidden=move || hides_problems.get() />
                <a class="tool open-in-editor" href=editor_link hidden=move || editor_link.read().is_none() target="_blank" rel="noopener" title="Open in editor">
                    <span>"Open in editor"</span>
                    <Icon path=icon::LEAVE />
                </a>
                <button class="tool full-screen" aria-label="Full screen" title="Full screen" on:click=move |_| full_screen.run(())>
                    <Icon path=icon::FULL_SCREEN />
                </button>
            </div>
            <div class="viewer-body">
                {(source != SourcePane::Hidden).then(Text)}
                <EmbeddedPane embedded>
                    <DetailsCard />
                </EmbeddedPane>
            </div>
            {move || is_compared.get().then(changes)}
            <div class="viewer-problems" hidden=move || !lists_problems.get() || hides_problems.get()>
                <ProblemList />
            </div>
            <NoticeArea />
        </div>
    }
}

/// The reader's ways to supply the file of an import, for as long as the element is shown.
#[component]
pub fn ViewerImportActions(
    wanted: Option<String>,
    fetch: Callback<String>,
    add: Callback<Option<String>>,
) -> impl IntoView {
    let fetch_button = wanted.clone().filter(|it| can_be_fetched(it)).map(|url| {
        let fetch = move |event: web_sys::MouseEvent| {
            event.stop_propagation();
            fetch.run(url.clone());
        };
        view! { <button class="link" on:click=fetch>"Fetch it"</button> }
    });
    let add = move |event: web_sys::MouseEvent| {
        event.stop_propagation();
        add.run(wanted.clone());
    };
    view! {
        {fetch_button}
        <button class="link" on:click=add>"Add the file…"</button>
    }
}

#[component]
fn Text() -> impl IntoView {
    let session = Session::current();
    let parent = NodeRef::<html::Div>::new();
    parent.on_load(move |parent| session.editor().attach(&parent));
    // A problem or a substitution may have led to another file.
    let tabs = move || {
        let contents = session.contents.get();
        let tab = |path: &String| {
            let is_active = contents.active.as_ref() == Some(path);
            let (name, path) = (path.rsplit('/').next().map(str::to_owned), path.clone());
            view! {
                <button class="tool has-label" aria-pressed=is_active.to_string() on:click=move |_| session.open_tab(&path)>
                    {name}
                </button>
            }
        };
        contents.tabs.iter().filter(|_| contents.tabs.len() > 1).map(tab).collect_view()
    };
    view! {
        <div class="viewer-text">
            <div class="viewer-files">{tabs}</div>
            <div node_ref=parent class="editor"></div>
        </div>
    }
}
