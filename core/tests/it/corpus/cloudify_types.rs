//! Cloudify's built-in base types, against the files that it publishes.

use serde_yaml::Value;
use toscope_syntax::cloudify::{BASE_TYPES, base_types_text};

use crate::support::cases::shared;

/// Without prose, and without what the facts leave out: all of a workflow but its task.
fn facts(text: &str) -> Value {
    fn strip(value: &mut Value) {
        let Some(map) = value.as_mapping_mut() else { return };
        map.remove("description");
        // That is the default.
        map.retain(|key, value| key != "required" || *value != true);
        map.values_mut().for_each(strip);
    }
    let mut file: Value = serde_yaml::from_str(text).unwrap();
    // Each pass resolves one level of merge keys, and the policy types have up to three.
    (0..3).for_each(|_| file.apply_merge().unwrap());
    file.as_mapping_mut().unwrap().remove("metadata");
    for workflow in file["workflows"].as_mapping_mut().unwrap().values_mut() {
        workflow.as_mapping_mut().unwrap().retain(|key, _| key == "mapping");
    }
    strip(&mut file);
    file
}

#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED"]
fn the_base_types_are_the_published_ones() {
    let text = toscope_syntax::built_in_facts(&BASE_TYPES).unwrap();
    for (release, file) in ["types_1_3.yaml", "types_1_4.yaml"].into_iter().enumerate() {
        let path = shared().join("field/cloudify/types").join(file);
        let published = facts(&std::fs::read_to_string(path).unwrap());
        let own = facts(&base_types_text(&text, release).unwrap());
        for (section, expected) in published.as_mapping().unwrap() {
            assert_eq!(&own[section], expected, "{section:?} of {file}");
        }
    }
}
