//! Levels, overrides and patterns.

use super::fixture::{node_of, problems, summary, workspace};

#[test]
fn later_overrides_win_over_earlier_ones_and_over_rules() {
    let config = "rules.unknown-keyname = 'warning'
        [[overrides]]\npaths = ['old/**']\nrules.unknown-keyname = 'off'
        [[overrides]]\npaths = ['old/kept']\nrules.unknown-keyname = 'info'";
    let of = |path| problems(&[(path, "owner: me"), ("repo/toscope.toml", config)]);
    assert_eq!(of("repo/a.yaml"), ["repo/a.yaml:2 Warning unknown-keyname"]);
    assert_eq!(of("repo/old/a.yaml"), [""; 0]);
    assert_eq!(of("repo/old/kept/a.yaml"), ["repo/old/kept/a.yaml:2 Info unknown-keyname"]);
    assert_eq!(of("old/a.yaml"), ["old/a.yaml:2 Error unknown-keyname"]);
}

#[test]
fn the_nearest_config_holds_alone_and_is_read_again_when_it_changes() {
    let off = "rules.unknown-keyname = 'off'";
    let files = [("a/b.yaml", "owner: me"), ("toscope.toml", off), ("a/toscope.toml", "")];
    let mut workspace = workspace(&files);
    assert_eq!(workspace.analyze("a/b.yaml").diagnostics().len(), 1);
    workspace.set_file("a/toscope.toml", off.into());
    assert_eq!(workspace.analyze("a/b.yaml").diagnostics().len(), 0);
}

#[test]
fn a_pattern_starts_from_the_folder_and_covers_what_is_below_its_match() {
    let config = "exclude = ['./attic/', '*.old.yaml', '**/draft-*', 'v{1,2}/**']";
    let mut workspace = workspace(&[("r/toscope.toml", config)]);
    let config = workspace.as_mut().config_for("r").unwrap();
    for path in ["r/attic/a/b.yaml", "r/a.old.yaml", "r/draft-1", "r/a/draft-1/b", "r/v2/a"] {
        assert!(config.excludes(path) && !config.names_library(path), "{path}");
    }
    for path in ["attic/a", "r/a/attic/b", "r/attics/a", "r/a/b.old.yaml", "r/v3/a", "rv1/a"] {
        assert!(!config.excludes(path), "{path}");
    }
}

#[test]
fn a_flood_that_is_silenced_or_lowered_hides_nothing() {
    let keys: String = (0..2_500).map(|at| format!("key{at}: 1\n")).collect();
    let flood = format!("{keys}node_types: 7\n");
    for (level, count) in [("off", 1), ("warning", 1_002)] {
        let config = format!("rules.unknown-keyname = '{level}'");
        let found = problems(&[("a.yaml", &flood), ("toscope.toml", &config)]);
        let errors: Vec<_> = found.iter().filter(|it| it.contains("Error")).collect();
        assert_eq!(errors, ["a.yaml:2502 Error wrong-shape"]);
        assert_eq!(found.len(), count);
    }
    let config = "[[overrides]]\npaths = ['old.yaml']\nrules.unknown-keyname = 'off'";
    let files = [
        ("a.yaml", "imports: [old.yaml, new.yaml]"),
        ("old.yaml", &keys),
        ("new.yaml", "owner: me"),
        ("toscope.toml", config),
    ];
    assert_eq!(problems(&files), ["new.yaml:2 Error unknown-keyname"]);
}

#[test]
fn the_note_of_a_library_counts_nothing_that_is_off() {
    let library = "node_types: { Unused: { derived_from: No } }";
    let config = "libraries = ['lib.yaml']";
    let mut all = workspace(&[
        ("a.yaml", "imports: [lib.yaml]"),
        ("lib.yaml", library),
        ("toscope.toml", config),
    ]);
    assert_eq!(summary(&all.analyze("a.yaml")), ["lib.yaml:1 Info library-problems"]);
    all.set_file("toscope.toml", format!("{config}\nrules.unknown-type = 'off'"));
    assert_eq!(summary(&all.analyze("a.yaml")), [""; 0]);
}

#[test]
fn what_is_not_checked_does_not_pass_in_silence() {
    let config = "rules = { yaml-syntax = 'off', import-not-loaded = 'off' }";
    let broken = problems(&[("a.yaml", "description: a: b"), ("toscope.toml", config)]);
    assert_eq!(broken, ["a.yaml:2 Error yaml-syntax"]);

    let needy = format!("imports: [https://h.example/a.yaml]\n{}", node_of("Shop"));
    let mut workspace = workspace(&[("a.yaml", &needy), ("toscope.toml", config)]);
    assert_eq!(summary(&workspace.analyze("a.yaml")), ["a.yaml:2 Info not-checked"]);
    workspace.set_file("toscope.toml", config.replace("yaml-syntax", "not-checked"));
    assert_eq!(summary(&workspace.analyze("a.yaml")), [""; 0]);
}
