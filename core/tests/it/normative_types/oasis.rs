//! Compares the structure of each Simple Profile with the one that OASIS publishes as YAML.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use serde_yaml::{Mapping, Value};
use toscope_syntax::dialect::{self, ProfileFile};

use super::departures::DEPARTURES;
use super::profile::{Profile, entries};
use super::upgrade::upgrade;
use crate::support::cases::shared;

#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED"]
fn version_1_0_departs_from_the_corpus_only_where_listed() {
    compare("1.0", dialect::V1_0.profile);
}

#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED"]
fn version_1_1_departs_from_the_corpus_only_where_listed() {
    compare("1.1", dialect::V1_1.profile);
}

#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED"]
fn version_1_2_departs_from_the_corpus_only_where_listed() {
    compare("1.2", dialect::V1_2.profile);
}

#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED"]
fn version_1_3_departs_from_the_corpus_only_where_listed() {
    compare("1.3", dialect::V1_3.profile);
}

#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED"]
fn version_2_0_departs_from_the_corpus_only_where_listed() {
    compare("2.0", dialect::SIMPLE_2_0);
}

/// Our value at each path where the two differ; null where we have none.
type Differences = BTreeMap<String, Value>;

fn compare(version: &str, files: &[ProfileFile]) {
    let folder = shared().join("corpus/oasis-profiles/org/oasis-open/simple");
    let ours = structure(&Profile::of(files.iter().filter(|it| it.path != "docker.yaml")));
    let mut published = read_folder(&folder.join(version));
    if version == "2.0" {
        published.types.values_mut().for_each(upgrade);
    }
    let theirs = structure(&published);
    let mut found = Differences::new();
    diff("", &ours, &theirs, &mut found);

    let mut findings = Vec::new();
    for departure in DEPARTURES.iter().filter(|it| it.versions.contains(&version)) {
        for (path, value) in departure.ours {
            let listed: Value = serde_yaml::from_str(value).unwrap();
            let reason = departure.reason;
            match found.remove(*path) {
                Some(ours) if ours == listed => {}
                Some(ours) => findings.push(format!("{path} is {ours:?}, not {value} ({reason})")),
                None => findings.push(format!("{path} no longer differs ({reason})")),
            }
        }
    }
    for (path, ours) in found {
        findings.push(format!("{path} differs and is not listed; ours is {ours:?}"));
    }
    assert!(findings.is_empty(), "{}", findings.join("\n"));
}

fn read_folder(folder: &Path) -> Profile {
    let mut profile = Profile::default();
    let files = fs::read_dir(folder).unwrap_or_else(|e| panic!("{}: {e}", folder.display()));
    for file in files {
        let path = file.unwrap().path();
        if path.extension().is_some_and(|it| it == "yaml") {
            profile.add(&path.to_string_lossy(), &fs::read_to_string(&path).unwrap());
        }
    }
    profile
}

/// All types by name, with no prose, and one spelling for what the grammar can say in two ways.
fn structure(profile: &Profile) -> Value {
    let published = profile.types.iter().filter(|(_, it)| it["metadata"]["supplied"] != true);
    let types = published.map(|((section, name), definition)| {
        // In 2.0, a name such as `Root` is used for types of several kinds.
        let name =
            if name.starts_with("tosca.") { name.clone() } else { format!("{section}:{name}") };
        let mut facts = Mapping::new();
        for (key, value) in entries(definition) {
            match key {
                "description" | "metadata" => {}
                "derived_from" => facts.extend([(key.into(), value.clone())]),
                // Before 1.3, operations stand directly in their interface type.
                "operations" => facts.extend(members(value)),
                _ if section == "interface_types" => facts.extend([(key.into(), member(value))]),
                "properties" | "attributes" | "capabilities" | "requirements" | "interfaces" => {
                    facts.insert(key.into(), members(value).into());
                }
                _ => facts.extend([(key.into(), value.clone())]),
            }
        }
        (name.as_str().into(), facts.into())
    });
    Value::Mapping(types.collect())
}

fn members(section: &Value) -> Mapping {
    let members = entries(section).into_iter();
    members.map(|(name, it)| (name.into(), member(it))).collect()
}

fn member(definition: &Value) -> Value {
    if definition.is_bool() {
        return definition.clone();
    }
    if definition.is_string() {
        return Mapping::from_iter([("type".into(), definition.clone())]).into();
    }
    let facts = entries(definition)
        .into_iter()
        .filter(|&(key, value)| key != "description" && !(key == "required" && *value == true))
        .map(|(key, value)| (key.into(), value.clone()));
    Value::Mapping(facts.collect())
}

fn diff(path: &str, ours: &Value, theirs: &Value, found: &mut Differences) {
    if ours.is_mapping() && theirs.is_mapping() {
        let both = entries(ours).into_iter().chain(entries(theirs));
        for key in both.map(|(key, _)| key).collect::<BTreeSet<_>>() {
            let path = format!("{path} {key}");
            diff(path.trim_start(), &ours[key], &theirs[key], found);
        }
    } else if ours != theirs {
        found.insert(path.to_owned(), ours.clone());
    }
}
