//! What the calls in a part of a text come to, for an editor to show beside them.

use toscope_base::diagnostic::excerpt;
use toscope_base::source::Span;
use toscope_check::Analysis;
use toscope_model::value::{Datum, EvalBudget, is_secret};
use toscope_syntax::grammar::Call;
use toscope_syntax::keynames::Item;
use toscope_yaml::Node;

use super::context::Context;
use super::grammar_position::GrammarPosition;
use super::navigation::own_topology;
use super::results::CallValue;
use super::syntax_path::{SyntaxStep, steps_from};
use crate::inspector::Inspector;
use crate::secret::under_secret_keys;

/// A value is cut short after this many characters.
const LONGEST: usize = 60;
/// An editor asks at each key. Beyond these, only ordinary values are given.
const STEPS: usize = 1_000_000;

/// Of each outermost call that touches `within`, and whose value is known. Unlike a hover, these
/// are on the screen unasked, so secrets are left out.
pub fn call_values(analysis: &Analysis, within: Span) -> Vec<CallValue> {
    let Some(unit) = analysis.types.graph().unit(within.file) else { return Vec::new() };
    let (own, budget) = (own_topology(analysis, unit), &EvalBudget::with_steps(STEPS));
    let topology = own.as_ref().unwrap_or(&analysis.topology);
    let top = GrammarPosition::after(Context::new(&analysis.types, budget, unit, topology), &[]);
    let mut search = Search { within, found: Vec::new() };
    unit.document.root.iter().for_each(|root| search.below(&top, root, false));
    search.found
}

struct Search {
    within: Span,
    found: Vec<CallValue>,
}

impl Search {
    fn below<'a>(&mut self, position: &GrammarPosition<'a>, node: &'a Node, is_below_secret: bool) {
        let Span { start, end, .. } = self.within;
        let may_hold_call = |step: &SyntaxStep| {
            let span = step.value.span();
            let is_written = step.value.scalar().is_none() && step.value.alias_target().is_none();
            is_written && span.start <= end && start <= span.end
        };
        for step in steps_from(node).filter(may_hold_call) {
            let position = position.clone().step(&step);
            let is_value = position.shape == Item::Value.into();
            let names_secret = step.key.and_then(Node::text).is_some_and(is_secret);
            // An output has its name a level above its value.
            if position.context.in_type || is_value && (names_secret || is_below_secret) {
                continue;
            } else if Call::of(step.value, position.context.dialect()).is_none() {
                self.below(&position, step.value, names_secret);
            } else if !names_secret && !is_below_secret {
                self.found.extend(value_of(&position, step.value));
            }
        }
    }
}

fn value_of<'a>(position: &GrammarPosition<'a>, call: &'a Node) -> Option<CallValue> {
    let Context { types, budget, topology, this, schema, .. } = &position.context;
    let schema = Some(schema).filter(|_| position.shape == Item::Value.into());
    let inspector = Inspector { types, budget, topology };
    let shown = |value: &Datum, is_secret: bool| {
        let node = value.to_node(call.span(), false);
        match node.filter(|it| !is_secret && under_secret_keys(it, &|_| false).is_empty()) {
            Some(_) if value.as_text() == Some("") => "\"\"".into(),
            Some(_) => excerpt(&value.to_text(), LONGEST).into(),
            None => String::new(),
        }
    };
    let result = inspector.evaluate(*this, schema, call, &shown);
    let value = result.evaluated.text().filter(|it| !it.is_empty())?;
    Some(CallValue { span: call.span(), value: value.into() })
}
