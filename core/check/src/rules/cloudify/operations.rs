//! The operations and workflows of a blueprint: their inputs, their plugins and where they run.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use toscope_base::diagnostic::{Diagnostic, Rule, list_names};
use toscope_base::source::Span;
use toscope_model::topology::{Entity, Topology};
use toscope_model::types::{Interface, Members, Types};
use toscope_syntax::grammar::{InterfaceDefinition, OperationDefinition, Plugin};
use toscope_yaml::{Name, Node, Suggest};

use crate::rules::context::Context;

/// The base types of Cloudify 3 declared these, and the built-in ones stand in for any release.
const FORMER_PLUGINS: [&str; 6] = [
    "agent_installer",
    "worker_installer",
    "plugin_installer",
    "windows_agent_installer",
    "windows_plugin_installer",
    "windows_agent",
];

const SCRIPT_ENDINGS: [&str; 10] =
    ["sh", "bash", "py", "ps1", "bat", "cmd", "rb", "pl", "js", "exe"];

/// The plugins that the files of a blueprint declare.
pub(super) struct Plugins<'a> {
    by_name: FxHashMap<&'a str, &'a Plugin>,
    /// The mappings that name none. Many nodes may inherit one of them.
    unknown: FxHashSet<Span>,
    /// Whether each node that was asked about is, or may be, a machine or inside one.
    on_machine: FxHashMap<usize, bool>,
}

impl<'a> Plugins<'a> {
    pub fn of(types: &'a Types) -> Self {
        let all = types.graph().units.iter().flat_map(|it| &it.template.declarations.plugins);
        let by_name = all.map(|it| (without_namespace(&it.name), it)).collect();
        Self { by_name, unknown: FxHashSet::default(), on_machine: FxHashMap::default() }
    }

    /// The one whose task `mapping` is.
    fn find(&self, mapping: &str) -> Option<&'a Plugin> {
        let task = without_namespace(mapping);
        task.match_indices('.').take(8).find_map(|(at, _)| self.by_name.get(&task[..at]).copied())
    }

    fn is_on_machine(&mut self, types: &Types, topology: &Topology, node: usize) -> bool {
        let (mut path, mut next) = (Vec::new(), Some(node));
        let answer = loop {
            let Some(node) = next else { break false };
            if let Some(known) = self.on_machine.get(&node) {
                break *known;
            }
            path.push(node);
            let ty = topology.nodes[node].ty;
            let is_unsure = !types[ty].complete
                || topology.nodes[node].template.has_errors
                || topology.relationships_of(node).iter().any(|it| {
                    it.target.node().is_none() || it.ty.is_none_or(|ty| !types[ty].complete)
                });
            if is_unsure
                || types.ancestors(ty).any(|it| types[it].name().contains(".nodes.Compute"))
            {
                break true;
            }
            next = topology.host_of(node);
        };
        self.on_machine.extend(path.into_iter().map(|it| (it, answer)));
        answer
    }
}

/// What a type and its template say of one operation.
#[derive(Clone, Copy)]
struct Merged<'a> {
    own: Option<&'a OperationDefinition>,
    /// `None` also where `own` takes its place.
    inherited: Option<&'a OperationDefinition>,
}

impl<'a> Merged<'a> {
    fn both(self) -> impl Iterator<Item = &'a OperationDefinition> {
        self.own.into_iter().chain(self.inherited)
    }
}

impl<'a> Context<'a> {
    pub(super) fn blueprint_workflows(&mut self, plugins: &mut Plugins<'a>) {
        let declarations = &self.unit.template.declarations;
        for workflow in &declarations.workflows {
            self.defaults(&workflow.inputs, true);
            workflow.mapping().into_iter().for_each(|it| _ = self.plugin(it, plugins));
        }
        declarations.policy_triggers.iter().for_each(|it| self.defaults(&it.inputs, false));
    }

    /// `holder` is where a missing input is reported, unless part of the holder was not understood.
    pub(super) fn blueprint_operations(
        &mut self,
        this: Entity<'a>,
        holder: Option<&Name>,
        defined: &'a Members<Interface>,
        assigned: &'a [Arc<InterfaceDefinition>],
        plugins: &mut Plugins<'a>,
    ) {
        let mut all = Vec::new();
        let mut written = FxHashSet::default();
        for interface in assigned {
            for own in &interface.operations {
                let inputs = own.inputs.iter().filter_map(|it| it.value.as_ref());
                inputs.for_each(|it| self.calls(Some(this), it));
                let inherited =
                    defined.get(&interface.name).and_then(|it| it.operations.get(&own.name));
                let inherited = inherited.and_then(|it| it.definition.as_deref());
                let inherited = inherited.filter(|it| !own.takes_the_place_of(it));
                written.insert((interface.name.as_str(), own.name.as_str()));
                all.push((&interface.name, Merged { own: Some(own), inherited }));
            }
        }
        for interface in defined.iter() {
            let inherited = interface.operations.iter().filter_map(|it| it.definition.as_deref());
            let inherited = inherited
                .filter(|it| !written.contains(&(interface.name.as_str(), it.name.as_str())));
            all.extend(
                inherited.map(|it| (&interface.name, Merged { own: None, inherited: Some(it) })),
            );
        }
        let mut on_agent = None;
        for (interface, operation) in all {
            holder.iter().for_each(|holder| self.missing_operation_inputs(holder, operation));
            let Some(mapping) = operation.both().find_map(|it| it.mapping()) else { continue };
            let plugin = self.plugin(mapping, plugins);
            let executor = operation.both().find_map(|it| it.host.as_ref());
            if executor
                .or_else(|| plugin?.executor.as_ref())
                .is_some_and(|it| it.as_str() == "host_agent")
            {
                on_agent = on_agent.or_else(|| {
                    let node = match this {
                        Entity::Relationship(it) if interface.starts_with("target:") => {
                            it.target.node()?
                        }
                        Entity::Relationship(it) => it.source,
                        Entity::Node(node) => node,
                        _ => return None,
                    };
                    let is_hosted = plugins.is_on_machine(self.types, self.topology?, node);
                    (!is_hosted).then_some((node, operation.both().next()?))
                });
            }
        }
        if let (Some((node, operation)), Some(holder), Some(topology)) =
            (on_agent, holder, self.topology)
        {
            let message = format!(
                "`{}` runs on the agent of a host, but `{}` is not contained in one",
                operation.name,
                topology.nodes[node].name()
            );
            let error = Diagnostic::error(Rule::MissingAgent, holder.span(), message);
            let hint = "add a `contained_in` relationship, or give this `executor: central_deployment_agent`";
            self.report.push(error.hint_at(operation.name.span(), hint));
        }
    }

    /// Each input that a type declares needs a value, whatever its `required` says.
    fn missing_operation_inputs(&mut self, holder: &Name, Merged { own, inherited }: Merged) {
        let Some(inherited) = inherited.filter(|_| own.is_none_or(|it| !it.has_errors)) else {
            return;
        };
        let given = own.map_or(&[][..], |it| &it.inputs);
        let unset = inherited.inputs.iter().filter(|it| it.default.is_none() && !it.has_errors);
        let missing: Vec<_> =
            unset.filter(|it| given.iter().all(|own| own.name != it.name)).collect();
        let Some(first) = missing.first() else { return };
        let names = || missing.iter().map(|it| it.name.as_str());
        let message = format!(
            "the operation `{}` has no value for {}",
            inherited.name,
            list_names(names(), "and")
        );
        let mut undeclared =
            given.iter().filter(|own| inherited.inputs.iter().all(|it| it.name != own.name));
        let typo = undeclared.find_map(|own| Some((&own.name, self.closest(&own.name, names())?)));
        let error = |place: &Name| Diagnostic::error(Rule::MissingProperty, place.span(), message);
        self.report.push(match typo {
            Some((written, meant)) => error(written).suggest(written, meant),
            None => error(own.map_or(holder, |it| &it.name))
                .hint_at(first.name.span(), "its type declares this input without a `default`"),
        });
    }

    /// The plugin that `mapping` is a task of. Reports one that is neither that nor a script.
    fn plugin(&mut self, mapping: &Name, plugins: &mut Plugins<'a>) -> Option<&'a Plugin> {
        let found = plugins.find(mapping);
        let task = without_namespace(mapping);
        let (name, rest) =
            task.split_once('.').filter(|_| found.is_none() && is_task(task)).unzip();
        if let (Some(name), Some(rest)) = (name, rest)
            && !FORMER_PLUGINS.contains(&name)
            && plugins.unknown.insert(mapping.span())
            && !Name::of(&Node::string(mapping.span(), name))
                .is_some_and(|it| self.may_be_imported(&it, []))
        {
            let message = format!("there is no plugin `{name}`");
            let error = Diagnostic::error(Rule::UnknownPlugin, mapping.span(), message);
            self.report.push(match self.closest(name, plugins.by_name.keys().copied()) {
                Some(meant) => error.suggest(mapping, &format!("{meant}.{rest}")),
                None => error.hint("import it, or declare it under `plugins`"),
            });
        }
        found
    }
}

/// Whether it reads as `plugin.module.function`, and not as the name of a file.
fn is_task(mapping: &str) -> bool {
    mapping.matches('.').count() >= 2
        && mapping.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c))
        && mapping.rsplit('.').next().is_some_and(|it| !SCRIPT_ENDINGS.contains(&it))
}

pub(super) fn without_namespace(name: &str) -> &str {
    name.rsplit("--").next().unwrap_or(name)
}
