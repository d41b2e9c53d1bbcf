//! How entries are stored: what is checked of it, and what a rewrite keeps.

use std::io::Read;

use toscope_base::diagnostic::{Diagnostic, Report};
use zip::ZipArchive;
use zip::write::FullFileOptions;

use super::*;
use crate::archive::digests::RenewedFile;
use crate::workspace::{Supply, Workspace};

const MAIN: &str = "tosca_definitions_version: tosca_simple_yaml_1_3
metadata: { template_name: a, template_version: '1.0' }\n";

/// Each with its first hint.
fn problems(bytes: &[u8]) -> Vec<String> {
    let mut workspace = Workspace::new();
    workspace.set_archive("a.csar", read(bytes));
    let mut report = Report::default();
    workspace.import_graph("a.csar", &mut |_| Supply::Absent, &mut report);
    let line = |it: &Diagnostic| format!("{}; {}", it.message, it.hints[0].message);
    report.into_vec().iter().map(line).collect()
}

fn stored(entries: &[(&str, &str)]) -> Vec<u8> {
    zip_with(CompressionMethod::Stored, entries)
}

fn replaced(bytes: &[u8], old: &str, new: &str) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    while let Some(at) = bytes.windows(old.len()).position(|it| it == old.as_bytes()) {
        bytes[at..at + new.len()].copy_from_slice(new.as_bytes());
    }
    bytes
}

pub(super) fn rewritten(bytes: &[u8], name: &str, text: &str) -> io::Result<Vec<u8>> {
    let file = RenewedFile { path: name.into(), text: text.into(), bytes: text.into() };
    let mut new = Vec::new();
    read(bytes).rewrite(Cursor::new(bytes), &[file], &mut new).map(|()| new)
}

fn wrapped(method: CompressionMethod, csar: &[u8]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in [("vnf.csar", csar), ("vnf.cms", b"x"), ("vnf.cert", b"x")] {
        zip.start_file(name, SimpleFileOptions::default().compression_method(method)).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn an_opaque_file_with_a_bad_crc_is_one_error() {
    let manifest = "Source: a.img\nAlgorithm: MD5\nHash: 00\n";
    for manifest in ["", manifest] {
        let zip = stored(&[("a.yaml", MAIN), ("a.mf", manifest), ("a.img", "sound")]);
        let found = problems(&replaced(&zip, "sound", "wrong"));
        assert_eq!(found, ["`a.img` is damaged in the archive; download or pack it again"]);
    }
}

#[test]
fn what_claims_to_be_huge_is_not_unpacked() {
    let mut zip = stored(&[("a.yaml", MAIN), ("a.img", "data")]);
    let size = listing(&zip) + 24;
    zip[size..size + 4].copy_from_slice(&4_000_000_000_u32.to_le_bytes());
    assert!(problems(&zip).concat().contains("the limit of 1 GB"));
    zip[size..size + 4].copy_from_slice(&1_u32.to_le_bytes());
    assert!(problems(&zip).concat().contains("damaged"));
}

#[test]
fn two_entries_of_one_name_are_an_error_and_are_not_rewritten() {
    let exact = replaced(&stored(&[("a.yaml", MAIN), ("b.yaml", MAIN)]), "b.yaml", "a.yaml");
    for zip in [exact, stored(&[("a.yaml", MAIN), ("./a.yaml", MAIN)])] {
        let found = problems(&zip);
        assert!(
            found.len() == 1 && found[0].starts_with("the archive has two entries named `a.yaml`")
        );
        assert!(rewritten(&zip, "a.yaml", "").is_err());
    }
}

#[test]
fn os_junk_beside_the_one_folder_is_ignored() {
    let archive = zipped(&[("shop/a.yaml", ""), ("Thumbs.db", ""), ("Desktop.ini", "")]);
    assert_eq!(archive.start(), Ok(EntryPoint::Template("a.yaml")));
}

#[test]
fn a_csar_is_read_and_rewritten_inside_its_signed_wrapper() {
    for method in [CompressionMethod::Stored, CompressionMethod::Deflated] {
        let outer = wrapped(method, &stored(&[("a.yaml", "old"), ("a.sh", "true")]));
        assert_eq!(read(&outer).bytes("a.yaml"), Some(&b"old"[..]));
        assert_eq!(
            read(&outer).renewal(&[("a.yaml".into(), "new".into())]).signatures,
            ["vnf.cms"]
        );
        let new = rewritten(&outer, "a.yaml", "newer").unwrap();
        assert_eq!(read(&new).bytes("a.yaml"), Some(&b"newer"[..]));
        assert_eq!(ZipArchive::new(Cursor::new(new)).unwrap().len(), 3);
    }
    let twice = wrapped(CompressionMethod::Stored, &wrapped(CompressionMethod::Stored, &[]));
    assert!(read(&twice).start().is_err());
}

#[test]
fn a_rewritten_zip_is_the_one_that_its_packer_would_have_made() {
    let pack = |text: &str, separator: &str, is_large: bool| {
        let mut options = FullFileOptions::default().large_file(is_large).unix_permissions(0o750);
        options.add_extra_data(0x4242, b"own", false).unwrap();
        let options = options.compression_method(CompressionMethod::Stored).with_file_comment("A");
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        zip.set_comment("Release 7").unwrap();
        zip.set_raw_zip64_extensible_data_sector(Box::new([]));
        zip.add_directory("empty", options.clone()).unwrap();
        for (name, text) in [("d/a.yaml", text), ("bin/run.sh", "true")] {
            zip.start_file(name.replace('/', separator), options.clone()).unwrap();
            zip.write_all(text.as_bytes()).unwrap();
        }
        zip.add_symlink("link", "bin/run.sh", options).unwrap();
        zip.finish().unwrap().into_inner()
    };
    for (separator, is_large, text) in [("/", false, "longer"), ("\\", false, ""), ("/", true, "x")]
    {
        let new = rewritten(&pack("old", separator, is_large), "d/a.yaml", text).unwrap();
        assert_eq!(new, pack(text, "/", is_large));
    }
}

#[test]
fn a_zip_that_was_streamed_is_rewritten_too() {
    let mut zip = ZipWriter::new_stream(Vec::new());
    for name in ["a.yaml", "b.yaml"] {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(b"old").unwrap();
    }
    let new = rewritten(&zip.finish().unwrap().into_inner(), "a.yaml", MAIN).unwrap();
    assert_eq!(read(&new).bytes("b.yaml"), Some(&b"old"[..]));
    let (mut stream, mut text) = (&new[..], String::new());
    let mut first = zip::read::read_zipfile_from_stream(&mut stream).unwrap().unwrap();
    first.read_to_string(&mut text).unwrap();
    assert_eq!(text, MAIN);
}

#[test]
fn no_single_wrong_byte_makes_a_rewrite_panic() {
    let sound = stored(&[("a.yaml", "key: value"), ("b.sh", "x")]);
    for (at, byte) in (0..sound.len()).flat_map(|at| [(at, 0), (at, 0xff)]) {
        let mut bytes = sound.clone();
        bytes[at] = byte;
        let Ok(new) = rewritten(&bytes, "a.yaml", "new") else { continue };
        assert!(read(&new).bytes("a.yaml").is_none_or(|text| text == b"new"), "{at}");
    }
}
