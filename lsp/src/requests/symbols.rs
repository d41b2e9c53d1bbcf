//! The outline of a document, and the search for a name in the workspace.

use lsp_types::{
    BaseSymbolInformation, DocumentSymbol, DocumentSymbolParams, DocumentSymbolResponse,
    SymbolInformation, SymbolKind, WorkspaceSymbolParams,
};
use toscope_base::{ItemKind, TypeKind};
use toscope_ide::Symbol;

use super::context::Context;
use crate::translator::Translator;

/// The client asks again at each key, so the best matches will do.
const MOST_FOUND: usize = 500;

pub fn of_document(
    context: &mut Context,
    params: DocumentSymbolParams,
) -> Option<DocumentSymbolResponse> {
    let served = context.serve(&params.text_document.uri)?;
    let symbols = toscope_ide::symbols(served.analysis.types.graph().unit(served.file)?);
    let translator = context.translator(&served);
    Some(if context.editor.capabilities.nested_symbols {
        DocumentSymbolResponse::DocumentSymbolList(nested(&translator, symbols))
    } else {
        let all = flattened(&symbols, None).into_iter();
        let all = all.filter_map(|(symbol, parent)| flat(&translator, symbol, parent));
        DocumentSymbolResponse::SymbolInformationList(all.collect())
    })
}

pub fn of_workspace(
    context: &mut Context,
    params: WorkspaceSymbolParams,
) -> Option<Vec<SymbolInformation>> {
    context.project.settle_all(context.editor);
    let (query, mut found) = (params.query.to_lowercase(), Vec::new());
    for folder in context.project.folders.values_mut() {
        let files = &mut folder.files;
        let units = files.loaded.iter().filter_map(|name| files.workspace.unit_alone(name));
        let symbols: Vec<_> = units.flat_map(|unit| toscope_ide::symbols(&unit)).collect();
        let matches = flattened(&symbols, None).into_iter();
        let matches = matches.filter_map(|it| Some((rank(&it.0.name, &query)?, it)));
        let mut matches: Vec<_> = matches.collect();
        matches.sort_by_key(|(rank, (symbol, _))| (*rank, &symbol.name, symbol.span));
        let translator = Translator::new(context.editor, files);
        let best = matches.into_iter().take(MOST_FOUND);
        found.extend(best.filter_map(|(rank, it)| Some((rank, flat(&translator, it.0, it.1)?))));
    }
    found.sort_by_cached_key(|(rank, it)| {
        let name = it.base_symbol_information.name.clone();
        (*rank, name, it.location.uri.0.clone(), it.location.range.start)
    });
    found.dedup();
    Some(found.into_iter().map(|(_, symbol)| symbol).take(MOST_FOUND).collect())
}

/// Lower is better. `None` unless `name` has the letters of `query` in their order.
fn rank(name: &str, query: &str) -> Option<(bool, usize)> {
    let name = name.to_lowercase();
    let mut letters = name.chars();
    let has_all = query.chars().all(|wanted| letters.any(|it| it == wanted));
    has_all.then(|| (!name.contains(query), name.len()))
}

fn flattened<'a>(all: &'a [Symbol], parent: Option<&'a str>) -> Vec<(&'a Symbol, Option<&'a str>)> {
    let with_children =
        |it: &'a Symbol| [(it, parent)].into_iter().chain(flattened(&it.children, Some(&it.name)));
    all.iter().flat_map(with_children).collect()
}

#[expect(deprecated, reason = "the field has to be given")]
fn flat(
    translator: &Translator,
    symbol: &Symbol,
    parent: Option<&str>,
) -> Option<SymbolInformation> {
    Some(SymbolInformation {
        deprecated: None,
        location: translator.location(symbol.name_span)?,
        base_symbol_information: BaseSymbolInformation {
            name: symbol.name.clone(),
            kind: kind(symbol.kind),
            tags: None,
            container_name: parent.map(Into::into),
        },
    })
}

#[expect(deprecated, reason = "the field has to be given")]
fn nested(translator: &Translator, symbols: Vec<Symbol>) -> Vec<DocumentSymbol> {
    let all = symbols.into_iter().map(|symbol| DocumentSymbol {
        name: symbol.name,
        detail: symbol.detail,
        kind: kind(symbol.kind),
        tags: None,
        deprecated: None,
        range: translator.range(symbol.span),
        selection_range: translator.range(symbol.name_span),
        children: Some(nested(translator, symbol.children)).filter(|it| !it.is_empty()),
    });
    all.collect()
}

fn kind(kind: ItemKind) -> SymbolKind {
    match kind {
        ItemKind::Type(TypeKind::Data) => SymbolKind::Struct,
        ItemKind::Type(TypeKind::Interface) | ItemKind::Interface => SymbolKind::Interface,
        ItemKind::Type(_) => SymbolKind::Class,
        ItemKind::Input => SymbolKind::Variable,
        ItemKind::Output => SymbolKind::Constant,
        ItemKind::Property | ItemKind::Attribute => SymbolKind::Property,
        ItemKind::Capability | ItemKind::Requirement => SymbolKind::Field,
        ItemKind::Operation | ItemKind::Step => SymbolKind::Method,
        ItemKind::Workflow => SymbolKind::Function,
        ItemKind::Group => SymbolKind::Namespace,
        ItemKind::Policy => SymbolKind::Event,
        _ => SymbolKind::Object,
    }
}
