//! The mappings of a substitution, of which 2.0 has one form each.

use toscope_base::TypeKind;
use toscope_model::topology::{Topology, named_type};
use toscope_syntax::grammar::{Assignment, Call, Function, Mapping, SubstitutionMappings};
use toscope_syntax::keynames::DefinitionKind as Kind;
use toscope_yaml::patch::reshape::{Form, Pair};
use toscope_yaml::{Entry, Name, Node};

use super::collections::listed;
use crate::upgrade::model::Model;
use crate::upgrade::pass::Pass;
use crate::upgrade::sites::Site;

pub(super) fn run(pass: &Pass, model: &Model) {
    let (Some(site), Some(topology)) = (pass.sites_of(Kind::Substitution).next(), model.topology)
    else {
        return;
    };
    let Some(mappings) = &topology.template.substitution_mappings else { return };
    for keyname in ["properties", "attributes", "capabilities", "requirements"] {
        let Some(Entry { value: section, .. }) = site.entry(keyname) else { continue };
        let is_list = keyname == "requirements";
        match (section.entries(), section.items()) {
            (Some(entries), _) if entries.iter().any(is_unmapped) => {
                pass.remove(section, &is_unmapped)
            }
            (Some(_), _) if is_list => pass.replace(section, listed(section)),
            (None, Some(items)) if !is_list => pass.replace(
                section,
                Form::Map(Pair::kept(items.iter().filter_map(Node::entries).flatten())),
            ),
            _ => {}
        }
        let maps = section.items().unwrap_or(std::slice::from_ref(section));
        for Entry { value, .. } in maps.iter().filter_map(Node::entries).flatten() {
            match (value.only_entry().and(value.get("mapping")), value.items()) {
                (Some(inner), _) => pass.replace(value, Form::kept(inner)),
                // Alien4Cloud adds the type of the relationship, which the requirement has too.
                (_, Some([node, member, _])) if is_list => {
                    pass.replace(value, Form::Row(vec![Form::kept(node), Form::kept(member)]))
                }
                _ => {}
            }
        }
    }
    values(pass, site, "properties", &mappings.properties, &|it| input_of(pass, topology, it));
    values(pass, site, "attributes", &mappings.attributes, &|it| output_of(pass, topology, it));
    implied_inputs(pass, model, site, (topology, mappings));
    interfaces(pass, site);
}

fn is_unmapped(entry: &Entry) -> bool {
    entry.value.is_null() || entry.value.items().is_some_and(<[_]>::is_empty)
}

/// A property is mapped to the name of an input, and an attribute to that of an output.
fn values(
    pass: &Pass,
    site: &Site,
    keyname: &str,
    mappings: &[Mapping],
    parameter: &dyn Fn(&[Name]) -> Option<Name>,
) {
    for mapping in mappings {
        let Some(value) = site.node.get(keyname).and_then(|it| it.get(&mapping.name)) else {
            continue;
        };
        let named = mapping.value.as_ref().and_then(Name::of).filter(|_| !mapping.is_constant);
        match parameter(if mapping.path.is_empty() { named.as_slice() } else { &mapping.path }) {
            _ if value.get("mapping").is_some() || value.is_null() => {}
            Some(_) if value.scalar().is_some() => {}
            Some(name) => pass.replace(value, Form::text(&name)),
            None if mapping.path.is_empty() && keyname == "properties" => {
                _ = constant(pass, site, mapping)
            }
            None if keyname == "properties" => pass.note(
                value.span(),
                format!("{} maps a property only to an input", pass.target.title),
                "add an input that the node reads, and map to its name",
            ),
            None => _ = add_output(pass, site, mapping),
        }
    }
}

/// A constant says which nodes the topology is for (1.3, 3.8.8.3), as a filter does. It goes once the
/// filter has it.
fn constant(pass: &Pass, site: &Site, Mapping { name, value, .. }: &Mapping) -> Option<()> {
    let value = value.as_ref().filter(|it| it.scalar().is_some())?;
    let own = Form::entry(name, Form::Row(vec![Form::entry("equal", Form::copy_of(value))]));
    let Some(filter) = site.node.get("substitution_filter") else {
        let filter = Form::entry("properties", Form::List(vec![own]));
        pass.add(
            site.node,
            site.entry("node_type"),
            vec![Pair::new("substitution_filter", filter)],
        );
        return None;
    };
    let list = filter.get("properties")?;
    match list.items()? {
        all if all.iter().any(|it| it.get(name).is_some()) => {
            pass.remove_key(site.node.get("properties")?, name)
        }
        all => pass.replace(list, Form::List(all.iter().map(Form::kept).chain([own]).collect())),
    }
    Some(())
}

/// An output that reads the attribute of a node, for the next pass to map to.
fn add_output(pass: &Pass, site: &Site, Mapping { name, path, .. }: &Mapping) -> Option<()> {
    let topology = pass.parent(site).filter(|_| path.len() > 1)?.node;
    let call =
        Form::entry("get_attribute", Form::Row(path.iter().map(|it| Form::text(it)).collect()));
    let output = Pair::new(name, Form::entry("value", call));
    match topology.get("outputs") {
        Some(outputs) if outputs.get(name).is_some() => {}
        Some(outputs) => pass.add(outputs, None, vec![output]),
        None => pass.add(
            topology,
            topology.entry("node_templates"),
            vec![Pair::new("outputs", Form::Map(vec![output]))],
        ),
    }
    Some(())
}

/// Puccini maps a whole interface to that of a node.
fn interfaces(pass: &Pass, site: &Site) -> Option<()> {
    let section = site.entry("interfaces")?;
    let entry = section.value.entries()?.iter().find(|it| it.value.items().is_some())?;
    let problem = format!(
        "{} maps only operations, and only to workflows, so this is kept as a comment",
        pass.target.title
    );
    pass.note(entry.key.span(), problem, "write a workflow for each operation, and map to that");
    let remark = Form::Map(Pair::kept([entry])).flow_text(usize::MAX);
    pass.change_with_remark(
        &section.key,
        pass.shape.remove(&section.value, &|it| it.key.is_same(&entry.key)),
        &remark,
    );
    Some(())
}

/// The input that `path` names, or that the property at `path` takes.
fn input_of(pass: &Pass, topology: &Topology, path: &[Name]) -> Option<Name> {
    let name = match path {
        [input] => input.clone(),
        [node, property] => {
            let node = &topology.nodes[topology.node_named(node)?].template;
            let call =
                Call::of(&Assignment::find(&node.properties, property)?.value, pass.dialect)?;
            let [input] = call.arguments() else { return None };
            Name::of(input).filter(|_| call.function == Function::GetInput)?
        }
        _ => return None,
    };
    topology.inputs.get(&name).map(|_| name)
}

/// The output that `path` names, or that reads the attribute at `path`.
fn output_of(pass: &Pass, topology: &Topology, path: &[Name]) -> Option<Name> {
    if let [output] = path {
        return topology.outputs.get(output).map(|_| output.clone());
    }
    let reads = |value: &Node| {
        let arguments = Call::of(value, pass.dialect)
            .filter(|it| it.function.takes_path())
            .map(|it| it.arguments());
        arguments.is_some_and(|all| {
            all.iter().map(Node::text).eq(path.iter().map(|it| Some(it.as_str())))
        })
    };
    topology
        .outputs
        .iter()
        .find(|it| it.preset.as_ref().is_some_and(reads))
        .map(|it| it.name().clone())
}

/// In 1.x a property that is not mapped goes to the input of its name.
fn implied_inputs(
    pass: &Pass,
    model: &Model,
    site: &Site,
    (topology, mappings): (&Topology, &SubstitutionMappings),
) {
    let ty = &model.types[named_type(model.types, TypeKind::Node, mappings.node_type.as_ref())];
    let mapped: rustc_hash::FxHashSet<_> = mappings
        .properties
        .iter()
        .flat_map(|it| {
            [
                Some(it.name.as_str()),
                it.path.first().map(Name::as_str),
                it.value.as_ref().and_then(Node::text),
            ]
        })
        .flatten()
        .collect();
    let implied = topology
        .inputs
        .names()
        .filter(|it| ty.properties.get(it).is_some() && !mapped.contains(it));
    let pairs: Vec<_> = implied.map(|it| Pair::new(it, Form::text(it))).collect();
    match site.node.get("properties") {
        _ if pairs.is_empty() => {}
        Some(section) if section.items().is_some() => {}
        Some(section) => pass.add(section, None, pairs),
        None => pass.add(
            site.node,
            site.entry("node_type"),
            vec![Pair::new("properties", Form::Map(pairs))],
        ),
    }
}
