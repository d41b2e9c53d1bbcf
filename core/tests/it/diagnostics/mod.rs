//! Runs the cases in this folder, where each expected diagnostic stands as carets under its text.
//!
//! A case starts at `# case:` and a further file of it at `# file:`. A file is read as 1.3, or
//! as 2.0 in `v2-*.yaml`, unless it has a version line or the case's name ends in `(as is)`. Files
//! under `lib/` are on the import path. `UPDATE_EXPECT=1` rewrites the carets.

use std::fmt::Write;
use std::path::Path;

use toscope_core::{Analysis, Diagnostic, Workspace};

const ENTRY: &str = "service.yaml";

#[test]
fn diagnostics_stand_where_the_carets_are() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/it/diagnostics");
    let mut cases = 0;
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    for path in paths.filter(|path| path.extension().is_some_and(|it| it == "yaml")) {
        let text = std::fs::read_to_string(&path).unwrap();
        let version = if path.file_name().unwrap().to_string_lossy().starts_with("v2-") {
            "tosca_definitions_version: tosca_2_0\n"
        } else {
            "tosca_definitions_version: tosca_simple_yaml_1_3\n"
        };
        let annotated = text
            .split("# case: ")
            .skip(1)
            .inspect(|_| cases += 1)
            .map(|case| run_case(case, version));
        expect_test::expect_file![&path].assert_eq(&annotated.collect::<String>());
    }
    assert!(cases > 0);
}

struct File {
    path: String,
    /// The line that the test adds before the case's own.
    preamble: &'static str,
    text: String,
}

fn run_case(case: &str, version: &'static str) -> String {
    let (title, body) = case.split_once('\n').unwrap();
    let is_annotation =
        |line: &&str| ["#^", "#|"].iter().any(|it| line.trim_start().starts_with(it));
    let body: String = body.split_inclusive('\n').filter(|line| !is_annotation(line)).collect();
    let file = |(index, part): (usize, &str)| {
        let (path, text) = if index == 0 { (ENTRY, part) } else { part.split_once('\n').unwrap() };
        let bare = title.ends_with("(as is)") || text.contains("tosca_definitions_version");
        let preamble = if bare { "" } else { version };
        File { path: path.into(), preamble, text: text.into() }
    };
    let files: Vec<_> = body.split("# file: ").enumerate().map(file).collect();
    let mut workspace = Workspace::new();
    workspace.add_import_path("lib");
    for file in &files {
        workspace.set_file(&file.path, format!("{}{}", file.preamble, file.text));
    }
    let analysis = workspace.analyze(ENTRY);
    let mut out = format!("# case: {title}\n");
    let mut shown = 0;
    for file in &files {
        if file.path != ENTRY {
            writeln!(out, "# file: {}", file.path).unwrap();
        }
        for (index, line) in file.text.lines().enumerate() {
            writeln!(out, "{line}").unwrap();
            for problem in analysis.diagnostics() {
                let source = analysis.file(problem.span.file).unwrap();
                let number = index + 1 + file.preamble.lines().count();
                // What is about a whole file stands under the first line of the case's own.
                let at = (source.position(problem.span.start).line as usize).max(number - index);
                if source.path() == file.path && at == number {
                    out += &annotation(&analysis, problem, line);
                    shown += 1;
                }
            }
        }
    }
    assert_eq!(shown, analysis.diagnostics().len(), "{title}: {:#?}", analysis.diagnostics());
    analysis
        .diagnostics()
        .iter()
        .for_each(|problem| check_fixes(&mut workspace, &analysis, problem));
    out
}

/// The `#` counts as the first caret.
fn annotation(analysis: &Analysis, problem: &Diagnostic, line: &str) -> String {
    let source = analysis.file(problem.span.file).unwrap();
    let (start, end) = (source.position(problem.span.start), source.position(problem.span.end));
    let end = if end.line == start.line { end.column } else { line.chars().count() as u32 + 1 };
    let indent = " ".repeat(start.column as usize - 1);
    let carets = "^".repeat((end - start.column).saturating_sub(1).max(1) as usize);
    let severity = format!("{:?}", problem.severity).to_lowercase();
    let mut out =
        format!("{indent}#{carets} {severity}[{}]: {}\n", problem.rule.code(), problem.message);
    problem
        .hints
        .iter()
        .for_each(|hint| writeln!(out, "{indent}#| hint: {}", hint.message).unwrap());
    problem.fixes.iter().for_each(|fix| writeln!(out, "{indent}#| fix: {}", fix.label).unwrap());
    out
}

/// A fix has to remove its problem and leave the text readable.
fn check_fixes(workspace: &mut Workspace, before: &Analysis, problem: &Diagnostic) {
    let count = |analysis: &Analysis| {
        analysis.diagnostics().iter().filter(|it| it.message == problem.message).count()
    };
    for fix in &problem.fixes {
        let source = before.file(problem.span.file).unwrap();
        workspace.set_file(source.path(), source.patched(&fix.patches));
        let after = workspace.analyze(ENTRY);
        assert!(
            after.is_readable() && count(&after) < count(before),
            "{fix:?} does not fix {problem:?}"
        );
        workspace.set_file(source.path(), source.text().into());
    }
}
