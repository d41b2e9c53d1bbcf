//! The tables that have a row for each node of a kind.

use toscope_model::nfv::{Container, Field, StorageKind, Vdu, VduKind};

use super::cells::{Cells, NOT_KNOWN, joined, merged};
use super::sizes::thousandths;
use super::table::{Cell, Row, Table, TableKind};

impl Cells<'_> {
    pub fn tables(self) -> Vec<Table> {
        let tables = [
            self.functions(),
            self.vdus(),
            self.levels(),
            self.connection_points(),
            self.links(),
            self.storage(),
            self.aspects(),
            self.images(),
        ];
        tables.into_iter().flatten().collect()
    }

    fn functions(self) -> Option<Table> {
        let rows = self.flavour.vdus.iter().filter_map(|it| {
            let kind = Cell::plain(function_kind(it)?);
            let links = self.nodes(it.links.iter().map(|it| it.node));
            let [least, most] = [&it.min_instances, &it.max_instances].map(|it| self.number(it));
            Some(self.row(it.node, [kind, least, most, links]))
        });
        let headings = ["Function", "Kind", "#Min instances", "#Max instances", "Virtual links"];
        Table::new(TableKind::Functions, headings, rows)
    }

    fn vdus(self) -> Option<Table> {
        let rows = self.flavour.vdus.iter().filter(|it| function_kind(it).is_none()).map(|it| {
            let [vcpus, memory, disk] = self.needs(it);
            let [least, most] = [&it.min_instances, &it.max_instances].map(|it| self.number(it));
            let storage = self.nodes(it.storage.iter().map(|it| it.node));
            let image = it.image.map(|it| &self.flavour.images[it]);
            let image = image.and_then(|it| it.name.value.as_ref().or(it.file.value.as_ref()));
            let image = Cell::plain(image.map_or("", String::as_str));
            self.row(it.node, [vcpus, memory, disk, least, most, storage, image])
        });
        let headings = [
            "VDU",
            "#vCPU",
            "#Memory",
            "#Local disk",
            "#Min instances",
            "#Max instances",
            "Storage",
            "Image",
        ];
        Table::new(TableKind::Vdus, headings, rows)
    }

    /// The vCPUs, the memory and the disks of one instance.
    fn needs(self, vdu: &Vdu) -> [Cell; 3] {
        if vdu.kind != VduKind::Containers {
            let disks = merged(vdu.local_storage.iter().map(|it| self.size(it)), " + ");
            return [self.number(&vdu.vcpus), self.size(&vdu.memory), disks];
        }
        let cpus = vdu.containers.iter().map(|it| {
            let text = it.millicpus.value.map_or(NOT_KNOWN.into(), |it| thousandths(it.into()));
            Cell { text, editing: None, ..self.number(&it.millicpus) }
        });
        let sizes = |part: fn(&Container) -> &Field<u64>| {
            merged(vdu.containers.iter().map(|it| self.size(part(it))), " + ")
        };
        [merged(cpus, " + "), sizes(|it| &it.memory), sizes(|it| &it.storage)]
    }

    fn connection_points(self) -> Option<Table> {
        let rows = self.flavour.connection_points.iter().map(|it| {
            let external = match it.is_external() && it.external_names.is_empty() {
                true => Cell::plain(self.name_of(it.node)),
                false => joined(it.external_names.iter().map(|it| it.as_str()), ", "),
            };
            let cells = [
                self.nodes(it.vdu.map(|it| it.node)),
                self.nodes(it.link.map(|it| it.node)),
                external,
                self.nodes(it.targets.iter().map(|it| it.node)),
                self.texts(&it.protocols),
                self.number(&it.order),
            ];
            self.row(it.node, cells)
        });
        let headings = [
            "Connection point",
            "VDU",
            "Virtual link",
            "External as",
            "Targets",
            "Protocols",
            "#Order",
        ];
        Table::new(TableKind::ConnectionPoints, headings, rows)
    }

    fn links(self) -> Option<Table> {
        let rows = self.flavour.links.iter().map(|it| {
            let cidrs = merged(it.cidrs.iter().map(|it| self.text(it)), ", ");
            let [least, most] = [&it.min_bitrate, &it.max_bitrate].map(|it| self.number(&it.root));
            self.row(it.node, [self.texts(&it.protocols), cidrs, least, most])
        });
        let headings = ["Virtual link", "Protocols", "CIDR", "#Min bit/s", "#Max bit/s"];
        Table::new(TableKind::Links, headings, rows)
    }

    fn storage(self) -> Option<Table> {
        let rows = self.flavour.storages.iter().map(|it| {
            let kind = match it.kind {
                StorageKind::Block => "block",
                StorageKind::Object => "object",
                StorageKind::File => "file",
            };
            let copies = match it.is_per_instance {
                Some(true) => "one for each instance",
                Some(false) => "one",
                None => NOT_KNOWN,
            };
            let users = self.nodes(it.vdus.iter().copied());
            self.row(it.node, [Cell::plain(kind), self.size(&it.size), users, Cell::plain(copies)])
        });
        Table::new(TableKind::Storage, ["Storage", "Kind", "#Size", "Used by", "Copies"], rows)
    }

    fn images(self) -> Option<Table> {
        let rows = self.flavour.images.iter().map(|it| {
            let texts = [&it.name, &it.version, &it.disk_format].map(|it| self.text(it));
            let sizes = [&it.size, &it.min_disk, &it.min_ram].map(|it| self.size(it));
            let cells = [self.node(it.node)].into_iter().chain(texts).chain(sizes);
            Row { cells: cells.chain([self.text(&it.file)]).collect() }
        });
        let headings =
            ["Node", "Image", "Version", "Format", "#Size", "#Min disk", "#Min RAM", "File"];
        Table::new(TableKind::Images, headings, rows)
    }
}

/// For a constituent of a network service.
pub(super) fn function_kind(vdu: &Vdu) -> Option<&'static str> {
    match vdu.kind {
        VduKind::Vnf => Some("VNF"),
        VduKind::Pnf => Some("PNF"),
        VduKind::Service => Some("NS"),
        _ => None,
    }
}
