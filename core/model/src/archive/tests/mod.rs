//! Tests of reading zip files and folders, and of `TOSCA.meta`.

mod stored;
mod tarball;

use std::io::{self, Cursor, Read, Write};
use std::path::Path;

use expect_test::expect;
use toscope_base::diagnostic::Severity;
use toscope_base::limits;
use toscope_base::source::{FileId, SourceFile, Span};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::entries::ROOT_META_PATH;
use super::*;
use crate::encoding::decode;

fn zip_with(method: CompressionMethod, entries: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in entries {
        zip.start_file(*name, SimpleFileOptions::default().compression_method(method)).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn zipped(entries: &[(&str, &str)]) -> Archive {
    read(&zip_with(CompressionMethod::Deflated, entries))
}

fn read(bytes: &[u8]) -> Archive {
    Archive::read(Cursor::new(bytes))
}

fn folder(paths: &[&str]) -> Archive {
    let entry = |path: &&str| (path.to_string(), Archive::is_text(path).then(Vec::new));
    Archive::from_entries(paths.iter().map(entry))
}

fn failure(archive: &Archive) -> String {
    archive.start().unwrap_err().message
}

/// Where the only entry of a zip is described in the list at its end.
fn listing(zip: &[u8]) -> usize {
    zip.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap()
}

#[test]
fn only_text_is_unpacked() {
    let archive = zipped(&[("main.YAML", "a: 1"), ("images/disk.img", "data"), ("empty/", "")]);
    assert_eq!(archive.start(), Ok(EntryPoint::Template("main.YAML")));
    assert_eq!(Vec::from_iter(archive.paths()), ["images/disk.img", "main.YAML"]);
    assert_eq!(archive.bytes("main.YAML"), Some(&b"a: 1"[..]));
    assert_eq!(archive.bytes("images/disk.img"), None);
    let found = ["images/disk.img", "images", "empty/", "image"].map(|path| archive.contains(path));
    assert_eq!(found, [true, true, true, false]);
}

#[test]
fn a_zipped_folder_reads_as_its_content() {
    let archive = zipped(&[
        ("shop/", ""),
        ("shop\\TOSCA-Metadata\\TOSCA.meta", ""),
        ("./shop//types/../café.yaml", ""),
        ("shop/._café.yaml", ""),
        ("__MACOSX/shop/x", ""),
        (".DS_Store", ""),
    ]);
    assert_eq!(Vec::from_iter(archive.paths()), [META_PATH, "café.yaml"]);
    assert_eq!((archive.wrapper(), archive.skipped()), ("shop/", None));
    assert_eq!(folder(&[META_PATH]).start(), Ok(EntryPoint::Meta(META_PATH)));
}

#[test]
fn entries_that_reach_outside_are_reported_and_left_out() {
    for name in ["../x.yaml", "a/../../x.yaml", "/x.yaml", "\\x.yaml", "C:\\x.yaml", "c:x.yaml"] {
        for archive in [zipped(&[("main.yaml", ""), (name, "")]), folder(&["main.yaml", name])] {
            assert_eq!(Vec::from_iter(archive.paths()), ["main.yaml"]);
            assert!(archive.skipped().unwrap().message.contains(name));
        }
    }
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.add_symlink("link.yaml", "../x.yaml", SimpleFileOptions::default()).unwrap();
    let archive = Archive::read(zip.finish().unwrap());
    assert!(!archive.contains("link.yaml"));
    assert!(archive.skipped().unwrap().message.contains("symbolic link"));
}

#[test]
fn an_archive_needs_one_place_to_start() {
    assert_eq!(folder(&["a.yml", ".ci.yml", "b/c.yml"]).start(), Ok(EntryPoint::Template("a.yml")));
    assert!(failure(&folder(&["a.yaml", "b.yaml"])).contains("`a.yaml` or `b.yaml`"));
    assert_eq!(failure(&zipped(&[])), "the archive is empty");
    let misplaced = folder(&["tosca-metadata/TOSCA.meta", "b/c.yaml"]).start().unwrap_err();
    let problem = misplaced.at(Span::new(FileId(0), 0..0));
    assert!(problem.hints[0].message.starts_with("`tosca-metadata/TOSCA.meta` must be at"));
}

#[test]
fn an_invalid_zip_says_why() {
    let sound = zip_with(CompressionMethod::Stored, &[("a.yaml", "key: value")]);
    let changed = |places: &[usize], byte: u8| {
        let mut bytes = sound.clone();
        places.iter().for_each(|&at| bytes[at] = byte);
        bytes
    };
    let inner = String::from_utf8(zip_with(CompressionMethod::Stored, &[])).unwrap();
    let outer = zip_with(CompressionMethod::Stored, &[("inner.jar", &inner)]);
    let files = [
        Vec::new(),
        b"a: 1".into(),
        b"\x1f\x8b\x08".into(),
        sound[..sound.len() - 30].into(),
        outer[..listing(&outer)].into(),
        changed(&[listing(&sound) - 1], b'!'),
        changed(&[6, listing(&sound) + 8], 1),
        changed(&[8, listing(&sound) + 10], 12),
    ];
    expect![[r#"
        the archive is an empty file
        this is not a zip or tar archive
        the tar archive is cut short or damaged
        the zip archive is cut short or damaged
        the zip archive is cut short or damaged
        `a.yaml` is damaged in the archive
        the archive is encrypted
        `a.yaml` is compressed by a method that toscope does not read
    "#]]
    .assert_eq(&files.map(|bytes| failure(&read(&bytes)) + "\n").concat());
}

#[test]
fn no_single_wrong_byte_gives_wrong_text() {
    let sound = zip_with(CompressionMethod::Deflated, &[("a.yaml", "key: value"), ("b.sh", "x")]);
    for (at, byte) in (0..sound.len()).flat_map(|at| [(at, 0), (at, 0x7f), (at, 0xff)]) {
        let mut bytes = sound.clone();
        bytes[at] = byte;
        let archive = read(&bytes);
        assert!(archive.bytes("a.yaml").is_none_or(|text| text == b"key: value"), "{at}");
    }
}

#[test]
fn limits_count_what_is_really_there() {
    let huge = " ".repeat(limits::FILE_BYTES + 1000);
    let mut zip = zip_with(CompressionMethod::Stored, &[("a.yaml", &huge)]);
    assert_eq!(read(&zip).bytes("a.yaml").map(<[u8]>::len), Some(limits::FILE_BYTES + 1));
    for size in [22, listing(&zip) + 24] {
        zip[size..size + 4].copy_from_slice(&10_u32.to_le_bytes());
    }
    assert!(read(&zip).bytes("a.yaml").is_none_or(|bytes| bytes.len() <= limits::FILE_BYTES + 1));

    let texts = (0..).map(|n| (format!("{n}.yaml"), Some(vec![0; limits::FILE_BYTES])));
    assert!(failure(&Archive::from_entries(texts)).contains("200 MB"));
    let names = (0..).map(|n| (format!("{n}.sh"), None));
    assert!(failure(&Archive::from_entries(names)).contains("20,000"));
}

#[test]
fn an_archive_is_known_by_its_name_or_its_bytes() {
    assert!(Archive::looks_like("a.CSAR", b"text") && Archive::looks_like("-", b"PK\x03\x04.."));
    assert!(!Archive::looks_like("zip.yaml", b"PK: 1"));
}

fn read_meta(text: &str) -> String {
    let archive = folder(&[META_PATH, "defs/main.yaml", "defs/a b.yaml", "c.yaml", "run.sh"]);
    let file = SourceFile::new(FileId(0), META_PATH.into(), text.into());
    let meta = Meta::read(&file, &archive);
    let named = meta.entry.iter().chain(&meta.others);
    let named = named.map(|found| format!("{} at {:?}\n", found.path, file.slice(found.span)));
    let problems = meta.diagnostics.iter().map(|problem| {
        let hints: String =
            problem.hints.iter().map(|hint| format!("; {}", hint.message)).collect();
        let (severity, at) = (problem.severity, file.slice(problem.span));
        format!("{severity:?} at {at:?}: {}{hints}\n", problem.message)
    });
    named.chain(problems).collect()
}

#[test]
fn meta_names_the_definitions() {
    let text = "\u{feff}TOSCA-Meta-File-Version: 1.1\r\nCSAR-Version: '1.1'\r\nCreated-by: Us: all\r\n\
        Entry-Definitions: ./defs/ma\r\n in.yaml \r\nOther-Definitions: \"defs/a b.yaml\"\r\n c.yaml\r\n\
        ETSI-Entry-Manifest: run.sh\r\n\r\nName: a\r\nHash: 1\r\n\r\nName: b\r\nCreated-By: Them\r\n";
    expect![[r#"
        defs/main.yaml at "./defs/ma\r\n in.yaml"
        defs/a b.yaml at "defs/a b.yaml"
        c.yaml at "c.yaml"
    "#]]
    .assert_eq(&read_meta(text));
}

#[test]
fn each_mistake_in_meta_gives_one_message() {
    let lines = [
        "Entry-Definitions, c.yaml\nName, x",
        "Entry-Definition: c.yaml",
        "",
        "Entry-Definitions:",
        "Entry-Definitions: main.yaml",
        "Entry-Definitions: ../c.yaml",
        "Entry-Definitions: run.sh",
        "Entry-Definitions: c.yaml\nEntry-Definitions: d.yaml",
        "Entry-Definitions: c.yaml\nOther-Definitions: gone.yaml",
        "Entry-Definitions: c.yaml\nTOSCA-Meta-File-Version: 3",
    ];
    let found =
        lines.map(|line| read_meta(&format!("CSAR-Version: 2.0\nCreated-By: Us\n{line}\n")));
    expect![[r#"
        Error at "Entry-Definitions, c.yaml": this line of `TOSCA.meta` is not `Name: value`; a colon follows the name; a line that goes on with a value starts with a space

        c.yaml at "c.yaml"
        Error at "Entry-Definition": `TOSCA.meta` has no `Entry-Definitions`; did you mean `Entry-Definitions`?

        c.yaml at "CSAR-Version"

        Error at "Entry-Definitions": `Entry-Definitions` needs the path of the service template

        Error at "main.yaml": the archive has no file `main.yaml`; did you mean `defs/main.yaml`?

        Error at "../c.yaml": `../c.yaml` lies outside the archive

        Error at "run.sh": `run.sh` is not a YAML file; the name of a file of definitions ends in `.yaml` or `.yml`

        c.yaml at "c.yaml"
        Error at "Entry-Definitions": `Entry-Definitions` appears twice; the one on line 3 is used

        c.yaml at "c.yaml"
        Error at "gone.yaml": the archive has no file `gone.yaml`; the path starts at the root of the archive

        c.yaml at "c.yaml"
        Warning at "3": `3` is not a known `TOSCA-Meta-File-Version`; it is `1.0` or `1.1`
    "#]].assert_eq(&found.join("\n"));
    expect![[r#"
        c.yaml at "c.yaml"
        Warning at "Entry-Definitions": `TOSCA.meta` has no `TOSCA-Meta-File-Version`, which the standard asks for
        Warning at "Entry-Definitions": `TOSCA.meta` has no `Created-By`, which the standard asks for
    "#]].assert_eq(&read_meta("Entry-Definitions: c.yaml\nCSAR-Version: 1.1"));
}

#[test]
fn meta_of_2_0_may_lie_at_the_root_and_leave_the_entry_out() {
    let read = |paths: &[&str], version: &str| {
        let text = format!("TOSCA-Meta-File-Version: 1.1\nCSAR-Version: {version}\nCreated-By: Us");
        let file = SourceFile::new(FileId(0), ROOT_META_PATH.into(), text);
        let Meta { entry, diagnostics, .. } = Meta::read(&file, &folder(paths));
        let problems = diagnostics.iter().map(|it| format!("{:?}: {}", it.severity, it.message));
        Vec::from_iter(entry.map(|it| it.path).into_iter().chain(problems)).join("; ") + "\n"
    };
    assert_eq!(
        folder(&["a/TOSCA.meta", "a/b/c.yaml"]).start(),
        Ok(EntryPoint::Meta(ROOT_META_PATH))
    );
    let found = [
        read(&[ROOT_META_PATH, "a.yaml"], "2.0"),
        read(&[ROOT_META_PATH, "a.yaml", "b.yaml"], "2.0"),
        read(&[ROOT_META_PATH, META_PATH, "a.yaml"], "2.0"),
        read(&[ROOT_META_PATH, "a.yaml"], "1.1"),
    ];
    expect![[r#"
        a.yaml
        Error: `TOSCA.meta` has no `Entry-Definitions`
        a.yaml; Error: the archive has a second `TOSCA.meta`, at its root
        Error: `TOSCA.meta` has no `Entry-Definitions`; Warning: `TOSCA.meta` may lie at the root only from `CSAR-Version: 2.0` on
    "#]].assert_eq(&found.concat());
}

#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED"]
fn packages_of_the_corpus_have_an_error_only_where_their_layout_is_at_fault() {
    fn files(folder: &Path) -> Vec<std::path::PathBuf> {
        let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
        paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
    }
    let shared = std::env::var_os("TOSCOPE_SHARED").expect("TOSCOPE_SHARED is not set");
    let mut report = Vec::new();
    for path in files(&Path::new(&shared).join("corpus")) {
        let (root, archive) = if path.ends_with(ROOT_META_PATH) {
            let root = path.ancestors().nth(1 + usize::from(path.ends_with(META_PATH))).unwrap();
            let entries = files(root).into_iter().map(|file| {
                let name = file.strip_prefix(root).unwrap().to_str().unwrap().to_owned();
                let bytes = Archive::is_text(&name).then(|| std::fs::read(&file).unwrap());
                (name, bytes)
            });
            (root, Archive::from_entries(entries))
        } else if Archive::looks_like(path.to_str().unwrap(), &[]) {
            (&*path, Archive::read(std::fs::File::open(&path).unwrap()))
        } else {
            continue;
        };
        let errors = match archive.start() {
            Err(fault) => vec![fault.message],
            Ok(EntryPoint::Template(_)) => Vec::new(),
            Ok(EntryPoint::Meta(meta)) => {
                let text = decode(archive.bytes(meta).unwrap().into()).text;
                let meta = Meta::read(&SourceFile::new(FileId(0), meta.into(), text), &archive);
                let errors =
                    meta.diagnostics.into_iter().filter(|it| it.severity == Severity::Error);
                errors.map(|error| error.message).collect()
            }
        };
        let name = root.file_name().unwrap().display();
        report.extend(errors.iter().map(|error| format!("{name}: {error}\n")));
    }
    report.sort();
    expect![[r#"
        change_vnfpkg_sample: the archive has no file `Definitions/sample_cnf_top.vnfd.yaml`
        csar_invalid_entry_def.zip: the archive has no file `definitions/tosca_helloworld.yaml`
        csar_metadata_not_yaml.zip: this line of `TOSCA.meta` is not `Name: value`
        csar_missing_metadata.zip: `TOSCA.meta` has no `Entry-Definitions`
        csar_not_zip.zip: this is not a zip or tar archive
        csar_two_root_level_yaml.zip: the archive has no `TOSCA-Metadata/TOSCA.meta` to say whether `root_level1.yaml` or `root_level2.yaml` is its service template
        sample1: the archive has no file `Definitions/v2_sample2_top.vnfd.yaml`
        sample1: the archive has no manifest `manifest.mf`
        sample_vnf_package_csar_in_meta_and_manifest: the archive has no manifest `manifest.mf`
        vnfpkgm2: the archive has no manifest `manifest.mf`
    "#]].assert_eq(&report.concat());
}
