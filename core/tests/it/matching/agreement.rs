//! Matching through the index gives what trying every node gives.

use std::collections::BTreeSet;

use toscope_model::value::EvalBudget;

use super::{outcomes, template};
use crate::support::dice::{Dice, rolls};
use crate::support::oracle::analyze;

const TYPES: &str = "  Fast: { derived_from: Server, capabilities: { port: FastPort } }
  Double: { derived_from: Server, capabilities: { spare: FastPort } }
  Picky:
    derived_from: Server
    capabilities: { port: { type: Port, SOURCES: [Favourite] } }
  Plain: { capabilities: { server: Port } }
  Favourite: { derived_from: Client }
  Demanding:
    derived_from: Client
    requirements: [server: { capability: Port, relationship: Uses, node_filter: FILTER }]";
const PROPERTIES: [&str; 7] = ["name", "grade", "load", "size", "release", "secure", "tags"];

#[test]
fn the_index_leaves_out_no_node_that_fits_or_may_fit() {
    let (mut seen, mut matched) = (BTreeSet::new(), 0);
    for seed in 0..48 {
        let rolls = rolls(seed);
        let mut writer = Writer { dice: Dice(&rolls), is_2_0: seed % 2 == 1 };
        // Only a large pool has blocks in its columns.
        let text = writer.template(if seed % 8 < 2 { 150 } else { 2 + seed as usize / 3 });
        let analysis = analyze(&text);
        let (types, topology) = (&analysis.as_ref().types, &analysis.as_ref().topology);
        for (relationship, outcome) in topology.relationships.iter().zip(outcomes(&analysis)) {
            let budget = EvalBudget::default();
            let possible = (0..topology.nodes.len()).filter_map(|node| {
                match topology.try_target(types, &budget, relationship, node)? {
                    Ok(_) => Some(topology.nodes[node].name().as_str()),
                    Err(mismatch) => mismatch.is_undecided().then_some("(undecided)"),
                }
            });
            let expected = match possible.take(2).collect::<Vec<_>>()[..] {
                [] => "(none)",
                [only] => only,
                ["(undecided)", _] | [_, "(undecided)"] => "(undecided)",
                _ => "(several)",
            };
            let source = topology.nodes[relationship.source].name();
            assert_eq!(outcome, expected, "for `{source}` in\n{text}");
            matched += usize::from(relationship.matched);
            seen.extend((!relationship.matched).then(|| outcome.to_owned()));
        }
    }
    assert!(matched > 100 && seen.len() == 3, "{matched} matches, and {seen:?}");
}

struct Writer<'a> {
    dice: Dice<'a>,
    is_2_0: bool,
}

impl Writer<'_> {
    fn template(&mut self, servers: usize) -> String {
        let sources = if self.is_2_0 { "valid_source_node_types" } else { "valid_source_types" };
        let types = TYPES.replace("SOURCES", sources).replace("FILTER", &self.filter());
        let mut nodes = String::new();
        for n in 0..servers {
            let ty = self.dice.pick(&["Server", "Server", "Server", "Fast", "Double", "Picky"]);
            let [own, offered] = [(); 2].map(|()| self.properties(servers < 10));
            let directive = if servers < 10 && self.dice.one_in(12) { "select" } else { "" };
            nodes += &format!(
                "    s{n}: {{ type: {ty}, directives: [{directive}], properties: {own}, capabilities: {{ port: {{ properties: {offered} }} }} }}\n"
            );
        }
        nodes += "    plain: { type: Plain }\n";
        let mut filter = String::new();
        for n in 0..40 {
            if n == 0 || !self.dice.one_in(4) {
                filter = self.filter();
            }
            let ty = self.dice.pick(&["Client", "Client", "Client", "Favourite", "Demanding"]);
            let wanted = [
                "",
                "",
                "",
                "node: Server,",
                "node: Fast,",
                "capability: FastPort,",
                "capability: spare,",
            ];
            let (wanted, own) = (self.dice.pick(&wanted), self.properties(true));
            nodes += &format!(
                "    c{n}: {{ type: {ty}, properties: {own}, requirements: [server: {{ {wanted} node_filter: {filter} }}] }}\n"
            );
        }
        template(self.is_2_0, &types, &nodes)
    }

    fn properties(&mut self, may_be_unknown: bool) -> String {
        let mut all = Vec::new();
        for name in PROPERTIES {
            match self.dice.below(16) {
                0 | 1 => {}
                2 if may_be_unknown && name == "grade" => {
                    all.push(format!("{name}: {}", self.input()))
                }
                _ => all.push(format!("{name}: {}", self.value(name))),
            }
        }
        format!("{{ {} }}", all.join(", "))
    }

    fn value(&mut self, property: &str) -> String {
        let n = self.dice.below(24);
        match property {
            "name" => self.dice.pick(&[format!("a{n}"), format!("'{n}'"), format!("'1.{n}'")]),
            "grade" => n.to_string(),
            "load" if n == 0 => self.dice.pick(&[".nan", ".inf", "-0.0"]).into(),
            "load" => format!("{}.{}", n / 2, n % 2 * 5),
            "size" => self.dice.pick(&[format!("{n} kB"), format!("{n}000 B"), format!("{n} KiB")]),
            "release" => format!("'1.{n}{}'", self.dice.pick(&["", "", ".0", ".0.a-1", ".0.b"])),
            "secure" => (n < 12).to_string(),
            _ => format!("[a{n}, a{}]", n % 3),
        }
    }

    fn input(&mut self) -> String {
        let name = self.dice.pick(&["two", "two", "unknown"]);
        format!("{{ {}get_input: {name} }}", if self.is_2_0 { "$" } else { "" })
    }

    fn operand(&mut self, property: &str) -> String {
        let other = self.dice.pick(&PROPERTIES);
        match self.dice.below(16) {
            0 => self.input(),
            1 => self.value(other),
            2..=4 if self.is_2_0 => format!("{{ $get_property: [SELF, SOURCE, {property}] }}"),
            5 if self.is_2_0 => format!("{{ $get_property: [SELF, SOURCE, {other}] }}"),
            6 if self.is_2_0 => format!("{{ $get_property: [SELF, CAPABILITY, {property}] }}"),
            2..=4 => format!("{{ get_property: [SELF, {property}] }}"),
            _ => self.value(property),
        }
    }

    /// An operator and its operand.
    fn test(&mut self, property: &str) -> (&'static str, String) {
        let [first, second] = [(); 2].map(|()| self.operand(property));
        let bounds = ["greater_than", "greater_or_equal", "less_than", "less_or_equal"];
        match self.dice.below(10) {
            0..=2 => ("equal", first),
            3 => ("valid_values", format!("[{first}, {second}]")),
            4 => ("in_range", format!("[{first}, {second}]")),
            5 if self.dice.one_in(3) => ("in_range", format!("[{first}, UNBOUNDED]")),
            5 => (
                if self.is_2_0 { "matches" } else { "pattern" },
                format!("'a{}.*'", self.dice.below(3)),
            ),
            _ => (self.dice.pick(&bounds), first),
        }
    }

    fn filter(&mut self) -> String {
        if self.is_2_0 {
            return self.condition(2);
        }
        let capability = self.dice.pick(&["port", "port", "Port", "FastPort"]);
        let [own, offered] = [3, 2].map(|most| {
            let all = (0..self.dice.below(most)).map(|_| {
                let property = self.dice.pick(&PROPERTIES);
                match self.test(property) {
                    ("equal", value) if self.dice.one_in(3) => format!("{property}: {value}"),
                    (operator, operand) => format!("{property}: {{ {operator}: {operand} }}"),
                }
            });
            all.collect::<Vec<_>>().join(", ")
        });
        format!(
            "{{ properties: [{own}], capabilities: [{capability}: {{ properties: [{offered}] }}] }}"
        )
    }

    fn condition(&mut self, depth: usize) -> String {
        let (property, end) =
            (self.dice.pick(&PROPERTIES), self.dice.pick(&["TARGET", "CAPABILITY"]));
        let path = format!("{{ $get_property: [SELF, {end}, {property}] }}");
        if depth > 0 && !self.dice.one_in(3) {
            let [first, second] = [(); 2].map(|()| self.condition(depth - 1));
            return match self.dice.pick(&["and", "and", "and", "or", "not"]) {
                "not" => format!("{{ $not: [{first}] }}"),
                function => format!("{{ ${function}: [{first}, {second}] }}"),
            };
        }
        let n = self.dice.below(24);
        let (function, operand) = match property {
            "tags" if self.dice.one_in(2) => ("has_entry", format!("a{n}")),
            "tags" => (
                self.dice.pick(&["has_any_entry", "has_all_entries", "equal"]),
                self.value(property),
            ),
            _ => self.test(property),
        };
        match self.dice.one_in(4) {
            true => format!("{{ ${function}: [{operand}, {path}] }}"),
            false => format!("{{ ${function}: [{path}, {operand}] }}"),
        }
    }
}
