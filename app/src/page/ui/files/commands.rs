//! What can be done to the tree's current row.

use leptos::prelude::*;

use super::icon;
use super::path_dialog::PathPrompt;
use crate::page::file_commands::FileCommands;
use crate::page::session::Session;
use crate::page::ui::icon::{Icon, PLUS};
use crate::project::tree::FETCHED;
use crate::project::{folder_of, is_yaml};
use crate::protocol::is_read_only;

#[derive(Clone, Copy)]
pub enum Command {
    Create,
    Add,
    ChooseEntry,
    Rename,
    Delete,
}

impl Command {
    pub const ALL: [Self; 5] =
        [Self::Create, Self::Add, Self::ChooseEntry, Self::Rename, Self::Delete];

    fn label_and_icon(self) -> (&'static str, &'static str) {
        match self {
            Self::Create => ("New file", PLUS),
            Self::Add => ("Add files", icon::ADD),
            Self::ChooseEntry => ("Make this the entry file", icon::ENTRY),
            Self::Rename => ("Rename or move the file", icon::RENAME),
            Self::Delete => ("Delete the file", icon::DELETE),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Commands {
    /// What a path is being asked for.
    pub path_prompt: RwSignal<Option<PathPrompt>>,
    current: RwSignal<String>,
    session: Session,
    files: FileCommands,
}

impl Commands {
    pub fn new(current: RwSignal<String>) -> Self {
        Self {
            path_prompt: RwSignal::default(),
            current,
            session: Session::current(),
            files: FileCommands::current(),
        }
    }

    pub fn button(self, command: Command) -> impl IntoView {
        let (label, icon) = command.label_and_icon();
        view! {
            <button
                class="tool"
                aria-label=label
                title=label
                disabled=move || !self.allows(command)
                on:click=move |_| self.run(command)
            >
                <Icon path=icon />
            </button>
        }
    }

    pub fn run(self, command: Command) {
        if !untrack(|| self.allows(command)) {
            return;
        }
        let path = self.current.get_untracked();
        let folder = if is_own(&path) && !path.starts_with("../") { folder_of(&path) } else { "" };
        match command {
            Command::Create => {
                self.path_prompt.set(Some(PathPrompt::New { folder: folder.into() }))
            }
            Command::Add => self.files.transfers().add_into(folder),
            Command::ChooseEntry => self.files.choose_entry(path),
            Command::Rename => self.path_prompt.set(Some(PathPrompt::Rename { path })),
            Command::Delete => self.files.delete(path),
        }
    }

    fn allows(self, command: Command) -> bool {
        let (path, contents) = (self.current.get(), self.session.contents.get());
        match command {
            Command::Create | Command::Add => true,
            Command::ChooseEntry => {
                let is_text = contents.file(&path).is_some_and(|file| file.size.is_none());
                is_text && is_own(&path) && is_yaml(&path)
            }
            Command::Rename => is_own(&path),
            Command::Delete => !contents.paths_at(&path).is_empty(),
        }
    }
}

fn is_own(path: &str) -> bool {
    !path.is_empty() && !is_read_only(path) && path != FETCHED
}
