//! Works out which scalars change, so that each reference follows and no other value does.

use rustc_hash::FxHashMap;
use toscope_base::sort::LeanSort;
use toscope_base::source::{Patch, Span};
use toscope_model::workspace::Unit;
use toscope_yaml::patch::quoting::{can_be_plain, could_change_type, double_quoted, single_quoted};
use toscope_yaml::{Entry, Node, ScalarStyle};

use super::renaming::Renaming;
use crate::symbols::SNIPPETS;

#[derive(Default)]
pub(super) struct Rewrite {
    /// In the order of the text.
    pub patches: Vec<Patch>,
    /// What each scalar or alias that changes is to say, by its present place.
    pub texts: FxHashMap<Span, String>,
    /// A reference inside an anchored collection that also serves as something else.
    pub shared: Option<Span>,
}

/// A scalar or an alias of one, where it is written.
struct WrittenScalar<'n> {
    node: &'n Node,
    in_flow: bool,
    /// At how many places it counts, once aliases of collections are followed.
    uses: usize,
}

impl Renaming<'_> {
    pub fn rewrite(self) -> Rewrite {
        let mut rewrite = Rewrite::default();
        let mut references = FxHashMap::<Span, usize>::default();
        let mut scalars = FxHashMap::<usize, String>::default();
        for occurrence in self.symbols.uses(self.id) {
            let mut text = occurrence.name.as_str().to_owned();
            text.replace_range(occurrence.part.clone(), self.new_name);
            *references.entry(occurrence.name.span()).or_default() += 1;
            scalars.insert(occurrence.name.node().identity(), text);
        }
        for unit in &self.types.graph().units {
            if references.keys().any(|span| span.file == unit.source.id()) {
                rewrite_file(unit, &scalars, &references, &mut rewrite);
            }
        }
        rewrite.patches.lean_sort_by_key(|patch| patch.span);
        rewrite
    }
}

/// `scalars` has the new text of each scalar that is, or has an alias that is, among `references`.
fn rewrite_file(
    unit: &Unit,
    scalars: &FxHashMap<usize, String>,
    references: &FxHashMap<Span, usize>,
    rewrite: &mut Rewrite,
) {
    let Some(root) = &unit.document.root else { return };
    let mut finder = ScalarFinder { scalars, found: FxHashMap::default() };
    for Entry { key, value } in root.entries().unwrap_or_default() {
        finder.visit(value, root.is_flow(), key.text() != Some(SNIPPETS));
    }
    let found = finder.found;
    // An anchored scalar keeps its text where that is a value of its own.
    let changes = |scalar: &Node| {
        let is_idle = found.get(&scalar.span()).is_none_or(|it| it.uses == 0);
        is_idle || references.contains_key(&scalar.span())
    };
    let is_json = root.is_flow();
    for (&span, written) in &found {
        let scalar = written.node.alias_target().unwrap_or(written.node);
        let (old, new) = (scalar.text().unwrap_or_default(), &scalars[&scalar.identity()]);
        let follows = references.contains_key(&span) || written.uses == 0 && changes(scalar);
        if follows {
            rewrite.texts.insert(span, new.clone());
        }
        let mut write = |place: &Node, text: &str, in_flow: bool| {
            let text = quoted_like(scalar, text, in_flow, is_json);
            rewrite.patches.push(Patch { span: place.span(), text });
        };
        match (written.node.alias_target(), follows) {
            (None, true) => write(scalar, new, written.in_flow),
            (Some(_), true) if !changes(scalar) => write(written.node, new, written.in_flow),
            (Some(_), false) if changes(scalar) => write(written.node, old, written.in_flow),
            // Only an alias reaches it, as a key of the same name hides it where it is merged.
            (Some(_), true) if !found.contains_key(&scalar.span()) => write(scalar, new, true),
            _ => {}
        }
        if references.get(&span).is_some_and(|&count| count < written.uses) {
            rewrite.shared = Some(rewrite.shared.map_or(span, |other| other.min(span)));
        }
    }
    rewrite.patches.lean_sort_by_key(|patch| patch.span);
    rewrite.patches.dedup_by_key(|patch| patch.span);
}

/// Finds each place where one of the scalars, or an alias of it, is written.
struct ScalarFinder<'n> {
    scalars: &'n FxHashMap<usize, String>,
    found: FxHashMap<Span, WrittenScalar<'n>>,
}

impl<'n> ScalarFinder<'n> {
    fn visit(&mut self, node: &'n Node, in_flow: bool, counts: bool) {
        if self.scalars.contains_key(&node.identity()) {
            let written =
                self.found.entry(node.span()).or_insert(WrittenScalar { node, in_flow, uses: 0 });
            written.uses += usize::from(counts);
            // A merge may bring an entry from brackets into a block.
            written.in_flow |= in_flow;
        }
        let collection = node.alias_target().unwrap_or(node);
        let in_flow = collection.is_flow();
        node.items().unwrap_or_default().iter().for_each(|item| self.visit(item, in_flow, counts));
        for Entry { key, value } in node.entries().unwrap_or_default() {
            self.visit(key, in_flow, counts);
            self.visit(value, in_flow, counts);
        }
    }
}

/// `text` in the quotes of `old`. Quotes that only the old text needed go with it, so that
/// renaming back restores the bytes.
fn quoted_like(old: &Node, text: &str, in_flow: bool, is_json: bool) -> String {
    // Nodes are often called `x` and `y`, and the usual readers take no lone letter for a boolean.
    let is_letter = |text: &str| text.len() == 1 && text.starts_with(char::is_alphabetic);
    let needs_quotes =
        |text: &str| !can_be_plain(text, in_flow) || could_change_type(text) && !is_letter(text);
    let old_text = old.text().unwrap_or_default();
    let style = old.scalar().map_or(ScalarStyle::Plain, |scalar| scalar.style);
    let was_quoted = matches!(style, ScalarStyle::SingleQuoted | ScalarStyle::DoubleQuoted);
    let keeps_quotes = was_quoted && (is_json || !needs_quotes(old_text));
    let is_unchanged =
        style == ScalarStyle::Plain && text == old_text && can_be_plain(text, in_flow);
    if is_unchanged || !keeps_quotes && !needs_quotes(text) {
        return text.into();
    }
    let single = single_quoted(text).filter(|_| style == ScalarStyle::SingleQuoted);
    single.unwrap_or_else(|| double_quoted(text))
}
