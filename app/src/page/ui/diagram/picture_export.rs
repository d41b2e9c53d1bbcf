//! Takes the picture, as it is shown, to a file or the clipboard.

use leptos::prelude::*;
use toscope_diagram::{SvgOptions, Theme, View};
use wasm_bindgen::prelude::*;
use web_sys::Element;

use super::stage::Stage;
use crate::page::Host;
use crate::page::notices::Notices;
use crate::protocol::queries::diagram::{ExportDiagram, Language};

// `app/web/platform/picture-export.ts` documents these.
#[wasm_bindgen]
extern "C" {
    type Pictures;
    #[wasm_bindgen(method, getter)]
    fn pictures(this: &Host) -> Pictures;
    #[wasm_bindgen(method, js_name = isDark)]
    fn is_dark(this: &Pictures, element: &Element) -> bool;
    #[wasm_bindgen(method)]
    fn deliver(this: &Pictures, text: &str, kind: &str, name: Option<String>, on_done: JsValue);
}

#[derive(Clone, Copy, PartialEq)]
pub struct Export {
    pub label: &'static str,
    /// `None` for the picture itself.
    language: Option<Language>,
    media_type: &'static str,
    /// `None` for the clipboard.
    extension: Option<&'static str>,
}

pub const fn export(
    label: &'static str,
    language: Option<Language>,
    media_type: &'static str,
    extension: Option<&'static str>,
) -> Export {
    Export { label, language, media_type, extension }
}

pub const SVG: Export = export("SVG", None, "image/svg+xml", Some("svg"));
pub const PNG: Export = export("PNG", None, "image/png", Some("png"));
pub const COPY_IMAGE: Export = export("Copy as image", None, "image/png", None);

impl Export {
    pub fn run(self, stage: Stage, notices: Notices) {
        let Some(language) = self.language else {
            return self.deliver(stage, notices, &stage.still_scene().to_svg(&svg_options(stage)));
        };
        if stage.session.is_stale() {
            return notices.warn("The text cannot be read. Fix it, and export again.");
        }
        let options = stage.picture.read().options().clone();
        stage.session.query(ExportDiagram { options, language }, move |result| match result {
            Ok(text) => self.deliver(stage, notices, &text),
            Err(_) => notices.warn("The export was interrupted. Try again."),
        });
    }

    pub fn deliver(self, stage: Stage, notices: Notices, text: &str) {
        let on_done = Closure::once_into_js(
            move |failure: Option<String>, percent: Option<u32>| {
                match (failure, percent) {
            (Some(cause), _) => notices.warn(format!("The export failed: {cause}")),
            (None, Some(percent)) => notices.warn(format!(
                "The PNG was scaled down to {percent}% of its size, the most that a browser can draw. An SVG keeps all detail."
            )),
            _ if self.extension.is_none() => notices.show_briefly("Copied the picture."),
            _ => {}
        }
            },
        );
        let name = self.extension.map(|extension| format!("{}.{extension}", file_stem(stage)));
        stage.diagram.host.read_value().pictures().deliver(text, self.media_type, name, on_done);
    }
}

/// Those of the picture as it is shown.
pub fn svg_options(stage: Stage) -> SvgOptions {
    let pictures = stage.diagram.host.read_value().pictures();
    let is_dark = stage.canvas.get_untracked().is_some_and(|canvas| pictures.is_dark(&canvas));
    SvgOptions {
        theme: if is_dark { Theme::Dark } else { Theme::Light },
        badges: stage.badges.get_untracked(),
        legend: stage.diagram.state.read_untracked().legend
            || stage.picture.read_untracked().scene().has_changes(),
        title: untrack(|| stage.diagram.saved_view()?.title),
        ..SvgOptions::default()
    }
}

fn file_stem(stage: Stage) -> String {
    if let Some(name) = &stage.diagram.state.read_untracked().name {
        return name.clone();
    }
    match &stage.picture.read_untracked().scene().view {
        View::Network => "network".into(),
        View::Types => "types".into(),
        View::Order => "order".into(),
        View::Workflow(name) => format!("workflow-{name}"),
        _ => "topology".into(),
    }
}
