//! The inside of one element: a session that only shows, and what the glue may ask of it.

mod attributes;

use std::any::Any;
use std::cell::Cell;
use std::rc::Rc;

use leptos::prelude::*;
use toscope_base::diagnostic::Severity;
use toscope_base::{ItemKind, ItemPath};
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

use super::diagram_model::DiagramModel;
use super::host::{Host, from_js, to_js};
use super::notices::Notices;
use super::session::Session;
use super::ui::{
    EmbeddedDiagram, ImportOffers, QuickFixes, SourcePane, ViewerFrame, ViewerImportActions,
};
use crate::glue::{Outcome, Selected};
use crate::protocol::Problem;
use attributes::Attributes;
pub use attributes::WantedView;

// `ViewerHost` in `app/web/embed/host.ts` documents these.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(method, getter)]
    fn source(this: &Host) -> String;
    #[wasm_bindgen(method, js_name = toggleFullScreen)]
    fn toggle_full_screen(this: &Host);
    #[wasm_bindgen(method, js_name = fetchImport)]
    fn fetch_import(this: &Host, url: &str);
    #[wasm_bindgen(method, js_name = addImport)]
    fn add_import(this: &Host, path: Option<String>);
    #[wasm_bindgen(method, js_name = onOutcome)]
    fn on_outcome(this: &Host, outcome: JsValue);
    #[wasm_bindgen(method, js_name = onSelect)]
    fn on_select(this: &Host, selected: JsValue);
}

/// Dropping it takes the components down, and frees all that they hold.
pub struct Viewer {
    attributes: Attributes,
    diagram: DiagramModel,
    embedded: EmbeddedDiagram,
    notices: Notices,
    editor_link: RwSignal<Option<String>>,
    mounted: Option<Box<dyn Any>>,
    owner: Owner,
}

impl Viewer {
    pub fn mount(root: HtmlElement, host: Host) -> Self {
        let made = Rc::new(Cell::new(None));
        let slot = made.clone();
        let mounted = leptos::mount::mount_to(root, move || {
            let source = match host.source().as_str() {
                "editable" => SourcePane::Editable,
                "shown" => SourcePane::Shown,
                _ => SourcePane::Hidden,
            };
            let notices = Notices::new();
            provide_context(notices);
            if source == SourcePane::Editable {
                provide_context(QuickFixes);
            }
            let session = Session::new(&host);
            provide_context(session);
            let diagram = DiagramModel::new(session, &host);
            let embedded = EmbeddedDiagram::new(session, diagram);
            let attributes = Attributes::new(session, diagram);
            let editor_link = RwSignal::new(None);
            let owner = Owner::current().expect("mounting makes one");
            slot.set(Some(Self {
                attributes,
                diagram,
                embedded,
                notices,
                editor_link,
                mounted: None,
                owner,
            }));
            let fetch =
                Callback::new(move |url: String| diagram.host.get_value().fetch_import(&url));
            let add = Callback::new(move |path| diagram.host.get_value().add_import(path));
            let offers = move |problem: Problem| {
                view! { <ViewerImportActions wanted=problem.missing fetch add /> }.into_any()
            };
            provide_context(ImportOffers(Callback::new(offers)));
            let is_busy = keep_host_informed(session, diagram, attributes);
            let full_screen = move |()| diagram.host.get_value().toggle_full_screen();
            view! { <ViewerFrame embedded comparison=diagram.comparison source editor_link is_busy full_screen /> }
        });
        let mut this = made.take().expect("set while mounting");
        this.mounted = Some(Box::new(mounted));
        this
    }

    pub fn show_view(&self, view: WantedView) {
        self.attributes.show_view(view);
    }

    pub fn hide_problems(&self, are_hidden: bool) {
        self.attributes.hide_problems(are_hidden);
    }

    pub fn show_topology(&self, name: Option<String>) {
        self.attributes.show_topology(name);
    }

    /// `base` is an optional [`Base`](crate::protocol::queries::comparison::Base).
    pub fn compare(&self, base: JsValue) {
        self.diagram.comparison.start(from_js(base));
    }

    pub fn select(&self, node: Option<String>) {
        self.attributes.select(node);
    }

    /// `None` takes the last one back.
    pub fn warn(&self, message: Option<String>) {
        match message {
            Some(message) => self.notices.warn(message),
            None => self.notices.dismiss(),
        }
    }

    pub fn link_to_editor(&self, address: Option<String>) {
        self.editor_link.set(address);
    }

    pub fn print(&self, is_printing: bool) {
        self.embedded.print(is_printing);
    }
}

impl Drop for Viewer {
    fn drop(&mut self) {
        self.mounted = None;
        // Event listeners hold the owner too, and are freed only when garbage is next collected.
        self.owner.cleanup();
    }
}

/// Gives whether the workers are at work.
fn keep_host_informed(
    session: Session,
    diagram: DiagramModel,
    attributes: Attributes,
) -> Signal<bool> {
    let is_busy = Signal::derive(move || session.is_busy.get() || diagram.is_laying_out.get());
    Effect::new(move || {
        let is_settled = diagram.is_settled() && !attributes.is_pending();
        let (unknown_topology, unknown_view) =
            (attributes.unknown_topology.get(), attributes.unknown_view.get());
        let outcome = outcome(session, diagram).filter(|_| is_settled);
        let outcome = outcome.map(|it| Outcome { unknown_topology, unknown_view, ..it });
        diagram.host.get_value().on_outcome(to_js(&outcome));
    });
    Effect::new(move |earlier: Option<Option<ItemPath>>| {
        let inspection = session.inspection.get();
        let selection = inspection.map(|it| untrack(|| session.as_drawn(it.selection.clone())));
        if selection != earlier.flatten() {
            let selected = selection.as_ref().map(|it| selected(session, it));
            diagram.host.get_value().on_select(to_js(&selected));
        }
        selection
    });
    is_busy
}

/// `None` while there is more to come.
fn outcome(session: Session, diagram: DiagramModel) -> Option<Outcome> {
    if let Some(cause) = session.failure.get() {
        return Some(Outcome { failure: Some(cause), ..Outcome::default() });
    }
    let report = session.report.get().filter(|report| report.digest_requests.is_none())?;
    let picture = diagram.picture.get().and_then(Result::ok).unwrap_or_default();
    let count = |severity| report.problems.iter().filter(|it| it.severity == severity).count();
    (!report.is_readable || diagram.picture.read().is_some()).then(|| Outcome {
        errors: count(Severity::Error) as u32,
        warnings: count(Severity::Warning) as u32,
        failure: None,
        workflows: (report.is_readable && report.dialect.is_some())
            .then(|| diagram.views.get().workflows),
        has_selection: session.inspection.get().is_some(),
        has_focus: diagram.state.read().focus.as_ref().is_none_or(|key| picture.has_node(key)),
        ..Outcome::default()
    })
}

fn selected(session: Session, selection: &ItemPath) -> Selected {
    let (kind, name, owner) = match selection.as_top_level() {
        Some((ItemKind::Node, name)) => ("node", name, None),
        Some((ItemKind::Group, name)) => ("group", name, None),
        Some((ItemKind::Policy, name)) => ("policy", name, None),
        Some((ItemKind::Type(_), name)) => ("type", name, None),
        _ if let Some((source, requirement, _)) = selection.as_relationship() => {
            ("relationship", requirement, Some(source))
        }
        _ if let Some((workflow, name)) = selection.as_step() => ("step", name, Some(workflow)),
        _ => Default::default(),
    };
    let report = session.report.get_untracked();
    let topology = selection.file().and_then(|it| Some(report?.substitute(it)?.name.clone()));
    Selected { kind: kind.into(), name: name.into(), owner: owner.map(Into::into), topology }
}
