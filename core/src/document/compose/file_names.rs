//! What a document calls files, so that it is the same wherever they lie.

use rustc_hash::FxHashSet;
use toscope_base::diagnostic::displayed;
use toscope_base::source::SourceFile;
use toscope_check::Analysis;
use toscope_model::workspace::location;

pub(super) struct FileNames<'a> {
    /// Of the package, or else the entry file's folder.
    root: String,
    /// The paths of all that was read or looked for.
    paths: FxHashSet<&'a str>,
}

impl<'a> FileNames<'a> {
    pub fn of(analysis: &'a Analysis) -> Self {
        let beside = || location::folder_of(analysis.entry().path());
        let package = analysis.types.graph().package.as_ref();
        let missing = analysis.missing().iter().map(String::as_str);
        Self {
            root: package.map_or_else(beside, |it| it.root.clone()),
            paths: analysis.files().map(SourceFile::path).chain(missing).collect(),
        }
    }

    /// The way from the root. A file that lies elsewhere goes by its name alone.
    pub fn name<'p>(&self, path: &'p str) -> &'p str {
        match self.below_root(path) {
            Some(inner) => inner,
            None if path.contains("://") => path,
            None => location::file_name(path),
        }
    }

    /// With those names for the paths that stand in backticks.
    pub fn in_message(&self, message: &str) -> String {
        let pieces = message.split('`').enumerate().map(|(at, piece)| {
            let is_path = self.paths.contains(piece) || self.below_root(piece).is_some();
            if at % 2 == 1 && is_path { self.name(piece) } else { piece }
        });
        pieces.collect::<Vec<_>>().join("`")
    }

    /// The same for a path that ends a line, and without the credentials of URLs.
    pub fn in_tooltip(&self, tooltip: &str) -> String {
        let lines = tooltip.lines().map(|line| {
            let mut splits = line.match_indices(' ').take(8).map(|(at, _)| line.split_at(at + 1));
            let (words, path) =
                splits.find(|(_, rest)| self.paths.contains(rest)).unwrap_or((line, ""));
            displayed(&format!("{words}{}", self.name(path))).into_owned()
        });
        lines.collect::<Vec<_>>().join("\n")
    }

    fn below_root<'p>(&self, path: &'p str) -> Option<&'p str> {
        let is_below = location::is_inside(path, &self.root) && path.len() > self.root.len();
        is_below.then(|| path[self.root.len()..].trim_start_matches('/'))
    }
}
