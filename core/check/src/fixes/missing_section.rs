//! A property, requirement or capability that stands directly under its owner, without the
//! keyname of its section.

use rustc_hash::FxHashMap;
use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, Rule, excerpt};
use toscope_base::source::Span;
use toscope_model::topology::Topology;
use toscope_model::types::{Members, Property, Types};
use toscope_yaml::rearrange::{self, Section};
use toscope_yaml::{Entry, Name, Node};

const PROPERTIES: Section = Section { key: "properties", is_list: false };
const REQUIREMENTS: Section = Section { key: "requirements", is_list: true };
const CAPABILITIES: Section = Section { key: "capabilities", is_list: false };
/// Each problem has the patches for all of its neighbours, which must not grow without bound.
const MAX_MOVED: usize = 50;

pub(super) fn move_into_sections(types: &Types, topology: &Topology, problems: &mut [Diagnostic]) {
    let unknown = problems.iter_mut().filter(|it| it.rule == Rule::UnknownKeyname);
    let mut misplaced =
        MisplacedMembers { types, unknown: unknown.map(|it| (it.span, it)).collect() };
    let root =
        types.graph().entry().document.root.as_ref().filter(|_| !misplaced.unknown.is_empty());
    let mut path = topology.template.path.iter();
    let Some(sections) = root.and_then(|root| path.try_fold(root, |node, key| node.get(key)))
    else {
        return;
    };
    for node in &topology.nodes {
        let Some(body) = sections.get("node_templates").and_then(|it| it.get(node.name())) else {
            continue;
        };
        let ty = &types[node.ty];
        misplaced.move_members(body, &|name, value| match () {
            _ if ty.capabilities.get(name).is_some() && value.get("properties").is_some() => {
                Some(CAPABILITIES)
            }
            _ if ty.properties.get(name).is_some() => Some(PROPERTIES),
            _ => ty.requirements.get(name).map(|_| REQUIREMENTS),
        });
        for entry in named_entries(body.get("capabilities")) {
            if let Some(capability) = entry.key.text().and_then(|it| ty.capabilities.get(it)) {
                misplaced.properties(&entry.value, &capability.properties);
            }
        }
        for entry in named_entries(body.get("requirements")) {
            misplaced.properties_of_type(entry.value.get("relationship"), TypeKind::Relationship);
        }
    }
    for (keyname, kind) in [
        ("relationship_templates", TypeKind::Relationship),
        ("groups", TypeKind::Group),
        ("policies", TypeKind::Policy),
    ] {
        named_entries(sections.get(keyname))
            .for_each(|entry| misplaced.properties_of_type(Some(&entry.value), kind));
    }
}

/// The entries of a map, or of the maps in a list.
fn named_entries(section: Option<&Node>) -> impl Iterator<Item = &Entry> {
    let maps = section.into_iter().flat_map(|it| it.items().unwrap_or(std::slice::from_ref(it)));
    maps.filter_map(Node::entries).flatten()
}

struct MisplacedMembers<'a> {
    types: &'a Types,
    /// The problems of unknown keynames that have not been looked at yet, by their place.
    unknown: FxHashMap<Span, &'a mut Diagnostic>,
}

impl MisplacedMembers<'_> {
    fn properties_of_type(&mut self, body: Option<&Node>, kind: TypeKind) {
        let (types, name) = (self.types, body.and_then(|it| Name::of(it.get("type")?)));
        if let Some((body, ty)) = body.zip(name.and_then(|name| types.lookup(kind, &name))) {
            self.properties(body, &types[ty].properties);
        }
    }

    fn properties(&mut self, body: &Node, definitions: &Members<Property>) {
        self.move_members(body, &|name, _| definitions.get(name).map(|_| PROPERTIES));
    }

    fn move_members(&mut self, body: &Node, section_of: &dyn Fn(&str, &Node) -> Option<Section>) {
        let file = &self.types.graph().entry().source;
        for section in [PROPERTIES, REQUIREMENTS, CAPABILITIES] {
            let belongs = |entry: &&Entry| {
                self.unknown.contains_key(&entry.key.span())
                    && entry.key.text().and_then(|name| section_of(name, &entry.value))
                        == Some(section)
            };
            let entries = body.written_entries().unwrap_or_default().iter().filter(belongs);
            let keys: Vec<_> = entries.map(|it| &it.key).take(MAX_MOVED).collect();
            let Some(first) = keys.first() else { continue };
            let is_moved = |entry: &Entry| keys.iter().any(|key| key.is_same(&entry.key));
            let patches = rearrange::move_into(file, body, section, &is_moved);
            let what = match keys.len() {
                1 => "it".into(),
                count => {
                    let first = excerpt(first.text().unwrap_or_default(), 40);
                    format!("`{first}` and {} more", count - 1)
                }
            };
            for problem in keys.iter().filter_map(|key| self.unknown.remove(&key.span())) {
                (problem.hints, problem.fixes) = Default::default();
                *problem = problem
                    .clone()
                    .hint(format!("it belongs under `{}`", section.key))
                    .maybe_fix(format!("Move {what} under `{}`", section.key), patches.clone());
            }
        }
    }
}
