//! Any edit of any text is refused, or gives patches after which the text can still be read.

#![no_main]

use toscope_core::{Analysis, Intent, ItemPath, NewNode, NewValue, Rename, Segment, Structure};
use toscope_edit::{Aim, Detail};
use toscope_fuzz::{Dice, analyze, check_diagnostics, check_patches, patched};
use toscope_ide::{Field, Growth};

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
    let Some(item) = dice.pick(&analysis.outline()) else {
        return Some(Intent::Structure(Structure::Add(NewNode::new(&name, "Compute"))));
    };
    let selection = item.path;
    Some(match (dice.below(8), &selection) {
        (0, _) => Intent::Rename(Rename::selection(&selection, name)?),
        (1, ItemPath::node(&node)) => {
            let owner = ItemPath::node(&node);
            Intent::SetProperty { owner, property: name, value }
        }
        (2..5, _) => Intent::Structure(structure(analysis, dice, selection, name)?),
        _ => Intent::Detail(detail(analysis, dice, &selection, name, value)?),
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
    selection: ItemPath,
    name: String,
) -> Option<Structure> {
    let aim = match (dice.below(6), selection) {
        (0, ItemPath::node(&node)) => return Some(Structure::Duplicate { node, name }),
        (1, ItemPath::node(&name)) => return Some(Structure::Remove { nodes: vec![name] }),
        (2, ItemPath::node(&name)) => Aim::Move { node: name },
        (3 | 4, ItemPath::node(&name)) => Aim::Connect { source: name },
        (0..3, relationship @ Selection::Relationship { .. }) => Aim::Retarget { relationship },
        (_, relationship @ Selection::Relationship { .. }) => {
            return Some(Structure::Unassign { relationship });
        }
        _ => {
            let item = dice.pick(&analysis.palette(None).ok()?)?;
            return Some(Structure::Add(NewNode::new(&name, &item.type_name)));
        }
    };
    let verdicts = analysis.verdicts(&aim).ok()?.into_iter();
    let fits: Vec<_> = verdicts.filter_map(|verdict| verdict.fits.ok()).flatten().collect();
    dice.pick(&fits)?.change
}

fn detail(
    analysis: &Analysis,
    dice: &mut Dice,
    selection: &ItemPath,
    name: String,
    value: NewValue,
) -> Option<Detail> {
    let form = analysis.form(selection)?;
    let mut places = Vec::new();
    for section in form.sections.iter().chain(&form.details) {
        addresses(&section.fields, &name, &mut places);
    }
    let at = dice.pick(&places)?;
    Some(match dice.below(10) {
        0 => Detail::Unset { at },
        1 => Detail::Move { at, up: dice.below(2) == 0 },
        2 => Detail::RenameKey { at, to: name },
        3 => Detail::Extract { at, input: name },
        4 => Detail::Remove { holder: at.holder },
        5 => {
            let holders = [Holder::Input, Holder::Output, Holder::Group, Holder::Policy];
            Detail::Create { holder: dice.pick(&holders)?(name), value }
        }
        _ => Detail::Set { at, value },
    })
}

/// Those that have a value come several times, since more can go wrong there.
fn addresses(fields: &[Field], key: &str, found: &mut Vec<ItemPath>) {
    for field in fields {
        let times = if field.span.is_some() { 5 } else { 1 };
        found.extend(field.path.iter().cycle().take(times).cloned());
        found.extend(match &field.growth {
            Some(Growth::Item(next)) => Some(next.clone()),
            Some(Growth::Entry(map, _)) => Some(map.then(Segment::Key(key.into()))),
            _ => None,
        });
        addresses(&field.children, key, found);
    }
}
