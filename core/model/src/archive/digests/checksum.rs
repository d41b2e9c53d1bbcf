//! Finds the checksums that a file of definitions gives its artifacts (1.3, section 3.6.7).

use rustc_hash::FxHashSet;
use toscope_base::source::SourceFile;
use toscope_yaml::{Name, Node};

use super::declared::DeclaredDigest;
use super::reference::{FileReference, ReferenceKind};

/// A file without this word need not be parsed.
pub(super) const KEYNAME: &str = "checksum";
/// What stands under these keynames is data, whatever it looks like.
const DATA: [&str; 5] = ["properties", "attributes", "inputs", "outputs", "metadata"];

pub(super) fn references(file: &SourceFile, root: &Node) -> Vec<FileReference> {
    let mut references = Vec::new();
    for section in root.entries().unwrap_or_default() {
        let key = section.key.text().unwrap_or_default();
        if ["_template", "_templates", "_types"].iter().any(|end| key.ends_with(end)) {
            gather(file, &section.value, false, &mut references);
        }
    }
    // Aliases bring one artifact to several places.
    let mut seen = FxHashSet::default();
    references.retain(|reference| seen.insert((reference.name, reference.digests[0].span)));
    references
}

fn gather(
    file: &SourceFile,
    node: &Node,
    may_be_artifact: bool,
    references: &mut Vec<FileReference>,
) {
    if may_be_artifact {
        references.extend(
            own(file, node).and_then(|declared| reference(ReferenceKind::Artifact, node, declared)),
        );
        references.extend(
            of_image(file, node.get("properties"))
                .and_then(|it| reference(ReferenceKind::Image, node, it)),
        );
    }
    references.extend(of_node_image(file, node));
    for item in node.items().unwrap_or_default() {
        gather(file, item, may_be_artifact, references);
    }
    for entry in node.entries().unwrap_or_default() {
        let key = entry.key.text().unwrap_or_default();
        if !DATA.contains(&key) {
            let leads_there = ["artifacts", "implementation"].contains(&key);
            gather(file, &entry.value, may_be_artifact || leads_there, references);
        }
    }
}

fn reference(
    kind: ReferenceKind,
    artifact: &Node,
    declared: DeclaredDigest,
) -> Option<FileReference> {
    let name = Name::of(artifact.get("file")?).filter(|_| artifact.get("repository").is_none())?;
    let reference = FileReference::new(kind, name.span(), name.as_str().into());
    Some(FileReference { digests: vec![declared], ..reference })
}

fn own(file: &SourceFile, artifact: &Node) -> Option<DeclaredDigest> {
    declared(file, artifact.get(KEYNAME)?, artifact.get("checksum_algorithm"))
}

/// ETSI GS NFV-SOL 001 gives an image a property `checksum: { algorithm, hash }`.
fn of_image(file: &SourceFile, properties: Option<&Node>) -> Option<DeclaredDigest> {
    let checksum = properties?.get(KEYNAME)?;
    declared(file, checksum.get("hash")?, checksum.get("algorithm"))
}

/// Its earlier versions put that on the node which has the image.
fn of_node_image(file: &SourceFile, node: &Node) -> Option<FileReference> {
    let declared = of_image(file, node.get("properties")?.get("sw_image_data"))?;
    let artifacts = node.get("artifacts")?.entries()?.iter().map(|entry| &entry.value);
    let is_image =
        |it: &&Node| it.get("type").and_then(Node::text).is_some_and(|it| it.ends_with("SwImage"));
    let [image] = artifacts.filter(is_image).collect::<Vec<_>>()[..] else { return None };
    reference(ReferenceKind::Image, image, declared)
}

fn declared(file: &SourceFile, value: &Node, algorithm: Option<&Node>) -> Option<DeclaredDigest> {
    let value = value.alias_target().unwrap_or(value);
    let words: Vec<_> = value.text().filter(|_| !value.is_null())?.split_whitespace().collect();
    let (span, (first, last)) = (value.span(), words.first().zip(words.last())?);
    let (start, written) = (span.start as usize, file.slice(span));
    let range = start + written.find(first)?..start + written.rfind(last)? + last.len();
    DeclaredDigest::new(
        file,
        Some(range).filter(|it| !it.is_empty())?,
        algorithm.and_then(Node::text),
    )
}
