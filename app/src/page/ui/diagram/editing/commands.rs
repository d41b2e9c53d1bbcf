//! What the toolbar's buttons and their keys do to the selection.

use leptos::prelude::*;
use toscope_base::{ItemKind, ItemPath};
use toscope_edit::{Detail, Intent, Structure, TargetQuery};
use toscope_ide::ParentType;

use super::state::{Editing, Mode};
use crate::page::ui::message_text::pluralize;
use crate::protocol::queries::structure::DuplicateNames;

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    /// For a relationship or a link, gives it another target.
    Connect,
    ConnectOnFailure,
    Add,
    AddActivity,
    Move,
    Rename,
    /// For a type, derives one from it.
    Duplicate,
    Delete,
}

impl Editing {
    /// The selection may just have turned to another file.
    pub fn run(self, command: Command) {
        let (session, run) = (self.stage.session, move || untrack(|| self.run_now(command)));
        match untrack(|| self.shown_workflow()) {
            // It is the drawn file's, whichever is open.
            Some(workflow) => session.open_at(&workflow, move |_| run()),
            None => session.when_opened(run),
        }
    }

    fn run_now(self, command: Command) {
        if let Some(reason) = self.why_read_only() {
            return self.notices.show_briefly(reason);
        } else if let Some(workflow) = self.shown_workflow() {
            return self.run_in_workflow(command, workflow);
        }
        if self.stage.shows_types() {
            return self.run_on_type(command);
        }
        let selection = self.stage.session.selection.get_untracked();
        if command != Command::Add && selection.as_ref().is_some_and(|it| self.reveal_if_hidden(it))
        {
            return;
        }
        let nodes = untrack(|| self.stage.selected_nodes());
        let relationship = selection.filter(|it| it.as_relationship().is_some());
        let mode = match (command, &nodes[..], relationship) {
            (Command::Add, ..) if let Some(file) = self.substitute_to_add_to() => {
                let open_palette = move |_| self.mode.set(Mode::Palette { host: None });
                return self
                    .stage
                    .session
                    .open_at(&ItemPath::entry_file().in_file(&file), open_palette);
            }
            (Command::Add, [host], _) => Mode::Palette { host: Some(host.clone()) },
            (Command::Add, ..) => Mode::Palette { host: None },
            (Command::Delete, _, Some(relationship)) => return self.disconnect(relationship),
            (Command::Connect, [_, _, ..], None) => {
                return self.notices.show_briefly("Select just one node to connect");
            }
            (Command::Rename, [_, _, ..], _) => {
                return self.notices.show_briefly("Select just one node to rename");
            }
            (Command::Connect, ..) if let Some(target_query) = self.connecting() => {
                Mode::Target(target_query)
            }
            (Command::Move, [.., node], None) => {
                Mode::Target(TargetQuery::Move { node: node.clone() })
            }
            (Command::Rename, [node], None) => Mode::Rename(ItemPath::node(node)),
            (Command::Duplicate, [_, ..], None) => return self.duplicate(nodes),
            (Command::Delete, [_, ..], None) => return self.delete(nodes),
            _ => return self.notices.show_briefly("Select a node first"),
        };
        self.mode.set(mode);
    }

    fn run_on_type(self, command: Command) {
        match (command, self.selected_type()) {
            (Command::Add, _) => self.mode.set(Mode::Parents),
            (Command::Duplicate, Some((ty, _))) => self.mode.set(Mode::NewType(ty)),
            (Command::Delete, Some((ty, _))) => {
                let item = ItemPath::type_definition(ty.kind, &ty.name);
                self.remove(
                    Intent::Detail(Detail::Remove { item }),
                    format!("“{}”", ty.name),
                    None,
                );
            }
            (Command::Duplicate | Command::Delete, None) => {
                self.notices.show_briefly("Select a type first")
            }
            _ => {}
        }
    }

    /// The selected type as a parent, and whether it may be changed.
    pub fn selected_type(self) -> Option<(ParentType, bool)> {
        let inspection = self.stage.session.inspection.get()?;
        let form = inspection.form.as_ref()?;
        let (ItemKind::Type(kind), name) = form.path.as_top_level()? else { return None };
        let (family, description) = (form.family?, form.description.clone());
        Some((ParentType { kind, name: name.into(), family, description }, form.is_editable))
    }

    /// That of the selected node, or of the only boundary if nothing is selected.
    fn substitute_to_add_to(self) -> Option<String> {
        let (stage, picture) = (self.stage, self.stage.picture.get());
        let mut outermost = picture.scene().nodes.iter().filter(|it| it.host.is_none());
        let only = outermost.next().filter(|_| outermost.next().is_none() && stage.shows_network());
        let node = match stage.selected_node() {
            Some(node) => node,
            None => only.filter(|_| stage.session.substitute.read().is_none())?.clone(),
        };
        node.substitute.filter(|_| node.hidden_nodes.is_empty())
    }

    /// Whether `selection` is out of the picture, in which case it is now brought into it. The
    /// text's cursor selects such things, and nothing unseen is to be changed.
    fn reveal_if_hidden(self, selection: &ItemPath) -> bool {
        let Some(name) = selection.enclosing_node() else { return false };
        let (picture, node) = (self.stage.picture.get_untracked(), self.stage.id_of(name));
        let selection = self.stage.session.as_drawn(selection.clone());
        let is_unseen = picture.with_id(&selection).or(picture.with_id(&node)).is_none();
        if is_unseen {
            self.notices.show_briefly(format!("“{name}” was out of sight, so nothing was changed"));
            self.forget_marks();
            self.reveal_node(name);
        }
        is_unseen
    }

    /// What a connection from the selection looks for.
    pub fn connecting(self) -> Option<TargetQuery> {
        match self.stage.session.selection.get_untracked()? {
            ref node if let Some(name) = node.as_node() => Some(self.connecting_from(name.into())),
            relationship if relationship.as_relationship().is_some() => {
                Some(TargetQuery::Retarget { relationship })
            }
            _ => None,
        }
    }

    pub fn connecting_from(self, source: String) -> TargetQuery {
        match self.stage.shows_network() {
            true => TargetQuery::Link { source },
            false => TargetQuery::Connect { source },
        }
    }

    /// Lets the selected node stay selected when the arrow keys move on, or no longer.
    pub fn toggle_mark(self) -> bool {
        let selection = self.stage.session.selection.get_untracked();
        let Some(name) = selection.as_ref().and_then(ItemPath::as_node).map(str::to_owned) else {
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
        self.kept_marks.maybe_update(|marks| !std::mem::take(marks).is_empty());
        self.stage.unmark();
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
        // In another file or project, the same names are other nodes.
        Effect::new(move || {
            self.stage.session.loads.track();
            self.stage.session.substitute.track();
            self.stage.diagram.arrangements.drawn.track();
            self.forget_marks();
        });
    }

    /// The duplicates are then what is selected.
    fn duplicate(self, originals: Vec<String>) {
        let query = DuplicateNames(originals.clone());
        let named = move |names: Vec<String>| {
            let nodes = originals.into_iter().zip(names.clone()).collect();
            self.cancel();
            let done = move |outcome| match outcome {
                Err(refusal) => self.fail(&refusal),
                Ok(false) => self.stage.focus(),
                Ok(true) => self.finish_at_nodes(names),
            };
            self.edit(Intent::Structure(Structure::DuplicateAll { nodes }), Box::new(done));
        };
        self.query(query, Box::new(named));
    }

    fn delete(self, nodes: Vec<String>) {
        let what = match &nodes[..] {
            [node] => format!("“{node}”"),
            _ => pluralize(nodes.len(), "node"),
        };
        self.remove(Intent::Structure(Structure::Remove { nodes }), what, None);
    }

    fn disconnect(self, relationship: ItemPath) {
        let Some((source, requirement, _)) = relationship.as_relationship() else { return };
        let what = format!("“{requirement}” of “{source}”");
        let source = ItemPath::node(source);
        self.remove(Intent::Structure(Structure::Unassign { relationship }), what, Some(source));
    }

    pub(super) fn remove(self, intent: Intent, what: String, next: Option<ItemPath>) {
        // The shape that has the focus is about to go.
        _ = self.stage.canvas.get_untracked().map(|canvas| canvas.focus());
        let done = move |outcome| {
            match outcome {
                Err(refusal) => return self.fail(&refusal),
                Ok(false) => {}
                Ok(true) => {
                    self.notices.show_briefly(format!("Deleted {what}"));
                    self.stage.session.select(next);
                }
            }
            self.cancel();
        };
        self.edit(intent, Box::new(done));
    }
}
