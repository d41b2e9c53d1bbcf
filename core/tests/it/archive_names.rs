//! How the names of imports and artifacts are matched with the entries of an archive.

use std::io::Cursor;

use expect_test::expect;
use toscope_core::{Archive, Diagnostic, Workspace};
use toscope_model::archive::META_PATH;
use zip::CompressionMethod;

use crate::support::archives::zip_with;

const MAIN: &str = "tosca_definitions_version: tosca_simple_yaml_1_3\n";

#[test]
fn names_are_found_however_their_accents_are_encoded() {
    for (written, stored_as) in [("\u{f6}", "o\u{308}"), ("o\u{308}", "\u{f6}")] {
        let meta =
            format!("CSAR-Version: 2.0\nCreated-By: Us\nEntry-Definitions: {written}.yaml\n");
        let main = format!(
            "{MAIN}imports: [{written}/t.yaml]\nnode_types:\n  T:\n    derived_from: Root\n    \
             artifacts: {{ a: {written}.sh }}\n"
        );
        let names = [".yaml", "/t.yaml", ".sh"].map(|rest| format!("{stored_as}{rest}"));
        let files = [(META_PATH, &*meta), (&names[0], &main), (&names[1], MAIN), (&names[2], "")];
        assert_eq!(problems(&files), [""; 0]);
    }
}

#[test]
fn a_name_in_another_case_gets_a_hint() {
    let main = format!(
        "{MAIN}metadata: {{ template_name: a, template_version: '1.0' }}\n\
         imports: [Lib/Types.yaml]\nnode_types:\n  T:\n    derived_from: Root\n    \
         artifacts: {{ a: RUN.sh }}\n"
    );
    let found = problems(&[("a.yaml", &main), ("lib/types.yaml", MAIN), ("run.sh", "")]);
    expect![[r#"
        the imported file `Lib/Types.yaml` is missing; `lib/types.yaml` differs only in case, which counts in an archive and on Linux
        `RUN.sh` leads to no file of the archive; `run.sh` differs only in case, which counts in an archive and on Linux"#]]
    .assert_eq(&found.join("\n"));
}

/// Those of an archive of these files, each with its first hint.
fn problems(files: &[(&str, &str)]) -> Vec<String> {
    let mut workspace = Workspace::new();
    let zip = zip_with(CompressionMethod::Stored, files);
    workspace.set_archive("a.csar", Archive::read(Cursor::new(zip)));
    let line = |it: &Diagnostic| format!("{}; {}", it.message, it.hints[0].message);
    workspace.analyze("a.csar").diagnostics().iter().map(line).collect()
}
