//! Expands the `copy` keyname of templates (1.3, sections 3.8.3 and 3.8.4).

use std::sync::Arc;

use rustc_hash::FxHashMap;
use toscope_base::diagnostic::{Diagnostic, Report, Rule};
use toscope_syntax::dialect::Dialect;
use toscope_syntax::grammar::{Assignment, Call, Template};
use toscope_yaml::{Name, Suggest};

use super::expansion_budget::ExpansionBudget;

/// The weight of a template that has nothing but `copy`: its map, that key and a name.
const BARE_COPY: usize = 3;

pub(super) fn expand(
    templates: &[Arc<Template>],
    names: &FxHashMap<Name, usize>,
    kind: &str,
    dialect: &Dialect,
    expansion: &mut ExpansionBudget,
    report: &mut Report,
) -> Vec<Arc<Template>> {
    let mut expanded = templates.to_vec();
    let mut visited = vec![false; templates.len()];
    let original = |index: usize| names.get(templates[index].copy.as_ref()?).copied();
    for start in (0..templates.len()).filter(|&index| templates[index].copy.is_some()) {
        let mut chain = Vec::new();
        let mut next = Some(start);
        while let Some(index) = next.filter(|&index| !std::mem::replace(&mut visited[index], true))
        {
            chain.push(index);
            next = original(index);
        }
        let circular = next.is_some_and(|next| chain.contains(&next));
        for (step, &index) in chain.iter().rev().enumerate() {
            let Some(name) = &templates[index].copy else { continue };
            let problem = match original(index) {
                Some(_) if circular && step == 0 => {
                    let message = format!("`{}` is a copy of itself", templates[index].name);
                    Diagnostic::error(Rule::InvalidCopy, name.span(), message)
                }
                Some(original)
                    if !expansion.admits(weight_of(&expanded[original]), name.span()) =>
                {
                    continue;
                }
                Some(original) => {
                    expanded[index] =
                        Arc::new(merge(&templates[index], &expanded[original], dialect));
                    // 3.8.3.3 forbids it, but it has one meaning and some tools follow it.
                    if templates[original].copy.is_some() && !circular {
                        let message = format!(
                            "`{name}` is itself a copy, and the standard only lets an original be copied"
                        );
                        report.push(Diagnostic::new(
                            Rule::InvalidCopy,
                            dialect.unenforced_rule(),
                            name.span(),
                            message,
                        ));
                    }
                    continue;
                }
                None => {
                    let mut others = templates
                        .iter()
                        .map(|it| it.name.as_str())
                        .filter(|it| *it != templates[index].name.as_str());
                    let meant = report.closest(name, &mut others);
                    let message = format!("there is no {kind} template `{name}` to copy");
                    Diagnostic::error(Rule::UnknownTemplate, name.span(), message)
                        .maybe_suggest(name, meant)
                }
            };
            report.push(problem);
            Arc::make_mut(&mut expanded[index]).has_errors = true;
        }
    }
    expanded
}

/// A relationship takes far more memory than the few values that it is written with.
fn weight_of(original: &Template) -> usize {
    original.weight + 20 * original.requirements.len()
}

/// What `own` says wins, name by name.
fn merge(own: &Template, original: &Template, dialect: &Dialect) -> Template {
    let mut capabilities = overlay(&own.capabilities, &original.capabilities, |it| &it.name);
    for capability in &mut capabilities {
        if let Some(copied) = original.capability(&capability.name) {
            capability.properties = values(&capability.properties, &copied.properties, dialect);
            capability.attributes =
                overlay(&capability.attributes, &copied.attributes, |it| &it.name);
        }
    }
    Template {
        name: own.name.clone(),
        span: own.span,
        weight: original.weight + own.weight.saturating_sub(BARE_COPY),
        type_name: own.type_name.clone().or_else(|| original.type_name.clone()),
        copy: own.copy.clone(),
        description: own.description.clone().or_else(|| original.description.clone()),
        directives: overlay(&own.directives, &original.directives, |it| it),
        properties: values(&own.properties, &original.properties, dialect),
        attributes: overlay(&own.attributes, &original.attributes, |it| &it.name),
        capabilities,
        requirements: overlay(&own.requirements, &original.requirements, |it| &it.name),
        interfaces: overlay(&own.interfaces, &original.interfaces, |it| &it.name),
        artifacts: overlay(&own.artifacts, &original.artifacts, |it| &it.name),
        node_filter: own.node_filter.clone().or_else(|| original.node_filter.clone()),
        count: own.count.clone().or_else(|| original.count.clone()),
        occurrences: own.occurrences.or(original.occurrences),
        is_conditional: own.is_conditional || original.is_conditional,
        has_errors: own.has_errors || original.has_errors,
    }
}

/// The template's own come first, so that their positions are those in its text.
fn overlay<T: Clone>(own: &[T], copied: &[T], name: impl Fn(&T) -> &Name) -> Vec<T> {
    let kept = copied.iter().filter(|it| own.iter().all(|own| name(own) != name(it)));
    own.iter().chain(kept).cloned().collect()
}

/// A copy may change one part of a complex value and keep the others.
fn values(own: &[Assignment], copied: &[Assignment], dialect: &Dialect) -> Vec<Assignment> {
    let mut values = overlay(own, copied, |it| &it.name);
    for Assignment { name, value } in &mut values[..own.len()] {
        let is_data = |node| Call::of(node, dialect).is_none();
        if let Some(base) =
            Assignment::find(copied, name).filter(|it| is_data(&it.value) && is_data(value))
        {
            *value = value.overlaid_on(&base.value);
        }
    }
    values
}
