//! Words the values of a flavour for its VDUs, its links, its storage and its boundary.

use toscope_model::nfv::{
    Container, Field, Flavour, Link, Origin, Storage, Total, Vdu, VduKind, size_text,
};

use crate::figure::Style;
use crate::model::{DiagramNode, OVERRIDE_MARK};

/// The widths of usual values with their words, in pixels.
const RESOURCES: u16 = 132;
const CIDR: u16 = 120;
const TOTALS: u16 = 440;

impl DiagramNode {
    pub(super) fn describe_vdu(&mut self, vdu: &Vdu) {
        let sum = |part: fn(&Container) -> Option<u64>| {
            let parts = vdu.containers.iter().map(part);
            parts.reduce(|sum, it| sum?.checked_add(it?)).flatten()
        };
        let vcpus = self.stated(&vdu.vcpus, |it| format!("{it} vCPU"));
        let vcpus = vcpus.or_else(|| sum(|it| it.millicpus.value).map(millicpus));
        let memory = self.stated(&vdu.memory, |&it| size_text(it));
        let memory = memory.or_else(|| sum(|it| it.memory.value).map(size_text));
        if matches!(vdu.kind, VduKind::Compute | VduKind::Containers) {
            self.facts = vcpus.into_iter().chain(memory).collect();
            self.facts_width = RESOURCES;
        }
        let range = match (vdu.min_instances.value, vdu.max_instances.value) {
            (Some(least), Some(most)) if least == most => Some(most.to_string()),
            (Some(least), Some(most)) => Some(format!("{least}–{most}")),
            (Some(least), None) => Some(format!("{least}–n")),
            (None, Some(most)) => Some(format!("n–{most}")),
            (None, None) => None,
        };
        // Every normative `Compute` is there once unless it says otherwise.
        let is_implied = [&vdu.min_instances, &vdu.max_instances]
            .iter()
            .all(|it| it.origin == Origin::TypeDefault);
        let range = range.filter(|it| !is_implied || it != "1");
        self.multiplicity = self.multiplicity.take().or(range);
    }

    pub(super) fn describe_container(&mut self, container: &Container) {
        let vcpus = container.millicpus.value.map(millicpus);
        self.facts = vcpus.into_iter().chain(container.memory.value.map(size_text)).collect();
    }

    pub(super) fn describe_link(&mut self, link: &Link) {
        self.facts = link.cidrs.iter().filter_map(|it| self.stated(it, String::clone)).collect();
        self.facts_width = CIDR;
    }

    pub(super) fn describe_storage(&mut self, storage: &Storage) {
        let is_shared = storage.vdus.len() > 1 && storage.is_per_instance == Some(false);
        let size = self.stated(&storage.size, |&it| size_text(it));
        self.facts = size.into_iter().chain(is_shared.then(|| "shared".into())).collect();
    }

    /// `own` is the name of the node that the flavour has for itself.
    pub(super) fn describe_boundary(&mut self, flavour: &Flavour, own: Option<&str>) {
        let title = self.heading.as_deref().unwrap_or(&self.name);
        let names = [Some(&*self.name), own, flavour.name.as_deref()].into_iter().flatten();
        let mut words: Vec<String> = Vec::new();
        for name in names.filter(|&it| it != title) {
            words.extend((!words.iter().any(|it| it == name)).then(|| name.into()));
        }
        if words.is_empty() && self.subtitle != title {
            words.push(self.subtitle.clone());
        }
        words.extend(flavour.version.as_ref().map(|it| format!("version {it}")));
        if self.topologies.is_empty() {
            words.extend(flavour.id.value.as_ref().map(|it| format!("flavour {it}")));
        }
        words.retain(|it| !it.is_empty());
        self.subtitle = words.join(" · ");
        (self.facts, self.facts_width) = totals(flavour).unwrap_or_default();
    }

    /// Marked as the topology view marks it, whose facts the node still has.
    fn stated<T>(&self, field: &Field<T>, text: impl Fn(&T) -> String) -> Option<String> {
        let is_tried =
            field.origin == Origin::Call && self.facts.iter().any(|it| it.ends_with(OVERRIDE_MARK));
        Some(text(field.value.as_ref()?) + if is_tried { OVERRIDE_MARK } else { "" })
    }
}

fn millicpus(thousandths: u64) -> String {
    format!("{} vCPU", thousandths as f64 / 1000.0)
}

/// At the default level, or else at the first, with the room to keep for them.
fn totals(flavour: &Flavour) -> Option<(Vec<String>, u16)> {
    flavour.vdus.iter().find(|it| matches!(it.kind, VduKind::Compute | VduKind::Containers))?;
    let level = flavour.level_by_default().or(flavour.levels.iter().next());
    let level = level.map(|it| it.id.name.as_str());
    let all = flavour.totals(level);
    let part = |Total { value, is_exact }, text: &dyn Fn(u64) -> String| {
        (value > 0).then(|| format!("{}{}", if is_exact { "" } else { "≥ " }, text(value)))
    };
    let parts = [
        part(all.instances, &|it| format!("{it} instance{}", if it == 1 { "" } else { "s" })),
        part(all.vcpus, &|it| format!("{it} vCPU")),
        part(all.memory, &|it| format!("{} memory", size_text(it))),
        part(all.storage, &|it| format!("{} storage", size_text(it))),
    ];
    let mut parts: Vec<_> = parts.into_iter().flatten().collect();
    if parts.len() == 1 && all.instances.value == 1 {
        return None;
    }
    let opening = level.map(|it| format!("At level “{it}”: ")).unwrap_or_default();
    parts.first_mut()?.insert_str(0, &opening);
    Some((parts, TOTALS + Style::Note.width(&opening).min(400.0) as u16))
}
