//! Orders devices so that those on one bus are near each other.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use toscope_base::sort::LeanSort;

use super::graph::BusGraph;

/// Those on buses, then those with only exits, then the rest.
///
/// Small buses are followed first, since one that nearly all devices share says little about
/// which belong together.
pub(super) fn sequence(graph: &BusGraph) -> Vec<usize> {
    let mut members = vec![Vec::new(); graph.buses.len()];
    for (at, device) in graph.devices.iter().enumerate() {
        device.buses().for_each(|bus| members[bus].push(at));
    }
    let (wired, mut rest): (Vec<_>, Vec<_>) =
        (0..graph.devices.len()).partition(|&at| graph.devices[at].buses().next().is_some());
    let mut order = Vec::with_capacity(graph.devices.len());
    let mut is_taken = vec![false; graph.devices.len()];
    let mut is_reached = vec![false; graph.buses.len()];
    // The size of a bus, the bus, and how many of its members were visited.
    let mut pending = BinaryHeap::new();
    for start in wired {
        let mut next = Some(start);
        while let Some(device) = next {
            if !std::mem::replace(&mut is_taken[device], true) {
                order.push(device);
                for bus in graph.devices[device].buses() {
                    if !std::mem::replace(&mut is_reached[bus], true) {
                        pending.push(Reverse((members[bus].len(), bus, 0)));
                    }
                }
            }
            next = pending.pop().map(|Reverse((size, bus, visited))| {
                pending.extend((visited + 1 < size).then_some(Reverse((size, bus, visited + 1))));
                members[bus][visited]
            });
        }
    }
    rest.lean_sort_by_key(|&at| graph.devices[at].exit_count() == 0);
    order.extend(rest);
    order
}
