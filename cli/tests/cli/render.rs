//! `toscope render`.

use crate::sandbox::{SHOP, Sandbox};

fn values(svg: &str, attribute: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    document.descendants().filter_map(|node| node.attribute(attribute)).map(String::from).collect()
}

#[test]
fn it_draws_every_node_and_each_edge_that_is_not_hosting() {
    let svg = Sandbox::new().run("render shop.yaml").exits(0).stdout;
    assert_eq!(values(&svg, "data-node"), ["vm", "postgres", "data", "logs"]);
    assert_eq!(values(&svg, "data-target"), ["data", "logs"]);
}

#[test]
fn an_error_is_a_badge_on_its_node() {
    let svg = Sandbox::new().run("render typo.yaml").exits(1).stdout;
    let classes = values(&svg, "class");
    assert_eq!(classes.iter().filter(|class| class.ends_with("has-error")).count(), 1);
}

#[test]
fn it_writes_the_chosen_theme_to_a_file() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run("render shop.yaml -o a.svg --theme dark").exits(0).stdout, "");
    assert_eq!(sandbox.read("a.svg"), sandbox.pipe(SHOP, "render - --theme dark").stdout);
    assert_ne!(sandbox.read("a.svg"), sandbox.run("render shop.yaml").stdout);
}

#[test]
fn it_writes_neither_over_the_template_nor_into_a_missing_folder() {
    let sandbox = Sandbox::new();
    sandbox.run("render shop.yaml -o ./shop.yaml").exits(2);
    assert_eq!(sandbox.read("shop.yaml"), SHOP);
    assert!(sandbox.run("render shop.yaml -o no/a.svg").exits(2).stderr.contains("`no/a.svg`"));
}

#[test]
fn options_choose_the_view_and_shape_it() {
    let sandbox = Sandbox::new();
    let draw = |options: &str| sandbox.run(&format!("render shop.yaml {options}")).exits(0).stdout;
    assert_eq!(values(&draw("--flat"), "data-target"), ["data", "logs", "vm"]);
    assert_eq!(values(&draw("--collapse"), "data-node"), ["vm", "data", "logs"]);
    assert_eq!(values(&draw("--focus logs"), "data-node"), ["vm", "logs"]);
    assert_eq!(values(&draw("--view order"), "data-wave"), ["Wave 1", "Wave 2", "Wave 3"]);
    assert!(values(&draw("--view types"), "data-node").contains(&"tosca.nodes.DBMS".into()));
    assert!(draw("--legend").contains(">Storage</text>"));
    assert_ne!(draw("--direction right"), draw("--direction down"));
}

#[test]
fn a_view_that_does_not_exist_is_wrong_usage() {
    let sandbox = Sandbox::new();
    let refusal =
        |options: &str| sandbox.run(&format!("render shop.yaml {options}")).exits(2).stderr;
    assert!(refusal("--view tree").contains("workflow:NAME"));
    assert!(refusal("--view workflow:up").contains("no workflow `up`"));
    assert!(refusal("--view network").contains("has no network"));
    assert!(refusal("--focus nobody").contains("no node template `nobody`"));
}

const WITH_ICON: &str = "\
tosca_definitions_version: tosca_simple_yaml_1_3
topology_template:
  node_templates:
    vm: { type: Compute, metadata: { icon: icons/vm.svg, displayName: The machine } }
";

#[test]
fn it_embeds_the_icon_beside_a_template_or_in_a_folder_but_follows_no_link() {
    let sandbox = Sandbox::new();
    sandbox.write("real/main.yaml", WITH_ICON);
    sandbox.write("real/icons/vm.svg", "<svg/>");
    for path in ["real/main.yaml", "real"] {
        let svg = sandbox.run(&format!("render {path}")).stdout;
        assert_eq!(values(&svg, "href")[0], "data:image/svg+xml;base64,PHN2Zy8+");
    }
    assert!(sandbox.run("doc real/main.yaml --format html").stdout.contains("PHN2Zy8+"));
    if cfg!(unix) {
        sandbox.write("linked/main.yaml", WITH_ICON);
        sandbox.link("linked/icons", "../real/icons");
        assert!(!sandbox.run("render linked/main.yaml").exits(0).stdout.contains("base64"));
    }
}

#[test]
fn flags_choose_names_and_types() {
    let sandbox = Sandbox::new();
    assert!(sandbox.pipe(WITH_ICON, "render -").stdout.contains(">The machine<"));
    assert!(sandbox.pipe(WITH_ICON, "render - --real-names").stdout.contains(">vm<"));
    let types = |flags: &str| {
        values(&sandbox.run(&format!("render shop.yaml {flags}")).exits(0).stdout, "data-node")
    };
    assert!(types("--all-types").contains(&"tosca.nodes.Compute".into()));
    let chosen = types("--type DBMS");
    assert!(
        chosen.contains(&"tosca.nodes.DBMS".into())
            && !chosen.contains(&"tosca.nodes.Compute".into())
    );
    assert!(sandbox.run("render shop.yaml --type Nothing").exits(2).stderr.contains("`Nothing`"));
}
