//! The mistakes that people make, each as a change to the text at one key.

use super::keys::{Key, indent};

pub struct Mistake {
    pub name: &'static str,
    /// Whether every problem that it causes has to come with a fix.
    pub needs_fix: bool,
    /// `None` where it cannot be made.
    pub make: fn(&Key) -> Option<String>,
}

const fn fixed(name: &'static str, make: fn(&Key) -> Option<String>) -> Mistake {
    Mistake { name, needs_fix: true, make }
}

/// One that may leave valid YAML, in which only the author can tell what was meant.
const fn open(name: &'static str, make: fn(&Key) -> Option<String>) -> Mistake {
    Mistake { name, needs_fix: false, make }
}

pub const MISTAKES: &[Mistake] = &[
    open("1 space less", |key| shifted(key, key.line.end, -1)),
    open("1 space more", |key| shifted(key, key.line.end, 1)),
    open("2 spaces less", |key| shifted(key, key.line.end, -2)),
    open("2 spaces more", |key| shifted(key, key.line.end, 2)),
    open("block 1 space less", |key| key.children().and(shifted(key, key.end, -1))),
    open("block 1 space more", |key| key.children().and(shifted(key, key.end, 1))),
    open("no colon", |key| Some(key.with(key.colon..key.colon + 1, ""))),
    open("no space after colon", |key| {
        (!key.value.is_empty()).then(|| key.with(key.colon + 1..key.value.start, ""))
    }),
    open("no space after dash", |key| {
        (key.is_item()).then(|| key.with(key.start - 1..key.start, ""))
    }),
    open("one dash missing", |key| {
        key.is_item()
            .then(|| key.with(key.line.start..key.start, &" ".repeat(key.start - key.line.start)))
    }),
    open("lines joined", |key| {
        let child = *key.children()?.first()?;
        Some(key.with(
            key.colon + 1..key.colon + key.text[key.colon..].find(child)? + indent(child),
            " ",
        ))
    }),
    fixed("bracket not closed", |key| {
        let is_closed = key.value().starts_with(['[', '{']) && key.value().ends_with([']', '}']);
        is_closed.then(|| key.with(key.value.end - 1..key.value.end, ""))
    }),
    fixed("quote not closed", |key| {
        let is_quoted = key.value().starts_with(['"', '\'']) && key.value().len() > 2;
        is_quoted.then(|| key.with(key.value.end - 1..key.value.end, ""))
    }),
    fixed("text with a colon unquoted", |key| {
        let text = key.value().strip_prefix('"')?.strip_suffix('"')?;
        let is_prose = text.starts_with(char::is_alphabetic) && text.contains(": ");
        (is_prose && !text.contains('\\')).then(|| key.with(key.value.clone(), text))
    }),
    fixed("call without braces", |key| Some(key.with(key.value.clone(), call(key)?))),
    fixed("call without space", |key| {
        Some(key.with(key.value.clone(), &format!("{{ {} }}", call(key)?.replacen(": ", ":", 1))))
    }),
    fixed("call without colon", |key| {
        let call = call(key).filter(|it| !it.contains(['[', '{']))?;
        Some(key.with(key.value.clone(), &format!("{{ {} }}", call.replacen(": ", " ", 1))))
    }),
    fixed("requirements without dashes", |key| without_dashes(key, "requirements")),
    fixed("policies without dashes", |key| without_dashes(key, "policies")),
    fixed("list without brackets", |key| {
        let items = key.value().strip_prefix('[')?.strip_suffix(']')?.trim();
        let is_names =
            ["members", "targets", "valid_source_types", "directives"].contains(&key.name());
        (is_names && items.starts_with(char::is_alphabetic))
            .then(|| key.with(key.value.clone(), items))
    }),
    fixed("nodes with dashes", |key| {
        let lines = key.children().filter(|_| key.name() == "node_templates")?;
        let column = indent(lines.first()?);
        let line = |line: &&str| {
            let mark = if indent(line) == column { "- " } else { "  " };
            format!("{}{mark}{}", &line[..column], &line[column..])
        };
        Some(key.with_children(lines.iter().map(line)))
    }),
    fixed("no `properties`", |key| match key.path()[1..] {
        ["node_templates" | "groups", _, "properties"] | ["policies", "-", _, "properties"] => {
            unwrapped(key)
        }
        ["node_templates", _, "capabilities", _, "properties"] => unwrapped(key),
        _ => None,
    }),
    fixed("one property under its node", |key| {
        let lines = key
            .children()
            .filter(|_| matches!(key.path()[1..], ["node_templates", _, "properties"]))?;
        let [first, second, ..] = lines[..] else { return None };
        let rest = lines[1..].join("\n");
        let margin = &key.text[key.line.start..key.start];
        let text = format!("{margin}{}\n{margin}properties:\n{rest}", first.trim());
        (indent(first) == indent(second) && !is_keyname(first))
            .then(|| key.with(key.line.start..key.end, &text))
    }),
    fixed("no `topology_template`", |key| {
        unwrapped(key).filter(|_| {
            key.path == ["topology_template"]
                && !key
                    .children()
                    .is_some_and(|it| it.iter().any(|line| line.starts_with("  description:")))
        })
    }),
    fixed("`service_template` in 1.x", |key| renamed(key, "topology_template", "service_template")),
    fixed("`topology_template` in 2.0", |key| {
        renamed(key, "service_template", "topology_template")
    }),
    fixed("version of 2.0 spelt as in 1.x", |key| {
        (key.value() == "tosca_2_0").then(|| key.with(key.value.clone(), "tosca_simple_yaml_2_0"))
    }),
    fixed("version of 1.x spelt as in 2.0", |key| {
        let number = key.value().strip_prefix("tosca_simple_yaml_").filter(|it| it.len() == 3)?;
        Some(key.with(key.value.clone(), &format!("tosca_{number}")))
    }),
    fixed("version with a third number", |key| {
        key.value().strip_prefix("tosca_simple_yaml_1_").filter(|it| it.len() == 1)?;
        Some(key.with(key.value.end..key.value.end, "_0"))
    }),
    fixed("no import of the profile", |key| {
        let lines = key.children().filter(|_| key.path == ["imports"])?;
        let is_profile = matches!(lines[..], [only] if only.trim() == "- profile: org.oasis-open.tosca.simple:2.0");
        is_profile.then(|| key.with(key.line.start..key.end, ""))
    }),
];

/// With the lines from that of `key` up to `end` moved sideways.
fn shifted(key: &Key, end: usize, by: isize) -> Option<String> {
    let line = |line: &str| match line.trim_start() {
        "" => Some(String::new()),
        content => Some(" ".repeat(indent(line).checked_add_signed(by)?) + content),
    };
    let lines = key.text[key.line.start..end].lines().map(line).collect::<Option<Vec<_>>>()?;
    Some(key.with(key.line.start..end, &lines.join("\n")))
}

/// What stands in the braces of a call.
fn call<'a>(key: &Key<'a>) -> Option<&'a str> {
    let inside = key.value().strip_prefix('{')?.strip_suffix('}')?.trim();
    let name = inside.split_once(": ")?.0.trim_start_matches('$');
    (name.starts_with("get_") || name == "concat").then_some(inside)
}

fn without_dashes(key: &Key, name: &str) -> Option<String> {
    let lines = key.children().filter(|_| key.name() == name && key.path.len() > 1)?;
    let first = lines.first().filter(|it| it.trim_start().starts_with("- "))?;
    let (column, stays) = (indent(first), indent(first) == key.start - key.line.start);
    let gap = if stays { "  " } else { "" };
    let line =
        |line: &&str| Some(format!("{}{gap}{}", line.get(..column)?, line.get(column + 2..)?));
    Some(key.with_children(lines.iter().map(line).collect::<Option<Vec<_>>>()?))
}

/// Without the key, and with its entries in its place.
fn unwrapped(key: &Key) -> Option<String> {
    let lines = key.children()?;
    let column = indent(lines.first()?);
    let step = column - (key.start - key.line.start);
    let mut entries = lines.iter().filter(|line| indent(line) == column);
    (key.path.len() == 1 || !entries.any(|line| is_keyname(line))).then_some(())?;
    let lines = lines.iter().map(|line| line.get(step..)).collect::<Option<Vec<_>>>()?;
    Some(key.with(key.line.start..key.end, &lines.join("\n")))
}

/// A property of such a name is no mistake outside `properties`: it means something else there.
fn is_keyname(line: &str) -> bool {
    let names =
        ["type", "description", "metadata", "count", "properties", "requirements", "tags", "<<"];
    names.contains(&line.trim().split(':').next().unwrap_or_default())
}

fn renamed(key: &Key, old: &str, new: &str) -> Option<String> {
    (key.path == [old]).then(|| key.with(key.start..key.colon, new))
}
