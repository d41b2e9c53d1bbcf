//! Where an operation runs: the `operation_host` of an implementation or a step (1.3, sections
//! 3.6.16.1 and 3.6.27.1).

use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, Rule, Severity, list_names};
use toscope_model::topology::{Entity, Topology};
use toscope_syntax::grammar::{Activity, WorkflowStep};
use toscope_syntax::keynames::{DefinitionKind, OPERATION_HOSTS};
use toscope_yaml::{Name, Suggest};

use super::context::Context;

const OF_NODE: [&str; 3] = ["SELF", "HOST", "ORCHESTRATOR"];
const OF_RELATIONSHIP: [&str; 3] = ["SOURCE", "TARGET", "ORCHESTRATOR"];

impl Context<'_> {
    pub(super) fn implementation_host(&mut self, this: Entity, host: &Name) {
        // The grammar has reported any other word.
        if !OPERATION_HOSTS.contains(&host.as_str()) {
            return;
        }
        match self.types[self.scope(None).type_of(this)].kind() {
            TypeKind::Node => self.host_among(host, "a node", OF_NODE, Severity::Error),
            // The standard names relationship templates in both of its sentences.
            TypeKind::Relationship => {
                self.host_among(host, "a relationship", OF_RELATIONSHIP, Severity::Warning)
            }
            _ => {}
        }
    }

    pub(super) fn step_host(&mut self, topology: &Topology, step: &WorkflowStep) {
        let Some(target) = &step.target else { return };
        let is_group = topology.node_named(target).is_none();
        match (&step.operation_host, &step.target_relationship) {
            (Some(host), _) if is_group && OPERATION_HOSTS.contains(&host.as_str()) => {}
            (Some(host), _) if is_group => _ = self.node_or_node_type(host),
            (Some(host), Some(_)) => {
                self.host_among(host, "a relationship", OF_RELATIONSHIP, Severity::Error)
            }
            // The standard lists no values for a node.
            (Some(host), None) => self.host_among(host, "a node", OF_NODE, Severity::Warning),
            (None, Some(requirement))
                if step
                    .activities
                    .iter()
                    .any(|it| matches!(it, Activity::CallOperation { .. }))
                    && !is_group
                    && self.dialect.has_keyname(DefinitionKind::Step, "operation_host") =>
            {
                let message =
                    "a step that calls an operation of a relationship needs an `operation_host`";
                let warning =
                    Diagnostic::warning(Rule::MissingKeyname, requirement.span(), message);
                self.report.push(warning.hint("it is `SOURCE` or `TARGET`"));
            }
            _ => {}
        }
    }

    fn host_among(&mut self, host: &Name, owner: &str, valid: [&str; 3], severity: Severity) {
        if !valid.contains(&host.as_str()) {
            let message = format!(
                "an operation of {owner} runs on {}, not on `{host}`",
                list_names(valid, "or")
            );
            let problem = Diagnostic::new(Rule::WrongShape, severity, host.span(), message);
            self.report.push(problem.maybe_suggest(host, self.closest(host, valid.into_iter())));
        }
    }
}
