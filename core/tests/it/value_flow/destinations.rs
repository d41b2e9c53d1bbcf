//! The places where a value can arrive.

use super::template::Template;

pub struct Destination {
    pub name: &'static str,
    /// Returns the name of what it has added last.
    pub write: fn(&mut Template, String) -> Option<String>,
}

const fn to(name: &'static str, write: fn(&mut Template, String) -> Option<String>) -> Destination {
    Destination { name, write }
}

pub const DESTINATIONS: &[Destination] = &[
    to("a property", |it, value| Some(it.node(&defining(it), &assigning(&value)))),
    to("an attribute", |it, value| {
        let ty =
            format!("attributes: {{ p: {{ type: list, entry_schema: {{ {} }} }} }}", it.schema());
        Some(it.node(&ty, &format!("attributes: {{ p: [{value}] }}")))
    }),
    to("an entry of a list", |it, value| {
        let ty =
            format!("properties: {{ p: {{ type: list, entry_schema: {{ {} }} }} }}", it.schema());
        Some(it.node(&ty, &assigning(&format!("[{}, {value}]", it.sample.right))))
    }),
    to("an entry of a map", |it, value| {
        let ty =
            format!("properties: {{ p: {{ type: map, entry_schema: {{ {} }} }} }}", it.schema());
        Some(it.node(&ty, &assigning(&format!("{{ key: {value} }}"))))
    }),
    to("a field", |it, value| {
        let data = it.add("data_types", &defining(it));
        let ty = format!("properties: {{ p: {{ type: {data} }} }}");
        Some(it.node(&ty, &assigning(&format!("{{ p: {value} }}"))))
    }),
    to("a capability", |it, value| {
        let ty = it.add("capability_types", &defining(it));
        let own = format!("capabilities: {{ c: {{ {} }} }}", assigning(&value));
        Some(it.node(&format!("capabilities: {{ c: {ty} }}"), &own))
    }),
    to("a relationship", |it, value| {
        let (capability, ty) =
            (it.add("capability_types", ""), it.add("relationship_types", &defining(it)));
        let target = it.node(&format!("capabilities: {{ c: {capability} }}"), "");
        let own = format!("node: {target}, relationship: {{ type: {ty}, {} }}", assigning(&value));
        let ty = format!("requirements: [r: {{ capability: {capability}, relationship: {ty} }}]");
        Some(it.node(&ty, &format!("requirements: [r: {{ {own} }}]")))
    }),
    to("an artifact", |it, value| {
        let ty = it.add("artifact_types", &defining(it));
        let file = "file: 'https://example.org/a'";
        Some(it.node(
            "",
            &format!("artifacts: {{ a: {{ type: {ty}, {file}, {} }} }}", assigning(&value)),
        ))
    }),
    to("a group", |it, value| {
        let ty = it.add("group_types", &defining(it));
        Some(it.add("groups", &format!("type: {ty}, {}", assigning(&value))))
    }),
    to("a policy", |it, value| {
        let ty = it.add("policy_types", &defining(it));
        Some(it.add("policies", &format!("type: {ty}, {}", assigning(&value))))
    }),
    to("an output", |it, value| {
        Some(it.add("outputs", &format!("{}, value: {value}", it.schema())))
    }),
    to("a type's default", |it, value| {
        Some(it.node(&format!("properties: {{ p: {{ {}, default: {value} }} }}", it.schema()), ""))
    }),
    to("a default that a refinement constrains", |it, value| {
        let parent = format!("properties: {{ p: {{ {}, default: {value} }} }}", it.sample.ty);
        let parent = it.add("node_types", &parent);
        Some(it.node(&format!("derived_from: {parent}, {}", defining(it)), ""))
    }),
    to("an operation's input", |it, value| {
        Some(operating(it, &format!("operations: {{ run: {{ inputs: {{ p: {value} }} }} }}")))
    }),
    to("an interface's input", |it, value| {
        Some(operating(it, &format!("inputs: {{ p: {value} }}")))
    }),
    to("an input that a type gives to an operation", |it, value| {
        let (ty, own) = (it.sample.ty, it.call("get_property", "SELF, q"));
        let interface =
            it.add("interface_types", &format!("operations: {{ run: {{ {} }} }}", input(it)));
        let run = format!("operations: {{ run: {{ inputs: {{ p: {own} }} }} }}");
        let ty = format!(
            "properties: {{ q: {{ {ty} }} }}, interfaces: {{ I: {{ type: {interface}, {run} }} }}"
        );
        Some(it.node(&ty, &format!("properties: {{ q: {value} }}")))
    }),
    to("a step's call", |it, value| {
        let node = operating(it, "");
        Some(step(it, &node, &calling(&value)))
    }),
    to("an inlined workflow", |it, value| {
        let node = it.node("", "");
        let steps =
            format!("steps: {{ s: {{ target: {node}, activities: [set_state: started] }} }}");
        let inner = it.add("workflows", &format!("{}, {steps}", input(it)));
        Some(step(it, &node, &format!("inline: {{ workflow: {inner}, inputs: {{ p: {value} }} }}")))
    }),
    to("a trigger's call", |it, value| {
        let (node, ty) = (operating(it, ""), it.add("policy_types", ""));
        let trigger = format!("t: {{ event: e, action: [{}] }}", calling(&value));
        Some(
            it.add(
                "policies",
                &format!("type: {ty}, targets: [{node}], triggers: {{ {trigger} }}"),
            ),
        )
    }),
];

fn defining(template: &Template) -> String {
    format!("properties: {{ p: {{ {} }} }}", template.schema())
}

fn assigning(value: &str) -> String {
    format!("properties: {{ p: {value} }}")
}

fn input(template: &Template) -> String {
    format!("inputs: {{ p: {{ {} }} }}", template.schema())
}

/// A node whose operation `I.run` has the input.
fn operating(template: &mut Template, own: &str) -> String {
    let body = format!("operations: {{ run: {{ {} }} }}", input(template));
    let ty = format!("interfaces: {{ I: {{ type: {} }} }}", template.add("interface_types", &body));
    template.node(&ty, &format!("interfaces: {{ I: {{ {own} }} }}"))
}

fn calling(value: &str) -> String {
    format!("call_operation: {{ operation: I.run, inputs: {{ p: {value} }} }}")
}

fn step(template: &mut Template, target: &str, activity: &str) -> String {
    template.add(
        "workflows",
        &format!("steps: {{ s: {{ target: {target}, activities: [{activity}] }} }}"),
    )
}
