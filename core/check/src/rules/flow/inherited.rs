//! What a template gets from its type: defaults and operation inputs with calls in them, and
//! constraints that ask about the topology. Only here is it known what they come to.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use toscope_base::diagnostic::{Diagnostic, Severity};
use toscope_model::topology::{Entity, Topology};
use toscope_model::types::{Interface, Members, Property, Types};
use toscope_model::value::ValueLabel;
use toscope_syntax::grammar::{Assignment, Call, InterfaceDefinition};
use toscope_yaml::{Name, Node};

use super::verdict::Judge;
use crate::rules::arrival::{Arrival, Wanted};
use crate::rules::context::Context;

/// What has been found out about the types so far. Few of their members need a look.
#[derive(Default)]
struct Inheritance {
    /// By the identity of their table.
    properties: FxHashMap<usize, Rc<[NotableProperty]>>,
    inputs: FxHashMap<usize, Rc<[OperationInput]>>,
    /// The values whose text is wrong for some template, which is said once.
    reported: FxHashSet<usize>,
    /// They have been judged, and are kept for as long as the judge may know their addresses.
    judged: Vec<Arrival>,
}

/// With whether a constraint of it asks about the topology. If not, its default has a call.
type NotableProperty = (Arc<Property>, bool);

struct OperationInput {
    interface: Name,
    /// `None` for an input of the whole interface.
    operation: Option<String>,
    definition: Arc<Property>,
    value: Node,
}

/// A template, a relationship, a group or a policy.
#[derive(Clone, Copy)]
struct Heir<'h> {
    entity: Entity<'h>,
    name: &'h Name,
}

impl Context<'_> {
    pub(super) fn inherited_values(&mut self, judge: &mut Judge, topology: &Topology) {
        let (types, known) = (self.types, &mut Inheritance::default());
        for (index, node) in topology.nodes.iter().enumerate() {
            let (template, ty) = (&*node.template, &types[node.ty]);
            if template.is_selectable() || template.has_errors {
                continue;
            }
            let heir = Heir { entity: Entity::Node(index), name: node.name() };
            self.with_subject(
                || node.path(),
                |it| {
                    it.inherited_properties(
                        judge,
                        known,
                        heir,
                        None,
                        &ty.properties,
                        template.properties.iter(),
                    );
                    it.inherited_properties(
                        judge,
                        known,
                        heir,
                        None,
                        &ty.attributes,
                        template.attributes.iter(),
                    );
                    for capability in ty.capabilities.iter() {
                        let (name, defined) = (&capability.name, &capability.properties);
                        let assigned = template.capabilities.iter().filter(|it| it.name == *name);
                        let assigned = assigned.flat_map(|it| &it.properties);
                        it.inherited_properties(judge, known, heir, Some(name), defined, assigned);
                    }
                    // The operations of a substituted node are those of its substitute.
                    if !template.is_substituted() {
                        it.inherited_inputs(
                            judge,
                            known,
                            heir,
                            &ty.interfaces,
                            template.interfaces.iter(),
                        );
                    }
                },
            );
        }
        for relationship in &topology.relationships {
            let (assignment, members) = (topology.assignment(relationship), &relationship.members);
            let heir = Heir { entity: Entity::Relationship(relationship), name: &assignment.name };
            let template = relationship.template.map(|it| &topology.relationship_templates[it]);
            let interfaces = assignment
                .interfaces
                .iter()
                .chain(template.into_iter().flat_map(|it| &it.interfaces));
            self.with_subject(
                || topology.path_of(relationship),
                |it| {
                    let assigned = topology.relationship_properties(relationship);
                    it.inherited_properties(
                        judge,
                        known,
                        heir,
                        None,
                        &members.properties,
                        assigned,
                    );
                    it.inherited_inputs(judge, known, heir, &members.interfaces, interfaces);
                },
            );
        }
        for (name, ty, assigned) in topology.groups_and_policies(types) {
            let heir = Heir { entity: Entity::Other(ty, assigned), name };
            self.inherited_properties(
                judge,
                known,
                heir,
                None,
                &types[ty].properties,
                assigned.iter(),
            );
        }
        for input in topology.inputs.iter().filter(|it| has_dependent_constraint(types, it)) {
            if let Some(value) = topology.bound.get(input.name()).or(input.preset.as_ref()) {
                let label = ValueLabel::Named(input.name());
                let label =
                    label.secret_if(topology.secret_inputs(types).contains(input.name().as_str()));
                self.arrive(
                    self.report.len(),
                    None,
                    Some(Wanted::new(label, &input.schema)),
                    value,
                    None,
                );
            }
        }
        self.report.extend(judge.problems(&self.arrivals));
    }

    fn inherited_properties<'n>(
        &mut self,
        judge: &mut Judge,
        known: &mut Inheritance,
        heir: Heir,
        capability: Option<&str>,
        defined: &Members<Property>,
        assigned: impl Iterator<Item = &'n Assignment> + Clone,
    ) {
        let types = self.types;
        let notable = known.properties.entry(defined.identity()).or_insert_with(|| {
            let all = defined.iter().map(|it| (it.clone(), has_dependent_constraint(types, it)));
            all.filter(|(it, is_dependent)| *is_dependent || has_call(types, &it.preset)).collect()
        });
        for (property, is_dependent) in Rc::clone(notable).iter() {
            let own =
                assigned.clone().find(|it| it.name == *property.name() && !it.value.is_null());
            self.with_property(capability, property.name(), |it| match (own, &property.preset) {
                (None, Some(preset)) => it.inherited_value(
                    judge,
                    known,
                    heir,
                    Wanted::property(property.name(), property),
                    preset,
                ),
                // A value with a call in it has been judged by the same constraints.
                (Some(Assignment { name, value }), _)
                    if *is_dependent && !Call::is_within(value, it.dialect) =>
                {
                    let wanted = Wanted::property(name, property);
                    it.arrive(it.report.len(), Some(heir.entity), Some(wanted), value, None);
                }
                _ => {}
            });
        }
    }

    fn inherited_inputs<'n>(
        &mut self,
        judge: &mut Judge,
        known: &mut Inheritance,
        heir: Heir,
        defined: &Members<Interface>,
        assigned: impl Iterator<Item = &'n Arc<InterfaceDefinition>> + Clone,
    ) {
        let types = self.types;
        let inputs = known
            .inputs
            .entry(defined.identity())
            .or_insert_with(|| computed_inputs(types, defined));
        for OperationInput { interface, operation, definition, value } in Rc::clone(inputs).iter() {
            let is_overridden = assigned.clone().any(|own| {
                let operations = own
                    .operations
                    .iter()
                    .filter(|it| Some(it.name.as_str()) == operation.as_deref());
                let Some(base) =
                    types.find_interface(defined, &own.name).filter(|it| it.name == *interface)
                else {
                    return false;
                };
                let is_replaced =
                    operations.clone().filter(|_| self.dialect.blueprint).any(|own| {
                        let inherited =
                            base.operations.get(&own.name).and_then(|it| it.definition.as_ref());
                        inherited.is_some_and(|it| own.takes_the_place_of(it))
                    });
                let mut inputs = own.inputs.iter().chain(operations.flat_map(|it| &it.inputs));
                is_replaced || inputs.any(|it| it.name == *definition.name())
            });
            if !is_overridden {
                let wanted = Wanted::new(ValueLabel::Named(definition.name()), &definition.schema);
                self.in_operation_of_type = true;
                self.inherited_value(judge, known, heir, wanted, value);
                self.in_operation_of_type = false;
            }
        }
    }

    /// What is wrong with it is reported at the template, since its type may be right for others.
    fn inherited_value(
        &mut self,
        judge: &mut Judge,
        known: &mut Inheritance,
        heir: Heir,
        wanted: Wanted,
        value: &Node,
    ) {
        if known.reported.contains(&value.identity()) || judge.mistakes.are_within(value.span()) {
            return;
        }
        let (outer, waiting) = (std::mem::take(self.report), self.arrivals.len());
        let dialect = std::mem::replace(&mut self.dialect, self.types.graph().dialect_at(value));
        self.expression(Some(heir.entity), Some(wanted), value);
        if !Call::is_within(value, self.dialect) {
            self.arrive(0, Some(heir.entity), Some(wanted), value, None);
        }
        self.dialect = dialect;
        // Its warnings, and its conversions, were the same in the type.
        let mut problems = std::mem::replace(self.report, outer).into_vec();
        problems.retain(|it| it.severity == Severity::Error);
        if !problems.is_empty() {
            known.reported.insert(value.identity());
        }
        let mut arrivals = self.arrivals.split_off(waiting);
        arrivals.iter_mut().for_each(|it| it.conversion = None);
        problems.extend(judge.problems(&arrivals));
        if matches!(heir.entity, Entity::Other(..)) {
            known.judged.append(&mut arrivals);
        }
        self.report.extend(problems.into_iter().map(|it| moved_to(heir, wanted, it)));
    }
}

fn moved_to(Heir { name, .. }: Heir, wanted: Wanted, mut problem: Diagnostic) -> Diagnostic {
    let origin = std::mem::replace(&mut problem.span, name.span());
    problem.fixes.clear();
    problem.hint_at(origin, format!("`{name}` gets {} from its type, here", wanted.label))
}

fn has_call(types: &Types, value: &Option<Node>) -> bool {
    value.as_ref().is_some_and(|it| Call::is_within(it, types.graph().dialect_at(it)))
}

fn has_dependent_constraint(types: &Types, property: &Property) -> bool {
    types.constraints(&property.schema).any(|constraint| {
        let calls =
            Call::all_within(&constraint.operand, types.graph().dialect_at(&constraint.operand));
        calls.iter().any(|it| it.function.takes_names())
    })
}

/// The inputs of interfaces and operations that have a call in their value, or in the one that their
/// interface hands them.
fn computed_inputs(types: &Types, interfaces: &Members<Interface>) -> Rc<[OperationInput]> {
    let mut found = Vec::new();
    for interface in interfaces.iter() {
        let operations = interface.operations.names().zip(interface.operations.iter());
        let of_operations =
            operations.flat_map(|(name, it)| it.inputs.iter().map(move |it| (Some(name), it)));
        for (operation, input) in interface.inputs.iter().map(|it| (None, it)).chain(of_operations)
        {
            let value =
                input.preset.clone().or_else(|| interface.inputs.get(input.name())?.preset.clone());
            if has_call(types, &value) {
                found.extend(value.map(|value| OperationInput {
                    interface: interface.name.clone(),
                    operation: operation.map(Into::into),
                    definition: input.clone(),
                    value,
                }));
            }
        }
    }
    found.into()
}
