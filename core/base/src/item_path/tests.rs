//! How paths are built, compared and shown.

use super::{ItemKind, ItemPath, Segment};
use crate::TypeKind;

#[test]
fn parents_lead_out_to_the_file() {
    let path =
        ItemPath::relationship("app", "host", 1).property("ports").index(0).in_file("a.yaml");
    let outward = std::iter::successors(Some(path.clone()), ItemPath::parent);
    assert!(outward.clone().all(|outer| path.starts_with(&outer)));
    assert_eq!(
        outward.map(|it| it.to_string()).skip(2).collect::<Vec<_>>(),
        [
            "assignment 2 of requirement `host` of node template `app` in `a.yaml`",
            "requirement `host` of node template `app` in `a.yaml`",
            "node template `app` in `a.yaml`",
            "`a.yaml`",
        ]
    );
}

#[test]
fn a_prefix_needs_the_same_file_kind_and_name() {
    let path = ItemPath::node("db").property("port");
    for other in [ItemPath::node("d"), ItemPath::group("db"), ItemPath::node("db").in_file("a")] {
        assert!(!path.starts_with(&other), "{other}");
    }
    assert!(!ItemPath::node("db").starts_with(&path));
}

#[test]
fn an_entry_of_a_section_is_its_member() {
    let create = ItemPath::node("db").interface("Standard").operation("create");
    let (inputs, port) = (create.keyname("inputs"), create.input("port"));
    assert_eq!(inputs.key("port"), port);
    assert_eq!(inputs.join(port.strip_prefix(&inputs).unwrap()), port);
    assert!(!port.starts_with(&create.keyname("outputs")));
    assert_eq!(
        ItemPath::entry_file().keyname("data_types").key("Port"),
        ItemPath::type_definition(TypeKind::Data, "Port")
    );
    let in_metadata = create.keyname("metadata").key("inputs").key("port");
    assert_eq!(in_metadata.last(), Some(&Segment::Key("port".into())));
}

#[test]
fn accessors_answer_only_for_the_item_itself() {
    let relationship = ItemPath::node("app").requirement("host").assignment(0);
    assert_eq!(relationship.as_relationship(), Some(("app", "host", 0)));
    assert_eq!((relationship.as_node(), relationship.enclosing_node()), (None, Some("app")));
    assert_eq!((relationship.kind(), relationship.name()), (None, None));
    assert_eq!(relationship.property("p").as_relationship(), None);
    let step = ItemPath::workflow("up").step("start");
    assert_eq!((step.as_step(), step.as_top_level()), (Some(("up", "start")), None));
    assert_eq!(step.top_level(), Some((ItemKind::Workflow, "up")));
}

#[test]
fn the_path_of_a_node_is_small() {
    assert!(size_of::<Option<ItemPath>>() <= 64);
}
