//! The dialog that shows an upgrade before it is made, and the strip that lists what it has left.

use std::sync::Arc;

use leptos::prelude::*;
use toscope_core::UpgradeTarget;

use super::comparison::SideBySide;
use super::dialog::Dialog;
use super::icon::{self, Icon};
use super::message_text::{MessageText, pluralize};
use super::pane_layout::{Pane, PaneLayout};
use crate::glue::{ComparedText, TextPair};
use crate::page::session::Session;
use crate::page::upgrades::Upgrades;
use crate::protocol::queries::upgrade::{ManualStep, UpgradePreview};

/// A list names no more than this.
const MAX_LISTED: usize = 200;

/// There while the drawn file is of an earlier version.
#[component]
pub fn UpgradeLink() -> impl IntoView {
    let upgrades = Upgrades::current();
    view! {
        <button class="link upgrade-link" title="Move to a later version of TOSCA" hidden=move || upgrades.targets().is_empty() on:click=move |_| upgrades.open()>
            "Upgrade…"
        </button>
    }
}

#[component]
pub fn UpgradeDialog() -> impl IntoView {
    let upgrades = Upgrades::current();
    let is_open = Memo::new(move |_| upgrades.target.read().is_some());
    view! {
        <Dialog title="Upgrade" is_open on_cancel=move || upgrades.close()>
            {move || is_open.get().then(|| view! { <Content /> })}
        </Dialog>
    }
}

#[component]
fn Content() -> impl IntoView {
    let upgrades = Upgrades::current();
    let choice = move |target: UpgradeTarget| {
        view! {
            <label>
                <input type="radio" name="upgrade-target" prop:checked=move || upgrades.target.get() == Some(target) on:change=move |_| upgrades.choose(target) />
                {format!("TOSCA {target}")}
            </label>
        }
    };
    let body = move || match upgrades.preview.get() {
        None => view! { <p class="upgrade-verdict" role="status">"Working it out…"</p> }.into_any(),
        Some(Err(cause)) => {
            view! { <p class="upgrade-verdict is-warning" role="status">{cause}</p> }.into_any()
        }
        Some(Ok(preview)) => view! { <Preview preview /> }.into_any(),
    };
    let count = move || upgrades.preview.get().and_then(Result::ok).map_or(0, |it| it.files.len());
    view! {
        <div class="upgrade">
            <div class="upgrade-targets" role="radiogroup" aria-label="Version">
                <span>"To"</span>
                {[UpgradeTarget::V1_3, UpgradeTarget::V2_0].map(choice)}
            </div>
            {body}
            <div class="dialog-actions">
                <p class="about">"Comments and layout stay. One undo takes it all back."</p>
                <button class="button" on:click=move |_| upgrades.close()>"Cancel"</button>
                <button class="button is-primary" disabled=move || count() == 0 on:click=move |_| upgrades.apply()>
                    {move || if count() > 1 { format!("Upgrade {} files", count()) } else { "Upgrade".into() }}
                </button>
            </div>
        </div>
    }
}

#[component]
fn Preview(preview: Arc<UpgradePreview>) -> impl IntoView {
    let UpgradePreview { files, steps, libraries, refused } = &*preview;
    let shown = RwSignal::new(files.first().map(|it| it.path.clone()));
    let step = RwSignal::new(None::<ManualStep>);
    let file = move |path: String| {
        let path = StoredValue::new(path);
        let show = move |_| {
            shown.set(Some(path.get_value()));
            step.set(None);
        };
        view! {
            <li>
                <button aria-current=move || (shown.get() == Some(path.get_value())).then_some("true") on:click=show>
                    {path.get_value()}
                </button>
            </li>
        }
    };
    let show_step = Callback::new(move |chosen: ManualStep| {
        shown.set(Some(chosen.before.path.clone()));
        step.set(Some(chosen));
    });
    let line = |text: String| view! { <li><MessageText text /></li> };
    let refusals = refused.iter().map(|(path, reason)| line(format!("`{path}`: {reason}")));
    let sections = [
        section(
            "Left to do by hand",
            steps.iter().map(|it| view! { <Step step=it.clone() show=show_step /> }),
        ),
        section("Cannot be upgraded", refusals),
        section("Files", files.iter().map(|it| file(it.path.clone()))),
        section("Libraries, left alone", libraries.iter().map(|it| line(format!("`{it}`")))),
    ];
    let is_whole = steps.is_empty() && refused.is_empty();
    let (verdict, has_files) = (verdict(&preview), !files.is_empty());
    let of = preview.clone();
    let texts = Signal::derive(move || texts(&of, &shown.get()?, step.get()));
    view! {
        <p class="upgrade-verdict" class:is-warning=!is_whole class:is-good=is_whole role="status">{verdict}</p>
        <div class="upgrade-preview" class:has-files=has_files>
            <div class="upgrade-lists">{sections}</div>
            {has_files.then(|| view! { <SideBySide texts /> })}
        </div>
    }
}

fn section(
    title: &'static str,
    items: impl ExactSizeIterator<Item: IntoView + 'static>,
) -> Option<AnyView> {
    let count = items.len();
    let rest = count
        .checked_sub(MAX_LISTED)
        .filter(|&it| it > 0)
        .map(|it| view! { <li>{format!("and {it} more")}</li> });
    let items: Vec<_> = items.take(MAX_LISTED).map(|it| it.into_view().into_any()).collect();
    (count > 0).then(|| view! { <h3 class="caption">{format!("{title} ({count})")}</h3> <ul aria-label=title>{items}{rest}</ul> }.into_any())
}

fn verdict(UpgradePreview { files, steps, refused, .. }: &UpgradePreview) -> String {
    match (files.len(), steps.len()) {
        (0, _) if refused.is_empty() => {
            "There is nothing to change: the project is at this version.".into()
        }
        (0, _) => "Nothing can be upgraded to this version.".into(),
        (_, 0) => {
            "The result has been checked and compared with the original, and means the same.".into()
        }
        (_, count) => format!(
            "The result means the same as the original, but for {} that you must see to.",
            pluralize(count, "thing")
        ),
    }
}

fn texts(preview: &UpgradePreview, path: &str, step: Option<ManualStep>) -> Option<TextPair> {
    let file = preview.files.iter().find(|it| it.path == path)?;
    let side = |label: &str, text: &str, range| ComparedText {
        label: format!("{label}: {path}"),
        path: None,
        text: text.into(),
        range,
    };
    Some(TextPair {
        old: side("Now", &file.before, step.as_ref().map(|it| it.before.range)),
        new: side("Upgraded", &file.after, step.as_ref().map(|it| it.after.range)),
        subject: step.map(|it| it.before.range.from.to_string()).unwrap_or_default(),
    })
}

#[component]
fn Step(step: ManualStep, show: Callback<ManualStep>) -> impl IntoView {
    let ManualStep { problem, advice, after, .. } = step.clone();
    view! {
        <li class="manual-step">
            <button on:click=move |_| show.run(step.clone())>
                <span><MessageText text=problem /></span>
                <small><MessageText text=advice /></small>
                <small class="place">{format!("{}:{}", after.path, after.position.line)}</small>
            </button>
        </li>
    }
}

/// Stays after an upgrade until it is dismissed, since the text keeps no note of these.
#[component]
pub fn ManualSteps() -> impl IntoView {
    let (upgrades, session, panes) =
        (Upgrades::current(), Session::current(), PaneLayout::current());
    let show = Callback::new(move |step: ManualStep| {
        PaneLayout::show(panes, Pane::Text, move || session.go_to_location(&step.after, true));
    });
    move || {
        let steps = Some(upgrades.left.get()).filter(|it| !it.is_empty())?;
        let title =
            format!("The upgrade has left {} to do by hand", pluralize(steps.len(), "thing"));
        let steps = steps.into_iter().take(MAX_LISTED).map(|step| view! { <Step step show /> });
        Some(view! {
            <section class="banner is-warning manual-steps" aria-label="Left to do by hand">
                <details open>
                    <summary>{title}</summary>
                    <ul>{steps.collect_view()}</ul>
                </details>
                <button class="tool" aria-label="Hide this" on:click=move |_| upgrades.left.set(Vec::new())>
                    <Icon path=icon::CLOSE />
                </button>
            </section>
        })
    }
}
