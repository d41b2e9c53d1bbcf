//! Says what may be added to a workflow.

use toscope_base::TypeKind;
use toscope_model::family::{NodeFamily, family};
use toscope_model::types::short_name;

use super::handler::{Context, Handler};
use crate::protocol::queries::workflow::{
    Activities, NewSteps, StepTargets, TargetChoice, WorkflowName,
};

impl Handler for WorkflowName {
    fn handle(self, context: Context) -> Self::Output {
        Ok(toscope_edit::workflow_name(context.analyzed.analysis(), self.0))
    }
}

impl Handler for StepTargets {
    fn handle(self, context: Context) -> Self::Output {
        let analysis = context.analyzed.analysis();
        let choices = toscope_edit::step_targets(analysis).into_iter().map(|(target, ty)| {
            let name = analysis.types[ty].name();
            let family = match analysis.types[ty].kind() {
                _ if target.requirement.is_some() => None,
                TypeKind::Group => Some(NodeFamily::Group),
                _ => Some(family(&analysis.types, ty, name)),
            };
            TargetChoice { target, type_name: short_name(name).into(), family }
        });
        Ok(choices.collect())
    }
}

impl Handler for NewSteps {
    fn handle(self, context: Context) -> Self::Output {
        Ok(toscope_edit::new_steps(context.analyzed.analysis(), &self.at, &self.target)?)
    }
}

impl Handler for Activities {
    fn handle(self, context: Context) -> Self::Output {
        Ok(toscope_edit::activities_for(context.analyzed.analysis(), &self.0)?)
    }
}
