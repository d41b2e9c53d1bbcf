//! Carries a rename into all templates that read the renamed item.

use std::collections::BTreeMap;

use indexmap::IndexSet;
use toscope_base::source::{Patch, Span};
use toscope_base::{ItemKind, ItemPath};
use toscope_check::Analysis;

use super::intent::Rename;
use super::renaming::Renaming;
use super::subject::{find, renamable, symbols_for};
use crate::edit::Edit;
use crate::refusal::Refusal;
use crate::symbols::{SymbolId, Symbols, Usage};
use crate::views::follow_rename;

/// A rename that has been worked out for some analyses of one workspace. It is refused as a whole
/// if one of them refuses.
pub struct ProjectRename {
    kind: ItemKind,
    intent: Rename,
    /// The keys that define the item.
    definitions: IndexSet<Span>,
    patches: BTreeMap<Span, String>,
    cautions: IndexSet<String>,
}

impl ProjectRename {
    /// Starts with the analysis in whose terms `intent` names the item.
    pub fn within(analysis: &Analysis, intent: &Rename) -> Result<Self, Refusal> {
        let (types, Rename { item, new_name }) = (&analysis.types, intent);
        let (kind, name) = renamable(item)?;
        let symbols = &symbols_for(types, item, new_name);
        let id = find(types, Some(&analysis.topology), symbols, item).ok_or_else(|| {
            let known = symbols.peers(types, item).map(|id| symbols.definition(id).name.as_str());
            Refusal::unknown(
                &format!("there is no {kind}"),
                name,
                known.filter(|it| it != new_name),
            )
        })?;
        let (definitions, patches, cautions) = Default::default();
        let mut this = Self { kind, intent: intent.clone(), definitions, patches, cautions };
        this.add(analysis, symbols, id)?;
        Ok(this)
    }

    /// Where the item is defined. Only an analysis that reads one of these files can name it.
    pub fn definitions(&self) -> impl Iterator<Item = Span> {
        self.definitions.iter().copied()
    }

    /// Adds what `analysis` says of the item, if it knows it.
    pub fn follow(&mut self, analysis: &Analysis) -> Result<(), Refusal> {
        let is_read = |place: &Span| analysis.types.graph().unit(place.file).is_some();
        if !self.definitions.iter().any(is_read) {
            return Ok(());
        }
        let symbols = symbols_for(&analysis.types, &self.intent.item, &self.intent.new_name);
        let id =
            self.definitions().filter(is_read).find_map(|it| symbols.defined_at(it, self.kind));
        id.map_or(Ok(()), |id| self.add(analysis, &symbols, id))
    }

    /// Whether what `analysis` calls `item` is among what is renamed.
    pub fn covers(&self, analysis: &Analysis, item: &ItemPath) -> bool {
        let symbols = symbols_for(&analysis.types, item, &self.intent.new_name);
        let id = find(&analysis.types, Some(&analysis.topology), &symbols, item);
        id.is_some_and(|id| self.definitions.contains(&symbols.definition(id).name.span()))
    }

    pub fn finish(self) -> Edit {
        let patches = self.patches.into_iter().map(|(span, text)| Patch { span, text }).collect();
        let caution = Vec::from_iter(self.cautions).join("; ");
        Edit { patches, caution: Some(caution).filter(|it| !it.is_empty()) }
    }

    fn add(&mut self, analysis: &Analysis, symbols: &Symbols, id: SymbolId) -> Result<(), Refusal> {
        let renaming =
            Renaming { types: &analysis.types, symbols, id, new_name: &self.intent.new_name };
        let definitions =
            symbols.uses(id).filter(|it| matches!(it.usage, Usage::Definition | Usage::Override));
        self.definitions.extend(definitions.map(|it| it.name.span()));
        if renaming.new_name == renaming.definition().name.as_str() {
            return Ok(());
        }
        renaming.check()?;
        let rewrite = renaming.rewrite();
        renaming.read_back(&rewrite)?;
        self.cautions.extend(renaming.cautions(&rewrite));
        let in_views = follow_rename(analysis, &renaming.item(), renaming.new_name);
        let patches = rewrite.patches.into_iter().chain(in_views);
        self.patches.extend(patches.map(|it| (it.span, it.text)));
        Ok(())
    }
}
