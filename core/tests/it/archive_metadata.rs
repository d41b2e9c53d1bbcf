//! What an archive has to say about itself, in `TOSCA.meta` or else in its template.

use std::io::Cursor;

use toscope_core::{Analysis, Archive, Workspace};
use toscope_model::archive::META_PATH;
use zip::CompressionMethod;

use crate::support::archives::zip_with;

const V1_3: &str = "tosca_definitions_version: tosca_simple_yaml_1_3\n";

#[test]
fn an_archive_of_1_x_without_meta_names_itself_in_its_template() {
    let found = |text: &str| messages(&analyze(&[("a.yaml", text)]));
    let needs = |what| {
        [format!("an archive without `TOSCA.meta` needs {what} in the `metadata` of its template")]
    };
    let with = |metadata| format!("{V1_3}metadata: {{ {metadata} }}");
    assert_eq!(found(V1_3), needs("`template_name` and `template_version`"));
    assert_eq!(found(&with("template_name: a")), needs("`template_version`"));
    assert_eq!(found(&with("template_name: a, template_version: '1.0'")), [""; 0]);
    assert_eq!(found("tosca_definitions_version: tosca_2_0"), [""; 0]);
}

#[test]
fn an_indented_meta_gets_one_warning_whose_fix_mends_all_lines() {
    let meta = "  CSAR-Version: 2.0\n  Created-By: Us\n\tEntry-Definitions: a.\n   yaml\n";
    let analysis = analyze(&[(META_PATH, meta), ("a.yaml", V1_3)]);
    assert_eq!(
        messages(&analysis),
        ["`CSAR-Version` is indented, so it is no field of `TOSCA.meta`"]
    );
    let warning = &analysis.diagnostics()[0];
    let mended = analysis.file(warning.span.file).unwrap().patched(&warning.fixes[0].patches);
    assert_eq!(mended, "CSAR-Version: 2.0\nCreated-By: Us\nEntry-Definitions: a.\n   yaml\n");
    assert_eq!(messages(&analyze(&[(META_PATH, &mended), ("a.yaml", V1_3)])), [""; 0]);
}

fn analyze(files: &[(&str, &str)]) -> Analysis {
    let mut workspace = Workspace::new();
    let zip = zip_with(CompressionMethod::Stored, files);
    workspace.set_archive("a.csar", Archive::read(Cursor::new(zip)));
    workspace.analyze("a.csar")
}

fn messages(analysis: &Analysis) -> Vec<String> {
    analysis.diagnostics().iter().map(|it| it.message.clone()).collect()
}
