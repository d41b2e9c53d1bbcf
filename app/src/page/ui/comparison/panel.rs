//! The panel of a comparison: its changes, and the two texts of the selected one.

use leptos::prelude::*;

use super::side_by_side::SideBySide;
use crate::glue::{ComparedText, TextPair};
use crate::page::comparison_commands::ComparisonCommands;
use crate::page::diagram_model::{Comparison, DiagramModel};
use crate::page::ui::change_list::{ChangeListView, ChangeSummary};
use crate::page::ui::icon::{self, Icon};
use crate::page::ui::pane_layout::{Pane, PaneLayout};

#[derive(Clone, Copy, PartialEq)]
enum Height {
    /// Only its head.
    Folded,
    Usual,
    Tall,
}

/// `choose_base` asks for another base.
#[component]
pub fn ComparisonPanel(#[prop(into)] choose_base: Callback<()>) -> impl IntoView {
    let comparison = DiagramModel::current().comparison;
    let id = Memo::new(move |_| comparison.id());
    move || id.get().map(|_| view! { <Panel comparison choose_base /> })
}

#[component]
fn Panel(comparison: Comparison, choose_base: Callback<()>) -> impl IntoView {
    let commands = ComparisonCommands::current();
    PaneLayout::show(PaneLayout::current(), Pane::Diagram, || {});
    let title = comparison.base.get_untracked().map(|(_, base)| base.title.clone());
    let height = RwSignal::new(Height::Usual);
    let is = move |wanted| height.get() == wanted;
    let toggle = move |to| height.set(if is(to) { Height::Usual } else { to });
    // A narrow window has room for the list or the texts.
    let shows_texts = RwSignal::new(false);
    let has_none = move || comparison.list().is_none_or(|it| it.rows.is_empty());
    let revert = Callback::new(move |key| commands.revert(key));
    view! {
        <section
            class="comparison"
            class:is-folded=move || is(Height::Folded)
            class:is-tall=move || is(Height::Tall)
            class:shows-texts=shows_texts
            aria-label="Comparison"
        >
            <div class="comparison-head">
                <h2>
                    <span>"Compared with "</span>
                    <button class="link" title="Compare with something else" on:click=move |_| choose_base.run(())>{title}</button>
                </h2>
                <ChangeSummary comparison />
                <div class="comparison-tools">
                    <button class="tool has-label texts-switch" aria-pressed=move || shows_texts.get().to_string() on:click=move |_| *shows_texts.write() ^= true>
                        "Differences"
                    </button>
                    <button class="tool has-label" disabled=has_none on:click=move |_| commands.copy_as_markdown()>
                        "Copy as Markdown"
                    </button>
                    <button class="tool" aria-label="Enlarge the comparison" title="Enlarge" aria-pressed=move || is(Height::Tall).to_string() on:click=move |_| toggle(Height::Tall)>
                        <Icon path=icon::FULL_SCREEN />
                    </button>
                    <button class="tool fold" aria-label="List of changes" title="Fold or unfold" aria-expanded=move || (!is(Height::Folded)).to_string() on:click=move |_| toggle(Height::Folded)>
                        <Icon path=icon::CHEVRON />
                    </button>
                    <button class="tool" aria-label="End the comparison" title="End the comparison" on:click=move |_| commands.end()>
                        <Icon path=icon::CLOSE />
                    </button>
                </div>
            </div>
            <div class="comparison-body" hidden=move || is(Height::Folded)>
                <ChangeListView comparison revert />
                <SideBySide texts=Signal::derive(move || texts(comparison)) />
            </div>
        </section>
    }
}

/// Those of the selected change, or else of the first, or else the drawn files.
fn texts(comparison: Comparison) -> Option<TextPair> {
    let (list, (_, base)) = (comparison.list()?, comparison.base.get()?);
    let row = comparison.selected.get().and_then(|it| list.rows.get(it));
    let files = row.or(list.rows.first()).map_or(&list.drawn, |it| &it.files);
    let label = |side: &str, path: &Option<String>| {
        format!("{side}: {}", path.as_deref().unwrap_or("no such file"))
    };
    let old_text = base.files.texts.iter().find(|it| Some(&it.name) == files.old.as_ref());
    Some(TextPair {
        old: ComparedText {
            label: label("Before", &files.old),
            path: None,
            text: old_text.map(|it| it.text.clone()).unwrap_or_default(),
            range: row.and_then(|it| it.old_range),
        },
        new: ComparedText {
            label: label("Now", &files.new),
            path: files.new.clone(),
            text: String::new(),
            range: row.and_then(|it| it.new_range),
        },
        subject: row.map(|it| it.key.clone()).unwrap_or_default(),
    })
}
