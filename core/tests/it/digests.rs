//! Each test packs a few files, and looks at the diagnostics or at the files after a renewal.

use std::io::Cursor;

use expect_test::expect;
use toscope_base::diagnostic::Rule;
use toscope_check::Analysis;
use toscope_model::archive::Algorithm::{self, Md5, Sha1, Sha256, Sha512};
use toscope_model::archive::digests::{DigestRequest, DigestResponse, Renewal};
use toscope_model::archive::{Archive, META_PATH};
use toscope_model::workspace::{FileStates, Workspace};
use zip::CompressionMethod;

use crate::support::archives::zip_with;

type Files<'a> = &'a [(&'a str, &'a str)];

const META: &str = "TOSCA-Meta-File-Version: 1.1\nCSAR-Version: 1.1\nCreated-By: Us\n\
    Entry-Definitions: defs/main.yaml\nETSI-Entry-Manifest: main.mf\n";
const MAIN: &str = "tosca_definitions_version: tosca_simple_yaml_1_3\n";
const SCRIPT: &str = "echo hello\n";

fn hash(algorithm: Algorithm, text: &str) -> String {
    algorithm.digest(text.as_bytes())
}

fn block(path: &str, text: &str) -> String {
    format!("Source: {path}\nAlgorithm: SHA-256\nHash: {}\n", hash(Sha256, text))
}

fn with_artifact(fields: &str) -> String {
    format!(
        "{MAIN}topology_template:\n  node_templates:\n    vm:\n      type: Compute\n      \
         artifacts:\n        run: {{ type: File, file: ../run.sh, {fields} }}\n"
    )
}

/// The usual files, but for those that are given.
fn package<'a>(own: Files<'a>) -> Vec<(&'a str, &'a str)> {
    let usual = [(META_PATH, META), ("defs/main.yaml", MAIN), ("run.sh", SCRIPT), ("main.mf", "")];
    let usual = usual.into_iter().filter(|(path, _)| own.iter().all(|(it, _)| it != path));
    usual.chain(own.iter().copied()).collect()
}

fn listed(analysis: &Analysis) -> String {
    let line = |it: &toscope_base::diagnostic::Diagnostic| {
        let file = analysis.file(it.span.file).unwrap();
        let (name, line) =
            (file.path().rsplit('/').next().unwrap(), file.position(it.span.start).line);
        format!("{name}:{line} {:?} {}: {}\n", it.severity, it.rule.code(), it.message)
    };
    analysis.diagnostics().iter().map(line).collect()
}

/// The same, whether the core unpacks the files itself or a page holds them.
fn problems(own: Files) -> String {
    let files = package(own);
    let mut workspace = Workspace::new();
    let zip = zip_with(CompressionMethod::Deflated, &files);
    workspace.set_archive("a.csar", Archive::read(Cursor::new(zip)));
    let found = listed(&toscope_check::analyze(&mut workspace, "a.csar"));
    assert_eq!(Page::new(&files, &[], &[]).problems(), found);
    found
}

/// Does for a project what the page does.
struct Page<'a> {
    workspace: Workspace,
    files: Files<'a>,
    states: FileStates,
}

impl<'a> Page<'a> {
    fn new(files: Files<'a>, changed: &[&str], removed: &[&str]) -> Self {
        let owned = |paths: &[&str]| paths.iter().map(|it| it.to_string()).collect();
        let states = FileStates {
            changed: owned(changed),
            removed: owned(removed),
            ..FileStates::default()
        };
        let mut workspace = Workspace::new();
        for (path, text) in files.iter().filter(|(path, _)| Archive::is_text(path)) {
            workspace.set_file(path, text.to_string());
        }
        workspace.set_project(&Vec::from_iter(files.iter().map(|it| it.0.to_owned())), true);
        workspace.set_file_states(states.clone());
        Self { workspace, files, states }
    }

    /// False if there was nothing to read.
    fn read(&mut self, all: &[DigestRequest]) -> bool {
        for request in all {
            let text = self.files.iter().find(|it| it.0 == request.path).unwrap().1;
            let Some(name) = &request.algorithm else {
                self.workspace.set_file(&request.path, text.into());
                continue;
            };
            let encoding = self.states.encodings.iter().find(|it| it.0 == request.path);
            let bytes = encode(text, encoding.map_or("UTF-8", |it| &it.1)).unwrap();
            let digest = Some(Algorithm::named(name).unwrap().digest(&bytes));
            self.states.digest_responses.push(DigestResponse { request: request.clone(), digest });
        }
        self.workspace.set_file_states(self.states.clone());
        !all.is_empty()
    }

    fn problems(&mut self) -> String {
        let entry = self.workspace.project_entry(None).unwrap();
        let analysis = toscope_check::analyze(&mut self.workspace, &entry);
        if self.read(analysis.digest_requests()) { self.problems() } else { listed(&analysis) }
    }

    fn renewal(&mut self) -> Renewal {
        let renewal = self.workspace.renewal(&encode);
        if self.read(&renewal.requests) { self.renewal() } else { renewal }
    }

    fn renewed(&mut self) -> Vec<(String, String)> {
        self.renewal().files.into_iter().map(|it| (it.path, it.text)).collect()
    }
}

fn encode(text: &str, encoding: &str) -> Option<Vec<u8>> {
    toscope_core::Encoding::named(encoding)?.encode(text)
}

/// Ways to say that `run.sh` holds `script`, each with the file that says it.
fn statements(script: &str) -> Vec<(&'static str, String)> {
    use base64::Engine;
    let (sha256, sha512) = (hash(Sha256, script), hash(Sha512, script));
    let base64 = base64::engine::general_purpose::STANDARD.encode(hex::decode(&sha256).unwrap());
    let (upper, (start, rest)) = (sha256.to_uppercase(), sha512.split_at(66));
    let manifests = [
        block("run.sh", script),
        format!("\u{feff}source : './run.sh'\r\nalgorithm: sha256 \r\nhash: \"{upper}\"\r\n"),
        format!("Hash: {sha512}\nAlgorithm: SHA2_512\nSource: /run.sh"),
        format!("Source: run.sh\n\nAlgorithm: SHA-256\n\nHash: {base64}\n"),
        format!(
            "Source: main.mf\nHash: 00\nSource: run.sh\n# Note\nHash: {}\nSource: defs\n",
            hash(Sha1, script)
        ),
        format!(
            "metadata:\n  name: x\nnon_mano_artifact_sets:\n  a:\n    Source: run.sh\n    Hash: {sha256}\n"
        ),
        format!("SHA256(run.sh)= {sha256}\nSHA1(gone.vmdk)= 00\n"),
    ];
    let metas = [
        format!(
            "Name: run.sh\nContent-Type: text/x-sh\nAlgorithm: SHA-512\nHash: {start}\n {rest}\n"
        ),
        format!("Name: run.sh\nSHA-256: {sha256}\n"),
        block("run.sh", script),
    ];
    let fields = [
        format!("checksum: '{upper}', checksum_algorithm: SHA-256"),
        format!("checksum: {}, checksum_algorithm: MD5", hash(Md5, script)),
        format!("checksum: \"sha256:{sha256}\""),
        format!("description: &sum {sha512}, checksum: *sum, checksum_algorithm: SHA"),
    ];
    let image = |before: &str, after: &str| {
        format!(
            "node_templates:\n  vdu:\n    {before}artifacts: {{ a: {{ type: SwImage, file: run.sh, {after} }} }}\n"
        )
    };
    let etsi = format!("checksum: {{ algorithm: sha-512, hash: {sha512} }}");
    let others = [
        ("image.yaml", image("", &format!("properties: {{ {etsi} }}"))),
        ("image.yaml", image(&format!("properties: {{ sw_image_data: {{ {etsi} }} }}\n    "), "")),
        ("files/other.mf", block("../run.sh", script)),
    ];
    (manifests.map(|text| ("main.mf", text)).into_iter())
        .chain(metas.map(|text| (META_PATH, format!("{META}\n{text}"))))
        .chain(fields.map(|it| ("defs/main.yaml", with_artifact(&it))))
        .chain(others)
        .collect()
}

#[test]
fn algorithms_give_the_published_digests() {
    let starts = Algorithm::ALL.map(|it| hash(it, "abc")[..8].to_owned());
    assert_eq!(starts, ["90015098", "a9993e36", "23097d22", "ba7816bf", "cb00753f", "ddaf35a1"]);
}

#[test]
fn a_digest_is_verified_and_renewed_however_it_is_written() {
    let new = "echo changed\n";
    for ((path, text), (_, renewed)) in statements(SCRIPT).into_iter().zip(statements(new)) {
        assert_eq!(problems(&[(path, &text)]), "", "{text}");
        let own = [(path, &*text), ("run.sh", new)];
        let found = problems(&own);
        let expected =
            if path == "image.yaml" { "Warning digest-mismatch" } else { "Error digest-mismatch" };
        assert!(found.lines().count() == 1 && found.contains(expected), "{text}{found}");

        let files = package(&own);
        let mut page = Page::new(&files, &["run.sh"], &[]);
        assert_eq!(
            (page.problems(), page.renewed()),
            (String::new(), vec![(path.into(), renewed)])
        );
    }
}

#[test]
fn what_cannot_be_verified_says_so() {
    let manifest = [
        block("https://example.org/disk.img", ""),
        block("gone.sh", ""),
        "Source: run.sh\nAlgorithm: Whirlpool\nHash: 00\n".into(),
        "Source: listed.sh\n".into(),
        block("Thumbs.db", ""),
        "-----BEGIN CMS-----\nSource: run.sh\nHash: 00\n-----END CMS-----\n".into(),
    ];
    expect![[r#"
        main.mf:1 Info not-checked: this file lies outside the archive, so its digest is not verified
        main.mf:5 Error missing-artifact: `gone.sh` has a digest here, but the archive has no such file
        main.mf:11 Warning not-checked: the digest of `run.sh` is not verified: `Whirlpool` is not a known algorithm
    "#]]
    .assert_eq(&problems(&[("main.mf", &manifest.join("\n"))]));
}

#[test]
fn the_manifest_is_the_file_that_meta_names() {
    let meta = META.replace("main.mf", "files/list.txt");
    expect![[r#"
        TOSCA.meta:5 Error invalid-tosca-meta: the archive has no manifest `files/list.txt`
    "#]]
    .assert_eq(&problems(&[(META_PATH, &meta)]));
    expect![[r#"
        list.txt:3 Error digest-mismatch: `run.sh` does not have this SHA-256 digest
    "#]]
    .assert_eq(&problems(&[(META_PATH, &meta), ("files/list.txt", &block("run.sh", ""))]));
}

/// The script's digest is in the template, the template's in `TOSCA.meta`, and all in the manifest.
fn chain(script: &str) -> [(&'static str, String); 3] {
    let main = with_artifact(&format!("checksum: {}", hash(Sha256, script)));
    let meta = format!("{META}\n{}", block("defs/main.yaml", &main));
    let blocks =
        [(META_PATH, &*meta), ("defs/main.yaml", &main), ("run.sh", script), ("a.txt", "?")];
    let manifest = blocks.map(|(path, text)| block(path, text)).join("\n");
    [("defs/main.yaml", main), (META_PATH, meta), ("main.mf", manifest)]
}

#[test]
fn renewal_cascades_and_leaves_the_digest_of_an_unchanged_file_wrong() {
    let old = chain(SCRIPT);
    let mut files = vec![("run.sh", "new"), ("a.txt", "not what the manifest says")];
    files.extend(old.iter().map(|(path, text)| (*path, &**text)));
    let mut page = Page::new(&files, &["run.sh"], &[]);
    assert_eq!(page.renewed(), chain("new").map(|(path, text)| (path.to_owned(), text)));
    expect![[r#"
        main.yaml:7 Warning missing-keyname: a `checksum` needs a `checksum_algorithm` beside it
        main.mf:15 Error digest-mismatch: `a.txt` does not have this SHA-256 digest
    "#]]
    .assert_eq(&page.problems());
    assert!(Page::new(&files, &[], &[]).renewed().is_empty());
}

#[test]
fn a_digest_is_of_the_bytes_that_are_saved() {
    let utf16: Vec<_> = MAIN.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let manifest = block("defs/main.yaml", "");
    let own = [("main.mf", &*manifest)];
    let files = package(&own);
    let mut page = Page::new(&files, &["defs/main.yaml"], &[]);
    page.states.encodings.push(("defs/main.yaml".into(), "UTF-16LE".into()));
    page.read(&[]);
    assert!(page.renewed()[0].1.contains(&Sha256.digest(&utf16)));
}

#[test]
fn a_renewed_file_is_digested_in_its_own_encoding() {
    let (old, new) = (chain(SCRIPT), chain("new"));
    let mut files = vec![("run.sh", "new"), ("a.txt", "?")];
    files.extend(old.iter().map(|(path, text)| (*path, &**text)));
    let mut page = Page::new(&files, &["run.sh"], &[]);
    page.states.encodings.push(("defs/main.yaml".into(), "UTF-16BE".into()));
    page.read(&[]);
    let utf16: Vec<_> = new[0].1.encode_utf16().flat_map(u16::to_be_bytes).collect();
    assert!(page.renewed()[1].1.contains(&Sha256.digest(&utf16)));
}

#[test]
fn a_checksum_that_two_files_share_is_not_renewed() {
    let sum = hash(Sha256, SCRIPT);
    let main = with_artifact(&format!("checksum: &sum {sum}"))
        + "        copy: { type: File, file: ../copy.sh, checksum: *sum }\n";
    let own = [("defs/main.yaml", &*main), ("copy.sh", "new")];
    let files = package(&own);
    let mut page = Page::new(&files, &["copy.sh"], &[]);
    let Renewal { files, stale, .. } = page.renewal();
    assert!(files.is_empty() && stale == ["defs/main.yaml"]);
    assert!(page.problems().contains(Rule::DigestMismatch.code()));
}

#[test]
fn the_block_of_a_deleted_file_goes() {
    let (kept, gone) = (block("run.sh", SCRIPT), block("gone.sh", ""));
    let sets = "non_mano_artifact_sets:\n  a:\n    Source: gone.sh\n";
    let more = "  b:\n    Source: run.sh\n";
    for (before, after) in [
        (format!("{gone}\n{kept}"), kept.clone()),
        (format!("{kept}\n{gone}\n{kept}"), format!("{kept}\n{kept}")),
        (format!("{kept}\n{}", gone.trim_end()), kept.clone()),
        (format!("\u{feff}{gone}{kept}"), format!("\u{feff}{kept}")),
        (format!("metadata:\nname: x\n{gone}"), "metadata:\nname: x\n".into()),
        (format!("{kept}\n{sets}"), kept.clone()),
        (format!("{sets}{more}    Source: gone.sh\n"), format!("non_mano_artifact_sets:\n{more}")),
    ] {
        for newline in ["\n", "\r\n"] {
            let before = before.replace('\n', newline);
            let own = [("main.mf", &*before)];
            let files = package(&own);
            let mut page = Page::new(&files, &[], &["gone.sh"]);
            assert_eq!(page.renewed(), [("main.mf".into(), after.replace('\n', newline))]);
            assert_eq!(page.problems(), "");
        }
    }
}

#[test]
fn manifests_follow_a_move() {
    let manifest = "Source: ./run.sh\nSignature: run.cms\n\nnon_mano_artifact_sets:\n  a:\n    Source: run.sh\n";
    let own = [
        ("main.mf", manifest),
        ("run.cms", ""),
        ("img/a.mf", "SHA1(a.img)= 00\n"),
        ("img/a.img", ""),
    ];
    let patched = |prefix: &str, moves: &dyn Fn(&str) -> Option<String>| {
        let files: Vec<_> =
            package(&own).iter().map(|it| (format!("{prefix}{}", it.0), it.1)).collect();
        let files: Vec<_> = files.iter().map(|(path, text)| (&**path, *text)).collect();
        let moves: Vec<_> =
            files.iter().filter_map(|it| Some((it.0.into(), moves(it.0)?))).collect();
        let mut page = Page::new(&files, &[], &[]);
        let patches = toscope_edit::follow_moves(
            &mut page.workspace,
            &moves,
            &format!("{prefix}defs/main.yaml"),
        );
        Vec::from_iter(patches.unwrap().into_iter().map(|patch| patch.text))
    };
    let into_bin = |path: &str| path.contains("run.").then(|| path.replace("run.", "bin/run."));
    for prefix in ["", "shop/"] {
        assert_eq!(patched(prefix, &into_bin), ["./bin/run.sh", "bin/run.cms", "bin/run.sh"]);
    }
    assert_eq!(patched("", &|path| (path == "img/a.img").then(|| "img/b.img".into())), ["b.img"]);
    assert!(patched("", &|path| path.strip_prefix("img/").map(|it| format!("x/{it}"))).is_empty());
    assert!(patched("shop/", &|path| Some(path.replace("shop/", "store/"))).is_empty());
}

#[test]
fn a_signature_is_named_only_where_the_change_breaks_it() {
    let signatures = |own: Files, changed: &str| {
        Page::new(&package(own), &[changed], &[]).renewal().signatures.join(" ")
    };
    let listed = block("run.sh", "old");
    let signed = format!("{listed}\n-----BEGIN CMS-----\nMIAG\n-----END CMS-----\n");
    assert_eq!(signatures(&[("main.mf", &signed)], "run.sh"), "main.mf");
    assert_eq!(signatures(&[("main.mf", &signed)], "defs/main.yaml"), "");
    assert_eq!(signatures(&[("main.mf", &listed)], "run.sh"), "");
    assert_eq!(signatures(&[("main.mf", &listed), ("main.cms", "")], "run.sh"), "main.cms");
    assert_eq!(signatures(&[("main.mf", &listed), ("main.cert", "")], "run.sh"), "main.cert");
    assert_eq!(signatures(&[("run.sig.cms", "")], "run.sh"), "run.sig.cms");
    let own = [("main.mf", "Source: run.sh\nSignature: keys/1\n"), ("keys/1", "")];
    assert_eq!(signatures(&own, "run.sh"), "keys/1");
}
