//! The members that a path names on its way, for those who follow or rename them.

use std::cell::RefCell;

use toscope_yaml::{Name, Node};

/// An argument of a path, and the latest definition of the member that it names.
#[derive(Clone, Copy)]
pub struct NamedMember<'a> {
    pub argument: &'a Node,
    pub definition: &'a Name,
}

#[derive(Default)]
pub(super) struct Trail<'a> {
    taken: RefCell<Vec<NamedMember<'a>>>,
    /// Of the readings that led nowhere, the one that came furthest.
    abandoned: RefCell<Vec<NamedMember<'a>>>,
}

impl<'a> Trail<'a> {
    pub fn pass(&self, argument: &'a Node, definition: &'a Name) {
        self.taken.borrow_mut().push(NamedMember { argument, definition });
    }

    pub fn mark(&self) -> usize {
        self.taken.borrow().len()
    }

    pub fn turn_back(&self, mark: usize) {
        let steps = self.taken.borrow_mut().split_off(mark);
        if steps.len() > self.abandoned.borrow().len() {
            self.abandoned.replace(steps);
        }
    }

    pub fn finish(&self) -> Vec<NamedMember<'a>> {
        if self.mark() > 0 { self.taken.take() } else { self.abandoned.take() }
    }
}
