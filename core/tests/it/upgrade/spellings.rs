//! The same project, saved or spelled in another way, has the same upgrade.

use toscope_core::{Archive, Encoding, Supply, Upgrade, UpgradeTarget, Workspace};

use super::examples::{Example, examples};
use super::judge::upgrade;
use crate::support::archives::zip_with;

fn texts(upgrade: &Upgrade) -> Vec<String> {
    upgrade.files.iter().map(|it| it.source.patched(&it.patches)).collect()
}

fn upgraded(example: &Example, spell: &dyn Fn(&str) -> String) -> Vec<String> {
    let (mut workspace, entries) = example.workspace(spell);
    texts(&upgrade(&mut workspace, &entries, example.target, &mut |_| Supply::Absent))
}

#[test]
fn line_endings_and_the_byte_order_mark_stay() {
    let windows = |text: &str| format!("\u{feff}{}", text.trim_end().replace('\n', "\r\n"));
    for example in examples() {
        let expected: Vec<_> =
            upgraded(&example, &str::to_owned).iter().map(|it| windows(it)).collect();
        assert_eq!(upgraded(&example, &windows), expected, "{}", example.title);
    }
}

#[test]
fn json_stays_json_and_means_the_same() {
    let meaning = |text: &str| {
        let mut value: serde_yaml::Value = serde_yaml::from_str(text).unwrap();
        value.apply_merge().unwrap();
        serde_json::to_value(value).unwrap()
    };
    // Comments stand for what is left out, and aliases share what JSON writes twice.
    for example in examples().filter(|it| it.title.ends_with("(also as JSON)")) {
        let expected: Vec<_> =
            upgraded(&example, &str::to_owned).iter().map(|it| meaning(it)).collect();
        let found = upgraded(&example, &|it| serde_json::to_string_pretty(&meaning(it)).unwrap());
        let parse = |it: &String| {
            serde_json::from_str::<serde_json::Value>(it)
                .unwrap_or_else(|error| panic!("{error}: {it}"))
        };
        assert_eq!(found.iter().map(parse).collect::<Vec<_>>(), expected, "{}", example.title);
    }
}

#[test]
fn a_file_keeps_its_encoding() {
    let mut workspace = Workspace::new();
    let file = workspace.set_bytes(
        "a.yaml",
        b"tosca_definitions_version: tosca_simple_yaml_1_0 # caf\xe9\n".to_vec(),
    );
    let result = workspace.upgrade(&["a.yaml".into()], UpgradeTarget::V2_0);
    assert_eq!(texts(&result), ["tosca_definitions_version: tosca_2_0 # café\n"]);
    assert_eq!(result.files[0].encoding, workspace.encoding(file));
    assert_ne!(workspace.encoding(file), Encoding::default());
}

#[test]
fn a_package_gets_the_versions_of_its_target() {
    let meta = "TOSCA-Meta-File-Version: 1.0\nCSAR-Version: 1.1\nCreated-By: me\nEntry-Definitions: a.yaml\n";
    let bytes = zip_with(
        zip::CompressionMethod::Stored,
        &[
            ("TOSCA-Metadata/TOSCA.meta", meta),
            ("a.yaml", "tosca_definitions_version: tosca_simple_yaml_1_0\n"),
        ],
    );
    for (target, versions, version) in [
        (UpgradeTarget::V2_0, "CSAR-Version: 2.0", "tosca_2_0"),
        (
            UpgradeTarget::V1_3,
            "TOSCA-Meta-File-Version: 1.1\nCSAR-Version: 1.1",
            "tosca_simple_yaml_1_3",
        ),
    ] {
        let mut workspace = Workspace::new();
        workspace.set_archive("a.csar", Archive::read(std::io::Cursor::new(bytes.clone())));
        let result = workspace.upgrade(&["a.csar".into()], target);
        let meta = format!("{versions}\nCreated-By: me\nEntry-Definitions: a.yaml\n");
        assert_eq!(texts(&result), [meta, format!("tosca_definitions_version: {version}\n")]);
        assert!(result.is_complete());
    }
}
