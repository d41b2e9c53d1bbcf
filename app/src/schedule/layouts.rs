//! Decides whether a layout is needed, and which worker does it.

use toscope_core::Diagram;

use crate::protocol::{Envelope, Request, Revision};

/// A layout cannot be interrupted. Up to this many nodes and relationships, it is over before
/// the next keystroke; a larger one goes to a second worker, which can be ended.
pub(super) const SMALL: usize = 60;

#[derive(Debug, PartialEq)]
pub enum SecondWorker {
    Start(Envelope<Request>),
    /// End it, and give this to a new one.
    Restart(Envelope<Request>),
    End,
}

#[derive(Default)]
pub(super) struct Layouts {
    /// The diagram whose scene, or whose failure, the page shows.
    shown: Option<Diagram>,
    wanted: Option<Wanted>,
}

struct Wanted {
    /// The first revision that had this diagram. Later ones may have it too.
    revision: Revision,
    diagram: Diagram,
    is_large: bool,
}

impl Layouts {
    pub fn want(&mut self, at: Revision, diagram: &Diagram, size: usize) -> Option<SecondWorker> {
        if self.wanted.as_ref().is_some_and(|wanted| wanted.diagram == *diagram) {
            return None;
        }
        let end = self.drop_wanted();
        if self.shown.as_ref() == Some(diagram) {
            return end;
        }
        let wanted = Wanted { revision: at, diagram: diagram.clone(), is_large: size > SMALL };
        let wanted = self.wanted.insert(wanted);
        match (wanted.is_large, end) {
            (false, end) => end,
            (true, None) => Some(SecondWorker::Start(wanted.request())),
            (true, Some(_)) => Some(SecondWorker::Restart(wanted.request())),
        }
    }

    pub fn forget(&mut self) -> Option<SecondWorker> {
        self.shown = None;
        self.drop_wanted()
    }

    /// What the first worker should lay out.
    pub fn small(&self) -> Option<Envelope<Request>> {
        self.wanted.as_ref().filter(|wanted| !wanted.is_large).map(Wanted::request)
    }

    pub fn drop_small(&mut self) {
        self.wanted.take_if(|wanted| !wanted.is_large);
    }

    /// Whether the layout that was asked for at `revision` is still wanted.
    pub fn finish(&mut self, revision: Revision) -> bool {
        let Some(wanted) = self.wanted.take_if(|it| it.revision == revision) else { return false };
        self.shown = Some(wanted.diagram);
        true
    }

    pub fn wanted_at(&self) -> Option<Revision> {
        self.wanted.as_ref().map(|wanted| wanted.revision)
    }

    pub fn is_pending(&self) -> bool {
        self.wanted.is_some()
    }

    fn drop_wanted(&mut self) -> Option<SecondWorker> {
        self.wanted.take().filter(|wanted| wanted.is_large).map(|_| SecondWorker::End)
    }
}

impl Wanted {
    fn request(&self) -> Envelope<Request> {
        Envelope { revision: self.revision, body: Request::Layout(self.diagram.clone()) }
    }
}
