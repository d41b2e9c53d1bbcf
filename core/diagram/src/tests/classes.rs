//! Class diagrams, terminals and the layer of values obey the rules of every scene.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use toscope_layout::Direction;
use toscope_model::workspace::Workspace;

use super::invariants::checked;
use crate::{TypeSet, View, ViewOptions, diagram_with};

/// A type for each item, and a node of each: its parent, and what its members lead to.
fn template(items: &[(usize, Vec<usize>)]) -> String {
    let name =
        |n: usize| format!("t{}{}", n % items.len(), "_and_more".repeat(n % items.len() % 7));
    let [mut data, mut types, mut nodes, mut mappings] = [(); 4].map(|()| String::new());
    for (at, (parent, others)) in items.iter().enumerate() {
        let each = |write: &dyn Fn(String) -> String| {
            let names: std::collections::BTreeSet<_> = others.iter().map(|&it| name(it)).collect();
            names.into_iter().map(write).collect::<Vec<_>>().join(", ")
        };
        let own = name(at);
        let parent = parent.checked_rem(at).map_or("tosca.nodes.Root".into(), name);
        let properties = each(&|it| format!("{it}: {{ type: d.{it} }}"));
        let needs = each(&|it| format!("{it}: {{ capability: Node, node: {it} }}"));
        let reads = each(&|it| {
            format!("{it}: [ {{ get_attribute: [ {it}, state ] }}, {{ get_input: i }} ]")
        });
        data += &format!("  d.{own}: {{ properties: {{ {properties} }} }}\n");
        types += &format!(
            "  {own}: {{ derived_from: {parent}, properties: {{ {properties} }}, requirements: [ {needs} ] }}\n"
        );
        nodes += &format!("    {own}: {{ type: {own}, properties: {{ {reads} }} }}\n");
        mappings += &format!("{own}: [ {}, feature ], ", name(at / 5));
    }
    format!(
        "tosca_definitions_version: tosca_simple_yaml_1_3\ndata_types:\n{data}node_types:\n{types}\
         topology_template:\n  inputs: {{ i: {{ type: string }} }}\n  node_templates:\n{nodes}  \
         substitution_mappings: {{ node_type: t0, capabilities: {{ {mappings} }} }}\n"
    )
}

proptest! {
    #![proptest_config(Config { cases: 8, rng_seed: RngSeed::Fixed(5), ..Config::default() })]

    #[test]
    fn nothing_overlaps_and_no_name_is_cut(
        items in prop::collection::vec((0..99usize, prop::collection::vec(0..99usize, 0..3)), 1..10),
    ) {
        let mut workspace = Workspace::new();
        workspace.set_file("a.yaml", template(&items));
        let analysis = toscope_check::analyze(&mut workspace, "a.yaml");
        for direction in [Direction::Down, Direction::Right] {
            let values = ViewOptions { direction, values: true, ..ViewOptions::default() };
            checked(&diagram_with(&analysis, &values));
            let types = ViewOptions { view: Some(View::Types), type_set: TypeSet::All, ..values };
            prop_assert_eq!(checked(&diagram_with(&analysis, &types)).nodes.len(), 2 * items.len());
        }
    }
}
