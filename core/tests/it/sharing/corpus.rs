//! Over the corpus, a workspace that has analysed many files answers as a new one does.

use std::collections::BTreeMap;
use std::path::Path;

use toscope_core::{Archive, Supply, Workspace};

use super::transcript::transcript;
use crate::support::cases::{add_all, shared, table};

#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED"]
fn a_shared_workspace_answers_as_a_new_one_does() {
    let folder = shared().join("corpus");
    let mut sets = BTreeMap::<_, Vec<_>>::new();
    for mut case in table(&folder.join("cases.tsv")) {
        let path = case.remove("path").unwrap();
        sets.entry(path.split('/').next().unwrap().to_owned()).or_default().push(path);
    }
    let (mut cases, mut sharing) = (0, 0);
    for (set, paths) in sets {
        // Its clones have the files parsed, and nothing else done.
        let mut untouched = Workspace::new();
        untouched.add_import_path(&set);
        add_all(&mut untouched, &folder, &set);
        let mut used = Workspace::from(untouched.as_ref().clone());
        for path in paths.iter().filter(|path| is_given(&folder, path)) {
            let supply = &mut |_: &str| Supply::Absent;
            let new = Workspace::from(untouched.as_ref().clone()).analyze_with(path, supply);
            let again = used.analyze_with(path, supply);
            assert_eq!(transcript(&again), transcript(&new), "{path}");
            cases += 1;
            sharing += usize::from(again.as_ref().types.shares_imports());
        }
    }
    assert!(sharing * 2 > cases, "only {sharing} of {cases} cases share their imports");
}

fn is_given(folder: &Path, case: &str) -> bool {
    let is_archive = Archive::looks_like(case, &std::fs::read(folder.join(case)).unwrap());
    !is_archive && [".yaml", ".yml"].iter().any(|ending| case.ends_with(ending))
}
