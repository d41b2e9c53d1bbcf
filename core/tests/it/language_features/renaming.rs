//! A case's title starts with `kind old → new`, or `kind owner/kind old → new`. Each place that has to change is marked: `«old»`
//! becomes the new name, and `«this→that»` spells the change out. Nothing else may change.

use toscope_base::TypeKind;
use toscope_core::{Intent, ItemKind, ItemPath, Rename};

use super::fixture::{Case, analyze, cases, check_all};

#[test]
fn every_reference_follows_and_nothing_else_does() {
    check_all(cases(include_str!("renaming.txt")), check);
}

#[test]
fn every_use_of_a_member_follows_and_no_namesake_does() {
    check_all(cases(include_str!("renaming_members.txt")), check);
}

#[test]
fn line_ends_and_a_byte_order_mark_make_no_difference() {
    let mut cases = cases(include_str!("renaming.txt"));
    for (_, text) in cases.iter_mut().flat_map(|case| &mut case.files) {
        *text = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    }
    check_all(cases, check);
}

fn check(case: &Case) -> Result<(), String> {
    let rename = intent(&case.title);
    let side = |after: bool| {
        let text = |(path, text): &(String, String)| {
            (path.clone(), unmarked(text, after, &rename.new_name))
        };
        case.files.iter().map(text).collect::<Vec<_>>()
    };
    let (analysis, ids) = analyze(&side(false));
    let (patches, said) = match analysis.edit(&Intent::Rename(rename.clone())) {
        Ok(edit) => (edit.patches, edit.caution.map(|it| format!("caution: {it}"))),
        Err(refusal) => (Vec::new(), Some(format!("refused: {}", refusal.message))),
    };
    if said.as_ref() != case.expected.first() {
        return Err(format!("it says {said:?}"));
    }
    for (id, (_, expected)) in ids.into_iter().zip(side(true)) {
        let found = analysis.file(id).unwrap().patched(&patches);
        if found != expected {
            return Err(found);
        }
    }
    Ok(())
}

fn intent(title: &str) -> Rename {
    let (what, new_name) = title.split(" # ").next().unwrap().split_once(" →").unwrap();
    let step = |path: ItemPath, step: &str| {
        let (kind, name) = step.split_once(' ').unwrap();
        path.member(kind_called(kind), name)
    };
    Rename::new(what.split('/').fold(ItemPath::entry_file(), step), new_name.trim_start())
}

fn kind_called(name: &str) -> ItemKind {
    match name {
        "property" => ItemKind::Property,
        "artifact" => ItemKind::Artifact,
        "attribute" => ItemKind::Attribute,
        "capability" => ItemKind::Capability,
        "requirement" => ItemKind::Requirement,
        "interface" => ItemKind::Interface,
        "operation" => ItemKind::Operation,
        "node" => ItemKind::Node,
        "relationship" => ItemKind::RelationshipTemplate,
        "input" => ItemKind::Input,
        "output" => ItemKind::Output,
        "group" => ItemKind::Group,
        "policy" => ItemKind::Policy,
        "workflow" => ItemKind::Workflow,
        "step" => ItemKind::Step,
        "node_type" => ItemKind::Type(TypeKind::Node),
        "capability_type" => ItemKind::Type(TypeKind::Capability),
        "interface_type" => ItemKind::Type(TypeKind::Interface),
        "data_type" => ItemKind::Type(TypeKind::Data),
        other => panic!("no kind is called {other}"),
    }
}

fn unmarked(text: &str, after: bool, new_name: &str) -> String {
    let part = |(index, part): (usize, &str)| {
        let (old, new) = part.split_once('→').unwrap_or((part, new_name));
        String::from(if index % 2 == 0 {
            part
        } else if after {
            new
        } else {
            old
        })
    };
    text.split(['«', '»']).enumerate().map(part).collect()
}
