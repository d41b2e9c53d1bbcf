//! Where a value can come from, and the functions and paths that hand it on unchanged.

use toscope_core::Severity;

use super::template::{Kind, Template};

pub struct Source {
    pub name: &'static str,
    /// Of a wrong value from here.
    pub severity: Severity,
    pub needs_scalar: bool,
    pub write: fn(&mut Template, &str) -> Option<String>,
}

const fn source(
    name: &'static str,
    severity: Severity,
    write: fn(&mut Template, &str) -> Option<String>,
) -> Source {
    Source { name, severity, needs_scalar: false, write }
}

pub const SOURCES: &[Source] = &[
    source("a constant", Severity::Error, |_, value| Some(value.into())),
    source("a default", Severity::Warning, |it, value| {
        let input = it.add("inputs", &format!("{}, default: {value}", it.sample.ty));
        Some(it.call("get_input", &input))
    }),
    source("an override", Severity::Error, |it, value| {
        let input = it.add("inputs", &format!("{}, default: {}", it.sample.ty, it.sample.right));
        it.given.push((input.clone(), value.into()));
        Some(it.call("get_input", &input))
    }),
    source("an inputs file", Severity::Error, |it, value| {
        let input = it.add("inputs", it.sample.ty);
        it.inputs_file = Some(format!("{input}: {value}\n"));
        Some(it.call("get_input", &input))
    }),
    source("a part of an override", Severity::Error, |it, value| {
        let input = it.add("inputs", &format!("type: map, entry_schema: {{ {} }}", it.sample.ty));
        it.given.push((input.clone(), format!("{{ key: {value} }}")));
        Some(it.call("get_input", &format!("{input}, key")))
    }),
    Source {
        needs_scalar: true,
        ..source("an input's only valid value", Severity::Error, |it, value| {
            let only = match it.is_2_0 {
                true => format!("validation: {{ $valid_values: [$value, [{value}]] }}"),
                false => format!("constraints: [valid_values: [{value}]]"),
            };
            let input = it.add("inputs", &format!("{}, {only}", it.sample.ty));
            (it.sample.kind != Kind::List).then(|| it.call("get_input", &input))
        })
    },
];

pub struct Route {
    pub name: &'static str,
    pub write: fn(&mut Template, String) -> Option<String>,
}

const fn route(name: &'static str, write: fn(&mut Template, String) -> Option<String>) -> Route {
    Route { name, write }
}

pub const ROUTES: &[Route] = &[
    route("a property", |it, value| {
        let node = holder(it, &value);
        Some(it.call("get_property", &format!("{node}, p")))
    }),
    route("a type's default", |it, value| {
        let own = it.call("get_property", "SELF, p");
        let ty =
            format!("properties: {{ p: {{ {0} }}, q: {{ {0}, default: {own} }} }}", it.sample.ty);
        let node = it.node(&ty, &format!("properties: {{ p: {value} }}"));
        Some(it.call("get_property", &format!("{node}, q")))
    }),
    route("a capability", |it, value| {
        let (_, node) = offering(it, &value);
        let keyword = if it.is_2_0 { "CAPABILITY, " } else { "" };
        Some(it.call("get_property", &format!("{node}, {keyword}c, p")))
    }),
    route("a requirement", |it, value| requiring(it, &value, true)),
    route("a matched requirement", |it, value| requiring(it, &value, false)),
    route("HOST", |it, value| {
        if it.is_2_0 {
            return None;
        }
        let ty = format!("derived_from: Compute, properties: {{ p: {{ {} }} }}", it.sample.ty);
        let host = it.node(&ty, &format!("properties: {{ p: {value} }}"));
        let ty =
            format!("derived_from: SoftwareComponent, properties: {{ q: {{ {} }} }}", it.sample.ty);
        let own = format!(
            "properties: {{ q: {{ get_property: [HOST, p] }} }}, requirements: [host: {host}]"
        );
        let node = it.node(&ty, &own);
        Some(it.call("get_property", &format!("{node}, q")))
    }),
    route("an entry", |it, value| {
        let ty =
            format!("properties: {{ p: {{ type: list, entry_schema: {{ {} }} }} }}", it.sample.ty);
        let node = it.node(&ty, &format!("properties: {{ p: [{}, {value}] }}", it.sample.right));
        Some(it.call("get_property", &format!("{node}, p, 1")))
    }),
    route("concat", |it, value| match it.sample.kind {
        Kind::Text => Some(it.call("concat", &format!("'', {value}"))),
        Kind::List => v2(it, Kind::List, "concat", format!("[2], {value}")),
        Kind::Integer => None,
    }),
    route("join", |it, value| {
        (it.sample.kind == Kind::Text).then(|| it.call("join", &format!("[{value}], '-'")))
    }),
    route("token", |it, value| {
        let is_spelt =
            it.sample.kind == Kind::Text || it.sample.kind == Kind::Integer && !it.is_2_0;
        let whole = it.call("concat", &format!("'a:', {value}"));
        is_spelt.then(|| it.call("token", &format!("{whole}, ':', 1")))
    }),
    route("$union", |it, value| v2(it, Kind::List, "union", format!("{value}, [1]"))),
    route("$intersection", |it, value| {
        v2(it, Kind::List, "intersection", format!("{value}, [1, 2, 5, 6]"))
    }),
    route("$sum", |it, value| v2(it, Kind::Integer, "sum", format!("-2, {value}, 2"))),
    route("$difference", |it, value| v2(it, Kind::Integer, "difference", format!("{value}, 0"))),
    route("$product", |it, value| v2(it, Kind::Integer, "product", format!("{value}, 1"))),
    route("$remainder", |it, value| v2(it, Kind::Integer, "remainder", format!("{value}, 11"))),
    route("$round", |it, value| {
        v2(it, Kind::Integer, "round", format!("{{ $quotient: [{value}, 1.01] }}"))
    }),
    route("$ceil", |it, value| {
        v2(it, Kind::Integer, "ceil", format!("{{ $quotient: [{value}, 1.05] }}"))
    }),
    route("$floor", |it, value| {
        v2(it, Kind::Integer, "floor", format!("{{ $sum: [{value}, 0.5] }}"))
    }),
    route("$length", |it, value| {
        v2(it, Kind::Integer, "sum", format!("{value}, {{ $length: [ab] }}, -2"))
    }),
];

/// A call that only 2.0 has, for one kind of value.
fn v2(template: &Template, kind: Kind, function: &str, arguments: String) -> Option<String> {
    (template.is_2_0 && template.sample.kind == kind).then(|| template.call(function, &arguments))
}

fn holder(template: &mut Template, value: &str) -> String {
    let ty = format!("properties: {{ p: {{ {} }} }}", template.sample.ty);
    template.node(&ty, &format!("properties: {{ p: {value} }}"))
}

/// A capability's type, and a node that has the value there.
fn offering(template: &mut Template, value: &str) -> (String, String) {
    let body = format!("properties: {{ p: {{ {} }} }}", template.sample.ty);
    let ty = template.add("capability_types", &body);
    let own = format!("capabilities: {{ c: {{ properties: {{ p: {value} }} }} }}");
    let node = template.node(&format!("capabilities: {{ c: {ty} }}"), &own);
    (ty, node)
}

fn requiring(template: &mut Template, value: &str, names_target: bool) -> Option<String> {
    let (capability, target) = offering(template, value);
    let relationship = template.add("relationship_types", "");
    let ty =
        format!("requirements: [r: {{ capability: {capability}, relationship: {relationship} }}]");
    let target = if names_target { target } else { format!("{{ capability: {capability} }}") };
    let node = template.node(&ty, &format!("requirements: [r: {target}]"));
    let path = if template.is_2_0 { "RELATIONSHIP, r, CAPABILITY, p" } else { "r, p" };
    Some(template.call("get_property", &format!("{node}, {path}")))
}
