//! Tells a file of ONAP's from a plain one that declares the same version.

use toscope_base::TypeKind;
use toscope_yaml::{Entry, Node};

use super::dialects::{VARIANTS, Variants};
use crate::dialect::Dialect;

/// Only SDC puts this file at the root of a package.
const SDC_META: &str = "csar.meta";

/// SDC's files have all of ONAP's grammar, so the greater mark decides.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Mark {
    Onap,
    Sdc,
}

/// The dialect of a file that declares `declared`, by what it holds.
pub fn by_marks(declared: &'static Dialect, root: &Node) -> &'static Dialect {
    variants_of(declared).map_or(declared, |it| choose(it, declared, mark_in(root)))
}

/// The same by its importer and its package, since many of SDC's files have no mark of their own.
pub fn by_surroundings(
    own: &'static Dialect,
    importer: Option<&Dialect>,
    package_has: &dyn Fn(&str) -> bool,
) -> &'static Dialect {
    let of_package = package_has(SDC_META).then_some(Mark::Sdc);
    let mark = mark_of(own).max(importer.and_then(mark_of)).max(of_package);
    variants_of(own).map_or(own, |it| choose(it, own, mark))
}

fn variants_of(dialect: &Dialect) -> Option<&'static Variants> {
    VARIANTS.iter().find(|it| it.plain.name() == dialect.name())
}

fn choose(all: &'static Variants, own: &'static Dialect, mark: Option<Mark>) -> &'static Dialect {
    match mark {
        Some(Mark::Sdc) => &all.sdc,
        Some(Mark::Onap) => &all.onap,
        None => own,
    }
}

fn mark_of(dialect: &Dialect) -> Option<Mark> {
    let all = variants_of(dialect)?;
    (all.sdc == *dialect).then_some(Mark::Sdc).or((all.onap == *dialect).then_some(Mark::Onap))
}

fn mark_in(root: &Node) -> Option<Mark> {
    if is_catalogued(root) {
        return Some(Mark::Sdc);
    }
    let section = |name| root.get("topology_template").and_then(|it| it.get(name));
    let types = TypeKind::ALL.into_iter().flat_map(|kind| members(root.get(kind.section())));
    let of_types = types.map(|it| of_name(&it.key).max(of_definition(&it.value, "derived_from")));
    let templates = members(section("node_templates")).chain(members(section("policies")));
    let of_templates = templates.map(|it| of_definition(&it.value, "type"));
    let mut annotations =
        members(section("inputs")).flat_map(|it| members(it.value.get("annotations")));
    let has_annotations = root.get("annotation_types").is_some()
        || annotations.any(|it| it.value.get("type").is_some());
    of_types.chain(of_templates).chain([has_annotations.then_some(Mark::Onap)]).max().flatten()
}

/// Whether it has the two ids that SDC's catalogue gives each component.
fn is_catalogued(root: &Node) -> bool {
    root.get("metadata").is_some_and(|it| it.get("invariantUUID").and(it.get("UUID")).is_some())
}

/// `keyname` is the one under which it names a type.
fn of_definition(body: &Node, keyname: &str) -> Option<Mark> {
    body.get(keyname).and_then(of_name).or_else(|| body.get("type_version").map(|_| Mark::Onap))
}

/// By the namespace of a type.
fn of_name(name: &Node) -> Option<Mark> {
    match name.text()? {
        name if name.starts_with("org.openecomp.") => Some(Mark::Sdc),
        name if name.starts_with("onap.") || name.starts_with("org.onap.") => Some(Mark::Onap),
        _ => None,
    }
}

/// The entries of a section, whether it is a map or a list of maps.
pub(super) fn members(section: Option<&Node>) -> impl Iterator<Item = &Entry> {
    let maps = section.map(|it| it.items().unwrap_or(std::slice::from_ref(it)));
    maps.into_iter().flatten().filter_map(Node::entries).flatten()
}
