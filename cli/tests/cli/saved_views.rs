//! The named views of `toscope.toml`, and what `toscope render` adds to a picture.

use crate::sandbox::Sandbox;

const VIEWS: &str = "\
[views.storage] # what holds data
title = \"Where <data> lies\"
template = \"shop.yaml\"
focus = \"postgres\"
hidden = ['logs']
layers = [\"legend\"]
direction = \"right\"

[views.moved.positions]
vm = [900, 500]
data = [0, 0]
logs = [0, 200]
";

fn with_views(text: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("toscope.toml", text);
    sandbox
}

fn attributes(svg: &str, name: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    document.descendants().filter_map(|node| node.attribute(name)).map(String::from).collect()
}

#[test]
fn a_named_view_is_the_picture_that_its_flags_give() {
    let sandbox = with_views(&VIEWS.replace("Where <data> lies", "<data>"));
    let flags = "--title <data> --focus postgres --hide logs --legend --direction right";
    let svg = sandbox.run("render shop.yaml --view storage").exits(0).stdout;
    assert_eq!(svg, sandbox.run(&format!("render shop.yaml {flags}")).exits(0).stdout);
    assert!(svg.contains("<title>&lt;data&gt;</title>"));
    assert!(!attributes(&svg, "data-node").contains(&"logs".into()));
    assert_ne!(svg, sandbox.run("render shop.yaml --view storage --flat").stdout);
}

#[test]
fn a_hidden_host_takes_its_nodes_and_their_edges_along() {
    let svg = Sandbox::new().run("render shop.yaml --hide vm").exits(0).stdout;
    assert_eq!(attributes(&svg, "data-node"), ["data", "logs"]);
    assert!(attributes(&svg, "data-edge").is_empty());
}

#[test]
fn nodes_stand_at_their_saved_positions() {
    let svg = with_views(VIEWS).run("render shop.yaml --view moved").exits(0).stdout;
    let document = roxmltree::Document::parse(&svg).unwrap();
    let vm = document.descendants().find(|it| it.attribute("data-node") == Some("vm")).unwrap();
    let frame = vm.descendants().find(|it| it.has_tag_name("rect")).unwrap();
    assert_eq!([frame.attribute("x"), frame.attribute("y")], [Some("900"), Some("500")]);
}

#[test]
fn a_view_that_cannot_be_drawn_says_why() {
    let refusal =
        |text: &str, args: &str| with_views(text).run(&format!("render {args}")).exits(2).stderr;
    assert!(refusal(VIEWS, "shop.yaml --view store").contains("names `storage` and `moved`"));
    assert!(refusal(VIEWS, "typo.yaml --view storage").contains("is of `shop.yaml`"));
    let gone = VIEWS.replace("postgres", "mysql");
    assert!(refusal(&gone, "shop.yaml --view storage").contains("no node template `mysql`"));
    let typo =
        with_views(&VIEWS.replace("layers", "layer")).run("validate shop.yaml").exits(1).stdout;
    assert!(typo.contains("toscope.toml:6") && typo.contains("did you mean `layers`?"), "{typo}");
}

#[test]
fn views_follow_a_rename_and_keep_their_text() {
    let sandbox = with_views(&VIEWS.replace('\n', "\r\n"));
    for change in ["postgres db", "logs journal.1", "vm box"] {
        sandbox.run(&format!("edit shop.yaml --in-place rename {change}")).exits(0);
    }
    let expected = VIEWS.replace("postgres", "db").replace("vm =", "box =");
    let expected = expected.replace("'logs'", "\"journal.1\"").replace("logs", "\"journal.1\"");
    assert_eq!(sandbox.read("toscope.toml"), expected.replace('\n', "\r\n"));
}

#[test]
fn a_picture_can_have_a_shape_and_lack_a_background_and_badges() {
    let sandbox = Sandbox::new();
    let svg =
        sandbox.run("render typo.yaml --aspect 16:9 --transparent --no-badges").exits(1).stdout;
    let side = |name| attributes(&svg, name)[0].parse::<f64>().unwrap();
    assert!((side("width") - side("height") * 16.0 / 9.0).abs() <= 0.5);
    let classes = attributes(&svg, "class");
    assert!(!classes.iter().any(|it| it == "dg-canvas" || it.contains("has-error")));
    sandbox.run("render shop.yaml --aspect 1:0").exits(2);
}

#[test]
fn the_name_of_the_file_chooses_the_format() {
    let sandbox = Sandbox::new();
    let svg = sandbox.run("render shop.yaml").exits(0).stdout;
    assert_eq!(sandbox.run("render shop.yaml -o shop.PNG").exits(0).stderr, "");
    let png = resvg::tiny_skia::Pixmap::decode_png(&sandbox.bytes("shop.PNG")).unwrap();
    assert_eq!(png.width(), 2 * attributes(&svg, "width")[0].parse::<u32>().unwrap());
    // Only text is so dark.
    assert!(png.pixels().iter().filter(|it| it.red() < 40 && it.blue() < 60).count() > 200);
    assert!(sandbox.run("render shop.yaml -o shop.jpg").exits(2).stderr.contains("`.png`"));
}
