//! The server's own methods, by which an editor learns what a document's diagram is drawn from.

use std::collections::BTreeSet;

use lsp_types::{TextDocumentIdentifier, Uri};
use serde::Serialize;
use toscope_model::workspace::location;

use super::context::Context;
use crate::folder::{is_config, sources_in};

pub const IS_TOSCA: &str = "toscope/isTosca";
pub const PROJECT: &str = "toscope/project";
/// Sent when the disk has changed what [`PROJECT`] gives.
pub const FILES_CHANGED: &str = "toscope/filesChanged";

/// `editors/vscode/src/protocol.ts` has the same. Paths start from `base`.
#[derive(Serialize)]
pub struct ProjectFiles {
    base: Uri,
    entry: String,
    files: Vec<ProjectFile>,
}

#[derive(Serialize)]
struct ProjectFile {
    path: String,
    uri: Uri,
    /// None for an image or an artifact.
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
}

pub fn is_tosca(context: &mut Context, document: TextDocumentIdentifier) -> Option<bool> {
    let is_own = context.editor.built_in_path(&context.editor.place(&document.uri)).is_none();
    let served = context.serve(&document.uri).filter(|_| is_own);
    Some(served.is_some_and(|it| it.analysis.types.graph().unit(it.file).is_some()))
}

/// All TOSCA of its workspace folder, so that a rename in the diagram reaches each file.
pub fn project(context: &mut Context, document: TextDocumentIdentifier) -> Option<ProjectFiles> {
    let (served, editor) = (context.serve(&document.uri)?, context.editor);
    let folder = context.project.folders.get_mut(&served.top)?;
    let (files, graph) = (&mut folder.files, served.analysis.types.graph());
    let mut texts: BTreeSet<_> = sources_in(graph).map(|it| it.path().to_owned()).collect();
    let mut others: BTreeSet<_> = folder.search.images.iter().cloned().collect();
    if !folder.is_lone_file {
        let is_tosca = |name: &&String| is_config(name) || files.workspace.survey(name).is_some();
        texts.extend(files.loaded.iter().filter(is_tosca).cloned());
    }
    for package in &folder.search.packages {
        let archive = files.workspace.archive(package)?;
        let root = location::join(package, archive.wrapper());
        for name in archive.paths().map(|path| location::join(&root, path)) {
            if files.loaded.contains(&name) { &mut texts } else { &mut others }.insert(name);
        }
    }
    texts.retain(|name| files.loaded.contains(name));
    let path =
        |name: &str| location::relative(files.names.0.path(), files.names.place(name).path());
    let listed = texts.union(&others).map(|name| ProjectFile {
        path: path(name),
        uri: editor.uri(&files.names.place(name)),
        text: texts.get(name).and_then(|it| Some(files.workspace.source_at(it)?.text().into())),
    });
    let entry = files.loaded.get(served.analysis.file(served.file)?.path())?;
    let (base, entry) = (editor.uri(&files.names.0), path(entry));
    Some(ProjectFiles { base, entry, files: listed.collect() })
}
