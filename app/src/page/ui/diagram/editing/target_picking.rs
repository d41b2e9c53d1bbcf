//! Looks for a target: highlights the legal ones, finds the one under the pointer, and takes it.

use gloo_events::{EventListener, EventListenerOptions};
use leptos::prelude::*;
use toscope_diagram::NodeShape;
use toscope_edit::{Candidate, Intent, Structure, TargetOption, TargetQuery};
use toscope_layout::Point;
use wasm_bindgen::JsCast;
use web_sys::{Element, MouseEvent};

use super::super::stage::Drag;
use super::state::{Editing, Mode, plain_sentence};
use crate::protocol::queries::structure::Candidates;

impl Editing {
    /// What the gesture that is under way looks for.
    pub fn target_query(self) -> Option<TargetQuery> {
        if let Some(drag) = &*self.stage.drag.read() {
            return self.query_of(drag);
        }
        match (&*self.dragged.read(), &*self.mode.read()) {
            (Some(dragged), _) => Some(dragged.target_query()),
            (None, Mode::Target(target_query)) => Some(target_query.clone()),
            _ => None,
        }
    }

    /// The candidates for `target_query`. A node is moved with all that are selected.
    fn candidates_for(self, target_query: TargetQuery) -> Candidates {
        Candidates(match target_query {
            TargetQuery::Move { node } => {
                TargetQuery::MoveAll { nodes: self.stage.selected_with(&node) }
            }
            target_query => target_query,
        })
    }

    /// A node is dragged to another host, or in the network view to a link.
    fn query_of(self, drag: &Drag) -> Option<TargetQuery> {
        let node =
            self.stage.name_of(drag.id.as_ref()).filter(|_| self.why_read_only().is_none())?;
        match self.stage.shows_network() {
            true => Some(self.connecting_from(node)),
            false => self.stage.shows_topology().then_some(TargetQuery::Move { node }),
        }
    }

    /// Keeps the candidates, and the nodes that are highlighted, in step with the target query.
    pub fn follow_aim(self) {
        let target_query = Memo::new(move |_| self.target_query());
        Effect::new(move || {
            self.stage.session.report.track();
            self.candidates.maybe_update(|candidates| candidates.take().is_some());
            let Some(asked) = target_query.get() else { return self.pointer.set(None) };
            let query = self.candidates_for(asked.clone());
            let on_result = move |candidates: Vec<Candidate>| {
                if target_query.get_untracked() == Some(asked) {
                    self.candidates.set(Some(candidates.into()));
                }
            };
            self.query(query, Box::new(on_result));
        });
        Effect::new(move |was_highlighting: Option<bool>| {
            let candidates = self.candidates.get();
            let legal =
                candidates.iter().flat_map(|all| all.iter()).filter(|it| it.options.is_ok());
            let legal = legal.map(|it| untrack(|| self.id_of(&it.node)));
            let highlighted = Some(legal.collect()).filter(|_| candidates.is_some());
            // A node that has nowhere to go is only being moved about.
            let is_dragged = self.stage.drag.read_untracked().is_some();
            let highlighted = highlighted.filter(|highlighted: &std::collections::HashSet<_>| {
                !is_dragged || !highlighted.is_empty()
            });
            let is_highlighting = highlighted.is_some();
            if is_highlighting || was_highlighting == Some(true) {
                self.stage.highlighted.set(highlighted);
            }
            is_highlighting
        });
        Effect::new(move || {
            let picture = self.stage.picture.get();
            match &*self.stage.drag.read() {
                Some(drag) => self.pointer.set(Some(drag.at)),
                None => self.before_drag.set_value(picture),
            }
        });
    }

    /// While a target is looked for, a click on the canvas picks one and selects nothing.
    pub fn watch_canvas(self) {
        let listeners = StoredValue::new_local(None);
        self.stage.canvas.on_load(move |canvas| {
            let listen = |kind| {
                let options = EventListenerOptions::run_in_capture_phase();
                EventListener::new_with_options(&canvas, kind, options, move |event| {
                    self.capture(event.unchecked_ref());
                })
            };
            listeners.set_value(Some(
                ["pointerdown", "pointermove", "pointerleave", "click"].map(listen),
            ));
        });
    }

    fn capture(self, event: &MouseEvent) {
        let target_query = match &*self.mode.read_untracked() {
            Mode::Target(target_query) => Some(target_query.clone()),
            _ => None,
        };
        let at = self.stage.in_scene(event);
        match (event.type_().as_str(), target_query) {
            ("pointerdown", None) => self.leave(),
            ("pointermove", Some(_)) => self.pointer.set(Some(at)),
            ("pointerleave", Some(_)) => self.pointer.set(None),
            ("click", Some(target_query)) => {
                let within = |part| event_target::<Element>(event).closest(part).ok().flatten();
                // A host may have to be opened first.
                if within(".dg-button, [data-topology]").is_none() {
                    event.stop_propagation();
                    within(".scene").inspect(|_| self.pick_at(target_query, at));
                }
            }
            _ => {}
        }
    }

    /// A press on the canvas puts a list away. A name that is being typed is kept, by its blur.
    fn leave(self) {
        if !matches!(*self.mode.read_untracked(), Mode::Rename(_)) {
            self.close();
        }
    }

    /// The nodes that a pointer at `at` may mean, the innermost first. A hosted node may stand for its
    /// host, since it hides so much of it.
    pub fn nodes_at(self, target_query: &TargetQuery, at: Point) -> Vec<String> {
        let picture = self.before_drag.get_value();
        let nodes = &picture.scene().nodes;
        let (moved, held, depth) = match target_query {
            TargetQuery::Move { node } => {
                let held = self.stage.shape_of(node).filter(|&at| at < nodes.len());
                let keys = held.map(|at| self.stage.boxes_with(&nodes[at])).unwrap_or_default();
                (picture.outermost(&keys), held, usize::MAX)
            }
            TargetQuery::Place { .. } => (Vec::new(), None, usize::MAX),
            _ => (Vec::new(), None, 1),
        };
        let carrier =
            held.and_then(|at| picture.scene().with_hosts(at).find(|it| moved.contains(it)));
        let old_host = carrier.and_then(|at| nodes[at].host);
        let outward = std::iter::successors(picture.node_at(at, &moved), |&at| nodes[at].host);
        let outward = outward.take_while(|&at| Some(at) != old_host).map(|at| &nodes[at]);
        // The outermost boundary is the background of the network view.
        let outward = outward.filter(|it| it.shape != NodeShape::Boundary || it.host.is_some());
        outward.filter_map(|it| self.name_of(it.id.as_ref())).take(depth).collect()
    }

    /// Takes the node at `at` for the target, or says why not.
    pub fn pick_at(self, target_query: TargetQuery, at: Point) {
        let nodes = self.nodes_at(&target_query, at);
        let in_pane = self.stage.camera.view.get_untracked().in_pane(at);
        let on_result = move |candidates: Vec<Candidate>| {
            best(&candidates, &nodes).inspect(|candidate| self.pick(candidate, Some(in_pane)));
        };
        self.query(self.candidates_for(target_query), Box::new(on_result));
    }

    pub fn pick(self, candidate: &Candidate, at: Option<Point>) {
        match candidate.options.as_deref() {
            Err(reason) => self.notices.show_briefly(plain_sentence(reason)),
            Ok([only]) => self.apply_option(only.clone()),
            Ok(options) => {
                self.mode.set(Mode::Choice {
                    target: candidate.node.clone(),
                    options: options.into(),
                    at,
                });
            }
        }
    }

    pub fn apply_option(self, option: TargetOption) {
        match option.change {
            Some(Structure::Connect(connection)) if !option.required_properties.is_empty() => {
                self.mode.set(Mode::Connect(connection, option.required_properties));
            }
            Some(Structure::AddPort(port)) if !option.required_properties.is_empty() => {
                self.mode.set(Mode::Port(port, option.required_properties));
            }
            Some(Structure::Move { node, host }) => self.move_to(node, host),
            Some(change) => self.finish(change),
            None => {}
        }
    }

    /// Moves `node`, and all that are selected with it.
    pub fn move_to(self, node: String, host: Option<String>) {
        let nodes = self.stage.selected_with(&node);
        let change = Structure::MoveAll { nodes: nodes.clone(), host };
        self.cancel();
        let done = move |outcome| match outcome {
            Err(refusal) => self.fail(&refusal),
            Ok(false) => self.stage.focus(),
            Ok(true) => self.finish_at_nodes(nodes),
        };
        self.edit(Intent::Structure(change), Box::new(done));
    }

    /// Whether the node was let go over another that may be its new host, or was to be connected.
    pub fn drop_node(self, drag: &Drag) -> bool {
        let Some(target_query) = self.query_of(drag) else { return false };
        if let TargetQuery::Link { source } = &target_query {
            if self.nodes_at(&target_query, drag.at).iter().any(|it| it != source) {
                self.pick_at(target_query, drag.at);
            }
            return true;
        }
        let nodes = self.nodes_at(&target_query, drag.at);
        let is_legal = |candidates: &[Candidate]| {
            best(candidates, &nodes).is_some_and(|it| it.options.is_ok())
        };
        let may_be_legal = self.candidates.get_untracked().is_none_or(|known| is_legal(&known));
        if nodes.is_empty() || !may_be_legal {
            return false;
        }
        let drag = drag.clone();
        let on_result = move |candidates: Vec<Candidate>| match best(&candidates, &nodes) {
            Some(candidate) if candidate.options.is_ok() => self.pick(candidate, None),
            _ => self.stage.shift(&drag.nodes, drag.by),
        };
        self.query(self.candidates_for(target_query), Box::new(on_result));
        true
    }
}

/// The first of `nodes` that is a legal target, or else the first.
pub fn best<'v>(candidates: &'v [Candidate], nodes: &[String]) -> Option<&'v Candidate> {
    let mut all = nodes.iter().filter_map(|node| candidates.iter().find(|it| it.node == *node));
    all.clone().find(|candidate| candidate.options.is_ok()).or_else(|| all.next())
}
