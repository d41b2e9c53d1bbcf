//! Builds the tree from the parser's events: aliases and limits.

mod keys;

use std::ops::Range;

use granit_parser::{
    ErrorKind, Event, Parser, ScalarStyle as EventStyle, ScanError, Span as EventSpan,
    StructureStyle, Tag,
};
use rustc_hash::FxHashMap;

pub(crate) use keys::has_duplicates;

use crate::scalar::Scalar;
use crate::scalar::ScalarStyle;
use crate::scalar::ScalarType;
use crate::scalar::plain_type;
use crate::tree::Entry;
use crate::tree::Extras;
use crate::tree::Kind;
use crate::tree::Node;
use toscope_base::diagnostic::Diagnostic;
use toscope_base::diagnostic::Rule;
use toscope_base::diagnostic::closest;
use toscope_base::diagnostic::excerpt;
use toscope_base::limits;
use toscope_base::source::SourceFile;
use toscope_base::source::Span;

pub(crate) struct Loaded {
    /// After a syntax error or past a limit, what was read before it.
    pub root: Option<Node>,
    pub diagnostics: Vec<Diagnostic>,
    pub failure: Option<Failure>,
}

pub(crate) enum Failure {
    Syntax(ScanError),
    Explained(Box<Diagnostic>),
}

/// Gives the place in the file of a range of the text that is read.
type Origin<'a> = &'a dyn Fn(Range<usize>) -> Range<usize>;

/// Reads `text`, which is the text of `file` or a repaired copy of it.
pub(crate) fn load(file: &SourceFile, text: &str, origin: Origin) -> Loaded {
    let mut loader = Loader {
        file,
        text,
        origin,
        open: Vec::new(),
        children: Vec::new(),
        anchors: FxHashMap::default(),
        anchor_names: Vec::new(),
        values: 0,
        aliased: Extent::default(),
        bad_alias: None,
        root: None,
        diagnostics: Vec::new(),
    };
    let stop = loader.run().err();
    let failure = stop.or(loader.bad_alias.take().map(|cause| Failure::Explained(cause.into())));
    while !loader.open.is_empty() {
        loader.close(None);
    }
    Loaded { root: loader.root, diagnostics: loader.diagnostics, failure }
}

struct Loader<'a> {
    file: &'a SourceFile,
    text: &'a str,
    origin: Origin<'a>,
    open: Vec<Collection>,
    /// The finished children of all open collections.
    children: Vec<Node>,
    anchors: FxHashMap<usize, (Node, Extent)>,
    anchor_names: Vec<&'a str>,
    /// How many have been read.
    values: usize,
    /// What the aliases so far stand for.
    aliased: Extent,
    /// The first alias that stands for nothing. Reading goes on after it.
    bad_alias: Option<Diagnostic>,
    root: Option<Node>,
    diagnostics: Vec<Diagnostic>,
}

struct Collection {
    mapping: bool,
    flow: bool,
    start: usize,
    first_child: usize,
    anchor_id: usize,
    extras: Option<Box<Extras>>,
    extent: Extent,
}

/// The size of a node with its aliases expanded.
#[derive(Clone, Copy, Default)]
struct Extent {
    nodes: usize,
    bytes: usize,
    depth: usize,
}

const LEAF: Extent = Extent { nodes: 1, bytes: 0, depth: 0 };

impl Loader<'_> {
    fn run(&mut self) -> Result<(), Failure> {
        let options = granit_parser::options! {
            emit_unresolved_aliases: true,
            emit_anchor_events: true,
        };
        let mut events = Parser::new_from_str_with_options(self.text, options);
        while let Some(next) = events.next() {
            let (event, at) = next.map_err(|error| self.failure(error))?;
            let range = at.byte_range().unwrap_or_default();
            if self.root.is_some() && self.open.is_empty() && event.is_node() {
                if matches!(&event, Event::Scalar { style, .. } if is_omitted(*style)) {
                    continue;
                }
                self.extra_document(range.start);
                break;
            }
            self.values += usize::from(event.is_node());
            if self.values > limits::VALUES {
                let message = "the file has more keys and values than the limit of 4,000,000";
                return Err(exceeded(self.span(range), message.into()));
            }
            let anchor_id = event.anchor_id().unwrap_or(0);
            // An anchor's own event follows that of its node.
            let anchor = (anchor_id != 0).then(|| events.next()?.ok()?.1.byte_range()).flatten();
            let extras = self.extras(anchor, &at);
            match event {
                Event::Scalar { value, style, tag, .. } => {
                    if is_omitted(style) && self.open.is_empty() {
                        continue;
                    }
                    let span = self.span(self.scalar_range(style, &at, extras.is_some()));
                    let extent = Extent { bytes: value.len(), ..LEAF };
                    let text = if is_omitted(style) { "".into() } else { value.into() };
                    let kind = Kind::Scalar(scalar(text, style, tag.as_deref()));
                    self.finish(Node::new(span, kind, extras), anchor_id, extent);
                }
                Event::SequenceStart { style, .. } | Event::MappingStart { style, .. } => {
                    self.check_depth(1, range.clone())?;
                    self.open.push(Collection {
                        mapping: matches!(event, Event::MappingStart { .. }),
                        flow: style == StructureStyle::Flow,
                        start: range.start,
                        first_child: self.children.len(),
                        anchor_id,
                        extras,
                        extent: Extent { depth: 1, ..LEAF },
                    });
                }
                Event::SequenceEnd { .. } | Event::MappingEnd { .. } => self.close(Some(range)),
                Event::Alias { anchor_id, .. } => self.alias(anchor_id, range)?,
                Event::UnresolvedAlias { name, .. } => {
                    self.skip_alias(range.clone(), |loader| loader.unknown_anchor(&name, range));
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn extras(&mut self, anchor: Option<Range<usize>>, at: &EventSpan) -> Option<Box<Extras>> {
        let tag = at.tag_span().and_then(|tag| tag.byte_range());
        if anchor.is_none() && tag.is_none() {
            return None;
        }
        let text = self.text;
        self.anchor_names.extend(anchor.as_ref().and_then(|at| text.get(at.start + 1..at.end)));
        let span = |range| self.span(range);
        Some(Box::new(Extras { anchor: anchor.map(span), tag: tag.map(span), ..Extras::default() }))
    }

    fn scalar_range(
        &self,
        style: EventStyle,
        at: &EventSpan,
        has_properties: bool,
    ) -> Range<usize> {
        let range = at.byte_range().unwrap_or_default();
        match style {
            EventStyle::Literal { syntax: Some(syntax), .. }
            | EventStyle::Folded { syntax: Some(syntax), .. } => {
                let header = syntax.header_byte_range(at).unwrap_or(range.start..range.start);
                let content = &self.text[range.clone()];
                let body = content.trim_end_matches([' ', '\t', '\r', '\n']).len();
                if body == 0 {
                    return header;
                }
                // Blanks at the end of the last line are content.
                let blanks = content[body..].find(['\r', '\n']).unwrap_or(content.len() - body);
                header.start..range.start + body + blanks
            }
            _ if is_omitted(style) => {
                let after_colon = !has_properties && self.text[range.start..].starts_with(':');
                let at = range.start + usize::from(after_colon && self.expects_value());
                at..at
            }
            _ => range,
        }
    }

    fn expects_value(&self) -> bool {
        let open = self.open.last();
        open.is_some_and(|open| open.mapping && (self.children.len() - open.first_child) % 2 == 1)
    }

    fn alias(&mut self, anchor_id: usize, range: Range<usize>) -> Result<(), Failure> {
        let span = self.span(range.clone());
        let Some((target, extent)) = self.anchors.get(&anchor_id).cloned() else {
            let name = excerpt(&self.text[range.clone()], 60);
            let message = format!("`{name}` stands inside the value that it refers to");
            self.skip_alias(range, |_| Diagnostic::error(Rule::YamlSyntax, span, message));
            return Ok(());
        };
        self.check_depth(extent.depth, range)?;
        self.aliased.nodes += extent.nodes;
        self.aliased.bytes += extent.bytes;
        let too_many = self.aliased.nodes > limits::ALIAS_NODES;
        if too_many || self.aliased.bytes > limits::ALIAS_BYTES {
            let limit = if too_many { "1,000,000 values" } else { "100 MB of text" };
            let message =
                format!("the aliases of this file expand to more than the limit of {limit}");
            return Err(exceeded(span, message));
        }
        self.finish(Node::new(span, Kind::Alias(target), None), 0, extent);
        Ok(())
    }

    /// Puts null in the place of an alias that stands for nothing.
    fn skip_alias(&mut self, range: Range<usize>, cause: impl FnOnce(&Self) -> Diagnostic) {
        if self.bad_alias.is_none() {
            self.bad_alias = Some(cause(self));
        }
        let null = Scalar { text: "".into(), style: ScalarStyle::Plain, ty: ScalarType::Null };
        self.finish(Node::new(self.span(range), Kind::Scalar(null), None), 0, LEAF);
    }

    /// Ends the innermost collection. `end` is `None` when reading has failed inside it.
    fn close(&mut self, end: Option<Range<usize>>) {
        let Some(Collection { mapping, flow, start, first_child, anchor_id, mut extras, extent }) =
            self.open.pop()
        else {
            return;
        };
        let children = &self.children[first_child..];
        // A block collection's end event comes after the comments that follow it, and a lone
        // pair in brackets has no closing bracket.
        let end = match end {
            Some(bracket) if flow && !bracket.is_empty() => Some(self.span(bracket)),
            _ => children.last().map(Node::span),
        };
        let start = if mapping || flow { start } else { self.first_dash(start) };
        let start = self.span(start..start + 1);
        let span = Span { end: end.map_or(0, |end| end.end).max(start.start), ..start };
        let mut children = self.children.drain(first_child..);
        let kind = if mapping {
            let mut written = Vec::with_capacity(children.len() / 2);
            while let (Some(key), Some(value)) = (children.next(), children.next()) {
                written.push(Entry { key, value });
            }
            drop(children);
            let entries = match self.effective_entries(&written) {
                Some(effective) => {
                    extras.get_or_insert_default().written = Some(written.into());
                    effective
                }
                None => written,
            };
            Kind::Mapping { entries: entries.into(), flow }
        } else {
            Kind::Sequence { items: children.collect(), flow }
        };
        self.finish(Node::new(span, kind, extras), anchor_id, extent);
    }

    /// The start event of a list that is not indented under its key comes after the dash.
    fn first_dash(&self, start: usize) -> usize {
        let line_start = self.text[..start].rfind(['\n', '\r']).map_or(0, |at| at + 1);
        let before = self.text[line_start..start].trim_start_matches(' ');
        let under_key = self.open.last().is_some_and(|open| open.mapping);
        if under_key && before.starts_with('-') { start - before.len() } else { start }
    }

    fn finish(&mut self, node: Node, anchor_id: usize, extent: Extent) {
        if anchor_id != 0 {
            self.anchors.insert(anchor_id, (node.clone(), extent));
        }
        match self.open.last_mut() {
            Some(parent) => {
                parent.extent.nodes += extent.nodes;
                parent.extent.bytes += extent.bytes;
                parent.extent.depth = parent.extent.depth.max(extent.depth + 1);
                self.children.push(node);
            }
            None => self.root = Some(node),
        }
    }

    fn unknown_anchor(&self, name: &str, range: Range<usize>) -> Diagnostic {
        let span = self.span(range.clone());
        let message = format!("no anchor `&{}` comes before this alias", excerpt(name, 60));
        let error = Diagnostic::error(Rule::UnknownAnchor, span, message);
        let later = self.text[range.end..].find(&format!("&{name}")).map(|at| range.end + at);

        match (later, closest(name, self.anchor_names.iter().copied())) {
            (Some(at), _) => error.hint_at(
                self.span(at..at + name.len() + 1),
                "the anchor comes later; move it above its first use",
            ),
            (None, Some(meant)) => error.hint(format!("did you mean `*{meant}`?")).fix(
                format!("Change to `*{meant}`"),
                span,
                format!("*{meant}"),
            ),
            (None, None) => error
                .hint("if this is text that starts with `*`, put it in quotes")
                .fix("Put it in quotes", span, format!("'*{}'", name.replace('\'', "''"))),
        }
    }

    fn extra_document(&mut self, start: usize) {
        let end = self.text[start..].find(['\r', '\n']).map_or(self.text.len(), |at| start + at);
        let message = "a second YAML document starts here, and only the first is read";
        self.diagnostics.push(
            Diagnostic::error(Rule::ExtraDocument, self.span(start..end), message)
                .hint("remove the `---` or `...` above, or give each document a file of its own"),
        );
    }

    fn span(&self, range: Range<usize>) -> Span {
        self.file.span((self.origin)(range))
    }

    fn check_depth(&self, more: usize, range: Range<usize>) -> Result<(), Failure> {
        if self.open.len() + more > limits::NESTING {
            return Err(too_deep(self.span(range)));
        }
        Ok(())
    }

    fn failure(&self, error: ScanError) -> Failure {
        if *error.kind() == ErrorKind::RecursionLimitExceeded {
            let at = error.marker().byte_offset().unwrap_or_default();
            return too_deep(self.span(at..at));
        }
        Failure::Syntax(error)
    }
}

fn too_deep(span: Span) -> Failure {
    exceeded(span, format!("values are nested deeper than the limit of {}", limits::NESTING))
}

fn exceeded(span: Span, message: String) -> Failure {
    Failure::Explained(Diagnostic::error(Rule::LimitExceeded, span, message).into())
}

fn is_omitted(style: EventStyle) -> bool {
    matches!(style, EventStyle::Plain { implicit: true, .. })
}

fn scalar(text: Box<str>, style: EventStyle, tag: Option<&Tag>) -> Scalar {
    let style = match style {
        EventStyle::SingleQuoted { .. } => ScalarStyle::SingleQuoted,
        EventStyle::DoubleQuoted { .. } => ScalarStyle::DoubleQuoted,
        EventStyle::Literal { .. } => ScalarStyle::Literal,
        EventStyle::Folded { .. } => ScalarStyle::Folded,
        _ => ScalarStyle::Plain,
    };
    let ty = match tag.map(|tag| tag.core_suffix().unwrap_or("str")) {
        None if style == ScalarStyle::Plain => plain_type(&text),
        Some("float") if plain_type(&text) == ScalarType::Integer => ScalarType::Float,
        Some("null" | "bool" | "int" | "float") => plain_type(&text),
        _ => ScalarType::String,
    };
    Scalar { text, style, ty }
}
