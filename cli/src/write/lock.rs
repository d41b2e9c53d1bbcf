//! Makes the runs that change one file take turns, from reading it to writing it.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, Instant, SystemTime};

use super::NewContent;
use super::identity::{Identity, identity, is_same_file};
use crate::outcome::Failure;

/// How long to wait for a holder that changes nothing. It may spend a minute on downloads.
const PATIENCE: Duration = Duration::from_secs(90);
const PAUSE: Duration = Duration::from_millis(10);

/// Advisory locks on the files themselves, so there is nothing to clean up after a crash.
#[derive(Default)]
pub struct Locks {
    paths: Vec<PathBuf>,
    /// Of each path, when it was locked.
    states: Vec<Option<State>>,
    held: Vec<File>,
}

/// Differs once a file has been replaced or written to.
#[derive(PartialEq)]
struct State(Identity, u64, Option<SystemTime>);

impl Locks {
    /// Waits until these files are locked too. What was read before may be out of date by then.
    pub fn add(&mut self, paths: impl IntoIterator<Item = PathBuf>) -> Result<(), Failure> {
        self.add_within(paths, PATIENCE)
    }

    /// Whether all of `files` are locked, and no program that ignores locks has changed one since.
    pub fn cover(&self, files: &[NewContent]) -> bool {
        let is_locked = |file: &NewContent| {
            self.paths.iter().any(|path| *path == file.path || is_same_file(path, &file.path))
        };
        files.iter().all(is_locked) && self.states == self.current_states()
    }

    fn add_within(
        &mut self,
        paths: impl IntoIterator<Item = PathBuf>,
        patience: Duration,
    ) -> Result<(), Failure> {
        self.paths.extend(paths);
        let mut last_change = Instant::now();
        loop {
            // Nobody waits while holding a lock, so no two runs wait for each other.
            self.held.clear();
            let states = self.current_states();
            if states != self.states {
                (self.states, last_change) = (states, Instant::now());
            }
            match try_lock(&self.paths) {
                // The last holder may have put a new file in the place of the one that is locked.
                Ok(held) if self.states == self.current_states() => {
                    self.held = held;
                    return Ok(());
                }
                Ok(_) => {}
                Err(path) if last_change.elapsed() > patience => {
                    let error = io::Error::other("another program keeps it locked");
                    return Err(Failure::io("replace", path, &error));
                }
                Err(_) => sleep(PAUSE),
            }
        }
    }

    fn current_states(&self) -> Vec<Option<State>> {
        let state = |path: &PathBuf| {
            let metadata = path.metadata().ok().filter(|it| it.is_file())?;
            Some(State(identity(path)?, metadata.len(), metadata.modified().ok()))
        };
        self.paths.iter().map(state).collect()
    }
}

/// Locks all, or names one that is taken. A file that cannot be written needs no lock, and a file
/// system without locks leaves it to [`Locks::cover`].
fn try_lock(paths: &[PathBuf]) -> Result<Vec<File>, &Path> {
    let mut files: Vec<_> = paths.iter().filter_map(|it| Some((lock_file(it)?, it))).collect();
    files.sort_by_cached_key(|(file, _)| identity(file));
    files.dedup_by(|(a, _), (b, _)| is_same_file(a, b));
    let mut held = Vec::new();
    for (file, path) in files {
        let Ok(file) = File::options().write(true).open(file) else { continue };
        if is_taken(&file) {
            return Err(path);
        }
        held.push(file);
    }
    Ok(held)
}

/// Locks `file` unless another run has. This kind of lock is apart from that of `flock(1)`, which a
/// script may hold around the command.
#[cfg(target_os = "linux")]
fn is_taken(file: &File) -> bool {
    use nix::errno::Errno;
    use nix::fcntl::{FcntlArg, fcntl};
    use nix::libc::{F_WRLCK, SEEK_SET, flock};

    let whole =
        flock { l_type: F_WRLCK as _, l_whence: SEEK_SET as _, l_start: 0, l_len: 0, l_pid: 0 };
    matches!(fcntl(file, FcntlArg::F_OFD_SETLK(&whole)), Err(Errno::EAGAIN | Errno::EACCES))
}

#[cfg(not(target_os = "linux"))]
fn is_taken(file: &File) -> bool {
    matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock))
}

#[cfg(unix)]
fn lock_file(path: &Path) -> Option<PathBuf> {
    path.is_file().then(|| path.into())
}

/// On Windows a lock bars reading too, even to its holder, so one file stands for all.
#[cfg(not(unix))]
fn lock_file(_: &Path) -> Option<PathBuf> {
    let path = std::env::temp_dir().join("toscope.lock");
    File::options().append(true).create(true).open(&path).ok().map(|_| path)
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn two_names_of_a_file_share_a_lock_and_waiting_for_it_has_an_end() {
        let folder = tempfile::tempdir().unwrap();
        let [a, b] = ["a", "b"].map(|name| folder.path().join(name));
        std::fs::write(&a, "").unwrap();
        std::fs::hard_link(&a, &b).unwrap();
        let mut first = Locks::default();
        assert!(first.add_within([a, b.clone()], Duration::ZERO).is_ok());
        let Err(Failure(message)) = Locks::default().add_within([b], PAUSE) else { panic!() };
        assert!(message.ends_with("another program keeps it locked"), "{message}");
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_script_may_hold_a_lock_of_its_own() {
        let file = tempfile::NamedTempFile::new().unwrap();
        file.as_file().lock().unwrap();
        assert!(Locks::default().add_within([file.path().into()], PAUSE).is_ok());
    }
}
