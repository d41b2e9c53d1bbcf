//! The standalone SVG, read back with an XML parser.

use roxmltree::{Document, Node};
use toscope_base::ItemPath;
use toscope_base::diagnostic::Severity;

use super::diagrams::{add_edge, add_node, add_open_edge, parse};
use crate::model::{Diagram, Resolution};
use crate::{LayoutCache, SvgOptions, Theme};

fn groups<'a>(document: &'a Document, hook: &str) -> Vec<Node<'a, 'a>> {
    document.descendants().filter(|node| node.has_attribute(hook)).collect()
}

fn first<'a>(group: Node<'a, 'a>, tag: &str) -> Node<'a, 'a> {
    group.descendants().find(|node| node.has_tag_name(tag)).unwrap()
}

#[test]
fn the_first_rect_is_the_box_and_the_first_path_is_the_route() {
    let scene = parse("vm/app -uses-> db").layout().unwrap();
    let svg = scene.to_svg(&SvgOptions::default());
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
    assert_ne!(svg, scene.to_svg(&SvgOptions { theme: Theme::Dark, ..SvgOptions::default() }));
}

#[test]
fn a_placeholder_belongs_to_its_edge_and_is_no_node() {
    let mut diagram = parse("app");
    add_open_edge(&mut diagram, 0, "cache");
    let svg = diagram.layout().unwrap().to_svg(&SvgOptions::default());
    let document = Document::parse(&svg).unwrap();
    assert_eq!(first(document.root(), "title").text(), Some("Topology of 1 node"));
    assert_eq!(groups(&document, "data-node").len(), 1);
    let [placeholder] = groups(&document, "data-placeholder")[..] else { panic!("{svg}") };
    let edge = placeholder.parent().unwrap();
    let read = ["data-source", "data-target", "class"].map(|it| edge.attribute(it));
    assert_eq!(read, [Some("app"), None, Some("dg-edge dg-connection dg-open")]);
    assert_eq!(first(edge, "path").attribute("class"), Some("dg-route"));
}

#[test]
fn matches_counts_and_unassigned_requirements_are_drawn_and_named() {
    let mut diagram = parse("vm/app -uses-> db");
    diagram.edges[0].resolution = Resolution::Matched;
    let app = &mut diagram.nodes[1];
    app.host_matched = true;
    app.multiplicity = Some("3".into());
    app.unassigned = vec!["log".into(), "<queue>".into()];
    let svg = diagram.layout().unwrap().to_svg(&SvgOptions::default());
    let document = Document::parse(&svg).unwrap();
    let only = |class: &str| {
        let has = |it: &Node| it.attribute("class").unwrap().split(' ').any(|it| it == class);
        let found: Vec<_> = groups(&document, "class").into_iter().filter(has).collect();
        assert_eq!(found.len(), 1, "{class}");
        found[0]
    };
    let app = only("dg-host-matched");
    assert_eq!([only("dg-stack").parent(), only("dg-mark").parent()], [Some(app); 2]);
    assert!(app.descendants().any(|it| it.text() == Some("3 × Software · host matched")));
    let title = |class| first(only(class), "title").text().unwrap();
    assert_eq!(title("dg-mark"), "Required, but not assigned: log, <queue>");
    assert!(title("dg-matched").ends_with("Matched: the only node that fits"));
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
    let svg = diagram
        .layout()
        .unwrap()
        .to_svg(&SvgOptions { theme: Theme::Dark, ..SvgOptions::default() });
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
    let node = |name: &str| ItemPath::node(name);
    let hosting = ItemPath::relationship("app", "host", 0);
    let problems = [
        (Severity::Error, hosting),
        (Severity::Warning, node("app")),
        (Severity::Warning, scene.edges[0].relationships[0].clone()),
        (Severity::Info, node("db")),
        (Severity::Error, node("gone")),
    ];
    let badges = scene.badges(problems.iter().map(|(severity, subject)| (subject, *severity)));
    let svg = scene.to_svg(&SvgOptions { badges, ..SvgOptions::default() });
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

#[test]
fn new_words_of_the_same_size_run_no_layout() {
    let (mut layouts, mut diagram) = (LayoutCache::default(), parse("vm/app -uses-> db"));
    diagram.nodes[0].facts_width = 60;
    layouts.lay_out(&diagram).unwrap();
    diagram.nodes[0].facts.push("2 CPU".into());
    assert_eq!(layouts.lay_out(&diagram).unwrap().nodes[0].subtitle.text, "Compute · 2 CPU");
    assert_eq!(layouts.runs, 1);
    diagram.edges.clear();
    assert_eq!((layouts.lay_out(&diagram), layouts.runs), (diagram.layout(), 2));
}
