//! Renaming, navigation, completion and removal, for the names in the properties of policies.

use toscope_core::{Analysis, Detail, Intent, ItemKind, ItemPath, Rename, Structure, Workspace};

use super::mistakes::{analyze, descriptor};

fn of(text: &str) -> Analysis {
    analyze(&mut Workspace::new(), text)
}

fn edited(text: &str, intent: Intent) -> (String, Option<String>) {
    let analysis = of(text);
    let edit = analysis.edit(&intent).unwrap();
    (analysis.entry().patched(&edit.patches), edit.caution)
}

/// As the text editor does it, from the word that `before` is followed by.
fn renamed(text: &str, before: &str, new: &str) -> String {
    let (analysis, offset) = (of(text), text.find(before).unwrap() + before.len() + 1);
    let range =
        toscope_ide::prepare_rename(analysis.as_ref(), analysis.entry().id(), offset as u32);
    edited(text, Intent::Rename(Rename::new(range.unwrap().item, new))).0
}

#[test]
fn a_rename_reaches_every_use_from_any_of_them() {
    let text = descriptor("vnf");
    let traffic = text.replace(" traffic", " load");
    assert_eq!(renamed(text, "aspects:\n            ", "load"), traffic);
    assert_eq!(renamed(text, "aspect: ", "load"), traffic);
    assert_eq!(renamed(text, "scale_info: { ", "load"), traffic);
    assert_eq!(renamed(text, "default_level: ", "tiny"), text.replace("small", "tiny"));
    assert_eq!(renamed(text, "step_deltas: [", "bit"), text.replace("little", "bit"));
    let service = descriptor("service");
    let main = service.split("# file").next().unwrap();
    assert_eq!(renamed(service, "default_level: ", "village"), main.replace("town", "village"));
}

#[test]
fn each_aspect_has_its_own_deltas_and_a_node_may_share_its_name() {
    let text = descriptor("vnf").replace("shard", "much").replace(" records", " db");
    let expected = descriptor("vnf").replace(" records", " db");
    assert_eq!(renamed(&text, "max_scale_level: 2, step_deltas: [", "shard"), expected);
    let expected = descriptor("vnf").replace("shard", "much");
    assert_eq!(renamed(&text, "traffic: { scale_level: 3 }, ", "records"), expected);
}

#[test]
fn the_inspector_renames_the_uses_of_a_key_too() {
    let text = descriptor("vnf");
    let at = ItemPath::policy("sizes").property("levels").key("large");
    let intent = Intent::Detail(Detail::RenameKey { at, to: "huge".into() });
    assert_eq!(edited(text, intent).0, text.replace("large", "huge"));
}

#[test]
fn a_name_that_is_taken_is_refused_and_a_computed_use_is_told() {
    let rename = |new| Intent::Rename(Rename::new(ItemPath::named(ItemKind::Level, "small"), new));
    let refusal = of(descriptor("vnf")).edit(&rename("large")).unwrap_err();
    assert_eq!(refusal.message, "there is already an instantiation level called `large`");
    let text =
        descriptor("vnf").replace("default_level: small", "default_level: { concat: [sm, all] }");
    let caution = edited(&text, rename("tiny")).1.unwrap();
    assert_eq!(caution, "line 58 still gives the old name, through a function or a default");
}

#[test]
fn a_use_leads_to_its_definition_and_to_the_others() {
    let text = descriptor("vnf");
    let (analysis, offset) = (of(text), text.find("traffic # of lan").unwrap() as u32);
    let (file, inner) = (analysis.entry(), analysis.as_ref());
    let defined = toscope_ide::definition(inner, file.id(), offset).unwrap();
    assert_eq!(defined.start as usize, text.find("traffic: { name").unwrap());
    let references = toscope_ide::references(inner, file.id(), offset);
    assert_eq!(references.len(), text.matches(" traffic").count());
    assert_eq!(toscope_ide::hover(inner, file.id(), offset).unwrap().what, "scaling aspect");
}

#[test]
fn the_names_that_exist_are_offered() {
    for (name, old, new, expected) in [
        ("vnf", "traffic # of web", "‸", "traffic records"),
        ("vnf", "default_level: small", "default_level: s‸", "small medium large"),
        ("vnf", "records: { scale_level: 2 }", "‸", "records"),
        ("vnf", "medium: { number_of_instances: 3 }", "‸", "medium"),
        ("vnf", "[little, little, much]", "[little, ‸]", "little much"),
        ("vnf", "step_deltas: [shard]", "step_deltas: ‸", "shard"),
        ("vnf", "little: { bitrate_requirements: { root: 200, leaf: 20 } }", "‸", "little much"),
        ("legacy", "[front, back]", "[‸]", "front back"),
    ] {
        let text = descriptor(name).replace(old, new);
        let (analysis, offset) = (of(&text.replace('‸', "")), text.find('‸').unwrap() as u32);
        let found = toscope_ide::completion(analysis.as_ref(), analysis.entry().id(), offset, &[]);
        let labels: Vec<_> =
            found.iter().flat_map(|it| &it.items).map(|it| it.label.as_str()).collect();
        assert_eq!(labels.join(" "), expected, "{old}");
    }
}

#[test]
fn nodes_in_properties_follow_a_rename_and_go_with_their_node() {
    let text = descriptor("legacy");
    assert_eq!(renamed(text, "members: [", "rear"), text.replace("back", "rear"));
    let remove = || Intent::Structure(Structure::Remove { nodes: vec!["back".into()] });
    let without = text.replace("    back: { type: tosca.nodes.nfv.VDU }\n", "");
    let expected = without.replace(", back", "").replace("[back]", "[]");
    assert_eq!(edited(text, remove()), (expected, None));
    let caution = edited(&text.replace("[back]", "back"), remove()).1.unwrap();
    assert!(caution.ends_with("line 21: a property names `back`"), "{caution}");
}

#[test]
fn nodes_in_properties_lie_in_the_overlay_of_their_policy() {
    let analysis = of(descriptor("legacy"));
    let scene = toscope_diagram::diagram(analysis.as_ref()).layout().unwrap();
    let members: Vec<_> = scene
        .overlays
        .iter()
        .zip(0..)
        .map(|(it, at)| (&*it.name, scene.members_of(at).len()))
        .collect();
    assert_eq!(members, [("grow", 2), ("probe", 1)]);
}
