//! Some tools ask for a missing required property when they deploy. The standard has inputs for that.
//!
//! The input comes first, and the call that reads it in the next pass.

use rustc_hash::FxHashSet;
use toscope_base::diagnostic::{Diagnostic, Rule, Severity};
use toscope_model::types::Property;
use toscope_syntax::grammar::Assignment;
use toscope_syntax::keynames::DefinitionKind as Kind;
use toscope_yaml::patch::reshape::{Form, Pair};

use super::parameters::schema_keynames;
use crate::upgrade::model::Model;
use crate::upgrade::pass::Pass;

pub(super) fn run(pass: &Pass, model: &Model) {
    let Some((topology, section)) = model.topology.zip(pass.sites_of(Kind::Topology).next()) else {
        return;
    };
    let is_tolerated =
        |it: &&Diagnostic| it.rule == Rule::MissingProperty && it.severity == Severity::Warning;
    let problems = model.context.analysis.diagnostics().iter().filter(is_tolerated);
    let lacking: FxHashSet<_> = problems.map(|it| it.span).collect();
    let (mut inputs, mut names) = (Vec::new(), FxHashSet::default());
    for node in topology.nodes.iter().filter(|it| lacking.contains(&it.name().span())) {
        let Some(site) = pass.site_of(node.name()) else { continue };
        let is_open = |it: &Property| {
            it.needs_value()
                && it.owner.is_some_and(|it| !model.is_normative(it))
                && Assignment::find(&node.template.properties, it.name()).is_none()
        };
        let mut values = Vec::new();
        for property in model.types[node.ty].properties.iter().filter(|it| is_open(it)) {
            let (owner, name) = (node.name().as_str(), property.name().as_str());
            let input = format!("{owner}_{name}");
            let description = format!("The property {name} of {owner}.");
            match topology.inputs.get(&input) {
                None if names.insert(input.clone()) => {
                    let mut body = schema_keynames(model, &property.schema);
                    body.push(Pair::new("description", Form::Text(description)));
                    inputs.push(Pair::new(&input, Form::Map(body)));
                }
                Some(own) if own.description.as_deref() == Some(&description) => {
                    values.push(Pair::new(name, Form::entry("get_input", Form::text(&input))));
                    let problem = format!(
                        "`{owner}` has no value for the required property `{name}`, so it now reads the new input `{input}`"
                    );
                    let advice = "give that input when you deploy, or write the value here";
                    pass.note(node.name().span(), problem, advice);
                }
                _ => {}
            }
        }
        pass.add_under(site.node, ("properties", site.entry("type")), values);
    }
    pass.add_under(section.node, ("inputs", section.entry("description")), inputs);
}
