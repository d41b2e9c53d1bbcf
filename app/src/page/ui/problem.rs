//! Problems: one with its hints and fixes, the list of all, and their count.

use leptos::html;
use leptos::prelude::*;
use toscope_base::diagnostic::{Rule, Severity};
use toscope_base::source::Position;

use super::icon::{self, Icon, SeverityMark, severity_name};
use super::message_text::{MessageText, pluralize};
use super::pane_layout::{Pane, PaneLayout};
use crate::page::session::Session;
use crate::protocol::{Fix, Hint, Location, Problem};

/// The list grows by this many at a time, so that a flood does not hold up typing.
const PAGE: usize = 100;
const PARTLY_CHECKED: &str = "Not fully checked";

/// As a context, it lets problems offer their fixes.
#[derive(Clone, Copy)]
pub struct QuickFixes;

/// As a context, it shows the ways to supply an import's file. It is given the path or URL that
/// the file must have; one that is imported by name and version may have any.
#[derive(Clone, Copy)]
pub struct ImportOffers(pub Callback<Option<String>, AnyView>);

#[component]
pub fn ProblemList() -> impl IntoView {
    let session = Session::current();
    let limit = RwSignal::new(PAGE);
    let total = Memo::new(move |_| session.report.get().map_or(0, |it| it.problems.len()));
    let rest = move || total.get().saturating_sub(limit.get());
    let more = move || {
        view! {
            <li>
                <button class="link" on:click=move |_| *limit.write() += PAGE>
                    {move || format!("Show more ({} left)", rest())}
                </button>
            </li>
        }
    };
    let summary = Memo::new(move |_| summary(session));
    let is_clean = move || {
        let is_checked = session.report.read().is_some() && !is_unfinished(session);
        is_checked && session.failure.read().is_none() && total.get() == 0
    };
    view! {
        <div class="problems">
            <div class="problems-head">
                <h2>"Problems"</h2>
                <span role="status" aria-live="polite" class:is-clean=is_clean>
                    <Icon path=icon::CHECK />
                    {summary}
                </span>
            </div>
            <ul>
                {move || session.failure.get().map(|cause| view! { <Failure cause /> })}
                <For each=move || 0..total.get().min(limit.get()) key=|&index| index let:index>
                    <Row index />
                </For> {move || (rest() > 0).then(more)}
            </ul>
        </div>
    }
}

/// The number of the most severe problems, for where the list is hidden.
#[component]
pub fn ProblemBadge() -> impl IntoView {
    let session = Session::current();
    let most_severe = Memo::new(move |_| {
        let counts = [Severity::Error, Severity::Warning].map(|it| (it, count(session, it)));
        counts.into_iter().find(|&(_, count)| count > 0)
    });
    let badge = |(severity, count)| {
        view! {
            <SeverityMark severity />
            {count}
        }
    };
    let title = move || is_partly_checked(session).then_some(PARTLY_CHECKED);
    view! {
        <span class="problem-badge" title=title aria-live="polite" aria-atomic="true">
            {move || most_severe.get().map(badge)}
        </span>
    }
}

/// The count in words, as a button that opens the list.
#[component]
pub fn ProblemCount(is_open: RwSignal<bool>) -> impl IntoView {
    let session = Session::current();
    let most_severe = move || session.report.get()?.problems.iter().map(|it| it.severity).min();
    let is_clean = move || {
        most_severe().is_none() && session.failure.read().is_none() && !is_unfinished(session)
    };
    view! {
        <button
            class="tool has-label problem-count"
            class:is-clean=is_clean
            disabled=is_clean
            aria-expanded=move || (!is_clean()).then(|| is_open.get().to_string())
            on:click=move |_| *is_open.write() ^= true
        >
            <Icon path=icon::CHECK />
            {move || most_severe().map(|severity| view! { <SeverityMark severity attr:aria-hidden="true" /> })}
            <span aria-live="polite">{move || summary(session)}</span>
        </button>
    }
}

/// A click on it leads to its place in the text.
#[component]
pub fn ProblemCard(problem: Problem) -> impl IntoView {
    let session = Session::current();
    let panes = PaneLayout::current();
    let Problem { severity, rule, .. } = problem;
    let message = problem.message.clone();
    let hints =
        problem.hints.iter().map(|hint| view! { <HintLine hint=hint.clone() /> }).collect_view();
    let quick_fixes = use_context::<QuickFixes>();
    let fixes = problem.fixes.iter().filter(|_| quick_fixes.is_some());
    let fixes = fixes.map(|fix| view! { <FixButton fix=fix.clone() /> }).collect_view();
    let lacks_file = problem.missing.is_some() || rule == Rule::ImportNotLoaded;
    let offers = use_context::<ImportOffers>().filter(|_| lacks_file);
    let offers = offers.map(|ImportOffers(show)| show.run(problem.missing.clone()));
    let place = match (&problem.override_origin, problem.location()) {
        (Some(tried), _) => format!("({tried})"),
        (None, place) => place.map(|place| label(session, &place)).unwrap_or_default(),
    };
    let go = move |_| {
        let problem = problem.clone();
        let pane = Pane::of(&problem);
        PaneLayout::show(panes, pane, move || session.go_to_problem(&problem, true));
    };
    let is_explained = RwSignal::new(false);
    let explain = move |event: web_sys::MouseEvent| {
        event.stop_propagation();
        *is_explained.write() ^= true;
    };
    view! {
        // The button is for the keyboard; its click arrives here too.
        <div class="problem" on:click=go>
            <SeverityMark severity />
            <div>
                <button class="problem-message sentence">
                    <MessageText text=message />
                    " "
                    <span class="problem-place">{place}</span>
                </button>
                {hints}
                <div class="problem-actions">
                    {fixes}
                    {offers}
                    <button
                        class="problem-rule"
                        title="Explain this rule"
                        aria-expanded=move || is_explained.get().to_string()
                        on:click=explain
                    >
                        {rule.code()}
                        <Icon path=icon::CHEVRON />
                    </button>
                </div>
                {move || is_explained.get().then(|| view! { <ExplanationView rule /> })}
            </div>
        </div>
    }
}

#[component]
fn ExplanationView(rule: Rule) -> impl IntoView {
    let report = Session::current().report.get_untracked()?;
    let explanation = report.explanations.iter().find(|it| it.rule == rule)?.clone();
    let root = NodeRef::<html::Div>::new();
    root.on_load(|root| super::scroll::scroll_into_view(&root));
    Some(view! {
        // Its text can be selected without a jump to the problem.
        <div node_ref=root class="explanation" on:click=|event| event.stop_propagation()>
            <strong>{explanation.title}</strong>
            <p>
                <MessageText text=explanation.text />
            </p>
            <p class="problem-hint">{explanation.section}</p>
        </div>
    })
}

#[component]
fn Row(index: usize) -> impl IntoView {
    let session = Session::current();
    let problem = Memo::new(move |_| session.report.get()?.problems.get(index).cloned());
    let is_selected = Memo::new(move |_| {
        let subject = problem.with(|problem| problem.as_ref()?.subject.clone());
        subject.is_some() && *session.selection.read() == subject
    });
    let row = NodeRef::<html::Li>::new();
    Effect::new(move || {
        if let Some(row) = row.get().filter(|_| is_selected.get()) {
            // Of several problems with one subject, the first is brought into view.
            let previous = row.previous_element_sibling();
            if !previous.is_some_and(|it| it.class_list().contains("is-selected")) {
                super::scroll::scroll_into_view(&row);
            }
        }
    });
    view! {
        <li
            node_ref=row
            class:is-selected=is_selected
            data-problem=move || problem.with(|it| it.as_ref().map(|it| it.rule.code()))
            data-severity=move || {
                problem.with(|it| it.as_ref().map(|it| severity_name(it.severity)))
            }
        >
            {move || problem.get().map(|problem| view! { <ProblemCard problem /> })}
        </li>
    }
}

#[component]
fn HintLine(hint: Hint) -> impl IntoView {
    let session = Session::current();
    let panes = PaneLayout::current();
    let link = hint.place.map(|place| {
        let label = label(session, &place);
        let go = move |event: web_sys::MouseEvent| {
            event.stop_propagation();
            let place = place.clone();
            PaneLayout::show(panes, Pane::Text, move || session.go_to_location(&place, true));
        };
        view! {
            <button class="link" on:click=go>
                {label}
            </button>
        }
    });
    view! {
        <p class="problem-hint sentence">
            <MessageText text=hint.message />
            " "
            {link}
        </p>
    }
}

#[component]
fn FixButton(fix: Fix) -> impl IntoView {
    let session = Session::current();
    let apply = move |event: web_sys::MouseEvent| {
        event.stop_propagation();
        session.fix(&fix.changes);
    };
    view! {
        <button class="link sentence" on:click=apply>
            <MessageText text=fix.label />
        </button>
    }
}

#[component]
fn Failure(cause: String) -> impl IntoView {
    let session = Session::current();
    view! {
        <li class="failure">
            <p role="alert">
                {format!("The text could not be checked, since the worker stopped: {cause}. ")}
                "Your text is safe. If this goes on, reload the page."
            </p>
            <button class="link" on:click=move |_| session.analyze_again()>
                "Try again"
            </button>
        </li>
    }
}

/// It names the file too, unless the project has no other.
fn label(session: Session, Location { path, position, .. }: &Location) -> String {
    let Position { line, column } = position;
    match &session.contents.read_untracked().files[..] {
        [only] if only.path == *path => format!("{line}:{column}"),
        _ => format!("{}:{line}:{column}", crate::project::name_of(path)),
    }
}

fn count(session: Session, severity: Severity) -> usize {
    let report = session.report.get();
    report.map_or(0, |it| it.problems.iter().filter(|it| it.severity == severity).count())
}

/// Whether more problems may come: the analysis is overdue, or carried files are still being read.
fn is_unfinished(session: Session) -> bool {
    session.is_overdue.get()
        || session.report.read().as_ref().is_some_and(|report| report.digest_requests.is_some())
}

fn is_partly_checked(session: Session) -> bool {
    session.report.read().as_ref().is_some_and(|report| report.is_partly_checked())
}

fn summary(session: Session) -> String {
    let nouns =
        [(Severity::Error, "error"), (Severity::Warning, "warning"), (Severity::Info, "note")];
    let counts = nouns.into_iter().map(|(severity, noun)| (count(session, severity), noun));
    let parts: Vec<_> =
        counts.filter(|it| it.0 > 0).map(|(count, noun)| pluralize(count, noun)).collect();
    match () {
        _ if session.failure.read().is_some() => "Not checked".into(),
        _ if session.report.read().is_none() => "Checking…".into(),
        _ if parts.is_empty() && is_unfinished(session) => "Checking…".into(),
        _ if parts.is_empty() => "No problems".into(),
        _ if is_partly_checked(session) => format!("{PARTLY_CHECKED}: {}", parts.join(", ")),
        _ => parts.join(", "),
    }
}
