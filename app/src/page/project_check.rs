//! The templates and the problems of the whole project. `app/web/project/project-check.ts` has a
//! worker of its own find them.

use std::sync::Arc;

use leptos::prelude::*;
use wasm_bindgen::prelude::*;

use super::host::{Host, from_js, to_js};
use super::session::Session;
use crate::project::findings::bring_up_to_date;
use crate::protocol::{CheckProgress, CheckedRoot, Report, decode};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(method, getter, js_name = projectCheck)]
    fn project_check(this: &Host) -> Checker;

    type Checker;
    #[wasm_bindgen(method, setter = onProgress)]
    fn set_on_progress(this: &Checker, listener: JsValue);
    #[wasm_bindgen(method, setter = onFailure)]
    fn set_on_failure(this: &Checker, listener: JsValue);
    #[wasm_bindgen(method)]
    fn follow(this: &Checker) -> bool;
    #[wasm_bindgen(method)]
    fn changed(this: &Checker) -> JsValue;
    #[wasm_bindgen(method)]
    fn stop(this: &Checker);
}

#[derive(Clone, Copy)]
pub struct ProjectCheck {
    pub roots: RwSignal<Vec<CheckedRoot>>,
    /// While a check is under way, how many of the roots it has been through.
    pub progress: RwSignal<Option<usize>>,
    /// `None` until the first check is done.
    pub findings: RwSignal<Option<Arc<Report>>>,
    /// Why the project cannot be checked.
    pub failure: RwSignal<Option<String>>,
    /// Whether there is more to check than the template in front.
    pub has_several: Memo<bool>,
    pub lists_templates: RwSignal<bool>,
    /// Whether the problem list is to be that of the whole project.
    pub is_whole: RwSignal<bool>,
    checker: StoredValue<Checker, LocalStorage>,
    session: Session,
}

impl ProjectCheck {
    pub fn new(session: Session, host: &Host) -> Self {
        let roots = RwSignal::<Vec<CheckedRoot>>::default();
        let has_several = Memo::new(move |_| match roots.read().len() {
            0 => session.report.get().is_some_and(|it| it.has_other_templates),
            count => count > 1,
        });
        let this = Self {
            roots,
            progress: RwSignal::default(),
            findings: RwSignal::default(),
            failure: RwSignal::default(),
            has_several,
            lists_templates: RwSignal::default(),
            is_whole: RwSignal::default(),
            checker: StoredValue::new_local(host.project_check()),
            session,
        };
        let on_progress = move |bytes: Vec<u8>| match decode(&bytes) {
            Some(progress) => this.show(progress),
            None => this.fail("its answer made no sense".into()),
        };
        let on_failure = move |cause| this.fail(cause);
        this.checker.with_value(|checker| {
            checker.set_on_progress(Closure::<dyn Fn(Vec<u8>)>::new(on_progress).into_js_value());
            checker.set_on_failure(Closure::<dyn Fn(String)>::new(on_failure).into_js_value());
        });
        Effect::new(move |had_report: Option<bool>| {
            let report = session.report.get();
            match &report {
                Some(report) if report.is_folder => this.follow(report),
                _ => this.clear(),
            }
            if had_report != Some(true) || report.is_none() {
                this.lists_templates.set(report.as_ref().is_some_and(|it| it.has_other_templates));
            }
            report.is_some()
        });
        this
    }

    pub fn current() -> Self {
        expect_context()
    }

    /// What the problem list is to show. It says of no project that it is clean before that is known.
    pub fn listed(self) -> Option<Arc<Report>> {
        if !(self.is_whole.get() && self.has_several.get()) {
            return self.session.report.get();
        }
        self.findings.get().filter(|it| !it.problems.is_empty() || self.progress.read().is_none())
    }

    pub fn try_again(self) {
        self.session.analyze_again();
    }

    /// The editor takes all places to be in the texts of the last report, so the check is of those.
    fn follow(self, report: &Report) {
        if !self.checker.read_value().follow() {
            return;
        }
        self.progress.set(Some(0));
        self.failure.maybe_update(|it| it.take().is_some());
        if let Some(findings) = self.findings.get_untracked() {
            let changed: Vec<String> = from_js(self.checker.read_value().changed());
            self.findings.set(Some(Arc::new(bring_up_to_date(&findings, &changed, report))));
        }
    }

    fn show(self, CheckProgress { roots, done, findings }: CheckProgress) {
        if *self.roots.read_untracked() != roots {
            self.roots.set(roots);
        }
        // The check is made again when the page has read the carried files of packages.
        let requests = findings.as_ref().and_then(|it| it.digest_requests.as_ref());
        if let Some(requests) = requests {
            self.session.project().verify(to_js(requests));
        }
        self.progress.set((findings.is_none() || requests.is_some()).then_some(done));
        if let Some(findings) = findings {
            self.findings.set(Some(Arc::new(findings)));
        }
    }

    fn fail(self, cause: String) {
        self.checker.read_value().stop();
        self.progress.set(None);
        self.findings.set(None);
        self.roots.write().iter_mut().for_each(|root| root.counts = None);
        self.failure.set(Some(cause));
        // The list of templates says why there are no problems to show.
        if self.is_whole.get_untracked() {
            self.is_whole.set(false);
            self.lists_templates.set(true);
        }
    }

    fn clear(self) {
        self.checker.read_value().stop();
        self.roots.maybe_update(|it| !std::mem::take(it).is_empty());
        self.progress.maybe_update(|it| it.take().is_some());
        self.findings.maybe_update(|it| it.take().is_some());
        self.failure.maybe_update(|it| it.take().is_some());
        self.is_whole.maybe_update(std::mem::take);
    }
}
