//! Holds the totals of a flavour against a calculation that shares no code with them.

mod independent;
mod seeded;

use std::path::{Path, PathBuf};

use toscope_core::{Analysis, Workspace};
use toscope_model::nfv::{Flavour, Totals};
use toscope_model::value::EvalBudget;

use super::mistakes::{analyze, descriptor};
use crate::support::cases::{Corpus, errors, shared};
use crate::support::dice::{Dice, rolls};

fn flavour(analysis: &Analysis) -> Flavour {
    let inner = analysis.as_ref();
    Flavour::of(&inner.types, &inner.topology, &EvalBudget::default())
}

/// `None` for what is not exact.
fn figures(Totals { instances, vcpus, memory, storage }: Totals) -> [Option<u64>; 4] {
    [instances, vcpus, memory, storage].map(|it| it.is_exact.then_some(it.value))
}

/// Compares the default and each level, and gives how many figures were exact.
fn compare(analysis: &Analysis, name: &str) -> usize {
    let flavour = flavour(analysis);
    let document = serde_yaml::from_str(analysis.entry().text()).unwrap();
    let levels = independent::levels(&document);
    assert_eq!(Vec::from_iter(flavour.levels.names()), levels, "{name}");
    let exact = |level: Option<&str>| {
        let expected = independent::totals(&document, level);
        assert_eq!(figures(flavour.totals(level)), expected, "{name} at {level:?}");
        expected.iter().flatten().count()
    };
    levels.iter().map(|it| Some(*it)).chain([None]).map(exact).sum()
}

#[test]
fn seeded_descriptors_have_no_error_and_their_totals_agree() {
    let mut workspace = Workspace::new();
    for seed in 0..150 {
        let text = seeded::descriptor(&mut Dice(&rolls(seed)));
        let analysis = analyze(&mut workspace, &text);
        assert_eq!(errors(&analysis).first().map(|it| &it.message), None, "{text}");
        assert!(compare(&analysis, &text) >= 4);
    }
}

#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED"]
fn corpus_flavours_of_tacker_agree() {
    let root = shared().join("corpus");
    let (mut corpus, mut flavours, mut exact) = (Corpus::new(root.clone()), 0, 0);
    for path in files(&root.join("tacker")) {
        let text = std::fs::read_to_string(&path).unwrap_or_default();
        if text.contains("node_templates:") && text.contains("type: tosca.nodes.nfv.Vdu.Compute") {
            let case = path.strip_prefix(&root).unwrap().to_str().unwrap();
            exact += compare(&corpus.analyze(case), case);
            flavours += 1;
        }
    }
    println!("{flavours} flavours, {exact} exact figures");
    assert!(flavours > 30 && exact > 8 * flavours);
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|it| it.unwrap().path());
    paths.flat_map(|it| if it.is_dir() { files(&it) } else { vec![it] }).collect()
}

#[test]
fn a_total_with_an_unknown_part_is_not_exact() {
    const GIB: u64 = 1 << 30;
    let at_large = |old: &str, new: &str| {
        let analysis = analyze(&mut Workspace::new(), &descriptor("vnf").replace(old, new));
        figures(flavour(&analysis).totals(Some("large")))
    };
    assert_eq!(at_large("spare", "spare"), [Some(13), Some(26), Some(13 * GIB), Some(0)]);
    let unknown = "num_virtual_cpu: { get_input: spare }";
    assert_eq!(at_large("num_virtual_cpu: 2", unknown), [Some(13), None, Some(13 * GIB), Some(0)]);
    for (old, new) in [
        ("large: { number", "larg: { number"),
        ("aspect: records", "aspect: record"),
        ("[web, db]", "[web, bd]"),
        ("step_deltas: [shard]", "step_deltas: [shrad]"),
        ("nfv.VduInstantiationLevels", "nfv.VduInstantiationLevel"),
    ] {
        assert_eq!(at_large(old, new), [None, None, None, Some(0)], "{new}");
    }
    assert_eq!(at_large("1 GiB", "9000000 TiB")[2], None);
}

#[test]
fn the_thousandths_of_containers_add_up_before_they_are_rounded() {
    let text = "tosca_definitions_version: tosca_simple_yaml_1_3
topology_template:
  node_templates:
    pod:
      type: tosca.nodes.nfv.Vdu.OsContainerDeployableUnit
      properties: { vdu_profile: { min_number_of_instances: 3, max_number_of_instances: 3 } }
      requirements: [container: app, container: proxy]
    app:
      type: tosca.nodes.nfv.Vdu.OsContainer
      properties: { requested_cpu_resources: 400, requested_memory_resources: 3 MB }
    proxy:
      type: tosca.nodes.nfv.Vdu.OsContainer
      properties: { cpu_resource_limit: 100, memory_resource_limit: 1 MB }
";
    let totals = flavour(&analyze(&mut Workspace::new(), text)).totals(None);
    assert_eq!(figures(totals), [Some(3), Some(2), Some(12_000_000), Some(0)]);
}
