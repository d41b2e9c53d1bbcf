//! Projects before and after their upgrade. `UPDATE_EXPECT=1` rewrites what follows each `>>>`.

use std::fmt::Write;

use toscope_core::{Supply, UpgradeTarget, Workspace};

use super::judge::{lost_comments, upgrade};
use crate::support::cases::errors;

pub const EXAMPLES: &str = include_str!("examples.txt");

pub struct Example<'a> {
    pub title: &'a str,
    pub target: UpgradeTarget,
    /// Each with its path. The first is the entry, and those under `lib/` are on the import path.
    pub files: Vec<(&'a str, &'a str)>,
    /// As it is written.
    input: &'a str,
}

pub fn examples() -> impl Iterator<Item = Example<'static>> {
    EXAMPLES.split("==== ").skip(1).map(|text| {
        let input = text.split(">>>\n").next().unwrap();
        let mut parts = input.split("---- ");
        let (target, title) = parts.next().unwrap().trim().split_once(": ").unwrap();
        let files = parts.map(|it| it.split_once('\n').unwrap()).collect();
        Example { title, target: target.parse().unwrap(), files, input }
    })
}

impl Example<'_> {
    pub fn workspace(&self, spell: &dyn Fn(&str) -> String) -> (Workspace, [String; 1]) {
        let mut workspace = Workspace::new();
        workspace.add_import_path("lib");
        self.files.iter().for_each(|(path, text)| _ = workspace.set_file(path, spell(text)));
        (workspace, [self.files[0].0.to_owned()])
    }
}

#[test]
fn examples_are_upgraded_as_shown() {
    let mut all = String::new();
    for example in examples() {
        let (title, target, supply) =
            (example.title, example.target, &mut |_: &str| Supply::Absent);
        let (mut workspace, entries) = example.workspace(&str::to_owned);
        let result = upgrade(&mut workspace, &entries, target, supply);
        writeln!(all, "==== {}>>>", example.input).unwrap();
        for file in &result.files {
            write!(all, "---- {}\n{}", file.source.path(), file.source.patched(&file.patches))
                .unwrap();
        }
        result.libraries.iter().for_each(|it| writeln!(all, "library: {it}").unwrap());
        result.up_to_date.iter().for_each(|it| writeln!(all, "up to date: {it}").unwrap());
        result
            .refused
            .iter()
            .for_each(|it| writeln!(all, "refused: {}: {}", it.path, it.reason).unwrap());
        for step in &result.manual_steps {
            let (before, after) = (step.before.line, step.after.line);
            writeln!(
                all,
                "to do: {}:{before}, now {after}: {}; {}",
                step.path, step.problem, step.advice
            )
            .unwrap();
        }
        all += "\n";
        let is_valid = errors(&workspace.analyze(&entries[0])).is_empty();
        assert!(is_valid || !result.is_complete(), "{title}: an error is not listed");
        assert_eq!(lost_comments(&result), [""; 0], "{title}");
        assert!(upgrade(&mut workspace, &entries, target, supply).files.is_empty(), "{title}");
    }
    expect_test::expect_file!["examples.txt"].assert_eq(&all);
}
