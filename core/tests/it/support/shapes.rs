//! Generates the structure of a service template, with anchors, aliases and merge keys at
//! every level.

use super::dice::Dice;

/// The first two are strings.
pub const PROPERTIES: [&str; 5] = ["name", "né 🙂", "port", "tags", "on"];
pub const CAPABILITIES: [&str; 2] = ["api", "admin"];
pub const REQUIREMENTS: [&str; 2] = ["db", "cache"];

pub struct Shape {
    pub anchor: Option<String>,
    pub kind: Kind,
}

pub enum Kind {
    /// Any scalar, for the printer to choose.
    Scalar,
    Word(String),
    Null,
    Alias(String),
    List(Vec<Shape>),
    Map(Vec<(String, Shape)>),
}

/// What a value is for, and so which aliases may stand for it.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Value,
    Data,
    Properties,
    Capability,
    Capabilities,
    Target,
    Relationship,
    Assignment,
    Requirement,
    Requirements,
    Node,
}

pub fn template(dice: &mut Dice) -> Shape {
    let mut maker = Maker { dice, anchors: Vec::new() };
    let roles = [Role::Properties, Role::Value, Role::Capabilities, Role::Node, Role::Requirements];
    let shared = (0..maker.dice.below(3)).map(|n| {
        let role = maker.dice.pick(&roles);
        let kind = maker.kind(role, 0);
        (format!("shared{n}"), maker.anchored(role, kind))
    });
    let shared = shared.collect();
    let nodes = (0..1 + maker.dice.below(4)).map(|n| (format!("n{n}"), maker.shape(Role::Node, 0)));
    let nodes = plain(Kind::Map(nodes.collect()));
    let mut sections = vec![
        ("tosca_definitions_version".into(), word("tosca_simple_yaml_1_3")),
        ("dsl_definitions".into(), plain(Kind::Map(shared))),
        ("topology_template".into(), map([("node_templates", nodes)])),
    ];
    let at = maker.dice.pick(&[1, 1, 3]);
    sections.splice(at..at, types());
    plain(Kind::Map(sections))
}

fn types() -> [(String, Shape); 3] {
    let properties = || {
        let types = ["string", "string", "integer", "list", "map"];
        let typed = PROPERTIES.into_iter().zip(types);
        ("properties", map(typed.map(|(name, ty)| (name, map([("type", word(ty))])))))
    };
    let needs = || map([("capability", word("C")), ("relationship", word("R"))]);
    let requirements = plain(Kind::List(REQUIREMENTS.map(|name| map([(name, needs())])).into()));
    let capabilities = map(CAPABILITIES.map(|name| (name, word("C"))));
    let node = map([properties(), ("capabilities", capabilities), ("requirements", requirements)]);
    [
        ("node_types".into(), map([("N", node)])),
        ("capability_types".into(), map([("C", map([properties()]))])),
        ("relationship_types".into(), map([("R", map([properties()]))])),
    ]
}

struct Maker<'a, 'b> {
    dice: &'a mut Dice<'b>,
    /// Each with whether it is of a map.
    anchors: Vec<(Role, bool)>,
}

impl Maker<'_, '_> {
    fn shape(&mut self, role: Role, depth: usize) -> Shape {
        if let Some(alias) = self.alias(role, false) {
            return alias;
        }
        let kind = self.kind(role, depth);
        if self.dice.one_in(4) { self.anchored(role, kind) } else { plain(kind) }
    }

    fn anchored(&mut self, role: Role, kind: Kind) -> Shape {
        self.anchors.push((role, matches!(kind, Kind::Map(_))));
        Shape { anchor: Some(format!("a{}", self.anchors.len() - 1)), kind }
    }

    fn alias(&mut self, role: Role, of_map: bool) -> Option<Shape> {
        let fits = |&n: &usize| self.anchors[n].0 == role && (self.anchors[n].1 || !of_map);
        let fitting: Vec<_> = (0..self.anchors.len()).filter(fits).collect();
        let wanted = !fitting.is_empty() && self.dice.one_in(3);
        wanted.then(|| plain(Kind::Alias(format!("a{}", self.dice.pick(&fitting)))))
    }

    fn kind(&mut self, role: Role, depth: usize) -> Kind {
        let optional = matches!(role, Role::Properties | Role::Capability | Role::Capabilities);
        match role {
            _ if optional && self.dice.one_in(10) => Kind::Null,
            Role::Value => match self.dice.below(if depth < 2 { 8 } else { 5 }) {
                0..4 => Kind::Scalar,
                4 => Kind::Null,
                5 | 6 => self.list(Role::Value, depth + 1),
                _ => self.kind(Role::Data, depth + 1),
            },
            Role::Data => self.map(role, &["k", "l", "m"].map(|key| (key, Role::Value)), depth),
            Role::Properties => self.map(role, &PROPERTIES.map(|key| (key, Role::Value)), 0),
            Role::Capability => self.map(role, &[("properties", Role::Properties)], 0),
            Role::Capabilities => self.map(role, &CAPABILITIES.map(|it| (it, Role::Capability)), 0),
            Role::Target => Kind::Word("n0".into()),
            Role::Relationship if !self.dice.one_in(2) => Kind::Word("R".into()),
            Role::Relationship => {
                let kind = self.map(role, &[("properties", Role::Properties)], 0);
                if self.dice.one_in(3) { kind } else { with_first(kind, "type", "R") }
            }
            Role::Assignment if !self.dice.one_in(2) => self.kind(Role::Target, 0),
            Role::Assignment => {
                with_first(self.map(role, &[("relationship", Role::Relationship)], 0), "node", "n0")
            }
            Role::Requirement => {
                let name = self.dice.pick(&REQUIREMENTS).into();
                Kind::Map(vec![(name, self.shape(Role::Assignment, 0))])
            }
            Role::Requirements => self.list(Role::Requirement, 0),
            Role::Node => {
                let mut sections = [
                    ("properties", Role::Properties),
                    ("capabilities", Role::Capabilities),
                    ("requirements", Role::Requirements),
                ];
                sections.rotate_left(self.dice.below(3));
                with_first(self.map(role, &sections, 0), "type", "N")
            }
        }
    }

    fn list(&mut self, role: Role, depth: usize) -> Kind {
        Kind::List((0..self.dice.below(4)).map(|_| self.shape(role, depth)).collect())
    }

    /// With some of `keys`, and perhaps a merge key.
    fn map(&mut self, role: Role, keys: &[(&str, Role)], depth: usize) -> Kind {
        let mut sources: Vec<_> = (0..2).filter_map(|_| self.alias(role, true)).collect();
        let mut entries = Vec::new();
        for (key, role) in keys {
            if self.dice.below(3) > 0 {
                entries.push((key.to_string(), self.shape(*role, depth)));
            }
        }
        let merged =
            if sources.len() > 1 { Some(plain(Kind::List(sources))) } else { sources.pop() };
        let at = if self.dice.one_in(4) { entries.len() } else { 0 };
        entries.splice(at..at, merged.map(|merged| ("<<".into(), merged)));
        Kind::Map(entries)
    }
}

fn with_first(mut kind: Kind, key: &str, value: &str) -> Kind {
    if let Kind::Map(entries) = &mut kind {
        entries.insert(0, (key.into(), word(value)));
    }
    kind
}

fn plain(kind: Kind) -> Shape {
    Shape { anchor: None, kind }
}

fn word(text: &str) -> Shape {
    plain(Kind::Word(text.into()))
}

fn map<'k>(entries: impl IntoIterator<Item = (&'k str, Shape)>) -> Shape {
    plain(Kind::Map(entries.into_iter().map(|(key, value)| (key.into(), value)).collect()))
}
