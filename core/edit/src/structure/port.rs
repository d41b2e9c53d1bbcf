//! Puts a machine on a link, by a new connection point that is bound to the one and linked to the
//! other (SOL001, 6.8.8; TOSCA 1.3, 8.5.2).

use toscope_base::TypeKind;
use toscope_base::sort::LeanSort;
use toscope_check::Analysis;
use toscope_model::NewValue;
use toscope_model::family::{NodeFamily, family};
use toscope_model::nfv::{Flavour, VduKind};
use toscope_model::topology::Relationship;
use toscope_model::types::TypeId;
use toscope_model::value::EvalBudget;

use super::change::{Answer, NewPort};
use super::dry_run::DryRun;
use super::lookup::named;
use super::port_name::{Sample, name_for_port};
use super::required_properties::{self, RequiredProperty};
use super::style::NodeStyle;
use super::type_names::writable_type_names;
use super::{add, naming};
use crate::edit::Edit;
use crate::editor::Editor;
use crate::refusal::Refusal;

pub(super) fn add(editor: Editor, new: &NewPort) -> Result<Edit, Refusal> {
    let (topology, style) = (editor.topology, NodeStyle::of(editor));
    let (machine, link) = (named(topology, &new.machine)?, named(topology, &new.link)?);
    let network = Network::of(editor.analysis, editor.budget);
    let plan = network.plan(editor.budget, machine, link).map_err(Refusal::new)?;
    let name = new.name.as_ref().unwrap_or(&plan.name);
    naming::check(topology, name)?;

    let owner = (plan.ty, &editor.types[plan.ty].properties);
    let answers = plan.answers.iter().chain(&new.answers);
    let properties = required_properties::properties(editor, owner, answers)?;
    let mut entries = vec![("type", style.type_name(&plan.type_name))];
    entries.extend(properties.map(|it| ("properties", style.section("properties", it))));
    let ends = [(plan.binding, &new.machine), (plan.link, &new.link)];
    let assignments = ends.map(|(requirement, target)| (requirement, style.target(target)));
    entries.push(("requirements", style.requirement_list(assignments.into())));
    let after = network.sample_for(machine).map(|it| topology.nodes[it.port].name().as_str());
    add::write(editor, name, style.node(entries), after)
}

/// The machines, links and ports of a topology, and the types that a new port could have.
pub(super) struct Network<'a> {
    analysis: &'a Analysis,
    flavour: Flavour,
    /// The likeliest first. `dry_run` has a node of each, after the real ones.
    port_types: Vec<(TypeId, String)>,
    dry_run: DryRun<'a>,
}

/// What a new port would be.
pub(super) struct Plan<'a> {
    pub name: String,
    pub type_name: String,
    /// The required properties that neither of its ends has a value for.
    pub questions: Vec<RequiredProperty>,
    ty: TypeId,
    /// The requirements that lead to its two ends.
    binding: &'a str,
    link: &'a str,
    answers: Vec<Answer>,
}

impl<'a> Network<'a> {
    pub fn of(analysis: &'a Analysis, budget: &EvalBudget) -> Self {
        let (types, topology) = (&analysis.types, &analysis.topology);
        let flavour = Flavour::of(types, topology, budget);
        let is_nfv = |ty| family(types, ty, "") == NodeFamily::ConnectionPoint;
        let mut port_types = writable_type_names(analysis, TypeKind::Node);
        port_types.retain(|&(ty, _)| is_nfv(ty) || types.is_a(ty, TypeKind::Node, "Port"));
        port_types.lean_sort_by_cached_key(|&(ty, _)| {
            // A subport needs a trunk too, which no gesture names.
            let bindings = types[ty].requirements.iter().filter(|it| is_about(&it.name, "trunk"));
            let ports = flavour.connection_points.iter();
            let uses = ports.filter(|it| topology.nodes[it.node].ty == ty).count();
            (bindings.count(), usize::MAX - uses, !is_nfv(ty), types.ancestors(ty).count())
        });
        let dry_run = DryRun::of_types(analysis, &port_types);
        Self { analysis, flavour, port_types, dry_run }
    }

    pub fn is_machine(&self, node: usize) -> bool {
        // A VNF in a service is on its links by requirements of its own.
        let is_whole = |kind| matches!(kind, VduKind::Vnf | VduKind::Pnf | VduKind::Service);
        let is_bound = || {
            self.flavour.connection_points.iter().any(|it| it.vdu.is_some_and(|it| it.node == node))
        };
        self.flavour
            .vdu(node)
            .is_some_and(|it| !is_whole(it.kind) && (it.kind != VduKind::Other || is_bound()))
    }

    pub fn is_link(&self, node: usize) -> bool {
        self.flavour.link(node).is_some()
    }

    /// The error is a sentence on why there can be no such port.
    pub fn plan(
        &self,
        budget: &EvalBudget,
        machine: usize,
        link: usize,
    ) -> Result<Plan<'_>, String> {
        let (types, topology) = (&self.analysis.types, &self.analysis.topology);
        let name = |node: usize| topology.nodes[node].name();
        if !self.is_link(link) {
            return Err(format!("`{}` is not a virtual link or a network", name(link)));
        } else if !self.is_machine(machine) {
            return Err(format!(
                "`{}` is not a machine that a port can be bound to",
                name(machine)
            ));
        }
        // Any type would seem to fit, and the wrong one would be taken.
        if let Some(&end) =
            [machine, link].iter().find(|&&it| !types[topology.nodes[it].ty].complete)
        {
            return Err(format!(
                "the type of `{}` is not known, so neither is that of a port",
                name(end)
            ));
        }
        let fitting = (topology.nodes.len()..).zip(&self.port_types).find_map(|(node, ty)| {
            let ends = [("binding", machine), ("link", link)];
            let [binding, link] =
                ends.map(|(word, end)| self.requirement_for(budget, node, word, end));
            Some((ty, binding?, link?))
        });
        let Some(((ty, type_name), binding, link_requirement)) = fitting else {
            let (machine, link) = (name(machine), name(link));
            return Err(format!(
                "no type of port can be bound to `{machine}` and linked to `{link}`"
            ));
        };
        let answers = self.answers(*ty, machine, link);
        let mut questions = required_properties::of(types, &types[*ty].properties);
        questions.retain(|question| answers.iter().all(|it| it.property != question.property));
        Ok(Plan {
            name: name_for_port(topology, &self.samples(machine), machine, link),
            type_name: type_name.clone(),
            questions,
            ty: *ty,
            binding,
            link: link_requirement,
            answers,
        })
    }

    /// The first requirement of the new `node` that has `word` in its name and that `target` fits.
    fn requirement_for(
        &self,
        budget: &EvalBudget,
        node: usize,
        word: &str,
        target: usize,
    ) -> Option<&str> {
        let dry_run = &self.dry_run;
        let fits = |it: &&Relationship| {
            is_about(dry_run.name(it), word) && dry_run.check_target(budget, it, target).is_ok()
        };
        Some(dry_run.name(dry_run.topology.relationships_of(node).iter().find(fits)?))
    }

    /// The ports that are bound, the likeliest model first: the last of `machine`.
    fn samples(&self, machine: usize) -> Vec<Sample> {
        let ports = self.flavour.connection_points.iter().rev();
        let ports = ports.filter_map(|it| {
            Some(Sample { port: it.node, machine: it.vdu?.node, link: it.link.map(|it| it.node) })
        });
        let mut samples: Vec<_> = ports.collect();
        samples.lean_sort_by_key(|it| it.machine != machine);
        samples
    }

    fn sample_for(&self, machine: usize) -> Option<Sample> {
        self.samples(machine).into_iter().next()
    }

    /// The values that follow from the two ends.
    fn answers(&self, ty: TypeId, machine: usize, link: usize) -> Vec<Answer> {
        let properties = &self.analysis.types[ty].properties;
        let is_needed = |name: &str| properties.get(name).is_some_and(|it| it.needs_value());
        let protocols =
            self.flavour.link(link).into_iter().flat_map(|it| it.protocols.value.iter().flatten());
        // A protocol is a word from a list, and what is none must not be read as YAML.
        let is_word = |it: &&str| it.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
        let protocols: Vec<_> =
            protocols.filter_map(|it| it.value.as_deref()).filter(is_word).collect();
        let mut answers = Vec::new();
        let mut answer = |name, yaml| answers.push(Answer::new(None, name, NewValue::Yaml(yaml)));
        if let Some(first) = protocols.first() {
            if is_needed("layer_protocols") {
                answer("layer_protocols", format!("[{}]", protocols.join(", ")));
            }
            // The drafts of SOL001 that ONAP follows require these.
            if is_needed("layer_protocol") {
                answer("layer_protocol", first.to_string());
            }
            if is_needed("protocol") {
                answer("protocol", format!("[{{ associated_layer_protocol: {first} }}]"));
            }
        }
        if is_needed("trunk_mode") {
            answer("trunk_mode", "false".into());
        }
        if let Some(order) = self.next_order(ty, machine) {
            answer("order", order.to_string());
        }
        answers
    }

    /// The place after the machine's other ports, if they have places.
    fn next_order(&self, ty: TypeId, machine: usize) -> Option<u64> {
        let definition = self.analysis.types[ty].properties.get("order")?;
        let has_default = definition.preset.is_some();
        let points = self.flavour.connection_points.iter();
        let own: Vec<_> =
            points.clone().filter(|it| it.vdu.is_some_and(|it| it.node == machine)).collect();
        match own.iter().filter_map(|it| it.order.value.or(has_default.then_some(0))).max() {
            Some(last) => last.checked_add(1),
            None if definition.needs_value() => Some(0),
            None if has_default || !own.is_empty() => None,
            // The first port of a machine starts where those of the others do.
            None => points.filter_map(|it| it.order.value).min(),
        }
    }
}

/// Each profile spells these requirements its own way: `link`, `virtualLink`, `virtual_link`.
fn is_about(requirement: &str, word: &str) -> bool {
    requirement.to_ascii_lowercase().contains(word)
}
