//! Finds the cases, and opens each as a host would.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use toscope_core::{Analysis, Archive, Diagnostic, NewValue, Severity, Supply, Workspace};

/// Sets whose files find each other by name, and the folder that their tools search.
const IMPORT_PATHS: [&str; 3] = ["alien4cloud", "radon", "oasis-profiles"];

/// The folder with the corpus. A test that reads it is `#[ignore]`d and has `corpus` in its path,
/// which is how `scripts/test` leaves it out when there is no such folder.
pub fn shared() -> PathBuf {
    std::env::var_os("TOSCOPE_SHARED").expect("TOSCOPE_SHARED is not set").into()
}

/// The rows of a table with a header, each by column name.
pub fn table(path: &Path) -> Vec<HashMap<String, String>> {
    let text = std::fs::read_to_string(path).unwrap();
    let mut rows = text.lines().map(|line| line.split('\t').map(str::to_owned));
    let header: Vec<_> = rows.next().unwrap().collect();
    rows.map(|row| header.iter().cloned().zip(row).collect()).collect()
}

pub struct Corpus {
    folder: PathBuf,
    /// One for each set with an import path, and one for all others.
    workspaces: HashMap<Option<&'static str>, Workspace>,
}

impl Corpus {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, workspaces: HashMap::new() }
    }

    pub fn analyze(&mut self, case: &str) -> Analysis {
        let bytes = std::fs::read(self.folder.join(case)).unwrap();
        self.analyze_as(case, bytes)
    }

    /// With values for its inputs, and the files of `folder` on the import path.
    pub fn analyze_with(
        &self,
        case: &str,
        inputs: &[(&str, &str)],
        folder: Option<&str>,
    ) -> Analysis {
        let mut workspace = Workspace::new();
        folder
            .inspect(|it| workspace.add_import_path(it))
            .inspect(|it| add_all(&mut workspace, &self.folder, it));
        inputs.iter().for_each(|(name, value)| {
            workspace.try_input(name, Some(NewValue::Yaml(value.to_string())))
        });
        workspace.analyze_with(case, &mut |path| {
            std::fs::read(self.folder.join(path)).map_or(Supply::Absent, Supply::Bytes)
        })
    }

    /// Puts the file's own bytes back, so that a later case does not import the others.
    pub fn restore(&mut self, case: &str) {
        let set = IMPORT_PATHS.into_iter().find(|set| case.starts_with(set));
        if let Some(workspace) = self.workspaces.get_mut(&set).filter(|_| set.is_some()) {
            workspace.set_bytes(case, std::fs::read(self.folder.join(case)).unwrap());
        }
    }

    /// With `bytes` in place of the file's own.
    pub fn analyze_as(&mut self, case: &str, bytes: Vec<u8>) -> Analysis {
        let folder = &self.folder;
        let set = IMPORT_PATHS.into_iter().find(|set| case.starts_with(set));
        let workspace = self.workspaces.entry(set).or_insert_with(|| {
            let mut workspace = Workspace::new();
            set.inspect(|set| workspace.add_import_path(set))
                .inspect(|set| add_all(&mut workspace, folder, set));
            workspace
        });
        if Archive::looks_like(case, &bytes) {
            workspace.set_archive(case, Archive::read(std::io::Cursor::new(bytes)));
        } else {
            workspace.set_bytes(case, bytes);
        }
        let mut opened = vec![case.to_owned()];
        let analysis = workspace.analyze_with(case, &mut |path| {
            opened.push(path.to_owned());
            if path.ends_with('/') {
                let entries = std::fs::read_dir(folder.join(path)).unwrap().map(Result::unwrap);
                return Supply::Folder(
                    entries.map(|it| it.file_name().into_string().unwrap()).collect(),
                );
            }
            std::fs::read(folder.join(path)).map_or(Supply::Absent, Supply::Bytes)
        });
        // What one case has opened is not at hand for the next.
        opened.iter().filter(|_| set.is_none()).for_each(|path| workspace.remove_file(path));
        analysis
    }
}

pub fn add_all(workspace: &mut Workspace, root: &Path, folder: &str) {
    for entry in std::fs::read_dir(root.join(folder)).unwrap().map(Result::unwrap) {
        let path = format!("{folder}/{}", entry.file_name().display());
        if entry.path().is_dir() {
            add_all(workspace, root, &path);
        } else if [".yaml", ".yml", ".tosca"].iter().any(|ending| path.ends_with(ending)) {
            workspace.set_bytes(&path, std::fs::read(entry.path()).unwrap());
        }
    }
}

pub fn errors(analysis: &Analysis) -> Vec<&Diagnostic> {
    analysis.diagnostics().iter().filter(|problem| problem.severity == Severity::Error).collect()
}

pub fn line(analysis: &Analysis, problem: &Diagnostic) -> u32 {
    analysis.file(problem.span.file).unwrap().position(problem.span.start).line
}

pub fn describe(analysis: &Analysis, problem: &Diagnostic) -> String {
    let path = analysis.file(problem.span.file).unwrap().path();
    format!("{path}:{}: {}: {}", line(analysis, problem), problem.rule.code(), problem.message)
}

pub fn node_count(analysis: &Analysis) -> usize {
    analysis.graph()["nodes"].as_array().unwrap().len()
}
