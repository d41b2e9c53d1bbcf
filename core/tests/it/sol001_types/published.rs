//! Compares each release with ETSI's files, fact by fact, as `serde_yaml` reads both.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde_yaml::{Mapping, Value};
use toscope_core::{Analysis, Rule, Severity};

use super::{ENTRY, analyze, facts, profile, release_of};
use crate::support::cases::shared;

/// By a file's key, a section and a name.
type Definitions = BTreeMap<(String, String, String), Value>;

struct Departure {
    releases: &'static [&'static str],
    reason: &'static str,
    /// Makes the published definitions what toscope's should be.
    amend: fn(&mut Definitions),
}

const DEPARTURES: [Departure; 3] = [
    Departure {
        releases: &["2.5.1"],
        reason: "it has no common file, and repeats those types in each file, not always alike; \
                 the VNFD's reading, which accepts the most, is stated once",
        amend: |types| {
            let later = published("2.6.1");
            let is_shared = |(_, section, _): &(_, String, _)| {
                !matches!(section.as_str(), "group_types" | "policy_types")
            };
            let of_vnfd =
                types.clone().into_iter().filter(|it| it.0.0 == "vnfd" && is_shared(&it.0));
            for ((_, section, name), definition) in of_vnfd {
                let key = |file: &str| (file.to_owned(), section.clone(), name.clone());
                for file in ["vnfd", "pnfd", "nsd"] {
                    types.remove(&key(file));
                }
                let home = if later.contains_key(&key("common")) { "common" } else { "vnfd" };
                types.insert(key(home), definition);
            }
        },
    },
    Departure {
        releases: &["2.5.1", "2.6.1"],
        reason: "several files define one group or policy for different nodes; the NSD's takes \
                 them all, so that it is right for a descriptor that imports every file",
        amend: |types| {
            let all = types.clone();
            for ((_, section, name), ty) in types.iter_mut().filter(|it| it.0.0 == "nsd") {
                for file in ["vnfd", "pnfd"] {
                    let Some(other) = all.get(&(file.into(), section.clone(), name.clone())) else {
                        continue;
                    };
                    let keyname = if section == "group_types" { "members" } else { "targets" };
                    let list = ty[keyname].as_sequence_mut().unwrap();
                    let mut more = other[keyname].as_sequence().unwrap().clone();
                    more.retain(|it| !list.contains(it));
                    list.extend(more);
                }
            }
        },
    },
    Departure {
        releases: &["3.6.1"],
        reason: "a string has its valid values under `entry_schema`, which 3.7.1 corrects",
        amend: |types| {
            let link =
                ("vnfd".into(), "node_types".into(), "tosca.nodes.nfv.VnfVirtualLink".into());
            let property = &mut types.get_mut(&link).unwrap()["properties"]["externally_managed"];
            let schema = property.as_mapping_mut().unwrap().remove("entry_schema").unwrap();
            property["constraints"] = schema["constraints"].clone();
        },
    },
];

#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED"]
fn each_release_departs_from_the_corpus_only_where_listed() {
    let mut releases: Vec<_> = files_in(&folder_of("")).iter().map(|it| name_of(it)).collect();
    releases.sort();
    assert_eq!(releases, profile().releases.iter().map(|it| it.name).collect::<Vec<_>>());
    let facts = facts();
    for (index, release) in releases.iter().enumerate() {
        let mut theirs = published(release);
        for departure in DEPARTURES.iter().filter(|it| it.releases.contains(&release.as_str())) {
            let before = theirs.clone();
            (departure.amend)(&mut theirs);
            assert!(before != theirs, "{release} no longer departs: {}", departure.reason);
        }
        let files = profile().files.iter().enumerate();
        let ours: Definitions =
            files.flat_map(|(at, it)| definitions(it.key, &facts.file_text(index, at))).collect();
        for key in ours.keys().chain(theirs.keys()) {
            assert_eq!(ours.get(key), theirs.get(key), "{release}: {key:?}");
        }
    }
}

/// From 2.8.1 on they are the same. Before, an NSD file lacked imports of types that it names, and
/// the files of 2.5.1 imported the VNFD's for what became the common file.
#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED"]
fn each_file_has_the_version_and_the_imports_of_the_corpus() {
    let facts = facts();
    for (index, release) in profile().releases.iter().enumerate() {
        for (at, file) in profile().files.iter().enumerate() {
            let text = fs::read_to_string(folder_of(release.name).join(file.name));
            assert_eq!(text.is_ok(), file.published.contains(index));
            let Ok(text) = text else { continue };
            let [ours, theirs] = [facts.file_text(index, at), text].map(|it| parse(&it));
            let version = "tosca_definitions_version";
            assert_eq!(ours[version], theirs[version]);
            let [ours, theirs] = [ours, theirs].map(|it| {
                let imports = it["imports"].as_sequence().into_iter().flatten();
                let mut names: Vec<_> = imports.map(|it| it.as_str().unwrap().to_owned()).collect();
                names.sort();
                names
            });
            let departs = release.name == "2.5.1" || file.key == "nsd" && release.name < "2.8.1";
            assert_eq!(ours != theirs, departs, "{} {}", release.name, file.key);
        }
    }
}

#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED"]
fn a_flavour_of_the_corpus_is_judged_alone_as_with_the_published_files() {
    let said = |analysis: &Analysis| -> Vec<_> {
        let problems = analysis.diagnostics().iter().filter(|it| it.rule != Rule::BuiltInImport);
        let own = problems.filter(|it| it.span.file == analysis.entry().id());
        own.filter(|it| it.severity != Severity::Info).map(|it| it.message.clone()).collect()
    };
    let etsi: Vec<_> =
        files_in(&folder_of("2.6.1")).iter().map(|it| (name_of(it), read(it))).collect();
    let (mut pending, mut flavours) = (vec![shared().join("corpus/tacker")], 0);
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(files_in(&path));
        } else if name_of(&path).ends_with(".yaml") && read(&path).contains("substitution_mappings")
        {
            let text = read(&path);
            let mut files = vec![(ENTRY, text.as_str())];
            let alone = analyze(&files);
            files.extend(etsi.iter().map(|(name, text)| (name.as_str(), text.as_str())));
            assert_eq!(release_of(&alone), Some("2.6.1"), "{path:?}");
            assert_eq!(said(&alone), said(&analyze(&files)), "{path:?}");
            flavours += 1;
        }
    }
    assert!(flavours > 40);
}

fn published(release: &str) -> Definitions {
    let of_file =
        |path: &PathBuf| definitions(name_of(path).split('_').nth(3).unwrap(), &read(path));
    files_in(&folder_of(release)).iter().flat_map(of_file).collect()
}

fn definitions(file: &str, text: &str) -> Definitions {
    let mut all = Definitions::new();
    for (section, types) in parse(text).as_mapping().unwrap() {
        let section = section.as_str().unwrap();
        for (name, ty) in
            types.as_mapping().filter(|_| section.ends_with("_types")).into_iter().flatten()
        {
            all.insert((file.into(), section.into(), name.as_str().unwrap().into()), bare(ty));
        }
    }
    all
}

/// Without descriptions, and without what says nothing: `required: true` and an empty section.
fn bare(value: &Value) -> Value {
    match value {
        Value::Sequence(items) => items.iter().map(bare).collect(),
        Value::Mapping(entries) => {
            let is_fact = |(key, value): &(&Value, &Value)| match key.as_str().unwrap() {
                // There are properties of these names too.
                "description" => value.is_mapping(),
                "required" => value.as_bool() != Some(true),
                "operations" | "notifications" => !value.is_null(),
                _ => true,
            };
            let facts = entries.iter().filter(is_fact).map(|(key, it)| (key.clone(), bare(it)));
            facts.collect::<Mapping>().into()
        }
        other => other.clone(),
    }
}

fn parse(text: &str) -> Value {
    serde_yaml::from_str(text).unwrap()
}

fn folder_of(release: &str) -> PathBuf {
    shared().join("field/etsi-types").join(release)
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect()
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap().to_str().unwrap().into()
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap()
}
