//! Changes of files as a unified diff, for `git apply` or `patch -p1`.

use std::io::{self, IsTerminal};
use std::path::Path;

use diffy::DiffOptions;

use crate::load::slashed;
use crate::outcome::Failure;
use crate::output::print;
use crate::report::harmless;

/// Bytes, since each file keeps its encoding.
#[derive(Default)]
pub struct Patch(Vec<u8>);

impl Patch {
    /// `path` starts from the folder in which the patch is to be applied.
    pub fn add(&mut self, path: &Path, before: &[u8], after: &[u8]) {
        let name = slashed(path);
        let name = name.trim_start_matches('/');
        let patch = DiffOptions::new()
            .set_original_filename(format!("a/{name}"))
            .set_modified_filename(format!("b/{name}"))
            .create_patch_bytes(before, after)
            .to_bytes();
        // `patch` ends a name at its first space, unless a tab follows it.
        let name_end: &[u8] = if name.contains(' ') { b"\t\n" } else { b"\n" };
        self.0.extend(patch.splitn(3, |&it| it == b'\n').collect::<Vec<_>>().join(name_end));
    }

    /// A terminal is not given what would steer it.
    pub fn print(&self) -> Result<(), Failure> {
        if !io::stdout().is_terminal() {
            return print(|out| out.write_all(&self.0));
        }
        let text = String::from_utf8_lossy(&self.0);
        let mut lines = text.lines().map(|line| String::from_iter(line.chars().map(harmless)));
        print(|out| lines.try_for_each(|line| writeln!(out, "{line}")))
    }
}
