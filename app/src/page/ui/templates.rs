//! The list of a project's templates with their problem counts, and the button that shows it.

use leptos::html;
use leptos::prelude::*;
use toscope_base::diagnostic::{Severity, displayed};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, KeyboardEvent};

use super::icon::{self, Icon, SeverityMark};
use super::pane_layout::{Pane, PaneLayout};
use super::problem::summary;
use super::scroll::scroll_into_view;
use crate::page::project_check::ProjectCheck;
use crate::page::session::Session;
use crate::project::{folder_of, name_of};
use crate::protocol::ProblemCounts;

/// A list grows by this many rows at a time.
const PAGE: usize = 200;
/// As in `templates.css`.
const NARROW: &str = "(width <= 840px)";

#[component]
pub fn TemplatesButton() -> impl IntoView {
    let ProjectCheck { has_several, lists_templates, .. } = ProjectCheck::current();
    view! {
        <button
            class="tool"
            aria-label="Templates"
            title="Templates of this project"
            aria-expanded=move || lists_templates.get().to_string()
            hidden=move || !has_several.get()
            on:click=move |_| *lists_templates.write() ^= true
        >
            <Icon path=icon::LIST />
        </button>
    }
}

#[component]
pub fn TemplateList() -> impl IntoView {
    let check = ProjectCheck::current();
    let is_shown = Memo::new(move |_| check.lists_templates.get() && check.has_several.get());
    move || is_shown.get().then(|| view! { <Sidebar /> })
}

#[component]
fn Sidebar() -> impl IntoView {
    let (session, check) = (Session::current(), ProjectCheck::current());
    let panes = PaneLayout::current();
    Effect::new(move |earlier: Option<()>| {
        _ = panes.map(|panes| panes.tab.track());
        _ = earlier.map(|()| give_way(check));
    });
    let list_problems = move |_| {
        check.is_whole.set(true);
        PaneLayout::show(panes, Pane::Text, || ());
    };
    let state = move || {
        if let Some(cause) = check.failure.get() {
            return format!("Not checked, since the worker stopped: {cause}.");
        }
        match (check.progress.get(), check.roots.read().len()) {
            (None, _) => summary(session, check.findings.get().as_deref()),
            (Some(0), _) => "Checking…".into(),
            (Some(done), all) => format!("Checking… {done} of {all}"),
        }
    };
    let has_archives = move || {
        session
            .contents
            .read()
            .files
            .iter()
            .any(|it| it.path.to_ascii_lowercase().ends_with(".csar"))
    };
    let has_problems = move || check.findings.get().is_some_and(|it| !it.problems.is_empty());
    view! {
        <section
            class="templates"
            aria-label="Templates"
            aria-busy=move || check.progress.read().is_some().to_string()
        >
            <div class="pane-head">
                <h2>"Templates"</h2>
                <button
                    class="tool"
                    aria-label="Close the list of templates"
                    on:click=move |_| check.lists_templates.set(false)
                >
                    <Icon path=icon::CLOSE />
                </button>
            </div>
            <p class="templates-summary">
                <span>{state}</span>
                <button class="link" hidden=move || !has_problems() on:click=list_problems>
                    "List them"
                </button>
                <button
                    class="link"
                    hidden=move || check.failure.read().is_none()
                    on:click=move |_| check.try_again()
                >
                    "Check again"
                </button>
            </p>
            <div class="templates-rows">
                <Rows are_libraries=false />
                <Rows are_libraries=true />
                <p hidden=move || !has_archives()>"A zipped CSAR is checked when you open it by itself."</p>
            </div>
        </section>
    }
}

#[component]
fn Rows(are_libraries: bool) -> impl IntoView {
    let check = ProjectCheck::current();
    let roots = Memo::new(move |_| {
        let roots = check.roots.read();
        roots.iter().filter(|it| it.is_library == are_libraries).cloned().collect::<Vec<_>>()
    });
    let limit = RwSignal::new(PAGE);
    let rest = move || roots.read().len().saturating_sub(limit.get());
    let shown = move || {
        let roots = roots.read();
        let places = roots.iter().take(limit.get()).enumerate();
        places.map(|(index, it)| (index, it.path.clone(), it.entry.clone())).collect::<Vec<_>>()
    };
    let row = move |(index, path, entry): (usize, String, String)| {
        let counts = Memo::new(move |_| roots.read().get(index)?.counts);
        view! { <Row path entry counts /> }
    };
    let label = if are_libraries { "Libraries" } else { "Templates" };
    view! {
        <div hidden=move || roots.read().is_empty()>
            {are_libraries.then(|| view! { <h3 class="caption">{label}</h3> })}
            <ul aria-label=label on:keydown=move_focus>
                <For each=shown key=Clone::clone children=row />
            </ul>
            <button class="link" hidden=move || rest() == 0 on:click=move |_| *limit.write() += PAGE>
                {move || format!("Show more ({} left)", rest())}
            </button>
        </div>
    }
}

#[component]
fn Row(path: String, entry: String, counts: Memo<Option<ProblemCounts>>) -> impl IntoView {
    let (session, check) = (Session::current(), ProjectCheck::current());
    let entry = StoredValue::new(entry);
    let is_shown = Memo::new(move |_| {
        session.report.read().as_ref().is_some_and(|it| it.drawn == *entry.read_value())
    });
    let item = NodeRef::<html::Li>::new();
    Effect::new(move || {
        _ = item.get().filter(|_| is_shown.get()).inspect(|it| scroll_into_view(it))
    });
    let open = move |_| {
        session.override_entry(Some(entry.get_value()));
        give_way(check);
    };
    let count = |severity, count: usize| {
        (count > 0).then(|| view! { <span>{count} <SeverityMark severity /></span> })
    };
    let marks = move || {
        match counts.get()? {
        ProblemCounts { errors: 0, warnings: 0 } => Some(
            view! { <span role="img" aria-label="no errors or warnings"><Icon path=icon::CHECK /></span> }
                .into_any(),
        ),
        ProblemCounts { errors, warnings } => {
            Some((count(Severity::Error, errors), count(Severity::Warning, warnings)).into_any())
        }
    }
    };
    let (name, title) = (name_of(&path).to_owned(), displayed(&path).into_owned());
    let folder = folder_of(&path).trim_end_matches('/').to_owned();
    view! {
        <li node_ref=item data-template=path>
            <button title=title aria-current=move || is_shown.get().then_some("true") on:click=open>
                <span class="template-name">{name}</span>
                <span class="template-counts">{marks}</span>
                <small><bdi>{folder}</bdi></small>
            </button>
        </li>
    }
}

/// In a narrow window the list covers the panes, so it closes when one of them is wanted.
pub fn give_way(check: ProjectCheck) {
    if window().match_media(NARROW).ok().flatten().is_some_and(|it| it.matches()) {
        check.lists_templates.set(false);
    }
}

fn move_focus(event: KeyboardEvent) {
    let row = event_target::<Element>(&event).parent_element();
    let next = match event.key().as_str() {
        "ArrowDown" => row.and_then(|it| it.next_element_sibling()),
        "ArrowUp" => row.and_then(|it| it.previous_element_sibling()),
        _ => return,
    };
    event.prevent_default();
    if let Some(button) = next.and_then(|it| it.first_element_child()) {
        _ = button.unchecked_into::<HtmlElement>().focus();
    }
}
