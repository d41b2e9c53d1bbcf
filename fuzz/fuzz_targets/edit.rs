//! Any edit of any text is refused, or gives patches after which the text can still be read.

#![no_main]

use toscope_core::{Analysis, Intent, ItemKind, ItemPath, NewNode, NewValue, Rename, Structure};
use toscope_edit::{Detail, TargetQuery};
use toscope_fuzz::{Dice, analyze, check_diagnostics, check_patches, patched};
use toscope_ide::{Field, InsertionPoint};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (mut analysis, mut dice) = (analyze(data), Dice::new(data));
    for _ in 0..3 {
        let Some(intent) = intent(&analysis, &mut dice) else { continue };
        let Ok(edit) = analysis.edit(&intent) else { continue };
        check_patches(&analysis, &edit.patches);
        analysis = patched(&analysis, &edit.patches);
        assert!(analysis.is_readable(), "{intent:?} gave\n{}", analysis.entry().text());
        check_diagnostics(&analysis);
    }
});

fn intent(analysis: &Analysis, dice: &mut Dice) -> Option<Intent> {
    let (name, text) = (snippet(analysis, dice), snippet(analysis, dice));
    let value = if dice.below(2) == 0 { NewValue::Text(text) } else { NewValue::Yaml(text) };
    let Some(item) = dice.pick(&analysis.as_ref().outline()) else {
        return Some(Intent::Structure(Structure::Add(NewNode::new(&name, "Compute"))));
    };
    let path = item.path;
    Some(match dice.below(8) {
        0 => Intent::Rename(Rename::new(path, name)),
        1 => Intent::SetProperty { owner: path, property: name, value },
        2..5 => Intent::Structure(structure(analysis, dice, path, name)?),
        _ => Intent::Detail(detail(analysis, dice, &path, name, value)?),
    })
}

/// A piece of the template itself, so that the fuzzer chooses names and values too.
fn snippet(analysis: &Analysis, dice: &mut Dice) -> String {
    let text = analysis.entry().text();
    let rest = &text[text.floor_char_boundary(dice.below(text.len()))..];
    let piece = &rest[..rest.floor_char_boundary(dice.below(40))];
    if dice.below(2) == 0 { piece } else { piece.split_whitespace().next().unwrap_or("x") }.into()
}

fn structure(
    analysis: &Analysis,
    dice: &mut Dice,
    path: ItemPath,
    name: String,
) -> Option<Structure> {
    let is_relationship = path.as_relationship().is_some();
    let query = match (dice.below(6), path.as_node().map(String::from)) {
        (0, Some(node)) => return Some(Structure::Duplicate { node, name }),
        (1, Some(node)) => return Some(Structure::Remove { nodes: vec![node] }),
        (2, Some(node)) => TargetQuery::Move { node },
        (3 | 4, Some(source)) => TargetQuery::Connect { source },
        (0..3, _) if is_relationship => TargetQuery::Retarget { relationship: path },
        _ if is_relationship => return Some(Structure::Unassign { relationship: path }),
        _ => {
            let item = dice.pick(&toscope_edit::palette(analysis.as_ref(), None).ok()?)?;
            return Some(Structure::Add(NewNode::new(&name, &item.type_name)));
        }
    };
    let candidates = toscope_edit::candidates(analysis.as_ref(), &query).ok()?.into_iter();
    let options: Vec<_> =
        candidates.filter_map(|candidate| candidate.options.ok()).flatten().collect();
    dice.pick(&options)?.change
}

fn detail(
    analysis: &Analysis,
    dice: &mut Dice,
    path: &ItemPath,
    name: String,
    value: NewValue,
) -> Option<Detail> {
    let form = toscope_ide::form(analysis.as_ref(), path)?;
    let mut paths = Vec::new();
    for section in form.sections.iter().chain(&form.details) {
        value_paths(&section.fields, &name, &mut paths);
    }
    let at = dice.pick(&paths)?;
    Some(match dice.below(10) {
        0 => Detail::Unset { at },
        1 => Detail::Move { at, up: dice.below(2) == 0 },
        2 => Detail::RenameKey { at, to: name },
        3 => Detail::Extract { at, input: name },
        4 => Detail::Remove { item: path.clone() },
        5 => {
            let kinds = [ItemKind::Input, ItemKind::Output, ItemKind::Group, ItemKind::Policy];
            Detail::Create { item: ItemPath::named(dice.pick(&kinds)?, &name), value }
        }
        _ => Detail::Set { at, value },
    })
}

/// Those that have a value come several times, since more can go wrong there.
fn value_paths(fields: &[Field], key: &str, found: &mut Vec<ItemPath>) {
    for field in fields {
        let times = if field.span.is_some() { 5 } else { 1 };
        found.extend(field.path.iter().cycle().take(times).cloned());
        found.extend(match &field.insertion_point {
            Some(InsertionPoint::Item(next)) => Some(next.clone()),
            Some(InsertionPoint::Entry(map, _)) => Some(map.key(key)),
            _ => None,
        });
        value_paths(&field.children, key, found);
    }
}
