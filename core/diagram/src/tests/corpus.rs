//! Every view of every public topology and profile obeys the rules.
//! It takes the larger topologies and a sample of the rest, or all of them if
//! `TOSCOPE_EVERY_PICTURE` is set.

use std::io::Cursor;
use std::panic::catch_unwind;
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};
use toscope_check::Analysis;
use toscope_layout::Rect;
use toscope_model::archive::Archive;
use toscope_model::nfv::{NetworkKind, network_kind};
use toscope_model::workspace::{Supply, Workspace};

use super::diagrams::all_views;
use super::invariants::{check_twice, checked};
use super::network_invariants;
use crate::model::Diagram;
use crate::options::{View, ViewOptions};
use crate::{choices_for, diagram_with};

/// Columns of the table of cases.
const PATH: usize = 0;
const NODES: usize = 4;
const SAMPLE_STEP: usize = 6;
/// The nodes of a topology that is always in the sample.
const LARGE: usize = 10;
/// Sets whose files find each other by name.
const IMPORT_PATHS: [&str; 3] = ["alien4cloud", "radon", "oasis-profiles"];

#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED"]
fn public_files_with_an_import_path_are_legible_and_repeatable() {
    check_cases(|case| import_path(case).is_some());
}

#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED"]
fn other_public_files_are_legible_and_repeatable() {
    check_cases(|case| import_path(case).is_none());
}

/// Each alone, and inside the node of its package. A slide is 1280 by 720 pixels.
#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED"]
fn each_tacker_flavour_can_be_read_on_a_slide() {
    let (mut corpus, table) = Corpus::open();
    let cases = table.lines().filter_map(|row| row.split('\t').next());
    let (mut flavours, mut pictures, mut smallest) = (FxHashSet::default(), 0, f64::INFINITY);
    for case in cases.filter(|case| case.starts_with("tacker/")) {
        let analysis = corpus.analyze(case);
        for named in analysis.topologies() {
            let is_nfv = network_kind(&analysis.types, named.topology) == Some(NetworkKind::Nfv);
            let Some(substitutes) = choices_for(&analysis, named.file).filter(|_| is_nfv) else {
                continue;
            };
            let diagram =
                diagram_with(&analysis, &ViewOptions { substitutes, ..Default::default() });
            assert_eq!(diagram.view, View::Network, "{case}");
            println!("{case}: {}", named.name);
            let scene = network_invariants::checked(&diagram);
            for name in named.topology.node_names() {
                assert!(scene.nodes.iter().any(|it| it.name == name), "{name} is not drawn");
            }
            let Rect { width, height, .. } = scene.bounds();
            for label in network_invariants::labels(&scene) {
                let size = label.style.size() * (1280.0 / width).min(720.0 / height);
                assert!(size >= 11.0 && !label.text.contains('…'), "{} has {size} px", label.text);
                smallest = smallest.min(size);
            }
            flavours.insert(named.file.to_owned());
            pictures += 1;
        }
    }
    println!("{} flavours in {pictures} pictures; no label under {smallest:.1} px", flavours.len());
    assert!(flavours.len() >= 40, "only {} flavours", flavours.len());
}

fn import_path(case: &str) -> Option<&'static str> {
    IMPORT_PATHS.into_iter().find(|set| case.starts_with(set))
}

fn check_cases(is_wanted: fn(&str) -> bool) {
    let (mut corpus, table) = Corpus::open();
    let (mut seen, mut faulty) = (FxHashSet::default(), Vec::new());
    let rows = table.lines().skip(1).map(|row| row.split('\t').collect::<Vec<_>>());
    let rows = rows.filter(|row| row[NODES] != "0" || row[PATH].starts_with("oasis-profiles"));
    let step = if std::env::var_os("TOSCOPE_EVERY_PICTURE").is_some() { 1 } else { SAMPLE_STEP };
    let is_large = |row: &[&str]| row[NODES].parse().is_ok_and(|nodes: usize| nodes >= LARGE);
    let rows = rows.enumerate().filter(|(index, row)| index % step == 0 || is_large(row));
    for case in rows.map(|(_, row)| row[PATH]).filter(|case| is_wanted(case)) {
        for diagram in &all_views(&corpus.analyze(case)) {
            let check = || match diagram.view {
                View::Topology => check_twice(diagram, diagram),
                View::Network => _ = network_invariants::checked(diagram),
                _ => _ = checked(diagram),
            };
            if seen.insert(fingerprint(diagram)) && catch_unwind(check).is_err() {
                faulty.push(format!("{case}: {:?}, {:?}", diagram.view, diagram.direction));
            }
        }
    }
    assert!(faulty.is_empty(), "{faulty:#?}");
    assert!(seen.len() > 400 / step, "only {} pictures", seen.len());
}

/// Equal for diagrams that are not both worth the time: topologies with the same structure and
/// text, and other views with the same structure.
fn fingerprint(diagram: &Diagram) -> String {
    let text = |text: &str| if diagram.view == View::Topology { text } else { "" }.to_owned();
    let nodes = diagram.nodes.iter().map(|it| (it.host, text(&it.name), text(&it.subtitle)));
    let edges = diagram.edges.iter().map(|it| (it.source, it.target, text(&it.label)));
    format!("{:?}", (diagram.direction, Vec::from_iter(nodes), Vec::from_iter(edges)))
}

#[derive(Default)]
struct Corpus {
    folder: PathBuf,
    /// One for each set with an import path, and one for all others.
    workspaces: FxHashMap<Option<&'static str>, Workspace>,
}

impl Corpus {
    /// With its table of cases.
    fn open() -> (Self, String) {
        let shared = std::env::var_os("TOSCOPE_SHARED").expect("TOSCOPE_SHARED is not set");
        let folder = Path::new(&shared).join("corpus");
        let table = std::fs::read_to_string(folder.join("cases.tsv")).unwrap();
        (Self { folder, ..Self::default() }, table)
    }

    fn analyze(&mut self, case: &str) -> Analysis {
        let folder = &self.folder;
        let set = import_path(case);
        let workspace = self.workspaces.entry(set).or_insert_with(|| {
            let mut workspace = Workspace::new();
            if let Some(set) = set {
                workspace.add_import_path(set);
                add_all(&mut workspace, folder, set);
            }
            workspace
        });
        let bytes = std::fs::read(folder.join(case)).unwrap();
        if Archive::looks_like(case, &bytes) {
            workspace.set_archive(case, Archive::read(Cursor::new(bytes)));
        } else {
            workspace.set_bytes(case, bytes);
        }
        let mut opened = vec![case.to_owned()];
        let analysis = toscope_check::analyze_with(workspace, case, &mut |path| {
            opened.push(path.to_owned());
            std::fs::read(folder.join(path)).map_or(Supply::Absent, Supply::Bytes)
        });
        // What one case has opened is not at hand for the next.
        opened.iter().filter(|_| set.is_none()).for_each(|path| workspace.remove_file(path));
        analysis
    }
}

fn add_all(workspace: &mut Workspace, root: &Path, folder: &str) {
    for entry in std::fs::read_dir(root.join(folder)).unwrap().map(Result::unwrap) {
        let path = format!("{folder}/{}", entry.file_name().display());
        if entry.path().is_dir() {
            add_all(workspace, root, &path);
        } else if [".yaml", ".yml", ".tosca"].iter().any(|ending| path.ends_with(ending)) {
            workspace.set_bytes(&path, std::fs::read(entry.path()).unwrap());
        }
    }
}
