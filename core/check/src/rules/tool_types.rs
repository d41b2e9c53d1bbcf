//! Types that a dialect's tool has built in, and that are not at hand.

use rustc_hash::FxHashSet;
use toscope_base::diagnostic::{Diagnostic, Rule, excerpt, list_names};

use super::context::Context;

/// How many names are compared with those of the types at hand.
const MAX_COMPARED: usize = 20;

impl Context<'_> {
    /// One warning for all that a file uses, so that it does not pass for fully checked.
    pub(super) fn tool_types(&mut self) {
        let mut seen = FxHashSet::default();
        let absent = self.unit.template.references.iter().filter(|it| {
            it.certain
                && self.dialect.is_tool_type(&it.name)
                && self.types.lookup(it.kind, &it.name).is_none()
                && seen.insert(it.name.as_str())
        });
        let absent: Vec<_> = absent.collect();
        let Some(first) = absent.iter().min_by_key(|it| it.name.span().start) else { return };
        let message = format!(
            "the types of {} are not at hand, so {} cannot be checked",
            self.dialect.title,
            list_names(absent.iter().map(|it| it.name.as_str()), "and"),
        );
        let mut warning = Diagnostic::warning(Rule::NotChecked, first.name.span(), message);
        for reference in absent.iter().take(MAX_COMPARED) {
            let name = &reference.name;
            let own = self.type_derived_from(name).map(|it| it.name.as_str());
            let known = self.type_names(reference.kind, name);
            let known = known.iter().flat_map(|it| it.iter()).map(String::as_str);
            if let Some(meant) = self.closest(name, known.filter(|it| Some(*it) != own)) {
                let hint = format!("by `{}`, did you mean `{meant}`?", excerpt(name, 120));
                warning = warning.hint_at(name.span(), hint);
            }
        }
        self.report.push(warning);
    }
}
