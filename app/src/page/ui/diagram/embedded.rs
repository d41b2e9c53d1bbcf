//! The diagram in someone else's page: as high as its picture, and whole on paper.

use leptos::prelude::*;
use leptos::svg;
use toscope_base::ItemPath;
use toscope_diagram::RenderMode;
use toscope_layout::Rect;

use super::breadcrumbs::Breadcrumbs;
use super::changes::Changes;
use super::controls::Legend;
use super::omissions::Omissions;
use super::renderer::Renderer;
use super::stage::Stage;
use super::surface::Surface;
use crate::page::diagram_model::DiagramModel;
use crate::page::session::Session;

#[derive(Clone, Copy)]
pub struct EmbeddedDiagram {
    stage: Stage,
    /// Holds the picture while the page is being printed.
    print_copy: NodeRef<svg::Svg>,
}

impl EmbeddedDiagram {
    pub fn new(session: Session, diagram: DiagramModel) -> Self {
        let this = Self { stage: Stage::new(session, diagram, None), print_copy: NodeRef::new() };
        provide_context(this.stage);
        provide_context(this);
        this
    }

    /// Selects, and gives the keyboard back to the diagram.
    pub fn go_to(self, selection: Option<ItemPath>) {
        self.stage.session.select(selection);
        self.stage.focus();
    }

    /// At once, and not by an effect: `print()` lets no task run before it takes the page.
    pub fn print(self, is_printing: bool) {
        let Some(print_copy) = self.print_copy.get_untracked() else { return };
        print_copy.set_text_content(None);
        if is_printing {
            let picture = self.stage.picture.get_untracked();
            let shapes = picture.within(picture.bounds());
            let badges = self.stage.badges.read_untracked().folded(picture.scene());
            Renderer::new(print_copy.into()).render(
                picture,
                &shapes,
                RenderMode::Static,
                &badges,
                None,
            );
        }
    }
}

#[component]
pub fn EmbeddedPane(embedded: EmbeddedDiagram, children: Children) -> impl IntoView {
    let EmbeddedDiagram { stage, print_copy } = embedded;
    let has_legend = Memo::new(move |_| stage.diagram.state.read().legend && !stage.is_empty());
    let bounds = Memo::new(move |_| stage.picture.read().bounds());
    let view_box = move || {
        let Rect { x, y, width, height } = bounds.get();
        format!("{x} {y} {width} {height}")
    };
    // The details open on the other side. It stays put while the picture is dragged.
    let is_on_right = Memo::new(move |_| {
        let landmark =
            stage.selected.get().and_then(|at| stage.picture.read().shape(at).landmark());
        let (view, pane) = (stage.camera.view.get_untracked(), stage.camera.pane.get_untracked());
        landmark.is_some_and(|it| view.in_pane(it.center()).x > pane.width / 2.0 + 1.0)
    });
    view! {
        <div
            class="embedded"
            class:is-selected-on-right=is_on_right
            style:--picture-width=move || bounds.get().width.max(1.0).to_string()
            style:--picture-height=move || bounds.get().height.to_string()
        >
            <Breadcrumbs />
            <Omissions />
            <Surface>
                <p class="wheel-hint" aria-hidden="true">"Ctrl + scroll to zoom"</p>
            </Surface>
            {move || has_legend.get().then(|| view! { <Legend /> })}
            <Changes />
            {children()}
            <svg node_ref=print_copy class="print-copy dg" viewBox=view_box aria-hidden="true"></svg>
        </div>
    }
}
