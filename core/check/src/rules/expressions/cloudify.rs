//! The calls in a Cloudify blueprint: the form of their arguments, and the names in them.

use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_model::topology::{Entity, Topology};
use toscope_syntax::grammar::{Assignment, Call, Function};
use toscope_yaml::{Name, Node};

use super::built_in::place;
use crate::rules::context::Context;

#[derive(Clone, Copy, PartialEq)]
enum Takes {
    Any,
    String,
    Integer,
    Map,
    /// A name or an index.
    Step,
    /// One of these, or a list of them.
    Steps,
}

/// Whether the arguments stand in a list.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    List,
    Lone,
    Either,
}

struct Signature {
    form: Form,
    /// How few and how many arguments a list has.
    counts: (usize, usize),
    /// For each position; the last holds for all further ones.
    takes: &'static [Takes],
    usage: &'static str,
}

#[rustfmt::skip]
fn signature(name: &str) -> Option<Signature> {
    use Form::{Either, List, Lone};
    use Takes::{Any, Integer, Map, Step, Steps, String};
    const MANY: usize = usize::MAX;
    let (form, counts, takes, usage): (_, _, &[_], _) = match name {
        "get_input" =>
            (Either, (1, MANY), &[Step], "the name of an input, or a list that starts with one"),
        "get_property" => (List, (2, MANY), &[Step], "a list such as `[SELF, property]`"),
        "get_attribute" | "get_attributes_list" =>
            (List, (2, MANY), &[Step], "a list such as `[node, attribute]`"),
        "get_attributes_dict" =>
            (List, (1, MANY), &[Step, Steps], "a list such as `[node, attribute, attribute]`"),
        "get_secret" =>
            (Either, (2, MANY), &[Any], "the name of a secret, or a list of that and its keys"),
        "get_capability" =>
            (List, (2, MANY), &[Step], "a list such as `[deployment, capability]`"),
        "get_group_capability" =>
            (List, (2, MANY), &[Step, Steps, Step], "a list such as `[group, capability]`"),
        "get_environment_capability" =>
            (Either, (2, MANY), &[Step], "the name of a capability, or a list of that and its keys"),
        "get_label" =>
            (Either, (2, 2), &[String, Step], "the key of a label, or a list of that and an index"),
        "get_sys" => (List, (2, MANY), &[Step], "a list such as `[deployment, id]`"),
        "get_consumers" => (Lone, (1, 1), &[String], "`ids`, `names` or `count`"),
        "concat" => (List, (0, MANY), &[Any], "a list of values"),
        "merge" => (List, (0, MANY), &[Map], "a list of maps"),
        "string_find" => (List, (2, 2), &[String], "a list of a string and the part to find"),
        "string_replace" => (List, (3, 4), &[String, String, String, Integer],
            "a list of a string, the old part, the new part and perhaps a count"),
        "string_split" => (List, (2, 3), &[String, String, Integer],
            "a list of a string, a separator and perhaps an index"),
        "string_lower" | "string_upper" => (Lone, (1, 1), &[String], "a string"),
        _ => return None,
    };
    Some(Signature { form, counts, takes, usage })
}

impl Context<'_> {
    /// Any type of a blueprint may hold a call, so nothing is said of the type of its result.
    pub(super) fn blueprint_call(&mut self, this: Option<Entity>, call: Call) {
        if let Some(release) = self.dialect.later_release_of(call.name()) {
            let message = format!("{} has no function `{}`", self.dialect.title, call.name());
            let error = Diagnostic::error(Rule::LaterKeyname, call.key.span(), message);
            self.report.push(error.hint(format!("it came with {}", release.title)));
        }
        if signature(call.name()).is_some_and(|it| !self.has_signature(call, &it)) {
            return;
        }
        let name = |at: usize| Name::of(call.arguments().get(at)?);
        let Some(first) = name(0) else { return };
        match (call.name(), self.topology) {
            ("get_consumers", _) => _ = self.is_among(call, &first, &["ids", "names", "count"]),
            ("get_sys", _) if self.is_among(call, &first, &["deployment", "tenant"]) => {
                let of_deployment = &["name", "id", "blueprint", "owner"];
                let known = if first.as_str() == "tenant" { &["name"][..] } else { of_deployment };
                name(1).iter().for_each(|it| _ = self.is_among(call, it, known));
            }
            // A type does not know the blueprints that use it.
            (_, None) => {}
            ("get_input", Some(topology)) if topology.inputs.get(&first).is_none() => {
                self.unknown_part(Rule::UnknownInput, "input", &first, topology.inputs.names());
            }
            (
                "get_property" | "get_attribute" | "get_attributes_list" | "get_attributes_dict",
                Some(topology),
            ) => {
                // An operation may set any attribute, so only a property can be missing.
                let node = self.called_node(topology, this, &first);
                if let Some(node) = node.filter(|_| call.function == Function::GetProperty) {
                    self.property_path(topology, node, &call.arguments()[1..]);
                }
            }
            _ => {}
        }
    }

    fn has_signature(&mut self, call: Call, signature: &Signature) -> bool {
        let Signature { form, counts: (least, most), takes, usage } = *signature;
        let arguments = call.arguments();
        let has_form = match call.has_list() {
            true => form != Form::Lone && (least..=most).contains(&arguments.len()),
            false => form != Form::List && arguments.len() == 1,
        };
        if !has_form {
            let message = format!("`{}` takes {usage}", call.name());
            self.report.push(Diagnostic::error(Rule::InvalidArguments, call.key.span(), message));
            return false;
        }
        let before = self.report.len();
        for (position, node) in arguments.iter().enumerate() {
            let is_step = |it: &Node| it.is_string() || it.as_yaml_1_1_integer().is_some();
            let expected = match takes[position.min(takes.len() - 1)] {
                _ if Call::is_meant(node, self.dialect) => continue,
                Takes::String if !node.is_string() => "a string",
                _ if !call.has_list() && !node.is_string() => "a name",
                Takes::Integer if node.as_yaml_1_1_integer().is_none() => "an integer",
                Takes::Map if node.entries().is_none() => "a map",
                Takes::Steps if node.items().is_some() => continue,
                Takes::Step | Takes::Steps if !is_step(node) => "a name or an index",
                _ => continue,
            };
            let message =
                format!("`{}` takes {expected} here, but this is {}", call.name(), node.describe());
            self.report.push(Diagnostic::error(Rule::InvalidArguments, place(node), message));
        }
        self.report.len() == before
    }

    fn is_among(&mut self, call: Call, word: &Name, known: &[&str]) -> bool {
        let is_known = known.contains(&word.as_str());
        if !is_known {
            let message = format!("`{}` has no `{word}` to give", call.name());
            self.report.push(self.unknown_name(
                Rule::InvalidArguments,
                word,
                message,
                known.iter().copied(),
            ));
        }
        is_known
    }

    /// The node that a path starts at, or a report that there is none.
    fn called_node(
        &mut self,
        topology: &Topology,
        this: Option<Entity>,
        name: &Name,
    ) -> Option<usize> {
        let message = match (name.as_str(), this) {
            ("SELF", Some(Entity::Node(node))) => return Some(node),
            ("SOURCE", Some(Entity::Relationship(it))) => return Some(it.source),
            ("TARGET", Some(Entity::Relationship(it))) => return it.target.node(),
            ("SELF", Some(Entity::Relationship(_))) => {
                "a relationship has a `SOURCE` and a `TARGET`, and no `SELF`".into()
            }
            ("SELF", _) => "`SELF` means nothing outside a node template".into(),
            ("SOURCE" | "TARGET", _) => format!("`{name}` means nothing outside a relationship"),
            _ => {
                let node = topology.node_named(name);
                if node.is_none() {
                    let keyword = self.closest(name, ["SELF", "SOURCE", "TARGET"].into_iter());
                    let known = topology.node_names().chain(keyword);
                    self.unknown_part(Rule::UnknownTemplate, "node template", name, known);
                }
                return node;
            }
        };
        self.report.push(Diagnostic::error(Rule::InvalidArguments, name.span(), message));
        None
    }

    /// Follows `steps` as far as they name properties. Evaluation follows them on into the value.
    fn property_path(&mut self, topology: &Topology, node: usize, steps: &[Node]) -> Option<()> {
        let (types, node) = (self.types, &topology.nodes[node]);
        let own = &node.template.properties;
        let (mut ty, mut values) = (node.ty, None::<Vec<&Node>>);
        // A misspelt property may be the one that is asked for, and has its own message.
        let mut is_sound = !node.template.has_errors
            && own.iter().all(|it| types[ty].properties.get(&it.name).is_some());
        for step in steps {
            let (name, properties) = (Name::of(step)?, &types[ty].properties);
            let Some(property) = properties.get(&name) else {
                self.unknown_member(
                    Rule::UnknownProperty,
                    "property",
                    ty,
                    &name,
                    properties.names(),
                );
                return None;
            };
            let mut found: Vec<_> = match &values {
                Some(outer) => outer.iter().filter_map(|it| it.get(&name)).collect(),
                None => Assignment::find(own, &name).map(|it| &it.value).into_iter().collect(),
            };
            found.extend(&property.preset);
            let Some(nearest) = found.first() else {
                // That a required one has no value is said where it lacks it.
                if is_sound
                    && !property.required
                    && property.schema.ty.is_none_or(|it| types[it].complete)
                {
                    let message = format!("`{}` has no value for `{name}`", node.name());
                    self.report.push(Diagnostic::error(
                        Rule::InvalidArguments,
                        name.span(),
                        message,
                    ));
                }
                return None;
            };
            ty = types
                .data_type(&property.schema)
                .filter(|_| !Call::is_meant(nearest, self.dialect))?;
            let mut keys = nearest.entries()?.iter().filter_map(|it| it.key.text());
            is_sound &= keys.all(|it| types[ty].properties.get(it).is_some());
            values = Some(found);
        }
        Some(())
    }
}
