//! Reads cases from text, and opens their files.
//!
//! `=== title` starts a case, `--- path` another of its files, and `>>> ` a line of the expected
//! answer. `@1.3` and `@2.0` stand for a version line.

use std::cell::RefCell;

use toscope_core::{Analysis, FileId, Workspace};

pub const ENTRY: &str = "service.yaml";

#[derive(Clone)]
pub struct Case {
    pub title: String,
    /// Paths and texts, the entry file first.
    pub files: Vec<(String, String)>,
    pub expected: Vec<String>,
}

pub fn cases(data: &str) -> Vec<Case> {
    let mut cases = Vec::<Case>::new();
    for line in data.lines() {
        if let Some(title) = line.strip_prefix("=== ") {
            let files = vec![(ENTRY.into(), String::new())];
            cases.push(Case { title: title.into(), files, expected: Vec::new() });
            continue;
        }
        let Some(case) = cases.last_mut() else { continue };
        if let Some(path) = line.strip_prefix("--- ") {
            case.files.push((path.into(), String::new()));
        } else if let Some(answer) = line.strip_prefix(">>> ") {
            case.expected.push(answer.into());
        } else if case.expected.is_empty() {
            let line = match line {
                "@1.3" => "tosca_definitions_version: tosca_simple_yaml_1_3",
                "@2.0" => "tosca_definitions_version: tosca_2_0",
                line => line,
            };
            case.files.last_mut().unwrap().1 += &format!("{line}\n");
        }
    }
    assert!(!cases.is_empty());
    cases
}

/// The analysis of the first file, and the id of each.
pub fn analyze(files: &[(String, String)]) -> (Analysis, Vec<FileId>) {
    thread_local! {
        /// Kept, so that the built-in types are read just once.
        static WORKSPACE: RefCell<Workspace> = RefCell::new(Workspace::new());
    }
    WORKSPACE.with_borrow_mut(|workspace| {
        let ids = files.iter().map(|(path, text)| workspace.set_file(path, text.clone())).collect();
        let analysis = workspace.analyze(&files[0].0);
        files.iter().for_each(|(path, _)| workspace.remove_file(path));
        (analysis, ids)
    })
}

/// The analysis of the case without its cursor mark, and where that mark stood.
pub fn at_cursor(case: &Case) -> (Analysis, FileId, u32) {
    let marks = case.files.iter().enumerate();
    let (index, offset) =
        marks.filter_map(|(index, (_, text))| Some((index, text.find('‸')?))).next().unwrap();
    let files: Vec<_> =
        case.files.iter().map(|(path, text)| (path.clone(), text.replace('‸', ""))).collect();
    let (analysis, ids) = analyze(&files);
    (analysis, ids[index], offset as u32)
}

/// Runs `check` on every case, and reports all that fail.
pub fn check_all(cases: Vec<Case>, check: impl Fn(&Case) -> Result<(), String>) {
    let fault = |case: &Case| check(case).err().map(|fault| format!("=== {}\n{fault}", case.title));
    let faults: Vec<_> = cases.iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}
