//! Breaks valid files in the ways that people do, and counts how often the message is right.

use std::path::{Path, PathBuf};

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::line::{Line, LineKind, all_lines, is_name};
use super::tests::{file, outline};
use super::window::first_error;
use crate::{Node, parse};

const SAMPLE: &str = include_str!("sample.yaml");

/// Gives the broken form of a line, if it is one that can be broken so.
type Mistake = fn(&Line) -> Option<String>;

/// Each with the share of messages, in percent, that must be on the broken line. Some mistakes
/// leave a text that could as well come from a mistake on the next line.
const MISTAKES: &[(&str, usize, Mistake)] = &[
    ("no colon", 97, |line| Some(splice(line, line.colon?, 1, ""))),
    ("half-typed key", 97, |line| {
        let key = line.key().filter(|key| is_name(key) && !line.is_item())?;
        Some(format!("{}{}\n{}", &line.text[..line.indent_end], key.get(..3)?, line.text))
    }),
    ("no space after colon", 97, |line| Some(splice(line, plain(line)? - 1, 1, ""))),
    ("no space after dash", 97, |line| {
        line.is_item().then(|| splice(line, line.indent_end + 1, 1, ""))
    }),
    ("1 space more", 95, |line| Some(format!(" {}", line.text))),
    ("1 space less", 95, |line| line.text.strip_prefix(' ').map(Into::into)),
    ("2 spaces more", 85, |line| Some(format!("  {}", line.text))),
    ("2 spaces less", 75, |line| line.text.strip_prefix("  ").map(Into::into)),
    ("tab", 97, |line| line.text.strip_prefix("    ").map(|rest| format!("\t{rest}"))),
    ("quote not closed", 97, |line| {
        let quoted = line.value().starts_with(['"', '\'', '[', '{']);
        let at = line.text[..line.value.end].rfind(['"', '\'']).filter(|_| quoted)?;
        Some(splice(line, at, 1, ""))
    }),
    ("quote opened", 97, |line| Some(splice(line, plain(line)?, 0, "\""))),
    ("bracket not closed", 97, |line| {
        let closed = line.value().starts_with(['[', '{']) && line.value().ends_with([']', '}']);
        closed.then(|| splice(line, line.value.end - 1, 1, ""))
    }),
    ("bracket too many", 97, |line| {
        line.value().starts_with(['[', '{']).then(|| splice(line, line.value.end, 0, "]"))
    }),
    ("colon in value", 97, |line| Some(splice(line, plain(line)?, 0, "see also: "))),
    ("reserved @", 97, |line| Some(splice(line, plain(line)?, 0, "@"))),
    ("reserved *", 97, |line| Some(splice(line, plain(line)?, 0, "*."))),
    ("placeholder", 97, |line| Some(splice(line, plain(line)?, 0, "{{ env }}-"))),
    ("bad escape", 97, |line| Some(splice(line, plain(line)?, line.value.len(), r#""C:\data""#))),
    ("item among keys", 75, |line| {
        (!line.is_item()).then(|| splice(line, line.indent_end, 0, "- "))
    }),
    ("key among items", 70, |line| line.is_item().then(|| splice(line, line.indent_end, 2, ""))),
    ("control character", 97, |line| Some(splice(line, plain(line)?, 0, "a\u{1b}"))),
    ("non-breaking space", 97, |line| Some(splice(line, plain(line)? - 1, 1, "\u{a0}"))),
];

fn splice(line: &Line, at: usize, length: usize, text: &str) -> String {
    format!("{}{text}{}", &line.text[..at], line.text.get(at + length..).unwrap_or_default())
}

/// Where the value of a key starts, if it has no quotes or brackets.
fn plain(line: &Line) -> Option<usize> {
    (line.colon? + 2 == line.value.start && line.value().starts_with(char::is_alphanumeric))
        .then_some(line.value.start)
}

#[test]
fn mistakes_in_a_sample_are_found_on_their_line() {
    measure(&[SAMPLE.to_owned(), SAMPLE.replace('\n', "\r\n")], 25);
}

#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED"]
fn mistakes_in_the_corpus_are_found_on_their_line() {
    let texts = corpus();
    let valid = |text: &String| text.len() < 30_000 && parse(&file(text)).readable;
    let texts: Vec<_> = texts.into_iter().map(|(_, text)| text).filter(valid).step_by(12).collect();
    measure(&texts, 1);
}

/// Damages a whole text, given its lines.
type Damage = fn(&[&str]) -> String;

const DAMAGES: &[(&str, Damage)] = &[
    ("tabs", |lines| indented(lines, |width| "\t".repeat(width / 4) + &" ".repeat(width % 4))),
    ("non-breaking spaces", |lines| indented(lines, |width| "\u{a0}".repeat(width))),
    ("fence", |lines| format!("Try this:\n```yaml\n{}\n```\nGood luck!", lines.join("\n"))),
    ("numbered lines", |lines| (1..).zip(lines).map(|(n, line)| format!("{n} {line}\n")).collect()),
    ("cat -n", |lines| (1..).zip(lines).map(|(n, line)| format!("{n:6}\t{line}\n")).collect()),
    ("column of numbers", |lines| {
        (1..=lines.len()).map(|n| format!("{n}\n")).collect::<String>() + &lines.join("\n") + "\n"
    }),
];

fn indented(lines: &[&str], indentation: fn(usize) -> String) -> String {
    let line = |line: &&str| {
        let content = line.trim_start_matches(' ');
        format!("{}{content}\n", indentation(line.len() - content.len()))
    };
    lines.iter().map(line).collect()
}

#[test]
fn one_fix_undoes_damage_to_a_whole_file() {
    undo_damage(&[SAMPLE.to_owned()]);
}

#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED"]
fn one_fix_undoes_damage_to_a_whole_file_of_the_corpus() {
    let texts = corpus().into_iter().map(|(_, text)| text).step_by(16);
    let texts = texts.filter(|text| text.len() < 30_000 && text.lines().count() > 3);
    undo_damage(&texts.collect::<Vec<_>>());
}

fn undo_damage(texts: &[String]) {
    for (name, damage) in DAMAGES {
        let [mut cases, mut undone] = [0; 2];
        for text in texts {
            let lines: Vec<_> = text.trim_start_matches('\u{feff}').lines().collect();
            let (valid, damaged) = (file(&(lines.join("\n") + "\n")), file(&damage(&lines)));
            let before = parse(&valid);
            if !before.readable || valid.text() == damaged.text() {
                continue;
            }
            let problems = parse(&damaged).diagnostics;
            let fix = problems.iter().flat_map(|problem| &problem.fixes).next();
            let after = fix.map(|fix| outline(&parse(&file(&damaged.patched(&fix.patches)))));
            cases += 1;
            undone += usize::from(after == Some(outline(&before)));
        }
        println!("{name}: {undone} of {cases}");
        assert!(cases > 0 && undone * 100 >= cases * 97, "{name}: {undone} of {cases}");
    }
}

#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED"]
fn the_corpus_raises_no_false_alarm() {
    for (path, text) in corpus() {
        let document = parse(&file(&text));
        let bad_alias = |problem: &toscope_base::diagnostic::Diagnostic| {
            problem.rule == toscope_base::diagnostic::Rule::UnknownAnchor
        };
        let excused = first_error(&text).is_some() || document.diagnostics.iter().any(bad_alias);
        assert!(document.readable || excused, "{}: {:?}", path.display(), document.diagnostics);
    }
}

#[test]
fn any_damage_gives_one_message_and_places_that_exist() {
    const PIECES: &[&str] = &[
        "\"",
        "'",
        "[",
        "]",
        "{",
        "}",
        ":",
        ": ",
        "- ",
        "-",
        "\n",
        "\r",
        "\t",
        " ",
        "#",
        " #",
        "\\",
        "&a ",
        "*a",
        "!",
        "|",
        ">",
        "?",
        ",",
        "é",
        "🙂",
        "“",
        "”",
        "\u{a0}",
        "\u{200b}",
        "\u{feff}",
        "\0",
        "{{",
        "}}",
        "\n```\n",
        "\n---\n",
        "\n=======\n",
        "1\n2\n3\n",
        "=",
        "%",
        "\u{2013}",
    ];
    let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let mut below = |end: usize| random.next_u32() as usize % end;
    let cases = std::env::var("PROPTEST_CASES").map_or(1500, |cases| cases.parse().unwrap());
    for _ in 0..cases {
        let start = SAMPLE.floor_char_boundary(below(SAMPLE.len()));
        let end = SAMPLE.floor_char_boundary(start + below(150));
        let mut text = SAMPLE[start..end].to_owned();
        for _ in 0..=below(6) {
            let at = text.floor_char_boundary(below(text.len() + 1));
            text.insert_str(at, PIECES[below(PIECES.len())]);
        }
        let document = std::panic::catch_unwind(|| parse(&file(&text)));
        let document = document.unwrap_or_else(|_| panic!("in {text:?}"));
        assert!(document.readable || document.diagnostics.len() == 1, "{text:?}");
        let mut spans = Vec::new();
        document.root.iter().for_each(|root| collect_spans(root, &mut spans));
        for problem in &document.diagnostics {
            spans.push(problem.span);
            spans.extend(problem.hints.iter().filter_map(|hint| hint.span));
            spans.extend(problem.fixes.iter().flat_map(|fix| &fix.patches).map(|patch| patch.span));
        }
        assert!(spans.iter().all(|span| text.get(span.range()).is_some()), "{text:?}");
    }
}

fn collect_spans(node: &Node, spans: &mut Vec<toscope_base::source::Span>) {
    spans.push(node.span());
    let entries = node.entries().into_iter().flatten().flat_map(|entry| [&entry.key, &entry.value]);
    entries.chain(node.items().into_iter().flatten()).for_each(|child| collect_spans(child, spans));
}

/// Makes each mistake `times` times in each text. One that leaves valid YAML does not count.
fn measure(texts: &[String], times: usize) {
    let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let mut short = Vec::new();
    println!("{:22} cases  line named fixed", "");
    for &(name, needed, mistake) in MISTAKES {
        let [mut cases, mut on_line, mut named, mut repaired] = [0; 4];
        for text in texts {
            let valid = file(text);
            let own =
                all_lines(&valid).filter(|line| line.kind == LineKind::Start && line.is_entry());
            let mut broken: Vec<_> = own.filter_map(|line| Some((mistake(&line)?, line))).collect();
            broken.sort_by_cached_key(|_| random.next_u32());
            for (new, line) in broken.iter().take(times) {
                let broken = file(&valid.patched(&[line.replace(0..line.text.len(), new)]));
                let document = parse(&broken);
                if document.readable {
                    continue;
                }
                let problem = &document.diagnostics[0];
                let fixed =
                    problem.fixes.first().map(|fix| parse(&file(&broken.patched(&fix.patches))));
                let found = broken.line_of(problem.span.start as usize);
                let (right, fixes) =
                    (found == line.number, fixed.as_ref().is_some_and(|fixed| fixed.readable));
                cases += 1;
                on_line += usize::from(right);
                repaired += usize::from(fixes);
                let hinted =
                    problem.hints.iter().filter(|hint| hint.message.starts_with("or else"));
                let mut hinted = hinted.filter_map(|hint| hint.span);
                named += usize::from(
                    right || hinted.any(|span| broken.line_of(span.start as usize) == line.number),
                );
            }
        }
        let share = |count: usize| 100 * count / cases.max(1);
        println!(
            "{name:22} {cases:5} {:4}% {:4}% {:4}%",
            share(on_line),
            share(named),
            share(repaired)
        );
        if share(on_line) < needed || share(named) < 80 || share(repaired) < 95 {
            short.push(name);
        }
    }
    assert!(short.is_empty(), "too many wrong messages for {short:?}");
}

fn corpus() -> Vec<(PathBuf, String)> {
    fn collect(folder: &Path, texts: &mut Vec<(PathBuf, String)>) {
        for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                collect(&path, texts);
            } else if path
                .extension()
                .is_some_and(|end| end == "yaml" || end == "yml" || end == "tosca")
            {
                let text = String::from_utf8_lossy(&std::fs::read(&path).unwrap()).into_owned();
                texts.push((path, text));
            }
        }
    }
    let shared = std::env::var_os("TOSCOPE_SHARED").expect("TOSCOPE_SHARED is not set");
    let mut texts = Vec::new();
    collect(&Path::new(&shared).join("corpus"), &mut texts);
    assert!(!texts.is_empty(), "the corpus has no YAML files");
    texts.sort();
    texts
}
