//! The standalone SVG, read back with an XML parser.

use roxmltree::{Document, Node};

use super::diagrams::{add_edge, add_node, parse};
use crate::diagnostic::{Diagnostic, Rule, Severity};
use crate::diagram::{Diagram, Theme};
use crate::selection::Selection;
use crate::source::{FileId, Span};

fn groups<'a>(document: &'a Document, hook: &str) -> Vec<Node<'a, 'a>> {
    document.descendants().filter(|node| node.has_attribute(hook)).collect()
}

fn first<'a>(group: Node<'a, 'a>, tag: &str) -> Node<'a, 'a> {
    group.descendants().find(|node| node.has_tag_name(tag)).unwrap()
}

#[test]
fn the_first_rect_is_the_box_and_the_first_path_is_the_route() {
    let scene = parse("vm/app -uses-> db").layout().unwrap();
    let svg = scene.to_svg(Theme::Light, &[]);
    let document = Document::parse(&svg).unwrap();
    let nodes = groups(&document, "data-node");
    assert_eq!(nodes.len(), 3);
    for (group, node) in nodes.into_iter().zip(&scene.nodes) {
        let number = |name| first(group, "rect").attribute(name).unwrap().parse::<f64>().unwrap();
        let frame = [node.frame.x, node.frame.y, node.frame.width, node.frame.height];
        assert_eq!(["x", "y", "width", "height"].map(number), frame);
    }
    let [edge] = groups(&document, "data-edge")[..] else { panic!("{svg}") };
    assert_eq!(["data-source", "data-target"].map(|it| edge.attribute(it).unwrap()), ["app", "db"]);
    assert_eq!(first(edge, "path").attribute("d"), Some(scene.edges[0].path.as_str()));
    assert_ne!(svg, scene.to_svg(Theme::Dark, &[]));
}

#[test]
fn names_stay_text() {
    let names = [
        "\"><script>x</script>",
        "a & b's ]]>",
        "tab\tline\nend\r",
        "数据库 🙂",
        "\0\u{1b}\u{ffff}",
    ];
    let mut diagram = Diagram::default();
    for name in names {
        let node = add_node(&mut diagram, name, None);
        diagram.nodes[node].subtitle = name.into();
        add_edge(&mut diagram, node, 0, name);
    }
    let svg = diagram.layout().unwrap().to_svg(Theme::Dark, &[]);
    let document = Document::parse(&svg).unwrap();
    let read: Vec<_> = groups(&document, "data-node");
    let read: Vec<_> = read.iter().map(|group| group.attribute("data-node").unwrap()).collect();
    assert_eq!(read, [&names[..4], &["\u{fffd}\u{fffd}\u{fffd}"]].concat());
    for element in document.descendants().filter(Node::is_element) {
        let tag = element.tag_name().name();
        assert!(["svg", "title", "style", "g", "rect", "path", "text"].contains(&tag), "{tag}");
    }
}

#[test]
fn a_problem_goes_on_its_subject_or_on_the_source_of_an_undrawn_relationship() {
    let scene = parse("vm/app -uses-> db").layout().unwrap();
    let node = |name: &str| Selection::Node { name: name.into() };
    let hosting =
        Selection::Relationship { source: "app".into(), requirement: "host".into(), index: 0 };
    let problems = [
        (Severity::Error, hosting),
        (Severity::Warning, node("app")),
        (Severity::Warning, scene.edges[0].id.clone()),
        (Severity::Info, node("db")),
        (Severity::Error, node("gone")),
    ];
    let problems = problems.map(|(severity, subject)| {
        let span = Span::new(FileId(0), 0..0);
        let problem = Diagnostic::new(Rule::YamlSyntax, severity, span, String::new());
        Diagnostic { subject: Some(subject), ..problem }
    });
    let svg = scene.to_svg(Theme::Light, &problems);
    let document = Document::parse(&svg).unwrap();
    let badged = document.descendants().filter(|node| node.attribute("class") == Some("dg-badge"));
    let badged = badged.map(|badge| badge.parent().unwrap()).map(|group| {
        let state = group.attribute("class").unwrap().rsplit(' ').next().unwrap();
        (state, first(group, "title").text().unwrap())
    });
    let expected = [
        ("has-error", "app\ntest.Software\n1 error, 1 warning"),
        ("has-warning", "app → db\nuses\ntest.ConnectsTo\n1 warning"),
    ];
    assert_eq!(badged.collect::<Vec<_>>(), expected);
}
