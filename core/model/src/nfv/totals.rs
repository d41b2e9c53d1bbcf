//! What a flavour takes in all, at one instantiation level.

use super::field::Field;
use super::flavour::Flavour;
use super::roles::VduKind;
use super::storage::Storage;
use super::vdu::{Container, Vdu};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Totals {
    pub instances: Total,
    /// With the thousandths that containers request added up, and then rounded up.
    pub vcpus: Total,
    /// These two are in bytes.
    pub memory: Total,
    pub storage: Total,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Total {
    /// The sum of the parts that are known.
    pub value: u64,
    /// False if a part is not known, so that the total may be more.
    pub is_exact: bool,
}

impl Flavour {
    /// At a level as [`instances`](Self::instances) takes it. A PNF exists already, and so counts
    /// for nothing.
    pub fn totals(&self, level: Option<&str>) -> Totals {
        let zero = Total { value: 0, is_exact: self.has_all_vdus && !self.is_past_limit };
        let [mut instances, mut millicpus, mut memory, mut storage] = [zero; 4];
        let counts: Vec<_> = self.vdus.iter().map(|it| self.instances(it, level)).collect();
        for (vdu, &count) in self.vdus.iter().zip(&counts).filter(|it| it.0.kind != VduKind::Pnf) {
            instances.add(count, Some(1));
            if vdu.kind == VduKind::Containers && !vdu.containers.is_empty() {
                for Container { millicpus: cpu, memory: size, storage: disk, .. } in &vdu.containers
                {
                    millicpus.add(count, cpu.value);
                    memory.add(count, size.value);
                    storage.add(count, or_nothing(disk));
                }
                continue;
            }
            millicpus.add(count, vdu.vcpus.value.and_then(|it| it.checked_mul(1000)));
            memory.add(count, vdu.memory.value);
            vdu.local_storage.iter().for_each(|disk| storage.add(count, disk.value));
            if !states_its_disks(vdu) {
                storage.add(count, None);
            }
        }
        for it in &self.storages {
            storage.add(self.copies(it, &counts), it.size.value);
        }
        let vcpus = Total { value: millicpus.value.div_ceil(1000), ..millicpus };
        Totals { instances, vcpus, memory, storage }
    }

    /// How many there are of `storage`, given the instances of each VDU.
    fn copies(&self, storage: &Storage, counts: &[Option<u64>]) -> Option<u64> {
        if storage.stands_alone {
            return Some(1);
        }
        let count = |node| counts[self.vdus.binary_search_by_key(node, |it| it.node).ok()?];
        let users = storage.vdus.iter().try_fold(0_u64, |sum, it| sum.checked_add(count(it)?))?;
        Some(if storage.is_per_instance? { users } else { users.min(1) })
    }
}

/// The disks of a VNF in a service are in that VNF's own flavour.
fn states_its_disks(vdu: &Vdu) -> bool {
    vdu.kind == VduKind::Compute
}

fn or_nothing(size: &Field<u64>) -> Option<u64> {
    if size.is_absent() { Some(0) } else { size.value }
}

impl Total {
    fn add(&mut self, count: Option<u64>, each: Option<u64>) {
        if count == Some(0) || each == Some(0) {
            return;
        }
        let sum = count
            .zip(each)
            .and_then(|(count, each)| self.value.checked_add(count.checked_mul(each)?));
        match sum {
            Some(sum) => self.value = sum,
            None => self.is_exact = false,
        }
    }
}
