//! What helps to read a document: hover, definition, links and the values of calls.

use lsp_types::{
    Contents, DocumentLink, DocumentLinkParams, Hover, InlayHint, InlayHintParams, Label, Location,
    TextDocumentPositionParams,
};

use super::context::Context;
use crate::markup::Markup;

pub fn hover(context: &mut Context, at: TextDocumentPositionParams) -> Option<Hover> {
    let (served, offset) = context.serve_at(&at)?;
    let hover = toscope_ide::hover(&served.analysis, served.file, offset)?;
    let mut markup = Markup::new(context.editor.capabilities.markdown_in_hover);
    markup.title(&hover.title, &hover.what);
    markup.text(hover.description.as_deref().unwrap_or_default());
    markup.list(hover.rows.iter().map(|row| (row.label.as_str(), row.text.as_str())));
    let range = Some(context.translator(&served).range(hover.span));
    Some(Hover { contents: Contents::MarkupContent(markup.finish()), range })
}

pub fn definition(context: &mut Context, at: TextDocumentPositionParams) -> Option<Location> {
    let (served, offset) = context.serve_at(&at)?;
    let span = toscope_ide::definition(&served.analysis, served.file, offset)?;
    context.translator(&served).location(span)
}

pub fn links(context: &mut Context, params: DocumentLinkParams) -> Option<Vec<DocumentLink>> {
    let served = context.serve(&params.text_document.uri)?;
    let translator = context.translator(&served);
    let links = toscope_ide::import_links(&served.analysis, served.file).into_iter();
    let links = links.filter_map(|link| {
        let (range, target) = (translator.range(link.span), Some(translator.uri(link.target)?));
        Some(DocumentLink { range, target, tooltip: None, data: None })
    });
    Some(links.collect())
}

pub fn inlay_hints(context: &mut Context, params: InlayHintParams) -> Option<Vec<InlayHint>> {
    let served = context.serve(&params.text_document.uri)?;
    let values = toscope_ide::call_values(&served.analysis, context.span(&served, params.range)?);
    let translator = context.translator(&served);
    let hints = values.into_iter().map(|call| InlayHint {
        position: translator.range(call.span).end,
        label: Label::String(format!("= {}", call.value)),
        kind: None,
        text_edits: None,
        tooltip: None,
        padding_left: Some(true),
        padding_right: None,
        data: None,
    });
    Some(hints.collect())
}
