//! Lists what may be typed at the cursor, from a copy of the text in which its line is mended.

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

use super::answers::{Completion, Completions};
use super::context::Context;
use super::insertion::{Inserter, Position};
use super::mend::{MARKER, Mending, Typing};
use super::site::{Body, Site};
use super::subject::{Offer, Offers, Subject};
use super::trail::{Trail, steps_from};

/// What may be typed at `offset`, whether or not the YAML can be read. `files` are the paths
/// that an import could name. `None` where there is nothing to offer.
pub fn complete(
    analysis: &Analysis,
    file: FileId,
    offset: u32,
    files: &[String],
) -> Option<Completions> {
    let source = &analysis.types.graph().unit(file)?.source;
    let typing = Typing::at(source, offset as usize)?;
    let (types, mending) = mended(&analysis.types, &typing)?;
    let unit = types.graph().unit(file)?;
    let root = unit.document.root.as_ref()?;
    let trail = Trail::to_all(root, MARKER).into_iter().next()?;
    let template = unit.template.topology.clone().unwrap_or_default();
    let topology = Topology::new(template, unit.template.dialect, &types, &mut Report::default());
    let budget = &EvalBudget::default();
    let context = Context { files, ..Context::new(&types, budget, unit, &topology) };
    let inserter = Inserter::new(&unit.source, root, &typing, &trail, mending.adds_dash);
    let mut list = List {
        completions: Completions {
            span: source.span(typing.word.clone()),
            items: Vec::new(),
            open: false,
            synonyms: Vec::new(),
        },
        taken: FxHashSet::from_iter([MARKER.into()]),
        inserter,
    };
    if trail.at_key {
        list.at_key(Site::after(context, trail.above()), &trail, &typing);
    } else {
        list.at_value(Site::after(context, &trail.steps), &trail, &typing);
    }
    let mut completions = list.completions;
    completions.items.lean_sort_by_key(|item| !item.required);
    (!completions.items.is_empty()).then_some(completions)
}

/// The first mending that makes the file readable. With a fault elsewhere none does, and the
/// likeliest serves.
fn mended(types: &Types, typing: &Typing) -> Option<(Types, Mending)> {
    let mut first = None;
    for mending in typing.mendings() {
        let reread = types.with_patches(std::slice::from_ref(&mending.patch));
        if reread.graph().unit(mending.patch.span.file)?.document.readable {
            return Some((reread, mending));
        }
        first.get_or_insert((reread, mending));
    }
    first
}

struct List<'a> {
    completions: Completions,
    /// What is listed already, or written beside the cursor.
    taken: FxHashSet<String>,
    inserter: Inserter<'a>,
}

impl List<'_> {
    /// `site` is that of the map. A word alone on its line may also become a scalar or a list item.
    fn at_key(&mut self, mut site: Site, trail: &Trail, typing: &Typing) {
        let map = trail.last().holder;
        let is_only_key = map.entries().is_some_and(|entries| entries.len() == 1);
        let is_alone = is_only_key && typing.starts_line() && !typing.has_colon();
        let list = trail.above().last().filter(|step| step.key.is_none()).map(|step| step.holder);
        if is_alone
            && list.is_none()
            && !map.is_flow()
            && matches!(site.body(), Body::List | Body::Brackets)
        {
            self.inserter.add_dash();
            site = site.item(&[], None);
        }
        if is_alone && (list.is_some() || self.inserter.adds_dash()) {
            list.inspect(|list| self.take_items(&site, list));
            self.add(&site, site.scalars(), Position::Scalar);
        }
        let keys = map.entries().unwrap_or_default().iter().filter_map(|entry| entry.key.text());
        self.taken.extend(keys.map(Into::into));
        // An item of such a list has just one name.
        if matches!(site.shape.container, Container::Map(_)) && !is_only_key && list.is_some() {
            return;
        }
        self.add(&site, site.keys(is_only_key), Position::Key);
    }

    fn at_value(&mut self, site: Site, trail: &Trail, typing: &Typing) {
        let last = trail.last();
        if last.key.is_none() {
            self.take_items(&site, last.holder);
        }
        let is_value = site.shape.container == Container::One
            && matches!(site.shape.item, Item::Value | Item::Constraint);
        if is_value && let Some(number) = number_before_unit(typing.typed) {
            let units = site.context.units();
            if !units.all.is_empty() {
                self.completions.span.start += number.len() as u32;

                self.add(&site, units, Position::Unit { needs_space: !number.ends_with(' ') });
                return;
            }
        }
        if site.body() == Body::Brackets && site.shape.item != Item::Value
            || site.shape.container == Container::List
        {
            let item = site.item(&[], None);
            return self.add(&item, item.scalars(), Position::FirstItem);
        }
        self.add(&site, site.scalars(), Position::Scalar);
        if site.shape.container == Container::One && !typing.is_quoted() && takes_calls(&site) {
            self.add(&site, site.context.functions(), Position::Call);
        }
    }

    /// A list of names has each once.
    fn take_items(&mut self, site: &Site, list: &Node) {
        if matches!(site.shape.item, Item::Name(_) | Item::Definition(DefinitionKind::Import)) {
            self.taken
                .extend(steps_from(list).filter_map(|step| step.value.text()).map(Into::into));
        }
    }

    fn add(&mut self, site: &Site, offers: Offers, position: Position) {
        self.completions.open |= offers.is_open;
        self.completions.synonyms.extend(offers.synonyms);
        for offer in offers.all {
            if !offer.label.contains(MARKER) && self.taken.insert(offer.label.clone()) {
                self.completions.items.push(self.item(site, offer, position));
            }
        }
    }

    fn item(&self, site: &Site, offer: Offer, position: Position) -> Completion {
        let context = &site.context;
        let body = || {
            let key = context.name(&offer.label);
            let holder = match offer.subject {
                Subject::Function => Site { shape: Item::Expression.into(), ..site.clone() },
                _ => site.clone(),
            };
            key.map_or(Body::Scalar, |key| holder.under(&key, None).body())
        };
        let (before, after) = self.inserter.text(&offer, position, &body);
        Completion {
            kind: offer.subject.kind(),
            detail: offer.subject.detail(context.types),
            description: offer.subject.description(context, &offer.label),
            required: offer.required,
            label: offer.label,
            before,
            after,
        }
    }
}

/// Among the arguments that are names, a call would only be in the way.
fn takes_calls(site: &Site) -> bool {
    match site.shape.item {
        Item::Value | Item::Expression => true,
        Item::Arguments(function) => site.earlier.is_some() && !function.takes_names(),
        _ => false,
    }
}

/// The number that `typed` starts with, and the spaces after it.
fn number_before_unit(typed: &str) -> Option<&str> {
    let number = typed.trim_end_matches(char::is_alphabetic);
    number.trim_end().parse::<f64>().is_ok().then_some(number)
}
