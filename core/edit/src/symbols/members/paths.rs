//! The members that the arguments of functions and the mappings to attributes name.

use rustc_hash::FxHashSet;
use toscope_base::TypeKind;
use toscope_model::topology::{Entity, Lookup, NamedMember, PathEnd, Scope};
use toscope_model::types::Schema;
use toscope_model::workspace::Unit;
use toscope_syntax::dialect::Dialect;
use toscope_syntax::grammar::{Assignment, Call, Function, PathStart};
use toscope_yaml::{Name, Node};

use super::finder::Finder;

impl<'a> Finder<'a> {
    /// `schema` is that of its result.
    pub fn call(&mut self, this: &[Entity<'a>], schema: &Schema, call: Call) {
        let arguments = call.arguments();
        if call.function != Function::Extra {
            self.followed.insert(call.key.span());
        }
        match (call.function, arguments) {
            (Function::GetProperty | Function::GetAttribute, _) => {
                // Some tools read attributes with either.
                self.path(this, arguments, PathEnd::Attribute);
            }
            (Function::AvailableAllocation, _) => self.path(this, arguments, PathEnd::Allocation),
            (Function::GetArtifact, [_, _, ..]) => {
                // In 1.x, a location and a flag may follow.
                let is_whole = self.dialect_at(call.key).has_expressions();
                let arguments = if is_whole { arguments } else { &arguments[..2] };
                self.path(this, arguments, PathEnd::Artifact);
            }
            (Function::GetInput, [name, steps @ ..]) => {
                let inputs = [&self.workflow_inputs, &self.topology.inputs];
                let input = inputs.into_iter().find_map(|it| it.get(name.text()?)).cloned();
                let fields = input.iter().flat_map(|it| self.fields(&it.schema, steps));
                Vec::from_iter(fields).iter().for_each(|it| self.named(*it));
            }
            (Function::Value, steps) => {
                let subject = self.schema_of_value.clone();
                self.fields(&subject, steps).into_iter().for_each(|it| self.named(it));
            }
            (Function::GetOperationOutput, [start, interface, operation, ..]) => {
                let scope = self.scope(this.first().copied());
                let entity = scope.start(PathStart::of(start, self.dialect_at(start)));
                self.interface_and_operation(entity, interface, operation);
            }
            _ => {}
        }
        let passes_values_on = matches!(
            call.function,
            Function::Concat | Function::Union | Function::Intersection | Function::Merge
        );
        let declared = call.name().strip_prefix('$').filter(|_| call.function == Function::Extra);
        let definitions = declared.map(|name| self.types.functions(call.key.span(), name));
        let mut signatures =
            definitions.iter().flatten().flat_map(|it| it.signatures.iter().flatten());
        let wanted =
            signatures.find(|it| it.takes(arguments.len())).map_or(&[][..], |it| &it.arguments);
        for (at, argument) in arguments.iter().enumerate() {
            let own = wanted.get(at).or(wanted.last()).map(|it| self.types.schema(None, it));
            let own = own.or_else(|| passes_values_on.then(|| schema.clone()));
            self.value(this, &own.unwrap_or_default(), argument);
        }
    }

    pub fn attribute_mappings(&mut self, this: &[Entity<'a>], outputs: &[Assignment]) {
        let paths = outputs.iter().filter_map(|it| it.value.items());
        paths.for_each(|path| self.path(this, path, PathEnd::Attribute));
    }

    /// Where the first meaning of `SELF` leads nowhere, all others count. For a type, those are
    /// its templates, which know their hosts and targets.
    pub fn path(&mut self, this: &[Entity<'a>], arguments: &[Node], end: PathEnd) {
        let names: Vec<_> = arguments.iter().skip(1).filter_map(Name::of).collect();
        if !names.iter().any(|name| self.is_sought(name)) {
            return;
        }
        let first = self.scope(this.first().copied());
        let (mut members, is_found) = self.members_along(first, arguments, end);
        if !is_found {
            let given = this.iter().skip(1).map(|&it| self.scope(Some(it)));
            let others = given.chain(self.templates_of(first));
            let (found, failed): (Vec<_>, Vec<_>) =
                others.map(|it| self.members_along(it, arguments, end)).partition(|it| it.1);
            if found.is_empty() {
                let all = failed.into_iter().map(|it| it.0).chain([members]);
                members = all.max_by_key(Vec::len).unwrap_or_default();
                let is_named =
                    |name: &&Name| members.iter().any(|it| it.argument.span() == name.span());
                names.iter().filter(|it| !is_named(it)).for_each(|it| self.doubt(it, None));
            } else {
                members = found.into_iter().flat_map(|it| it.0).collect();
            }
        }
        let mut seen = FxHashSet::default();
        members.retain(|it| seen.insert((it.argument.span(), it.definition.span())));
        members.into_iter().for_each(|it| self.named(it));
    }

    /// A vendor's functions and those in parts that the grammar passes over may name members too.
    pub fn unfollowed_calls(&mut self, unit: &Unit) {
        let Some(root) = &unit.document.root else { return };
        for call in Call::all_within(root, unit.template.dialect) {
            let is_declared = call.function == Function::Extra && call.name().starts_with('$');
            let takes_path = call.function.takes_names() || call.function == Function::Extra;
            if takes_path && !is_declared && !self.followed.contains(&call.key.span()) {
                let names = call.arguments().iter().skip(1).filter_map(Name::of);
                names.for_each(|name| self.doubt(&name, None));
            }
        }
    }

    fn dialect_at(&self, node: &Node) -> &'static Dialect {
        self.types.graph().dialect_at(node)
    }

    fn named(&mut self, NamedMember { argument, definition }: NamedMember) {
        Name::of(argument).iter().for_each(|name| self.refer(name, Some(definition)));
    }

    /// With whether the path leads all the way.
    fn members_along<'n>(
        &self,
        scope: Scope<'n>,
        arguments: &'n [Node],
        end: PathEnd,
    ) -> (Vec<NamedMember<'n>>, bool)
    where
        'a: 'n,
    {
        let Some((lookup, mut members)) = scope.follow_with_members(self.budget, arguments, end)
        else {
            return (Vec::new(), false);
        };
        let (mut open, mut is_found) = (vec![lookup], false);
        while let Some(lookup) = open.pop() {
            match lookup {
                Lookup::Found { property, rest, .. } => {
                    members.extend(self.fields(&property.schema, rest));
                    is_found = true;
                }
                Lookup::Artifact => is_found = true,
                Lookup::Each(all) => open.extend(all.into_iter().map(|it| it.0)),
                Lookup::Unknown | Lookup::Error(_) => {}
            }
        }
        (members, is_found)
    }

    /// The properties of data types among the steps into a value.
    fn fields<'n>(&self, mut schema: &'n Schema, steps: &'n [Node]) -> Vec<NamedMember<'n>>
    where
        'a: 'n,
    {
        let (types, mut fields) = (self.types, Vec::new());
        for argument in steps {
            let key = argument.text().unwrap_or_default();
            let field = schema.ty.and_then(|ty| types[ty].properties.get(key));
            fields.extend(field.map(|it| NamedMember { argument, definition: it.name() }));
            let Some(inner) = types.part_schema(schema, key) else { break };
            schema = inner;
        }
        fields
    }

    /// If `SELF` stands for any of a type, or of a requirement: each that a topology has.
    fn templates_of(&self, scope: Scope<'a>) -> Vec<Scope<'a>> {
        let is_of =
            |scope: &Scope, entity: Entity, ty| scope.types.derives(scope.type_of(entity), ty);
        let fits = |it: &Scope| match (scope.this, it.this) {
            (Some(Entity::AnyOf(ty)), Some(entity))
                if it.types[ty].kind() == TypeKind::Interface =>
            {
                it.interfaces_of(entity).any(&|interface| it.types.derives(interface.ty, ty))
            }
            (Some(Entity::AnyOf(ty)), Some(entity)) => is_of(it, entity, ty),
            (Some(Entity::Requirement(ty, wanted)), Some(Entity::Relationship(made))) => {
                made.definition.as_ref().is_some_and(|it| it.name == wanted.name)
                    && is_of(it, Entity::Node(made.source), ty)
            }
            _ => false,
        };
        if !matches!(scope.this, Some(Entity::AnyOf(_) | Entity::Requirement(..))) {
            return Vec::new();
        }
        let all = self.topologies.iter().flat_map(|topology| {
            let nodes = (0..topology.nodes.len()).map(Entity::Node);
            let entities = nodes.chain(topology.relationships.iter().map(Entity::Relationship));
            entities.map(move |it| Scope { topology: Some(topology), this: Some(it), ..scope })
        });
        all.take_while(|_| self.budget.spend(1)).filter(fits).collect()
    }
}
