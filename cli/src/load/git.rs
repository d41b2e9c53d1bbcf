//! Reads trees and files from git's object store.
//!
//! Only plumbing is run, which applies no filter and calls no hook. A partial clone would fetch
//! what it lacks, through programs that its config names, so that is turned off.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::path::{Component, Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};

use crate::outcome::cause;

/// The repository whose work tree is at `top`.
pub struct Git {
    /// A real path.
    pub top: PathBuf,
    /// `git cat-file`, once a file has been asked for.
    reader: Option<(Child, BufReader<ChildStdout>)>,
}

pub struct TreeEntry {
    /// From the top of the work tree.
    pub path: PathBuf,
    pub kind: TreeEntryKind,
    pub object: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TreeEntryKind {
    Folder,
    File,
    Link,
    Submodule,
}

impl Git {
    pub fn around(folder: &Path) -> io::Result<Self> {
        let printed = run(folder, &["rev-parse", "--show-toplevel"])?;
        let top = path_of(printed.strip_suffix(b"\n").unwrap_or(&printed));
        Ok(Self { top: dunce::canonicalize(top)?, reader: None })
    }

    /// All of a commit, each folder before what it holds.
    pub fn list(&self, revision: &str) -> io::Result<Vec<TreeEntry>> {
        // In two steps, since a suffix would become part of a search such as `:/typo`.
        let object = self.object(revision);
        let commit = object.and_then(|it| self.object(&format!("{it}^{{commit}}")));
        let commit = commit.ok_or_else(|| self.unknown(revision))?;
        let listing = run(&self.top, &["ls-tree", "-r", "-t", "-z", "--full-tree", &commit])?;
        let records = listing.split(|&it| it == 0).filter(|it| !it.is_empty());
        let malformed = || io::Error::other("the commit has a path that no checkout can hold");
        records.map(|it| tree_entry(it).ok_or_else(malformed)).collect()
    }

    /// Copies a file's bytes as they are stored.
    pub fn read(&mut self, object: &str, out: &mut dyn Write) -> io::Result<()> {
        let (child, answers) = match &mut self.reader {
            Some(reader) => reader,
            None => self.reader.insert(start_reader(&self.top)?),
        };
        let mut header = String::new();
        writeln!(child.stdin.as_mut().ok_or(ErrorKind::BrokenPipe)?, "{object}")?;
        answers.read_line(&mut header)?;
        let size = header.trim_end().split_once(" blob ").and_then(|it| it.1.parse().ok());
        let absent = "the clone is partial or damaged, and lacks this version of the file";
        let size: u64 = size.ok_or_else(|| io::Error::other(absent))?;
        io::copy(&mut answers.by_ref().take(size), out)?;
        // The line feed after the bytes shows that all have come.
        answers.read_exact(&mut [0])
    }

    fn object(&self, name: &str) -> Option<String> {
        let printed = run(&self.top, &["rev-parse", "--verify", "--end-of-options", name]).ok()?;
        let object = String::from_utf8(printed).ok()?.trim_end().to_owned();
        object.bytes().all(|it| it.is_ascii_hexdigit()).then_some(object)
    }

    fn unknown(&self, revision: &str) -> io::Error {
        let shallow = run(&self.top, &["rev-parse", "--is-shallow-repository"]);
        let hint = match shallow.is_ok_and(|it| it.starts_with(b"true")) {
            true => "; the clone is shallow, so try `git fetch --unshallow`",
            false => "",
        };
        io::Error::other(format!("the repository has no commit `{revision}`{hint}"))
    }
}

impl Drop for Git {
    fn drop(&mut self) {
        // It ends when its pipes are closed.
        if let Some((mut child, answers)) = self.reader.take() {
            drop(answers);
            let _ = child.wait();
        }
    }
}

/// Of a record such as `100644 blob OBJECT<tab>PATH`.
fn tree_entry(record: &[u8]) -> Option<TreeEntry> {
    let tab = record.iter().position(|&it| it == b'\t')?;
    let (mode, rest) = str::from_utf8(&record[..tab]).ok()?.split_once(' ')?;
    let kind = match mode {
        "040000" => TreeEntryKind::Folder,
        "120000" => TreeEntryKind::Link,
        "160000" => TreeEntryKind::Submodule,
        _ => TreeEntryKind::File,
    };
    let (path, object) = (path_of(&record[tab + 1..]), rest.split_once(' ')?.1.into());
    let stays_inside = path.components().all(|it| matches!(it, Component::Normal(_)));
    stays_inside.then_some(TreeEntry { path, kind, object })
}

#[cfg(unix)]
pub fn path_of(bytes: &[u8]) -> PathBuf {
    <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes).into()
}

#[cfg(not(unix))]
pub fn path_of(bytes: &[u8]) -> PathBuf {
    String::from_utf8_lossy(bytes).into_owned().into()
}

fn start_reader(top: &Path) -> io::Result<(Child, BufReader<ChildStdout>)> {
    let mut command = command(top, &["cat-file", "--batch"]);
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
    let answers = BufReader::new(child.stdout.take().ok_or(ErrorKind::BrokenPipe)?);
    Ok((child, answers))
}

/// Gives its output. The error has git's own words.
fn run(folder: &Path, args: &[&str]) -> io::Result<Vec<u8>> {
    let output = command(folder, args).output().map_err(|error| match error.kind() {
        ErrorKind::NotFound => io::Error::other("`--rev` needs git, which is not installed"),
        _ => io::Error::other(format!("git cannot be started: {}", cause(&error))),
    })?;
    if output.status.success() {
        return Ok(output.stdout);
    }
    let said = String::from_utf8_lossy(&output.stderr);
    let said = said.lines().find_map(|it| it.strip_prefix("fatal: ")).unwrap_or(said.trim());
    Err(io::Error::other(format!("git says: {said}")))
}

fn command(folder: &Path, args: &[&str]) -> Command {
    let mut command = Command::new("git");
    command.arg("-C").arg(folder).args(["-c", "core.fsmonitor=false"]).args(args);
    command.env("GIT_NO_LAZY_FETCH", "1").env("GIT_ALLOW_PROTOCOL", "");
    // A hook has these set for its own repository and folder, which need not be those of the PATH.
    for variable in ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"] {
        command.env_remove(variable);
    }
    command
}
