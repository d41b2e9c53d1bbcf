//! What the word at a place stands for, where that is defined, and where else it is named.

use toscope_base::ItemKind;
use toscope_base::diagnostic::Report;
use toscope_base::sort::LeanSort;
use toscope_base::source::{FileId, Span};
use toscope_check::Analysis;
use toscope_edit::symbols::{Definition, Occurrence, Symbols, Usage};
use toscope_model::topology::Topology;
use toscope_model::types::TypeId;
use toscope_model::value::EvalBudget;
use toscope_model::workspace::{ImportTarget, Unit};
use toscope_syntax::keynames::{Container, DefinitionKind, Item, NameKind};
use toscope_syntax::keynames_of;
use toscope_yaml::{Name, Node};

use super::context::Context;
use super::grammar_position::{GrammarPosition, has_operations};
use super::results::{ImportLink, Reference, RenameRange};
use super::suggestion::Referent;
use super::syntax_path::SyntaxPath;

/// A word of the text, with its meaning.
pub(super) struct Word<'a> {
    pub syntax_path: SyntaxPath<'a>,
    /// Of the map for a key, and of the scalar itself otherwise.
    pub position: GrammarPosition<'a>,
    pub referent: Option<Referent>,
}

/// Where what is named at `offset` is defined, in any file. For an import, the start of its file.
pub fn definition(analysis: &Analysis, file: FileId, offset: u32) -> Option<Span> {
    let unit = analysis.types.graph().unit(file)?;
    with_word(analysis, unit, offset, |word| {
        let (node, context) = (word.syntax_path.end(), &word.position.context);
        let defined = match &word.referent {
            Some(Referent::Function) => context.function_definition(node.text()?),
            referent => referent.as_ref().and_then(|it| it.definition(&analysis.types)),
        };
        defined.or_else(|| imported(analysis, unit, node)).or_else(|| node.alias_target()?.anchor())
    })
}

/// The imports of `file` that have led to a file.
pub fn import_links(analysis: &Analysis, file: FileId) -> Vec<ImportLink> {
    let graph = analysis.types.graph();
    let imports = graph.unit(file).into_iter().flat_map(Unit::imports);
    let links = imports.filter_map(|(import, target)| {
        let ImportTarget::Unit(index) = target else { return None };
        let (span, target) = (import.file.as_ref()?.span(), graph.units[index].source.id());
        Some(ImportLink { span, target })
    });
    links.collect()
}

/// Each place in the user's files that names what is named at `offset`, in the order of the text.
pub fn references(analysis: &Analysis, file: FileId, offset: u32) -> Vec<Reference> {
    let (graph, symbols) = (analysis.types.graph(), symbols_at(analysis, file, offset));
    let mut found = match symbols.at(file, offset) {
        Some((occurrence, _)) => {
            let reference = |it: &Occurrence| Reference {
                span: it.name.span(),
                is_definition: it.usage == Usage::Definition,
            };
            let uses = symbols.uses(occurrence.symbol).map(reference);
            let own = uses.filter(|it| graph.unit(it.span.file).is_some_and(is_own));
            let span = symbols.definition(occurrence.symbol).name.span();
            own.chain([Reference { span, is_definition: true }]).collect()
        }
        None => other_references(analysis, file, offset).unwrap_or_default(),
    };
    found.lean_sort_by_key(|it| (graph.index_of(it.span.file), it.span.start, !it.is_definition));
    found.dedup_by_key(|it| it.span);
    found
}

/// `None` for a word that is no name of a template, a type, a member or the like.
pub fn prepare_rename(analysis: &Analysis, file: FileId, offset: u32) -> Option<RenameRange> {
    let symbols = symbols_at(analysis, file, offset);
    let (occurrence, span) = symbols.at(file, offset)?;
    Some(RenameRange { span, item: symbols.path(&analysis.types, occurrence.symbol) })
}

/// The table that has the word at `offset`, if any has.
fn symbols_at(analysis: &Analysis, file: FileId, offset: u32) -> Symbols {
    let (types, symbols) = (&analysis.types, Symbols::new(&analysis.types));
    let root = types.graph().unit(file).and_then(|it| it.document.root.as_ref());
    let word = root.and_then(|root| SyntaxPath::to(root, offset)?.end().text());
    match word.filter(|_| symbols.at(file, offset).is_none()) {
        // An operation is called with its interface before it.
        Some(word) => Symbols::of_members(types, &[word, word.rsplit('.').next().unwrap_or(word)]),
        None => symbols,
    }
}

pub(super) fn with_word<T>(
    analysis: &Analysis,
    unit: &Unit,
    offset: u32,
    answer: impl FnOnce(Word) -> Option<T>,
) -> Option<T> {
    let syntax_path = SyntaxPath::to(unit.document.root.as_ref()?, offset)?;
    let (own, symbols) = (own_topology(analysis, unit), Symbols::new(&analysis.types));
    let budget = &EvalBudget::default();
    let context =
        Context::new(&analysis.types, budget, unit, own.as_ref().unwrap_or(&analysis.topology));
    let mut word = Word::new(context, syntax_path);
    if let Some((occurrence, _)) = symbols.at(unit.source.id(), offset) {
        let context = &word.position.context;
        word.referent =
            Some(referent_of(context, symbols.definition(occurrence.symbol), occurrence));
    }
    answer(word)
}

/// `None` where the entry file's topology is the one that is meant.
pub(super) fn own_topology(analysis: &Analysis, unit: &Unit) -> Option<Topology> {
    let template =
        unit.template.topology.clone().filter(|_| unit.source.id() != analysis.entry().id())?;
    Some(Topology::new(template, unit.template.dialect, &analysis.types, &mut Report::default()))
}

fn imported(analysis: &Analysis, unit: &Unit, node: &Node) -> Option<Span> {
    let mut imports = unit.imports();
    let (_, target) =
        imports.find(|(it, _)| it.file.as_ref().is_some_and(|it| it.node().is_same(node)))?;
    let ImportTarget::Unit(index) = target else { return None };
    Some(analysis.types.graph().units[index].source.span(0..0))
}

/// Of what is no symbol, such as an artifact: each word with its text and its meaning.
fn other_references(analysis: &Analysis, file: FileId, offset: u32) -> Option<Vec<Reference>> {
    let graph = analysis.types.graph();
    let (text, referent) = with_word(analysis, graph.unit(file)?, offset, |word| {
        Some((word.syntax_path.end().text()?.to_owned(), word.referent?))
    })?;
    let definition = referent.definition(&analysis.types)?;
    let budget = &EvalBudget::default();
    let mut found = vec![Reference { span: definition, is_definition: true }];
    for unit in graph.units.iter().filter(|unit| is_own(unit)) {
        let syntax_paths =
            unit.document.root.iter().flat_map(|root| SyntaxPath::to_all(root, &text));
        let own = own_topology(analysis, unit);
        let context =
            Context::new(&analysis.types, budget, unit, own.as_ref().unwrap_or(&analysis.topology));
        for Word { syntax_path, referent: other, .. } in
            syntax_paths.map(|it| Word::new(context.clone(), it))
        {
            if let Some(other) =
                other.filter(|other| other.definition(&analysis.types) == Some(definition))
            {
                let span = syntax_path.end().span();
                found.push(Reference {
                    span,
                    is_definition: other.definition(&analysis.types) == Some(span),
                });
            }
        }
    }
    Some(found)
}

impl<'a> Word<'a> {
    fn new(context: Context<'a>, syntax_path: SyntaxPath<'a>) -> Self {
        let text = syntax_path.end().text().unwrap_or_default();
        let position = GrammarPosition::after(
            context,
            if syntax_path.at_key { syntax_path.above() } else { &syntax_path.steps },
        );
        let referent = if syntax_path.at_key {
            key_referent(&position, text)
        } else {
            position.scalars().find(text)
        };
        Self { syntax_path, position, referent }
    }
}

/// A key may be in a form that is read and not offered.
fn key_referent(position: &GrammarPosition, text: &str) -> Option<Referent> {
    let context = &position.context;
    position.keys(true).find(text).or_else(|| {
        match (position.shape.container, position.shape.item) {
            (Container::One, Item::Definition(definition_kind))
                if keynames_of(definition_kind, context.dialect()).is_keyname(text) =>
            {
                Some(Referent::Keyname(definition_kind))
            }
            (Container::One, Item::Definition(definition_kind))
                if has_operations(definition_kind) =>
            {
                context.names(NameKind::Operation).find(text)
            }
            (
                Container::One,
                Item::Definition(DefinitionKind::Parameter | DefinitionKind::Property),
            ) => context.functions().find(text),
            _ => None,
        }
    })
}

fn referent_of(context: &Context, definition: &Definition, occurrence: &Occurrence) -> Referent {
    let (types, Definition { kind, name, ty, .. }) = (context.types, definition);
    let parameter = |name_kind| context.names(name_kind).find(name);
    let referent = match kind {
        // Of several copies of a type, the one that this file sees.
        ItemKind::Type(kind) => types.lookup(*kind, &occurrence.name).or(*ty).map(Referent::Type),
        ItemKind::Input if occurrence.usage != Usage::Inline => parameter(NameKind::Input),
        ItemKind::Output => parameter(NameKind::Output),
        _ => None,
    };
    referent
        .unwrap_or_else(|| Referent::Item(*kind, name.clone(), type_of_item(context, *kind, name)))
}

fn type_of_item(context: &Context, kind: ItemKind, name: &Name) -> Option<TypeId> {
    let definition_kind = match kind {
        ItemKind::Node => DefinitionKind::Node,
        ItemKind::RelationshipTemplate => DefinitionKind::RelationshipTemplate,
        ItemKind::Group => DefinitionKind::Group,
        ItemKind::Policy => DefinitionKind::Policy,
        _ => return None,
    };
    Some(context.scope().type_of(context.entity(definition_kind, name)?))
}

fn is_own(unit: &Unit) -> bool {
    !unit.is_from_profile()
}
