//! The short message at the foot of the page, for what has no place of its own.

use std::sync::Arc;

use gloo_timers::callback::Timeout;
use leptos::prelude::*;

#[derive(Clone, Copy)]
pub struct Notices {
    pub shown: RwSignal<Option<Notice>>,
    /// Replacing it cancels it.
    timer: StoredValue<Option<Timeout>, LocalStorage>,
}

#[derive(Clone)]
pub struct Notice {
    pub message: String,
    pub action: Option<(&'static str, Action)>,
    /// It goes away soon, and lets clicks through until then.
    pub is_brief: bool,
}

type Action = Arc<dyn Fn() + Send + Sync>;

impl Notice {
    fn plain(message: String) -> Self {
        Self { message, action: None, is_brief: false }
    }
}

impl Notices {
    pub fn new() -> Self {
        Self { shown: RwSignal::default(), timer: StoredValue::new_local(None) }
    }

    pub fn current() -> Self {
        expect_context()
    }

    /// Goes away soon.
    pub fn show_briefly(self, message: impl Into<String>) {
        self.show(Notice { is_brief: true, ..Notice::plain(message.into()) }, Some(4));
    }

    /// Stays long enough for a few sentences.
    pub fn inform(self, message: String) {
        self.show(Notice::plain(message), Some(20));
    }

    /// Stays until it is dismissed.
    pub fn warn(self, message: impl Into<String>) {
        self.show(Notice::plain(message.into()), None);
    }

    /// Offers a short cut to something that can be done in another way too.
    pub fn offer(
        self,
        message: String,
        label: &'static str,
        action: impl Fn() + Send + Sync + 'static,
    ) {
        self.show(
            Notice { action: Some((label, Arc::new(action))), ..Notice::plain(message) },
            Some(20),
        );
    }

    pub fn dismiss(self) {
        self.shown.set(None);
    }

    fn show(self, notice: Notice, seconds: Option<u32>) {
        self.shown.set(Some(notice));
        let timer = seconds.map(|seconds| Timeout::new(seconds * 1000, move || self.dismiss()));
        self.timer.set_value(timer);
    }
}
