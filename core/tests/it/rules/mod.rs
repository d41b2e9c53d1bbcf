//! Holds each rule to its page in `core/base/rules/`, and `docs/rules.md` to the pages.
//!
//! `cargo test --test it rules:: -- --nocapture` shows the message that each bad example gets.

mod example;
mod manual;

use std::fs;
use std::path::{Path, PathBuf};

use toscope_core::{Diagnostic, Rule, Severity};

use example::{Example, Outcome};

const FORM: &str = "\
# A name of a few words

Section: TOSCA 1.3, section 3.6.8

One paragraph of two to four sentences: what it finds, why that matters, what to do, and when it is
only a warning.

## Bad

```yaml
A whole file that gets this code, and no other error or warning.
```

## Good

```yaml
The same file fixed, which gets no error and no warning.
```

Several files each start with a line `# file: NAME`, the entry file first. A first line
`# archive: NAME` packs them into an archive. Then run
`UPDATE_EXPECT=1 cargo test -p toscope-core --test it rules::` to rewrite `docs/rules.md`.";

#[test]
fn every_rule_has_a_whole_page() {
    let faults = for_each_rule(|rule| {
        let page = page(rule).ok_or("there is no such page")?;
        let sources = [
            "TOSCA ",
            "ETSI ",
            "Cloudify's ",
            "YAML 1.2, ",
            "toscope's ",
            "Infrastructure Manager",
        ];
        require(page.starts_with("# "), "the first line must be `# ` and the rule's name")?;
        require(
            Rule::ALL.iter().all(|&other| other == rule || other.title() != rule.title()),
            "another rule has the same name",
        )?;
        require(
            sources.iter().any(|source| rule.section().starts_with(source)),
            format!("`Section: ` must follow the name, and go on with one of {sources:?}"),
        )?;
        let sentences = rule.explanation().split(". ").count();
        require(
            (2..=4).contains(&sentences) && rule.explanation().ends_with('.'),
            "the explanation must be two to four sentences",
        )?;
        for heading in ["Bad", "Good"] {
            let fault = format!("it needs `## {heading}` with a fenced example");
            Example::under(heading, &page).ok_or(fault)?;
        }
        Ok(())
    });
    assert!(faults.is_empty(), "\n{faults}\nA page has this form:\n\n{FORM}\n");
}

#[test]
fn every_page_has_a_rule() {
    for entry in fs::read_dir(pages()).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        if let Some(code) = name.strip_suffix(".md") {
            assert!(
                Rule::ALL.iter().any(|rule| rule.code() == code),
                "core/base/rules/{name} is the page of no rule in core/base/src/diagnostic/rule.rs"
            );
        }
    }
}

#[test]
fn a_bad_example_breaks_its_rule_and_no_other() {
    check_examples("Bad", |rule, _, outcome| {
        println!("{outcome}");
        require(outcome.of(rule).next().is_some(), format!("it lacks its code:\n{outcome}"))?;
        require(
            outcome.diagnostics().iter().all(|it| it.rule == rule || it.severity == Severity::Info),
            format!("it has another problem too:\n{outcome}"),
        )
    });
}

#[test]
fn a_good_example_breaks_no_rule() {
    check_examples("Good", |rule, _, outcome| {
        require(
            outcome.diagnostics().iter().all(|it| it.rule != rule && it.severity == Severity::Info),
            format!("it has a problem:\n{outcome}"),
        )
    });
}

#[test]
fn a_fix_removes_its_problem_and_brings_no_error() {
    let mut applied = 0;
    check_examples("Bad", |rule, example, before| {
        let is_old = |problem: &Diagnostic| before.of(rule).any(|it| it.message == problem.message);
        for fix in before.of(rule).flat_map(|problem| &problem.fixes) {
            let after = example.patched(before, &fix.patches).analyze();
            require(
                after.of(rule).count() < before.of(rule).count() && after.errors().all(is_old),
                format!("the fix \"{}\" leaves:\n{after}", fix.label),
            )?;
            applied += 1;
        }
        Ok(())
    });
    assert!(applied > 0, "no example offered a fix");
}

#[test]
fn the_manual_is_up_to_date() {
    expect_test::expect_file!["../../../../docs/rules.md"].assert_eq(&manual::write(page));
}

/// Runs `check` on the example under `heading` of each page that has one.
fn check_examples(
    heading: &str,
    mut check: impl FnMut(Rule, &Example, &Outcome) -> Result<(), String>,
) {
    let faults = for_each_rule(|rule| {
        let Some(example) = page(rule).and_then(|page| Example::under(heading, &page)) else {
            return Ok(());
        };
        let outcome = example.analyze();
        check(rule, &example, &outcome).map_err(|fault| format!("under `{heading}`, {fault}"))
    });
    assert!(faults.is_empty(), "\n{faults}");
}

/// What `check` finds wrong, each fault after the name of its page.
fn for_each_rule(mut check: impl FnMut(Rule) -> Result<(), String>) -> String {
    let fault =
        |&rule| Some(format!("core/base/rules/{}.md: {}\n", Rule::code(rule), check(rule).err()?));
    Rule::ALL.iter().filter_map(fault).collect()
}

fn require(holds: bool, fault: impl Into<String>) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault.into()) }
}

fn page(rule: Rule) -> Option<String> {
    let text = fs::read_to_string(pages().join(format!("{}.md", rule.code()))).ok()?;
    // Git may check text out with either line end.
    Some(text.replace("\r\n", "\n"))
}

fn pages() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("base/rules")
}
