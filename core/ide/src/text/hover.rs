//! Says what the word under the pointer is, and what its value comes to.

use toscope_base::ItemKind;
use toscope_base::diagnostic::{excerpt, list_names};
use toscope_base::source::FileId;
use toscope_check::Analysis;
use toscope_model::types::{Members, Property, Schema, TypeId, Types};
use toscope_model::value::describe_constraint;
use toscope_model::workspace::StandIn;
use toscope_syntax::grammar::{Call, Occurrences};
use toscope_syntax::keynames::Item;
use toscope_syntax::keynames_of;
use toscope_yaml::Node;

use super::context::Context;
use super::grammar_position::GrammarPosition;
use super::navigation::{Word, with_word};
use super::results::{Hover, HoverRow};
use super::suggestion::{Referent, type_name};
use crate::data::Evaluated;
use crate::inspector::Inspector;
use crate::secret::holds_secret;

/// A value in a hover is cut short after this many characters.
const LONGEST: usize = 300;

/// `None` where nothing is known that the text does not say itself.
pub fn hover(analysis: &Analysis, file: FileId, offset: u32) -> Option<Hover> {
    with_word(analysis, analysis.types.graph().unit(file)?, offset, |word| {
        let (node, context) = (word.syntax_path.end(), &word.position.context);
        let (referent, label) = (word.referent.as_ref()?, node.text()?);
        let mut rows = HoverRows { types: context.types, all: Vec::new() };
        rows.of(context, referent);
        rows.add("Value", evaluated(&word));
        let defined = referent.definition(context.types);
        let stand_in = defined.and_then(|it| context.types.graph().stand_in_of(it.file));
        rows.add("From", stand_in.map(StandIn::title));
        let title = match referent {
            Referent::Type(ty) => context.types[*ty].name(),
            _ => label,
        };
        Some(Hover {
            span: node.span(),
            title: title.into(),
            what: what(context, referent)?,
            description: referent.description(context, label),
            rows: rows.all,
        })
    })
}

fn what(context: &Context, referent: &Referent) -> Option<String> {
    let types = context.types;
    Some(match referent {
        Referent::Keyname(definition_kind) => {
            format!("keyname of {}", keynames_of(*definition_kind, context.dialect()).what())
        }
        Referent::Operator => "constraint".into(),
        Referent::Function => "function".into(),
        Referent::Keyword => "keyword".into(),
        Referent::Literal(detail) => (*detail)?.into(),
        Referent::Text | Referent::File => return None,
        Referent::Type(ty) if types[*ty].built_in => format!("built-in {}", types[*ty].kind()),
        Referent::Type(ty) => types[*ty].kind().to_string(),
        Referent::Property(property, what) => match property.owner {
            Some(owner) => format!("{what} of `{}`", types[owner].name()),
            None => (*what).into(),
        },
        Referent::Capability(_) => "capability".into(),
        Referent::Requirement(_) => "requirement".into(),
        Referent::Interface(_) => "interface".into(),
        Referent::Operation(TypeId::UNKNOWN, _) => "operation".into(),
        Referent::Operation(interface, _) => format!("operation of `{}`", types[*interface].name()),
        Referent::Artifact(_) => "artifact".into(),
        Referent::Item(kind, ..) => kind.to_string(),
    })
}

/// What the value under a key comes to, or the innermost call around the word.
fn evaluated(word: &Word) -> Option<String> {
    let (steps, context) = (&word.syntax_path.steps, &word.position.context);
    let last = word.syntax_path.last();
    let is_at_key = word.syntax_path.at_key && !matches!(word.referent, Some(Referent::Function));
    let (depth, node) = match &word.referent {
        // An output, or another definition with a value of its own.
        Some(Referent::Property(property, _))
            if is_at_key && property.name().span() == word.syntax_path.end().span() =>
        {
            (steps.len(), property.preset.as_ref()?)
        }
        _ if is_at_key => (steps.len(), last.value),
        _ => {
            let call = steps
                .iter()
                .rposition(|step| Call::of(step.collection, context.dialect()).is_some())?;
            (call, steps[call].collection)
        }
    };
    let top = Context::new(context.types, context.budget, context.unit, context.topology);
    let GrammarPosition { shape, context, .. } = GrammarPosition::after(top, &steps[..depth]);
    let holds_value =
        shape == Item::Value.into() || matches!(word.referent, Some(Referent::Property(..)));
    if is_at_key && !holds_value || context.in_type {
        return None;
    }
    let inspector =
        Inspector { types: context.types, budget: context.budget, topology: context.topology };
    let result =
        inspector.call_result(context.this, Some(&context.schema).filter(|_| holds_value), node)?;
    // The text shows its own secrets, and not those of input overrides.
    match result.evaluated {
        Evaluated::Overridden(_) if result.is_secret => Some("a secret, with a tried value".into()),
        Evaluated::Overridden(value) => {
            Some(format!("`{}`, with a tried value", excerpt(&value, LONGEST)))
        }
        Evaluated::Known(value) => Some(format!("`{}`", excerpt(&value, LONGEST))),
        Evaluated::AtDeployment => Some("known at deployment".into()),
        _ => None,
    }
}

struct HoverRows<'a> {
    types: &'a Types,
    all: Vec<HoverRow>,
}

impl HoverRows<'_> {
    fn of(&mut self, context: &Context, referent: &Referent) {
        match referent {
            Referent::Type(id) => {
                let ty = &self.types[*id];
                self.add_type("Derived from", ty.parent);
                self.add_names("Needs", needed(&ty.properties));
                self.add_names("Requirements", ty.requirements.names().collect());
                self.add_names("Capabilities", ty.capabilities.names().collect());
                self.add_names("Operations", ty.operations.names().collect());
                self.constraints(&Schema { ty: Some(*id), ..Schema::default() });
            }
            Referent::Property(property, what) => self.property(context, property, what),
            Referent::Capability(capability) => {
                self.add_type("Type", Some(capability.ty));
                self.add_names("Properties", capability.properties.names().collect());
            }
            Referent::Requirement(requirement) => {
                self.add_type("Capability", requirement.capability);
                self.add_type("Node", requirement.node);
                self.add_type("Relationship", requirement.relationship);
                self.add("Occurs", requirement.occurrences.map(times));
            }
            Referent::Interface(interface) => {
                self.add_type("Type", Some(interface.ty));
                self.add_names("Operations", interface.operations.names().collect());
            }
            Referent::Item(kind, name, ty) => {
                self.add_type("Type", *ty);
                let topology = context.topology;
                let node = topology.node_named(name).filter(|_| *kind == ItemKind::Node);
                let host = node.and_then(|node| topology.host_of(node));
                self.add(
                    "Hosted on",
                    host.map(|host| format!("`{}`", topology.nodes[host].name())),
                );
            }
            _ => {}
        }
    }

    fn property(&mut self, context: &Context, property: &Property, what: &str) {
        let is_needed = property.needs_value() && what == "property";
        let name = type_name(self.types, &property.schema, |name| name);
        self.add(
            "Type",
            name.map(|name| format!("`{name}`{}", if is_needed { ", required" } else { "" })),
        );
        self.constraints(&property.schema);
        let shown = |node: &Node| format!("`{}`", excerpt(&node.flow_text(LONGEST), LONGEST));
        if what != "output" {
            self.add(
                if property.fixed { "Fixed value" } else { "Default" },
                property.preset.as_ref().map(shown),
            );
        }
        let topology = context.topology;
        let is_input =
            topology.inputs.get(property.name()).is_some_and(|it| std::ptr::eq(&**it, property));
        let overriding = topology.bound.get(property.name()).filter(|_| is_input);
        let is_secret = topology.secret_inputs(self.types).contains(property.name().as_str());
        let masked = |node| {
            if holds_secret(self.types, node, is_secret) { "a secret".into() } else { shown(node) }
        };
        self.add("Tried", overriding.map(masked));
    }

    fn constraints(&mut self, schema: &Schema) {
        let words: Vec<_> = self.types.constraints(schema).map(describe_constraint).collect();
        self.add("Must be", (!words.is_empty()).then(|| words.join("; ")));
    }

    fn add_type(&mut self, label: &str, ty: Option<TypeId>) {
        let known = ty.filter(|&ty| ty != TypeId::UNKNOWN);
        self.add(label, known.map(|ty| format!("`{}`", self.types[ty].name())));
    }

    fn add_names(&mut self, label: &str, names: Vec<&str>) {
        self.add(label, (!names.is_empty()).then(|| list_names(names, "and")));
    }

    fn add(&mut self, label: &str, text: Option<String>) {
        self.all.extend(text.map(|text| HoverRow { label: label.into(), text }));
    }
}

fn needed(properties: &Members<Property>) -> Vec<&str> {
    properties.iter().filter(|it| it.needs_value()).map(|it| it.name().as_str()).collect()
}

fn times(occurrences: Occurrences) -> String {
    match (occurrences.min, occurrences.max) {
        (0, None) => "any number of times".into(),
        (1, None) => "at least once".into(),
        (0, Some(1)) => "at most once".into(),
        (1, Some(1)) => "once".into(),
        (least, None) => format!("at least {least} times"),
        (least, Some(most)) if least == most => format!("{least} times"),
        (least, Some(most)) => format!("from {least} to {most} times"),
    }
}
