//! How the built-in files behave in the place of ETSI's. `diagnostics/stand-ins.yaml` has more.

use std::borrow::Cow;
use std::io::Cursor;
use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::json;
use toscope_core::{Archive, Rule, Severity, Supply, Workspace};
use toscope_model::encoding::decode;
use toscope_model::workspace;
use toscope_syntax::on_demand::{Facts, OnDemandProfile};
use zip::CompressionMethod;

use super::{ENTRY, analyze, facts, messages, profile, release_of};
use crate::support::archives::zip_with;

const LINK: &str = "tosca_definitions_version: tosca_simple_yaml_1_2
imports:
  - etsi_nfv_sol001_vnfd_types.yaml
topology_template:
  node_templates:
    lan:
      type: tosca.nodes.nfv.VnfVirtualLink
      properties:
        connectivity_type: { layer_protocols: [ipv4] }
        vl_profile:
          max_bitrate_requirements: { root: 2 }
          min_bitrate_requirements: { root: 1 }
";
const NOTE: &str = "the types of ETSI SOL001 2.6.1 are built in";

/// Nothing checks them when they stand in, so this does, as the user's own files.
#[test]
fn each_built_in_file_is_sound() {
    let facts = facts();
    for (index, release) in profile().releases.iter().enumerate() {
        let files = profile().files.iter().enumerate();
        let texts: Vec<_> = files.map(|(at, it)| (it.name, facts.file_text(index, at))).collect();
        let mut files: Vec<_> = texts.iter().map(|(name, text)| (*name, text.as_str())).collect();
        for _ in 0..files.len() {
            let analysis = analyze(&files);
            // The first two releases define some policies and a group in several files.
            let problems = analysis.diagnostics().iter();
            let problems = problems.filter(|it| index > 1 || it.rule != Rule::RedefinedType);
            let problems: Vec<_> = problems.map(|it| &it.message).collect();
            assert!(problems.is_empty(), "{} {}: {problems:?}", release.name, files[0].0);
            files.rotate_left(1);
        }
    }
}

#[test]
fn facts_that_are_not_understood_name_their_line() {
    let read = |text| Facts::read(profile(), text).unwrap_err();
    assert_eq!(read("<!doctype html>"), "line 1 is not understood");
    assert_eq!(read("node A in vnfd\n\n  size: integer @9.9.9"), "line 3 is not understood");
    assert_eq!(read("node A in vnfd\n  sizes: list(integer"), "line 2 is not understood");
    assert_eq!(read(""), "there are no types");
}

#[test]
fn the_graph_and_hover_name_the_release() {
    let analysis = analyze(&[(ENTRY, LINK)]);
    assert_eq!(analysis.graph()["profiles"], json!([{"name": "ETSI SOL001", "release": "2.6.1"}]));
    for word in ["tosca.nodes.nfv.VnfVirtualLink", "vl_profile", "layer_protocols"] {
        let (file, offset) = (analysis.entry().id(), LINK.find(word).unwrap() as u32 + 1);
        let hover = toscope_ide::hover(analysis.as_ref(), file, offset).unwrap();
        assert_eq!(hover.rows.last().unwrap().text, "ETSI SOL001 2.6.1");
        let span = toscope_ide::definition(analysis.as_ref(), file, offset).unwrap();
        let home = analysis.file(span.file).unwrap();
        assert!(home.path().starts_with("built-in:sol001/2.6.1/etsi_nfv_sol001_"));
        assert_eq!(&home.text()[span.range()], word);
    }
}

#[test]
fn the_palette_offers_them_first_and_they_are_not_the_templates_own() {
    let analysis = analyze(&[(ENTRY, LINK)]);
    let palette = toscope_edit::palette(analysis.as_ref(), None).unwrap();
    let is_etsi: Vec<_> = palette.iter().map(|it| it.type_name.contains(".nfv.")).collect();
    assert!(is_etsi[0] && is_etsi.is_sorted_by(|one, next| one >= next));
    assert_eq!(analysis.types().count(), 0);
}

#[test]
fn a_package_is_warned_of_each_file_that_it_lacks() {
    let entry = LINK.replace("imports:", "imports:\n  - types.yaml");
    let types = &LINK[..LINK.find("topology_template").unwrap()];
    let meta = "TOSCA-Meta-File-Version: 1.0\nCSAR-Version: 1.1\nCreated-By: us\n\
                Entry-Definitions: Definitions/vnfd.yaml\n";
    let entries = [
        ("TOSCA-Metadata/TOSCA.meta", meta),
        ("Definitions/vnfd.yaml", &entry),
        ("Definitions/types.yaml", types),
    ];
    let mut workspace = Workspace::new();
    let bytes = zip_with(CompressionMethod::Stored, &entries);
    workspace.set_archive("vnf.csar", Archive::read(Cursor::new(bytes)));
    let analysis = workspace.analyze("vnf.csar");
    assert_eq!(
        messages(&analysis),
        [
            "the package lacks `Definitions/etsi_nfv_sol001_vnfd_types.yaml`, so the built-in types of \
          ETSI SOL001 2.6.1 stand in"
        ]
    );
    assert_eq!(analysis.diagnostics()[0].severity, Severity::Warning);
}

#[test]
fn a_file_that_comes_later_takes_over() {
    let mut workspace = Workspace::new();
    workspace.set_file(ENTRY, LINK.into());
    assert_eq!(messages(&workspace.analyze(ENTRY)), [NOTE]);
    let own = "tosca_definitions_version: tosca_simple_yaml_1_2\n";
    workspace.set_file("etsi_nfv_sol001_vnfd_types.yaml", own.into());
    let analysis = workspace.analyze(ENTRY);
    assert_eq!(release_of(&analysis), None);
    assert_eq!(messages(&analysis), ["there is no node type `tosca.nodes.nfv.VnfVirtualLink`"]);
}

#[test]
fn a_failed_download_is_replaced_and_an_unreadable_file_is_not() {
    let problems = |text: String| {
        let mut workspace = Workspace::new();
        workspace.set_file(ENTRY, text);
        messages(&workspace.analyze_with(ENTRY, &mut |_| Supply::Failed("refused".into())))
            .join("\n")
    };
    let url = "https://forge.etsi.org/rep/nfv/SOL001/raw/v2.6.1/etsi_";
    assert_eq!(problems(LINK.replace("etsi_", url)), NOTE);
    assert!(problems(LINK.into()).ends_with("cannot be read: refused"));
}

#[test]
fn a_host_without_the_facts_gives_an_error_until_it_has_them() {
    static IS_LOADED: AtomicBool = AtomicBool::new(false);
    fn source(profile: &OnDemandProfile) -> Option<Cow<'static, str>> {
        toscope_syntax::built_in_facts(profile).filter(|_| IS_LOADED.load(Ordering::Relaxed))
    }
    let inner = workspace::Workspace::with_libraries(decode, toscope_engines::answer, source);
    let mut workspace = Workspace::from(inner);
    workspace.set_file(ENTRY, LINK.into());
    let analysis = workspace.analyze(ENTRY);
    assert_eq!(messages(&analysis), ["the built-in types of ETSI SOL001 could not be loaded"]);
    assert_eq!(analysis.diagnostics()[0].severity, Severity::Error);
    IS_LOADED.store(true, Ordering::Relaxed);
    assert_eq!(messages(&workspace.analyze(ENTRY)), [NOTE]);
}
