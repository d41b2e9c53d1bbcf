//! The first stage: gives a file the target's structure, in words that its own dialect still reads.
//!
//! It runs until nothing changes, so each step does nothing to what it has made.

mod artifacts;
mod collections;
mod conversions;
mod defaults;
mod draft_2014;
mod empty;
mod imports;
mod interface_bodies;
mod interfaces;
mod mappings;
mod missing_types;
mod open_values;
mod operation_outputs;
mod operations;
mod parameters;
mod ranges;
mod refinements;
mod requirements;
mod sections;
mod selectors;
mod strict_types;
mod synonyms;
mod templates;
mod typos;

use rustc_hash::FxHashSet;
use toscope_base::source::Span;
use toscope_model::types::TypeId;

use super::model::{Context, Model};
use super::pass::Pass;
use missing_types::AddedTypes;

/// What one file of an analysis needs of another.
pub(super) struct Needs {
    added: AddedTypes,
    optional: FxHashSet<Span>,
    dependency_targets: FxHashSet<TypeId>,
    has_unbounded_range: bool,
}

impl Needs {
    pub fn of(context: &Context) -> Self {
        Self {
            added: missing_types::added_types(context),
            optional: strict_types::unassigned_in_artifacts(context),
            dependency_targets: refinements::dependency_targets(context),
            has_unbounded_range: ranges::is_any_unbounded(context),
        }
    }
}

pub(super) fn run(pass: &Pass, model: &Model, needs: &Needs) {
    if typos::run(pass, model) {
        return;
    }
    sections::topology(pass);
    collections::run(pass);
    synonyms::run(pass);
    pass.restating(|| draft_2014::run(pass, model));
    imports::plain_forms(pass, model);
    operations::run(pass);
    pass.restating(|| interfaces::run(pass, model));
    requirements::run(pass, model);
    pass.restating(|| missing_types::run(pass, model, &needs.added, &needs.dependency_targets));
    defaults::run(pass, model);
    defaults::of_definitions(pass, model);
    pass.restating(|| defaults::of_attributes(pass, model));
    pass.restating(|| open_values::run(pass, model));
    refinements::properties(pass, model);
    selectors::triggers(pass);
    if pass.target.has_expressions() {
        sections::anchors(pass);
        pass.restating(|| defaults::of_fixed(pass, model));
        empty::run(pass, model);
        imports::missing(pass, model);
        pass.restating(|| strict_types::without_members(pass, model));
        pass.restating(|| strict_types::of_artifacts(pass, model, &needs.optional));
        pass.restating(|| refinements::capabilities(pass, model, &needs.dependency_targets));
        artifacts::run(pass, model);
        pass.restating(|| ranges::run(pass, model, needs.has_unbounded_range));
        parameters::run(pass, model);
        pass.restating(|| conversions::run(pass, model));
        pass.restating(|| interface_bodies::run(pass, model));
        pass.restating(|| operation_outputs::run(pass, model));
        templates::run(pass);
        pass.restating(|| selectors::target_filters(pass));
        pass.restating(|| mappings::run(pass, model));
        pass.restating(|| selectors::filters(pass, model));
    }
}
