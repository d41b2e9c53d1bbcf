//! What must hold of every built-in profile, whatever it was written from.

use std::collections::BTreeMap;

use serde_yaml::Value;
use toscope_syntax::dialect;

use super::profile::{Profile, entries};

const PRIMITIVES: &[&str] = &[
    "string",
    "integer",
    "float",
    "boolean",
    "timestamp",
    "version",
    "range",
    "list",
    "map",
    "scalar-unit.size",
    "scalar-unit.frequency",
];

#[test]
fn every_type_and_member_is_described() {
    assert_no_findings(|profile| {
        let described = |it: &Value| it["description"].as_str().is_some_and(|s| !s.is_empty());
        let mut findings = Vec::new();
        for ((_, name), definition) in &profile.types {
            if !described(definition) {
                findings.push(format!("{name} has no description"));
            }
            for section in ["properties", "attributes", "operations"] {
                for (member, body) in entries(&definition[section]) {
                    if !described(body) {
                        findings.push(format!("{member} of {name} has no description"));
                    }
                }
            }
        }
        findings
    });
}

#[test]
fn every_type_that_is_named_exists_under_that_full_name() {
    assert_no_findings(|profile| {
        let mut findings = Vec::new();
        for ((section, name), definition) in &profile.types {
            for (kind, target) in references(section, definition) {
                let primitive = kind == "data_types" && PRIMITIVES.contains(&target);
                if !primitive && profile.get(kind, target).is_none() {
                    findings.push(format!("{name} names {target}, which is not in {kind}"));
                }
            }
        }
        findings
    });
}

#[test]
fn no_name_means_two_types_of_one_kind() {
    assert_no_findings(|profile| {
        let mut owners = BTreeMap::new();
        let mut findings = Vec::new();
        for ((section, full_name), definition) in &profile.types {
            for name in other_names(definition).chain([full_name.as_str()]) {
                if let Some(other) = owners.insert((section, name), full_name) {
                    findings.push(format!("{name} means both {other} and {full_name}"));
                }
            }
        }
        findings
    });
}

#[test]
fn the_old_name_of_block_storage_ends_with_1_2() {
    let knows_it = |files| {
        let old = "tosca.nodes.BlockStorage";
        let types = Profile::of(files).types;
        types
            .iter()
            .any(|((_, name), body)| name == old || other_names(body).any(|name| name == old))
    };
    assert!(knows_it(dialect::V1_0.profile));
    assert!(knows_it(dialect::V1_1.profile));
    assert!(knows_it(dialect::V1_2.profile));
    assert!(!knows_it(dialect::V1_3.profile));
}

/// Runs a check on each complete profile, and on each addition over each Simple Profile.
fn assert_no_findings(check: impl Fn(&Profile) -> Vec<String>) {
    let simple = [
        ("1.0", dialect::V1_0.profile),
        ("1.1", dialect::V1_1.profile),
        ("1.2", dialect::V1_2.profile),
        ("1.3", dialect::V1_3.profile),
    ];
    let additions = [
        ("ARIA", toscope_syntax::named_profile("aria-1.0").unwrap()),
        ("non-normative", dialect::NON_NORMATIVE),
    ];

    let mut findings = Vec::new();
    let mut run = |name: &str, profile: Profile| {
        assert!(!profile.types.is_empty(), "{name} has no types");
        findings.extend(check(&profile).iter().map(|it| format!("{name}: {it}")));
    };
    for dialect in toscope_syntax::dialects().filter(|it| !it.profile.is_empty()) {
        run(dialect.title, Profile::of(dialect.profile));
    }
    for (version, base) in simple {
        for (name, files) in additions {
            let name = format!("{name} over {version}");
            run(&name, Profile::of(base.iter().chain(files)));
        }
    }
    assert!(findings.is_empty(), "{}", findings.join("\n"));
}

fn other_names(definition: &Value) -> impl Iterator<Item = &str> {
    let names = definition["metadata"]["names"].as_str();
    names.unwrap_or_default().split_whitespace()
}

/// Each type that a definition names, with the section in which it must be found.
fn references<'a>(section: &'a str, definition: &'a Value) -> Vec<(&'a str, &'a str)> {
    let mut found = Vec::new();
    let mut note = |kind: &'a str, names: &'a Value| {
        let names = match names {
            Value::Sequence(names) => names.as_slice(),
            name => std::slice::from_ref(name),
        };
        found.extend(names.iter().filter_map(Value::as_str).map(|it| (kind, it)));
    };
    note(section, &definition["derived_from"]);
    note("capability_types", &definition["valid_target_types"]);
    note("node_types", &definition["valid_source_types"]);
    note("node_types", &definition["targets"]);
    for members in ["properties", "attributes"] {
        for (_, member) in entries(&definition[members]) {
            note("data_types", &member["type"]);
            note("data_types", &member["entry_schema"]["type"]);
        }
    }
    for (_, capability) in entries(&definition["capabilities"]) {
        note("capability_types", capability);
        note("capability_types", &capability["type"]);
        note("node_types", &capability["valid_source_types"]);
    }
    for (_, requirement) in entries(&definition["requirements"]) {
        note("capability_types", &requirement["capability"]);
        note("node_types", &requirement["node"]);
        note("relationship_types", &requirement["relationship"]);
    }
    for (_, interface) in entries(&definition["interfaces"]) {
        note("interface_types", &interface["type"]);
    }
    found
}

/// It is a whole file, so the product's own checks can say more than those above.
#[test]
fn the_profile_for_2_0_is_sound_by_the_rules_of_2_0() {
    let mut workspace = toscope_core::Workspace::new();
    workspace.set_file("profile.yaml", dialect::SIMPLE_2_0[0].text.into());
    let analysis = workspace.analyze("profile.yaml");
    let messages: Vec<_> = analysis.diagnostics().iter().map(|it| it.message.as_str()).collect();
    assert_eq!(messages, ["a type with `prefixes` should have just one unit"], "`Bitrate` has two");
}
