//! The exact text after a first fix: comments, spelling and line ends stay.

use std::path::Path;

use toscope_core::Workspace;

/// A case has a title, a text, `---` and that text after its first fix. It is read as 1.3 unless
/// it has a version line. `UPDATE_EXPECT=1` rewrites the results.
#[test]
fn fixes_give_these_texts() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/it/fixes/examples.txt");
    let run = |case: &str| {
        let (title, rest) = case.split_once('\n').unwrap();
        let text = rest.split("---").next().unwrap();
        let version = match text.contains("tosca_definitions_version") {
            true => "",
            false => "tosca_definitions_version: tosca_simple_yaml_1_3\n",
        };
        let whole = format!("{version}{text}");
        let (label, fixed) = first_fix(&whole);
        let as_on_windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
        assert_eq!(first_fix(&as_on_windows(&whole)).1, as_on_windows(&fixed), "{title}");
        format!("=== {title}\n{text}--- {label}\n{}\n", &fixed[version.len()..])
    };
    let cases = std::fs::read_to_string(&path).unwrap();
    expect_test::expect_file![&path]
        .assert_eq(&cases.split("=== ").skip(1).map(run).collect::<String>());
}

fn first_fix(text: &str) -> (String, String) {
    let mut workspace = Workspace::new();
    workspace.set_file("a.yaml", text.into());
    let analysis = workspace.analyze("a.yaml");
    match analysis.diagnostics().iter().find_map(|it| it.fixes.first()) {
        Some(fix) => (fix.label.clone(), analysis.entry().patched(&fix.patches)),
        None => ("no fix".into(), text.into()),
    }
}
