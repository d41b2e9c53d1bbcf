//! Says what the word under the pointer is, and what its value comes to.

use toscope_base::ItemKind;
use toscope_base::diagnostic::{excerpt, list_names};
use toscope_base::source::FileId;
use toscope_check::Analysis;
use toscope_model::types::{Members, Property, Schema, TypeId, Types};
use toscope_model::value::describe_constraint;
use toscope_syntax::grammar::{Call, Occurrences};
use toscope_syntax::keynames::Item;
use toscope_syntax::keynames_of;
use toscope_yaml::Node;

use super::answers::{Fact, Hover};
use super::context::Context;
use super::navigate::{Word, with_word};
use super::site::Site;
use super::subject::{Subject, type_name};
use crate::data::Evaluated;
use crate::inspector::Explainer;
use crate::secret::holds_secret;

/// A value in a hover is cut short after this many characters.
const LONGEST: usize = 300;

/// `None` where nothing is known that the text does not say itself.
pub fn hover(analysis: &Analysis, file: FileId, offset: u32) -> Option<Hover> {
    with_word(analysis, analysis.types.graph().unit(file)?, offset, |word| {
        let (node, context) = (word.trail.end(), &word.site.context);
        let (subject, label) = (word.subject.as_ref()?, node.text()?);
        let mut facts = Facts { types: context.types, all: Vec::new() };
        facts.of(context, subject);
        facts.add("Value", evaluated(&word));
        let title = match subject {
            Subject::Type(ty) => context.types[*ty].name(),
            _ => label,
        };
        Some(Hover {
            span: node.span(),
            title: title.into(),
            what: what(context, subject)?,
            description: subject.description(context, label),
            facts: facts.all,
        })
    })
}

fn what(context: &Context, subject: &Subject) -> Option<String> {
    let types = context.types;
    Some(match subject {
        Subject::Keyname(definition_kind) => {
            format!("keyname of {}", keynames_of(*definition_kind, context.dialect()).what())
        }
        Subject::Operator => "constraint".into(),
        Subject::Function => "function".into(),
        Subject::Keyword => "keyword".into(),
        Subject::Literal(detail) => (*detail)?.into(),
        Subject::Text | Subject::File => return None,
        Subject::Type(ty) if types[*ty].built_in => format!("built-in {}", types[*ty].kind()),
        Subject::Type(ty) => types[*ty].kind().to_string(),
        Subject::Property(property, what) => match property.owner {
            Some(owner) => format!("{what} of `{}`", types[owner].name()),
            None => (*what).into(),
        },
        Subject::Capability(_) => "capability".into(),
        Subject::Requirement(_) => "requirement".into(),
        Subject::Interface(_) => "interface".into(),
        Subject::Operation(TypeId::UNKNOWN, _) => "operation".into(),
        Subject::Operation(interface, _) => format!("operation of `{}`", types[*interface].name()),
        Subject::Artifact(_) => "artifact".into(),
        Subject::Part(kind, ..) => kind.to_string(),
    })
}

/// What the value under a key comes to, or the innermost call around the word.
fn evaluated(word: &Word) -> Option<String> {
    let (steps, context) = (&word.trail.steps, &word.site.context);
    let last = word.trail.last();
    let is_holder = word.trail.at_key && !matches!(word.subject, Some(Subject::Function));
    let (depth, node) = match &word.subject {
        // An output, or another definition with a value of its own.
        Some(Subject::Property(property, _))
            if is_holder && property.name().span() == word.trail.end().span() =>
        {
            (steps.len(), property.preset.as_ref()?)
        }
        _ if is_holder => (steps.len(), last.value),
        _ => {
            let call = steps
                .iter()
                .rposition(|step| Call::of(step.holder, context.dialect()).is_some())?;
            (call, steps[call].holder)
        }
    };
    let top = Context::new(context.types, context.budget, context.unit, context.topology);
    let Site { shape, context, .. } = Site::after(top, &steps[..depth]);
    let holds_value =
        shape == Item::Value.into() || matches!(word.subject, Some(Subject::Property(..)));
    if is_holder && !holds_value || context.in_type {
        return None;
    }
    let explainer =
        Explainer { types: context.types, budget: context.budget, topology: context.topology };
    let result =
        explainer.call_result(context.this, Some(&context.schema).filter(|_| holds_value), node)?;
    // The text shows its own secrets, and not those that were tried.
    match result.evaluated {
        Evaluated::Tried(_) if result.is_secret => Some("a secret, with a tried value".into()),
        Evaluated::Tried(value) => {
            Some(format!("`{}`, with a tried value", excerpt(&value, LONGEST)))
        }
        Evaluated::Known(value) => Some(format!("`{}`", excerpt(&value, LONGEST))),
        Evaluated::AtDeployment => Some("known at deployment".into()),
        _ => None,
    }
}

struct Facts<'a> {
    types: &'a Types,
    all: Vec<Fact>,
}

impl Facts<'_> {
    fn of(&mut self, context: &Context, subject: &Subject) {
        match subject {
            Subject::Type(id) => {
                let ty = &self.types[*id];
                self.add_type("Derived from", ty.parent);
                self.add_names("Needs", needed(&ty.properties));
                self.add_names("Requirements", ty.requirements.names().collect());
                self.add_names("Capabilities", ty.capabilities.names().collect());
                self.add_names("Operations", ty.operations.names().collect());
                self.constraints(&Schema { ty: Some(*id), ..Schema::default() });
            }
            Subject::Property(property, what) => self.property(context, property, what),
            Subject::Capability(capability) => {
                self.add_type("Type", Some(capability.ty));
                self.add_names("Properties", capability.properties.names().collect());
            }
            Subject::Requirement(requirement) => {
                self.add_type("Capability", requirement.capability);
                self.add_type("Node", requirement.node);
                self.add_type("Relationship", requirement.relationship);
                self.add("Occurs", requirement.occurrences.map(times));
            }
            Subject::Interface(interface) => {
                self.add_type("Type", Some(interface.ty));
                self.add_names("Operations", interface.operations.names().collect());
            }
            Subject::Part(kind, name, ty) => {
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
        let tried = topology.bound.get(property.name()).filter(|_| is_input);
        let is_secret = topology.secret_inputs(self.types).contains(property.name().as_str());
        let masked = |node| {
            if holds_secret(self.types, node, is_secret) { "a secret".into() } else { shown(node) }
        };
        self.add("Tried", tried.map(masked));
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
        self.all.extend(text.map(|text| Fact { label: label.into(), text }));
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
