//! Completion, hover, navigation and renaming, in the editor's units.

use toscope_base::ItemKind;
use toscope_base::source::Span;
use toscope_ide::Reference;

use super::handler::{Context, Handler};
use crate::protocol::queries::text::{
    Complete, CompletionList, FindReferences, GoToDefinition, Hover, HoverCard, PrepareRename,
    ReferenceLine, References, RenameCandidate,
};

/// A list of references shows this many at most.
const MAX_REFERENCES: usize = 500;

/// Of a reference's line, this many characters are shown on each side of the name.
const LINE_CONTEXT: usize = 60;

impl Handler for Complete {
    fn handle(self, Context { analyses, .. }: Context) -> Self::Output {
        let analyzed = analyses.of_file(&self.at.path);
        let (file, offset) = analyzed.offset(&self.at)?;
        let list = toscope_ide::completion(analyzed.analysis(), file, offset, &self.files)?;
        let range = analyzed.range_in(list.span)?;
        Some(CompletionList { range, items: list.items, open: list.open, synonyms: list.synonyms })
    }
}

impl Handler for Hover {
    fn handle(self, Context { analyses, .. }: Context) -> Self::Output {
        let analyzed = analyses.of_file(&self.0.path);
        let (file, offset) = analyzed.offset(&self.0)?;
        let hover = toscope_ide::hover(analyzed.analysis(), file, offset)?;
        Some(HoverCard {
            range: analyzed.range_in(hover.span)?,
            title: hover.title,
            what: hover.what,
            description: hover.description,
            rows: hover.rows,
        })
    }
}

impl Handler for GoToDefinition {
    fn handle(self, Context { analyses, .. }: Context) -> Self::Output {
        let analyzed = analyses.of_file(&self.0.path);
        let (file, offset) = analyzed.offset(&self.0)?;
        analyzed.location(toscope_ide::definition(analyzed.analysis(), file, offset)?)
    }
}

impl Handler for FindReferences {
    fn handle(self, Context { drawn: analyzed, .. }: Context) -> Self::Output {
        let (file, offset) = analyzed.offset(&self.0)?;
        let references = toscope_ide::references(analyzed.analysis(), file, offset);
        let listed = references.iter().take(MAX_REFERENCES).filter_map(
            |&Reference { span, is_definition, .. }| {
                let line = line_around(analyzed.analysis().file(span.file)?.text(), span)?;
                Some(ReferenceLine { place: analyzed.location(span)?, is_definition, line })
            },
        );
        (!references.is_empty())
            .then(|| References { listed: listed.collect(), count: references.len() as u32 })
    }
}

impl Handler for PrepareRename {
    fn handle(self, Context { drawn: analyzed, analyzed: opened, .. }: Context) -> Self::Output {
        let (file, offset) = analyzed.offset(&self.0)?;
        let found = toscope_ide::prepare_rename(analyzed.analysis(), file, offset)?;
        let (kind, name) = found.item.last()?.as_named()?;
        let (name, what) = (name.to_owned(), kind.to_string());
        // An intent would take an item with no file for one of the opened substitute.
        let is_of_drawn = found.item.file().is_none() && !matches!(kind, ItemKind::Type(_));
        let is_ambiguous = is_of_drawn && opened.name() != analyzed.name();
        let item = if is_ambiguous { found.item.in_file(analyzed.name()) } else { found.item };
        Some(RenameCandidate { range: analyzed.range_in(found.span)?, item, name, what })
    }
}

fn line_around(text: &str, span: Span) -> Option<[String; 3]> {
    let in_line = |c: &char| !matches!(c, '\r' | '\n');
    let range = span.range();
    let before: Vec<_> =
        text.get(..range.start)?.chars().rev().take_while(in_line).take(LINE_CONTEXT).collect();
    let before: String = before.into_iter().rev().collect();
    let after = text.get(range.end..)?.chars().take_while(in_line).take(LINE_CONTEXT).collect();
    Some([before.trim_start().into(), text.get(range)?.into(), after])
}
