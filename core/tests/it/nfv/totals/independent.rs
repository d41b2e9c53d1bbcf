//! The totals of a VNF flavour from its plain YAML, one instance and one step at a time.

use serde_yaml::Value;

pub fn levels(document: &Value) -> Vec<&str> {
    let all = policies(document, "InstantiationLevels", None);
    all.iter().flat_map(|it| keys(&it["levels"])).collect()
}

/// Instances, vCPUs, memory and storage. `None` where the file does not tell.
pub fn totals(document: &Value, level: Option<&str>) -> [Option<u64>; 4] {
    let policy = policies(document, "InstantiationLevels", None).pop().unwrap_or(&Value::Null);
    let level = match (level.or(policy["default_level"].as_str()), &levels(document)[..]) {
        (None, [_, _, ..]) => return [None; 4],
        (named, all) => named.or(all.first().copied()),
    };
    let nodes = &document["topology_template"]["node_templates"];
    let (mut totals, mut shared) = ([Some(0); 4], Vec::new());
    for name in keys(nodes).filter(|it| nodes[it]["type"] == "tosca.nodes.nfv.Vdu.Compute") {
        let compute = &nodes[name]["capabilities"]["virtual_compute"]["properties"];
        for _ in 0..instances(document, name, level.map(|it| (it, &policy["levels"][it]))) {
            let mut disks: Vec<_> = items(&compute["virtual_local_storage"]).collect();
            for storage in
                items(&nodes[name]["requirements"]).filter_map(|it| it["virtual_storage"].as_str())
            {
                let properties = &nodes[storage]["properties"];
                if properties["per_vnfc_instance"] != false || !shared.contains(&storage) {
                    disks.push(&properties["virtual_block_storage_data"]);
                    shared.push(storage);
                }
            }
            let each = [
                Some(1),
                compute["virtual_cpu"]["num_virtual_cpu"].as_u64(),
                bytes(&compute["virtual_memory"]["virtual_mem_size"]),
                disks.iter().map(|it| bytes(&it["size_of_storage"])).sum(),
            ];
            totals = [0, 1, 2, 3].map(|at| Some(totals[at]? + each[at]?));
        }
    }
    totals
}

fn instances(document: &Value, vdu: &str, level: Option<(&str, &Value)>) -> u64 {
    let on_vdu = |kind| policies(document, kind, Some(vdu));
    let count = |entry: &Value| entry["number_of_instances"].as_u64();
    let profile =
        &document["topology_template"]["node_templates"][vdu]["properties"]["vdu_profile"];
    let initial = on_vdu("VduInitialDelta").first().and_then(|it| count(&it["initial_delta"]));
    let mut instances = initial.or(profile["min_number_of_instances"].as_u64()).unwrap();
    let Some((name, level)) = level else { return instances };
    if let Some(listed) =
        on_vdu("VduInstantiationLevels").iter().find_map(|it| count(&it["levels"][name]))
    {
        return listed;
    }
    for table in on_vdu("VduScalingAspectDeltas") {
        let aspect = table["aspect"].as_str().unwrap();
        let defined = &policies(document, "ScalingAspects", None)[0]["aspects"][aspect];
        let mut steps: Vec<_> = items(&defined["step_deltas"]).filter_map(Value::as_str).collect();
        if steps.is_empty() {
            steps.extend(keys(&table["deltas"]));
        }
        let taken = level["scale_info"][aspect]["scale_level"].as_u64().unwrap_or(0);
        for delta in steps.iter().cycle().take(taken as usize) {
            instances += count(&table["deltas"][delta]).unwrap_or(0);
        }
    }
    instances
}

/// The properties of those of one type.
fn policies<'v>(document: &'v Value, kind: &str, target: Option<&str>) -> Vec<&'v Value> {
    let all = items(&document["topology_template"]["policies"]);
    all.flat_map(|it| it.as_mapping().unwrap().values())
        .filter(|it| it["type"] == format!("tosca.policies.nfv.{kind}"))
        .filter(|it| target.is_none_or(|target| items(&it["targets"]).any(|it| it == target)))
        .map(|it| &it["properties"])
        .collect()
}

fn bytes(size: &Value) -> Option<u64> {
    let (number, unit) = size.as_str()?.split_once(' ')?;
    let base: u64 = if unit.contains('i') { 1024 } else { 1000 };
    let power = "BKMGT".find(unit.to_uppercase().chars().next()?)?;
    Some((number.parse::<f64>().ok()? * base.pow(power as u32) as f64) as u64)
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_sequence().into_iter().flatten()
}

fn keys(map: &Value) -> impl Iterator<Item = &str> {
    map.as_mapping().into_iter().flat_map(|it| it.keys()).filter_map(Value::as_str)
}
