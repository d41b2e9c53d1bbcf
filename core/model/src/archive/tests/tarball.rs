//! Tests of reading and rewriting tar files.

use flate2::Compression;
use flate2::write::GzEncoder;
use tar::{EntryType, Header};

use super::*;

/// The text of a link is its target. Names go in unchecked, which the library would not allow.
fn tarred(entries: &[(EntryType, &str, &str)]) -> Vec<u8> {
    let mut tar = tar::Builder::new(Vec::new());
    for &(kind, name, mut text) in entries {
        let mut header = Header::new_ustar();
        header.set_entry_type(kind);
        header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
        if matches!(kind, EntryType::Link | EntryType::Symlink) {
            header.set_link_name_literal(std::mem::take(&mut text)).unwrap();
        }
        header.set_size(text.len() as u64);
        header.set_cksum();
        tar.append(&header, text.as_bytes()).unwrap();
    }
    tar.into_inner().unwrap()
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    gzip.write_all(bytes).unwrap();
    gzip.finish().unwrap()
}

#[test]
fn a_tarball_reads_as_a_zip_does() {
    let long = format!("shop/{}/a.yaml", "x".repeat(300));
    let tar = tarred(&[
        (EntryType::XGlobalHeader, "pax_global_header", "13 comment=1\n"),
        (EntryType::Directory, "./shop", ""),
        (EntryType::Regular, "./shop/main.yaml", "a: 1"),
        (EntryType::Regular, "./shop/._main.yaml", ""),
        (EntryType::Regular, "./shop/run.sh", "true"),
        (EntryType::Link, "./shop/b/same.yaml", "./shop/main.yaml"),
        (EntryType::GNULongName, "././@LongLink", &long),
        (EntryType::Regular, "shop/x", "b: 2"),
    ]);
    for bytes in [gzipped(&tar), tar] {
        let archive = read(&bytes);
        assert!(Archive::looks_like("-", &bytes[..bytes.len().min(512)]));
        assert_eq!(
            (archive.start(), archive.skipped()),
            (Ok(EntryPoint::Template("main.yaml")), None)
        );
        let texts = ["b/same.yaml", &long[5..], "run.sh"].map(|path| archive.bytes(path));
        assert_eq!(texts, [Some(&b"a: 1"[..]), Some(b"b: 2"), None]);
        assert!(archive.contains("run.sh"));
    }
}

#[test]
fn entries_that_are_no_plain_files_inside_it_are_left_out() {
    for entry in [
        (EntryType::Regular, "../x.yaml", ""),
        (EntryType::Regular, "/x.yaml", ""),
        (EntryType::Symlink, "x.yaml", "../y.yaml"),
        (EntryType::Link, "x.yaml", "../y.yaml"),
        (EntryType::Fifo, "x.yaml", ""),
    ] {
        let archive = read(&tarred(&[(EntryType::Regular, "main.yaml", ""), entry]));
        assert_eq!(Vec::from_iter(archive.paths()), ["main.yaml"]);
        assert!(archive.skipped().unwrap().message.contains(entry.1));
    }
}

#[test]
fn damage_is_never_taken_for_the_end() {
    let tar = tarred(&[(EntryType::Regular, "a.yaml", "a: 1"), (EntryType::Regular, "b.sh", "b")]);
    for length in (300..=2048).step_by(4) {
        assert!(failure(&read(&tar[..length])).contains("cut short"), "{length}");
    }
    let gzip = gzipped(&tar);
    for at in 2..gzip.len() {
        assert!(read(&gzip[..at]).start().is_err(), "{at}");
        let mut changed = gzip.clone();
        changed[at] ^= 0x10;
        assert!(read(&changed).bytes("a.yaml").is_none_or(|text| text == b"a: 1"), "{at}");
    }
    assert_eq!(failure(&read(&gzipped(b"a: 1"))), "this gzip file holds no tar archive");
}

#[test]
fn limits_hold_before_anything_is_unpacked() {
    let claiming = |kind, size| {
        let mut header = Header::new_gnu();
        header.set_entry_type(kind);
        header.set_size(size);
        header.set_cksum();
        let endless = &mut header.as_bytes().chain(io::repeat(b'x'));
        failure(&Archive::build(|builder| untar::list(endless, builder)))
    };
    assert!(claiming(EntryType::Regular, 1 << 40).contains("4 GB"));
    assert!(claiming(EntryType::GNULongName, 1 << 40).contains("damaged"));
    let many = vec![(EntryType::Regular, "a.sh", ""); limits::ARCHIVE_ENTRIES + 1];
    assert!(failure(&read(&tarred(&many))).contains("20,000"));
}

#[test]
fn gzip_may_have_several_members_and_padding() {
    let tar = tarred(&[(EntryType::Regular, "a.sh", ""), (EntryType::Regular, "a.yaml", "a: 1")]);
    let members = [gzipped(&tar[..100]), gzipped(&[]), gzipped(&tar[100..])].concat();
    for bytes in [members.clone(), [members, vec![0; 1000]].concat()] {
        assert_eq!(read(&bytes).bytes("a.yaml"), Some(&b"a: 1"[..]));
    }
}

#[test]
fn an_opaque_file_is_hashed_under_any_of_its_names() {
    let manifest = "Source: b.sh\nAlgorithm: MD5\nHash: 00\n";
    let archive = read(&gzipped(&tarred(&[
        (EntryType::Regular, "x/a.sh", "abc"),
        (EntryType::Link, "x/a.sh", "x/a.sh"),
        (EntryType::Link, "x/b.sh", "x/a.sh"),
        (EntryType::Regular, "x/a.mf", manifest),
    ])));
    let digest = archive.digest("b.sh", Algorithm::Md5);
    assert!(matches!(digest, digests::ReadResult::Found(it) if it.starts_with("90015098")));
    assert_eq!(archive.entry_problems(), &EntryProblems::default());
}

#[test]
fn a_rewritten_tarball_differs_in_one_entry() {
    let pack = |text| {
        tarred(&[
            (EntryType::Symlink, "link", "a.sh"),
            (EntryType::GNULongName, "././@LongLink", "./long/a.yaml"),
            (EntryType::Regular, "long/a", text),
            (EntryType::Regular, "a.sh", "true"),
        ])
    };
    let long = "x".repeat(600);
    assert_eq!(stored::rewritten(&pack("old"), "long/a.yaml", &long).unwrap(), pack(&long));
    let new = stored::rewritten(&gzipped(&pack(&long)), "long/a.yaml", "new").unwrap();
    let mut unpacked = Vec::new();
    flate2::read::GzDecoder::new(&new[..]).read_to_end(&mut unpacked).unwrap();
    assert_eq!(unpacked, pack("new"));
}
