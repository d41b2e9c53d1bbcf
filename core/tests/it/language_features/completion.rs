//! Each line of a case's answer says one thing about the list at the cursor:
//!
//! - `all a b`: these are its labels, in this order. `starts`, `has` and `lacks` ask less.
//! - `open`, `closed` or `none`.
//! - `takes a: text`: with that item taken, the cursor's line becomes this text. `⏎` ends a line.
//!
//! A label with `*` after it is marked as required.

use toscope_ide::{CompletionItem, Completions};

use super::fixture::{Case, at_cursor, cases, check_all};

#[test]
fn the_list_fits_the_place() {
    check_all(cases(include_str!("completion.txt")), check);
}

#[test]
fn line_ends_and_a_byte_order_mark_make_no_difference() {
    let mut cases = cases(include_str!("completion.txt"));
    for (_, text) in cases.iter_mut().flat_map(|case| &mut case.files) {
        *text = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    }
    check_all(cases, check);
}

fn check(case: &Case) -> Result<(), String> {
    let (analysis, file, offset) = at_cursor(case);
    let paths: Vec<_> = case.files.iter().map(|(path, _)| path.clone()).collect();
    let Some(list) = toscope_ide::completion(analysis.as_ref(), file, offset, &paths) else {
        return if case.expected == ["none"] { Ok(()) } else { Err("there is no list".into()) };
    };
    let label =
        |item: &CompletionItem| format!("{}{}", item.label, if item.required { "*" } else { "" });
    let labels: Vec<_> = list.items.iter().map(label).collect();
    assert!(!case.expected.is_empty(), "{} expects nothing", case.title);
    for line in &case.expected {
        let (verb, rest) = line.split_once(' ').unwrap_or((line, ""));
        let words: Vec<_> = rest.split(' ').map(String::from).collect();
        let holds = match verb {
            "all" => labels == words,
            "starts" => labels.starts_with(&words),
            "has" => words.iter().all(|word| labels.contains(word)),
            "lacks" => !words.iter().any(|word| labels.contains(word)),
            "open" => list.open,
            "closed" => !list.open,
            "takes" => {
                let (label, expected) = rest.split_once(": ").unwrap();
                let found = take(analysis.file(file).unwrap().text(), &list, label);
                if found.as_deref() != Some(expected) {
                    return Err(format!("`{line}` is wrong: it gives {found:?}"));
                }
                true
            }
            _ => false,
        };
        if !holds {
            return Err(format!("`{line}` is wrong: the list is {}", labels.join(" ")));
        }
    }
    Ok(())
}

fn take(text: &str, list: &Completions, label: &str) -> Option<String> {
    let item = list.items.iter().find(|item| item.label == label)?;
    let before = text[..list.span.range().start].rsplit(['\n', '\u{feff}']).next()?;
    let after = text[list.span.range().end..].lines().next().unwrap_or_default();
    Some(format!("{before}{}‸{}{after}", item.before, item.after).replace('\n', "⏎"))
}
