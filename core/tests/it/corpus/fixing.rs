//! Safe fixes on every public file.

use std::fs;
use std::path::{Path, PathBuf};

use toscope_core::{Supply, Workspace};
use toscope_edit::FixScope;

use crate::support::cases::{errors, shared};
use crate::support::fixing::fix;

fn yaml_files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let is_yaml = |path: &PathBuf| {
        path.extension()
            .is_some_and(|it| ["yaml", "yml", "tosca"].map(Into::into).contains(&it.to_owned()))
    };
    let below = |path: PathBuf| match path.is_dir() {
        true => yaml_files(&path),
        false => Vec::from_iter(Some(path).filter(is_yaml)),
    };
    paths.flat_map(below).collect()
}

/// From each `#` to the end of its line, which is more than the comments.
fn comments(text: &str) -> Vec<&str> {
    text.lines().filter_map(|line| Some(line.split_once('#')?.1)).collect()
}

#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED"]
fn safe_fixes_are_idempotent_and_keep_the_comments_and_the_graph() {
    let paths = ["corpus", "field"].map(|folder| yaml_files(&shared().join(folder))).concat();
    let supply = &mut |path: &str| fs::read(path).map_or(Supply::Absent, Supply::Bytes);
    let (mut templates, mut fixes) = (0, 0);
    for path in paths.iter().map(|path| path.to_str().unwrap()) {
        let mut workspace = Workspace::new();
        let before = workspace.analyze_with(path, supply);
        if !before.diagnostics().iter().flat_map(|it| &it.fixes).any(|fix| fix.is_safe) {
            continue;
        }
        let fixed = fix(&mut workspace, &[path], FixScope::default(), supply);
        // So no fix that is marked as safe needed the check that each round makes.
        assert_eq!((fixed.rejected, fixed.is_unfinished), (0, false), "{path}");
        for file in &fixed.files {
            let text = file.source.patched(&file.patches);
            assert_eq!(comments(&text), comments(file.source.text()), "{path}");
            fixes += file.fixes;
        }
        templates += usize::from(!fixed.files.is_empty());
        let after = workspace.analyze_with(path, supply);
        assert_eq!(after.graph(), before.graph(), "{path}");
        assert!(errors(&after).len() <= errors(&before).len(), "{path}");
        let again = fix(&mut workspace, &[path], FixScope::default(), supply);
        assert!(again.files.is_empty(), "{path}");
    }
    println!("{fixes} fixes for {templates} of {} files", paths.len());
    assert!(templates > 50, "only {templates} files had a safe fix");
}
