//! Finds the checksums that a file of definitions gives its artifacts (1.3, section 3.6.7).

use rustc_hash::FxHashSet;
use toscope_base::source::SourceFile;
use toscope_yaml::{Name, Node};

use super::claims::{Claim, Kind};
use super::stated::Stated;

/// A file without this word need not be parsed.
pub(super) const KEYNAME: &str = "checksum";
/// What stands under these keynames is data, whatever it looks like.
const DATA: [&str; 5] = ["properties", "attributes", "inputs", "outputs", "metadata"];

pub(super) fn claims(file: &SourceFile, root: &Node) -> Vec<Claim> {
    let mut claims = Vec::new();
    for section in root.entries().unwrap_or_default() {
        let key = section.key.text().unwrap_or_default();
        if ["_template", "_templates", "_types"].iter().any(|end| key.ends_with(end)) {
            gather(file, &section.value, false, &mut claims);
        }
    }
    // Aliases bring one artifact to several places.
    let mut seen = FxHashSet::default();
    claims.retain(|claim| seen.insert((claim.name, claim.digests[0].span)));
    claims
}

fn gather(file: &SourceFile, node: &Node, may_be_artifact: bool, claims: &mut Vec<Claim>) {
    if may_be_artifact {
        claims.extend(own(file, node).and_then(|stated| claim(Kind::Artifact, node, stated)));
        claims.extend(
            of_image(file, node.get("properties")).and_then(|it| claim(Kind::Image, node, it)),
        );
    }
    claims.extend(of_node_image(file, node));
    for item in node.items().unwrap_or_default() {
        gather(file, item, may_be_artifact, claims);
    }
    for entry in node.entries().unwrap_or_default() {
        let key = entry.key.text().unwrap_or_default();
        if !DATA.contains(&key) {
            let leads_there = ["artifacts", "implementation"].contains(&key);
            gather(file, &entry.value, may_be_artifact || leads_there, claims);
        }
    }
}

fn claim(kind: Kind, artifact: &Node, stated: Stated) -> Option<Claim> {
    let name = Name::of(artifact.get("file")?).filter(|_| artifact.get("repository").is_none())?;
    let claim = Claim::new(kind, name.span(), name.as_str().into());
    Some(Claim { digests: vec![stated], ..claim })
}

fn own(file: &SourceFile, artifact: &Node) -> Option<Stated> {
    stated(file, artifact.get(KEYNAME)?, artifact.get("checksum_algorithm"))
}

/// ETSI GS NFV-SOL 001 gives an image a property `checksum: { algorithm, hash }`.
fn of_image(file: &SourceFile, properties: Option<&Node>) -> Option<Stated> {
    let checksum = properties?.get(KEYNAME)?;
    stated(file, checksum.get("hash")?, checksum.get("algorithm"))
}

/// Its earlier versions put that on the node which has the image.
fn of_node_image(file: &SourceFile, node: &Node) -> Option<Claim> {
    let stated = of_image(file, node.get("properties")?.get("sw_image_data"))?;
    let artifacts = node.get("artifacts")?.entries()?.iter().map(|entry| &entry.value);
    let is_image =
        |it: &&Node| it.get("type").and_then(Node::text).is_some_and(|it| it.ends_with("SwImage"));
    let [image] = artifacts.filter(is_image).collect::<Vec<_>>()[..] else { return None };
    claim(Kind::Image, image, stated)
}

fn stated(file: &SourceFile, value: &Node, algorithm: Option<&Node>) -> Option<Stated> {
    let value = value.alias_target().unwrap_or(value);
    let words: Vec<_> = value.text().filter(|_| !value.is_null())?.split_whitespace().collect();
    let (span, (first, last)) = (value.span(), words.first().zip(words.last())?);
    let (start, written) = (span.start as usize, file.slice(span));
    let range = start + written.find(first)?..start + written.rfind(last)? + last.len();
    Stated::new(file, Some(range).filter(|it| !it.is_empty())?, algorithm.and_then(Node::text))
}
