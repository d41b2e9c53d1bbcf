//! Groups and policies: their tags, their list, and their cost.

use toscope_base::ItemPath;
use toscope_layout::Rect;

use super::diagrams::analyze_nodes;
use crate::scene::TagFace;
use crate::{Arrangement, Scene, SvgOptions, diagram};

/// The group `all` has every node, and each policy has `target`.
fn template(nodes: usize, policies: usize, target: &str) -> String {
    let names: Vec<_> = (0..nodes).map(|n| format!("n{n}")).collect();
    let nodes: String = names.iter().map(|it| format!("    {it}: {{ type: Compute }}\n")).collect();
    let policy =
        |n| format!("    - policy_{n}: {{ type: tosca.policies.Root, targets: [{target}] }}\n");
    let policies: String = (0..policies).map(policy).collect();
    let group = format!("all: {{ type: tosca.groups.Root, members: [{}] }}", names.join(", "));
    format!("{nodes}  groups:\n    {group}\n  policies:\n{policies}")
}

/// With the policies on. Checks that nothing is cut, and that nothing lies on anything else.
fn shown(text: &str, overlay: Option<ItemPath>) -> Scene {
    let laid_out = diagram(&analyze_nodes(text)).layout().unwrap();
    let scene =
        laid_out.arranged(&Arrangement { policies: true, overlay, ..Arrangement::default() });
    let parts: Vec<Rect> = scene.overlays.iter().flat_map(|it| it.targets()).collect();
    let outlines: Vec<_> = scene.overlays.iter().flat_map(|it| it.outlines.clone()).collect();
    for all in [&parts, &outlines] {
        for (at, &part) in all.iter().enumerate() {
            assert!(scene.bounds().holds(part) && !all[..at].iter().any(|it| it.overlaps(part)));
        }
    }
    assert!(
        parts.iter().all(|it| scene.nodes.iter().all(|node| !node.header_area().overlaps(*it)))
    );
    assert!(!scene.to_svg(&SvgOptions::default()).contains("…</text>"));
    scene
}

fn faces(scene: &Scene) -> Vec<&TagFace> {
    scene.overlays.iter().flat_map(|it| &it.tags).map(|it| &it.face).collect()
}

#[test]
fn tags_are_names_while_they_fit_then_numbers_and_then_a_count() {
    assert_eq!(faces(&shown(&template(1, 1, "n0"), None)), [&TagFace::Name("policy_0".into())]);
    let few = shown(&template(1, 4, "n0"), None);
    assert_eq!(faces(&few), [1, 2, 3, 4].map(TagFace::Number).each_ref());
    let many = shown(&template(1, 40, "n0"), None);
    let counts =
        faces(&many).into_iter().map(|it| if let TagFace::Count(n, _) = it { *n } else { 1 });
    assert_eq!(counts.sum::<usize>(), 40);
    assert!(many.overlays[1..].iter().all(|it| it.row.as_ref().unwrap().name.text == it.name));
}

#[test]
fn what_the_list_has_no_room_for_is_counted_and_gets_a_row_when_it_is_selected() {
    let text = template(2, 100, "n0");
    let [plain, picked] = [None, Some(ItemPath::policy("policy_99"))].map(|it| shown(&text, it));
    assert_eq!(plain.overlay_caption().unwrap().text, "The first 60 of 100 policies");
    assert!(plain.overlays[100].row.is_none() && picked.overlays[100].row.is_some());
    assert!(plain.overlays[..100].iter().zip(&picked.overlays).all(|(a, b)| a.row == b.row));
    assert_eq!(picked.lit, [0]);
}

#[test]
fn a_policy_on_a_group_shows_the_group_and_lights_up_its_members() {
    let scene = shown(&template(3, 2, "all"), Some(ItemPath::policy("policy_1")));
    assert_eq!(scene.overlay_caption().unwrap().text, "1 group and 2 policies");
    assert_eq!(scene.overlays[2].row.as_ref().unwrap().detail.text, "Root · on all");
    assert_eq!(scene.lit, [0, 1, 2]);
}

#[test]
fn groups_that_hold_each_other_have_the_members_of_both() {
    let text = "    a: { type: Compute }\n    b: { type: Compute }\n    c: { type: Compute }
  groups:
    one: { type: tosca.groups.Root, members: [a, two] }
    two: { type: tosca.groups.Root, members: [b, one] }\n";
    assert_eq!(shown(text, Some(ItemPath::group("two"))).lit, [0, 1]);
}

#[test]
fn policies_on_one_large_group_cost_their_number_and_not_its_members_each() {
    let size = |count| {
        let diagram = diagram(&analyze_nodes(&template(count, count, "all")));
        let references = diagram.overlays.iter().map(|it| it.members.len() + it.groups.len());
        assert_eq!(references.sum::<usize>(), 2 * count);
        let arrangement = Arrangement { groups: true, policies: true, ..Arrangement::default() };
        diagram.layout().unwrap().arranged(&arrangement).to_svg(&SvgOptions::default()).len()
    };
    assert!(size(400) < 5 * size(100));
}
