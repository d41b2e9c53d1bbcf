//! The software images of VDUs, containers and storage.

use toscope_base::{ItemPath, TypeKind};

use super::field::{Field, Origin};
use super::reader::{Place, Reader};
use super::roles;
use crate::topology::{Entity, named_type};

#[derive(Clone, Debug)]
pub struct Image {
    /// The node that has it.
    pub node: usize,
    /// Of its artifact, or else of the property that describes it.
    pub path: ItemPath,
    pub name: Field<String>,
    pub version: Field<String>,
    pub file: Field<String>,
    pub container_format: Field<String>,
    pub disk_format: Field<String>,
    /// These three are in bytes.
    pub size: Field<u64>,
    pub min_disk: Field<u64>,
    pub min_ram: Field<u64>,
    pub checksum_algorithm: Field<String>,
    pub checksum: Field<String>,
}

impl Image {
    /// Early releases describe it in the node's `sw_image_data`, later ones in the properties of
    /// its artifact, and the older profiles only name it.
    pub(super) fn read(reader: &Reader, node: usize) -> Option<Self> {
        let (types, owner) = (reader.types, &reader.topology.nodes[node]);
        let artifact = owner.template.artifacts.iter().find_map(|it| {
            let ty = named_type(types, TypeKind::Artifact, it.type_name.as_ref());
            roles::is_image(types, ty, it.type_name.as_ref()).then_some((it, ty))
        });
        let data = reader.property(node, "sw_image_data");
        let named = reader.property(node, "image");
        let path = match artifact {
            Some((it, _)) => owner.path().artifact(&it.name),
            None if !data.is_absent() => owner.path().property("sw_image_data"),
            None if !named.is_absent() => owner.path().property("image"),
            None => return None,
        };
        let part = |name: &str| match artifact.filter(|_| data.is_absent()) {
            Some((it, ty)) => {
                let definitions = Some(&types[ty].properties);
                reader.member(Entity::Node(node), &path, &it.properties, definitions, name)
            }
            None => data.get(name),
        };
        let file = artifact.and_then(|(it, _)| it.file.as_ref());
        let file = Field {
            value: file.map(|it| it.as_str().into()),
            path: owner
                .path()
                .artifact(artifact.map_or("sw_image", |it| &it.0.name))
                .keyname("file"),
            written: file.map(|it| it.node().clone()),
            origin: Origin::Template,
        };
        let checksum = part("checksum");
        // In 2.5.1 it is a plain string.
        let hash = Some(checksum.text()).filter(|it| it.value.is_some());
        let text = |place: Place| place.text();
        Some(Self {
            node,
            name: text(part("name").or(|| named)),
            version: text(part("version")),
            file,
            container_format: text(part("container_format")),
            disk_format: text(part("disk_format")),
            size: part("size").bytes(),
            min_disk: part("min_disk").bytes(),
            min_ram: part("min_ram").bytes(),
            checksum_algorithm: text(checksum.get("algorithm")),
            checksum: hash.unwrap_or_else(|| text(checksum.get("hash"))),
            path,
        })
    }
}
