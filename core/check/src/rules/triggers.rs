//! The triggers of policies and of policy types (1.3, sections 3.6.21 and 3.6.22; 2.0, Trigger
//! Definition).

use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, Rule, Severity};
use toscope_model::topology::Entity;
use toscope_model::types::{Primitive, Quantity, Schema, TypeId};
use toscope_model::value::{NoTopology, ValueLabel, violated_constraint};
use toscope_syntax::grammar::{Activity, Assignment, Constraint, Operator, Trigger};
use toscope_yaml::{Name, Node};

use super::context::Context;
use super::subjects::Subject;

impl<'a> Context<'a> {
    pub(super) fn triggers_of_type(&mut self, id: TypeId, triggers: &'a [Trigger]) {
        if triggers.is_empty() {
            return;
        }
        // A group may have members of any type.
        let subject = |&ty: &TypeId| match self.types[ty].kind() {
            TypeKind::Node => self.subject(Entity::AnyOf(ty), &[]),
            _ => self.unknown_subject(),
        };
        let valid = self.types[id].valid_types.as_deref().unwrap_or_default();
        self.triggers(Entity::AnyOf(id), valid.iter().map(subject).collect(), triggers);
    }

    pub(super) fn triggers(
        &mut self,
        policy: Entity<'a>,
        mut targets: Vec<Subject<'a>>,
        triggers: &'a [Trigger],
    ) {
        if targets.is_empty() {
            targets.push(self.unknown_subject());
        }
        for trigger in triggers {
            if self.may_visit(targets.len() * (1 + trigger.actions.len()), &trigger.name) {
                self.trigger(policy, &targets, trigger);
            }
        }
    }

    fn trigger(&mut self, policy: Entity<'a>, targets: &[Subject<'a>], trigger: &'a Trigger) {
        trigger.schedule.iter().for_each(|it| self.schedule(policy, it));
        if let Some(Assignment { name, value }) = &trigger.period {
            let time = Primitive::ScalarUnit(Quantity::Time).schema();
            // The standard's own example is `60 sec`, which is no time either.
            self.at_most(Severity::Warning, |this| {
                this.value(Some(policy), ValueLabel::Named(name), &time, value)
            });
        }
        let (named, watched) = self.target_filter(trigger).unzip();
        let watched = watched.as_ref().map_or(targets, std::slice::from_ref);
        let acted_on: Vec<_> = targets.iter().cloned().chain(named).collect();
        if let Some(condition) = &trigger.condition {
            let this = self.meaning_of_self(policy, &acted_on, [condition]);
            self.condition(Some(this), condition);
        }
        for assertion in &trigger.assertions {
            let operands = assertion.constraints.iter().map(|it| &it.operand);
            self.assertion(self.meaning_of_self(policy, &acted_on, operands), watched, assertion);
        }
        for action in &trigger.actions {
            let values = action.inputs().iter().map(|it| &it.value);
            let this = self.meaning_of_self(policy, &acted_on, values);
            match action {
                Activity::CallOperation { operation, inputs } => {
                    self.operation_of_any(this, &acted_on, operation, inputs)
                }
                _ => self.activity(this, action),
            }
        }
    }

    /// The node that it names, and what has the attributes that are watched.
    fn target_filter(&mut self, trigger: &Trigger) -> Option<(Subject<'a>, Subject<'a>)> {
        let named = self.node_or_node_type(trigger.node.as_ref()?);
        let mut watched = match &trigger.requirement {
            Some(requirement) => self.required_node(named.entity, requirement),
            None => named.clone(),
        };
        if let Some(name) = &trigger.capability {
            let id = self.scope(None).type_of(watched.entity);
            let offered = &self.types[id].capabilities;
            match (offered.get(name), self.types.lookup(TypeKind::Capability, name)) {
                (Some(capability), _) => watched.capability = Some(capability),
                (None, Some(ty)) => watched = self.subject(Entity::AnyOf(ty), &[]),
                (None, None) => {
                    let report = |this: &mut Self| {
                        let known = offered.names();
                        this.unknown_member(Rule::UnknownCapability, "capability", id, name, known)
                    };
                    // The target of a requirement may be of a derived type.
                    match (watched.entity, &trigger.requirement) {
                        (Entity::AnyOf(_), Some(_)) => self.warn_unless_typo(name, report),
                        _ => report(self),
                    }
                    watched = self.unknown_subject();
                }
            }
        }
        Some((named, watched))
    }

    /// The target of the requirement `name` of `source`, as far as it is known.
    fn required_node(&mut self, source: Entity<'a>, name: &Name) -> Subject<'a> {
        let id = self.scope(None).type_of(source);
        let known = &self.types[id].requirements;
        let Some(requirement) = known.get(name) else {
            self.unknown_member(Rule::UnknownRequirement, "requirement", id, name, known.names());
            return self.unknown_subject();
        };
        if let (Entity::Node(node), Some(topology)) = (source, self.topology) {
            let all = topology.relationships_of(node).iter();
            let mut assigned = all.filter(|it| topology.assignment(it).name == *name);
            if let (Some(only), None) = (assigned.next(), assigned.next())
                && let Some(target) = only.target.node()
            {
                return self.node_subject(topology, target);
            }
        }
        self.subject(Entity::AnyOf(requirement.node.unwrap_or(TypeId::UNKNOWN)), &[])
    }

    /// The standards apply the action to the targets, and xOpera takes `SELF` for the policy. So it
    /// is the first of them that has all the members which `values` ask of it.
    fn meaning_of_self(
        &self,
        policy: Entity<'a>,
        targets: &[Subject<'a>],
        values: impl IntoIterator<Item = &'a Node>,
    ) -> Entity<'a> {
        let mut asked = Vec::new();
        values.into_iter().for_each(|value| members_of_self(value, &mut asked));
        let candidates = || [policy].into_iter().chain(targets.iter().map(|it| it.entity));
        let type_of = |entity| &self.types[self.scope(None).type_of(entity)];
        let has = |entity, name: &Name| {
            let ty = type_of(entity);
            !ty.complete
                || ty.properties.get(name).or(ty.attributes.get(name)).is_some()
                || ty.capabilities.get(name).is_some()
                || ty.requirements.get(name).is_some()
                || ty.artifacts.get(name).is_some()
                || ty.interfaces.get(name).is_some()
        };
        let is_near = |entity, name: &Name| {
            let ty = type_of(entity);
            self.closest(name, ty.properties.names().chain(ty.attributes.names())).is_some()
        };
        let unknown = Entity::AnyOf(TypeId::UNKNOWN);
        let Some(first) = asked.first() else { return unknown };
        if !self.may_visit(asked.len() * targets.len(), first) {
            return unknown;
        }
        // What none of them has is a mistake in any reading, and is to be reported.
        let (known, wrong): (Vec<_>, Vec<_>) =
            asked.iter().partition(|name| candidates().any(|it| has(it, name)));
        let mut fitting = candidates().filter(|&it| known.iter().all(|name| has(it, name)));
        let meant = fitting.clone().find(|&it| wrong.iter().any(|name| is_near(it, name)));
        meant.or_else(|| fitting.next()).unwrap_or(unknown)
    }

    fn schedule(&mut self, policy: Entity<'a>, Assignment { name, value }: &'a Assignment) {
        let before = self.report.len();
        let ty = self.types.built_in(TypeKind::Data, "tosca.datatypes.TimeInterval");
        self.value(
            Some(policy),
            ValueLabel::Named(name),
            &Schema { ty, ..Schema::default() },
            value,
        );
        let times = value.get("start_time").zip(value.get("end_time"));
        let Some((start, end)) = times.filter(|_| self.report.len() == before) else { return };
        let (operator, place, operand) = (Operator::GreaterOrEqual, start.span(), start.clone());
        let constraints = vec![Constraint { operator, place, operand }];
        let later = Schema { constraints, ..Primitive::Timestamp.schema() };
        if violated_constraint(self.types, self.budget, &NoTopology, &later, end).is_some() {
            let message = "the schedule ends before it starts, so the trigger never acts";
            self.report.push(Diagnostic::warning(Rule::ConstraintViolated, end.span(), message));
        }
    }
}

/// Adds the first member of each path in `node` that starts at `SELF`.
fn members_of_self(node: &Node, found: &mut Vec<Name>) {
    let items = node.items().unwrap_or_default();
    if let [start, steps @ ..] = items
        && start.text() == Some("SELF")
    {
        let is_keyword = |step: &&Node| matches!(step.text(), Some("CAPABILITY" | "RELATIONSHIP"));
        found.extend(steps.iter().find(|it| !is_keyword(it)).and_then(Name::of));
    }
    let values = node.entries().unwrap_or_default().iter().map(|entry| &entry.value);
    items.iter().chain(values).for_each(|inner| members_of_self(inner, found));
}
