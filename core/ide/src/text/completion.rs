//! Lists what may be typed at the cursor, from a copy of the text in which its line is repaired.

use rustc_hash::FxHashSet;
use toscope_base::diagnostic::Report;
use toscope_base::sort::LeanSort;
use toscope_base::source::FileId;
use toscope_check::Analysis;
use toscope_model::topology::Topology;
use toscope_model::types::Types;
use toscope_model::value::EvalBudget;
use toscope_syntax::keynames::{Container, DefinitionKind, Item};
use toscope_yaml::Node;

use super::context::Context;
use super::grammar_position::{GrammarPosition, ValueLayout};
use super::insertion::{InsertAs, Inserter};
use super::repair::{CursorWord, LineRepair, MARKER};
use super::results::{CompletionItem, Completions};
use super::suggestion::{Referent, Suggestion, Suggestions};
use super::syntax_path::{SyntaxPath, steps_from};

/// What may be typed at `offset`, whether or not the YAML can be read. `files` are the paths
/// that an import could name. `None` where there is nothing to suggest.
pub fn completion(
    analysis: &Analysis,
    file: FileId,
    offset: u32,
    files: &[String],
) -> Option<Completions> {
    let source = &analysis.types.graph().unit(file)?.source;
    let cursor_word = CursorWord::at(source, offset as usize)?;
    let (types, repair) = repaired(&analysis.types, &cursor_word)?;
    let unit = types.graph().unit(file)?;
    let root = unit.document.root.as_ref()?;
    let syntax_path = SyntaxPath::to_all(root, MARKER).into_iter().next()?;
    let template = types.graph().topology_of(unit);
    let topology = Topology::new(template, unit.template.dialect, &types, &mut Report::default());
    let budget = &EvalBudget::default();
    let context = Context { files, ..Context::new(&types, budget, unit, &topology) };
    let inserter = Inserter::new(&unit.source, root, &cursor_word, &syntax_path, repair.adds_dash);
    let mut list = CompletionBuilder {
        completions: Completions {
            span: source.span(cursor_word.word.clone()),
            items: Vec::new(),
            open: false,
            synonyms: Vec::new(),
        },
        taken: FxHashSet::from_iter([MARKER.into()]),
        inserter,
    };
    if let Some(names) = context.names_in_policy(MARKER) {
        list.at_name_in_policy(context, &syntax_path, names);
    } else if syntax_path.at_key {
        list.at_key(
            GrammarPosition::after(context, syntax_path.above()),
            &syntax_path,
            &cursor_word,
        );
    } else {
        list.at_value(
            GrammarPosition::after(context, &syntax_path.steps),
            &syntax_path,
            &cursor_word,
        );
    }
    let mut completions = list.completions;
    completions.items.lean_sort_by_key(|item| !item.required);
    (!completions.items.is_empty()).then_some(completions)
}

/// The first repair that makes the file readable. With an error elsewhere none does, and the
/// likeliest serves.
fn repaired(types: &Types, cursor_word: &CursorWord) -> Option<(Types, LineRepair)> {
    let mut first = None;
    for repair in cursor_word.repairs() {
        let reread = types.with_patches(std::slice::from_ref(&repair.patch));
        if reread.graph().unit(repair.patch.span.file)?.document.readable {
            return Some((reread, repair));
        }
        first.get_or_insert((reread, repair));
    }
    first
}

struct CompletionBuilder<'a> {
    completions: Completions,
    /// What is listed already, or written beside the cursor.
    taken: FxHashSet<String>,
    inserter: Inserter<'a>,
}

impl CompletionBuilder<'_> {
    /// `position` is that of the map. A word alone on its line may also become a scalar or an item.
    fn at_key(
        &mut self,
        mut position: GrammarPosition,
        syntax_path: &SyntaxPath,
        cursor_word: &CursorWord,
    ) {
        let map = syntax_path.last().collection;
        let is_only_key = map.entries().is_some_and(|entries| entries.len() == 1);
        let is_alone = is_only_key && cursor_word.starts_line() && !cursor_word.has_colon();
        let list = syntax_path
            .above()
            .last()
            .filter(|step| step.key.is_none())
            .map(|step| step.collection);
        if is_alone
            && list.is_none()
            && !map.is_flow()
            && matches!(position.layout(), ValueLayout::List | ValueLayout::Brackets)
        {
            self.inserter.add_dash();
            position = position.item(&[], None);
        }
        if is_alone && (list.is_some() || self.inserter.adds_dash()) {
            list.inspect(|list| self.take_items(&position, list));
            self.add(&position, position.scalars(), InsertAs::Scalar);
        }
        let keys = map.entries().unwrap_or_default().iter().filter_map(|entry| entry.key.text());
        self.taken.extend(keys.map(Into::into));
        // An item of such a list has just one name.
        if matches!(position.shape.container, Container::Map(_)) && !is_only_key && list.is_some() {
            return;
        }
        self.add(&position, position.keys(is_only_key), InsertAs::Key);
    }

    fn at_value(
        &mut self,
        position: GrammarPosition,
        syntax_path: &SyntaxPath,
        cursor_word: &CursorWord,
    ) {
        let last = syntax_path.last();
        if last.key.is_none() {
            self.take_items(&position, last.collection);
        }
        let is_value = position.shape.container == Container::One
            && matches!(position.shape.item, Item::Value | Item::Constraint);
        if is_value && let Some(number) = number_before_unit(cursor_word.typed) {
            let units = position.context.units();
            if !units.all.is_empty() {
                self.completions.span.start += number.len() as u32;

                self.add(&position, units, InsertAs::Unit { needs_space: !number.ends_with(' ') });
                return;
            }
        }
        if position.layout() == ValueLayout::Brackets && position.shape.item != Item::Value
            || position.shape.container == Container::List
        {
            let item = position.item(&[], None);
            return self.add(&item, item.scalars(), InsertAs::FirstItem);
        }
        self.add(&position, position.scalars(), InsertAs::Scalar);
        if position.shape.container == Container::One
            && !cursor_word.is_quoted()
            && takes_calls(&position)
        {
            self.add(&position, position.context.functions(), InsertAs::Call);
        }
    }

    fn at_name_in_policy(
        &mut self,
        context: Context,
        syntax_path: &SyntaxPath,
        names: Suggestions,
    ) {
        if syntax_path.at_key {
            let entries = syntax_path.last().collection.entries().unwrap_or_default();
            self.taken.extend(entries.iter().filter_map(|it| it.key.text()).map(Into::into));
            return self.add(
                &GrammarPosition::after(context, syntax_path.above()),
                names,
                InsertAs::Key,
            );
        }
        let position = GrammarPosition::after(context, &syntax_path.steps);
        let is_list = matches!(position.layout(), ValueLayout::List | ValueLayout::Brackets);
        self.add(&position, names, if is_list { InsertAs::FirstItem } else { InsertAs::Scalar });
    }

    /// A list of names has each once.
    fn take_items(&mut self, position: &GrammarPosition, list: &Node) {
        if matches!(position.shape.item, Item::Name(_) | Item::Definition(DefinitionKind::Import)) {
            self.taken
                .extend(steps_from(list).filter_map(|step| step.value.text()).map(Into::into));
        }
    }

    fn add(&mut self, position: &GrammarPosition, suggestions: Suggestions, insert_as: InsertAs) {
        self.completions.open |= suggestions.is_open;
        self.completions.synonyms.extend(suggestions.synonyms);
        for suggestion in suggestions.all {
            if !suggestion.label.contains(MARKER) && self.taken.insert(suggestion.label.clone()) {
                self.completions.items.push(self.item(position, suggestion, insert_as));
            }
        }
    }

    fn item(
        &self,
        position: &GrammarPosition,
        suggestion: Suggestion,
        insert_as: InsertAs,
    ) -> CompletionItem {
        let context = &position.context;
        let body = || {
            let key = context.name(&suggestion.label);
            let key_position = match suggestion.referent {
                Referent::Function => {
                    GrammarPosition { shape: Item::Expression.into(), ..position.clone() }
                }
                _ => position.clone(),
            };
            key.map_or(ValueLayout::Scalar, |key| key_position.under(&key, None).layout())
        };
        let (before, after) = self.inserter.text(&suggestion, insert_as, &body);
        CompletionItem {
            kind: suggestion.referent.kind(),
            detail: suggestion.referent.detail(context.types),
            description: suggestion.referent.description(context, &suggestion.label),
            required: suggestion.required,
            label: suggestion.label,
            before,
            after,
        }
    }
}

/// Among the arguments that are names, a call would only be in the way.
fn takes_calls(position: &GrammarPosition) -> bool {
    match position.shape.item {
        Item::Value | Item::Expression => true,
        Item::Arguments(function) => position.earlier.is_some() && !function.takes_names(),
        _ => false,
    }
}

/// The number that `typed` starts with, and the spaces after it.
fn number_before_unit(typed: &str) -> Option<&str> {
    let number = typed.trim_end_matches(char::is_alphabetic);
    number.trim_end().parse::<f64>().is_ok().then_some(number)
}
