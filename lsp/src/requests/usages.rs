//! References and rename, through each root of the workspace that reads the definition.

use lsp_server::{ErrorCode, ResponseError};
use lsp_types::{
    Location, Range, ReferenceParams, RenameParams, TextDocumentPositionParams, WorkspaceEdit,
};
use toscope_base::source::{FileId, Span};
use toscope_edit::{ProjectRename, Refusal, Rename};

use super::context::{Answer, Context, error};
use crate::editor::is_built_in;
use crate::folder::Folder;
use crate::place::Place;
use crate::project::Served;
use crate::translator::{Edits, Translator};

pub fn references(context: &mut Context, params: ReferenceParams) -> Option<Vec<Location>> {
    let (served, offset) = serve_all(context, &params.text_document_position_params)?;
    let own = toscope_ide::references(&served.analysis, served.file, offset);
    let definition =
        Definition::at(context, &served, own.iter().find(|it| it.is_definition)?.span)?;
    let (editor, mut locations) = (context.editor, Vec::new());
    for (top, folder) in &mut context.project.folders {
        let mut found = if *top == served.top { own.clone() } else { Vec::new() };
        let Some(file) = definition.file_in(folder) else { continue };
        for root in Vec::from_iter(folder.roots.readers(file).cloned()) {
            let analysis = folder.analysis(editor, &root)?;
            found.extend(toscope_ide::references(&analysis, file, definition.offset));
        }
        found.retain(|it| params.context.include_declaration || !it.is_definition);
        let translator = Translator::new(editor, &folder.files);
        locations.extend(found.iter().filter_map(|it| translator.location(it.span)));
    }
    locations.sort_by(|a, b| (&a.uri.0, a.range.start).cmp(&(&b.uri.0, b.range.start)));
    locations.dedup();
    Some(locations)
}

pub fn prepare_rename(context: &mut Context, at: TextDocumentPositionParams) -> Option<Range> {
    let (served, offset) = context.serve_at(&at)?;
    let found = toscope_ide::prepare_rename(&served.analysis, served.file, offset)?;
    Some(context.translator(&served).range(found.span))
}

/// It is refused as a whole if one root refuses.
pub fn rename(context: &mut Context, params: RenameParams) -> Answer<Option<WorkspaceEdit>> {
    let Some((served, offset)) = serve_all(context, &params.text_document_position_params) else {
        return Ok(None);
    };
    let start = |analysis: &_, file, offset| {
        let item = toscope_ide::prepare_rename(analysis, file, offset)?.item;
        Some(ProjectRename::within(analysis, &Rename::new(item, &params.new_name)).map_err(refused))
    };
    let nameless = || refused(Refusal::new("there is no name here that can be changed"));
    let failed = || refused(Refusal::new("a file that may use this name cannot be changed"));
    let first = start(&served.analysis, served.file, offset).ok_or_else(nameless)??;
    let definitions = first.definitions().filter_map(|it| Definition::at(context, &served, it));
    let definitions: Vec<_> = definitions.collect();
    let (editor, mut first, mut edits) = (context.editor, Some(first), Edits::default());
    for (top, folder) in &mut context.project.folders {
        // Each folder has its own ids for files, and so its own rename.
        let mut rename = first.take_if(|_| *top == served.top);
        for definition in &definitions {
            let Some(file) = definition.file_in(folder) else { continue };
            for root in Vec::from_iter(folder.roots.readers(file).cloned()) {
                let analysis = folder.analysis(editor, &root).ok_or_else(failed)?;
                match &mut rename {
                    Some(rename) => rename.follow(&analysis).map_err(refused)?,
                    None => rename = start(&analysis, file, definition.offset).transpose()?,
                }
            }
        }
        if let Some(edit) = rename.map(ProjectRename::finish) {
            let translator = Translator::new(editor, &folder.files);
            edits.merge(translator.edits(&edit.patches).ok_or_else(failed)?);
            context.warning = edit.caution.or(context.warning.take());
        }
    }
    Ok(Some(edits.finish(editor)))
}

fn serve_all(context: &mut Context, at: &TextDocumentPositionParams) -> Option<(Served, u32)> {
    // Another tool's YAML starts no search.
    context.serve_at(at)?;
    context.project.settle_all(context.editor);
    // A folder has another's file only once it has followed its imports.
    for folder in context.project.folders.values_mut() {
        folder.roots.follow_imports(context.editor, &mut folder.files);
    }
    context.serve_at(at)
}

/// Where a name is defined, in terms that hold in each folder.
struct Definition {
    file: DefinitionFile,
    offset: u32,
}

enum DefinitionFile {
    At(Place),
    BuiltIn(String),
}

impl Definition {
    fn at(context: &Context, served: &Served, name: Span) -> Option<Self> {
        let file = match served.analysis.file(name.file)? {
            source if is_built_in(source) => DefinitionFile::BuiltIn(source.path().into()),
            _ => DefinitionFile::At(context.translator(served).place(name.file)?),
        };
        Some(Self { file, offset: name.start })
    }

    fn file_in(&self, folder: &Folder) -> Option<FileId> {
        match &self.file {
            DefinitionFile::At(place) => Some(folder.files.source(place)?.id()),
            DefinitionFile::BuiltIn(path) => folder.files.workspace.built_in_at(path),
        }
    }
}

fn refused(Refusal { message, hint, .. }: Refusal) -> ResponseError {
    let hint = hint.map(|hint| format!("; {hint}")).unwrap_or_default();
    error(ErrorCode::RequestFailed, &(message + &hint))
}
