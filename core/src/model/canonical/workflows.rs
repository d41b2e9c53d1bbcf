//! Reads workflows, their steps and activities.

use toscope_base::ItemKind;
use toscope_model::topology::Entity;
use toscope_model::types::TypeId;
use toscope_yaml::{Name, Node};

use super::members::Defined;
use super::reader::{Field, Reader, items_of, scope_of};
use super::term::{Expression, Namespace, Role, Term, Value};

impl<'a> Reader<'a> {
    pub fn workflow(&self, field: Field<'a>) -> Term<'a> {
        let scope = scope_of((self.scope, field.key));
        let reader = Self { workflow: field.get("inputs").map(|it| (it, scope)), ..*self };
        let parameters = |kind| Defined::new(kind, Namespace::Local(kind, scope), None);
        let mut entries = Vec::new();
        for it in self.keynames(field, "mapping") {
            entries.push(match it.key {
                "inputs" | "parameters" => reader.definitions(it, parameters(ItemKind::Input)),
                "outputs" => {
                    let reader = reader.within(Some(Entity::AnyOf(TypeId::UNKNOWN)));
                    reader.definitions(it, parameters(ItemKind::Output))
                }
                "precondition" => self.keyname(it, reader.condition(it.value, None)),
                "preconditions" => {
                    self.keyname(it.called("precondition"), reader.preconditions(it.value))
                }
                "steps" => {
                    self.section(it, |it| reader.step(it, Namespace::Local(ItemKind::Step, scope)))
                }
                "mapping" => self.term(it, Role::Path, self.verbatim(it.value)),
                "implementation" => {
                    reader.implementation(it, &mut entries);
                    continue;
                }
                _ => self.other(it),
            });
        }
        let term = self.term(field, Role::Item(ItemKind::Workflow), Value::map(entries));
        term.defining(self.local(ItemKind::Workflow))
    }

    pub fn type_of_template(&self, name: Option<&Node>) -> TypeId {
        let entity = name.and_then(|it| self.scope().named(it.text()?));
        entity.map_or(TypeId::UNKNOWN, |it| self.scope().type_of(it))
    }

    fn preconditions(&self, written: &'a Node) -> Value<'a> {
        let mut clauses = Vec::new();
        for item in items_of(written) {
            let (target, before) = (item.get("target"), clauses.len());
            for it in self.keynames(Field::bare(item), "").filter(|it| it.key != "target") {
                match it.key {
                    "condition" => clauses.extend(self.assertions(it.value, target)),
                    _ => clauses.push(self.unread(it)),
                }
            }
            if let Some(target) = target.filter(|_| clauses.len() == before) {
                clauses.push(self.element(item.span(), self.template_name(target)));
            }
        }
        self.all_of(clauses, written)
    }

    fn step(&self, field: Field<'a>, steps: Namespace) -> Term<'a> {
        let target = field.get("target").or(field.get("node"));
        let ty = self.type_of_template(target);
        let this = target.and_then(|it| self.scope().named(it.text()?));
        let reader = self.within(this.filter(|_| field.get("target_relationship").is_none()));
        let read = |it: Field<'a>| match it.key {
            "target" | "node" => self.keyname(it.called("target"), self.template_name(it.value)),
            "target_relationship" => self.keyname(
                it,
                self.reference(Namespace::Member(ItemKind::Requirement, ty), it.value),
            ),
            "filter" => {
                // Only 2.0 names the target in a filter. Else its change would be told twice.
                self.keyname(it, reader.condition(it.value, target.filter(|_| self.root.is_across)))
            }
            "activities" | "activity" => reader.activities(it.called("activities"), Some(ty)),
            "on_success" | "on-success" => {
                self.set(it.called("on_success"), |name| self.reference(steps, name))
            }
            "on_failure" => self.set(it, |name| self.reference(steps, name)),
            _ => self.other(it),
        };
        let value = Value::map(self.keynames(field, "target").map(read).collect());
        self.term(field, Role::Item(ItemKind::Step), value).defining(steps)
    }

    /// `target` is the type of what they act on.
    pub fn activities(&self, field: Field<'a>, target: Option<TypeId>) -> Term<'a> {
        let activity = |item: &'a Node| {
            let mut entries = Vec::new();
            for it in self.keynames(Field::bare(item), "activity") {
                match it.key {
                    "call_operation" => self.called(it, "operation", target, &mut entries),
                    "inline" | "delegate" => self.called(it, "workflow", target, &mut entries),
                    _ => entries.push(self.other(it)),
                }
            }
            Value::map(entries)
        };
        self.keyname(field, Value::List(self.elements(items_of(field.value), activity)))
    }

    /// What is called stands under the key of the activity, and its inputs beside that.
    fn called(
        &self,
        field: Field<'a>,
        callee: &'static str,
        target: Option<TypeId>,
        out: &mut Vec<Term<'a>>,
    ) {
        out.extend(self.keynames(field, callee).map(|it| match it.key {
            "operation" => {
                self.keyname(it.called(field.key), self.operation_name(it.value, target))
            }
            "workflow" => {
                let name = self.reference(self.local(ItemKind::Workflow), it.value);
                self.keyname(it.called(field.key), name)
            }
            "inputs" => self.section(it, |input| {
                let workflow = field.get("workflow").and_then(Node::text);
                let scope = workflow.map(|name| scope_of((self.scope, name)));
                let term = self.term(input, Role::Item(ItemKind::Input), self.data(input.value));
                term.naming(scope.map(|it| Namespace::Local(ItemKind::Input, it)))
            }),
            _ => self.other(it),
        }));
    }

    /// `Standard.create`, where the interface may go by the name of its type.
    fn operation_name(&self, node: &'a Node, target: Option<TypeId>) -> Value<'a> {
        let Some((written, operation)) = node.text().and_then(|it| it.rsplit_once('.')) else {
            return self.verbatim(node);
        };
        let (types, owner) = (self.types(), target.unwrap_or(TypeId::UNKNOWN));
        let name = Name::of(&Node::string(node.span(), written));
        let found = name.and_then(|it| types.find_interface(&types[owner].interfaces, &it));
        let normative = || {
            let ty = written.strip_prefix("tosca.interfaces.")?;
            ty.rsplit('.').next().filter(|it| matches!(*it, "Standard" | "Configure"))
        };
        let interface = found.map(|it| it.name.as_str()).or_else(normative).unwrap_or(written);
        let ty = found.map_or(owner, |it| it.ty);
        let operands = [
            Value::name(Namespace::Member(ItemKind::Interface, owner), interface),
            Value::name(Namespace::Member(ItemKind::Operation, ty), operation),
        ];
        let operands = operands.into_iter().map(|it| self.element(node.span(), it)).collect();
        Expression { written: Some(node), ..Expression::new("operation", operands) }.into()
    }
}
