//! Every public file, valid or not, gives a well-formed document without a local path.

use std::io::Cursor;
use std::panic::{AssertUnwindSafe, catch_unwind};

use toscope_core::{Archive, Supply, Workspace};

use super::reader::{Read, assert_lacks};
use crate::support::cases::{shared, table};

#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED"]
fn each_file_has_a_document() {
    let folder = shared().join("corpus").canonicalize().unwrap();
    let is_faulty = |case: &String| {
        let path = folder.join(case).display().to_string();
        let (mut workspace, bytes) = (Workspace::new(), std::fs::read(&path).unwrap());
        if Archive::looks_like(case, &bytes) {
            workspace.set_archive(&path, Archive::read(Cursor::new(bytes)));
        } else {
            workspace.set_bytes(&path, bytes);
        }
        let supply = &mut |path: &str| std::fs::read(path).map_or(Supply::Absent, Supply::Bytes);
        let analysis = workspace.analyze_with(&path, supply);
        let check = || {
            let document = analysis.document();
            Read::of(&document).has("Open problems\n");
            assert_lacks(&document, &folder.display().to_string());
        };
        catch_unwind(AssertUnwindSafe(check)).is_err()
    };
    let cases =
        table(&folder.join("cases.tsv")).into_iter().map(|mut it| it.remove("path").unwrap());
    assert_eq!(cases.filter(is_faulty).collect::<Vec<_>>(), [""; 0]);
}
