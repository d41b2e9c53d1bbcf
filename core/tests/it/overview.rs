//! The tables of the overview, and the edits of their cells.

use expect_test::expect;
use toscope_check::overview::{Cell, Origin, Overview, Table, TableKind};
use toscope_core::{Analysis, Intent, NewValue, Workspace};
use toscope_edit::Detail;

use crate::support::oracle::{analyze, carry_out};

const FLAVOUR: &str = "\
tosca_definitions_version: tosca_simple_yaml_1_3
imports: [etsi_nfv_sol001_vnfd_types.yaml]
node_types:
  Pair:
    derived_from: tosca.nodes.nfv.Vdu.Compute
    properties:
      vdu_profile: { default: { min_number_of_instances: 2, max_number_of_instances: 2 } }
topology_template:
  inputs:
    cores: { type: integer, default: 3 }
    memory: { type: tosca.datatypes.nfv.VirtualMemory, default: { virtual_mem_size: 512 MiB } }
    later: { type: scalar-unit.size }
    token: { type: integer, default: 4711 }
  node_templates:
    a:
      type: Pair
      properties: { name: a, description: a }
      capabilities:
        virtual_compute:
          properties:
            virtual_cpu: { num_virtual_cpu: { get_input: cores } }
            virtual_memory: { get_input: memory }
            virtual_local_storage: [{ size_of_storage: '8GB' }]
    b:
      type: tosca.nodes.nfv.Vdu.Compute
      properties:
        name: b
        vdu_profile: { min_number_of_instances: 1, max_number_of_instances: many }
      capabilities:
        virtual_compute:
          properties:
            virtual_cpu: { num_virtual_cpu: { get_input: token } }
            virtual_memory: { virtual_mem_size: { get_input: later } }
    port:
      type: tosca.nodes.nfv.VduCp
      properties: { layer_protocols: [ipv4] }
      requirements: [virtual_binding: a]
";

fn gateway() -> Analysis {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../static/examples/session-gateway");
    let mut workspace = Workspace::new();
    for path in ["gateway.yaml", "types.yaml", "flavours/scalable.yaml", "flavours/ha.yaml"] {
        workspace.set_file(path, std::fs::read_to_string(format!("{folder}/{path}")).unwrap());
    }
    workspace.analyze("gateway.yaml")
}

/// A cell that can be edited stands in brackets, and one with problems has a `!` for each.
fn printed(table: &Table) -> String {
    let cell = |it: &Cell| {
        let text = if it.editing.is_some() { format!("[{}]", it.text) } else { it.text.clone() };
        let origin = match &it.origin {
            Origin::Template | Origin::Incomplete => String::new(),
            other => format!(" {other:?}"),
        };
        format!("{text}{origin}{}", "!".repeat(it.problems.len()))
    };
    let headings = table.columns.iter().map(|it| it.heading.clone()).collect::<Vec<_>>();
    let rows = table.rows.iter().map(|row| row.cells.iter().map(cell).collect::<Vec<_>>());
    let lines = [headings].into_iter().chain(rows).map(|line| line.join(" | "));
    lines.chain(table.notes.clone()).map(|line| line.trim_end().to_owned() + "\n").collect()
}

fn cell(overview: &Overview, row: &str, heading: &str) -> Cell {
    let found = overview.flavours[0].tables.iter().find_map(|table| {
        let column = table.columns.iter().position(|it| it.heading == heading)?;
        Some(table.rows.iter().find(|it| it.cells[0].text == row)?.cells[column].clone())
    });
    found.unwrap()
}

#[test]
fn a_package_has_totals_for_all_flavours_and_tables_for_each() {
    let overview = Overview::of(gateway().as_ref());
    let tables = overview.totals.iter().chain(&overview.flavours[0].tables);
    expect![[r#"
        Flavour | Level | Instances | vCPU | Memory | Storage
        scalable | small (default) | 5 | 18 | 44 GB | 280 GB
        scalable | large | 11 | 42 | 92 GB | 520 GB
        ha |  | 2 | 16 | 32 GB | 200 GB

        VDU | vCPU | Memory | Min instances | Max instances | Storage | Image
        balancer | [2] | [4 GB] | [1] | [1] |  |
        worker | [4] | [8 GB] | [2] | [12] | scratch | gateway
        store | [4] | [12 GB] | [2] | [2] | sessions |

        VDU | Initial delta | small | large
        balancer |  | 1 | 1
        worker | [2] | [2] | [8]
        store |  | 2 | 2

        Connection point | VDU | Virtual link | External as | Protocols | Order
        balancer_ext | balancer |  | public | [ipv4] | []
        balancer_data | balancer | data_net |  | [ipv4] | []
        balancer_ctl | balancer | control_net |  | [ipv4] | []
        worker_data | worker | data_net |  | [ipv4] | []
        worker_ctl | worker | control_net |  | [ipv4] | []
        store_ctl | store | control_net |  | [ipv4] | []
        store_mgmt | store |  | oam | [ipv4] | []

        Virtual link | Protocols | CIDR | Min bit/s | Max bit/s
        data_net | [ipv4] | [10.0.1.0/24] | [1000000000] | [10000000000]
        control_net | [ipv4] | [10.0.2.0/24] | [10000000] | [100000000]

        Storage | Kind | Size | Used by | Copies
        scratch | block | [40 GB] | worker | one for each instance
        sessions | block | [100 GB] | store | one for each instance

        Aspect | Max scale level | Step deltas | A step adds | At small | At large
        traffic | [5] | [pair] | 2 × worker | [0] | [3]

        Node | Image | Version | Format | Size | Min disk | Min RAM | File
        worker | [gateway] | [2.4.0] | [qcow2] | [900 MB] | [4 GB] | [] | [https://images.example.com/gateway.qcow2]
    "#]].assert_eq(&tables.map(printed).collect::<Vec<_>>().join("\n"));
    let path = cell(&overview, "worker", "vCPU").editing.unwrap().path;
    assert_eq!(path.file(), Some("flavours/scalable.yaml"));
}

#[test]
fn a_cell_says_where_its_value_is_from_and_a_total_what_it_lacks() {
    let overview = Overview::of(analyze(FLAVOUR).as_ref());
    let tables = [overview.totals.as_ref().unwrap(), &overview.flavours[0].tables[0]];
    expect![[r#"
        Flavour | Instances | vCPU | Memory | Storage
        service.yaml | 3 | at least 6 | at least 1 GiB | 16 GB
        The totals of `service.yaml` lack the vCPUs of `b`; the memory of `b`.

        VDU | vCPU | Memory | Local disk | Min instances | Max instances
        a | [3] Input("cores") | [512 MiB] Input("memory") | [8GB] | [2] Default | [2] Default
        b! | not known Input("token") | [not known] Input("later") |  | [1] | [many]!
    "#]]
    .assert_eq(&tables.map(printed).join("\n"));
    assert!(!format!("{overview:?}").contains("4711"));
}

#[test]
fn an_edit_goes_where_the_value_is_from() {
    let cases = [
        ("a", "vCPU", "5", "default: 3 }", "default: 5 }"),
        ("a", "Memory", "768", "512 MiB", "768 MiB"),
        ("a", "Local disk", "9", "'8GB'", "'9GB'"),
        ("b", "Memory", "1 GB", "scalar-unit.size }", "scalar-unit.size, default: 1 GB }"),
        ("b", "Max instances", " ", ", max_number_of_instances: many", ""),
        ("port", "Protocols", "ipv4, ipv6", "[ipv4]", "[ipv4, ipv6]"),
        ("port", "Order", "1", "[ipv4]", "[ipv4], order: 1"),
        (
            "a",
            "Max instances",
            "4",
            "description: a",
            "description: a, vdu_profile: { min_number_of_instances: 2, max_number_of_instances: 4 }",
        ),
    ];
    let analysis = analyze(FLAVOUR);
    let overview = Overview::of(analysis.as_ref());
    for (row, heading, typed, old, new) in cases {
        let editing = cell(&overview, row, heading).editing.unwrap();
        let detail = match editing.value_of(typed) {
            Some(value) => Detail::Set { at: editing.path, value },
            None => Detail::Unset { at: editing.path },
        };
        let (text, _) = carry_out(&analysis, &Intent::Detail(detail)).unwrap();
        assert_eq!(text, FLAVOUR.replace(old, new), "{heading} of {row}");
    }
}

#[test]
fn an_input_with_a_given_value_is_not_edited_at_its_default() {
    let mut workspace = Workspace::new();
    workspace.set_file("service.yaml", FLAVOUR.into());
    workspace.try_input("cores", Some(NewValue::Yaml("7".into())));
    let cell = cell(&Overview::of(workspace.analyze("service.yaml").as_ref()), "a", "vCPU");
    assert_eq!(
        (&*cell.text, cell.origin, cell.editing),
        ("7", Origin::GivenInput("cores".into()), None)
    );
}

#[test]
fn other_templates_have_none() {
    let analysis = analyze(
        "tosca_definitions_version: tosca_simple_yaml_1_3\n\
         topology_template: { node_templates: { vm: { type: Compute } } }\n",
    );
    assert!(!Overview::exists_for(analysis.as_ref()) && Overview::exists_for(gateway().as_ref()));
    assert_eq!(Overview::of(analysis.as_ref()), Overview::default());
}

#[test]
fn a_long_table_is_cut_and_says_so() {
    let port = |it| format!("    p{it}: {{ type: tosca.nodes.network.Port }}\n");
    let ports: String = (0..2_001).map(port).collect();
    let overview = Overview::of(analyze(&format!("{FLAVOUR}{ports}")).as_ref());
    let mut tables = overview.flavours[0].tables.iter();
    let table = tables.find(|it| it.kind == TableKind::ConnectionPoints).unwrap();
    assert_eq!(
        (table.rows.len(), &*table.notes[0]),
        (2_000, "Only the first 2000 rows are listed.")
    );
}
