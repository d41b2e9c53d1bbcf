//! Reads calls, and spells out their paths as 2.0 does.

use toscope_base::diagnostic::Rule;
use toscope_base::{ItemKind, TypeKind};
use toscope_model::topology::{Entity, Lookup, PathEnd, Scope};
use toscope_model::types::{Primitive, Schema, TypeId};
use toscope_syntax::dialect;
use toscope_syntax::grammar::{Call, Function, Path, PathIndex, PathStart, PathStep};
use toscope_yaml::Node;

use super::reader::{Field, Reader};
use super::term::{Expression, Namespace, Role, Term, Value};

impl<'a> Reader<'a> {
    /// `None` for data, and for an expression in the language of a vendor's tool.
    pub fn call(&self, node: &'a Node) -> Option<Value<'a>> {
        let Some(call) = Call::of(node, self.dialect) else { return self.outdated_call(node) };
        if call.is_bare() && !self.dialect.has_expressions() {
            return None;
        }
        let (name, arguments) = (call.name().trim_start_matches('$'), call.arguments());
        let of = |operands| Expression::new(name, operands);
        let mut expression = match call.function {
            Function::GetInput => of(self.input_path(arguments)),
            Function::GetProperty => self.path(name, arguments, PathEnd::Property),
            Function::GetAttribute => self.path(name, arguments, PathEnd::Attribute),
            Function::GetArtifact => self.path(name, arguments, PathEnd::Artifact),
            Function::AvailableAllocation => self.path(name, arguments, PathEnd::Allocation),
            Function::GetNodesOfType => {
                of(self.elements(arguments, |it| self.type_name(&[TypeKind::Node], it)))
            }
            Function::Concat => {
                of(self.elements(arguments, |it| self.typed(it, Primitive::String.id())))
            }
            Function::And | Function::Or => {
                self.junction(name, self.elements(arguments, |it| self.data(it)))
            }
            Function::Extra if self.dialect.has_expressions() => {
                let defined = self.types().functions(call.key.span(), name);
                let name = defined.first().map_or(name, |it| it.name.as_str());
                Expression::new(name, self.elements(arguments, |it| self.data(it)))
            }
            Function::GetOperationOutput => of(self.path_from_template(arguments)),
            Function::Extra if name.starts_with("get_attribute") => {
                of(self.path_from_template(arguments))
            }
            _ => (self.comparison(name, arguments))
                .unwrap_or_else(|| of(self.elements(arguments, |it| self.data(it)))),
        };
        // A blueprint may state the type of the result beside the call.
        if let Some(ty) = node.get("type").filter(|_| self.dialect.blueprint) {
            expression
                .operands
                .push(self.element(ty.span(), self.type_name(&[TypeKind::Data], ty)));
        }
        Some(Expression { written: Some(node), ..expression }.into())
    }

    /// A call that lacks the `$` of 2.0, and has been reported for it. Its names follow a rename, but
    /// it is not the same as the call that works.
    fn outdated_call(&self, node: &'a Node) -> Option<Value<'a>> {
        let call = Call::outdated(node, self.dialect)?;
        let dialect = self
            .root
            .mistaken
            .contains(&(call.key.span(), Rule::OutdatedForm))
            .then_some(&dialect::V1_3)?;
        let meant = Self { dialect, ..*self }.call(node)?;
        let Value::Expression(mut meant) = meant else { return None };
        let arguments = match call.has_list() {
            true => Value::List(meant.operands),
            false => meant.operands.pop()?.value,
        };
        Some(Value::map(vec![self.term(Field::of(node.only_entry()?), Role::Entry, arguments)]))
    }

    /// `[SELF, ip]`, where an output is stored.
    pub fn attribute_mapping(&self, node: &'a Node) -> Value<'a> {
        let Some(arguments) = node.items() else { return self.data(node) };
        let path = self.path("get_attribute", arguments, PathEnd::Attribute);
        Expression { written: Some(node), ..path }.into()
    }

    pub fn keyword(&self, at: &Node, word: &'a str) -> Term<'a> {
        Term { role: Role::Keyname, ..self.element(at.span(), Value::word(word)) }
    }

    pub fn member_name(&self, kind: ItemKind, owner: TypeId, name: &'a Node) -> Term<'a> {
        self.element(name.span(), self.reference(Namespace::Member(kind, owner), name))
    }

    fn path_from_template(&self, arguments: &'a [Node]) -> Vec<Term<'a>> {
        let is_first = |it| arguments.first().is_some_and(|first| std::ptr::eq(first, it));
        self.elements(arguments, |it| match is_first(it) {
            true => self.template_name(it),
            false => self.verbatim(it),
        })
    }

    fn input_path(&self, arguments: &'a [Node]) -> Vec<Term<'a>> {
        let Some((first, steps)) = arguments.split_first() else { return Vec::new() };
        let name = first.text().unwrap_or_default();
        let (namespace, input) = match self.workflow.filter(|it| it.0.get(name).is_some()) {
            Some((_, scope)) => (Namespace::Local(ItemKind::Input, scope), None),
            None => (self.local(ItemKind::Input), self.topology.and_then(|it| it.inputs.get(name))),
        };
        let mut operands = vec![self.element(first.span(), self.reference(namespace, first))];
        self.steps_into(input.map(|it| &it.schema), steps, &mut operands);
        operands
    }

    /// The keys, fields and indices that lead into a value.
    fn steps_into(
        &self,
        mut schema: Option<&'a Schema>,
        steps: &'a [Node],
        out: &mut Vec<Term<'a>>,
    ) {
        for step in steps {
            let word = step.text().unwrap_or_default();
            let complex = schema.and_then(|it| it.ty);
            let complex = complex.filter(|it| self.types()[*it].properties.get(word).is_some());
            out.push(match complex {
                Some(owner) => self.member_name(ItemKind::Property, owner, step),
                None if word == "INDEX" && self.dialect.index_keywords.contains(&word) => {
                    self.element(step.span(), Expression::new("node_index", Vec::new()).into())
                }
                None => self.element(step.span(), self.verbatim(step)),
            });
            schema = schema.and_then(|it| self.types().part_schema(it, word));
        }
    }

    fn path(&self, function: &'a str, arguments: &'a [Node], end: PathEnd) -> Expression<'a> {
        let Some((first, rest)) = arguments.split_first() else {
            return Expression::new(function, Vec::new());
        };
        let (scope, start) = (self.scope(), PathStart::of(first, self.dialect));
        let from = scope.start(start).unwrap_or(Entity::AnyOf(TypeId::UNKNOWN));
        let (path, lookup) = scope.reading(&self.root.paths, arguments, end).unwrap_or_else(|| {
            let origin = scope.origin(start, from);
            let readings = Path::readings(start, origin, rest, self.dialect).into_iter();
            let plainest = readings.min_by_key(|it| it.steps.len());
            (plainest.unwrap_or(Path { steps: Vec::new(), member: rest }), Lookup::Unknown)
        });
        if path.steps.iter().any(is_irregular) {
            return Expression::new(function, self.path_from_template(arguments));
        }
        let mut operands = vec![match start {
            PathStart::This | PathStart::Source | PathStart::Target => {
                self.element(first.span(), Value::word("SELF"))
            }
            PathStart::Hosts => self.element(first.span(), Value::word("HOST")),
            _ => self.element(first.span(), self.template_name(first)),
        }];
        let owner = self.spell_steps(&path, from, first, &mut operands);
        let (owner, schema) = match &lookup {
            Lookup::Found { property, .. } => {
                (property.owner.unwrap_or(owner), Some(&property.schema))
            }
            _ => (owner, None),
        };
        let spell_member = |out: &mut Vec<Term<'a>>| {
            let Some((name, inner)) = path.member.split_first() else { return };
            // Where the types do not tell, each name may be that of any member.
            if matches!(lookup, Lookup::Unknown) {
                let any = |it| self.member_name(ItemKind::Property, TypeId::UNKNOWN, it);
                return out.extend(path.member.iter().map(any));
            }
            let kind =
                if end == PathEnd::Artifact { ItemKind::Artifact } else { ItemKind::Property };
            out.push(self.member_name(kind, owner, name));
            self.steps_into(schema, inner, out);
        };
        spell_member(&mut operands);
        let is_constant = path.member.iter().all(|it| it.scalar().is_some());
        let mut destination = self.holder_of(&path, &lookup, first).filter(|_| is_constant);
        destination.iter_mut().for_each(spell_member);
        let is_guess = matches!(lookup, Lookup::Unknown) && !self.dialect.has_expressions();
        Expression { destination, is_guess, ..Expression::new(function, operands) }
    }

    /// Gives the type that the steps end at, as far as that is known.
    fn spell_steps(
        &self,
        path: &Path<'a>,
        from: Entity<'a>,
        at: &Node,
        out: &mut Vec<Term<'a>>,
    ) -> TypeId {
        let (scope, types) = (self.scope(), self.types());
        let (mut ty, mut ends) = (scope.type_of(from), ends_of(&scope, from));
        for step in &path.steps {
            let index = match *step {
                PathStep::Capability(name) => {
                    out.push(self.keyword(at, "CAPABILITY"));
                    out.push(self.member_name(ItemKind::Capability, ty, name));
                    let capability = name.text().and_then(|it| types[ty].capabilities.get(it));
                    ty = capability.map_or(TypeId::UNKNOWN, |it| it.ty);
                    continue;
                }
                PathStep::Outgoing(name, index) => {
                    out.push(self.keyword(at, "RELATIONSHIP"));
                    out.push(self.member_name(ItemKind::Requirement, ty, name));
                    let requirement = name.text().and_then(|it| types[ty].requirements.get(it));
                    ends = [Some(ty), requirement.and_then(|it| it.node)];
                    ty = requirement.and_then(|it| it.relationship).unwrap_or(TypeId::UNKNOWN);
                    index
                }
                PathStep::Incoming(index) => {
                    out.push(self.keyword(at, "RELATIONSHIP"));
                    (ty, ends) = (TypeId::UNKNOWN, [None; 2]);
                    index
                }
                PathStep::Nodes(index) => index,
                PathStep::Source | PathStep::Target | PathStep::TargetCapability => {
                    let (word, end) = match step {
                        PathStep::Source => ("SOURCE", ends[0]),
                        PathStep::Target => ("TARGET", ends[1]),
                        _ => ("CAPABILITY", None),
                    };
                    out.push(self.keyword(at, word));
                    ty = end.unwrap_or(TypeId::UNKNOWN);
                    continue;
                }
                PathStep::Malformed(..) => continue,
            };
            match index {
                PathIndex::All => out.push(self.element(at.span(), Value::word("ALL"))),
                PathIndex::At(1.., Some(written)) => {
                    out.push(self.element(written.span(), self.verbatim(written)));
                }
                _ => {}
            }
        }
        ty
    }

    /// The node that has what a path leads to, and its capability if that has it.
    fn holder_of(&self, path: &Path<'a>, lookup: &Lookup<'a>, at: &Node) -> Option<Vec<Term<'a>>> {
        let Lookup::Found { holder: Entity::Node(index), property, .. } = lookup else {
            return None;
        };
        let topology = self.topology?;
        // Of several nodes that are made from a template, the way says which is meant.
        let node = Some(&topology.nodes[*index]).filter(|it| it.template.count.is_none())?;
        let name = |namespace, name| self.element(at.span(), Value::name(namespace, name));
        let capability = match path.steps.last() {
            Some(PathStep::Capability(name)) => Some(name.text()?),
            Some(PathStep::TargetCapability) => {
                let mut having = self.types()[node.ty].capabilities.iter().filter(|it| {
                    let all = [&it.properties, &it.attributes].map(|it| it.get(property.name()));
                    all.iter().flatten().any(|it| std::sync::Arc::ptr_eq(it, property))
                });
                Some(having.next().filter(|_| having.next().is_none())?.name.as_str())
            }
            _ => None,
        };
        let mut holder = vec![name(self.local(ItemKind::Node), node.name().as_str())];
        if let Some(capability) = capability {
            holder.push(self.keyword(at, "CAPABILITY"));
            holder.push(name(Namespace::Member(ItemKind::Capability, node.ty), capability));
        }
        Some(holder)
    }
}

/// Such a step does not say which arguments it stands for.
fn is_irregular(step: &PathStep) -> bool {
    use PathStep::{Incoming, Malformed, Nodes, Outgoing};
    matches!(
        step,
        Malformed(..)
            | Nodes(PathIndex::Computed)
            | Outgoing(_, PathIndex::Computed)
            | Incoming(PathIndex::Computed)
    )
}

/// The types of the source and the target of a relationship.
fn ends_of(scope: &Scope, entity: Entity) -> [Option<TypeId>; 2] {
    match entity {
        Entity::Relationship(it) => {
            [Some(it.source), it.target.node()].map(|it| Some(scope.type_of(Entity::Node(it?))))
        }
        Entity::Requirement(source, requirement) => [Some(source), requirement.node],
        _ => [None; 2],
    }
}
