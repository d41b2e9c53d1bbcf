//! Asks everything at seeded places of damaged texts. No answer may panic or point outside its file.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use toscope_core::{Analysis, Intent, Rename, Span};

use super::fixture::{ENTRY, analyze, cases};

const SCRAPS: [&str; 20] = [
    "", "[", "]", "{ ", "}", ": ", ":", "- ", "\"", "'", " #", "\n", "\r", "\t", "&a ", "*a",
    "é🙂", ", ", "? ", "$",
];

fn texts() -> Vec<String> {
    let all =
        [include_str!("completion.txt"), include_str!("renaming.txt")].into_iter().flat_map(cases);
    all.map(|case| case.files[0].1.replace(['‸', '«', '»'], "")).collect()
}

proptest! {
    #![proptest_config(Config { cases: 40, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_place_in_any_text_gets_a_sound_answer(
        mut text in select(texts()),
        damages in prop::collection::vec((any::<Index>(), 0..12usize, select(&SCRAPS[..])), 0..3),
        places in prop::collection::vec(any::<Index>(), 5),
    ) {
        let mut offsets = Vec::new();
        for (place, length, scrap) in damages {
            let start = text.floor_char_boundary(place.index(text.len() + 1));
            text.replace_range(start..text.floor_char_boundary(start + length), scrap);
            offsets.push(start + scrap.len());
        }
        // Past the end and inside a character too.
        offsets.extend(places.iter().map(|place| place.index(text.len() + 3)));
        let (analysis, ids) = analyze(&[(ENTRY.into(), text)]);
        for offset in offsets {
            for span in answers(&analysis, ids[0], offset as u32) {
                prop_assert!(analysis.file(span.file).unwrap().text().get(span.range()).is_some(), "{span:?} at {offset}");
            }
        }
    }
}

fn answers(analysis: &Analysis, file: toscope_core::FileId, offset: u32) -> Vec<Span> {
    let mut spans = Vec::from_iter(toscope_ide::definition(analysis.as_ref(), file, offset));
    spans.extend(
        toscope_ide::completion(analysis.as_ref(), file, offset, &[]).map(|list| list.span),
    );
    spans.extend(toscope_ide::hover(analysis.as_ref(), file, offset).map(|hover| hover.span));
    spans.extend(toscope_ide::references(analysis.as_ref(), file, offset).iter().map(|it| it.span));
    let rename = |it: toscope_ide::RenameRange| {
        analysis.edit(&Intent::Rename(Rename::new(it.item, "a: b"))).ok()
    };
    let patches = toscope_ide::prepare_rename(analysis.as_ref(), file, offset)
        .and_then(rename)
        .into_iter()
        .flat_map(|edit| edit.patches);
    spans.extend(patches.map(|patch| patch.span));
    spans
}
