//! The upgrade of the public files that are valid in a version before 2.0.

use std::fs;

use toscope_core::{Archive, Supply, UpgradeTarget, Workspace};

use super::judge::{facts, lost_comments, upgrade};
use crate::support::cases::{add_all, describe, errors, shared, table};

#[derive(Default)]
struct Tally {
    cases: usize,
    /// toscope finds an error in them as they are.
    disputed: usize,
    /// With no error and the same graph.
    sound: usize,
    /// Nothing is left to do by hand either.
    complete: usize,
}

fn judge(base: &Workspace, case: &str, target: UpgradeTarget, tally: &mut Tally) {
    let folder = shared().join("corpus");
    let supply =
        &mut |path: &str| fs::read(folder.join(path)).map_or(Supply::Absent, Supply::Bytes);
    let (mut workspace, entries) = (Workspace::from(base.as_ref().clone()), [case.to_owned()]);
    let bytes = fs::read(folder.join(case)).unwrap();
    if Archive::looks_like(case, &bytes) {
        workspace.set_archive(case, Archive::read(std::io::Cursor::new(bytes)));
    }
    let before = workspace.analyze_with(case, supply);
    let result = upgrade(&mut workspace, &entries, target, supply);
    let after = workspace.analyze_with(case, supply);
    assert_eq!(lost_comments(&result), [""; 0], "{case}");
    assert!(upgrade(&mut workspace, &entries, target, supply).files.is_empty(), "{case}");

    // A default that has been written out, or an output for a mapping, is no fault.
    let (old, new) = (facts(&before), facts(&after));
    let is_structure = |it: &&String| it.starts_with("node ") || it.starts_with("edge ");
    let fault = errors(&after).first().map(|it| describe(&after, it));
    let fault = fault.or_else(|| result.refused.first().map(|it| it.reason.clone()));
    let fault = fault.or_else(|| Some(format!("lost {}", old.difference(&new).next()?)));
    let fault = fault.or_else(|| Some(format!("new {}", new.difference(&old).find(is_structure)?)));
    tally.cases += 1;
    tally.disputed += usize::from(!errors(&before).is_empty());
    tally.sound += usize::from(fault.is_none());
    tally.complete += usize::from(fault.is_none() && result.is_complete());
    if let Some(fault) = fault {
        println!("{target}: {case}: {fault}");
        assert!(!result.is_complete() || result.files.is_empty(), "{case} does not say why");
    }
}

#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED"]
fn valid_files_keep_their_graph_and_their_comments() {
    let folder = shared().join("corpus");
    let rows = table(&folder.join("cases.tsv"));
    let cases = rows.iter().filter(|it| it["expect"] == "valid" && it["dialect"] != "tosca_2_0");
    let is_exhaustive = std::env::var_os("TOSCOPE_EXHAUSTIVE").is_some();
    let cases: Vec<_> =
        cases.map(|it| &it["path"]).step_by(if is_exhaustive { 1 } else { 12 }).collect();
    let bases = ["alien4cloud", "radon", "oasis-profiles", ""].map(|set| {
        let mut workspace = Workspace::new();
        if !set.is_empty() {
            workspace.add_import_path(set);
            add_all(&mut workspace, &folder, set);
        }
        (set, workspace)
    });
    for target in [UpgradeTarget::V2_0, UpgradeTarget::V1_3] {
        let mut tally = Tally::default();
        for case in &cases {
            let (_, base) = bases.iter().find(|it| case.starts_with(it.0)).unwrap();
            judge(base, case, target, &mut tally);
        }
        let Tally { cases, disputed, sound, complete } = tally;
        println!(
            "to {target}: {sound} sound and {complete} complete of {cases}, {disputed} disputed"
        );
        // One file is a large share of a sample.
        let percent = if is_exhaustive { 95 } else { 80 };
        assert!(sound * 100 >= cases * percent);
    }
}
