//! Defines in the project what it uses of its dialect's built-in types, and the target lacks.
//!
//! A type with no successor is copied. One whose successor lacks a member in use is defined under
//! its old name, as derived from the successor.

use indexmap::IndexMap;
use rustc_hash::FxHashSet;
use toscope_base::TypeKind;
use toscope_base::source::FileId;
use toscope_model::types::{Type, TypeId};
use toscope_syntax::grammar::{Call, Function};
use toscope_yaml::patch::reshape::{Form, Pair};
use toscope_yaml::{Entry, Name, Node};

use crate::upgrade::model::{Context, Model};
use crate::upgrade::pass::{Pass, key_of, written_entries};

/// Each with the file that gets it, and its definition.
pub(super) struct AddedTypes(Vec<(FileId, TypeKind, Pair)>);

/// Of a member: its section and its name.
type Member<'a> = (&'static str, &'a Name);

pub(super) fn added_types(context: &Context) -> AddedTypes {
    // Files of types come first, the deepest import before the others, so that all can import it.
    let mut models: Vec<_> = context.models().collect();
    models.reverse();
    models.sort_by_key(|it| it.unit.template.topology.is_some());
    let read: FxHashSet<_> = models.iter().flat_map(words_in_paths).collect();
    let mut wanted = IndexMap::<TypeId, (&Model, Vec<Member>)>::new();
    for model in &models {
        let parents: FxHashSet<_> =
            model.own_types().filter_map(|it| Some(it.1.derived_from.as_ref()?.span())).collect();
        let is_wanted = |&(name, ty): &(&Name, TypeId)| {
            model.is_normative(ty) && !(parents.contains(&name.span()) && is_lost_root(model, ty))
        };
        for (_, ty) in model.type_uses().into_iter().filter(is_wanted) {
            wanted.entry(ty).or_insert((model, Vec::new()));
        }
    }
    for model in &models {
        for (ty, member) in members_assigned(model) {
            wanted.entry(ty).or_insert((model, Vec::new())).1.push(member);
        }
    }
    let definition = |(ty, (model, mut used)): (TypeId, (&Model, Vec<Member>))| {
        let old = &context.analysis.types[ty];
        // A file has defined it, perhaps in an earlier pass.
        model.types.built_in(old.kind(), old.name()).filter(|it| *it == ty)?;
        let attributes = old
            .attributes
            .iter()
            .filter(|it| it.owner == Some(ty) && read.contains(it.name().as_str()));
        used.extend(
            attributes.filter(|_| old.parent.is_some()).map(|it| ("attributes", it.name())),
        );
        let properties = old
            .properties
            .iter()
            .filter(|it| it.owner == Some(ty) && read.contains(it.name().as_str()));
        used.extend(properties.map(|it| ("properties", it.name())));
        let body = match model.successor(ty) {
            Some(new) => extension(model, ty, new, &used)?,
            None => copy(model, ty)?,
        };
        Some((model.unit.source.id(), old.kind(), Pair::new(old.name(), body)))
    };
    AddedTypes(wanted.into_iter().filter_map(definition).collect())
}

/// The types in `reparented` get another parent from another step.
pub(super) fn run(
    pass: &Pass,
    model: &Model,
    AddedTypes(all): &AddedTypes,
    reparented: &FxHashSet<TypeId>,
) {
    for kind in TypeKind::ALL {
        let own = all.iter().filter(|it| it.0 == pass.file.id() && it.1 == kind);
        add_types(pass, kind, own.map(|it| it.2.clone()).collect());
    }
    for (id, definition) in model.own_types() {
        let is_extension = model.parent(id).is_some_and(|it| it.name() == definition.name.as_str());
        for attribute in definition.attributes.iter().filter(|_| is_extension) {
            let problem = format!(
                "the normative types of {} have no attribute `{}`, so the file now defines it",
                pass.target.title, attribute.name
            );
            pass.note(
                attribute.name.span(),
                problem,
                "have an operation set it, or read another attribute",
            );
        }
        if model.types[id].parent.is_some_and(|it| is_lost_root(model, it))
            && !reparented.contains(&id)
        {
            pass.remove_key(&definition.body, "derived_from");
        }
    }
}

pub(super) fn add_types(pass: &Pass, kind: TypeKind, types: Vec<Pair>) {
    match pass.root.get(kind.section()) {
        _ if types.is_empty() => {}
        Some(section) if section.items().is_some() => {}
        Some(section) => pass.add(section, None, types),
        None => {
            let is_topology = |it: &Entry| key_of(it) == pass.dialect.topology_keyname();
            let before = written_entries(pass.root).iter().take_while(|it| !is_topology(it)).last();
            pass.add(pass.root, before, vec![Pair::new(kind.section(), Form::Map(types))]);
        }
    }
}

/// Whether it is the root of a kind that has none in the target. Those have no members.
fn is_lost_root(model: &Model, ty: TypeId) -> bool {
    model.is_normative(ty)
        && model.types[ty].name().ends_with(".Root")
        && model.successor(ty).is_none()
}

fn words_in_paths<'a>(model: &Model<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
    let dialect = model.unit.template.dialect;
    let calls = model.unit.document.root.iter().flat_map(move |it| Call::all_within(it, dialect));
    let paths =
        calls.filter(|it| matches!(it.function, Function::GetAttribute | Function::GetProperty));
    paths.flat_map(|it| it.arguments()).filter_map(Node::text)
}

/// What the templates and the refinements use of each normative type.
fn members_assigned<'a>(model: &Model<'a>) -> Vec<(TypeId, Member<'a>)> {
    let mut all = Vec::new();
    let mut add = |ty, member| all.extend(model.normative_ancestor(ty).map(|ty| (ty, member)));
    for (id, definition) in model.own_types() {
        let refinements = definition.properties.iter().filter(|it| it.schema.type_name.is_none());
        refinements.for_each(|it| add(id, ("properties", &it.name)));
    }
    let Some(topology) = model.topology else { return all };
    for node in &topology.nodes {
        let template = &node.template;
        template.properties.iter().for_each(|it| add(node.ty, ("properties", &it.name)));
        template.requirements.iter().for_each(|it| add(node.ty, ("requirements", &it.name)));
        template.capabilities.iter().for_each(|it| add(node.ty, ("capabilities", &it.name)));
    }
    for relationship in &topology.relationships {
        if let Some((node, capability)) =
            relationship.target.node().zip(relationship.capability.as_ref())
        {
            add(topology.nodes[node].ty, ("capabilities", &capability.name));
        }
    }
    all
}

fn copy(model: &Model, ty: TypeId) -> Option<Form> {
    let (types, definition) = (model.types, model.types[ty].definition.as_ref()?);
    // 2.0 lets no requirement ask for less than the one that it inherits.
    let widens = definition.requirements.iter().any(|it| {
        let node = |ty: &Type| ty.requirements.get(&it.name)?.node;
        node(&types[ty])
            .zip(model.parent(ty).and_then(node))
            .is_some_and(|(own, old)| !types.derives(own, old))
    });
    let is_copied =
        |it: &&Entry| key_of(it) != "metadata" && !(widens && key_of(it) == "requirements");
    let entries = definition.body.entries().unwrap_or_default().iter().filter(is_copied);
    Some(Form::Map(entries.map(|it| Pair::new(key_of(it), Form::copy_of(&it.value))).collect()))
}

/// `None` if `new` has all of `used` that the old type has.
fn extension(model: &Model, ty: TypeId, new: &Type, used: &[Member]) -> Option<Form> {
    let old = &model.types[ty];
    let mut pairs = vec![Pair::new("derived_from", Form::text(old.name()))];
    for section in ["properties", "attributes", "requirements", "capabilities"] {
        let is_lost = |name: &&Name| match section {
            "properties" => new.properties.get(name).is_none(),
            "attributes" => new.attributes.get(name).or(new.properties.get(name)).is_none(),
            "requirements" => new.requirements.get(name).is_none(),
            _ => new.capabilities.get(name).is_none(),
        };
        let lost: indexmap::IndexSet<_> =
            used.iter().filter(|it| it.0 == section).map(|it| it.1).filter(is_lost).collect();
        let defined = |name: &Name| {
            let mut bodies =
                model.types.ancestors(ty).filter_map(|it| model.types[it].definition.as_ref());
            let value = bodies.find_map(|it| {
                let members = it.body.get(section)?;
                members.get(name).or_else(|| members.items()?.iter().find_map(|it| it.get(name)))
            })?;
            Some(Pair::new(name, Form::copy_of(value)))
        };
        let members: Vec<_> = lost.into_iter().filter_map(defined).collect();
        match section {
            _ if members.is_empty() => {}
            "requirements" => pairs.push(Pair::new(
                section,
                Form::List(members.into_iter().map(|it| Form::Map(vec![it])).collect()),
            )),
            _ => pairs.push(Pair::new(section, Form::Map(members))),
        }
    }
    (pairs.len() > 1).then_some(Form::Map(pairs))
}
