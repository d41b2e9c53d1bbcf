//! Reads interfaces, their operations, and the artifacts that those run.

use toscope_base::{ItemKind, TypeKind};
use toscope_edit::artifact_type_for;
use toscope_model::types::{Interface, Members, Operation, Property, TypeId};
use toscope_syntax::dialect::Tolerance;
use toscope_yaml::{Name, Node};

use super::members::Defined;
use super::reader::{Field, Reader, items_of, scope_of};
use super::term::{Namespace, Role, Term, Value};
use super::values::Expected;

/// What the model has made of one interface, or of the body of an interface type.
#[derive(Clone, Copy)]
pub(super) struct Operations<'a> {
    /// The interface type, or else the type that has the interface.
    pub owner: TypeId,
    /// False in a template, whose inputs are values.
    pub defines: bool,
    pub resolved: Option<(&'a Members<Property>, &'a Members<Operation>)>,
    pub inherited: Option<(&'a Members<Property>, &'a Members<Operation>)>,
}

fn members_of(interface: &Interface) -> (&Members<Property>, &Members<Operation>) {
    (&interface.inputs, &interface.operations)
}

impl<'a> Reader<'a> {
    /// Those that a template of the type `owner` assigns to.
    pub fn assigned_interfaces(&self, field: Field<'a>, owner: TypeId) -> Term<'a> {
        self.section_of(field, |named| {
            self.interfaces(named, end_of(field.key), None, owner, false)
        })
    }

    /// Those of the type `owner`.
    pub fn defined_interfaces(&self, field: Field<'a>, owner: TypeId) -> Term<'a> {
        let parent = self.types()[owner].parent.unwrap_or(TypeId::UNKNOWN);
        self.section_of(field, |named| {
            self.interfaces(named, end_of(field.key), Some(owner), parent, true)
        })
    }

    /// Those of a relationship type, as a requirement refines them.
    pub fn refined_interfaces(&self, field: Field<'a>, relationship: TypeId) -> Term<'a> {
        self.section_of(field, |named| self.interfaces(named, "", None, relationship, true))
    }

    /// What holds where the section `key` is not written, over those of the type `base`.
    pub fn inherited_interfaces(&self, key: &str, base: TypeId, defines: bool) -> Value<'a> {
        self.interfaces(Vec::new(), end_of(key), None, base, defines)
    }

    fn interfaces(
        &self,
        named: Vec<Field<'a>>,
        end: &'static str,
        own: Option<TypeId>,
        base: TypeId,
        defines: bool,
    ) -> Value<'a> {
        let (reader, types) = (*self, self.types());
        let find = |ty: TypeId, field: &Field| match end {
            "" => types.find_interface(&types[ty].interfaces, &Name::of(field.name)?),
            _ => types[ty].interfaces.get(&format!("{end}{}", field.key)).map(|it| &**it),
        };
        let all = named.into_iter().map(|field| {
            let (resolved, inherited) = (own.and_then(|it| find(it, &field)), find(base, &field));
            let ty = resolved.or(inherited).map_or(TypeId::UNKNOWN, |it| it.ty);
            let of_type = (&types[ty].inputs, &types[ty].operations);
            let operations = Operations {
                owner: if ty == TypeId::UNKNOWN { own.unwrap_or(base) } else { ty },
                defines,
                resolved: resolved.map(members_of),
                inherited: Some(inherited.map_or(of_type, members_of)),
            };
            // Older files call an interface by the name of its type.
            let key = inherited.filter(|_| end.is_empty()).map_or(field.key, |it| it.name.as_str());
            let value = match self.is_operation(field.value) {
                true => self.operation(field, operations).value,
                false => {
                    let implied = inherited
                        .map(|it| it.ty)
                        .or(self.lookup(&[TypeKind::Interface], field.name));
                    self.over_interface(self.interface_body(field, operations), operations, implied)
                }
            };
            let role = if defines { Role::Definition } else { Role::Item };
            let term = self.term(field.called(key), role(ItemKind::Interface), value);
            let namespace = Namespace::Member(ItemKind::Interface, own.unwrap_or(base));
            Term { defines: own.is_some() && inherited.is_none(), ..term.naming(Some(namespace)) }
        });
        Value::map_over(all.collect(), move |name| {
            let inherited = types[base].interfaces.get(&format!("{end}{name}"))?;
            let operations = Operations {
                owner: inherited.ty,
                defines,
                resolved: None,
                inherited: Some(members_of(inherited)),
            };
            Some(reader.over_interface(Vec::new(), operations, Some(inherited.ty)))
        })
    }

    /// The drafts have operations in the place of interfaces.
    fn is_operation(&self, node: &Node) -> bool {
        self.dialect.tolerates(Tolerance::DirectOperations)
            && (Name::of(node).is_some() || node.get("implementation").is_some())
    }

    /// Its keynames, with its operations under `operations` wherever they are written.
    pub fn interface_body(&self, field: Field<'a>, of: Operations<'a>) -> Vec<Term<'a>> {
        let keynames = ["derived_from", "description", "version", "metadata", "tags", "abstract"];
        let (mut entries, mut operations) = (Vec::new(), Vec::new());
        if field.value.entries().is_none() {
            entries.extend(self.keynames(field, "type").map(|it| self.other(it)));
        }
        for it in field.value.entries().unwrap_or_default().iter().map(Field::of) {
            let it = it.called(self.root.meant.get(&it.name.span()).copied().unwrap_or(it.key));
            let is_keyname = keynames.contains(&it.key)
                || ["type", "inputs", "notifications", "operations"].contains(&it.key);
            match it.key {
                _ if self.dialect.blueprint || !is_keyname => {
                    operations.push(self.operation(it, of))
                }
                _ if it.value.is_null() => {}
                "operations" if let Some(named) = self.named(it.value) => {
                    operations.extend(named.into_iter().map(|it| self.operation(it, of)));
                }
                "notifications" => entries.push(self.section(it, |it| self.operation(it, of))),
                "type" | "derived_from" => {
                    entries
                        .push(self.keyname(it, self.type_name(&[TypeKind::Interface], it.value)));
                }
                "inputs" => {
                    let [resolved, inherited] = [of.resolved, of.inherited].map(|it| Some(it?.0));
                    entries.push(self.inputs(it, of, "", resolved, [inherited, None]));
                }
                _ => entries.push(self.other(it)),
            }
        }
        entries.push(self.term(
            field.called("operations"),
            Role::Section,
            self.over_operations(operations, of),
        ));
        entries
    }

    fn over_interface(
        &self,
        entries: Vec<Term<'a>>,
        of: Operations<'a>,
        ty: Option<TypeId>,
    ) -> Value<'a> {
        let reader = *self;
        Value::map_over(entries, move |key| match key {
            "type" => reader.known(ty),
            "operations" => Some(reader.over_operations(Vec::new(), of)),
            _ => None,
        })
    }

    /// An operation that is only declared is the same whether it is named again or not.
    fn over_operations(&self, entries: Vec<Term<'a>>, of: Operations<'a>) -> Value<'a> {
        let is_blueprint = self.dialect.blueprint;
        Value::map_over(entries, move |name| {
            of.inherited.filter(|_| !is_blueprint)?.1.get(name).map(|_| Value::map(Vec::new()))
        })
    }

    fn operation(&self, field: Field<'a>, of: Operations<'a>) -> Term<'a> {
        let [resolved, inherited] = [of.resolved, of.inherited].map(|it| it?.1.get(field.key));
        let mut entries = Vec::new();
        // ETSI's samples say "nothing to do" with an empty list.
        let is_empty = field.value.items().is_some_and(<[_]>::is_empty);
        for it in self.keynames(field, "implementation").filter(|_| !is_empty) {
            match it.key {
                "implementation" => self.implementation(it, &mut entries),
                "inputs" | "input" => {
                    let own = inherited.filter(|_| !(of.defines && self.dialect.blueprint));
                    let bases =
                        [own.map(|it| &it.inputs), of.resolved.or(of.inherited).map(|it| it.0)];
                    let resolved = resolved.map(|it| &it.inputs);
                    entries.push(self.inputs(it.called("inputs"), of, field.key, resolved, bases));
                }
                "outputs" => {
                    let namespace =
                        Namespace::Local(ItemKind::Output, self.scope_within(of.owner, field.key));
                    let inherited = [inherited.map(|it| &it.outputs), None];
                    let defined = Defined::new(ItemKind::Output, namespace, None);
                    entries.push(self.definitions(it, Defined { inherited, ..defined }));
                }
                _ => entries.push(self.other(it)),
            }
        }
        let role = if of.defines { Role::Definition } else { Role::Item };
        let term = self.term(field, role(ItemKind::Operation), Value::map(entries));
        let namespace = Namespace::Member(ItemKind::Operation, of.owner);
        Term { defines: of.defines && inherited.is_none(), ..term.naming(Some(namespace)) }
    }

    fn scope_within(&self, owner: TypeId, operation: &str) -> u32 {
        scope_of((self.types()[owner].name(), operation))
    }

    fn inputs(
        &self,
        field: Field<'a>,
        of: Operations<'a>,
        operation: &str,
        resolved: Option<&'a Members<Property>>,
        inherited: [Option<&'a Members<Property>>; 2],
    ) -> Term<'a> {
        let namespace = Namespace::Local(ItemKind::Input, self.scope_within(of.owner, operation));
        if of.defines {
            return self.definitions(
                field,
                Defined { kind: ItemKind::Input, namespace, resolved, inherited },
            );
        }
        let base = move |name: &str| inherited.iter().flatten().find_map(|it| it.get(name));
        let reader = *self;
        self.section_of(field, |named| {
            let all = named.into_iter().map(|it| {
                let expected = base(it.key).map(|it| Expected::of(&it.schema)).unwrap_or_default();
                let value = self.value(self.input_value(it.value), expected);
                self.term(it, Role::Item(ItemKind::Input), value).naming(Some(namespace))
            });
            Value::map_over(all.collect(), move |name| reader.preset(base(name)?))
        })
    }

    /// Some tools for 1.x want a definition where a template gives a value.
    fn input_value(&self, node: &'a Node) -> &'a Node {
        let has_long_form = !self.dialect.has_exact_types() && !self.dialect.blueprint;
        // 2.0 has no place for what else it says.
        let keynames =
            ["type", "description", "required", "default", "entry_schema", "constraints", "status"];
        let is_spare = |key| key == "value" || self.root.is_across && keynames.contains(&key);
        let is_definition = node
            .entries()
            .is_some_and(|all| all.iter().all(|it| it.key.text().is_some_and(is_spare)));
        let value = node.get("value").or(node.get("default"));
        value.filter(|_| has_long_form && is_definition).unwrap_or(node)
    }

    /// The file that is run stands under `implementation`, and all else beside that.
    pub fn implementation(&self, field: Field<'a>, out: &mut Vec<Term<'a>>) {
        if field.get("file").is_some() {
            return self.primary(field, out);
        }
        for it in self.keynames(field, "primary") {
            match it.key {
                "primary" => self.primary(it, out),
                "dependencies" => {
                    let read = |item| Value::map(self.artifact_keynames(Field::bare(item)));
                    out.push(
                        self.keyname(it, Value::List(self.elements(items_of(it.value), read))),
                    );
                }
                _ => out.push(self.other(it)),
            }
        }
    }

    fn primary(&self, field: Field<'a>, out: &mut Vec<Term<'a>>) {
        let mut others = Vec::new();
        for term in self.artifact_keynames(field) {
            match term.role {
                Role::Path => out.push(Term { key: "implementation".into(), ..term }),
                _ => others.push(term),
            }
        }
        if !others.is_empty() {
            out.push(self.term(field.called("artifact"), Role::Section, Value::map(others)));
        }
    }

    pub fn artifact(&self, field: Field<'a>) -> Value<'a> {
        let (reader, file) = (*self, field.get("file").unwrap_or(field.value));
        Value::map_over(self.artifact_keynames(field), move |key| {
            let name =
                artifact_type_for(reader.root.analysis, file.text().filter(|_| key == "type")?)?;
            let name = Node::string(reader.root.analysis.entry().span(0..0), &name);
            reader.known(reader.lookup(&[TypeKind::Artifact], &name))
        })
    }

    fn artifact_keynames(&self, field: Field<'a>) -> Vec<Term<'a>> {
        let ty = field.get("type").and_then(|it| self.lookup(&[TypeKind::Artifact], it));
        let read = |it: Field<'a>| match it.key {
            "file" => self.term(it, Role::Path, self.verbatim(it.value)),
            "type" => self.keyname(it, self.type_name(&[TypeKind::Artifact], it.value)),
            "properties" => self
                .assignments(it, self.members(ItemKind::Property, ty.unwrap_or(TypeId::UNKNOWN))),
            "artifact_version" => self.other(it.called("version")),
            _ => self.other(it),
        };
        self.keynames(field, "file").map(read).collect()
    }
}

/// In a blueprint, the model has the end of a relationship before the name of its interface.
fn end_of(section: &str) -> &'static str {
    match section {
        "source_interfaces" => "source:",
        "target_interfaces" => "target:",
        _ => "",
    }
}
