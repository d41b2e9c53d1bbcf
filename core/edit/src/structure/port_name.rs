//! Names a new port as the file names its others.

use toscope_model::topology::Topology;

use super::naming::{NameCase, is_free};

/// A port that is there, with its two ends.
pub(super) struct Sample {
    pub port: usize,
    pub machine: usize,
    pub link: Option<usize>,
}

/// `worker_control` after `store_data`, `VDU2_CP1` after `VDU1_CP1`, and `CP4` after `CP3`. The
/// first of `samples` that shows a pattern decides.
pub(super) fn name_for_port(
    topology: &Topology,
    samples: &[Sample],
    machine: usize,
    link: usize,
) -> String {
    let name = |node: usize| topology.nodes[node].name().as_str();
    let case = NameCase::of(topology);
    let like = |sample: &Sample| {
        let (port, old_machine) = (name(sample.port), name(sample.machine));
        let (before, after) = port.split_once(old_machine).unwrap_or(("", port));
        let new_machine = if after.len() < port.len() { name(machine) } else { "" };
        let relinked = |part: &str| with_link(part, name(sample.link?), name(link));
        match (relinked(before), relinked(after)) {
            (_, Some(after)) => Some(format!("{before}{new_machine}{after}")),
            (Some(before), None) => Some(format!("{before}{new_machine}{after}")),
            (None, None)
                if is_numbered(after) && sample.machine != machine && !new_machine.is_empty() =>
            {
                // The first port of a machine has the number that the other machine's first has.
                let own = samples.iter().filter(|it| it.machine == sample.machine);
                let stem = port.trim_end_matches(|c: char| c.is_ascii_digit());
                let alike = own.map(|it| name(it.port)).filter(|it| it.starts_with(stem));
                let first = alike.min_by_key(|it| (it.len(), *it))?;
                Some(first.replacen(old_machine, new_machine, 1))
            }
            (None, None) => is_numbered(after).then(|| port.to_owned()),
        }
    };
    // Another machine's port on the same link may have a short word for that.
    let on_same_link = samples.iter().filter(|it| it.link == Some(link)).find_map(|sample| {
        let (before, after) = name(sample.port).split_once(name(sample.machine))?;
        (!is_numbered(after)).then(|| format!("{before}{}{after}", name(machine)))
    });
    let wanted = on_same_link
        .or_else(|| samples.iter().find_map(like))
        .unwrap_or_else(|| case.join(name(machine), name(link)));
    if is_free(topology, &wanted) { wanted } else { case.numbered(topology, &wanted, &[]) }
}

fn is_numbered(name: &str) -> bool {
    name.ends_with(|c: char| c.is_ascii_digit())
}

/// `part` of a port's name with the name of the link `new` for that of `old`, or with just the
/// first word of it. `None` if it has neither.
fn with_link(part: &str, old: &str, new: &str) -> Option<String> {
    const SEPARATORS: [char; 3] = ['_', '-', '.'];
    if part.contains(old) {
        return Some(part.replacen(old, new, 1));
    }
    let [old, new] = [old, new].map(|link| link.split(SEPARATORS).next().unwrap_or(link));
    let is_named = !old.is_empty() && part.split(SEPARATORS).any(|word| word == old);
    is_named.then(|| part.replacen(old, new, 1))
}
