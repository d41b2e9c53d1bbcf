//! Reads constraints, filters and conditions as the expressions that 2.0 has for them.

use toscope_base::{ItemKind, TypeKind};
use toscope_model::topology::Entity;
use toscope_model::types::{Primitive, Quantity, TypeId};
use toscope_model::value::{Literal, split_scalar};
use toscope_syntax::grammar::{Call, Function, anchored};
use toscope_yaml::Node;

use super::reader::{Field, Reader, items_of};
use super::term::{Expression, Namespace, Term, Value};
use super::values::Expected;

/// Of a range that is split in two. Ranges within ranges would double at each level.
const HEAVIEST_SUBJECT: usize = 32;

/// Makes what a clause is about. A range asks for it twice.
type Subject<'s, 'a> = &'s dyn Fn() -> Value<'a>;

impl<'a> Reader<'a> {
    /// The keyname `constraints` or `validation`, for values of the type `ty`.
    pub fn constraints(&self, field: Field<'a>, ty: Option<TypeId>) -> Term<'a> {
        let reader = Self { subject: ty, ..*self };
        let clauses = match field.key {
            "validation" => vec![self.element(field.value.span(), reader.data(field.value))],
            _ => self.clauses(field.value, &|| Expression::new("value", Vec::new()).into(), ty),
        };
        self.keyname(field.called("constraints"), self.all_of(clauses, field.value))
    }

    /// In that of a requirement, `SELF` is the relationship. `node` is the type that is looked for.
    pub fn node_filter(&self, field: Field<'a>, of_requirement: bool, node: TypeId) -> Term<'a> {
        let inner = field.value.only_entry().and_then(|_| field.value.get("node_filter"));
        let filter = inner.unwrap_or(field.value);
        // A filter is about any node that may be found, and not about the one that was.
        let reader = match self.this {
            Some(Entity::Node(_)) => self.within(Some(Entity::AnyOf(node))),
            _ => *self,
        };
        if self.dialect.has_expressions() {
            let clause = self.element(filter.span(), reader.data(filter));
            return self.keyname(field, self.all_of(vec![clause], filter));
        }
        let mut clauses = Vec::new();
        for part in self.keynames(Field::bare(filter), "") {
            match (part.key, self.named(part.value)) {
                ("properties", Some(named)) => {
                    clauses.extend(self.property_filters(named, of_requirement, node, None));
                }
                ("capabilities", Some(named)) => {
                    let each = |it| self.capability_filter(it, of_requirement, node);
                    clauses.extend(named.into_iter().flat_map(each));
                }
                _ => clauses.push(self.unread(part)),
            }
        }
        self.keyname(field, self.all_of(clauses, filter))
    }

    /// Of a step or a trigger. Before 2.0 it is about the attributes of `target`, or else of `SELF`.
    pub fn condition(&self, written: &'a Node, target: Option<&'a Node>) -> Value<'a> {
        let clauses = match self.dialect.has_expressions() {
            true => self.elements(items_of(written), |it| self.data(it)),
            false => self.assertions(written, target),
        };
        self.all_of(clauses, written)
    }

    pub fn all_of(&self, clauses: Vec<Term<'a>>, written: &'a Node) -> Value<'a> {
        Expression { written: Some(written), ..self.junction("and", clauses) }.into()
    }

    /// `and` or `or`, with those of its kind inside it flattened. Of one call, it is that call.
    pub fn junction(&self, name: &'a str, clauses: Vec<Term<'a>>) -> Expression<'a> {
        let mut operands = Vec::with_capacity(clauses.len());
        for clause in clauses {
            match clause.value {
                Value::Expression(inner) if inner.function.name == name => {
                    operands.extend(inner.operands);
                }
                _ => operands.push(clause),
            }
        }
        let is_lone = matches!(&operands[..], [only] if only.value.expression().is_some());
        match operands.pop_if(|_| is_lone) {
            Some(Term { value: Value::Expression(only), .. }) => *only,
            _ => Expression::new(name, operands),
        }
    }

    /// A call that says what a constraint could.
    pub fn comparison(&self, name: &'a str, arguments: &'a [Node]) -> Option<Expression<'a>> {
        let operators = ["equal", "greater_than", "greater_or_equal", "less_than", "less_or_equal"];
        let is_operator = operators.contains(&name) || ["in_range", "valid_values"].contains(&name);
        let [subject, operand] = arguments else { return None };
        if name == "in_range" && subject.weight() > HEAVIEST_SUBJECT {
            return None;
        }
        let call = Call::of(subject, self.dialect);
        let ty = match call.map(|it| (it.function, it.arguments())) {
            Some((Function::Value, [])) => self.subject,
            Some((Function::Length, _)) => Some(Primitive::Integer.id()),
            _ => None,
        };
        let clauses = || self.clause(name, &|| self.data(subject), operand, ty);
        is_operator.then(|| self.junction("and", clauses()))
    }

    fn clauses(
        &self,
        written: &'a Node,
        subject: Subject<'_, 'a>,
        ty: Option<TypeId>,
    ) -> Vec<Term<'a>> {
        let mut clauses = Vec::new();
        for item in items_of(written).iter().filter(|it| !it.is_null()) {
            match item.entries().filter(|_| Call::of(item, self.dialect).is_none()) {
                Some(entries) => clauses.extend(entries.iter().map(Field::of).flat_map(|it| {
                    let operator = self.root.meant.get(&it.name.span()).copied().unwrap_or(it.key);
                    self.clause(operator, subject, it.value, ty)
                })),
                // 1.3, 3.6.3.3: a bare value means `equal`.
                None => clauses.extend(self.clause("equal", subject, item, ty)),
            }
        }
        clauses
    }

    fn clause(
        &self,
        operator: &'a str,
        subject: Subject<'_, 'a>,
        operand: &'a Node,
        ty: Option<TypeId>,
    ) -> Vec<Term<'a>> {
        let element = |value| self.element(operand.span(), value);
        let call = |name, subject, value| {
            element(Expression::new(name, vec![element(subject), element(value)]).into())
        };
        let compare = |name, with| call(name, subject(), self.operand(with, ty));
        let length = |name| {
            let length = Expression::new("length", vec![element(subject())]);
            vec![call(name, length.into(), self.typed(operand, Primitive::Integer.id()))]
        };
        match (operator, operand.items()) {
            ("in_range", Some([low, high])) => {
                let high =
                    (high.text() != Some("UNBOUNDED")).then(|| compare("less_or_equal", high));
                [compare("greater_or_equal", low)].into_iter().chain(high).collect()
            }
            ("valid_values", Some(items)) => {
                let values = Value::Set(self.elements(items, |it| self.operand(it, ty)));
                vec![call(operator, subject(), values)]
            }
            ("length", _) => length("equal"),
            ("min_length", _) => length("greater_or_equal"),
            ("max_length", _) => length("less_or_equal"),
            ("pattern", _) if let Some(pattern) = operand.text() => {
                let pattern =
                    if self.dialect.blueprint { pattern.into() } else { anchored(pattern) };
                vec![call("matches", subject(), Value::Text(pattern.into()))]
            }
            _ => vec![compare(operator, operand)],
        }
    }

    /// Where the type of the subject is not known, a unit tells it.
    fn operand(&self, node: &'a Node, ty: Option<TypeId>) -> Value<'a> {
        let by_unit = || {
            let text = node.text().filter(|it| split_scalar(it).is_some())?;
            let all = [Quantity::Size, Quantity::Time, Quantity::Frequency, Quantity::Bitrate];
            let mut primitives = all.map(Primitive::ScalarUnit).into_iter();
            Some(primitives.find(|it| Literal::parse(*it, text).is_some())?.id())
        };
        self.value(node, Expected { ty: ty.or_else(by_unit), entry: None })
    }

    fn capability_filter(
        &self,
        field: Field<'a>,
        of_requirement: bool,
        node: TypeId,
    ) -> Vec<Term<'a>> {
        let mut clauses = Vec::new();
        for part in self.keynames(field, "") {
            match self.named(part.value).filter(|_| part.key == "properties") {
                Some(named) => {
                    let capability = Some(field.name);
                    clauses.extend(self.property_filters(named, of_requirement, node, capability));
                }
                None => clauses.push(self.unread(part)),
            }
        }
        if clauses.is_empty() {
            let name = self.element(field.span(), self.capability_in(node, field.name).0);
            clauses.push(self.element(field.span(), Expression::new("has", vec![name]).into()));
        }
        clauses
    }

    /// The name of a capability of `node`, or else of a capability type; and its type.
    pub fn capability_in(&self, node: TypeId, name: &'a Node) -> (Value<'a>, TypeId) {
        let own = name.text().and_then(|it| self.types()[node].capabilities.get(it));
        match own.is_none().then(|| self.lookup(&[TypeKind::Capability], name)).flatten() {
            Some(ty) => (self.resolved(ty), ty),
            None => (
                self.reference(Namespace::Member(ItemKind::Capability, node), name),
                own.map_or(TypeId::UNKNOWN, |it| it.ty),
            ),
        }
    }

    fn property_filters(
        &self,
        named: Vec<Field<'a>>,
        of_requirement: bool,
        node: TypeId,
        capability: Option<&'a Node>,
    ) -> Vec<Term<'a>> {
        let owner = capability.map_or(node, |it| self.capability_in(node, it).1);
        let filters = named.into_iter().flat_map(|field| {
            let subject = || {
                let mut path = vec![self.element(field.span(), Value::word("SELF"))];
                path.extend(of_requirement.then(|| self.keyword(field.name, "TARGET")));
                if let Some(name) = capability {
                    path.push(self.keyword(name, "CAPABILITY"));
                    path.push(self.element(name.span(), self.capability_in(node, name).0));
                }
                path.push(self.member_name(ItemKind::Property, owner, field.name));
                Expression::new("get_property", path).into()
            };
            let ty = self.types()[owner].properties.get(field.key).and_then(|it| it.schema.ty);
            let mut clauses = self.clauses(field.value, &subject, ty);
            if clauses.is_empty() {
                clauses.push(self.element(field.span(), subject()));
            }
            clauses.extend(field.siblings.iter().map(|it| self.unread(Field::of(it))));
            clauses
        });
        filters.collect()
    }

    /// 1.3, 3.6.25.
    pub fn assertions(&self, written: &'a Node, target: Option<&'a Node>) -> Vec<Term<'a>> {
        let mut clauses = Vec::new();
        for item in items_of(written) {
            let Some(entries) = item.entries() else {
                clauses.push(self.element(item.span(), self.data(item)));
                continue;
            };
            let all = entries.iter().map(Field::of).flat_map(|it| self.assertion(it, target));
            clauses.push(self.element(item.span(), self.junction("and", all.collect()).into()));
        }
        clauses
    }

    fn assertion(&self, field: Field<'a>, target: Option<&'a Node>) -> Vec<Term<'a>> {
        let element = |it: Expression<'a>| self.element(field.span(), it.into());
        let inner = || self.assertions(field.value, target);
        match field.key {
            "and" | "assert" => inner(),
            "or" => vec![element(self.junction("or", inner()))],
            "not" => {
                vec![element(Expression::new("not", vec![element(self.junction("and", inner()))]))]
            }
            _ => {
                let scope = self.scope();
                let holder = target.map_or(self.this, |it| scope.named(it.text()?));
                let owner = holder.map_or(TypeId::UNKNOWN, |it| scope.type_of(it));
                let subject = || {
                    let start = target.map_or(Value::word("SELF"), |it| self.template_name(it));
                    let name = self.member_name(ItemKind::Property, owner, field.name);
                    let path = vec![self.element(field.span(), start), name];
                    Expression::new("get_attribute", path).into()
                };
                self.clauses(field.value, &subject, None)
            }
        }
    }

    /// A clause for a part that has no known meaning, so that it is still compared.
    pub fn unread(&self, field: Field<'a>) -> Term<'a> {
        self.element(field.span(), Value::map(vec![self.other(field)]))
    }
}
