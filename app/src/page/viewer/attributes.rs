//! Carries out the attributes that name something in the text, once it has been read: first the
//! view and the topology, and then the node that is to be selected, which may lie in it.

use leptos::prelude::*;
use toscope_base::ItemPath;
use toscope_diagram::{Layer, ViewSettings, unknown_view};
use toscope_layout::Direction;

use crate::page::diagram_model::DiagramModel;
use crate::page::session::Session;
use crate::protocol::queries::diagram::FileOfTopology;
use crate::scheduler::QueryError;

/// A kind of view or a named one, and what other attributes put on top of it.
#[derive(Clone)]
pub struct WantedView {
    pub name: Option<String>,
    pub runs_right: Option<bool>,
    pub focus: Option<String>,
    pub layers: Vec<String>,
}

#[derive(Clone, Copy)]
pub struct Attributes {
    /// A named view, until those of the config are known.
    view: RwSignal<Option<WantedView>>,
    pub unknown_view: RwSignal<Option<String>>,
    /// The name of the topology, until its file is known.
    topology: RwSignal<Option<String>>,
    /// The name of the node, until it has been looked for in the picture.
    node: RwSignal<Option<String>>,
    pub unknown_topology: RwSignal<Option<String>>,
    session: Session,
    diagram: DiagramModel,
}

impl Attributes {
    pub fn new(session: Session, diagram: DiagramModel) -> Self {
        let (view, unknown_view, topology, node, unknown_topology) = Default::default();
        let this = Self { view, unknown_view, topology, node, unknown_topology, session, diagram };
        Effect::new(move || {
            if !this.is_pending() || this.topology.read().is_some() || !diagram.is_settled() {
                return;
            }
            match this.view.get() {
                Some(view) => untrack(|| this.show_named(&view)),
                None => untrack(|| this.select_in_picture()),
            }
        });
        this
    }

    pub fn is_pending(self) -> bool {
        self.view.read().is_some() || self.topology.read().is_some() || self.node.read().is_some()
    }

    pub fn show_view(self, wanted: WantedView) {
        self.unknown_view.set(None);
        let Ok(kind) = wanted.name.as_deref().map(str::parse).transpose() else {
            return self.view.set(Some(wanted));
        };
        self.view.set(None);
        let mut settings = ViewSettings::default();
        settings.options.view = kind;
        self.show(settings, &wanted);
    }

    pub fn hide_problems(self, are_hidden: bool) {
        self.session.hides_problems.set(are_hidden);
        self.session.analyze_again();
    }

    fn show_named(self, wanted: &WantedView) {
        self.view.set(None);
        let (name, saved) = (wanted.name.as_deref(), self.diagram.saved.get());
        match saved.iter().find(|it| it.options.name.as_deref() == name) {
            Some(ViewSettings { problem: Some(problem), .. }) => {
                self.unknown_view.set(Some(problem.clone()))
            }
            Some(settings) => self.show(settings.clone(), wanted),
            None => self.unknown_view.set(Some(unknown_view(name.unwrap_or_default(), &saved))),
        }
    }

    /// The substitutes that the attribute `topology` has chosen stay.
    fn show(self, mut settings: ViewSettings, wanted: &WantedView) {
        wanted.layers.iter().filter_map(|it| Layer::named(it)).for_each(|it| settings.show(it));
        let options = &mut settings.options;
        options.focus = wanted.focus.clone().or(options.focus.take());
        if let Some(runs_right) = wanted.runs_right {
            options.direction = if runs_right { Direction::Right } else { Direction::Down };
        }
        let chosen = std::mem::take(&mut self.diagram.state.write().substitutes);
        self.diagram.show_saved(&settings);
        if settings.options.substitutes.is_empty() {
            self.diagram.state.write().substitutes = chosen;
        }
    }

    /// `None` goes back to what the template itself chooses.
    pub fn show_topology(self, name: Option<String>) {
        self.unknown_topology.set(None);
        self.topology.set(name.clone());
        self.diagram.state.write().substitutes.clear();
        self.session.override_entry(None);
        _ = name.map(|name| self.look_up(name));
    }

    pub fn select(self, node: Option<String>) {
        if node.is_none() {
            self.session.select(None);
        }
        self.node.set(node);
    }

    fn look_up(self, name: String) {
        let session = self.session;
        session.query(FileOfTopology(name.clone()), move |result| {
            if self.topology.try_get_untracked().flatten().as_ref() != Some(&name) {
                return;
            }
            let is_substitute = |file: &str| {
                session.report.get_untracked().is_some_and(|it| it.substitute(file).is_some())
            };
            match result {
                Err(QueryError::Stale) => return self.look_up(name),
                Err(QueryError::Failed(_)) => {}
                Ok(Err(unknown)) => self.unknown_topology.set(Some(unknown)),
                Ok(Ok(file)) if is_substitute(&file) => session.open_tab(&file),
                Ok(Ok(file)) => session.override_entry(Some(file)),
            }
            session.after_analysis(move || {
                _ = self.topology.try_update(|it| it.take_if(|it| *it == name))
            });
        });
    }

    /// Of several with the name, it takes one of the opened file, and else the outermost.
    fn select_in_picture(self) {
        let Some(name) = self.node.write().take() else { return };
        let picture = self.diagram.picture.get().and_then(Result::ok).unwrap_or_default();
        let ids = picture.scene().nodes.iter().flat_map(|it| it.id.iter().chain(&it.hidden_ids));
        let named = ids.filter(|id| id.as_node() == Some(&name));
        match named.min_by_key(|id| !self.session.is_opened(id)) {
            Some(id) => self.session.select_drawn(id),
            None => self.session.select(Some(ItemPath::node(&name))),
        }
    }
}
