//! The worker's copy of the project's texts, and the changes that concern whole files.

use std::collections::HashSet;

use toscope_base::diagnostic::Report;
use toscope_base::source::Patch;
use toscope_check::Analysis;
use toscope_model::archive::Archive;
use toscope_model::archive::digests::DigestRequest;
use toscope_model::encoding::decode_utf8;
use toscope_model::workspace::{Supply, Workspace};

use super::analyses::Analyses;
use super::offsets::Ranges;
use crate::on_demand;
use crate::protocol::{
    AnalysisTarget, ArchiveLayout, CheckedRoot, ProjectUpdate, Refusal, RenameTarget, Renamed,
    TextFile, WorkspaceEdit,
};

/// Analysed, as an empty text, while the project has no YAML file.
pub(super) const NO_FILE: &str = "<no file>";

pub(super) struct Project {
    pub workspace: Workspace,
    /// What there is to check, if the project is a folder.
    pub roots: Vec<CheckedRoot>,
    pub texts: Vec<String>,
    has_images: bool,
    is_packed: bool,
    /// The page has been through the archive.
    is_checked: bool,
    entry: Option<String>,
}

impl Default for Project {
    fn default() -> Self {
        // The page decodes all files.
        let workspace = Workspace::with_libraries(decode_utf8, on_demand::answer, on_demand::facts);
        let (roots, texts, has_images) = Default::default();
        Self {
            workspace,
            roots,
            texts,
            has_images,
            is_packed: false,
            is_checked: false,
            entry: None,
        }
    }
}

impl Project {
    pub fn update(&mut self, ProjectUpdate { texts, listing, states, images, .. }: ProjectUpdate) {
        for image in images.into_iter().flatten() {
            self.workspace.set_image(&image.path, image.bytes);
        }
        if let Some(states) = states {
            self.is_checked = states.entry_problems.is_some();
            self.workspace.set_file_states(states);
        }
        for TextFile { name, text } in texts {
            self.workspace.set_file(&name, text);
        }
        let Some(listing) = listing else { return };
        let staying: HashSet<_> = listing.texts.iter().collect();
        for gone in self.texts.iter().filter(|path| !staying.contains(path)) {
            self.workspace.remove_file(gone);
        }
        let paths = [&listing.texts[..], &listing.opaque].concat();
        self.workspace.set_project(&paths, listing.is_packed);
        self.has_images = paths.iter().any(|path| Archive::is_image(path));
        (self.texts, self.is_packed) = (listing.texts, listing.is_packed);
    }

    /// As of the last [`choose_target`](Self::choose_target).
    pub fn entry(&self) -> Option<&str> {
        self.entry.as_deref()
    }

    /// The file to draw. A tab that holds no definitions leaves it as it was.
    pub fn choose_target(&mut self, target: &AnalysisTarget, last: Option<&Analyses>) -> String {
        let entry = self.workspace.project_entry(target.entry.as_deref());
        let last = last.filter(|_| entry == self.entry);
        self.entry = entry;
        let is_there = |path: &&str| self.texts.iter().any(|it| it == path);
        let entry_override = target.entry_override.as_deref().filter(is_there);
        let drawn = last.map(|it| it.drawn.name()).filter(is_there);
        let mut candidates = entry_override.into_iter().chain(self.entry.as_deref());
        let chosen = match target.tab.as_deref() {
            Some(tab) if candidates.clone().any(|path| path == tab) => tab,
            Some(tab)
                if let Some(drawn) = drawn.filter(|_| last.is_some_and(|it| it.can_open(tab))) =>
            {
                drawn
            }
            Some(tab) if self.workspace.holds_definitions(tab) => {
                let reads = |path: &&str| {
                    let root =
                        self.roots.iter().find(|it| it.entry == *path).map_or(*path, |it| &it.path);
                    // What is drawn on its own stays so while it is typed in.
                    self.workspace.reaches(path, tab)
                        || drawn != Some(tab) && has_substitute(&mut self.workspace, root, tab)
                };
                candidates.find(reads).unwrap_or(tab)
            }
            _ => drawn.or(candidates.next()).unwrap_or(NO_FILE),
        };
        chosen.to_owned()
    }

    /// Where the analysis of the file at `entry` starts: a package's does at its folder.
    pub fn root_of<'a>(&'a self, entry: &'a str) -> &'a str {
        self.roots.iter().find(|root| root.entry == entry).map_or(entry, |root| &root.path)
    }

    /// `None` once there is nothing left for the page to read.
    pub fn digest_requests(&self, analysis: &Analysis) -> Option<Vec<DigestRequest>> {
        let wanted = analysis.digest_requests();
        (!wanted.is_empty() || self.is_packed && !self.is_checked).then(|| wanted.to_vec())
    }

    /// Those that the project has.
    pub fn icon_files(&self, analysis: &Analysis) -> Vec<String> {
        let project = self.workspace.project.as_ref().filter(|_| self.has_images);
        let Some(project) = project else { return Vec::new() };
        let mut files = toscope_diagram::icon_files(analysis);
        files.retain(|path| project.paths.contains(path));
        files
    }

    pub fn packing(&mut self) -> ArchiveLayout {
        let meta = self.entry.as_ref().and_then(|entry| self.workspace.missing_meta(entry));
        let meta = meta.map(|(name, text)| TextFile { name, text });
        ArchiveLayout { folder: self.workspace.packing_folder(), meta }
    }

    pub fn move_files(&mut self, moves: Vec<(String, String)>) -> Result<WorkspaceEdit, Refusal> {
        let patches = toscope_edit::follow_moves(
            &mut self.workspace,
            &moves,
            self.entry.as_deref().unwrap_or_default(),
        );
        let renames =
            moves.iter().cloned().map(|(from, to)| Renamed { what: RenameTarget::File, from, to });
        Ok(WorkspaceEdit { renames: renames.collect(), moves, ..self.workspace_edit(&patches?)? })
    }

    /// An archive says in its `TOSCA.meta` where it starts, so it gets one if it needs one.
    pub fn choose_entry(&mut self, path: String) -> Result<WorkspaceEdit, Refusal> {
        let patches = Vec::from_iter(self.workspace.point_meta_at(&path));
        let lacking = self.workspace.missing_meta(&path).filter(|_| self.is_packed);
        let created = lacking.map(|(name, text)| TextFile { name, text });
        Ok(WorkspaceEdit { created, entry: Some(path), ..self.workspace_edit(&patches)? })
    }

    pub fn workspace_edit(&self, patches: &[Patch]) -> Result<WorkspaceEdit, Refusal> {
        let changes = Ranges::default().changes(patches, &|file| self.workspace.source(file))?;
        Ok(WorkspaceEdit { changes, ..WorkspaceEdit::default() })
    }
}

/// Whether the analysis that starts at `root` takes the file at `path` for a substitute, which no
/// import need name.
fn has_substitute(workspace: &mut Workspace, root: &str, path: &str) -> bool {
    let graph = workspace.import_graph(root, &mut |_| Supply::Absent, &mut Report::default());
    let mut units = graph.units.with_topology().filter(|it| it.source.path() == path);
    units.any(|it| it.template.topology.iter().any(|it| it.substitution_mappings.is_some()))
}
