//! Offers the calls for inputs, properties and attributes, as the file's dialect writes them.

use toscope_base::sort::LeanSort;
use toscope_base::{ItemKind, ItemPath, Segment};
use toscope_edit::{Detail, is_in_type};
use toscope_model::NewValue;
use toscope_model::topology::Entity;
use toscope_model::types::{Members, Property, Schema};
use toscope_syntax::grammar::escape;
use toscope_yaml::patch::quoting::quoted_unless_word;

use super::field::type_name;
use crate::data::PickerOption;
use crate::inspector::Inspector;

/// Of a larger topology, only so many nodes are looked into: first those that the search names.
const MOST_NODES: usize = 200;

/// What a call could ask for.
struct CallTarget<'a> {
    function: &'static str,
    arguments: Vec<&'a str>,
    property: &'a Property,
    has_value: bool,
}

impl<'a> Inspector<'a> {
    /// For the place `at`, or else for a new output. Those of a fitting type come first.
    pub(super) fn calls(
        self,
        at: Option<&ItemPath>,
        search: &str,
        action: &dyn Fn(NewValue) -> Detail,
    ) -> Vec<PickerOption> {
        if search.starts_with(['{', '"', '\'']) {
            let action = action(NewValue::Yaml(search.into()));
            return vec![PickerOption {
                label: search.into(),
                kind: "as typed".into(),
                description: None,
                action,
            }];
        }
        let found = at.and_then(|at| self.finder().find(at).ok());
        let (this, wanted) = found.map_or((None, Schema::default()), |it| (it.this, it.schema));
        // A type is for any topology, so it knows only of itself.
        let is_of_type = at.is_some_and(is_in_type);
        let inputs = self.topology.inputs.iter().filter(|_| !is_of_type).map(|input| CallTarget {
            function: "get_input",
            arguments: vec![input.name().as_str()],
            property: input,
            has_value: true,
        });
        let mut all: Vec<_> = inputs.collect();
        let own = this.filter(|this| is_of_type || !matches!(this, Entity::Other(..)));
        match own {
            // In a blueprint a relationship is no `SELF`, and only its operations know its ends.
            Some(Entity::Relationship(it)) if self.topology.dialect.blueprint => {
                let ends = [("SOURCE", Some(it.source)), ("TARGET", it.target.node())];
                let is_in_operation = at.is_some_and(|at| at.lies_in(ItemKind::Interface));
                for (end, node) in ends.into_iter().filter(|_| is_in_operation) {
                    node.into_iter()
                        .for_each(|node| self.add_members(&mut all, end, Entity::Node(node)));
                }
            }
            Some(this) => self.add_members(&mut all, "SELF", this),
            None => {}
        }
        let words: Vec<_> = search.split([' ', '.']).map(str::to_lowercase).collect();
        let is_sought =
            |name: &str| words.iter().any(|it| !it.is_empty() && name.to_lowercase().contains(it));
        let mut others: Vec<_> = self.topology.nodes.iter().enumerate().collect();
        others.retain(|(index, _)| {
            !is_of_type && !matches!(this, Some(Entity::Node(own)) if own == *index)
        });
        others.lean_sort_by_cached_key(|(_, node)| {
            (!words.contains(&node.name().to_lowercase()), !is_sought(node.name()))
        });
        for (index, node) in others.into_iter().take(MOST_NODES) {
            self.add_members(&mut all, node.name(), Entity::Node(index));
        }
        all.retain(|it| !at.is_some_and(|at| is_itself(at, it)));
        let is_output = at.is_none_or(|at| matches!(at.top_level(), Some((ItemKind::Output, _))));
        all.lean_sort_by_key(|it| {
            let is_unlikely = !it.has_value || it.function == "get_attribute" && !is_output;
            (!self.fits(&it.property.schema, &wanted), is_unlikely)
        });
        all.iter().map(|it| self.call_option(it, action)).collect()
    }

    fn add_members(self, all: &mut Vec<CallTarget<'a>>, subject: &'a str, this: Entity<'a>) {
        let ty = &self.types[self.finder().type_of(this)];
        let capabilities =
            ty.capabilities.iter().map(|it| (Some(it.name.as_str()), &it.attributes));
        for (capability, attributes) in [(None, &ty.attributes)].into_iter().chain(capabilities) {
            let (_, properties, assigned) = self.finder().properties(this, capability);
            let step = capability
                .filter(|_| self.topology.dialect.has_expressions())
                .map(|_| "CAPABILITY");
            let path: Vec<_> = [Some(subject), step, capability].into_iter().flatten().collect();
            let mut add = |function, members: &'a Members<Property>| {
                all.extend(members.iter().map(|property| CallTarget {
                    function,
                    arguments: [&path[..], &[property.name().as_str()]].concat(),
                    property,
                    has_value: function == "get_attribute"
                        || property.preset.is_some()
                        || assigned.iter().any(|it| it.name == *property.name()),
                }));
            };
            add("get_property", properties);
            add("get_attribute", attributes);
        }
    }

    fn fits(self, given: &Schema, wanted: &Schema) -> bool {
        let types = self.types;
        given.ty.zip(wanted.ty).is_none_or(|(given, wanted)| {
            types.may_derive(given, wanted)
                || types[given].primitive.is_some()
                    && types[given].primitive == types[wanted].primitive
        })
    }

    fn call_option(self, target: &CallTarget, action: &dyn Fn(NewValue) -> Detail) -> PickerOption {
        let CallTarget { function, arguments, property, has_value } = target;
        let mark = if self.topology.dialect.has_expressions() { "$" } else { "" };
        let quoted: Vec<_> = arguments.iter().map(|it| self.argument(it)).collect();
        let written = match &quoted[..] {
            [input] => input.clone(),
            path => format!("[{}]", path.join(", ")),
        };
        let noun = function.trim_start_matches("get_").to_owned();
        let ty = type_name(self.types, &property.schema, Some(property));
        let unset = (!has_value).then(|| "not set".to_owned());
        PickerOption {
            label: arguments
                .iter()
                .filter(|it| **it != "CAPABILITY")
                .copied()
                .collect::<Vec<_>>()
                .join("."),
            kind: [Some(noun), ty, unset].into_iter().flatten().collect::<Vec<_>>().join(", "),
            description: property.description.as_deref().map(|it| it.trim().into()),
            action: action(NewValue::Yaml(format!("{{ {mark}{function}: {written} }}"))),
        }
    }

    fn argument(self, name: &str) -> String {
        quoted_unless_word(&escape(name, self.topology.dialect))
    }
}

/// A property that asks for itself would be a cycle.
fn is_itself(at: &ItemPath, target: &CallTarget) -> bool {
    let members = at.segments().iter().filter_map(Segment::as_named);
    let names = members.filter(|it| matches!(it.0, ItemKind::Capability | ItemKind::Property));
    let own = ["SELF"].into_iter().chain(names.map(|(_, name)| name));
    at.lies_in(ItemKind::Property)
        && !at.lies_in(ItemKind::Artifact)
        && target.arguments.iter().copied().filter(|it| *it != "CAPABILITY").eq(own)
}
