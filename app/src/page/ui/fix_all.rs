//! The button "Fix all of this kind".

use std::collections::BTreeSet;

use leptos::prelude::*;
use toscope_base::diagnostic::Rule;

use super::problem::ListedReport;
use crate::page::notices::Notices;
use crate::page::session::Session;
use crate::protocol::{FixAll, Problem, Report};

/// As a context, it lets the list offer the button. The element's worker could not answer it.
#[derive(Clone, Copy)]
pub struct BulkFixes;

/// Shown where the list has several problems of the rule that it would fix.
#[component]
pub fn FixAllButton(rule: Rule, with_unsafe: bool) -> impl IntoView {
    use_context::<BulkFixes>()?;
    let (session, notices) = (Session::current(), Notices::current());
    let ListedReport(report) = expect_context();
    let count =
        Memo::new(move |_| report.get().map_or(0, |it| fixable(&it, rule, with_unsafe).count()));
    let fix = move |event: web_sys::MouseEvent| {
        event.stop_propagation();
        let Some(report) = report.get_untracked() else { return };
        let paths = fixable(&report, rule, with_unsafe).filter_map(|it| it.path.clone());
        let paths = BTreeSet::from_iter(paths).into_iter().collect();
        session.fix_all(FixAll { rule, with_unsafe, paths }, move |refusal| {
            if let Some(refusal) = refusal {
                notices.warn(format!("Nothing was fixed: {}.", refusal.message));
            }
        });
    };
    let title = move || match with_unsafe {
        true => format!("{} fixes, with guesses among them. You are asked first.", count.get()),
        false => format!("{} safe fixes, as one step of undo", count.get()),
    };
    let label = if with_unsafe { "Fix all of this kind…" } else { "Fix all of this kind" };
    let button = move || view! { <button class="link" title=title on:click=fix>{label}</button> };
    let is_shown = Memo::new(move |_| count.get() > 1);
    Some(move || is_shown.get().then(button))
}

fn fixable(report: &Report, rule: Rule, with_unsafe: bool) -> impl Iterator<Item = &Problem> {
    let of_rule = report.problems.iter().filter(move |it| it.rule == rule);
    of_rule.filter(move |it| it.fixes.iter().any(|fix| fix.is_bulk && (fix.is_safe || with_unsafe)))
}
