//! Keeps what has been compiled from one analysis to the next. No answer shows whether it was kept.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::question::{Meter, Trouble};

/// The most that one analysis may spend on compiling. The cache holds as much, so an analysis never
/// pushes out what it has compiled itself more than once.
pub const COMPILE_STEPS: u64 = 40_000_000;

type Compiled<T> = Result<Rc<T>, Trouble>;

pub(crate) struct Cache<T> {
    /// Each with the steps that it took.
    entries: RefCell<FxHashMap<String, (Compiled<T>, u64)>>,
    steps: Cell<u64>,
}

impl<T> Cache<T> {
    pub fn new() -> Self {
        Self { entries: RefCell::default(), steps: Cell::new(0) }
    }

    /// Compiles `source`, or charges `meter` what that once took.
    pub fn compiled(
        &self,
        source: &str,
        meter: &mut Meter,
        compile: impl FnOnce(&mut Meter) -> Result<T, Trouble>,
    ) -> Compiled<T> {
        let kept = self.entries.borrow().get(source).cloned();
        // One that is too costly now is tried again, so that it fails after the same steps.
        if let Some((compiled, steps)) = kept
            && meter.spend(steps).is_ok()
        {
            return compiled;
        }
        let before = meter.spent();
        let compiled = compile(meter).map(Rc::new);
        // That may be for want of steps, which another question has.
        if matches!(compiled, Err(Trouble::TooCostly)) {
            return compiled;
        }
        let (steps, mut entries) = (meter.spent() - before, self.entries.borrow_mut());
        if self.steps.get() + steps > COMPILE_STEPS {
            entries.clear();
            self.steps.set(0);
        }
        self.steps.set(self.steps.get() + steps);
        entries.insert(source.into(), (compiled.clone(), steps));
        compiled
    }
}
