//! The numbers of instances in the normative capability `Scalable`, whose order no constraint can
//! express (1.3, section 5.5.13.1).

use toscope_base::diagnostic::{Diagnostic, Rule, Severity, set_property};
use toscope_model::topology::{Entity, Topology};
use toscope_model::types::{Members, TypeId};
use toscope_model::value::Trace;
use toscope_syntax::grammar::Assignment;
use toscope_yaml::Node;

use super::verdict::Judge;
use crate::rules::context::Context;
use crate::rules::count::Count;

const MIN: &str = "min_instances";
const DEFAULT: &str = "default_instances";
const MAX: &str = "max_instances";

/// One of the three, whose value is known.
#[derive(Clone, Copy)]
struct Setting<'a> {
    name: &'static str,
    written: &'a Node,
    /// The node template gives it, and not a type.
    is_assigned: bool,
    number: Count,
}

impl Context<'_> {
    pub(super) fn scalable_nodes(&mut self, judge: &mut Judge, topology: &Topology) {
        for (index, node) in topology.nodes.iter().enumerate() {
            for assignment in &node.template.capabilities {
                let capability = self.types[node.ty].capabilities.get(&assignment.name);
                let Some(capability) = capability.filter(|it| self.is_scalable(it.ty)) else {
                    continue;
                };
                let mut traces = Vec::new();
                let setting = |name| {
                    let own = Assignment::find(&assignment.properties, name).map(|it| &it.value);
                    let written =
                        own.or_else(|| capability.properties.get(name)?.preset.as_ref())?;
                    let mut trace = Trace::default();
                    let number = judge.integer(Entity::Node(index), written)?.count(&mut trace)?;
                    traces.push((name, trace));
                    Some(Setting { name, written, is_assigned: own.is_some(), number })
                };
                if let Some((wrong, bound)) = out_of_order([MIN, DEFAULT, MAX].map(setting)) {
                    let involved =
                        traces.into_iter().filter(|it| [wrong.name, bound.name].contains(&it.0));
                    let inputs = involved.flat_map(|(_, trace)| trace.inputs).collect();
                    let trace = Trace { inputs, ..Trace::default() };
                    let mut problem =
                        judge.blame(beyond_bound(wrong, bound), &trace, &Members::default());
                    set_property(&mut problem, Some(&assignment.name), wrong.name);
                    self.with_subject(|| node.path(), |this| this.report.push(problem));
                }
            }
        }
    }

    /// The Simple Profile for 2.0 has it under its short name.
    fn is_scalable(&self, ty: TypeId) -> bool {
        self.types.ancestors(ty).map(|ty| &self.types[ty]).any(|ty| {
            ty.name() == "tosca.capabilities.Scalable" || ty.built_in && ty.name() == "Scalable"
        })
    }
}

/// One that the template assigns, and another that it lies on the wrong side of.
fn out_of_order([min, default, max]: [Option<Setting>; 3]) -> Option<(Setting, Setting)> {
    let pairs = [(min, max), (min, default), (default, max)].into_iter();
    let reversed = pairs
        .filter_map(|(low, high)| low.zip(high))
        .filter(|it| it.0.number.value > it.1.number.value);
    let mut blamed = reversed.flat_map(|(low, high)| match high.name {
        DEFAULT => [(high, low), (low, high)],
        _ => [(low, high), (high, low)],
    });
    blamed.find(|(wrong, _)| wrong.is_assigned)
}

fn beyond_bound(wrong: Setting, bound: Setting) -> Diagnostic {
    let relation = if wrong.number.value > bound.number.value { "more" } else { "less" };
    let message = format!(
        "`{}` is {}, which is {relation} than `{}`, {}",
        wrong.name, wrong.number, bound.name, bound.number
    );
    // The standard speaks only of `default_instances`, and of the values that are set.
    let is_stated = wrong.name == DEFAULT && bound.is_assigned;
    let severity = if is_stated { Severity::Error } else { Severity::Warning };
    let problem =
        Diagnostic::new(Rule::ConstraintViolated, severity, wrong.written.span(), message);
    match bound.is_assigned {
        true => problem,
        false => problem.hint(format!("that is the default of `{}`; set it too", bound.name)),
    }
}
