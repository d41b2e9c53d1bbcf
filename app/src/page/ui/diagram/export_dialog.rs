//! The dialog that exports the picture with a title, a shape or a transparent background.

use leptos::prelude::*;
use toscope_diagram::{Badges, SvgOptions, Theme};

use super::picture_export::{COPY_IMAGE, Export, PNG, SVG, svg_options};
use super::stage::Stage;
use crate::page::notices::Notices;
use crate::page::ui::dialog::Dialog;

const SHAPES: [(&str, &str); 5] = [
    ("", "As drawn"),
    ("16:9", "16:9"),
    ("4:3", "4:3"),
    ("1:1", "Square"),
    ("210:297", "A4, upright"),
];

/// A larger picture takes too long to draw again at each key.
const MAX_PREVIEWED: usize = 400;

/// They are kept from one export to the next.
#[derive(Clone, Copy)]
struct Choices {
    shape: RwSignal<String>,
    is_transparent: RwSignal<bool>,
    has_badges: RwSignal<bool>,
}

#[component]
pub fn ExportDialog(is_open: RwSignal<bool>) -> impl IntoView {
    let choices = Choices {
        shape: RwSignal::default(),
        is_transparent: RwSignal::default(),
        has_badges: RwSignal::new(true),
    };
    view! {
        <Dialog title="Export the picture" is_open on_cancel=move || is_open.set(false)>
            {move || is_open.get().then(|| view! { <Form is_open choices /> })}
        </Dialog>
    }
}

#[component]
fn Form(is_open: RwSignal<bool>, choices: Choices) -> impl IntoView {
    let (stage, notices) = (Stage::current(), Notices::current());
    let Choices { shape, is_transparent, has_badges } = choices;
    let (usual, scene) = untrack(|| (svg_options(stage), StoredValue::new(stage.still_scene())));
    let title = RwSignal::new(usual.title.clone().unwrap_or_default());
    let (is_dark, has_legend) =
        (RwSignal::new(usual.theme == Theme::Dark), RwSignal::new(usual.legend));
    let svg = move || {
        scene.read_value().to_svg(&SvgOptions {
            theme: if is_dark.get() { Theme::Dark } else { Theme::Light },
            badges: if has_badges.get() { stage.badges.get() } else { Badges::default() },
            legend: has_legend.get(),
            title: Some(title.get()),
            aspect: shape.read().parse().ok(),
            transparent: is_transparent.get(),
        })
    };
    let source = move || format!("data:image/svg+xml,{}", js_sys::encode_uri_component(&svg()));
    let preview = (scene.read_value().nodes.len() <= MAX_PREVIEWED)
        .then(|| view! { <div class="export-preview"><img alt="The picture as it will be exported" src=source /></div> });
    let check = |label: &'static str, is_on: RwSignal<bool>| {
        view! { <label class="check"><input type="checkbox" bind:checked=is_on />{label}</label> }
    };
    let button = move |export: Export, label: &'static str| {
        let run = move |_| {
            export.deliver(stage, notices, &untrack(svg));
            is_open.set(false);
        };
        view! { <button type="button" class="button" class:is-primary=export == PNG on:click=run>{label}</button> }
    };
    let shapes = SHAPES.map(|(value, label)| view! { <option value=value selected=*shape.read_untracked() == value>{label}</option> });
    view! {
        <form class="path-form export-form" on:submit=|event| event.prevent_default()>
            {preview}
            <div class="export-fields">
                <label>"Title" <input type="text" class="is-prose" autocomplete="off" placeholder="None" bind:value=title /></label>
                <label>"Shape" <select class="is-prose" on:change=move |event| shape.set(event_target_value(&event))>{shapes}</select></label>
            </div>
            <div class="export-checks">
                {check("Dark", is_dark)}
                {check("Transparent background", is_transparent)}
                {check("Problem badges", has_badges)}
                {check("Legend", has_legend)}
            </div>
            <div class="dialog-actions">
                <button type="button" class="button is-apart" on:click=move |_| is_open.set(false)>"Cancel"</button>
                {button(COPY_IMAGE, "Copy")}
                {button(SVG, "Save SVG")}
                {button(PNG, "Save PNG")}
            </div>
        </form>
    }
}
