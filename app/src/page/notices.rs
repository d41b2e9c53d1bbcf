//! The short message at the foot of the page, for what has no place of its own.

use std::sync::Arc;
use std::time::Duration;

use leptos::prelude::*;

#[derive(Clone, Copy)]
pub struct Notices {
    pub shown: RwSignal<Option<Notice>>,
    timer: StoredValue<Option<TimeoutHandle>>,
}

impl Notices {
    pub fn new() -> Self {
        Self { shown: RwSignal::default(), timer: StoredValue::default() }
    }

    pub fn current() -> Self {
        expect_context()
    }

    /// Goes away soon.
    pub fn show_briefly(self, message: impl Into<String>) {
        self.show(Notice { message: message.into(), action: None }, Some(4));
    }

    /// Stays long enough for a few sentences.
    pub fn inform(self, message: String) {
        self.show(Notice { message, action: None }, Some(20));
    }

    /// Stays until it is dismissed.
    pub fn warn(self, message: impl Into<String>) {
        self.show(Notice { message: message.into(), action: None }, None);
    }

    /// Offers a short cut to something that can be done in another way too.
    pub fn offer(
        self,
        message: String,
        label: &'static str,
        action: impl Fn() + Send + Sync + 'static,
    ) {
        self.show(Notice { message, action: Some((label, Arc::new(action))) }, Some(20));
    }

    pub fn dismiss(self) {
        self.shown.set(None);
    }

    fn show(self, notice: Notice, seconds: Option<u64>) {
        if let Some(timer) = self.timer.get_value() {
            timer.clear();
        }
        self.shown.set(Some(notice));
        self.timer.set_value(seconds.and_then(|seconds| {
            set_timeout_with_handle(move || self.dismiss(), Duration::from_secs(seconds)).ok()
        }));
    }
}

type Action = Arc<dyn Fn() + Send + Sync>;

#[derive(Clone)]
pub struct Notice {
    pub message: String,
    pub action: Option<(&'static str, Action)>,
}
