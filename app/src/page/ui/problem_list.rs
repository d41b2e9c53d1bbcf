//! The list of problems, of one template or of many.

use std::collections::HashSet;
use std::sync::Arc;

use leptos::context::Provider;
use leptos::html;
use leptos::prelude::*;

use super::fix_all::FixAllButton;
use super::icon::{self, Icon, SeverityMark, severity_name};
use super::problem::{ListedReport, ProblemCard, is_unfinished, summary};
use crate::page::session::Session;
use crate::problem_rows::{Disclosure, Entry, Group, Grouping, Heading, Repeats, Row, rows};
use crate::protocol::Report;

/// The list grows by this many at a time, so that a flood does not hold up typing.
const PAGE: usize = 100;

type Toggled = RwSignal<HashSet<Disclosure>>;

/// Its children are further controls in its head.
#[component]
pub fn ProblemList(
    /// Whose problems and explanations to show, if not those of the template in front.
    #[prop(optional)]
    report: Option<Signal<Option<Arc<Report>>>>,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let session = Session::current();
    let report = report.unwrap_or(session.report.into());
    let (grouping, toggled) = (RwSignal::new(None), Toggled::default());
    let rows = Memo::new(move |_| {
        let rows = |report: Arc<Report>| rows(&report.problems, grouping.get(), &toggled.read());
        report.get().map(rows).unwrap_or_default()
    });
    let limit = RwSignal::new(PAGE);
    let total = Memo::new(move |_| rows.read().len());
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
    let summary = Memo::new(move |_| summary(session, report.get().as_deref()));
    let is_clean = move || {
        let is_checked = report.read().is_some() && !is_unfinished(session);
        is_checked && session.failure.read().is_none() && total.get() == 0
    };
    let can_group =
        move || grouping.read().is_some() || report.get().is_some_and(|it| it.problems.len() > 1);
    view! {
        <div class="problems">
            <div class="problems-head">
                <h2>"Problems"</h2>
                <span role="status" aria-live="polite" class:is-clean=is_clean>
                    <Icon path=icon::CHECK />
                    {summary}
                </span>
                {children.map(|children| children())}
                <div class="problems-grouping" hidden=move || !can_group() || total.get() == 0>
                    <GroupingButton grouping by=Grouping::Rule noun="rule" />
                    <GroupingButton grouping by=Grouping::File noun="file" />
                </div>
            </div>
            <ul>
                {move || session.failure.get().map(|cause| view! { <Failure cause /> })}
                <Provider value=ListedReport(report)>
                    <For each=move || 0..total.get().min(limit.get()) key=|&index| index let:index>
                        <RowView row=Memo::new(move |_| rows.read().get(index).cloned()) toggled />
                    </For>
                </Provider>
                {move || (rest() > 0).then(more)}
            </ul>
        </div>
    }
}

#[component]
fn GroupingButton(
    grouping: RwSignal<Option<Grouping>>,
    by: Grouping,
    noun: &'static str,
) -> impl IntoView {
    let is_chosen = move || grouping.get() == Some(by);
    view! {
        <button
            class="tool has-label"
            aria-label=format!("Group by {noun}")
            aria-pressed=move || is_chosen().to_string()
            on:click=move |_| grouping.set((!is_chosen()).then_some(by))
        >
            {format!("By {noun}")}
        </button>
    }
}

/// A row keeps its elements while it keeps its kind, so that a button keeps the focus.
#[component]
fn RowView(row: Memo<Option<Row>>, toggled: Toggled) -> impl IntoView {
    let heading = Memo::new(move |_| match row.get()? {
        Row::Heading(heading) => Some(heading),
        Row::Entry(_) => None,
    });
    let entry = Memo::new(move |_| match row.get()? {
        Row::Entry(entry) => Some(entry),
        Row::Heading(_) => None,
    });
    let is_heading = Memo::new(move |_| heading.read().is_some());
    move || match is_heading.get() {
        true => view! { <HeadingRow heading toggled /> }.into_any(),
        false => view! { <EntryRow entry toggled /> }.into_any(),
    }
}

#[component]
fn HeadingRow(heading: Memo<Option<Heading>>, toggled: Toggled) -> impl IntoView {
    let content = |Heading { group, severity, count, .. }| {
        let title = match group {
            Group::Rule(rule) => rule.code().to_owned(),
            Group::File(Some(path)) => toscope_base::diagnostic::without_credentials(&path).into(),
            Group::File(None) => "Not in a file".to_owned(),
        };
        view! {
            <span class="problem-group-title">{title}</span>
            <SeverityMark severity />
            <span class="problem-place">{count}</span>
        }
    };
    view! {
        <li class="problem-group">
            <button
                class="problem-disclosure"
                aria-expanded=move || heading.get().is_some_and(|it| it.is_open).to_string()
                on:click=move |_| toggle(toggled, heading.get().map(|it| Disclosure::Group(it.group)))
            >
                <Icon path=icon::CHEVRON />
                {move || heading.get().map(content)}
            </button>
        </li>
    }
}

#[component]
fn EntryRow(entry: Memo<Option<Entry>>, toggled: Toggled) -> impl IntoView {
    let (session, ListedReport(report)) = (Session::current(), expect_context());
    let problem =
        Memo::new(move |_| report.get()?.problems.get(entry.read().as_ref()?.problems[0]).cloned());
    let repeats = Memo::new(move |_| entry.read().as_ref()?.repeats.clone());
    let has_repeats = Memo::new(move |_| repeats.read().is_some());
    let is_repeat = Memo::new(move |_| entry.read().as_ref().is_some_and(|it| it.is_repeat));
    let is_selected = Memo::new(move |_| {
        let (Some(report), Some(entry)) = (report.get(), entry.get()) else { return false };
        let mut subjects =
            entry.problems.iter().filter_map(|&it| report.problems.get(it)?.subject.as_ref());
        let selection = session.drawn_selection();
        subjects.any(|subject| selection.as_ref() == Some(subject))
    });
    let row = NodeRef::<html::Li>::new();
    Effect::new(move || {
        if let Some(row) = row.get().filter(|_| is_selected.get()) {
            // Of several problems with one subject, the gravest is brought into view, unless the
            // user has just chosen another.
            let list = row.parent_element().filter(|it| it.matches(":hover") != Ok(true));
            let first = list.and_then(|it| it.query_selector(".is-selected").ok()?);
            if first.is_some_and(|first| first.is_same_node(Some(&row))) {
                super::scroll::scroll_into_view(&row);
            }
        }
    });
    let card = move |problem: crate::protocol::Problem| {
        let fix = problem.fixes.iter().find(|fix| fix.is_bulk && !is_repeat.get());
        let kind = fix.map(|fix| (problem.rule, !fix.is_safe));
        view! {
            <ProblemCard problem>
                {kind.map(|(rule, with_unsafe)| view! { <FixAllButton rule with_unsafe /> })}
            </ProblemCard>
        }
    };
    view! {
        <li
            node_ref=row
            class:is-selected=is_selected
            class:is-repeat=is_repeat
            data-problem=move || problem.with(|it| it.as_ref().map(|it| it.rule.code()))
            data-severity=move || {
                problem.with(|it| it.as_ref().map(|it| severity_name(it.severity)))
            }
        >
            {move || problem.get().map(card)}
            {move || has_repeats.get().then(|| view! { <RepeatsButton repeats toggled /> })}
        </li>
    }
}

#[component]
fn RepeatsButton(repeats: Memo<Option<Repeats>>, toggled: Toggled) -> impl IntoView {
    view! {
        <button
            class="problem-disclosure problem-repeats"
            aria-expanded=move || repeats.get().is_some_and(|it| it.is_open).to_string()
            on:click=move |_| toggle(toggled, repeats.get().map(|it| it.disclosure))
        >
            <Icon path=icon::CHEVRON />
            {move || repeats.get().map(|it| format!("{} like this", it.count))}
        </button>
    }
}

fn toggle(toggled: Toggled, disclosure: Option<Disclosure>) {
    let mut toggled = toggled.write();
    let added = disclosure.filter(|it| !toggled.remove(it));
    toggled.extend(added);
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
