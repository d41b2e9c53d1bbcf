//! The menus that choose a view and shape it.

use leptos::prelude::*;
use toscope_diagram::{Bundling, Collapse, RelationshipCount, View};
use toscope_layout::Direction;
use toscope_model::family::NodeFamily;

use super::saved_views::{self, SavedViews};
use super::stage::Stage;
use crate::page::ui::icon;
use crate::page::ui::menu::{Menu, MenuCheck, MenuGroup, MenuItem};
use crate::picture::ViewState;

pub fn title(view: &View) -> String {
    match view {
        View::Network => "Network".into(),
        View::Types => "Types".into(),
        View::Order => "Deployment order".into(),
        View::Workflow(name) => format!("Workflow {name}"),
        _ => "Topology".into(),
    }
}

#[component]
pub fn ViewMenu() -> impl IntoView {
    let stage = Stage::current();
    let shown = Memo::new(move |_| stage.picture.read().scene().view.clone());
    let saved = Memo::new(move |_| stage.diagram.saved_view().as_ref().map(saved_views::label));
    let choice = move |view: View| {
        let (label, is_shown) = (title(&view), shown.get() == view && saved.read().is_none());
        let action = move |()| stage.diagram.state.write().show(Some(view.clone()));
        view! { <MenuCheck label is_on=is_shown is_radio=true closes=true action /> }
    };
    let choices = move || {
        let views = stage.diagram.views.get();
        let network = (views.has_network || shown.get() == View::Network).then_some(View::Network);
        (network.into_iter())
            .chain([View::Topology, View::Types, View::Order])
            .chain(views.workflows.into_iter().map(View::Workflow))
            .map(choice)
            .collect_view()
    };
    view! { <Menu label=Signal::derive(move || saved.get().unwrap_or_else(|| title(&shown.get())))>
        <div class="menu-group" role="group" aria-label="Views">{choices}</div>
        {move || stage.editing.map(|hooks| (hooks.view_items)())}
        <SavedViews />
    </Menu> }
}

#[component]
pub fn DisplayMenu() -> impl IntoView {
    let stage = Stage::current();
    let state = stage.diagram.state;
    let is_topology = Memo::new(move |_| stage.shows_topology());
    let has_direction =
        Memo::new(move |_| !stage.shows_network() && !stage.picture.read().scene().is_bundled);
    let has =
        move |family| stage.picture.read().scene().overlays.iter().any(|it| it.family() == family);
    let (has_groups, has_policies) =
        (Memo::new(move |_| has(NodeFamily::Group)), Memo::new(move |_| has(NodeFamily::Policy)));
    let direction = move || {
        [
            option(
                state,
                "Top to bottom",
                true,
                |it| it.direction == Direction::Down,
                |it| it.direction = Direction::Down,
            ),
            option(
                state,
                "Left to right",
                true,
                |it| it.direction == Direction::Right,
                |it| it.direction = Direction::Right,
            ),
        ]
    };
    let extras = move || {
        [
            has_groups
                .get()
                .then(|| option(state, "Groups", false, |it| it.groups, |it| it.groups ^= true)),
            has_policies.get().then(|| {
                option(state, "Policies", false, |it| it.policies, |it| it.policies ^= true)
            }),
            is_topology.get().then(|| {
                option(
                    state,
                    "Values read by functions",
                    false,
                    |it| it.values,
                    |it| it.values ^= true,
                )
            }),
            (is_topology.get() && stage.diagram.views.read().has_mappings).then(|| {
                option(
                    state,
                    "Substitution mappings",
                    false,
                    |it| !it.hide_mappings,
                    |it| it.hide_mappings ^= true,
                )
            }),
            stage.diagram.views.read().has_display_names.then(|| {
                option(
                    state,
                    "Display names",
                    false,
                    |it| !it.real_names,
                    |it| it.real_names ^= true,
                )
            }),
            Some(option(state, "Legend", false, |it| it.legend, |it| it.legend ^= true)),
        ]
    };
    view! {
        <Menu label="Display" icon=icon::LAYERS>
            {move || has_direction.get().then(|| view! { <MenuGroup title="Direction">{direction()}</MenuGroup> })}
            {move || is_topology.get().then(|| view! { <Hosting /> })}
            {move || stage.can_hide().then(|| view! { <MenuItem label="Hide the selection" detail="H" action=move |()| stage.hide_selected() /> })}
            {move || is_topology.get().then(|| view! { <Edges /> })}
            <MenuGroup title="Show">{extras}</MenuGroup>
            {move || is_topology.get().then(|| view! { <Relationships /> })}
        </Menu>
    }
}

#[component]
fn Hosting() -> impl IntoView {
    let stage = Stage::current();
    let state = stage.diagram.state;
    let all = move |collapse| {
        move |()| {
            state.write().flat = false;
            state.write().collapse_all(collapse);
        }
    };
    stage.diagram.views.read_untracked().has_hosts.then(|| {
        view! {
            <MenuGroup title="Hosting">
                {option(state, "Nested", true, |it| !it.flat, |it| it.flat = false)}
                {option(state, "Flat, as arrows", true, |it| it.flat, |it| it.flat = true)}
                <MenuItem label="Collapse all" action=all(Collapse::Always) />
                <MenuItem label="Expand all" action=all(Collapse::Never) />
            </MenuGroup>
        }
    })
}

#[component]
fn Edges() -> impl IntoView {
    let stage = Stage::current();
    let is_on = Memo::new(move |_| stage.picture.read().scene().is_bundled);
    let action = move |()| {
        let wanted = if is_on.get_untracked() { Bundling::Never } else { Bundling::Always };
        stage.diagram.state.write().bundling = wanted;
    };
    view! { <MenuGroup title="Edges"><MenuCheck label="In bundles" is_on action /></MenuGroup> }
}

#[component]
fn Relationships() -> impl IntoView {
    let diagram = Stage::current().diagram;
    let is_flat = Memo::new(move |_| diagram.state.read().flat);
    let filter = move |RelationshipCount { type_name, short_name, count, .. }| {
        let name: StoredValue<String> = StoredValue::new(type_name);
        let label: String =
            if name.read_value().is_empty() { "No type".into() } else { short_name };
        let is_on =
            Signal::derive(move || !diagram.state.read().hidden.contains(&name.read_value()));
        let action = move |()| diagram.state.write().toggle_hidden(&name.read_value());
        view! { <MenuCheck label note=format!("{count}") is_on action /> }
    };
    move || {
        let mut types = diagram.views.get().relationships;
        types.retain(|it| is_flat.get() || !it.all_are_hosting);
        (!types.is_empty()).then(|| {
            view! { <MenuGroup title="Relationships">{types.into_iter().map(filter).collect_view()}</MenuGroup> }
        })
    }
}

fn option(
    state: RwSignal<ViewState>,
    label: &'static str,
    is_radio: bool,
    read: fn(&ViewState) -> bool,
    change: fn(&mut ViewState),
) -> AnyView {
    let is_on = Signal::derive(move || state.with(read));
    view! { <MenuCheck label is_on is_radio action=move |()| state.update(change) /> }.into_any()
}
