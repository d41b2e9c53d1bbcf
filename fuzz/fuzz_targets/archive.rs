//! Any bytes can be opened as an archive, and any files as an unpacked one.

#![no_main]

use std::cell::RefCell;
use std::io::Cursor;

use toscope_core::{Archive, Workspace};
use toscope_fuzz::check_diagnostics;

const NEXT_FILE: &str = "# file: ";

thread_local! {
    static WORKSPACE: RefCell<Workspace> = RefCell::default();
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    // Checksums turn most damage to a packed entry away, so entries also come as plain text.
    let archive = match data.starts_with(NEXT_FILE.as_bytes()) {
        true => Archive::from_entries(String::from_utf8_lossy(data).split(NEXT_FILE).map(entry)),
        false => Archive::read(Cursor::new(data)),
    };
    WORKSPACE.with_borrow_mut(|workspace| {
        workspace.set_archive("package.csar", archive);
        check_diagnostics(&workspace.analyze("package.csar"));
    });
});

fn entry(text: &str) -> (String, Option<Vec<u8>>) {
    let (path, content) = text.split_once('\n').unwrap_or((text, ""));
    (path.into(), Archive::is_text(path).then(|| content.into()))
}
