//! A place in the grammar, the steps from one to the next, and what may stand at each.

use toscope_base::TypeKind;
use toscope_model::types::{Primitive, Schema};
use toscope_syntax::grammar::{Function, Operator};
use toscope_syntax::keynames::{Container, DefinitionKind, Item, NameKind, Shape};
use toscope_syntax::keynames_of;
use toscope_yaml::{Name, Node};

use super::context::Context;
use super::suggestion::{Referent, Suggestion, Suggestions};
use super::syntax_path::SyntaxStep;

#[derive(Clone)]
pub(super) struct GrammarPosition<'a> {
    pub shape: Shape,
    pub context: Context<'a>,
    /// In a list of arguments, those before this one.
    pub earlier: Option<&'a [Node]>,
}

impl<'a> GrammarPosition<'a> {
    /// Where `steps` lead from the top of the file.
    pub fn after(context: Context<'a>, steps: &[SyntaxStep<'a>]) -> Self {
        let top = GrammarPosition {
            shape: Item::Definition(DefinitionKind::File).into(),
            context,
            earlier: None,
        };
        steps.iter().fold(top, Self::step)
    }

    pub fn step(self, step: &SyntaxStep<'a>) -> Self {
        match step.key.map(Name::of) {
            None => self
                .item(&step.collection.items().unwrap_or_default()[..step.index], Some(step.value)),
            Some(Some(key)) => self.under(&key, Some(step.value)),
            Some(None) => self.with(Shape::TEXT),
        }
    }

    fn with(self, shape: impl Into<Shape>) -> Self {
        GrammarPosition { shape: shape.into(), earlier: None, ..self }
    }

    /// The position of the list item after `earlier`.
    pub fn item(mut self, earlier: &'a [Node], body: Option<&'a Node>) -> Self {
        let Shape { container, item } = self.shape;
        match (container, item) {
            (Container::List, _) => self.with(item).entered(None, body),
            (Container::Map(name_kind) | Container::NamedList(name_kind), _) => {
                self.with(Shape { container: Container::Map(name_kind), item })
            }
            (_, Item::Arguments(_)) if self.earlier.is_some() => self.with(Item::Expression),
            (_, Item::Arguments(_) | Item::Mapped(_)) => {
                GrammarPosition { earlier: Some(earlier), ..self }
            }
            (_, Item::Value) => {
                let entry = self.context.types.entry_schema(&self.context.schema);
                self.context.schema = entry.cloned().unwrap_or_default();
                self
            }
            (_, Item::Constraint | Item::Expression) => self,
            // 2.0 may give the node of a requirement with an index.
            (_, Item::Name(_)) if earlier.is_empty() => self,
            _ => self.with(Item::Text),
        }
    }

    /// The position of the value of `key`.
    pub fn under(mut self, key: &Name, body: Option<&'a Node>) -> Self {
        let (Shape { container, item }, dialect) = (self.shape, self.context.dialect());
        match (container, item) {
            _ if key.as_str() == "<<" => self,
            (Container::Map(name_kind) | Container::NamedList(name_kind), _) => {
                self.context.enter_member(name_kind, key);
                self.with(item).entered(Some(key), body)
            }
            (Container::List, _) => self.with(item).under(key, body),
            (_, Item::Definition(definition_kind))
                if has_operations(definition_kind)
                    && !keynames_of(definition_kind, dialect).is_keyname(key) =>
            {
                self.with(keynames_of(definition_kind, dialect).shape("operations", false))
                    .under(key, body)
            }
            // Before 1.2 each import has a name.
            (_, Item::Definition(DefinitionKind::Import))
                if !keynames_of(DefinitionKind::Import, dialect).is_keyname(key) =>
            {
                self
            }
            (_, Item::Definition(DefinitionKind::Parameter | DefinitionKind::Property))
                if self.function(key).is_some() =>
            {
                self.with(Item::Value).under(key, body)
            }
            (_, Item::Definition(definition_kind)) => {
                let shape = keynames_of(definition_kind, dialect).shape(key, self.context.in_type);
                match key.as_str() {
                    "source_interfaces" => self.context.interface_prefix = "source:",
                    "target_interfaces" => self.context.interface_prefix = "target:",
                    _ => {}
                }
                self.with(shape).entered(None, body)
            }
            (_, Item::MappedInterface) => self.with(Item::Name(NameKind::Workflow)),
            (_, Item::Mapped(_)) => self,
            (_, Item::Constraint) => match key.as_str() {
                "valid_values" | "in_range" => {
                    self.with(Shape { container: Container::List, item: Item::Value })
                }
                "length" | "min_length" | "max_length" | "pattern" | "schema" => {
                    self.with(Item::Text)
                }
                _ => self.with(Item::Value),
            },
            (_, Item::Value | Item::Expression | Item::Arguments(_)) => match self.function(key) {
                Some(function) if dialect.blueprint => {
                    self.with(blueprint_arguments(function, key))
                }
                Some(function) => self.with(Item::Arguments(function)),
                None if item == Item::Value => self.field(key),
                None => self.with(Item::Expression),
            },
            (_, Item::Name(_) | Item::Text) => self.with(Item::Text),
        }
    }

    fn entered(mut self, name: Option<&Name>, body: Option<&'a Node>) -> Self {
        if let (Container::One, Item::Definition(definition_kind), Some(body)) =
            (self.shape.container, self.shape.item, body)
        {
            self.context.enter_definition(definition_kind, name, body);
        }
        self
    }

    /// A field of the data type hides a function of its name: a credential has a `token`.
    fn function(&self, key: &Name) -> Option<Function> {
        let Context { types, schema, .. } = &self.context;
        let is_field = schema.ty.is_some_and(|ty| types[ty].properties.get(key).is_some());
        let dialect = self.context.dialect();
        let own = (dialect.has_expressions() && key.starts_with('$')).then_some(Function::Extra);
        Function::named(key, dialect)
            .or(own)
            .filter(|_| !is_field || self.shape.item != Item::Value)
    }

    fn field(mut self, key: &Name) -> Self {
        let Context { types, schema, .. } = &self.context;
        let field = schema.ty.and_then(|ty| types[ty].properties.get(key)).map(|it| &it.schema);
        self.context.schema = field.or(types.entry_schema(schema)).cloned().unwrap_or_default();
        self
    }

    /// The keys of a map that stands here. A call is a map with no other key.
    pub fn keys(&self, is_only_key: bool) -> Suggestions {
        let (Shape { container, item }, context) = (self.shape, &self.context);
        let calls = || if is_only_key { context.functions() } else { Suggestions::default() };
        match (container, item) {
            (
                Container::Map(name_kind) | Container::NamedList(name_kind),
                Item::Definition(definition_kind),
            ) if defines(definition_kind, context) => context.names(name_kind).refinable(),
            (Container::Map(name_kind) | Container::NamedList(name_kind), _) => {
                context.names(name_kind)
            }
            (Container::List, _) => Suggestions::default(),
            (_, Item::Definition(DefinitionKind::Import)) if context.dialect().blueprint => {
                Suggestions::default()
            }
            (_, Item::Definition(definition_kind)) => self.keynames(definition_kind),
            (_, Item::MappedInterface) => context.names(NameKind::Operation),
            (_, Item::Constraint) => Operator::all()
                .filter(|it| *it != Operator::Schema || !context.dialect().blueprint)
                .map(|it| Suggestion::new(it.keyname(), Referent::Operator))
                .collect(),
            // A boolean, say, is no map unless it is a call.
            (_, Item::Value)
                if self.layout() == ValueLayout::Scalar && context.schema.ty.is_some() =>
            {
                calls()
            }
            (_, Item::Value) => context.fields().and(calls()),
            (_, Item::Arguments(function))
                if function.takes_names() && !context.dialect().has_expressions() =>
            {
                Suggestions::default()
            }
            (_, Item::Expression | Item::Arguments(_)) => calls().open(),
            (_, Item::Name(_) | Item::Mapped(_) | Item::Text) => Suggestions::default(),
        }
    }

    fn keynames(&self, definition_kind: DefinitionKind) -> Suggestions {
        let dialect = self.context.dialect();
        let keynames = keynames_of(definition_kind, dialect).offered().into_iter();
        let keynames: Suggestions =
            keynames.map(|it| Suggestion::new(it, Referent::Keyname(definition_kind))).collect();
        if !has_operations(definition_kind) || dialect.nests_operations() {
            return keynames;
        }
        let operations = self.context.names(NameKind::Operation);
        if self.context.in_type { operations.open() } else { operations }.and(keynames)
    }

    /// The scalars that may stand here.
    pub fn scalars(&self) -> Suggestions {
        let (Shape { container, item }, context) = (self.shape, &self.context);
        match (container, item) {
            (Container::Map(_) | Container::NamedList(_) | Container::List, _) => {
                Suggestions::default()
            }
            (_, Item::Definition(definition_kind)) => self
                .short_form(definition_kind)
                .map(|short| self.clone().with(short).scalars())
                .unwrap_or_default(),
            (_, Item::Name(name_kind)) => context.names(name_kind),
            (_, Item::Value | Item::Constraint) => context.values(),
            (_, Item::Arguments(function)) if self.earlier.is_some() || !takes_list(function) => {
                context.argument(function, self.earlier.unwrap_or_default())
            }
            (_, Item::Mapped(name_kind)) => {
                self.earlier.map(|earlier| context.mapped(name_kind, earlier)).unwrap_or_default()
            }
            (_, Item::Expression) => context.bare_calls().open(),
            (_, Item::Arguments(_) | Item::MappedInterface | Item::Text) => Suggestions::default(),
        }
    }

    fn short_form(&self, definition_kind: DefinitionKind) -> Option<Item> {
        let in_blueprints =
            matches!(definition_kind, DefinitionKind::Import | DefinitionKind::Operation);
        definition_kind.short_form().filter(|_| in_blueprints || !self.context.dialect().blueprint)
    }

    /// How its value is usually written.
    pub fn layout(&self) -> ValueLayout {
        let Shape { container, item } = self.shape;
        match (container, item) {
            (Container::Map(_), _) | (Container::One, Item::MappedInterface) => ValueLayout::Map,
            (Container::List, Item::Name(_) | Item::Value) => ValueLayout::Brackets,
            (Container::List | Container::NamedList(_), _) => ValueLayout::List,
            (_, Item::Definition(definition_kind))
                if self.short_form(definition_kind).is_none() =>
            {
                ValueLayout::Map
            }
            (_, Item::Arguments(function)) if self.earlier.is_none() && takes_list(function) => {
                ValueLayout::Brackets
            }
            (_, Item::Mapped(_)) if self.earlier.is_none() => ValueLayout::Brackets,
            (_, Item::Value) => self.layout_of(&self.context.schema),
            _ => ValueLayout::Scalar,
        }
    }

    fn layout_of(&self, schema: &Schema) -> ValueLayout {
        let types = self.context.types;
        match types.primitive(schema) {
            Some(Primitive::Map) => ValueLayout::Map,
            Some(Primitive::List) => ValueLayout::List,
            Some(Primitive::Range) => ValueLayout::Brackets,
            None if schema.ty.is_some_and(|ty| !types[ty].properties.is_empty()) => {
                ValueLayout::Map
            }
            _ => ValueLayout::Scalar,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum ValueLayout {
    Scalar,
    Map,
    List,
    /// A list that is short enough for one line.
    Brackets,
}

/// Before 1.3, operations stand among the keynames of these.
pub(super) fn has_operations(definition_kind: DefinitionKind) -> bool {
    matches!(definition_kind, DefinitionKind::Interface | DefinitionKind::Type(TypeKind::Interface))
}

/// Whether a map of such definitions brings in new names, rather than using those of a type.
fn defines(definition_kind: DefinitionKind, context: &Context) -> bool {
    context.in_type || definition_kind == DefinitionKind::Parameter
}

fn takes_list(function: Function) -> bool {
    use Function::{GetInput, GetNodesOfType, NodeIndex, RelationshipIndex, Value};
    !matches!(function, GetInput | GetNodesOfType | NodeIndex | RelationshipIndex | Value)
}

/// What stands under a function of a blueprint, several of which are only known by name.
fn blueprint_arguments(function: Function, name: &str) -> Item {
    match name {
        "get_attributes_list" | "get_attributes_dict" => Item::Arguments(Function::GetAttribute),
        "get_secret"
        | "get_label"
        | "get_consumers"
        | "get_environment_capability"
        | "string_lower"
        | "string_upper" => Item::Expression,
        _ => Item::Arguments(function),
    }
}
