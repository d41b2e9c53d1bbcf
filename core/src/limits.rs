//! How much input toscope takes on. Past a limit comes an error that names it.

/// Of one file.
pub(crate) const FILE_BYTES: usize = 20_000_000;
/// The keys and values that are written in one file. The usual file of 20 MB has half as many.
pub(crate) const VALUES: usize = 4_000_000;
/// Of YAML collections, aliases expanded. Code that walks a tree may recurse.
pub(crate) const NESTING: usize = 128;
/// How many values the aliases of one file may stand for.
pub(crate) const ALIAS_NODES: usize = 1_000_000;
/// How much text they may stand for.
pub(crate) const ALIAS_BYTES: usize = 100_000_000;
/// How many values `copy` and types may bring to the templates of one topology, beyond
/// [`BROUGHT_TO_EACH`].
pub(crate) const BROUGHT: usize = 3_000_000;
pub(crate) const BROUGHT_TO_EACH: usize = 100;
/// How many steps of work all values may take together, beyond [`STEPS_FOR_EACH`].
pub(crate) const STEPS: usize = 2_000_000;
pub(crate) const STEPS_FOR_EACH: usize = 500;
/// How many names one analysis compares with misspelt ones, apart from those of short lists.
pub(crate) const COMPARISONS: usize = 600_000;
/// How many files one entry file may draw on.
pub(crate) const IMPORTS: usize = 5_000;
/// How many diagnostics of each severity are listed.
pub(crate) const DIAGNOSTICS: usize = 1_000;
/// Of one archive, folders included.
pub(crate) const ARCHIVE_ENTRIES: usize = 20_000;
/// Of the text entries of one archive, unpacked.
pub(crate) const ARCHIVE_TEXT_BYTES: usize = 200_000_000;
/// Of a CSAR that lies compressed in another zip, and so is unpacked in memory.
pub(crate) const WRAPPED_BYTES: u64 = 1_000_000_000;
/// How much of a zip is unpacked to verify it, beyond [`VERIFIED_RATIO`] times its own size.
pub(crate) const VERIFIED_BYTES: u64 = 1_000_000_000;
pub(crate) const VERIFIED_RATIO: u64 = 50;
