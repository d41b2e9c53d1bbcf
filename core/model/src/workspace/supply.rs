//! How a host answers for a file that an import needs.

/// A host's answer when an import asks for a file that the workspace does not have.
#[derive(Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Supply {
    Bytes(Vec<u8>),
    /// A download that was redirected to `url`. The file keeps the name that was asked for, and its
    /// own imports start from `url`.
    Redirected {
        url: String,
        bytes: Vec<u8>,
    },
    /// It is the file with this other path, which is asked for in turn unless the workspace has it.
    SameAs(String),
    /// The names of the files in a folder. A profile that the workspace lacks is looked for beside the
    /// file that imports it, by asking for that folder with a `/` at its end.
    Folder(Vec<String>),
    /// There is no such file, or the host was not asked to load such a URL.
    Absent,
    /// It could not be read, for this reason.
    Failed(String),
}
