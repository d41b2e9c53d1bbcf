//! What the pad's buttons and their keys do to the selection.

use leptos::prelude::*;
use toscope_core::{Aim, Intent, Selection, Structure};

use super::state::{Editing, Task};
use crate::page::ui::prose::counted;
use crate::queries::structure::DuplicateName;

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    /// For a relationship, gives it another target.
    Connect,
    Add,
    Move,
    Rename,
    Duplicate,
    Delete,
}

impl Editing {
    pub fn run(self, command: Command) {
        if let Some(reason) = self.why_read_only() {
            return self.notices.say(reason);
        }
        let selection = self.stage.session.selection.get_untracked();
        let node = match &selection {
            Some(Selection::Node { name }) => Some(name.clone()),
            _ => None,
        };
        let relationship = selection.filter(|it| matches!(it, Selection::Relationship { .. }));
        let task = match (command, node, relationship) {
            (Command::Add, host, _) => Task::Palette { host },
            (Command::Connect, ..) if let Some(aim) = self.connecting() => Task::Target(aim),
            (Command::Move, Some(node), _) => Task::Target(Aim::Move { node }),
            (Command::Rename, Some(node), _) => Task::Rename(node),
            (Command::Duplicate, Some(node), _) => return self.duplicate(node),
            (Command::Delete, Some(_), _) => return self.delete(self.chosen_nodes()),
            (Command::Delete, _, Some(relationship)) => return self.disconnect(relationship),
            _ => return self.notices.say("Select a node first"),
        };
        self.task.set(task);
    }

    /// What a connection from the selection looks for.
    pub fn connecting(self) -> Option<Aim> {
        match self.stage.session.selection.get_untracked()? {
            Selection::Node { name } => Some(Aim::Connect { source: name }),
            relationship @ Selection::Relationship { .. } => Some(Aim::Retarget { relationship }),
            _ => None,
        }
    }

    /// The selected node and the marked ones.
    pub fn chosen_nodes(self) -> Vec<String> {
        let mut nodes = self.stage.marked.get();
        if let Some(Selection::Node { name }) = self.stage.session.selection.get()
            && !nodes.contains(&name)
        {
            nodes.push(name);
        }
        nodes
    }

    /// Lets the selected node stay selected when the arrow keys move on, or no longer.
    pub fn toggle_mark(self) -> bool {
        let Some(Selection::Node { name }) = self.stage.session.selection.get_untracked() else {
            return false;
        };
        let mut marks = self.kept_marks.write();
        match marks.iter().position(|it| *it == name) {
            Some(place) => _ = marks.remove(place),
            None => marks.push(name.clone()),
        }
        self.stage.marked.write().retain(|it| *it != name);
        true
    }

    pub fn forget_marks(self) {
        if !self.kept_marks.read_untracked().is_empty() {
            self.kept_marks.set(Vec::new());
            self.stage.marked.set(Vec::new());
        }
    }

    /// Hands the keyboard's marks to the stage, which drops its own at each selection.
    pub(super) fn follow_marks(self) {
        Effect::new(move || {
            let (kept, marked) = (self.kept_marks.get(), self.stage.marked.get());
            let lacking: Vec<_> = kept.into_iter().filter(|it| !marked.contains(it)).collect();
            if !lacking.is_empty() {
                self.stage.marked.write().extend(lacking);
            }
        });
        // A changed text may have lost them.
        Effect::new(move || {
            self.stage.session.history.track();
            self.forget_marks();
        });
    }

    fn duplicate(self, node: String) {
        let query = DuplicateName(node.clone());
        let named = move |name: String| {
            let result = Selection::Node { name: name.clone() };
            self.finish(Intent::Structure(Structure::Duplicate { node, name }), Some(result));
        };
        self.ask(query, Box::new(named));
    }

    fn delete(self, nodes: Vec<String>) {
        let what = match &nodes[..] {
            [node] => format!("“{node}”"),
            _ => counted(nodes.len(), "node"),
        };
        self.remove(Structure::Remove { nodes }, what, None);
    }

    fn disconnect(self, relationship: Selection) {
        let Selection::Relationship { source, requirement, .. } = &relationship else { return };
        let what = format!("“{requirement}” of “{source}”");
        let source = Selection::Node { name: source.clone() };
        self.remove(Structure::Unassign { relationship }, what, Some(source));
    }

    fn remove(self, change: Structure, what: String, next: Option<Selection>) {
        // The shape that has the focus is about to go.
        _ = self.stage.canvas.get_untracked().map(|canvas| canvas.focus());
        let done = move |outcome| {
            match outcome {
                Err(refusal) => return self.give_up(&refusal),
                Ok(false) => {}
                Ok(true) => {
                    self.notices.say(format!("Deleted {what}"));
                    self.stage.session.select(next);
                }
            }
            self.cancel();
        };
        self.edit(Intent::Structure(change), Box::new(done));
    }
}
