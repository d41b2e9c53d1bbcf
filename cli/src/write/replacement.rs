//! Gives one file new content: all that can be done beforehand, then the step that shows.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::attributes;
use super::content::Content;
use super::links::folder_of;

pub struct Replacement<'a> {
    path: PathBuf,
    content: &'a Content,
    /// `None` if there is no file yet.
    old: Option<File>,
    /// Takes the file's place in one step. Without it, the file itself is written to.
    twin: Option<NamedTempFile>,
    done: Done,
}

enum Done {
    Nothing,
    Renamed,
    /// With what the file held.
    Overwritten(Vec<u8>),
}

impl<'a> Replacement<'a> {
    /// `path` is no symbolic link. Nothing changes yet, and dropping the result leaves no trace.
    pub fn prepare(path: &Path, content: &'a Content) -> io::Result<Self> {
        let old = open_existing(path)?;
        let mut twin = match &old {
            None => Some(temporary_file(path, 0o666)?),
            Some(old) => temporary_file(path, 0o600)
                .and_then(|new| attributes::copy((old, path), &new).map(|()| new))
                .ok(),
        };
        if let Some(file) = twin.as_mut().map(NamedTempFile::as_file_mut) {
            content.write_to(file)?;
            if let Some(old) = &old {
                // Writing clears the set-user-ID and set-group-ID bits.
                file.set_permissions(old.metadata()?.permissions())?;
            }
            file.sync_all()?;
        }
        Ok(Self { path: path.into(), content, old, twin, done: Done::Nothing })
    }

    pub fn commit(&mut self) -> io::Result<()> {
        match self.twin.take().map(|twin| twin.persist(&self.path)) {
            Some(Ok(_)) => self.done = Done::Renamed,
            Some(Err(failed)) if self.old.is_none() => return Err(failed.error),
            // A file that is mounted by itself, as into a container, cannot be renamed over.
            Some(Err(_)) | None => {
                self.done = Done::Overwritten(self.old_content()?);
                overwrite(&self.path, self.content)?;
            }
        }
        Ok(())
    }

    /// Takes back a commit, even one that failed halfway.
    pub fn undo(&mut self) -> io::Result<()> {
        match std::mem::replace(&mut self.done, Done::Nothing) {
            Done::Nothing => Ok(()),
            Done::Renamed if self.old.is_none() => fs::remove_file(&self.path),
            Done::Renamed => overwrite(&self.path, &Content::Bytes(self.old_content()?)),
            // What stopped the new content may stop the old one, but only where that still stands.
            Done::Overwritten(old) => overwrite(&self.path, &Content::Bytes(old.clone()))
                .or_else(|error| if fs::read(&self.path)? == old { Ok(()) } else { Err(error) }),
        }
    }

    fn old_content(&self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        if let Some(mut old) = self.old.as_ref() {
            old.rewind()?;
            old.read_to_end(&mut bytes)?;
        }
        Ok(bytes)
    }
}

/// For writing, which asks the system whether this user may. A rename would only ask the folder.
fn open_existing(path: &Path) -> io::Result<Option<File>> {
    match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
        Ok(it) if !it.is_file() => Err(io::Error::other("it is not a regular file")),
        // Root could, but someone has meant the file to stay as it is.
        Ok(it) if it.permissions().readonly() => Err(io::Error::other("it is read-only")),
        Ok(_) => File::options().read(true).write(true).open(path).map(Some),
    }
}

fn temporary_file(beside: &Path, _mode: u32) -> io::Result<NamedTempFile> {
    let mut options = File::options();
    options.write(true).create_new(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, _mode);
    tempfile::Builder::new().prefix(".toscope-").make_in(folder_of(beside), |it| options.open(it))
}

/// Keeps the old blocks until the new content is in, so that a full disk leaves room to go back.
fn overwrite(path: &Path, content: &Content) -> io::Result<()> {
    let mut file = File::options().write(true).open(path)?;
    let size = content.write_to(&mut file)?;
    file.set_len(size)?;
    file.sync_all()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_commit_of_each_kind_can_be_taken_back() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        fs::write(path("single"), "old").unwrap();
        fs::write(path("linked"), "old").unwrap();
        fs::hard_link(path("linked"), path("link")).unwrap();
        for (name, before) in [("single", Some("old")), ("linked", Some("old")), ("new", None)] {
            let content = Content::Bytes("longer".into());
            let mut replacement = Replacement::prepare(&path(name), &content).unwrap();
            replacement.commit().unwrap();
            assert_eq!(fs::read_to_string(path(name)).unwrap(), "longer");
            replacement.undo().unwrap();
            assert_eq!(fs::read_to_string(path(name)).ok().as_deref(), before);
        }
    }
}
