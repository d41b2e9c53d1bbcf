//! How much input toscope takes on. Past a limit comes an error that names it.

/// Of one file.
pub const FILE_BYTES: usize = 20_000_000;
/// The keys and values that are written in one file. The usual file of 20 MB has half as many.
pub const VALUES: usize = 4_000_000;
/// Of YAML collections, aliases expanded. Code that walks a tree may recurse.
pub const NESTING: usize = 128;
/// How many values the aliases of one file may stand for.
pub const ALIAS_NODES: usize = 1_000_000;
/// How much text they may stand for.
pub const ALIAS_BYTES: usize = 100_000_000;
/// How many values `copy` and types may add to the templates of one topology, beyond
/// [`EXPANDED_VALUES_PER_TEMPLATE`].
pub const EXPANDED_VALUES: usize = 3_000_000;
pub const EXPANDED_VALUES_PER_TEMPLATE: usize = 100;
/// How many steps of work all values may take together, beyond [`EVAL_STEPS_PER_VALUE`]. A step
/// is at most about 50 ns of work, or two bytes of a result.
pub const EVAL_STEPS: usize = 100_000_000;
pub const EVAL_STEPS_PER_VALUE: usize = 500;
/// How many steps one value may take against one pattern or schema, beyond
/// [`MATCH_STEPS_PER_BYTE`].
pub const MATCH_STEPS: u64 = 10_000_000;
pub const MATCH_STEPS_PER_BYTE: u64 = 10;
/// How many names one analysis compares with misspelt ones, apart from those of short lists.
pub(crate) const SUGGESTION_COMPARISONS: usize = 600_000;
/// How many definitions along a chain of types may add a filter to one requirement, or refine its
/// relationship.
pub const REQUIREMENT_REFINEMENTS: usize = 128;
/// Of one scalar type, inherited ones too. It may have as many prefixes.
pub const UNITS: usize = 500;
/// How many entries the maps and lists of one NFV flavour may have together. Those of a policy
/// count once more for each of its targets, and the steps of an aspect for each policy on it.
pub const FLAVOUR_ENTRIES: usize = 500_000;
/// How many rows a table of the overview lists, and how many instantiation levels of one flavour.
pub const OVERVIEW_ROWS: usize = 2_000;
pub const OVERVIEW_LEVELS: usize = 32;
/// How many files one entry file may use.
pub const IMPORTS: usize = 5_000;
/// Of a blueprint's imports under namespaces: the size of each file times the length of its prefix.
pub const NAMESPACED_SIZE: usize = 10_000_000;
/// How many parents one fragment may have. It is checked once within each.
pub const PARENTS: usize = 100;
/// Among how many topologies the substitute of one node is chosen.
pub const SUBSTITUTES: usize = 256;
/// How many nodes and relationships substitutes may add to one picture.
pub const SUBSTITUTED_PARTS: usize = 10_000;
/// How many substitutes deep a picture goes.
pub const SUBSTITUTION_DEPTH: usize = 16;
/// How many arrows the layer of values adds to one picture.
pub const VALUE_ARROWS: usize = 2_000;
/// Of the file of one icon; of all that are kept of an archive or a project; and of those in one picture.
pub const IMAGE_BYTES: usize = 300_000;
pub const KEPT_IMAGE_BYTES: usize = 20_000_000;
pub const PICTURE_IMAGE_BYTES: usize = 3_000_000;
/// Of the longer side of an icon, since a small file can unpack to a very large picture.
pub const IMAGE_PIXELS: usize = 2_048;
/// How many diagnostics of each severity are listed.
pub const DIAGNOSTICS: usize = 1_000;
/// How much a design document says: of one text, in characters; of one list in a cell; of one table;
/// of one picture, in boxes and arrows, which is as many as Mermaid takes; and in all.
pub const DOCUMENT_TEXT: usize = 2_000;
pub const DOCUMENT_LIST: usize = 50;
pub const DOCUMENT_ROWS: usize = 2_000;
pub const DOCUMENT_PICTURE: usize = 500;
pub const DOCUMENT_TOPOLOGIES: usize = 100;
pub const DOCUMENT_TYPES: usize = 2_000;
pub const DOCUMENT_BYTES: usize = 10_000_000;
/// How many values a comparison reads from one analysis before it stops looking into defaults and
/// `copy`; and how many steps it takes to find the nodes that changed defaults reach.
pub const COMPARED_VALUES: usize = 20_000_000;
/// Along how many templates a comparison follows `copy`.
pub const COMPARED_COPIES: usize = 32;
/// GitHub takes a comment of 65,536 characters, and a bot may add some of its own.
pub const DIFF_MARKDOWN_BYTES: usize = 60_000;
/// Of `toscope.toml`.
pub const CONFIG_BYTES: usize = 100_000;
/// Of one archive, folders included.
pub const ARCHIVE_ENTRIES: usize = 20_000;
/// Of the text entries of one archive, unpacked.
pub const ARCHIVE_TEXT_BYTES: usize = 200_000_000;
/// Of a CSAR that lies compressed in another zip, and so is unpacked in memory.
pub const WRAPPED_BYTES: u64 = 1_000_000_000;
/// How much of a zip is unpacked to verify it, beyond [`VERIFIED_RATIO`] times its own size.
pub const VERIFIED_BYTES: u64 = 1_000_000_000;
pub const VERIFIED_RATIO: u64 = 50;
/// How often a stage of an upgrade goes over one file. A pass leaves to the next what lies within a
/// part that it rewrites.
pub const UPGRADE_PASSES: usize = 32;
/// How many values the conditions of one upgraded file may hold.
pub const UPGRADE_ASSERTIONS: usize = 200_000;
