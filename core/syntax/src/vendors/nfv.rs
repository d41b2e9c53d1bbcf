//! The type files of ETSI GS NFV-SOL 001, and the names and addresses by which they are imported.

use crate::dialect::{Dialect, V1_2, V1_3};
use crate::on_demand::{OnDemandFile, OnDemandProfile, Release, Releases, Request};

pub static SOL001: OnDemandProfile = OnDemandProfile {
    id: "sol001",
    title: "ETSI SOL001",
    releases: &[
        // Its files are cut in another way than those of all later releases.
        Release { is_rare: true, ..release("2.5.1", &V1_2) },
        release("2.6.1", &V1_2),
        release("2.7.1", &V1_2),
        release("2.8.1", &V1_2),
        release("3.3.1", &V1_3),
        release("3.5.1", &V1_3),
        release("3.6.1", &V1_3),
        release("3.7.1", &V1_3),
        release("4.2.1", &V1_3),
        release("4.3.1", &V1_3),
        release("4.4.1", &V1_3),
    ],
    files: &[
        file("nsd", "etsi_nfv_sol001_nsd_types.yaml", &[VNFD, PNFD, COMMON]),
        file("vnfd", "etsi_nfv_sol001_vnfd_types.yaml", &[COMMON]),
        file("pnfd", "etsi_nfv_sol001_pnfd_types.yaml", &[COMMON]),
        OnDemandFile {
            published: Releases::since(1),
            ..file("common", "etsi_nfv_sol001_common_types.yaml", &[])
        },
    ],
    recognize,
    may_define: |name| name.starts_with("tosca.") && name.contains(".nfv."),
};

const VNFD: usize = 1;
const PNFD: usize = 2;
const COMMON: usize = 3;

const fn release(name: &'static str, dialect: &'static Dialect) -> Release {
    Release { name, dialect, is_rare: false }
}

const fn file(key: &'static str, name: &'static str, imports: &'static [usize]) -> OnDemandFile {
    OnDemandFile { key, name, imports, published: Releases::ALL }
}

/// The file's name may hold a release, as `etsi_nfv_sol001_vnfd_2_5_1_types.yaml` does.
fn recognize(address: &str) -> Option<Request> {
    let (path, query) = address.split_once(['?', '#']).unwrap_or((address, ""));
    let (folder, name) = path.rsplit_once(['/', '\\']).unwrap_or(("", path));
    name.get(..4).filter(|start| start.eq_ignore_ascii_case("etsi"))?;
    let name = name.to_ascii_lowercase();
    let words = name.split(['_', '-', '.']).filter(|word| number(word).is_none());
    let words: Vec<_> = words.filter(|word| !matches!(*word, "yaml" | "yml")).collect();
    let ["etsi", "nfv", "sol001", key, "types"] = words[..] else { return None };
    let file = SOL001.files.iter().position(|it| it.key == key)?;
    // Elsewhere than at ETSI, a version in a folder's name may be that of some product.
    let is_at_etsi = folder.split('/').nth(2).is_some_and(|host| host.ends_with(".etsi.org"));
    let around = folder.rsplit(['/', '\\']).chain(query.split(['&', '='])).filter_map(version_in);
    let mut around = around.filter(|it| is_at_etsi || SOL001.release_named(it).is_some());
    Some(Request { file, release: version_in(&name).or_else(|| around.next()) })
}

/// Three numbers in a row, as in `v2.6.1` or `sol001_2_6_1`.
fn version_in(text: &str) -> Option<String> {
    let numbers: Vec<_> = text.split(['_', '-', '.']).map(number).collect();
    numbers.windows(3).find_map(|it| Some(format!("{}.{}.{}", it[0]?, it[1]?, it[2]?)))
}

fn number(word: &str) -> Option<u8> {
    word.strip_prefix(['v', 'V']).unwrap_or(word).parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    const NSD: usize = 0;

    #[test]
    fn imports_are_recognized_by_name_and_address() {
        let forge = "https://forge.etsi.org/rep/nfv/SOL001";
        for (address, file, release) in [
            ("etsi_nfv_sol001_vnfd_types.yaml", VNFD, None),
            ("../Definitions/ETSI_NFV_SOL001_nsd_types.yml", NSD, None),
            ("etsi_nfv_sol001_pnfd_2_5_1_types.yaml", PNFD, Some("2.5.1")),
            ("etsi_nfv_sol001_common_types_v5.1.1.yaml", COMMON, Some("5.1.1")),
            ("types/sol001-3.3.1/etsi_nfv_sol001_vnfd_types.yaml", VNFD, Some("3.3.1")),
            ("router/1.0.0/etsi_nfv_sol001_vnfd_types.yaml", VNFD, None),
            ("http://10.2.6.1/etsi_nfv_sol001_vnfd_types.yaml", VNFD, None),
            (&format!("{forge}/raw/v2.6.1/etsi_nfv_sol001_vnfd_types.yaml"), VNFD, Some("2.6.1")),
            (&format!("{forge}/raw/master/etsi_nfv_sol001_vnfd_types.yaml"), VNFD, None),
            (
                &format!("{forge}/-/raw/v4.5.1/etsi_nfv_sol001_nsd_types.yaml?inline=false"),
                NSD,
                Some("4.5.1"),
            ),
        ] {
            let release = release.map(Into::into);
            assert_eq!(recognize(address), Some(Request { file, release }), "{address}");
        }
        for address in ["etsi_nfv_sol001_vnfd_types_acme.yaml", "etsi.yaml", "types.yaml", "é"] {
            assert_eq!(recognize(address), None, "{address}");
        }
    }
}
