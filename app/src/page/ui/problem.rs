//! A problem with its hints and fixes, and the count of all.

use std::sync::Arc;

use leptos::html;
use leptos::prelude::*;
use toscope_base::diagnostic::{Rule, Severity};
use toscope_base::source::Position;

use super::icon::{self, Icon, SeverityMark};
use super::message_text::{MessageText, pluralize};
use super::pane_layout::{Pane, PaneLayout};
use crate::page::session::Session;
use crate::protocol::{Fix, Hint, Location, Problem, Report};

const PARTLY_CHECKED: &str = "Not fully checked";

/// As a context, it lets problems offer their fixes.
#[derive(Clone, Copy)]
pub struct QuickFixes;

/// As a context, it shows the ways to supply the file whose absence a problem tells of.
#[derive(Clone, Copy)]
pub struct ImportOffers(pub Callback<Problem, AnyView>);

/// As a context, the report whose problems a list shows.
#[derive(Clone, Copy)]
pub(super) struct ListedReport(pub Signal<Option<Arc<Report>>>);

/// The number of the most severe problems, for where the list is hidden.
#[component]
pub fn ProblemBadge() -> impl IntoView {
    let session = Session::current();
    let most_severe = Memo::new(move |_| {
        let report = session.report.get();
        let counts =
            [Severity::Error, Severity::Warning].map(|it| (it, count(report.as_deref(), it)));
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
            <span aria-live="polite">{move || summary(session, session.report.get().as_deref())}</span>
        </button>
    }
}

/// A click on it leads to its place in the text. Its children are further actions.
#[component]
pub fn ProblemCard(
    problem: Problem,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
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
    let offers = offers.map(|ImportOffers(show)| show.run(problem.clone()));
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
                    {children.map(|children| children())}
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
    let listed = use_context::<ListedReport>().map(|ListedReport(report)| report.get_untracked());
    let report = listed.unwrap_or_else(|| Session::current().report.get_untracked())?;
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

/// It names the file too, unless the project has no other, and in full if another has its name.
fn label(session: Session, Location { path, position, .. }: &Location) -> String {
    let Position { line, column } = position;
    match &session.contents.read_untracked().files[..] {
        [only] if only.path == *path => format!("{line}:{column}"),
        files => {
            let name = crate::project::name_of(path);
            let is_namesake = |other: &str| other != path && crate::project::name_of(other) == name;
            let is_ambiguous = files.iter().any(|file| is_namesake(&file.path));
            format!("{}:{line}:{column}", if is_ambiguous { path.as_str() } else { name })
        }
    }
}

fn count(report: Option<&Report>, severity: Severity) -> usize {
    report.map_or(0, |it| it.problems.iter().filter(|it| it.severity == severity).count())
}

/// Whether more problems may come: the analysis is overdue, or carried files are still being read.
pub(super) fn is_unfinished(session: Session) -> bool {
    session.is_overdue.get()
        || session.report.read().as_ref().is_some_and(|report| report.digest_requests.is_some())
}

fn is_partly_checked(session: Session) -> bool {
    session.report.read().as_ref().is_some_and(|report| report.is_partly_checked())
}

pub(super) fn summary(session: Session, report: Option<&Report>) -> String {
    let nouns =
        [(Severity::Error, "error"), (Severity::Warning, "warning"), (Severity::Info, "note")];
    let counts = nouns.into_iter().map(|(severity, noun)| (count(report, severity), noun));
    let parts: Vec<_> =
        counts.filter(|it| it.0 > 0).map(|(count, noun)| pluralize(count, noun)).collect();
    match () {
        _ if session.failure.read().is_some() => "Not checked".into(),
        _ if report.is_none() => "Checking…".into(),
        _ if parts.is_empty() && is_unfinished(session) => "Checking…".into(),
        _ if parts.is_empty() => "No problems".into(),
        _ if report.is_some_and(Report::is_partly_checked) => {
            format!("{PARTLY_CHECKED}: {}", parts.join(", "))
        }
        _ => parts.join(", "),
    }
}
