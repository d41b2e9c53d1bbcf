//! How much input toscope takes on. Past a limit comes an error that names it.

/// Of one file.
pub const FILE_BYTES: usize = 20_000_000;
/// Of YAML collections, aliases expanded. Code that walks a tree may recurse.
pub(crate) const NESTING: usize = 128;
/// How many values the aliases of one file may stand for.
pub(crate) const ALIAS_NODES: usize = 1_000_000;
/// How many files one entry file may draw on.
pub(crate) const IMPORTS: usize = 5_000;
/// How many diagnostics of each severity are listed.
pub(crate) const DIAGNOSTICS: usize = 1_000;
/// Of one archive, folders included.
pub(crate) const ARCHIVE_ENTRIES: usize = 20_000;
/// Of the text entries of one archive, unpacked.
pub(crate) const ARCHIVE_TEXT_BYTES: usize = 200_000_000;
