//! Spells a scalar as 2.0 wants it, which converts nothing and takes a leading `$` for a call.

use toscope_base::source::Patch;
use toscope_model::types::{Primitive, Quantity};
use toscope_model::value::{Literal, Version, is_plain_decimal, rfc_3339, unit_names};
use toscope_syntax::keynames::{Container, DefinitionKind as Kind, Item, NameKind, shapes};
use toscope_yaml::patch::quoting::double_quoted;
use toscope_yaml::{Node, ScalarStyle};

use crate::upgrade::pass::{Pass, key_of, written};

pub(super) fn literal(pass: &Pass, node: &Node, primitive: Option<Primitive>) {
    let Some(text) = node.text().filter(|_| !node.is_null() && written(node).tag().is_none())
    else {
        return;
    };
    let quoted = |text: &str| match node.is_string() {
        true => pass.respell(node, text),
        false => pass.overwrite(node, double_quoted(text)),
    };
    match (primitive, Literal::read(primitive, node)) {
        _ if text.starts_with('$') => escape(pass, written(node)),
        (Some(Primitive::String), _) => quoted(text),
        (Some(Primitive::Version), _) => quoted(&standard_version(text)),
        (Some(Primitive::Timestamp), _) => quoted(&rfc_3339(text).unwrap_or(text.into())),
        (Some(Primitive::ScalarUnit(quantity)), Some(_)) => {
            pass.respell(node, &with_unit(quantity, text).unwrap_or(text.into()))
        }
        (_, Some(Literal::Boolean(meant)))
            if pass.file.slice(written(node).span()) != meant.to_string() =>
        {
            pass.overwrite(node, meant.to_string())
        }
        (Some(Primitive::Integer | Primitive::Float), Some(_))
            if node.is_string() && is_plain_decimal(text) =>
        {
            pass.overwrite(node, text.into())
        }
        _ => pass.claim(node, Vec::new()),
    }
}

/// The values of keynames that are booleans, versions or text.
pub(super) fn of_keynames(pass: &Pass) {
    for site in &pass.sites {
        let keynames = pass.keynames(site);
        for entry in site.entries().iter().filter(|it| keynames.history(key_of(it)).is_some()) {
            let (shape, value) = (keynames.shape(key_of(entry), site.in_type), &entry.value);
            if matches!(shape.container, Container::Map(_)) {
                let keys = value.entries().into_iter().flatten().map(|it| &it.key);
                keys.filter(|it| !it.is_string()).for_each(|it| as_name(pass, it));
            } else if matches!(
                shape.item,
                Item::Name(
                    NameKind::Node
                        | NameKind::NodeOrGroup
                        | NameKind::Target { .. }
                        | NameKind::Step
                )
            ) {
                let names = value.items().unwrap_or(std::slice::from_ref(value)).iter();
                names
                    .filter(|it| !it.is_string() && !it.is_null())
                    .for_each(|it| as_name(pass, it));
            }
            match key_of(entry) {
                _ if shape == shapes::BOOLEAN => literal(pass, value, Some(Primitive::Boolean)),
                "version" if matches!(site.kind, Kind::Type(_)) => {
                    literal(pass, value, Some(Primitive::Version))
                }
                "description" | "version" | "artifact_version" | "checksum"
                    if !value.is_string() =>
                {
                    literal(pass, value, Some(Primitive::String))
                }
                "occurrences" => value.items().into_iter().flatten().for_each(|it| bound(pass, it)),
                "directives" if shape.item == Item::Name(NameKind::Directive) => {
                    value.items().into_iter().flatten().for_each(|it| directive(pass, it))
                }
                _ => {}
            }
        }
    }
}

/// A name such as `8080` or `null` is a string only in quotes.
fn as_name(pass: &Pass, node: &Node) {
    if let Some(text) = node.text().filter(|it| !it.is_empty()) {
        pass.overwrite(node, double_quoted(text));
    }
}

fn bound(pass: &Pass, node: &Node) {
    match node.text() {
        Some(text) if text.eq_ignore_ascii_case("UNBOUNDED") => pass.respell(node, "UNBOUNDED"),
        _ => literal(pass, node, Some(Primitive::Integer)),
    }
}

fn directive(pass: &Pass, node: &Node) {
    match node.text() {
        Some("substitutable") => pass.respell(node, "substitute"),
        Some("selectable") => pass.respell(node, "select"),
        _ => {}
    }
}

/// Doubles the `$` where it stands, so that a text of many lines keeps them.
fn escape(pass: &Pass, node: &Node) {
    let (start, source) = (node.span().start as usize, pass.file.slice(node.span()));
    let is_block = node
        .scalar()
        .is_some_and(|it| matches!(it.style, ScalarStyle::Literal | ScalarStyle::Folded));
    let from = source.find(['\n', '\r']).filter(|_| is_block).unwrap_or(0);
    match source[from..]
        .find(|it: char| !it.is_whitespace() && !"'\"".contains(it))
        .map(|at| from + at)
    {
        Some(at) if source[at..].starts_with('$') => pass.claim(
            node,
            vec![Patch { span: pass.file.span(start + at..start + at + 1), text: "$$".into() }],
        ),
        _ => pass.respell(node, &format!("${}", node.text().unwrap_or_default())),
    }
}

/// `8` as `8.0`, and `1.0-SNAPSHOT` as `1.0.0.SNAPSHOT`.
fn standard_version(text: &str) -> String {
    if Version::parse(text).is_none_or(|it| it.standard && text.contains('.')) {
        return text.into();
    }
    let end = text.find(|it: char| !it.is_ascii_digit() && it != '.').unwrap_or(text.len());
    let (numbers, qualifier) =
        (text[..end].trim_end_matches('.'), text[end..].trim_start_matches(['-', '_', '+']));
    let zeros = |wanted: usize| ".0".repeat(wanted.saturating_sub(numbers.split('.').count()));
    match qualifier {
        "" => format!("{numbers}{}", zeros(2)),
        _ => format!("{numbers}{}.{qualifier}", zeros(3)),
    }
}

/// With a space before its unit, and that in its proper case.
fn with_unit(quantity: Quantity, text: &str) -> Option<String> {
    let number = text.trim().trim_end_matches(|it: char| !it.is_ascii_digit() && it != '.');
    let written = text.trim()[number.len()..].trim_start();
    let unit = unit_names(quantity)
        .find(|it| *it == written)
        .or_else(|| unit_names(quantity).find(|it| it.eq_ignore_ascii_case(written)))?;
    Some(format!("{number} {unit}"))
}
