//! A Cloud Service Archive (CSAR), from a zip file, a tar file or a folder: what is in it, and
//! where reading starts. See section 6 of TOSCA Simple Profile 1.3, and section 17 of TOSCA 2.0.

mod algorithm;
mod builder;
pub mod digests;
mod entries;
mod error;
mod gzip;
mod hashing;
mod images;
mod meta;
mod path;
mod read;
mod rewrite;
mod stream;
#[cfg(test)]
mod tests;
mod unpacked;
mod untar;
mod unzip;
mod zip_directory;

pub use algorithm::Algorithm;
pub(crate) use entries::EntryPoint;
pub use entries::{Archive, META_PATH};
pub use error::EntryProblems;
pub use meta::Meta;
pub(crate) use path::differ_in_case;
pub use path::{case_hint, is_os_junk, is_yaml};
pub use unpacked::package_folders;
