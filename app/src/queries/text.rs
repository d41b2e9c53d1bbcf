//! What the text editor asks. `app/web/editor/assist/assistant.ts` has the same results.

use serde::{Deserialize, Serialize};
use toscope_core::{Completion, Fact, FileId, Reference, Span, Symbol};

use super::{Context, Query};
use crate::protocol::{Location, Range};
use crate::worker::Analyzed;

super::topic!(Text: Complete, Hover, GoToDefinition, FindReferences, PrepareRename);

/// A list of references shows this many at most.
const MAX_REFERENCES: usize = 500;
/// Of a reference's line, this many characters are shown on each side of the name.
const LINE_CONTEXT: usize = 60;

/// A position of the editor.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TextPosition {
    pub path: String,
    pub offset: u32,
}

impl TextPosition {
    fn in_core(&self, analyzed: &Analyzed) -> Option<(FileId, u32)> {
        analyzed.offset(&self.path, self.offset)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Complete {
    pub at: TextPosition,
    /// The paths that an import could name.
    pub files: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct CompletionList {
    pub range: Range,
    pub items: Vec<Completion>,
    pub open: bool,
    pub synonyms: Vec<String>,
}

impl Query for Complete {
    type Output = Option<CompletionList>;

    fn answer(self, Context { analyzed, .. }: Context) -> Self::Output {
        let (file, offset) = self.at.in_core(analyzed)?;
        let list = analyzed.analysis().complete(file, offset, &self.files)?;
        let range = analyzed.range_in(list.span)?;
        Some(CompletionList { range, items: list.items, open: list.open, synonyms: list.synonyms })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hover(pub TextPosition);

#[derive(Serialize, Deserialize)]
pub struct HoverCard {
    pub range: Range,
    pub title: String,
    pub what: String,
    pub description: Option<String>,
    pub facts: Vec<Fact>,
}

impl Query for Hover {
    type Output = Option<HoverCard>;

    fn answer(self, Context { analyzed, .. }: Context) -> Self::Output {
        let (file, offset) = self.0.in_core(analyzed)?;
        let hover = analyzed.analysis().hover(file, offset)?;
        Some(HoverCard {
            range: analyzed.range_in(hover.span)?,
            title: hover.title,
            what: hover.what,
            description: hover.description,
            facts: hover.facts,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GoToDefinition(pub TextPosition);

impl Query for GoToDefinition {
    type Output = Option<Location>;

    fn answer(self, Context { analyzed, .. }: Context) -> Self::Output {
        let (file, offset) = self.0.in_core(analyzed)?;
        analyzed.location(analyzed.analysis().definition(file, offset)?)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FindReferences(pub TextPosition);

#[derive(Serialize, Deserialize)]
pub struct References {
    pub listed: Vec<ReferenceLine>,
    /// How many there are, the definition among them.
    pub count: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ReferenceLine {
    pub place: Location,
    pub is_definition: bool,
    /// Its line: before the name, the name, and after it.
    pub line: [String; 3],
}

impl Query for FindReferences {
    type Output = Option<References>;

    fn answer(self, Context { analyzed, .. }: Context) -> Self::Output {
        let (file, offset) = self.0.in_core(analyzed)?;
        let references = analyzed.analysis().references(file, offset);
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

fn line_around(text: &str, span: Span) -> Option<[String; 3]> {
    let in_line = |c: &char| !matches!(c, '\r' | '\n');
    let range = span.range();
    let before: Vec<_> =
        text.get(..range.start)?.chars().rev().take_while(in_line).take(LINE_CONTEXT).collect();
    let before: String = before.into_iter().rev().collect();
    let after = text.get(range.end..)?.chars().take_while(in_line).take(LINE_CONTEXT).collect();
    Some([before.trim_start().into(), text.get(range)?.into(), after])
}

/// Asks for what a rename at this place would be of.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PrepareRename(pub TextPosition);

#[derive(Serialize, Deserialize)]
pub struct RenameCandidate {
    pub range: Range,
    pub symbol: Symbol,
    /// Such as "node template".
    pub what: String,
}

impl Query for PrepareRename {
    type Output = Option<RenameCandidate>;

    fn answer(self, Context { analyzed, .. }: Context) -> Self::Output {
        let (file, offset) = self.0.in_core(analyzed)?;
        let found = analyzed.analysis().renameable(file, offset)?;
        let what = found.symbol.kind.to_string();
        Some(RenameCandidate { range: analyzed.range_in(found.span)?, symbol: found.symbol, what })
    }
}
