//! What a document says of a template, a library, a package and a broken file.

use std::io::Cursor;

use expect_test::expect_file;
use toscope_core::{Archive, Document, Workspace};
use zip::CompressionMethod;

use super::reader::{Read, assert_lacks, document};
use crate::support::archives::zip_with;

const HEAD: &str = "tosca_definitions_version: tosca_simple_yaml_1_3\n";

#[test]
fn a_template_is_documented_in_both_formats() {
    let document = document(&[("shop/service.yaml", include_str!("service.yaml"))]);
    Read::of(&document);
    expect_file!["expected/service.md"].assert_eq(&document.to_markdown());
    let html = document.to_html();
    let (before, rest) = html.split_once("</head>\n").unwrap().1.split_once("<svg").unwrap();
    let (picture, after) = rest.split_once("</svg>").unwrap();
    assert!(picture.contains("data-node=\"shop\"") && picture.contains("has-error"));
    expect_file!["expected/service.html"].assert_eq(&format!("{before}<svg/>{after}"));
}

#[test]
fn a_library_of_2_0_is_a_reference() {
    let document = document(&[("library.yaml", include_str!("library.yaml"))]);
    Read::of(&document);
    expect_file!["expected/library.md"].assert_eq(&document.to_markdown());
}

#[test]
fn only_the_users_own_types_are_described() {
    let types =
        |name: &str| format!("{HEAD}node_types: {{ {name}: {{ description: About {name}. }} }}");
    let imports =
        "imports: [own.yaml, https://example.org/far.yaml, etsi_nfv_sol001_vnfd_types.yaml]";
    let document = document(&[
        ("a.yaml", &format!("{HEAD}{imports}")),
        ("own.yaml", &types("Own")),
        ("https://example.org/far.yaml", &types("Far")),
        ("etsi_nfv_sol001_vnfd_types.yaml", &types("Etsi")),
    ]);
    Read::of(&document).has("Own\nAbout Own.\n");
    assert_lacks(&document, "About Far");
    assert_lacks(&document, "About Etsi");
}

#[test]
fn types_whose_names_look_alike_get_anchors_of_their_own() {
    let types = "node_types: { a.b: {}, a_b: { derived_from: a.b }, 甲: {}, 乙: {} }\ndata_types: { a.b: {} }";
    let document = document(&[("a.yaml", &format!("{HEAD}{types}"))]);
    Read::of(&document);
    assert!(document.to_markdown().contains("- Derived types: [`a_b`](#type-a-b--2)"));
}

fn flavour(id: &str, cpus: u32) -> String {
    format!(
        "{HEAD}imports: [etsi_nfv_sol001_vnfd_types.yaml, types.yaml]
topology_template:
  inputs: {{ site: {{ type: string, default: {id}-site }} }}
  substitution_mappings: {{ node_type: Router, properties: {{ flavour_id: {id} }} }}
  node_templates:
    note: {{ type: Note }}
    vdu_{id}:
      type: tosca.nodes.nfv.Vdu.Compute
      properties:
        name: a
        description: a
        vdu_profile: {{ min_number_of_instances: 2, max_number_of_instances: 3 }}
      capabilities:
        virtual_compute:
          properties:
            virtual_memory: {{ virtual_mem_size: 1 GB }}
            virtual_cpu: {{ num_virtual_cpu: {cpus} }}
"
    )
}

fn package_at(path: &str) -> Document {
    let types = "imports: [etsi_nfv_sol001_vnfd_types.yaml]
node_types:
  Router: { derived_from: tosca.nodes.nfv.VNF }
  Note: { properties: { site: { type: string, default: { get_input: site } } } }";
    let top = "imports: [types.yaml, small.yaml, large.yaml, lost.yaml]
topology_template: { node_templates: { router: { type: Router, properties: { flavour_id: large } } } }";
    let meta = "TOSCA-Meta-File-Version: 1.0\nCSAR-Version: 1.1\nCreated-By: me\nEntry-Definitions: D/top.yaml\n";
    let files = [
        ("TOSCA-Metadata/TOSCA.meta", meta),
        ("D/top.yaml", &format!("{HEAD}{top}")),
        ("D/types.yaml", &format!("{HEAD}{types}")),
        ("D/small.yaml", &flavour("small", 1)),
        ("D/large.yaml", &flavour("large", 7)),
    ];
    let mut workspace = Workspace::new();
    workspace
        .set_archive(path, Archive::read(Cursor::new(zip_with(CompressionMethod::Stored, &files))));
    workspace.analyze(path).document()
}

#[test]
fn each_flavour_of_a_package_has_its_picture_and_tables() {
    let document = package_at("router.csar");
    let read = Read::of(&document);
    read.has("router\tRouter\t");
    read.has("large selected");
    for id in ["small", "large"] {
        read.has(&format!("Flavour {id}\nSubstitutes: Router\nFile: D/{id}.yaml\n"));
        read.has(&format!("note\tsite\t{id}-site ← get_input: site default\t"));
        read.has(&format!("\nvdu_{id}\t"));
    }
    read.has("Profile: ETSI SOL001 ");
    read.has("Totals\n");
    read.has("\t2\t14\t2 GB\t");
    let html = document.to_html();
    let last_two: Vec<_> =
        html.split("<svg").skip(2).map(|it| it.split("</svg>").next().unwrap()).collect();
    let draws =
        |id: &str| last_two.iter().filter(|it| it.contains(&format!("\"vdu_{id}\""))).count();
    assert_eq!((last_two.len(), draws("small"), draws("large")), (2, 1, 1));
    assert_eq!(html.matches("<style").count(), 1);
}

#[test]
fn the_title_block_names_the_product_and_the_release_of_a_copied_profile() {
    let etsi = "metadata: { template_name: etsi_nfv_sol001_vnfd_types, template_version: 9.9.1 }
node_types: { tosca.nodes.nfv.VNF: { description: About VNFs. } }";
    let top = "imports: [copy.yaml]
topology_template:
  node_templates:
    vnf: { type: tosca.nodes.nfv.VNF, properties: { product_name: Router, software_version: '7.1' } }";
    let document =
        document(&[("a.yaml", &format!("{HEAD}{top}")), ("copy.yaml", &format!("{HEAD}{etsi}"))]);
    let read = Read::of(&document);
    read.has("Router\nVersion: 7.1\n");
    read.has("Profile: ETSI SOL001 9.9.1\n");
    assert_lacks(&document, "About VNFs");
}

#[test]
fn a_package_reads_the_same_wherever_it_lies() {
    let (near, far) = (package_at("a.csar"), package_at("/home/me/my work/b.zip"));
    assert_eq!(near.to_html(), far.to_html());
    assert_eq!(near.to_markdown(), far.to_markdown());
}

#[test]
fn a_broken_file_says_so_and_shows_what_can_be_read() {
    let broken = format!("{HEAD}topology_template:\n  node_templates:\n    vm: {{ type: Compute\n");
    let read = Read::of(&document(&[("a.yaml", &broken)]));
    read.has("is a best guess");
    read.has("vm\ttosca.nodes.Compute\t");
    for text in ["", "Just prose.", "kind: Pod\nmetadata: { name: web }"] {
        let document = document(&[("a.yaml", text)]);
        assert_eq!(document.title(), "a.yaml");
        Read::of(&document).has("There is no TOSCA template here.");
    }
}

#[test]
fn repeats_of_a_problem_take_one_row() {
    let nodes: String = (0..9)
        .map(|n| format!("    n{n}: {{ type: Compute, properties: {{ x: 1 }} }}\n"))
        .collect();
    let read = Read::of(&document(&[(
        "a.yaml",
        &format!("{HEAD}topology_template:\n  node_templates:\n{nodes}"),
    )]));
    read.has("Problems: 9 errors\n");
    read.has("\nunknown-property, 9 times\ta.yaml:4, 5, 6, 7, 8, 9, …\t\n");
}
