//! Takes the picture, as it is shown, to a file or the clipboard.

use leptos::prelude::*;
use toscope_diagram::{SvgOptions, Theme, View};
use wasm_bindgen::prelude::*;
use web_sys::Element;

use super::stage::Stage;
use crate::page::Host;
use crate::page::notices::Notices;
use crate::page::ui::files::DocumentItems;
use crate::page::ui::icon;
use crate::page::ui::menu::{Menu, MenuGroup, MenuItem};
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

#[derive(Clone, Copy)]
struct Export {
    label: &'static str,
    /// `None` for the picture itself.
    language: Option<Language>,
    media_type: &'static str,
    /// `None` for the clipboard.
    extension: Option<&'static str>,
}

const fn export(
    label: &'static str,
    language: Option<Language>,
    media_type: &'static str,
    extension: Option<&'static str>,
) -> Export {
    Export { label, language, media_type, extension }
}

const DOWNLOADS: &[Export] = &[
    export("SVG", None, "image/svg+xml", Some("svg")),
    export("PNG", None, "image/png", Some("png")),
    export("Mermaid", Some(Language::Mermaid), "text/plain", Some("mmd")),
    export("Graphviz DOT", Some(Language::Dot), "text/vnd.graphviz", Some("dot")),
];

const COPIES: &[Export] = &[
    export("Copy as image", None, "image/png", None),
    export("Copy as Mermaid", Some(Language::Mermaid), "text/plain", None),
    export("Copy as DOT", Some(Language::Dot), "text/plain", None),
];

#[component]
pub fn ExportMenu() -> impl IntoView {
    let (stage, notices) = (Stage::current(), Notices::current());
    let items = move |exports: &'static [Export]| {
        let item = |&export: &Export| {
            view! { <MenuItem label=export.label action=move |()| export.run(stage, notices) /> }
        };
        exports.iter().map(item).collect_view()
    };
    view! {
        <Menu label="Export the picture" icon=icon::EXPORT>
            <MenuGroup title="Download">{items(DOWNLOADS)}</MenuGroup>
            <MenuGroup title="Clipboard">{items(COPIES)}</MenuGroup>
            <DocumentItems />
        </Menu>
    }
}

impl Export {
    fn run(self, stage: Stage, notices: Notices) {
        let Some(language) = self.language else {
            return self.deliver(stage, notices, &svg(stage));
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

    fn deliver(self, stage: Stage, notices: Notices, text: &str) {
        let on_done = Closure::once_into_js(move |failure: Option<String>| match failure {
            Some(cause) => notices.warn(format!("The export failed: {cause}")),
            None if self.extension.is_none() => notices.show_briefly("Copied the picture."),
            None => {}
        });
        let name = self.extension.map(|extension| format!("{}.{extension}", file_stem(stage)));
        stage.diagram.host.read_value().pictures().deliver(text, self.media_type, name, on_done);
    }
}

fn svg(stage: Stage) -> String {
    let pictures = stage.diagram.host.read_value().pictures();
    let is_dark = stage.canvas.get_untracked().is_some_and(|canvas| pictures.is_dark(&canvas));
    let options = SvgOptions {
        theme: if is_dark { Theme::Dark } else { Theme::Light },
        badges: stage.badges.get_untracked(),
        legend: stage.diagram.state.read_untracked().legend,
    };
    stage.picture.read_untracked().scene().to_svg(&options)
}

fn file_stem(stage: Stage) -> String {
    match &stage.picture.read_untracked().scene().view {
        View::Network => "network".into(),
        View::Types => "types".into(),
        View::Order => "order".into(),
        View::Workflow(name) => format!("workflow-{name}"),
        _ => "topology".into(),
    }
}
