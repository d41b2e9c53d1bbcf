//! What each handler is given.

use lsp_server::{ErrorCode, ResponseError};
use lsp_types::{Position, Range, TextDocumentPositionParams, Uri};
use toscope_base::source::Span;

use crate::editor::Editor;
use crate::project::{Project, Served};
use crate::translator::Translator;

pub type Answer<T> = Result<T, ResponseError>;

pub struct Context<'a> {
    pub editor: &'a Editor,
    pub project: &'a mut Project,
    /// What the user is to be told besides the answer.
    pub warning: Option<String>,
}

impl Context<'_> {
    pub fn serve(&mut self, uri: &Uri) -> Option<Served> {
        self.project.serve(self.editor, &self.editor.place(uri))
    }

    /// The same, with the offset of a position in that document.
    pub fn serve_at(&mut self, at: &TextDocumentPositionParams) -> Option<(Served, u32)> {
        let served = self.serve(&at.text_document.uri)?;
        let offset = self.offset(&served, at.position)?;
        Some((served, offset))
    }

    pub fn span(&self, served: &Served, range: Range) -> Option<Span> {
        let (start, end) = (self.offset(served, range.start)?, self.offset(served, range.end)?);
        Some(Span { file: served.file, start, end })
    }

    pub fn translator(&self, served: &Served) -> Translator<'_> {
        Translator::new(self.editor, &self.project.folders[&served.top].files)
    }

    fn offset(&self, served: &Served, position: Position) -> Option<u32> {
        let text = served.analysis.file(served.file)?.text();
        Some(self.editor.capabilities.encoding.offset(text, position) as u32)
    }
}

pub fn error(code: ErrorCode, message: &str) -> ResponseError {
    ResponseError { code: code as i32, message: message.into(), data: None }
}
