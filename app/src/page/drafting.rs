//! Keeps the picture in step with the text, and has large ones laid out by a second worker.

use std::sync::Arc;

use leptos::prelude::*;
use toscope_core::Scene;
use wasm_bindgen::prelude::*;

use super::host::{Channel, Host};
use super::session::Session;
use crate::picture::Picture;
use crate::protocol::{Answer, Envelope, Request, Revision};
use crate::queries::diagram::{Draw, Drawn, Work};
use crate::schedule::Unanswered;

#[derive(Clone, Copy)]
pub struct Drafting {
    /// Of the last text that could be read; `None` until there is one.
    pub picture: RwSignal<Option<Result<Arc<Picture>, String>>>,
    /// Whether the second worker is at work.
    pub is_laying_out: RwSignal<bool>,
    known: StoredValue<Option<u64>>,
    /// A question that kills the worker must not be asked again when the new one reports.
    asked: StoredValue<Option<Revision>>,
    second_worker: StoredValue<Option<Channel>, LocalStorage>,
    session: Session,
}

impl Drafting {
    pub fn new(session: Session, host: &Host) -> Self {
        let this = Self {
            picture: RwSignal::default(),
            is_laying_out: RwSignal::default(),
            known: StoredValue::default(),
            asked: StoredValue::default(),
            second_worker: StoredValue::new_local(None),
            session,
        };
        this.second_worker.set_value(Some(this.connect(host)));
        Effect::new(move || match session.report.get() {
            None => this.forget(),
            Some(report) if report.is_readable => this.ask(),
            Some(_) => {}
        });
        this
    }

    pub fn current() -> Self {
        expect_context()
    }

    fn connect(self, host: &Host) -> Channel {
        let on_answer = Closure::<dyn Fn(Vec<u8>)>::new(move |bytes: Vec<u8>| {
            self.is_laying_out.set(false);
            self.show(match Envelope::decode(&bytes).map(|answer| answer.body) {
                Some(Answer::LaidOut(scene)) => scene,
                _ => Err("the worker's answer made no sense".into()),
            });
        });
        let on_death = Closure::<dyn Fn(String)>::new(move |cause: String| {
            self.is_laying_out.set(false);
            self.show(Err(format!("the worker stopped: {cause}")));
        });
        host.open_channel(on_answer.into_js_value(), on_death.into_js_value(), None)
    }

    fn forget(self) {
        self.stop();
        self.known.set_value(None);
        self.picture.set(None);
    }

    fn ask(self) {
        let revision = self.session.revision();
        if self.asked.write_value().replace(revision) == Some(revision) {
            return;
        }
        self.session.ask(Draw { known: self.known.get_value() }, move |reply| match reply {
            Ok(drawn) => self.take(drawn),
            Err(Unanswered::Stale) => {}
            Err(Unanswered::Failed(cause)) => {
                self.known.set_value(None);
                self.show(Err(format!("the worker stopped: {cause}")));
            }
        });
    }

    fn take(self, Drawn { fingerprint, work }: Drawn) {
        self.known.set_value(Some(fingerprint));
        match work {
            Work::None => {}
            Work::Done(scene) => {
                self.stop();
                self.show(scene);
            }
            Work::Large(diagram) => {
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

    fn show(self, scene: Result<Scene, String>) {
        self.picture.set(Some(scene.map(|scene| Arc::new(Picture::new(scene)))));
    }

    fn worker(self) -> Channel {
        self.second_worker.get_value().expect("set by `new`")
    }
}
