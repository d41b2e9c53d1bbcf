//! Carries out the attributes that name something in the text, once it has been read: first the
//! topology, and then the node that is to be selected, which may lie in it.

use leptos::prelude::*;
use toscope_base::ItemPath;

use crate::page::diagram_model::DiagramModel;
use crate::page::session::Session;
use crate::protocol::queries::diagram::FileOfTopology;
use crate::scheduler::QueryError;

#[derive(Clone, Copy)]
pub struct Attributes {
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
        let (topology, node, unknown_topology) = Default::default();
        let this = Self { topology, node, unknown_topology, session, diagram };
        Effect::new(move || {
            if this.node.read().is_some() && this.topology.read().is_none() && diagram.is_settled()
            {
                untrack(|| this.select_in_picture());
            }
        });
        this
    }

    pub fn is_pending(self) -> bool {
        self.topology.read().is_some() || self.node.read().is_some()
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
