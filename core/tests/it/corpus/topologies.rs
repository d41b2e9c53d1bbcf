//! The flavours of Tacker's packages, and the resources of ONAP's services.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use toscope_core::{Analysis, Archive, View, ViewOptions, Workspace};
use toscope_diagram::diagram_with;

use crate::support::cases::{add_all, shared};

fn packages_in(folder: &Path) -> Vec<PathBuf> {
    if folder.join("TOSCA-Metadata/TOSCA.meta").is_file() {
        return vec![folder.into()];
    }
    let inside = std::fs::read_dir(folder).unwrap().map(|it| it.unwrap().path());
    inside.filter(|it| it.is_dir()).flat_map(|it| packages_in(&it)).collect()
}

/// The names of the VDUs in a file, by a YAML reader that knows no TOSCA.
fn vdus(text: &str) -> Vec<String> {
    let file: serde_yaml::Value = serde_yaml::from_str(text).unwrap();
    let nodes = file["topology_template"]["node_templates"].as_mapping().into_iter().flatten();
    let is_vdu =
        |ty: &str| ty.ends_with("Vdu.Compute") || ty.ends_with("OsContainerDeployableUnit");
    let vdus = nodes.filter(|(_, node)| node["type"].as_str().is_some_and(is_vdu));
    vdus.map(|(name, _)| name.as_str().unwrap().to_owned()).collect()
}

fn shows(analysis: &Analysis, options: &ViewOptions, names: &[String]) -> bool {
    let scene = diagram_with(analysis.as_ref(), options).layout().unwrap();
    names.iter().all(|name| scene.nodes.iter().any(|it| it.name == *name))
}

#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED"]
fn each_package_of_tacker_opens_on_its_vdus_and_each_flavour_can_be_chosen() {
    let (mut packages, mut flavours) = (0, 0);
    for folder in packages_in(&shared().join("corpus/tacker")) {
        let mut workspace = Workspace::new();
        add_all(&mut workspace, &folder, "Definitions");
        let meta = "TOSCA-Metadata/TOSCA.meta";
        workspace.set_bytes(meta, std::fs::read(folder.join(meta)).unwrap());
        let sources = workspace.as_ref().sources();
        let files: Vec<_> =
            sources.map(|it| (it.path().to_owned(), it.text().to_owned())).collect();
        workspace.as_mut().set_project(&Vec::from_iter(files.iter().map(|it| it.0.clone())), false);
        let entry = workspace.as_mut().project_entry(None).unwrap();
        let whole = workspace.analyze(&entry);

        let with_vdus = files.iter().filter(|it| it.1.contains("node_templates:"));
        let with_vdus = with_vdus.map(|(path, text)| (path, vdus(text)));
        let with_vdus: Vec<_> = with_vdus.filter(|it| !it.1.is_empty()).collect();
        let opens_on = |vdus| shows(&whole, &ViewOptions::default(), vdus);
        assert!(with_vdus.is_empty() || with_vdus.iter().any(|it| opens_on(&it.1)), "{folder:?}");
        for (path, vdus) in &with_vdus {
            let name = whole.topologies().find(|it| it.file == *path).expect(path).name;
            let opened = workspace.analyze_topology(&whole, name).unwrap();
            let mut options = ViewOptions::default();
            // In a package that lacks its top level, no node leads from one flavour to another.
            let choices = toscope_diagram::choices_for(whole.as_ref(), path);
            assert!(choices.is_some() || whole.as_ref().entry_topology().flavour.is_some());
            options.substitutes = choices.clone().unwrap_or_default();
            for view in [None, Some(View::Topology)] {
                options.view = view;
                assert!(choices.is_none() || shows(&whole, &options, vdus), "{name} in {folder:?}");
                assert!(shows(&opened, &options, vdus), "{name} of {folder:?}");
            }
        }
        packages += usize::from(!with_vdus.is_empty());
        flavours += with_vdus.len();
    }
    assert!(packages >= 30 && flavours >= 40, "{flavours} flavours in {packages} packages");
}

#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED"]
fn a_service_of_onap_shows_its_resources_several_deep() {
    let path = shared().join("field/onap-sdc/sdc-tosca/service-Metaswitch1-csar.csar");
    let mut workspace = Workspace::new();
    workspace.set_archive("a.csar", Archive::read(Cursor::new(std::fs::read(path).unwrap())));
    let analysis = workspace.analyze("a.csar");
    let mut options = ViewOptions::default();
    options.view = Some(View::Topology);
    assert!(shows(&analysis, &options, &["abstract_ssc_a".into()]));
    let found =
        toscope_diagram::find(analysis.as_ref(), None, "ssc_a_0_subint_untrusted_mis_vmi_0");
    let innermost = &found.matches[0];
    assert_eq!(innermost.hosts.len(), 3);
    assert!(!shows(&analysis, &options, std::slice::from_ref(&innermost.name)));
    options.hosts = innermost.hosts.iter().map(|it| (it.clone(), false)).collect();
    assert!(shows(&analysis, &options, std::slice::from_ref(&innermost.name)));
}
