//! Icons from a package or a folder.

use std::io::Cursor;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use roxmltree::Document;
use toscope_base::limits::{IMAGE_BYTES, PICTURE_IMAGE_BYTES};
use toscope_core::{Analysis, Archive, View, Workspace};
use zip::CompressionMethod;

use super::reading::{V1_3, svg, values};
use crate::support::archives::zip_with;

const SCRIPTED: &str = r#"<svg xmlns="http://www.w3.org/2000/svg"><script>go()</script></svg>"#;

/// As much of one as says its size.
fn png(side: u32) -> Vec<u8> {
    [&b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"[..], &side.to_be_bytes(), &side.to_be_bytes()].concat()
}

/// With a node `a` and a node `b` of a type that derives from one with this `icon`.
fn template(icon: &str) -> String {
    format!(
        "{V1_3}node_types:
  Base: {{ derived_from: tosca.nodes.Root, metadata: {{ icon: '{icon}' }} }}
  App: {{ derived_from: Base }}
topology_template:
  node_templates: {{ a: {{ type: App }}, b: {{ type: App }}, c: {{ type: Compute }} }}
"
    )
}

fn analyze(text: &str, images: &[(&str, &[u8])]) -> Analysis {
    let mut workspace = Workspace::new();
    workspace.set_file("shop/main.yaml", text.into());
    images.iter().for_each(|(path, bytes)| workspace.set_image(path, bytes.to_vec()));
    workspace.analyze("shop/main.yaml")
}

fn packed(files: &[(&str, &str)]) -> Analysis {
    let mut workspace = Workspace::new();
    let zip = zip_with(CompressionMethod::Deflated, files);
    workspace.set_archive("shop.csar", Archive::read(Cursor::new(zip)));
    workspace.analyze("shop.csar")
}

/// The boxes that have an icon, each with its URL.
fn icons(svg: &str) -> Vec<(String, String)> {
    let document = Document::parse(svg).unwrap();
    let uses = document.descendants().filter(|it| it.has_tag_name("use")).map(|it| {
        let id = it.attribute("href").unwrap().strip_prefix('#');
        let definition = document.descendants().find(|it| it.attribute("id") == id).unwrap();
        let url = definition.descendants().find_map(|it| it.attribute("href")).unwrap();
        (it.parent().unwrap().attribute("data-node").unwrap().into(), url.into())
    });
    uses.collect()
}

fn both(names: [&str; 2], format: &str, bytes: &[u8]) -> [(String, String); 2] {
    names.map(|it| (it.into(), format!("data:image/{format};base64,{}", STANDARD.encode(bytes))))
}

#[test]
fn an_icon_is_inherited_and_written_once() {
    for icon in ["images/a b.png", "/images/a b.png", "./images/a%20b.png"] {
        let analysis = analyze(&template(icon), &[("shop/images/a b.png", &png(64))]);
        assert_eq!(analysis.icon_files()[0], "shop/images/a b.png");
        let picture = svg(&analysis, |_| {});
        assert_eq!(icons(&picture), both(["a", "b"], "png", &png(64)));
        assert_eq!(picture.matches("base64").count(), 1);
        let types = svg(&analysis, |it| it.view = Some(View::Types));
        assert_eq!(icons(&types), both(["Base", "App"], "png", &png(64)));
    }
}

#[test]
fn an_svg_is_an_image_and_none_of_its_markup_gets_into_the_picture() {
    let inline = format!("data:image/svg+xml;base64,{}", STANDARD.encode(SCRIPTED));
    let in_package = packed(&[("shop/main.yaml", &template("/i.svg")), ("shop/i.svg", SCRIPTED)]);
    for analysis in [in_package, analyze(&template(&inline), &[])] {
        let picture = svg(&analysis, |_| {});
        assert_eq!(icons(&picture), both(["a", "b"], "svg+xml", SCRIPTED.as_bytes()));
        assert!(!picture.contains("script"));
        assert_eq!(analysis.document().to_html().matches("<image").count(), 1);
    }
}

#[test]
fn winery_keeps_the_icon_in_the_folder_of_the_type() {
    let ty = format!("{V1_3}node_types:\n  acme.nodes.App: {{ derived_from: tosca.nodes.Root }}\n");
    let main = |import| {
        let nodes = "a: { type: acme.nodes.App }, b: { type: acme.nodes.App }";
        format!(
            "{V1_3}imports: [ {import} ]\ntopology_template:\n  node_templates: {{ {nodes} }}\n"
        )
    };
    for file in ["nodetypes/acme.nodes/App/NodeType.tosca", "_definitions/acmenodes__App.tosca"] {
        let icon = ("nodetypes/acme.nodes/App/appearance/smallIcon.png", SCRIPTED);
        let analysis = packed(&[("main.yaml", &main(file)), (file, &ty), icon]);
        assert_eq!(icons(&svg(&analysis, |_| {})).len(), 2, "{file}");
    }
}

#[test]
fn no_url_and_no_file_outside_the_folder_is_asked_for_or_shown() {
    for icon in
        ["https://example.org/a.png", "../a.png", "images/../../a.png", "file:///a.png", "key.pem"]
    {
        let image = png(64);
        let analysis =
            analyze(&template(icon), &["a.png", "/a.png", "shop/key.pem"].map(|it| (it, &*image)));
        assert_eq!(analysis.icon_files(), [""; 0], "{icon}");
        assert_eq!(values(&svg(&analysis, |_| {}), "href"), [""; 0], "{icon}");
    }
}

#[test]
fn what_is_too_large_or_no_image_is_left_out() {
    let padded = [png(64), vec![0; IMAGE_BYTES]].concat();
    for bytes in [&padded[..], &png(30_000), b"<html>Not found</html>", b""] {
        let analysis = analyze(&template("a.png"), &[("shop/a.png", bytes)]);
        assert_eq!(values(&svg(&analysis, |_| {}), "href"), [""; 0]);
    }
}

#[test]
fn the_icons_of_one_picture_have_a_limit() {
    let images: Vec<_> = (0..13)
        .map(|n| (format!("shop/{n}.png"), [png(n + 1), vec![0; IMAGE_BYTES - 1000]].concat()))
        .collect();
    let images: Vec<_> = images.iter().map(|(path, bytes)| (&**path, &**bytes)).collect();
    let node = |n| format!("    n{n}: {{ type: Compute, metadata: {{ icon: {n}.png }} }}\n");
    let text = format!(
        "{V1_3}topology_template:\n  node_templates:\n{}",
        (0..13).map(node).collect::<String>()
    );
    let picture = svg(&analyze(&text, &images), |_| {});
    assert_eq!(picture.matches("<image").count(), PICTURE_IMAGE_BYTES / IMAGE_BYTES);
}
