//! Reads the notation of the facts, which `profiles/README.md` explains.

use toscope_base::TypeKind;
use toscope_base::sort::LeanSort;

use super::facts::{Constraint, Fact, Facts, Heading, Member, Property, Schema, TypeFacts};
use super::profile::OnDemandProfile;
use super::releases::Releases;

/// A line that is indented by this much goes on with the one before.
const CONTINUATION: &str = "    ";
const PUNCTUATION: [char; 5] = ['(', ')', '{', '}', ':'];
/// The signs of the constraints with one operand, and TOSCA's words for them.
const OPERATORS: [(&str, &str); 7] = [
    (">=", "greater_or_equal"),
    (">", "greater_than"),
    ("<=", "less_or_equal"),
    ("<", "less_than"),
    ("min_length", "min_length"),
    ("max_length", "max_length"),
    ("pattern", "pattern"),
];

impl Facts {
    /// The error names the line that is not understood.
    pub fn read(profile: &'static OnDemandProfile, text: &str) -> Result<Self, String> {
        let mut reader =
            Reader { profile, kinds: Default::default(), sets: Vec::new(), types: Vec::new() };
        for (number, line) in whole_lines(text) {
            reader.line(&line).ok_or_else(|| format!("line {number} is not understood"))?;
        }
        let types = reader.types;
        let mut sorted: Vec<_> = (0..types.len()).collect();
        sorted.lean_sort_by_key(|&it| (types[it].kind, &types[it].name));
        if types.is_empty() {
            return Err("there are no types".into());
        }
        Ok(Self { profile, types, sorted })
    }
}

/// Each with its number, and with the lines that continue it.
fn whole_lines(text: &str) -> Vec<(usize, String)> {
    let mut lines: Vec<(usize, String)> = Vec::new();
    for (index, line) in text.lines().enumerate() {
        match (line.trim(), lines.last_mut()) {
            (content, _) if content.is_empty() || content.starts_with('#') => {}
            (content, Some((_, last))) if line.starts_with(CONTINUATION) => {
                last.extend([" ", content]);
            }
            _ => lines.push((index + 1, line.trim_end().into())),
        }
    }
    lines
}

struct Reader {
    profile: &'static OnDemandProfile,
    /// For each kind, what short names start with, and the parent of a type that names none.
    kinds: [(String, String); 8],
    sets: Vec<(String, Vec<String>)>,
    types: Vec<TypeFacts>,
}

impl Reader {
    fn line(&mut self, line: &str) -> Option<()> {
        if let Some(description) = line.strip_prefix("  about ") {
            self.types.last_mut()?.description = Some(description.into());
            return Some(());
        }
        let (line, releases) = match line.rsplit_once(" @") {
            Some((line, ranges)) => (line, self.releases(ranges)?),
            None => (line, self.profile.all_releases()),
        };
        let mut words = Words(line);
        if line.starts_with(' ') {
            let members = self.members(&mut words)?.into_iter();
            let ty = self.types.last_mut()?;
            let releases = releases & ty.releases();
            ty.members.extend(members.map(|states| Fact { releases, states }));
        } else if words.take("kind") {
            let (kind, prefix) = (kind_named(words.next()?)?, words.next()?);
            self.kinds[kind as usize] = (prefix.into(), words.after("<")?.into());
        } else if words.take("values") {
            let name = words.next()?.into();
            words.take("{").then_some(())?;
            self.sets.push((name, words.until("}")?));
        } else {
            self.heading(&mut words, releases)?;
        }
        words.next().is_none().then_some(())
    }

    /// Such as `..2.6.1,3.3.1,4.2.1..`.
    fn releases(&self, ranges: &str) -> Option<Releases> {
        let end = |name: &str, open: usize| match name {
            "" => Some(open),
            _ => self.profile.release_named(name),
        };
        let range = |range: &str| {
            let (first, last) = range.split_once("..").unwrap_or((range, range));
            Some(Releases::between(end(first, 0)?, end(last, self.profile.releases.len() - 1)?))
        };
        ranges.split(',').map(range).collect()
    }

    fn heading(&mut self, words: &mut Words, releases: Releases) -> Option<()> {
        let kind = kind_named(words.next()?)?;
        let name = self.full_name(kind, words.next()?);
        let parent = words.after("<").map(|it| self.full_name(kind, it));
        let parent = parent.unwrap_or_else(|| self.kinds[kind as usize].1.clone());
        let has_valid_types = words.take("for");
        let valid_types = words.until("in").filter(|it| it.is_empty() != has_valid_types)?;
        let valid_kind =
            if kind == TypeKind::Relationship { TypeKind::Capability } else { TypeKind::Node };
        let valid_types = valid_types.iter().map(|it| self.full_name(valid_kind, it)).collect();
        let key = words.next()?;
        let file = self.profile.files.iter().position(|it| it.key == key)?;
        if self.types.last().is_none_or(|it| (it.kind, &it.name) != (kind, &name)) {
            let (headings, members) = Default::default();
            self.types.push(TypeFacts { kind, name, description: None, headings, members });
        }
        let states = Heading { file, parent, valid_types };
        self.types.last_mut()?.headings.push(Fact { releases, states });
        Some(())
    }

    /// A line may say the same of several names.
    fn members(&self, words: &mut Words) -> Option<Vec<Member>> {
        let is_property = { *words }.all().nth(1).is_some_and(|it| it == ":");
        let keyword = if is_property { "property" } else { words.next()? };
        match keyword {
            "operation" => return Some(words.all().map(Member::Operation).collect()),
            "notification" => return Some(words.all().map(Member::Notification).collect()),
            _ => {}
        }
        let names = words.until(":")?;
        let rest = *words;
        let member = |name| {
            *words = rest;
            self.member(keyword, name, words)
        };
        names.into_iter().map(member).collect()
    }

    fn member(&self, keyword: &str, name: String, words: &mut Words) -> Option<Member> {
        Some(match keyword {
            "property" => Member::Property(self.property(&name, words)?),
            "attribute" => Member::Attribute(self.property(&name, words)?),
            "input" => {
                let (operation, name) = name.split_once('.')?;
                Member::Input { operation: operation.into(), input: self.property(name, words)? }
            }
            "capability" => Member::Capability {
                name,
                type_name: self.full_name(TypeKind::Capability, words.next()?),
                occurrences: occurrences(words),
            },
            "requirement" => Member::Requirement {
                name,
                capability: self.full_name(TypeKind::Capability, words.next()?),
                node: words.after("of").map(|it| self.full_name(TypeKind::Node, it)),
                relationship: self.full_name(TypeKind::Relationship, words.after("by")?),
                occurrences: occurrences(words),
            },
            "interface" => Member::Interface {
                name,
                type_name: self.full_name(TypeKind::Interface, words.next()?),
            },
            "keyname" => Member::Keyname(name, std::mem::take(&mut words.0).trim().into()),
            _ => return None,
        })
    }

    fn property(&self, name: &str, words: &mut Words) -> Option<Property> {
        Some(Property {
            name: name.trim_end_matches('?').into(),
            is_required: !name.ends_with('?'),
            schema: self.schema(words)?,
            default: words.after("=").map(Into::into),
            is_deprecated: words.take("deprecated"),
        })
    }

    fn schema(&self, words: &mut Words) -> Option<Schema> {
        let type_name = self.full_name(TypeKind::Data, words.next()?);
        let mut schema = Schema { type_name, keys: None, entries: None, constraints: Vec::new() };
        if words.take("(") {
            schema.entries = Some(self.schema(words)?.into());
            if words.take("->") {
                schema.keys = schema.entries.replace(self.schema(words)?.into());
            }
            words.take(")").then_some(())?;
        }
        loop {
            schema.constraints.push(if words.take("{") {
                Constraint::ValidValues(words.until("}")?)
            } else if let Some((_, values)) = self.sets.iter().find(|it| words.take(&it.0)) {
                Constraint::ValidValues(values.clone())
            } else if words.take("in_range") {
                Constraint::Other("in_range", format!("[{}, {}]", words.next()?, words.next()?))
            } else if let Some((_, operator)) = OPERATORS.iter().find(|it| words.take(it.0)) {
                Constraint::Other(operator, words.next()?.into())
            } else {
                return Some(schema);
            });
        }
    }

    /// A short name has a capital in its first part, which no primitive and no full name has.
    fn full_name(&self, kind: TypeKind, name: &str) -> String {
        let is_short = name.split('.').next().is_some_and(|it| it.contains(char::is_uppercase));
        [if is_short { &self.kinds[kind as usize].0 } else { "" }, name].concat()
    }
}

fn kind_named(word: &str) -> Option<TypeKind> {
    TypeKind::ALL.into_iter().find(|kind| kind.section().strip_suffix("_types") == Some(word))
}

/// From such as `0..*` to YAML.
fn occurrences(words: &mut Words) -> Option<String> {
    let (least, most) = { *words }.next()?.split_once("..")?;
    words.next();
    Some(format!("[{least}, {}]", if most == "*" { "UNBOUNDED" } else { most }))
}

/// The rest of a line. A text in single quotes is one word, with its quotes.
#[derive(Clone, Copy)]
struct Words<'t>(&'t str);

impl<'t> Words<'t> {
    fn next(&mut self) -> Option<&'t str> {
        let text = self.0.trim_start();
        let length = match text.chars().next()? {
            '\'' => text[1..].find('\'').map_or(text.len(), |at| at + 2),
            first if PUNCTUATION.contains(&first) => 1,
            _ => text.find(|it| it == ' ' || PUNCTUATION.contains(&it)).unwrap_or(text.len()),
        };
        let word;
        (word, self.0) = text.split_at(length);
        Some(word)
    }

    fn take(&mut self, word: &str) -> bool {
        let is_next = { *self }.next() == Some(word);
        is_next && self.next().is_some()
    }

    fn after(&mut self, word: &str) -> Option<&'t str> {
        self.take(word).then(|| self.next())?
    }

    /// The words before `end`, which is taken too.
    fn until(&mut self, end: &str) -> Option<Vec<String>> {
        let mut words = Vec::new();
        while !self.take(end) {
            words.push(self.next()?.into());
        }
        Some(words)
    }

    fn all(&mut self) -> impl Iterator<Item = String> {
        std::iter::from_fn(|| self.next().map(Into::into))
    }
}
