//! One misspelt name in a valid file gives one error, on its line, with the right suggestion.
//!
//! One name of each kind is tried in each file; `TOSCOPE_EVERY_NAME=1` tries them all.

use std::collections::BTreeMap;
use std::ops::Range;

use granit_parser::{Event, Parser};

use crate::support::cases::{Corpus, describe, errors, line, shared, table};

#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED"]
fn a_misspelt_name_gives_one_error() {
    let shared = shared();
    let every = std::env::var_os("TOSCOPE_EVERY_NAME").is_some();
    let mut corpus = Corpus::new(shared.join("corpus"));
    let (mut tried, mut failures) = (BTreeMap::<_, usize>::new(), Vec::new());
    for case in
        table(&shared.join("corpus/cases.tsv")).iter().filter(|case| case["expect"] == "valid")
    {
        let path = &case["path"];
        let Ok(text) = std::fs::read_to_string(shared.join("corpus").join(path)) else { continue };
        let clean = corpus.analyze(path);
        // There the error stands at the import, which the next test is about.
        let has_gaps = clean.diagnostics().iter().any(|it| it.rule.code() == "import-not-loaded");
        if !errors(&clean).is_empty() || has_gaps {
            continue;
        }
        for (kind, places) in names(&text) {
            let chosen =
                if every { &places[..] } else { &places[text.len() % places.len()..][..1] };
            for place in chosen {
                let Some(typo) = misspell(&text[place.clone()], place.start, &text) else {
                    continue;
                };
                let mutated = format!("{}{typo}{}", &text[..place.start], &text[place.end..]);
                let analysis = corpus.analyze_as(path, mutated.into_bytes());
                let errors = errors(&analysis);
                let restores =
                    |fix: &toscope_core::Fix| analysis.entry().patched(&fix.patches) == text;
                let expected_line = analysis.entry().position(place.start as u32).line;
                if !matches!(errors[..], [only] if line(&analysis, only) == expected_line && only.fixes.first().is_some_and(restores))
                {
                    let found: Vec<_> = errors
                        .iter()
                        .map(|it| {
                            format!(
                                "{} {:?}",
                                describe(&analysis, it),
                                it.fixes.first().map(|it| &it.label)
                            )
                        })
                        .collect();
                    failures.push(format!("{kind} `{typo}` at {path}:{expected_line}: {found:?}"));
                }
                *tried.entry(kind).or_default() += 1;
            }
        }
        corpus.analyze(path);
    }
    println!("{tried:?}");
    assert_eq!(tried.len(), 6);
    assert!(failures.is_empty(), "{} failures:\n{}", failures.len(), failures.join("\n"));
}

#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED"]
fn a_misspelt_type_never_passes_behind_an_unloaded_import() {
    let shared = shared();
    let mut corpus = Corpus::new(shared.join("corpus"));
    let (mut tried, mut passed) = (0, Vec::new());
    for case in table(&shared.join("corpus/cases.tsv")) {
        let path = &case["path"];
        let Ok(text) = std::fs::read_to_string(shared.join("corpus").join(path)) else { continue };
        // A valid file is given such an import, and the others are taken if they have one.
        let text = match case["expect"].as_str() {
            "valid" if !text.contains("imports") => {
                text + "\nimports: [https://types.example/a.yaml]\n"
            }
            _ if text.contains("imports") && text.contains("://") => text,
            _ => continue,
        };
        let clean = corpus.analyze_as(path, text.clone().into_bytes());
        if !clean.diagnostics().iter().any(|it| it.rule.code() == "import-not-loaded") {
            continue;
        }
        let Some(places) = names(&text).remove("type") else { continue };
        let place = places[text.len() % places.len()].clone();
        let Some(typo) = misspell(&text[place.clone()], place.start, &text) else { continue };
        let mutated = format!("{}{typo}{}", &text[..place.start], &text[place.end..]);
        let analysis = corpus.analyze_as(path, mutated.into_bytes());
        let messages =
            |analysis| Vec::from_iter(errors(analysis).into_iter().map(|it| &it.message));
        if messages(&analysis).is_empty() || messages(&analysis) == messages(&clean) {
            passed.push(format!("`{typo}` in {path}: {:?}", messages(&analysis)));
        }
        tried += 1;
        corpus.analyze(path);
    }
    println!("{tried} tried");
    assert!(tried > 100 && passed.is_empty(), "of {tried}:\n{}", passed.join("\n"));
}

/// Swaps two letters, drops one or doubles one. `None` if that gives another word of the file.
pub(super) fn misspell(name: &str, seed: usize, text: &str) -> Option<String> {
    let mut letters = name.as_bytes().to_vec();
    let spots: Vec<_> = (1..letters.len())
        .filter(|&at| letters[at - 1..=at].iter().all(u8::is_ascii_alphabetic))
        .collect();
    let at = *spots.get(seed % spots.len().max(1)).filter(|_| name.len() >= 4)?;
    match seed / 7 % 3 {
        0 => letters.swap(at - 1, at),
        1 => drop(letters.remove(at)),
        _ => letters.insert(at, letters[at]),
    }
    let typo = String::from_utf8(letters).ok()?;
    text.split(|c: char| !c.is_alphanumeric() && !"_.:-".contains(c))
        .all(|word| word.trim_end_matches(':') != typo)
        .then_some(typo)
}

fn names(text: &str) -> BTreeMap<&'static str, Vec<Range<usize>>> {
    names_by(text, kind_of)
}

/// The places where a file uses a name, by its kind.
pub(super) fn names_by(
    text: &str,
    kind_of: fn(&[&str], bool) -> Option<&'static str>,
) -> BTreeMap<&'static str, Vec<Range<usize>>> {
    let mut found = BTreeMap::<_, Vec<_>>::new();
    // For each open collection: whether it is a map, and the key whose value is being read.
    let mut open: Vec<(bool, Option<String>)> = Vec::new();
    for (event, span) in Parser::new_from_str(text).map_while(Result::ok) {
        let is_key = open.last().is_some_and(|(is_map, key)| *is_map && key.is_none());
        match event {
            Event::MappingStart { .. } => open.push((true, None)),
            Event::SequenceStart { .. } => open.push((false, None)),
            Event::Scalar { value, .. } => {
                if is_key {
                    open.last_mut().unwrap().1 = Some(value.to_string());
                }
                let path: Vec<_> =
                    open.iter().map(|(_, key)| key.as_deref().unwrap_or("-")).collect();
                let range = span.byte_range().unwrap();
                if let Some((kind, at)) =
                    kind_of(&path, is_key).zip(text[range.clone()].find(&*value))
                {
                    found
                        .entry(kind)
                        .or_default()
                        .push(range.start + at..range.start + at + value.len());
                }
                if !is_key {
                    open.last_mut().into_iter().for_each(|parent| parent.1 = None);
                }
            }
            Event::MappingEnd { .. } | Event::SequenceEnd { .. } | Event::Alias { .. } => {
                open.truncate(open.len() - usize::from(!event.is_alias()));
                open.last_mut().into_iter().for_each(|parent| parent.1 = None);
            }
            _ => {}
        }
    }
    found
}

fn kind_of(path: &[&str], is_key: bool) -> Option<&'static str> {
    let (top, rest) = path.split_first()?;
    let (in_types, in_topology) =
        (top.ends_with("_types"), ["topology_template", "service_template"].contains(top));
    Some(match (rest, is_key) {
        ([], true) => "keyname",
        (
            [_, _]
            | [_, "properties", _, "type" | "required" | "default" | "constraints" | "validation"],
            true,
        ) if in_types && *top != "interface_types" => "keyname",
        ([_, "derived_from"] | [_, "properties" | "capabilities", _, "type"], false)
            if in_types =>
        {
            "type"
        }
        ([_, "requirements", "-", _, "capability" | "node" | "relationship"], false)
            if in_types =>
        {
            "type"
        }
        _ if !in_topology => return None,
        (
            [_] | ["node_templates", _, _] | ["node_templates", _, "requirements", "-", _, _],
            true,
        ) => "keyname",
        (["node_templates" | "relationship_templates" | "groups" | "inputs", _, "type"], false) => {
            "type"
        }
        (
            ["node_templates", _, "properties", _]
            | ["node_templates", _, "capabilities", _, "properties", _],
            true,
        ) => "property",
        (["node_templates", _, "requirements", "-", _], true) => "requirement",
        (
            ["node_templates", _, "requirements", "-", _]
            | ["node_templates", _, "requirements", "-", _, "node"],
            false,
        ) => "target",
        ([.., "get_input" | "$get_input"], false) => "input",
        _ => return None,
    })
}
