//! The nodes that are storage.

use super::field::Field;
use super::reader::Reader;
use super::roles::StorageKind;

#[derive(Clone, Debug)]
pub struct Storage {
    pub node: usize,
    pub kind: StorageKind,
    /// In bytes.
    pub size: Field<u64>,
    /// Whether each instance of a VDU has its own, or all share one. `None` if that is not known.
    pub is_per_instance: Option<bool>,
    /// SOL001's storage exists only for the VDUs that use it. A normative one exists anyway.
    pub stands_alone: bool,
    /// The nodes of the VDUs that use it.
    pub vdus: Vec<usize>,
    /// An index into the flavour's images.
    pub image: Option<usize>,
}

impl Storage {
    pub(super) fn read(
        reader: &Reader,
        node: usize,
        kind: StorageKind,
        stands_alone: bool,
    ) -> Self {
        let property = |name| reader.property(node, name);
        let size = match (stands_alone, kind) {
            (true, _) => property("size"),
            (_, StorageKind::Block) => (property("virtual_block_storage_data")
                .get("size_of_storage"))
            .or(|| property("size_of_storage")),
            (_, StorageKind::File) => property("virtual_file_storage_data").get("size_of_storage"),
            (_, StorageKind::Object) => {
                property("virtual_object_storage_data").get("max_size_of_storage")
            }
        };
        let flag = property("per_vnfc_instance").flag();
        let is_per_instance = if flag.is_absent() { Some(!stands_alone) } else { flag.value };
        let (size, vdus) = (size.bytes(), Vec::new());
        Self { node, kind, size, is_per_instance, stands_alone, vdus, image: None }
    }
}
