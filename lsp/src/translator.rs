//! Puts the spans, patches and problems of one folder in the client's terms.

use std::cell::RefCell;
use std::collections::BTreeMap;

use lsp_types::{
    Code, DiagnosticRelatedInformation, DiagnosticSeverity, DocumentChange, Edit, Location,
    Message, OptionalVersionedTextDocumentIdentifier, Range, TextDocumentEdit,
    TextDocumentIdentifier, TextEdit, Uri, WorkspaceEdit,
};
use rustc_hash::FxHashMap;
use toscope_base::diagnostic::{Diagnostic, Hint, Severity};
use toscope_base::source::{FileId, Patch, Span};

use crate::editor::{Editor, is_built_in};
use crate::folder::Files;
use crate::place::Place;
use crate::positions::Positions;

pub struct Translator<'a> {
    editor: &'a Editor,
    files: &'a Files,
    positions: RefCell<FxHashMap<FileId, Positions<'a>>>,
}

impl<'a> Translator<'a> {
    pub fn new(editor: &'a Editor, files: &'a Files) -> Self {
        Self { editor, files, positions: RefCell::default() }
    }

    /// `None` for a file that is built in, or stands for a package.
    pub fn place(&self, file: FileId) -> Option<Place> {
        let name = self.files.loaded.get(self.files.workspace.source(file)?.path())?;
        Some(self.files.names.place(name))
    }

    pub fn uri(&self, file: FileId) -> Option<Uri> {
        match self.files.workspace.source(file)? {
            source if is_built_in(source) => self.editor.built_in_uri(source),
            _ => Some(self.editor.uri(&self.place(file)?)),
        }
    }

    pub fn range(&self, span: Span) -> Range {
        let Some(source) = self.files.workspace.source(span.file) else { return Range::default() };
        let new = || {
            let is_open =
                self.place(span.file).is_some_and(|it| self.editor.documents.contains_key(&it));
            Positions::new(source, self.editor.capabilities.encoding, !is_open)
        };
        self.positions.borrow_mut().entry(span.file).or_insert_with(new).range(span)
    }

    pub fn location(&self, span: Span) -> Option<Location> {
        Some(Location { uri: self.uri(span.file)?, range: self.range(span) })
    }

    pub fn diagnostic(&self, problem: &Diagnostic) -> lsp_types::Diagnostic {
        let related = |hint: &Hint| {
            let location = hint.span.and_then(|it| self.location(it));
            let location = location.or_else(|| self.location(problem.span))?;
            Some(DiagnosticRelatedInformation { location, message: hint.message.clone() })
        };
        let related: Vec<_> = problem.hints.iter().filter_map(related).collect();
        lsp_types::Diagnostic {
            range: self.range(problem.span),
            severity: Some(match problem.severity {
                Severity::Error => DiagnosticSeverity::Error,
                Severity::Warning => DiagnosticSeverity::Warning,
                Severity::Info => DiagnosticSeverity::Information,
            }),
            code: Some(Code::String(problem.rule.code().into())),
            code_description: None,
            source: Some("toscope".into()),
            message: Message::String(problem.message.clone()),
            tags: None,
            related_information: Some(related).filter(|it| !it.is_empty()),
            data: None,
        }
    }

    /// `None` if one of them lies in a file that the user cannot change.
    pub fn edits(&self, patches: &[Patch]) -> Option<Edits> {
        let mut edits = Edits::default();
        let mut patches: Vec<_> = patches.iter().collect();
        patches.sort_by_key(|patch| patch.span);
        for of_file in patches.chunk_by(|a, b| a.span.file == b.span.file) {
            let edit =
                |it: &&Patch| TextEdit { range: self.range(it.span), new_text: it.text.clone() };
            edits.0.insert(self.place(of_file[0].span.file)?, of_file.iter().map(edit).collect());
        }
        Some(edits)
    }
}

/// Those of each file in the order of its text.
#[derive(Default)]
pub struct Edits(BTreeMap<Place, Vec<TextEdit>>);

impl Edits {
    /// Two folders that read one file both have its edits.
    pub fn merge(&mut self, other: Self) {
        for (place, edits) in other.0 {
            let all = self.0.entry(place).or_default();
            all.extend(edits);
            all.sort_by_key(|it| (it.range.start, it.range.end));
            all.dedup();
        }
    }

    pub fn finish(self, editor: &Editor) -> WorkspaceEdit {
        let all = self.0.into_iter();
        if !editor.capabilities.versioned_edits {
            let changes = all.map(|(place, edits)| (editor.uri(&place), edits));
            return WorkspaceEdit { changes: Some(changes.collect()), ..Default::default() };
        }
        let changes = all.map(|(place, edits)| {
            DocumentChange::TextDocumentEdit(TextDocumentEdit {
                text_document: OptionalVersionedTextDocumentIdentifier {
                    version: editor.documents.get(&place).map(|it| it.version),
                    text_document_identifier: TextDocumentIdentifier { uri: editor.uri(&place) },
                },
                edits: edits.into_iter().map(Edit::TextEdit).collect(),
            })
        });
        WorkspaceEdit { document_changes: Some(changes.collect()), ..Default::default() }
    }
}
