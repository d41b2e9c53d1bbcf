//! Checks the name of a new node, and suggests one in the style of the others.

use toscope_base::diagnostic::excerpt;
use toscope_check::Analysis;
use toscope_model::topology::Topology;
use toscope_model::types::short_name;

use crate::keywords::KEYWORDS;
use crate::refusal::Refusal;

pub(super) fn check(topology: &Topology, name: &str) -> Result<(), Refusal> {
    let shown = excerpt(name, 120);
    let message = if name.trim().is_empty() {
        return Err(Refusal::new("a node needs a name"));
    } else if name.trim() != name || name.contains(char::is_control) {
        return Err(Refusal::new("a name is one line, with no space at either end"));
    } else if topology.node_named(name).is_some() {
        format!("there is a node template `{shown}` already")
    } else if is_group(topology, name) {
        format!("there is a group `{shown}` already, and policies could not tell the two apart")
    } else if KEYWORDS.contains(&name) {
        format!("`{shown}` is a keyword of functions")
    } else {
        return Ok(());
    };
    let free = NameCase::of(topology).numbered(topology, name, &[]);
    Err(Refusal::new(message).hint(format!("`{}` is free", excerpt(&free, 120))))
}

fn is_group(topology: &Topology, name: &str) -> bool {
    topology.template.groups.iter().any(|group| group.name.as_str() == name)
}

/// A free name for a duplicate of the node `original`.
pub fn name_for_duplicate(analysis: &Analysis, original: &str) -> String {
    NameCase::of(&analysis.topology).numbered(&analysis.topology, original, &[])
}

/// The same for several, and no two alike.
pub fn names_for_duplicates(analysis: &Analysis, originals: &[String]) -> Vec<String> {
    let (case, mut names) = (NameCase::of(&analysis.topology), Vec::new());
    for original in originals {
        names.push(case.numbered(&analysis.topology, original, &names));
    }
    names
}

/// How the words of a name are joined.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum NameCase {
    Snake,
    Kebab,
    Camel,
    Pascal,
}

impl NameCase {
    /// That of most nodes.
    pub fn of(topology: &Topology) -> Self {
        let cases = topology.node_names().filter_map(|name| match name {
            _ if name.starts_with(char::is_uppercase) => Some(Self::Pascal),
            _ if name.contains('_') => Some(Self::Snake),
            _ if name.contains('-') => Some(Self::Kebab),
            _ => name.contains(char::is_uppercase).then_some(Self::Camel),
        });
        let uses = |case: &Self| cases.clone().filter(|it| it == case).count();
        let all = [Self::Pascal, Self::Camel, Self::Kebab, Self::Snake];
        all.into_iter().max_by_key(uses).unwrap_or(Self::Snake)
    }

    /// A free name for a node of this type: `web_server` for `tosca.nodes.WebServer`.
    pub fn name_for(self, topology: &Topology, type_name: &str) -> String {
        let mut name = String::new();
        for word in words(short_name(type_name)) {
            match self {
                Self::Snake | Self::Kebab | Self::Camel if name.is_empty() => {
                    name = word.to_lowercase();
                }
                Self::Snake | Self::Kebab => {
                    name += &format!("{}{}", self.separator(), word.to_lowercase())
                }
                Self::Camel | Self::Pascal => name += word,
            }
        }
        let name = if name.is_empty() { "node".into() } else { name };
        // A requirement that asks for the type by this name would come to mean the new node.
        let targets = || topology.relationships.iter().map(|it| &topology.assignment(it).node);
        let is_asked_for = self == Self::Pascal && targets().any(|it| it.as_deref() == Some(&name));
        if is_free(topology, &name) && !is_asked_for {
            name
        } else {
            self.numbered(topology, &name, &[])
        }
    }

    /// `web_2` for `web`, and `web3` for `web2`.
    pub fn numbered(self, topology: &Topology, name: &str, taken: &[String]) -> String {
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        let digits = &name[stem.len()..];
        let (stem, last, width) = match digits.parse::<u32>() {
            Ok(last) if !stem.is_empty() => (stem.to_owned(), last, digits.len()),
            _ => (format!("{name}{}", self.separator()), 1, 1),
        };
        let mut names = (u64::from(last) + 1..).map(|number| format!("{stem}{number:0width$}"));
        names.find(|name| is_free(topology, name) && !taken.contains(name)).unwrap_or_default()
    }

    /// One name of two, which can still be told apart in it.
    pub fn join(self, first: &str, second: &str) -> String {
        format!("{first}{}{second}", if self == Self::Kebab { '-' } else { '_' })
    }

    fn separator(self) -> &'static str {
        match self {
            Self::Snake => "_",
            Self::Kebab => "-",
            Self::Camel | Self::Pascal => "",
        }
    }
}

pub(super) fn is_free(topology: &Topology, name: &str) -> bool {
    topology.node_named(name).is_none() && !is_group(topology, name) && !KEYWORDS.contains(&name)
}

/// `SQL`, `Web` and `Server` for `SQLWebServer`.
fn words(name: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for part in name.split(|c: char| !c.is_alphanumeric()).filter(|part| !part.is_empty()) {
        let letters: Vec<_> = part.char_indices().collect();
        let mut start = 0;
        for (index, &(at, letter)) in letters.iter().enumerate().skip(1) {
            let ends_capitals = letters.get(index + 1).is_some_and(|(_, next)| next.is_lowercase());
            if letter.is_uppercase() && (letters[index - 1].1.is_lowercase() || ends_capitals) {
                words.push(&part[start..at]);
                start = at;
            }
        }
        words.push(&part[start..]);
    }
    words
}
