//! Which panes are shown, and how wide. Any component may bring a pane into view.

use leptos::prelude::*;

use super::icon;
use crate::protocol::Problem;

/// No pane can be made narrower than this percentage of the window.
const MIN_SHARE: f64 = 15.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Pane {
    Text,
    Diagram,
    Inspector,
}

impl Pane {
    pub const ALL: [Self; 3] = [Self::Text, Self::Diagram, Self::Inspector];

    /// Where `problem` can be fixed.
    pub fn of(problem: &Problem) -> Self {
        if problem.override_origin.is_some() { Self::Inspector } else { Self::Text }
    }

    pub fn label(self) -> &'static str {
        ["Text", "Diagram", "Inspector"][self as usize]
    }

    pub fn icon(self) -> &'static str {
        [icon::TEXT, icon::DIAGRAM, icon::FORM][self as usize]
    }
}

#[derive(Clone, Copy)]
pub struct PaneLayout {
    pub shown: RwSignal<[bool; 3]>,
    /// The panes that are shown share the width in these proportions, which add up to 100.
    pub shares: RwSignal<[f64; 3]>,
    pub tab: RwSignal<Pane>,
    /// The overview lies over the diagram, and takes the inspector's room too.
    pub shows_overview: RwSignal<bool>,
}

impl PaneLayout {
    pub fn new() -> Self {
        Self {
            shown: RwSignal::new([true; 3]),
            shares: RwSignal::new([32.0, 45.0, 23.0]),
            tab: RwSignal::new(Pane::Diagram),
            shows_overview: RwSignal::new(false),
        }
    }

    /// `None` for a component that is used outside the app.
    pub fn current() -> Option<Self> {
        use_context()
    }

    /// Brings `pane` into view, and then runs `then`.
    pub fn show(this: Option<Self>, pane: Pane, then: impl FnOnce() + 'static) {
        if let Some(this) = this {
            this.shown.write()[pane as usize] = true;
            this.tab.set(pane);
            *this.shows_overview.write() &= pane == Pane::Text;
        }
        // Queued behind the rendering of these signals.
        leptos::task::spawn_local(async move { then() });
    }

    pub fn is_shown(self, pane: Pane) -> bool {
        self.shown.get()[pane as usize] && !(pane == Pane::Inspector && self.covers_inspector())
    }

    pub fn toggle(self, pane: Pane) {
        let is_shown = self.is_shown(pane);
        self.shown.write()[pane as usize] = !is_shown;
        *self.shows_overview.write() &= pane == Pane::Text;
    }

    /// Its share of the width, with that of the pane that it covers.
    pub fn share(self, pane: Pane) -> f64 {
        let (shares, inspector) = (self.shares.get(), Pane::Inspector as usize);
        let covers =
            pane == Pane::Diagram && self.covers_inspector() && self.shown.get()[inspector];
        shares[pane as usize] + if covers { shares[inspector] } else { 0.0 }
    }

    fn covers_inspector(self) -> bool {
        self.shows_overview.get() && self.shown.get()[Pane::Diagram as usize]
    }

    /// The pane that is shown to the left of `pane`.
    pub fn before(self, pane: Pane) -> Option<Pane> {
        Pane::ALL[..pane as usize].iter().rev().copied().find(|&other| self.is_shown(other))
    }

    /// Moves the left edge of `pane` by a percentage of the window.
    pub fn move_edge(self, pane: Pane, percent: f64) {
        let Some(left) = self.before(pane) else { return };
        let mut shares = self.shares.get();
        let in_use: f64 =
            Pane::ALL.iter().filter(|&&it| self.is_shown(it)).map(|&it| self.share(it)).sum();
        let by = (percent * in_use / 100.0)
            .max(MIN_SHARE - shares[left as usize])
            .min(shares[pane as usize] - MIN_SHARE);
        shares[left as usize] += by;
        shares[pane as usize] -= by;
        self.shares.set(shares);
    }
}
