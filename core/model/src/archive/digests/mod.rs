//! The digests that a package declares for its own files: in `TOSCA.meta`, in manifests (ETSI GS
//! NFV-SOL 004, sections 4.3.2 and 5.3) and in the `checksum` of artifacts.
//!
//! Large files never come here. A host is told which it must read, and hands back their digests.

mod checksum;
mod complete;
mod declared;
mod files;
mod index;
mod manifest;
mod reference;
mod renew;
mod request;
mod signature;
mod verify;

pub(crate) use files::{Changes, PackageFiles, ReadResult};
pub use index::FileReferences;
pub use renew::{Renewal, RenewedFile};
pub use request::{DigestRequest, DigestResponse};
