//! Archives, packed and unpacked.

use std::io::{Cursor, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use sha2::{Digest, Sha256};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::fix::unquoted;
use crate::sandbox::{SHOP, Sandbox, faulty_types, service, types};

type Files<'a> = &'a [(&'a str, &'a str)];

pub const META: (&str, &str) = (
    "TOSCA-Metadata/TOSCA.meta",
    "TOSCA-Meta-File-Version: 1.1\nCSAR-Version: 1.1\nCreated-By: Us\nEntry-Definitions: defs/main.yaml\n",
);

const ROOT_META: (&str, &str) =
    ("TOSCA.meta", "CSAR-Version: 2.0\nCreated-By: Us\nEntry-Definitions: main.yaml\n");

/// With what the template of an archive needs where there is no `TOSCA.meta`.
fn named(template: &str) -> String {
    format!("{template}metadata: {{ template_name: shop, template_version: '1.0' }}\n")
}

pub fn zipped(files: Files) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn tarred<W: Write>(files: Files, out: W) -> W {
    let mut tar = tar::Builder::new(out);
    for (name, text) in files {
        let mut header = tar::Header::new_ustar();
        header.set_size(text.len() as u64);
        tar.append_data(&mut header, name, text.as_bytes()).unwrap();
    }
    tar.into_inner().unwrap()
}

/// Writes the files as each kind of archive, and gives the PATHs. The last is a folder.
fn in_each_form(sandbox: &Sandbox, files: Files) -> [&'static str; 5] {
    sandbox.write("a.csar", zipped(files));
    sandbox.write("nameless", zipped(files));
    sandbox.write("a.tar", tarred(files, Vec::new()));
    let gzip = tarred(files, GzEncoder::new(Vec::new(), Compression::fast()));
    sandbox.write("a.tar.gz", gzip.finish().unwrap());
    files.iter().for_each(|(name, text)| sandbox.write(&format!("unpacked/{name}"), text));
    ["a.csar", "nameless", "a.tar", "a.tar.gz", "unpacked"]
}

#[test]
fn every_form_is_read_with_its_imports() {
    let sandbox = Sandbox::new();
    let (main, web) = (service(&["../types/web.yaml"]), faulty_types());
    let files = [META, ("defs/main.yaml", &main), ("types/web.yaml", &web)];
    for path in in_each_form(&sandbox, &files) {
        assert_eq!(sandbox.check(path).problems(), [format!("{path}/types/web.yaml unknown-type")]);
        let graph = sandbox.run(&format!("graph {path}")).exits(1).json();
        assert_eq!(graph["nodes"][0]["properties"]["port"], 80);
        if path != "unpacked" {
            let run = sandbox.pipe(sandbox.bytes(path), "validate - --format json");
            assert_eq!(run.problems(), ["<stdin>/types/web.yaml unknown-type"]);
        }
    }
}

#[test]
fn a_packed_folder_reads_as_its_content() {
    let sandbox = Sandbox::new();
    let meta = "CSAR-Version: 2.0\nCreated-By: Us\nOther-Definitions: more/web.yaml\n";
    let web = faulty_types();
    let files = [
        ("shop/TOSCA.meta", meta),
        ("shop/main.yaml", SHOP),
        ("shop/more/web.yaml", &web),
        ("__MACOSX/shop/._main.yaml", ""),
    ];
    for path in in_each_form(&sandbox, &files) {
        let expected = format!("{path}/shop/more/web.yaml unknown-type");
        assert_eq!(sandbox.check(path).problems(), [expected]);
    }
}

#[test]
fn no_import_reaches_outside() {
    let sandbox = Sandbox::new();
    sandbox.write("web.yaml", types());
    let absolute = sandbox.path("web.yaml").display().to_string();
    for import in ["../web.yaml", "a/../../web.yaml", &absolute, &format!("file://{absolute}")] {
        for path in in_each_form(&sandbox, &[ROOT_META, ("main.yaml", &service(&[import]))]) {
            assert_eq!(
                sandbox.check(path).problems(),
                [format!("{path}/main.yaml missing-import")]
            );
        }
        let mut inside = sandbox.command("validate . --format json");
        let run = Sandbox::finish(inside.current_dir(sandbox.path("unpacked")), b"");
        assert_eq!(run.problems(), ["./main.yaml missing-import"]);
    }
}

#[test]
fn an_entry_that_reaches_outside_is_an_error() {
    let sandbox = Sandbox::new();
    sandbox.write("a.zip", zipped(&[("main.yaml", &named(SHOP)), ("../out.yaml", SHOP)]));
    assert_eq!(sandbox.check("a.zip").exits(1).problems(), ["a.zip invalid-archive"]);
}

#[cfg(unix)]
#[test]
fn a_link_in_a_folder_is_followed_only_inside_it() {
    let sandbox = Sandbox::new();
    sandbox.write("web.yaml", types());
    sandbox.write("app/TOSCA.meta", ROOT_META.1);
    sandbox.write("app/v1/web.yaml", types());
    sandbox.link("app/current", "v1");
    sandbox.link("app/v1/around", "..");
    sandbox.link("app/v1/out.yaml", "../../web.yaml");
    for (import, status) in [("current/web.yaml", 0), ("v1/out.yaml", 1)] {
        sandbox.write("app/main.yaml", service(&[import]));
        sandbox.check("app").exits(status);
    }
}

#[test]
fn a_missing_artifact_is_an_error_once_packed() {
    let sandbox = Sandbox::new();
    let artifact = |name| format!("        {name}: {{ type: File, file: {name}.sh }}\n");
    let main = format!("{SHOP}      artifacts:\n{}{}", artifact("here"), artifact("gone"));
    for path in in_each_form(&sandbox, &[ROOT_META, ("main.yaml", &main), ("here.sh", "true")]) {
        let run = sandbox.check(path).exits(i32::from(path != "unpacked"));
        assert!(run.problems().len() == 1 && run.stdout.contains("`gone.sh`"), "{run:?}");
    }
}

#[test]
fn version_1_0_needs_its_meta_file() {
    let sandbox = Sandbox::new();
    let main = "tosca_definitions_version: tosca_simple_yaml_1_0\n";
    sandbox.write("without.zip", zipped(&[("main.yaml", main)]));
    sandbox.write("with.zip", zipped(&[META, ("defs/main.yaml", main)]));
    assert_eq!(sandbox.check("with.zip without.zip").problems(), ["without.zip invalid-archive"]);
}

#[test]
fn a_false_archive_gives_one_error_and_well_formed_output() {
    let sandbox = Sandbox::new();
    let sound = zipped(&[("main.yaml", SHOP)]);
    sandbox.write("text.csar", SHOP);
    sandbox.write("text.tgz", SHOP);
    sandbox.write("empty.zip", "");
    sandbox.write("cut", &sound[..sound.len() / 2]);
    sandbox.write("folder/README", "");
    for path in ["text.csar", "text.tgz", "empty.zip", "cut", "folder"] {
        let code = if path == "folder" { "not-tosca" } else { "invalid-archive" };
        assert_eq!(sandbox.check(path).exits(1).problems(), [format!("{path} {code}")]);
        assert!(sandbox.run(&format!("graph {path}")).exits(1).json()["nodes"].is_array());
        roxmltree::Document::parse(&sandbox.run(&format!("render {path}")).exits(1).stdout)
            .unwrap();
        for change in ["set a b c", "--in-place add a Compute"] {
            let run = sandbox.run(&format!("edit {path} {change}")).exits(1);
            assert!(run.stderr.contains("invalid-archive"), "{run:?}");
        }
    }
}

#[test]
fn limits_are_named() {
    let sandbox = Sandbox::new();
    sandbox.write("many.tar", tarred(&vec![("a.sh", ""); 20_001], Vec::new()));
    sandbox.write("large.tar", tarred(&[("main.yaml", &" ".repeat(20_000_001))], Vec::new()));
    let run = sandbox.check("many.tar large.tar").exits(1);
    assert_eq!(run.problems(), ["many.tar limit-exceeded", "large.tar/main.yaml limit-exceeded"]);
}

#[test]
fn edit_changes_the_entry_file_of_every_form() {
    let sandbox = Sandbox::new();
    let after = SHOP.replace("5432", "1");
    for path in in_each_form(&sandbox, &[META, ("defs/main.yaml", SHOP)]) {
        let edit = format!("edit {path} set postgres port 1");
        assert_eq!(sandbox.run(&edit).exits(0).stdout, after);
        sandbox.run(&format!("{edit} --in-place")).exits(0);
        let again = sandbox.run(&format!("edit {path} rename postgres pg")).exits(0).stdout;
        assert_eq!(again, after.replace("postgres", "pg"));
    }
}

/// A package in which `TOSCA.meta` has the template's digest, and the manifest those of all files.
fn with_digests(main: &str, manifest_end: &str) -> [(&'static str, String); 4] {
    let block = |path: &str, text: &str| {
        format!("Source: {path}\r\nAlgorithm: SHA-256\r\nHash: {:X}\r\n\r\n", Sha256::digest(text))
    };
    let meta = format!("{}\n{}", META.1, block("defs/main.yaml", main));
    let files = [(META.0, meta), ("defs/main.yaml", main.into()), ("run.sh", "true".into())];
    let manifest: String = files.iter().map(|(path, text)| block(path, text)).collect();
    let [meta, main, script] = files;
    [meta, main, script, ("main.mf", manifest + manifest_end)]
}

fn borrowed<'a>(files: &'a [(&'a str, String)]) -> Vec<(&'a str, &'a str)> {
    files.iter().map(|(path, text)| (*path, &**text)).collect()
}

#[test]
fn a_wrong_digest_is_an_error_in_every_form() {
    let sandbox = Sandbox::new();
    let mut files = with_digests(SHOP, "");
    files[2].1 = "false".into();
    for path in in_each_form(&sandbox, &borrowed(&files)) {
        let expected = format!("{path}/main.mf digest-mismatch");
        assert_eq!(sandbox.check(path).exits(1).problems(), [expected]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_larger_than_the_memory_is_verified() {
    let sandbox = Sandbox::new();
    let image = "\0".repeat(16_000_000);
    let digest = format!("{:x}", Sha256::digest(&image));
    let manifest = "Source: disk.img\nAlgorithm: SHA-256\nHash: 00\n";
    let files = [("main.yaml", SHOP), ("main.mf", manifest), ("disk.img", &image)];
    sandbox.write("a.csar", zipped(&files));
    sandbox.write("a.tar", tarred(&files, Vec::new()));
    files.iter().for_each(|(name, text)| sandbox.write(&format!("unpacked/{name}"), text));
    for path in ["a.csar", "a.tar", "unpacked"] {
        let mut shell = std::process::Command::new("sh");
        let script = r#"ulimit -d 15000; exec "$0" validate "$1""#;
        shell.args(["-c", script, env!("CARGO_BIN_EXE_toscope")]).arg(sandbox.path(path));
        let output = shell.output().unwrap();
        assert!(String::from_utf8_lossy(&output.stdout).contains(&digest), "{path}: {output:?}");
    }
}

#[test]
fn edit_renews_the_digests_and_touches_no_other_byte() {
    let (edited, fresh) = (Sandbox::new(), Sandbox::new());
    let after = with_digests(&SHOP.replace("5432", "1"), "");
    in_each_form(&fresh, &borrowed(&after));
    for path in in_each_form(&edited, &borrowed(&with_digests(SHOP, ""))) {
        let run = edited.run(&format!("edit {path} --in-place set postgres port 1")).exits(0);
        assert_eq!((&*run.stderr, edited.check(path).exits(0).problems().len()), ("", 0));
    }
    assert_eq!(edited.bytes("a.tar"), fresh.bytes("a.tar"));
    assert_eq!(edited.bytes("a.csar"), fresh.bytes("a.csar"));
    for (path, text) in after {
        assert_eq!(edited.read(&format!("unpacked/{path}")), text);
    }
    // The same when the template is named, rather than its package.
    edited.run("edit unpacked/defs/main.yaml --in-place set postgres port 5432").exits(0);
    assert_eq!(edited.read("unpacked/main.mf"), with_digests(SHOP, "")[3].1);
}

#[test]
fn a_package_outside_the_working_folder_is_renewed_too() {
    let (there, here) = (Sandbox::new(), Sandbox::new());
    for path in in_each_form(&there, &borrowed(&with_digests(SHOP, ""))) {
        let edit = format!("edit {} --in-place set postgres port 1", there.path(path).display());
        here.run(&edit).exits(0);
        assert_eq!(there.check(path).exits(0).problems().len(), 0);
    }
}

#[test]
fn edits_of_one_package_at_once_are_all_kept() {
    let sandbox = &Sandbox::new();
    in_each_form(sandbox, &borrowed(&with_digests(SHOP, "")));
    for path in ["a.csar", "unpacked"] {
        std::thread::scope(|scope| {
            for number in 0..4 {
                let edit = format!("edit {path} --in-place add extra{number} Compute");
                scope.spawn(move || sandbox.run(&edit).exits(0));
            }
        });
        let graph = sandbox.run(&format!("graph {path}")).exits(0).stdout;
        assert!((0..4).all(|number| graph.contains(&format!("extra{number}"))), "{graph}");
    }
}

#[test]
fn a_signed_package_is_edited_only_with_a_flag() {
    let sandbox = Sandbox::new();
    let files = with_digests(SHOP, "-----BEGIN CMS-----\nMIAG\n-----END CMS-----\n");
    for path in in_each_form(&sandbox, &borrowed(&files)) {
        let edit = format!("edit {path} --in-place set postgres port 1");
        let port = || sandbox.run(&format!("graph {path}")).exits(0).stdout.contains("5432");
        assert!(sandbox.run(&edit).exits(1).stderr.contains("--break-signature"));
        assert!(port());
        let run = sandbox.run(&format!("{edit} --break-signature")).exits(0);
        assert!(run.stderr.contains("`main.mf` is no longer valid") && !port(), "{run:?}");
    }
}

#[test]
fn fixing_renews_the_digests_of_a_folder_and_leaves_a_packed_archive() {
    let (before, after) = unquoted();
    for path in ["unpacked", "unpacked/defs/main.yaml", "."] {
        let sandbox = Sandbox::new();
        in_each_form(&sandbox, &borrowed(&with_digests(&before, "")));
        let packed = sandbox.bytes("a.csar");
        assert!(
            sandbox
                .run(&format!("validate {path} --diff"))
                .stdout
                .contains("+++ b/unpacked/main.mf")
        );
        sandbox.run(&format!("validate {path} --fix"));
        for (name, text) in with_digests(&after, "") {
            assert_eq!(sandbox.read(&format!("unpacked/{name}")), text, "{path}");
        }
        assert!(sandbox.run("validate a.csar --fix").exits(0).stderr.contains("is not fixed"));
        assert_eq!(sandbox.bytes("a.csar"), packed);
    }
}

#[test]
fn fixing_breaks_no_signature() {
    let (sandbox, (before, _)) = (Sandbox::new(), unquoted());
    let files = with_digests(&before, "-----BEGIN CMS-----\nMIAG\n-----END CMS-----\n");
    in_each_form(&sandbox, &borrowed(&files));
    let run = sandbox.run("validate unpacked --fix").exits(0);
    assert!(run.stderr.contains("would break the signature in `main.mf`"), "{run:?}");
    assert_eq!(sandbox.read("unpacked/defs/main.yaml"), before);
}

#[test]
fn sarif_places_a_problem_on_the_file_that_a_checkout_has() {
    let sandbox = Sandbox::new();
    in_each_form(&sandbox, &[META, ("defs/main.yaml", &unquoted().0)]);
    for (path, uri, start) in [
        ("a.csar", "a.csar", "defs/main.yaml:31:27: `name`"),
        ("unpacked", "unpacked/defs/main.yaml", "`name`"),
    ] {
        let log = sandbox.run(&format!("validate {path} --format sarif")).json();
        let result = &log["runs"][0]["results"][0];
        assert_eq!(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], uri);
        assert!(result["message"]["text"].as_str().unwrap().starts_with(start), "{result}");
        assert_eq!(result["fixes"].is_null(), path == "a.csar");
    }
}
