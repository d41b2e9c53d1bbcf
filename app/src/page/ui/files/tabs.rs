//! The head of the text pane: the open files, and the tree of all when it is asked for.

use leptos::html;
use leptos::prelude::*;
use toscope_base::diagnostic::displayed;

use super::icon;
use super::tree::FileTree;
use crate::page::session::Session;
use crate::page::ui::icon::{CLOSE, Icon};
use crate::page::ui::scroll;
use crate::page::ui::upgrade::UpgradeLink;
use crate::project::name_of;
use crate::protocol::is_read_only;

#[component]
pub fn FileHead() -> impl IntoView {
    let session = Session::current();
    let tabs = Memo::new(move |_| session.contents.read().tabs.clone());
    let has_several = Memo::new(move |_| session.contents.read().files.len() > 1);
    let shows_tree = RwSignal::new(false);
    Effect::new(move || {
        session.loads.track();
        shows_tree.set(has_several.get_untracked());
    });
    let about = move || {
        let contents = session.contents.get();
        let dialect = session.report.get().and_then(|report| {
            let all = [&[report.dialect.clone()?], &report.profiles[..]].concat();
            // Several tabs leave room for one.
            if contents.tabs.len() > 1 { all.last().cloned() } else { Some(all.join(" · ")) }
        });
        match (contents.active.as_deref(), contents.active_file()) {
            (Some(path), _) if is_read_only(path) => Some("Read-only".into()),
            (_, Some(file)) if file.encoding.is_some() => file.encoding.clone(),
            _ => dialect,
        }
    };
    view! {
        <div class="pane-head file-head" class:has-tabs=move || { tabs.read().len() > 1 }>
            <h2 class="visually-hidden">{move || displayed(session.contents.read().active.as_deref().unwrap_or("Text")).into_owned()}</h2>
            <button
                class="tool"
                aria-label="Files"
                title="Files"
                aria-expanded=move || shows_tree.get().to_string()
                on:click=move |_| *shows_tree.write() ^= true
            >
                <Icon path=icon::FOLDER />
            </button>
            <ul class="file-tabs" aria-label="Tabs">
                <For each=move || tabs.get() key=String::clone let:path>
                    <Tab path />
                </For>
            </ul>
            <span>{about}</span>
            <UpgradeLink />
        </div>
        {move || shows_tree.get().then(|| view! { <FileTree /> })}
    }
}

#[component]
fn Tab(path: String) -> impl IntoView {
    let session = Session::current();
    let name = name_of(&path).trim_start_matches("built-in:").to_owned();
    let lock = is_read_only(&path).then(|| view! { <Icon path=icon::LOCK /> });
    let close_label = format!("Close {name}");
    let path = StoredValue::new(path);
    let is_active =
        Memo::new(move |_| session.contents.read().active.as_ref() == Some(&path.read_value()));
    let item = NodeRef::<html::Li>::new();
    Effect::new(move || {
        if let Some(item) = item.get().filter(|_| is_active.get()) {
            scroll::scroll_into_view(&item);
        }
    });
    let close = move || {
        session.close_tab(&path.get_value());
        session.editor().focus();
    };
    view! {
        <li
            node_ref=item
            data-tab=path.get_value()
            class:is-active=is_active
            on:auxclick=move |event| if event.button() == 1 { close() }
        >
            <button
                title=displayed(&path.read_value()).into_owned()
                aria-current=move || is_active.get().then_some("true")
                on:click=move |_| session.open_tab(&path.get_value())
            >
                {lock}
                {name}
            </button>
            <button class="tool" aria-label=close_label on:click=move |_| close()>
                <Icon path=CLOSE />
            </button>
        </li>
    }
}
