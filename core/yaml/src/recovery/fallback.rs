//! Puts the parser's own verdict in plain words, for when no guess at the cause holds.

use granit_parser::ErrorKind as Kind;

use super::diagnosis::{Diagnosis, error};
use super::line::LineKind;
use super::window::Window;

pub(super) fn describe(window: &Window, kind: &Kind) -> Diagnosis {
    // At the end of the text the parser stops on a line with nothing to point at.
    let line = window.upwards().next().map_or(window.stop_line(), |(_, line)| line);
    let end = line.text.trim_end().len().max(line.indent_end);
    let stopped_here = line.number == window.stop_line().number && window.stop_offset < end;
    let start =
        if stopped_here { window.stop_offset.max(line.indent_end) } else { line.indent_end };
    let (message, hint) = wording(kind);
    let problem = error(line.span(start..end), message).hint(hint);
    // What is under the line would be out of place without it.
    let under = window
        .below(window.stop)
        .take_while(|next| line.kind == LineKind::Start && next.indent() > line.indent());
    let dropped = std::iter::once(line).chain(under).filter(|line| !line.text.is_empty());
    let repair = dropped.map(|line| line.replace(0..line.text.len(), "")).collect();
    Diagnosis { diagnostic: problem, repair }
}

fn wording(kind: &Kind) -> (&'static str, &'static str) {
    const LINE_UP: &str = "keys of one map, and items of one list, must start in the same column";
    const QUOTE: &str = "if this is text, put it in quotes";
    match kind {
        Kind::SimpleKeyExpected | Kind::InvalidSimpleKey => (
            "this line is neither a key nor a list item",
            "write `key: value`, indent it under the key that it belongs to, or start it with `#`",
        ),
        Kind::ExpectedBlockMappingKey => ("this does not fit among the keys above it", LINE_UP),
        Kind::ExpectedBlockSequenceEntry => {
            ("this does not fit among the list items above it", LINE_UP)
        }
        Kind::InvalidIndentation
        | Kind::InvalidBlockScalarIndent
        | Kind::InvalidFlowScalarIndent
        | Kind::ExpectedDocumentStart => ("this does not line up with the lines above it", LINE_UP),
        Kind::MappingValueNotAllowed | Kind::MappingKeyNotAllowed | Kind::InvalidColonPlacement => {
            (
                "a key cannot start here",
                "check the indentation, and the `:` of the line above; text with a `:` in it needs quotes",
            )
        }
        Kind::BlockSequenceEntryNotAllowed => {
            ("a list item cannot start here", "give it a line of its own")
        }
        Kind::BlockEntryInFlowCollection => (
            "a list item with `-` cannot stand inside brackets",
            "inside brackets, commas separate the items",
        ),
        Kind::UnclosedQuotedScalar
        | Kind::InvalidQuotedScalarIndent
        | Kind::DocumentIndicatorInQuotedScalar => (
            "a quoted string is not closed",
            "add the closing quote; if the string goes on, indent its later lines",
        ),
        Kind::InvalidTrailingSingleQuotedScalar | Kind::InvalidTrailingDoubleQuotedScalar => (
            "this stands after a closing quote",
            "look for a quote too many or too few, here or above",
        ),
        Kind::UnknownQuotedScalarEscape
        | Kind::InvalidQuotedScalarHexEscape
        | Kind::InvalidLowSurrogateHexEscape
        | Kind::InvalidLowSurrogate
        | Kind::MissingLowSurrogate
        | Kind::UnpairedLowSurrogate
        | Kind::InvalidUnicodeEscape => (
            "this string has a `\\` escape that stands for no character",
            "write `\\\\` for a backslash, or use single quotes",
        ),
        Kind::UnclosedFlowCollection { .. }
        | Kind::UnexpectedEofFlowSequence
        | Kind::UnexpectedEofFlowMapping
        | Kind::UnexpectedEofImplicitFlowMapping
        | Kind::MismatchedFlowCollectionEnd { .. }
        | Kind::MisplacedFlowCollectionEnd => {
            ("the brackets do not pair up here", "each `[` needs a `]`, and each `{` a `}`")
        }
        Kind::ExpectedFlowMappingSeparator | Kind::ExpectedFlowSequenceSeparator => (
            "a comma or a closing bracket is missing before this",
            "inside brackets, text with any of `, [ ] { }` in it needs quotes",
        ),
        Kind::FlowMappingValueAdjacentCollection | Kind::InvalidMappingValueWhitespace => {
            ("a `:` needs a space after it", "write `key: value`")
        }
        Kind::TabNotAllowed
        | Kind::TabInBlockIndentation
        | Kind::TabAtBlockScalarStart
        | Kind::TabInIndentation
        | Kind::TabInPlainScalar
        | Kind::InvalidBlockEntryWhitespace => ("a tab cannot stand here", "use spaces"),
        Kind::CommentNotSeparated => ("a comment needs a space before its `#`", QUOTE),
        Kind::CommentInterceptedScalar => (
            "a comment cannot stand in the middle of a value",
            "check the indentation; text with ` #` in it needs quotes",
        ),
        Kind::InvalidBlockScalarHeader | Kind::ZeroBlockScalarIndent => (
            "text cannot follow `|` or `>` on the same line",
            "start it on the next line, indented",
        ),
        Kind::MissingAnchorOrAliasName => ("a `&` or `*` needs a name after it", QUOTE),
        Kind::UndeclaredTagHandle
        | Kind::InvalidGlobalTagCharacter
        | Kind::InvalidTagTerminator
        | Kind::MissingTagUri
        | Kind::UnclosedVerbatimTag
        | Kind::InvalidTagEscape => (
            "this `!` does not start a tag that YAML can read",
            "a tag such as `!!str` needs a space after it; if this is text, put it in quotes",
        ),
        Kind::InvalidDocumentEnd => {
            ("nothing can follow `...` on its line", "`...` ends a YAML document")
        }
        _ => ("YAML does not allow this here", QUOTE),
    }
}
