//! Evaluates the values that stand elsewhere, each once.

use std::rc::Rc;

use toscope_base::diagnostic::excerpt;
use toscope_base::limits;
use toscope_syntax::dialect::Tolerance;
use toscope_yaml::{Name, Node};

use super::extent::Extent;
use super::run::{Outcome, Run, key_of};
use crate::types::Schema;
use crate::value::{Datum, Reference, Resolved, Resolver};

/// How deep it recurses before it turns to the value that is needed there, and then starts over.
/// So a chain of values may be of any length, and the stack stays small.
const MAX_DEPTH: usize = 48;
/// Each result keeps the names of all inputs behind it, which along a chain takes much memory.
const STEPS_PER_INPUT: usize = 16;

impl<'s> Run<'_, 's> {
    pub(super) fn resolved(
        &mut self,
        resolver: &(dyn Resolver + 's),
        resolved: Resolved<'s>,
    ) -> Option<Datum> {
        match resolved {
            Resolved::Known(value) => self.spend(Extent::of(&value).steps).map(|()| value),
            Resolved::Invalid => None,
            Resolved::AtDeployment => {
                self.trace.awaits_deployment = true;
                None
            }
            // That a required one has no value is said where it lacks it.
            Resolved::Unset(property) if property.required => None,
            Resolved::Unset(property) => {
                self.trace.unset.get_or_insert_with(|| property.name().clone());
                None
            }
            Resolved::Part { name, of, steps } => {
                let schema = of.schema;
                let whole = self.referenced(of)?;
                if steps.is_empty() {
                    return self.copy(&whole);
                }
                let part = self.descend(resolver, name, whole.value.clone(), schema, steps)?;
                self.spend(Extent::of(&part).steps).map(|()| part)
            }
            Resolved::Each(all) => {
                let mut list = Vec::new();
                for (one, times) in all {
                    let is_flat = !matches!(one, Resolved::Each(_));
                    let value = self.resolved(resolver, one)?;
                    let items =
                        if is_flat { std::slice::from_ref(&value) } else { value.as_list()? };
                    let times = usize::try_from(times).unwrap_or(usize::MAX);
                    self.spend(Extent::of(&value).steps.saturating_mul(times))?;
                    (0..times).for_each(|_| list.extend_from_slice(items));
                }
                Some(Datum::List(list.into()))
            }
        }
    }

    /// Each use of a value costs as much as it is large, since it may be checked or printed.
    pub(super) fn copy(&mut self, outcome: &Outcome) -> Option<Datum> {
        self.spend(outcome.extent.steps).map(|()| outcome.value.clone())
    }

    pub(super) fn referenced(&mut self, reference: Reference<'s>) -> Option<Rc<Outcome>> {
        let outcome = match self.results.get(&key_of(&reference)) {
            Some(outcome) => outcome.clone()?,
            None if self.depth >= MAX_DEPTH => {
                self.postponed.get_or_insert(reference);
                return None;
            }
            None => self.work_out(&reference)?,
        };
        self.spend(outcome.trace.inputs.len().saturating_mul(STEPS_PER_INPUT))?;
        self.trace.absorb(&outcome.trace);
        Some(outcome)
    }

    pub(super) fn work_out(&mut self, reference: &Reference<'s>) -> Option<Rc<Outcome>> {
        let key = key_of(reference);
        self.results.insert(key, None);
        let outer = std::mem::take(&mut self.trace);
        let mut value = self.part(&*reference.resolver, Some(reference.schema), reference.node);
        let trace = std::mem::replace(&mut self.trace, outer);
        if self.spend(0).is_none() {
            self.results.remove(&key);
            return None;
        }
        let mut extent = Extent::of(&value);
        if extent.depth > limits::NESTING {
            self.budget.nested_too_deeply(reference.node.span());
            value = Datum::Deferred(Some(reference.node.clone()));
            extent = Extent::of(&value);
        }
        let outcome = Rc::new(Outcome { value, extent, trace });
        self.results.insert(key, Some(outcome.clone()));
        Some(outcome)
    }

    fn descend(
        &mut self,
        resolver: &(dyn Resolver + 's),
        name: &Name,
        mut value: Datum,
        schema: &'s Schema,
        steps: &'s [Node],
    ) -> Option<Datum> {
        let mut schema = Some(schema);
        for step in steps {
            let key = self.text(resolver, step).scalar_text()?;
            self.spend(if let Datum::Map(entries) = &value { entries.len() / 8 } else { 0 })?;
            let ty = schema.and_then(|it| it.ty).map(|ty| &self.types[ty]);
            let field = ty.and_then(|ty| ty.properties.get(&key));
            let is_index = |whole: &Datum| {
                let dialect = self.types.graph().dialect_at(step);
                dialect.index_keywords.contains(&key.as_str())
                    && (whole.as_list().is_some() || dialect.tolerates(Tolerance::ExportHabits))
            };
            value = match (value.part(&key), &value, field) {
                (Some(part), ..) => part.clone(),
                (None, Datum::Map(_), Some(field)) => {
                    return self.resolved(resolver, Resolved::Unset(field));
                }
                (None, Datum::Deferred(_) | Datum::Null, _) => return None,
                // 1.3, section 2.20.2: each node of the template takes another entry.
                (None, Datum::List(_) | Datum::Map(_), _) if is_index(&value) => {
                    return self.resolved(resolver, Resolved::AtDeployment);
                }
                // A key that a function gives may be a secret.
                (None, ..) => {
                    let entry = step
                        .text()
                        .map_or("such entry".into(), |it| format!("entry `{}`", excerpt(it, 120)));
                    return self.fail(step.span(), format!("the value of `{name}` has no {entry}"));
                }
            };
            schema = schema.and_then(|it| self.types.part_schema(it, &key));
        }
        Some(value)
    }
}
