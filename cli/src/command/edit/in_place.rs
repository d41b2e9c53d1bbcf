//! Works out what `--in-place` writes: the edited file, and the digests that its package has of it.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Write};
use std::path::{MAIN_SEPARATOR, Path};

use toscope_model::archive::Archive;
use toscope_model::archive::digests::RenewedFile;

use crate::args::Edit;
use crate::load::{EntryKind, Template, package_around};
use crate::outcome::Failure;
use crate::write::{Content, NewContent, temporary_beside};

#[derive(Default)]
pub struct Writing {
    pub files: Vec<NewContent>,
    pub warnings: Vec<String>,
}

pub enum Obstacle {
    /// The files that hold the signatures, for a message.
    Signed(String),
    Failure(Failure),
}

/// `bytes` are the entry file's new ones.
pub fn plan(args: &Edit, template: &Template, bytes: Vec<u8>) -> Result<Writing, Obstacle> {
    let failure = |verb, path: &Path, error| Obstacle::Failure(Failure::io(verb, path, &error));
    let file = template.location(template.analysis.entry());
    let given = if template.is_at_start() { &args.path } else { &file };
    let around;
    let (root, archive, name) = match template.archive() {
        Some((archive, name)) => (&*args.path, archive, name),
        None => {
            around = package_around(&file)
                .map_err(|it| failure("read the package of", &args.path, it))?;
            let Some((root, archive)) = &around else {
                let file = NewContent { path: given.clone(), content: Content::Bytes(bytes) };
                return Ok(Writing { files: vec![file], warnings: Vec::new() });
            };
            let name = file.strip_prefix(root).unwrap_or(&file).to_string_lossy();
            (&**root, archive.as_ref(), name.replace(MAIN_SEPARATOR, "/"))
        }
    };
    let renewal = archive.renewal(&[(name.clone(), bytes)]);
    let signatures = listed(&renewal.signatures);
    let mut warnings = Vec::new();
    if !renewal.signatures.is_empty() {
        if !args.break_signature {
            return Err(Obstacle::Signed(signatures));
        }
        warnings.push(format!(
            "the signature in {signatures} is no longer valid; sign the package again"
        ));
    }
    if !renewal.stale.is_empty() {
        warnings.push(format!("a digest in {} could not be renewed", listed(&renewal.stale)));
    }
    if template.kind == EntryKind::Packed {
        let new =
            repack(root, archive, &renewal.files).map_err(|it| failure("replace", root, it))?;
        let file = NewContent { path: root.into(), content: Content::File(new) };
        return Ok(Writing { files: vec![file], warnings });
    }
    let new_content = |RenewedFile { path, bytes, .. }| {
        let is_given = template.kind == EntryKind::File && path == name;
        let path = if is_given { given.clone() } else { root.join(path) };
        NewContent { path, content: Content::Bytes(bytes) }
    };
    Ok(Writing { files: renewal.files.into_iter().map(new_content).collect(), warnings })
}

fn repack(path: &Path, archive: &Archive, files: &[RenewedFile]) -> io::Result<File> {
    if !path.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let new = temporary_beside(path)?;
    let mut writer = BufWriter::new(&new);
    archive.rewrite(BufReader::new(File::open(path)?), files, &mut writer)?;
    writer.flush()?;
    drop(writer);
    Ok(new)
}

fn listed(paths: &[String]) -> String {
    paths.iter().map(|path| format!("`{path}`")).collect::<Vec<_>>().join(" and ")
}
