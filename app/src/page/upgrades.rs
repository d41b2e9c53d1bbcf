//! The state of an upgrade: its preview, and what it has left to do.

use std::sync::Arc;

use leptos::prelude::*;
use toscope_core::UpgradeTarget;

use super::notices::Notices;
use super::session::Session;
use crate::protocol::EditTask;
use crate::protocol::queries::upgrade::{ManualStep, PreviewUpgrade, UpgradePreview};
use crate::scheduler::QueryError;

#[derive(Clone, Copy)]
pub struct Upgrades {
    /// `None` while no preview is wanted.
    pub target: RwSignal<Option<UpgradeTarget>>,
    /// `None` while it is being worked out. The error is a sentence.
    pub preview: RwSignal<Option<Result<Arc<UpgradePreview>, String>>>,
    /// By the last upgrade that was made.
    pub left: RwSignal<Vec<ManualStep>>,
    session: Session,
    notices: Notices,
}

impl Upgrades {
    pub fn new(session: Session) -> Self {
        let (target, preview, left) = Default::default();
        let this = Self { target, preview, left, session, notices: Notices::current() };
        Effect::new(move || {
            session.loads.track();
            this.close();
            this.left.set(Vec::new());
        });
        // An undo has taken the upgrade back.
        let offered = Memo::new(move |_| this.targets().len());
        Effect::new(move |earlier: Option<usize>| {
            if earlier.is_some_and(|it| it < offered.get()) {
                this.left.set(Vec::new());
            }
            offered.get()
        });
        this
    }

    pub fn current() -> Self {
        expect_context()
    }

    /// The versions that the drawn file can move to.
    pub fn targets(self) -> Vec<UpgradeTarget> {
        self.session.report.get().map(|it| it.upgrade_targets.clone()).unwrap_or_default()
    }

    pub fn open(self) {
        self.choose(UpgradeTarget::V2_0);
    }

    pub fn close(self) {
        self.target.set(None);
    }

    pub fn choose(self, target: UpgradeTarget) {
        self.target.set(Some(target));
        self.preview.set(None);
        self.session.after_edits(move || {
            self.session.query(PreviewUpgrade(target), move |result| match result {
                _ if self.target.get_untracked() != Some(target) => {}
                Ok(preview) => self.preview.set(Some(Ok(Arc::new(preview)))),
                Err(QueryError::Stale) => self.choose(target),
                Err(QueryError::Failed(cause)) => {
                    self.preview.set(Some(Err(format!("The worker stopped: {cause}."))));
                }
            });
        });
    }

    /// As one step of undo.
    pub fn apply(self) {
        let preview = self.preview.get_untracked().and_then(Result::ok);
        let Some((target, preview)) = self.target.get_untracked().zip(preview) else { return };
        self.close();
        self.session.perform(EditTask::Upgrade(target), move |refusal| match refusal {
            Some(refusal) => {
                self.notices.warn(format!("Nothing was upgraded: {}.", refusal.message))
            }
            None => {
                self.left.set(preview.steps.clone());
                self.notices.show_briefly(format!("Upgraded to TOSCA {target}."));
            }
        });
    }
}
