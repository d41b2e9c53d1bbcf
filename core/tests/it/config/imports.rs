//! Import paths and the import map.

use toscope_core::Supply;

use super::fixture::{node_of, problems, summary, workspace};

const SHOP: &str = "node_types: { Shop: { derived_from: tosca.nodes.Root } }";

#[test]
fn an_import_path_supplies_types_and_the_hosts_comes_first() {
    let needs_port = "node_types: { Other: {}, Shop: { properties: { port: { type: integer } } } }";
    let mut workspace = workspace(&[
        ("r/a.yaml", &node_of("Shop")),
        ("r/lib/shop.yaml", SHOP),
        ("flag/shop.yaml", needs_port),
        ("r/toscope.toml", "import-paths = ['lib']"),
    ]);
    assert_eq!(summary(&workspace.analyze("r/a.yaml")), [""; 0]);
    workspace.add_import_path("flag");
    let found = summary(&workspace.analyze("r/a.yaml"));
    assert!(found.contains(&"r/a.yaml:3 Error missing-property".into()), "{found:?}");
}

#[test]
fn the_longest_prefix_maps_a_url_and_what_it_imports() {
    let config = "[import-map]\n'https://h.example' = '.'\n'https://h.example/v1/' = 'copy'
        'https://i.example/shop.yaml' = 'copy/shop.yaml'";
    let main =
        format!("imports: ['https://h.example/v1/my%20web/all.yaml?a=b']\n{}", node_of("Shop"));
    let files = [
        ("a.yaml", &*main),
        ("copy/my web/all.yaml", "imports: [../shop.yaml, https://i.example/shop.yaml]"),
        ("copy/shop.yaml", SHOP),
        ("toscope.toml", config),
    ];
    assert_eq!(problems(&files), [""; 0]);
}

#[test]
fn a_mapped_url_stays_in_its_folder_and_off_the_network() {
    for tail in [
        "%2e%2e/%2E%2E/shop.yaml",
        "..%2F..%2Fshop.yaml",
        "..%5C..%5Cshop.yaml",
        "%2Fshop.yaml",
        "no.yaml",
    ] {
        let main = format!("imports: ['https://h.example/{tail}']\n{}", node_of("Shop"));
        let mut workspace = workspace(&[
            ("r/a.yaml", &main),
            ("r/copy/b.yaml", ""),
            ("shop.yaml", SHOP),
            ("r/toscope.toml", "import-map = { 'https://h.example' = 'copy' }"),
        ]);
        let analysis = workspace.analyze_with("r/a.yaml", &mut |wanted| {
            assert!(wanted.starts_with("r/copy/"), "{wanted}");
            Supply::Absent
        });
        assert_eq!(summary(&analysis), ["r/a.yaml:2 Error import-not-loaded"], "{tail}");
    }
}
