//! Keeps the picture in step with the text, and has large ones laid out by a second worker.

mod comparison;
mod saved_views;
mod substitutes;

use std::sync::Arc;

use leptos::prelude::*;
use toscope_base::ItemKind;
use toscope_diagram::{Scene, View, ViewOptions, ViewSettings, Views};
use wasm_bindgen::prelude::*;

use super::arrangements::{ArrangementStore, NameEpoch};
use super::host::{Channel, Host};
use super::session::Session;
pub use crate::picture::ViewState;
use crate::picture::{KeyRename, Picture};
use crate::protocol::queries::comparison::{Compare, Compared};
use crate::protocol::queries::diagram::{DrawDiagram, DrawResult, LayoutStatus};
use crate::protocol::{Envelope, RenameTarget, Renamed, Request, Response, Revision};
use crate::scheduler::QueryError;
pub use comparison::Comparison;

#[derive(Clone, Copy)]
pub struct DiagramModel {
    /// Of the last text that could be read; `None` until there is one.
    pub picture: RwSignal<Option<Result<Arc<Picture>, String>>>,
    /// Whether the second worker is at work.
    pub is_laying_out: RwSignal<bool>,
    pub state: RwSignal<ViewState>,
    pub arrangements: ArrangementStore,
    pub comparison: Comparison,
    /// What the template offers to choose from.
    pub views: RwSignal<Views>,
    /// The named views of the config that are for the drawn file.
    pub saved: RwSignal<Vec<ViewSettings>>,
    pub is_saving_view: RwSignal<bool>,
    /// The shape of the pane; see [`Size::aspect`](crate::viewport::Size::aspect).
    pub aspect: RwSignal<Option<u16>>,
    /// Whether the box for finding a node is open.
    pub is_finding: RwSignal<bool>,
    pub host: StoredValue<Host, LocalStorage>,
    /// What the picture is to be drawn with.
    wanted: Memo<ViewOptions>,
    /// The substitute that has been opened, until the picture is known to show it.
    to_show: RwSignal<Option<String>>,
    /// Of the diagram that is shown, or is being laid out.
    known: StoredValue<Option<u64>>,
    options: StoredValue<ViewOptions>,
    epoch: StoredValue<NameEpoch>,
    /// A query that kills the worker must not be asked again when the new one reports.
    last_query: StoredValue<Option<(Revision, ViewOptions, Option<u32>)>>,
    layout_worker: StoredValue<Option<Channel>, LocalStorage>,
    session: Session,
}

impl DiagramModel {
    pub fn new(session: Session, host: &Host) -> Self {
        let (state, aspect) = (RwSignal::<ViewState>::default(), RwSignal::default());
        let arrangements = ArrangementStore::new(session);
        let wanted =
            Memo::new(move |_| arrangements.latest.read().pin(state.read().options(aspect.get())));
        let this = Self {
            picture: RwSignal::default(),
            is_laying_out: RwSignal::default(),
            state,
            arrangements,
            comparison: Comparison::new(),
            views: RwSignal::default(),
            saved: RwSignal::default(),
            is_saving_view: RwSignal::default(),
            aspect,
            is_finding: RwSignal::default(),
            host: StoredValue::new_local(host.clone()),
            wanted,
            to_show: RwSignal::default(),
            known: StoredValue::default(),
            options: StoredValue::default(),
            epoch: StoredValue::default(),
            last_query: StoredValue::default(),
            layout_worker: StoredValue::new_local(None),
            session,
        };
        this.layout_worker.set_value(Some(this.connect(host)));
        Effect::new(move |earlier: Option<Option<String>>| {
            let report = session.report.get();
            let file = report.as_ref().map(|report| report.drawn.clone());
            if let Some(file) = file.as_ref().filter(|_| earlier.flatten() != file) {
                this.state.write().switch_to_file(file);
            }
            this.comparison.base.track();
            match (report, wanted.get()) {
                (None, _) => this.clear(),
                (Some(report), options) if report.is_readable => this.request_drawing(options),
                (Some(_), _) => {}
            }
            file
        });
        this.show_opened_substitutes();
        this.follow_saved_view();
        this
    }

    pub fn current() -> Self {
        expect_context()
    }

    /// What is kept with a project. Reading it tracks it.
    pub fn view_state(self) -> ViewState {
        self.state.get()
    }

    pub fn restore(self, state: ViewState) {
        self.state.set(state);
    }

    pub fn follow(self, renamed: &Renamed) {
        self.arrangements.follow(renamed);
        self.state.write().follow(renamed);
        if let RenameTarget::Item { kind: ItemKind::Node, file, .. } = &renamed.what
            && let Some(Ok(picture)) = self.picture.get_untracked()
        {
            let rename = KeyRename::inside(renamed, file, &picture);
            self.arrangements.follow_inside(&rename, &picture);
            self.state.write().follow_inside(&rename);
        }
    }

    /// Whether the picture is all that it will be, until something else changes.
    pub fn is_settled(self) -> bool {
        self.is_drawn() && self.to_show.read().is_none()
    }

    fn is_drawn(self) -> bool {
        let is_as_wanted = || match &*self.picture.read() {
            Some(Ok(picture)) => *picture.options() == *self.wanted.read(),
            picture => picture.is_some(),
        };
        let is_busy = self.session.is_busy.get() || self.is_laying_out.get();
        !is_busy && (self.session.is_stale() || is_as_wanted())
    }

    fn connect(self, host: &Host) -> Channel {
        let on_response = Closure::<dyn Fn(Vec<u8>)>::new(move |bytes: Vec<u8>| {
            self.is_laying_out.set(false);
            self.show(match Envelope::decode(&bytes).map(|response| response.body) {
                Some(Response::LaidOut(scene)) => scene,
                _ => Err("the worker's answer made no sense".into()),
            });
        });
        let on_failure = Closure::<dyn Fn(String)>::new(move |cause: String| {
            self.is_laying_out.set(false);
            self.show(Err(format!("the worker stopped: {cause}")));
        });
        host.open_channel(on_response.into_js_value(), on_failure.into_js_value(), None)
    }

    fn clear(self) {
        self.stop();
        self.known.set_value(None);
        self.picture.set(None);
    }

    fn request_drawing(self, options: ViewOptions) {
        let compared = untrack(|| self.comparison.id());
        let query = Some((self.session.revision(), options.clone(), compared));
        if std::mem::replace(&mut *self.last_query.write_value(), query.clone()) == query {
            return;
        }
        // An equal diagram from other options is still another picture, with its own moves.
        let known = self.known.get_value().filter(|_| *self.options.read_value() == options);
        let draw = DrawDiagram { known, options: options.clone() };
        match compared {
            Some(id) => self.request_comparison(Compare { id, base: None, draw }),
            None => self.session.query(draw, move |result| match result {
                Ok(drawn) => self.handle_result(drawn, options),
                Err(error) => self.handle_error(error),
            }),
        }
    }

    /// The base is only sent once the worker has said that it lacks it.
    fn request_comparison(self, query: Compare) {
        let (id, draw, has_base) = (query.id, query.draw.clone(), query.base.is_some());
        self.session.query(query, move |result| {
            let base = self.comparison.base.try_get_untracked().flatten();
            let Some((_, base)) = base.filter(|it| it.0 == id) else { return };
            match result {
                Ok(Some(Compared { changes, drawn })) => {
                    self.comparison.changes.set(Some(Ok(Arc::new(changes))));
                    self.handle_result(drawn, draw.options);
                }
                Ok(None) if has_base => {}
                Ok(None) => {
                    self.request_comparison(Compare { id, base: Some((*base).clone()), draw })
                }
                Err(error) => {
                    if let QueryError::Failed(cause) = &error {
                        self.comparison
                            .changes
                            .set(Some(Err(format!("the worker stopped: {cause}"))));
                    }
                    self.handle_error(error);
                }
            }
        });
    }

    fn handle_error(self, error: QueryError) {
        if let QueryError::Failed(cause) = error {
            self.known.set_value(None);
            self.show(Err(format!("the worker stopped: {cause}")));
        }
    }

    fn handle_result(
        self,
        DrawResult { fingerprint, layout, views, saved }: DrawResult,
        options: ViewOptions,
    ) {
        // An earlier query has been answered since this one said what was known.
        if layout == LayoutStatus::Unchanged && self.known.get_value() != Some(fingerprint) {
            self.last_query.set_value(None);
            return self.request_drawing(options);
        }
        self.known.set_value(Some(fingerprint));
        self.options.set_value(options);
        self.epoch.set_value(self.arrangements.epoch());
        if self.views.read_untracked() != views {
            self.views.set(views);
        }
        if self.saved.read_untracked() != saved {
            self.saved.set(saved);
        }
        match layout {
            LayoutStatus::Unchanged if self.is_laying_out.get_untracked() => {}
            LayoutStatus::Unchanged => self.show_epoch(),
            LayoutStatus::Done(scene) => {
                self.stop();
                self.show(scene);
            }
            LayoutStatus::Deferred(diagram) => {
                self.stop();
                let request = Envelope { revision: 0, body: Request::Layout(diagram) };
                self.worker().send(request.encode());
                self.is_laying_out.set(true);
            }
        }
    }

    fn stop(self) {
        if self.is_laying_out.get_untracked() {
            self.worker().end();
            self.is_laying_out.set(false);
        }
    }

    fn show_epoch(self) {
        let epoch = self.epoch.get_value();
        if self.arrangements.drawn.get_untracked() != epoch {
            self.arrangements.drawn.set(epoch);
        }
    }

    fn show(self, scene: Result<Scene, String>) {
        self.show_epoch();
        let picture = scene.map(|scene| Arc::new(Picture::new(scene, self.options.get_value())));
        // A link does not say which view it was made in, but an arrangement does.
        if let Ok(picture) = &picture
            && picture.scene().view == View::Network
            && self.state.read_untracked().view.is_none()
            && self.arrangements.latest.read_untracked().has_topology_of(picture)
        {
            self.state.write().view = Some(View::Topology);
        }
        self.picture.set(Some(picture));
    }

    fn worker(self) -> Channel {
        self.layout_worker.get_value().expect("set by `new`")
    }
}
