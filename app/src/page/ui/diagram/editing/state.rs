//! What is being edited on the diagram, and the way to the worker.

use std::sync::Arc;

use leptos::prelude::*;
use toscope_base::ItemPath;
use toscope_diagram::View;
use toscope_edit::{
    Candidate, Connection, Intent, NewPort, PaletteItem, RequiredProperty, StepLink, StepTarget,
    Structure, TargetOption, TargetQuery,
};
use toscope_ide::ParentType;
use toscope_layout::Point;

use super::super::stage::Stage;
use crate::page::notices::Notices;
use crate::picture::Picture;
use crate::protocol::Refusal;
use crate::protocol::queries::Query;
use crate::scheduler::QueryError;

#[derive(Clone, Copy)]
pub struct Editing {
    pub stage: Stage,
    pub notices: Notices,
    pub mode: RwSignal<Mode>,
    /// What has been pressed, and may be dragged.
    pub pressed: StoredValue<Option<Press>>,
    pub dragged: RwSignal<Option<DragItem>>,
    /// For the target query of the gesture that is under way.
    pub candidates: RwSignal<Option<Arc<[Candidate]>>>,
    /// Where in the scene the pointer is, while a target is looked for.
    pub pointer: RwSignal<Option<Point>>,
    /// The picture from before a node was dragged, since its host grows around it.
    pub before_drag: StoredValue<Arc<Picture>>,
    /// The nodes that the keyboard has marked. Unlike those of the stage, they outlast a selection.
    pub kept_marks: RwSignal<Vec<String>>,
}

/// What the user is being asked.
#[derive(Clone, Default)]
pub enum Mode {
    #[default]
    None,
    Palette {
        host: Option<String>,
    },
    Add {
        item: Arc<PaletteItem>,
        host: Option<String>,
    },
    Target(TargetQuery),
    /// `at` is in the pane.
    Choice {
        target: String,
        options: Vec<TargetOption>,
        at: Option<Point>,
    },
    Connect(Connection, Vec<RequiredProperty>),
    Port(NewPort, Vec<RequiredProperty>),
    /// Of a node or a step.
    Rename(ItemPath),
    /// Of a new step, which goes there.
    StepTarget(ItemPath),
    FirstActivity {
        at: ItemPath,
        target: StepTarget,
    },
    /// A further one of this step.
    Activity(ItemPath),
    Parents,
    NewType(ParentType),
}

#[derive(Clone)]
pub enum DragItem {
    Connection(TargetQuery),
    Type(Arc<PaletteItem>),
}

impl DragItem {
    pub fn target_query(&self) -> TargetQuery {
        match self {
            Self::Connection(target_query) => target_query.clone(),
            Self::Type(item) => TargetQuery::Place { type_name: item.type_name.clone() },
        }
    }
}

#[derive(Clone)]
pub enum Press {
    /// Where in the pane.
    Pressed(DragItem, Point),
    /// The click that follows is part of the drag.
    Moved,
}

impl Editing {
    pub fn new(stage: Stage) -> Self {
        let this = Self {
            stage,
            notices: Notices::current(),
            mode: RwSignal::default(),
            pressed: StoredValue::default(),
            dragged: RwSignal::default(),
            candidates: RwSignal::default(),
            pointer: RwSignal::default(),
            before_drag: StoredValue::default(),
            kept_marks: RwSignal::default(),
        };
        let is_off = Memo::new(move |_| this.why_read_only().is_some());
        let view = Memo::new(move |_| stage.picture.read().scene().view.clone());
        Effect::new(move || {
            // A memo that is only tracked is never worked out.
            is_off.with(|_| ());
            view.with(|_| ());
            stage.session.substitute.track();
            this.close();
        });
        this.follow_marks();
        this
    }

    pub fn current() -> Self {
        expect_context()
    }

    pub fn why_read_only(self) -> Option<&'static str> {
        let session = self.stage.session;
        match session.is_stale() {
            true if session.failure.read().is_some() => {
                Some("Read-only: the text could not be checked")
            }
            true => Some("Read-only while the YAML cannot be read"),
            false => session.report.read().as_ref()?.is_structure_fixed.then_some(
                "Nodes can be changed only in the text, as toscope does not know this file’s version",
            ),
        }
    }

    pub fn shown_workflow(self) -> Option<ItemPath> {
        match &self.stage.picture.read().scene().view {
            View::Workflow(name) => Some(ItemPath::workflow(name)),
            _ => None,
        }
    }

    /// The step or the link that is selected, if it is in the picture.
    pub fn selected_in_workflow(self) -> Option<ItemPath> {
        let (workflow, selection) = (self.shown_workflow()?, self.stage.session.drawn_selection()?);
        let is_drawn = self.stage.picture.read().with_id(&selection).is_some();
        (is_drawn && selection.starts_with(&workflow)).then_some(selection)
    }

    /// That of the node of this name, or in a workflow that of the step.
    pub fn id_of(self, name: &str) -> ItemPath {
        self.shown_workflow().map_or_else(|| self.stage.id_of(name), |it| it.step(name))
    }

    /// The reverse.
    pub fn name_of(self, id: Option<&ItemPath>) -> Option<String> {
        id?.as_step().map(|(_, name)| name.into()).or_else(|| self.stage.name_of(id))
    }

    pub fn is_active(self) -> bool {
        !matches!(*self.mode.read_untracked(), Mode::None)
            || self.dragged.read_untracked().is_some()
            || !self.kept_marks.read_untracked().is_empty()
    }

    /// Ends the task, and leaves the focus where it is.
    pub fn close(self) {
        self.end_drag();
        self.mode.maybe_update(|mode| !matches!(std::mem::take(mode), Mode::None));
    }

    /// Ends the task, and gives the keyboard back to the diagram.
    pub fn cancel(self) {
        self.close();
        self.forget_marks();
        // Not before a dialog is gone, since all else is inert until then.
        request_animation_frame(move || {
            let is_idle = self.mode.try_with_untracked(|mode| matches!(mode, Mode::None));
            if is_idle == Some(true) && self.stage.pending_focus.read_untracked().is_none() {
                self.stage.focus();
            }
        });
        self.stage.focus();
    }

    /// Asks until the answer is about the newest text. Why there is none is shown.
    pub fn query<Q, T>(self, query: Q, then: Box<dyn FnOnce(T)>)
    where
        Q: Query<Output = Result<T, Refusal>> + Clone + 'static,
        T: 'static,
    {
        self.stage.session.query(query.clone(), move |result| match result {
            _ if self.mode.is_disposed() => {}
            Ok(Ok(answer)) => untrack(|| then(answer)),
            Err(QueryError::Stale) => self.query(query, then),
            Ok(Err(refusal)) => self.fail(&refusal),
            Err(QueryError::Failed(message)) => self.fail(&Refusal { message, hint: None }),
        });
    }

    /// Makes an edit. `then` is told whether the text has changed, or why it may not.
    pub fn edit(self, intent: Intent, then: Box<dyn FnOnce(Result<bool, Refusal>)>) {
        let session = self.stage.session;
        let before = session.revision();
        session.edit(intent, move |refusal| {
            if !self.mode.is_disposed() {
                untrack(|| then(refusal.map_or(Ok(session.revision() != before), Err)));
            }
        });
    }

    /// Makes an edit of a relationship that ends the task.
    pub fn finish(self, change: Structure) {
        self.cancel();
        let intent = Intent::Structure(change.clone());
        let done = move |outcome| match outcome {
            Err(refusal) => self.fail(&refusal),
            Ok(true) => self.show_ends(&change),
            Ok(false) => self.stage.focus(),
        };
        self.edit(intent, Box::new(done));
    }

    /// Ends the task with both ends of a changed relationship in the picture. Its target may be
    /// out of focus, or be a collapsed host that would now swallow the source.
    pub fn show_ends(self, change: &Structure) {
        self.cancel();
        let (source, target) = match change {
            Structure::AddPort(NewPort { name: Some(name), .. }) => return self.reveal_node(name),
            Structure::Link { at, next }
                if let Some(link @ StepLink { next: Some(_), .. }) = StepLink::of(at) =>
            {
                return self.stage.go_to(StepLink { next: Some(next), ..link }.path());
            }
            Structure::Connect(Connection { source, target, .. }) => (source.as_str(), target),
            Structure::Retarget { relationship, target }
                if let Some(source) = relationship.enclosing_node() =>
            {
                (source, target)
            }
            _ => return,
        };
        let (state, picture) = (self.stage.diagram.state, self.stage.picture.get_untracked());
        let shown = self.stage.shape_of(target);
        let source_key =
            self.stage.shape_of(source).and_then(|at| Some(picture.shape(at).node()?.key()));
        if shown.is_none() && state.read_untracked().focus.as_deref() != source_key.as_deref() {
            state.write().focus = None;
        }
        if shown
            .and_then(|at| picture.shape(at).node())
            .is_none_or(|it| !it.hidden_nodes.is_empty())
        {
            self.stage.open_hosts_of(self.stage.id_of(source));
        }
    }

    /// Ends the task at nodes that are new or have moved, wherever they would be hidden.
    pub fn finish_at_nodes(self, nodes: Vec<String>) {
        self.close();
        nodes.iter().for_each(|node| self.reveal_node(node));
        self.stage.marked.set(if nodes.len() > 1 { nodes } else { Vec::new() });
    }

    /// Goes to a node, and undoes whatever keeps it out of the picture.
    pub fn reveal_node(self, node: &str) {
        let is_elsewhere = untrack(|| !self.stage.shows_nodes() || self.stage.is_empty());
        self.stage.diagram.state.update(|state| {
            state.focus = None;
            if is_elsewhere {
                state.view = Some(View::Topology);
            }
        });
        self.stage.reveal_node(node);
    }

    pub fn fail(self, refusal: &Refusal) {
        self.notices.warn(plain_sentence(&refusal_text(refusal)));
        self.cancel();
    }
}

/// The message and the hint, with names still in backticks.
pub fn refusal_text(refusal: &Refusal) -> String {
    match &refusal.hint {
        Some(hint) => format!("{}; {hint}", refusal.message),
        None => refusal.message.clone(),
    }
}

/// A message of the core as plain text.
pub fn plain_sentence(message: &str) -> String {
    let mut letters = message.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    let mut is_open = false;
    let quoted = first.chain(letters).map(|letter| match letter {
        '`' if std::mem::replace(&mut is_open, true) => {
            is_open = false;
            '”'
        }
        '`' => '“',
        letter => letter,
    });
    quoted.collect()
}
