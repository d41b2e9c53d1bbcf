//! Fixes as a unified diff, for `git apply` or `patch -p1` in the working folder.

use std::fs;
use std::io::{self, IsTerminal};
use std::path::{MAIN_SEPARATOR, Path};

use diffy::DiffOptions;

use super::plan::{Batch, Plan};
use crate::outcome::Failure;
use crate::output::print;
use crate::report::harmless;

/// Bytes, since each file keeps its encoding.
#[derive(Default)]
pub struct Changes(Vec<u8>);

impl Changes {
    pub fn add(&mut self, batch: &Batch, mut plan: Plan) -> Result<(), Failure> {
        plan.sort();
        for (path, after) in plan {
            let before = match batch.files.iter().find(|file| file.location == path) {
                Some(file) => file.before.clone(),
                None => fs::read(&path).map_err(|error| Failure::io("read", &path, &error))?,
            };
            let name = name_of(&path);
            let patch = DiffOptions::new()
                .set_original_filename(format!("a/{name}"))
                .set_modified_filename(format!("b/{name}"))
                .create_patch_bytes(&before, &after)
                .to_bytes();
            // `patch` ends a name at its first space, unless a tab follows it.
            let name_end: &[u8] = if name.contains(' ') { b"\t\n" } else { b"\n" };
            self.0.extend(patch.splitn(3, |&it| it == b'\n').collect::<Vec<_>>().join(name_end));
        }
        Ok(())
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

/// From the working folder, or else from the root. Neither tool writes through a link.
fn name_of(path: &Path) -> String {
    let real = dunce::canonicalize(path).unwrap_or_else(|_| path.into());
    let here = dunce::canonicalize(".").unwrap_or_default();
    let name = real.strip_prefix(here).unwrap_or(&real).to_string_lossy();
    name.replace(MAIN_SEPARATOR, "/").trim_start_matches('/').into()
}
