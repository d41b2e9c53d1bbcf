//! What the text editor asks. `app/web/editor/assist/assistant.ts` has the same replies.

use serde::{Deserialize, Serialize};
use toscope_core::{Completion, Fact, FileId, Reference, Span, Symbol};

use super::{Context, Query};
use crate::engine::Analyzed;
use crate::protocol::{Place, Range};

super::topic!(Text: Complete, Explain, Define, ListUses, Identify);

/// A list of references shows this many at most.
const MOST_USES: usize = 500;
/// Of a reference's line, this many characters are shown on each side of the name.
const LINE_CONTEXT: usize = 60;

/// A position of the editor.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct At {
    pub path: String,
    pub offset: u32,
}

impl At {
    fn in_core(&self, analyzed: &Analyzed) -> Option<(FileId, u32)> {
        analyzed.offset(&self.path, self.offset)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Complete {
    pub at: At,
    /// The paths that an import could name.
    pub files: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Choices {
    pub range: Range,
    pub items: Vec<Completion>,
    pub open: bool,
    pub synonyms: Vec<String>,
}

impl Query for Complete {
    type Reply = Option<Choices>;

    fn answer(self, Context { analyzed, .. }: Context) -> Self::Reply {
        let (file, offset) = self.at.in_core(analyzed)?;
        let list = analyzed.analysis().complete(file, offset, &self.files)?;
        let range = analyzed.range_in(list.span)?;
        Some(Choices { range, items: list.items, open: list.open, synonyms: list.synonyms })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Explain(pub At);

#[derive(Serialize, Deserialize)]
pub struct Card {
    pub range: Range,
    pub title: String,
    pub what: String,
    pub description: Option<String>,
    pub facts: Vec<Fact>,
}

impl Query for Explain {
    type Reply = Option<Card>;

    fn answer(self, Context { analyzed, .. }: Context) -> Self::Reply {
        let (file, offset) = self.0.in_core(analyzed)?;
        let hover = analyzed.analysis().hover(file, offset)?;
        Some(Card {
            range: analyzed.range_in(hover.span)?,
            title: hover.title,
            what: hover.what,
            description: hover.description,
            facts: hover.facts,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Define(pub At);

impl Query for Define {
    type Reply = Option<Place>;

    fn answer(self, Context { analyzed, .. }: Context) -> Self::Reply {
        let (file, offset) = self.0.in_core(analyzed)?;
        analyzed.place(analyzed.analysis().definition(file, offset)?)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ListUses(pub At);

#[derive(Serialize, Deserialize)]
pub struct Uses {
    pub listed: Vec<Use>,
    /// How many there are, the definition among them.
    pub count: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Use {
    pub place: Place,
    pub is_definition: bool,
    /// Its line: before the name, the name, and after it.
    pub line: [String; 3],
}

impl Query for ListUses {
    type Reply = Option<Uses>;

    fn answer(self, Context { analyzed, .. }: Context) -> Self::Reply {
        let (file, offset) = self.0.in_core(analyzed)?;
        let references = analyzed.analysis().references(file, offset);
        let listed = references.iter().take(MOST_USES).filter_map(
            |&Reference { span, is_definition, .. }| {
                let line = line_around(analyzed.analysis().file(span.file)?.text(), span)?;
                Some(Use { place: analyzed.place(span)?, is_definition, line })
            },
        );
        (!references.is_empty())
            .then(|| Uses { listed: listed.collect(), count: references.len() as u32 })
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
pub struct Identify(pub At);

#[derive(Serialize, Deserialize)]
pub struct Identity {
    pub range: Range,
    pub symbol: Symbol,
    /// Such as "node template".
    pub what: String,
}

impl Query for Identify {
    type Reply = Option<Identity>;

    fn answer(self, Context { analyzed, .. }: Context) -> Self::Reply {
        let (file, offset) = self.0.in_core(analyzed)?;
        let found = analyzed.analysis().renameable(file, offset)?;
        let what = found.symbol.kind.to_string();
        Some(Identity { range: analyzed.range_in(found.span)?, symbol: found.symbol, what })
    }
}
