//! `validate --fix` and `--diff`, and the fixes in JSON and SARIF.

use std::process::Command;

use serde_json::json;

use crate::sandbox::{SHOP, Sandbox, service, types};

/// The shop with one problem that has a safe fix, and the same once it is fixed.
pub fn unquoted() -> (String, String) {
    (SHOP.replace("name: data", "name: 7"), SHOP.replace("name: data", "name: \"7\""))
}

#[test]
fn safe_fixes_are_applied_and_the_rest_is_reported() {
    let (sandbox, (before, after)) = (Sandbox::new(), unquoted());
    let typo = |text: &str| text.replace("port:", "prot:");
    sandbox.write("a.yaml", typo(&before));
    let summary = "1 fixable with `--fix`, and up to 1 more with `--unsafe-fixes`.\n1 error, 1 warning in 1 file\n";
    assert!(sandbox.run("validate a.yaml").exits(1).stdout.ends_with(summary));

    let run = sandbox.check("a.yaml --fix").exits(1);
    assert_eq!(run.problems(), ["a.yaml unknown-property"]);
    assert_eq!(
        (&*run.stderr, sandbox.read("a.yaml")),
        ("Applied 1 fix in 1 file.\n", typo(&after))
    );
    assert_eq!(sandbox.run("validate a.yaml --fix").exits(1).stderr, "");

    sandbox.run("validate a.yaml --unsafe-fixes").exits(2);
    sandbox.run("validate a.yaml --fix --unsafe-fixes").exits(0);
    assert_eq!(sandbox.read("a.yaml"), after);
}

/// Files as people save them, each by its name.
fn saved(text: &str) -> [(&'static str, Vec<u8>); 5] {
    let text = text.replace("    data:", "    data: # größe");
    let utf_16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    [
        ("all/bom.yaml", format!("\u{feff}{text}").replace('\n', "\r\n").into()),
        ("all/latin.yaml", text.chars().map(|it| it as u8).collect()),
        ("all/no end.yaml", text.trim_end().into()),
        ("all/old mac.yaml", text.replace('\n', "\r").into()),
        ("all/wide.yaml", utf_16),
    ]
}

#[test]
fn files_keep_their_encoding_and_line_ends() {
    let (sandbox, (before, after)) = (Sandbox::new(), unquoted());
    saved(&before).iter().for_each(|(name, bytes)| sandbox.write(name, bytes));
    assert_eq!(sandbox.run("validate all --fix").exits(0).stderr, "Applied 5 fixes in 5 files.\n");
    saved(&after)
        .iter()
        .for_each(|(name, bytes)| assert_eq!(&sandbox.bytes(name), bytes, "{name}"));
}

#[test]
#[ignore = "needs git and patch"]
fn git_and_patch_take_the_diff() {
    let (before, after) = unquoted();
    for tool in [&["git", "apply", "fixes"][..], &["patch", "-p1", "--binary", "-i", "fixes"]] {
        let sandbox = Sandbox::new();
        saved(&before).iter().for_each(|(name, bytes)| sandbox.write(name, bytes));
        let diff = sandbox.command("validate ./all all/bom.yaml --diff").output().unwrap();
        sandbox.write("fixes", diff.stdout);
        let run =
            Command::new(tool[0]).args(&tool[1..]).current_dir(sandbox.path("")).output().unwrap();
        assert!(run.status.success(), "{run:?}");
        saved(&after)
            .iter()
            .for_each(|(name, bytes)| assert_eq!(&sandbox.bytes(name), bytes, "{name}"));
    }
}

#[test]
fn a_diff_writes_nothing_and_fails_only_if_it_is_not_empty() {
    let (sandbox, (before, _)) = (Sandbox::new(), unquoted());
    sandbox.write("a.yaml", &before);
    let diff = sandbox.run("validate --diff").exits(1).stdout;
    assert!(diff.starts_with("--- a/a.yaml\n+++ b/a.yaml\n@@"), "{diff}");
    assert!(diff.contains("\n+      properties: { name: \"7\", size: 10 GB }\n"), "{diff}");
    assert_eq!(sandbox.read("a.yaml"), before);
    assert_eq!(sandbox.run("validate typo.yaml --diff").exits(0).stdout, "");
    sandbox.run("validate typo.yaml --diff --unsafe-fixes").exits(1);
    sandbox.run("validate gone.yaml --diff").exits(2);

    assert_eq!(
        sandbox.pipe(&before, "validate - --diff").exits(1).stdout,
        diff.replace("a.yaml", "<stdin>")
    );
    assert!(sandbox.run("validate - --fix").exits(2).stderr.contains("needs files"));
}

#[test]
fn only_what_is_checked_is_written() {
    let sandbox = Sandbox::new();
    let loose = |name: &str| types().replace("my.Web", name).replace("default: 80", "required: no");
    let kept =
        ["outside.yaml", "lib/a.yaml", "repo/ignored/a.yaml", "repo/vendor/a.yaml", "linked.yaml"];
    for (index, path) in kept.iter().enumerate() {
        sandbox.write(path, loose(&format!("T{index}")));
    }
    sandbox.write("repo/own.yaml", loose("my.Web"));
    #[cfg(unix)]
    sandbox.link("repo/link.yaml", "../linked.yaml");
    let imports =
        ["own.yaml", "../outside.yaml", "a.yaml", "ignored/a.yaml", "https://example.org/a.yaml"];
    sandbox.write("repo/main.yaml", service(&imports));
    let options = "--fix --import-path lib --map-import https://example.org=repo/vendor";
    sandbox.write("repo/.gitignore", "ignored/\nvendor/\n");

    sandbox.run(&format!("validate repo/main.yaml {options}")).exits(0);
    assert_eq!(sandbox.read("repo/own.yaml"), loose("my.Web"));
    sandbox.run(&format!("validate repo {options}")).exits(0);
    assert!(sandbox.read("repo/own.yaml").contains("required: false"));
    kept.iter().for_each(|path| assert!(sandbox.read(path).contains("required: no"), "{path}"));
}

#[test]
fn json_and_sarif_carry_the_fixes() {
    let sandbox = Sandbox::new();
    sandbox.write("a.yaml", unquoted().0);
    let edit = json!({
        "file": "a.yaml", "line": 31, "column": 27, "end_line": 31, "end_column": 28, "text": "\"7\"",
    });
    let fix = json!({ "label": "Put it in quotes", "safe": true, "edits": [edit] });
    assert_eq!(sandbox.check("a.yaml").json()["diagnostics"][0]["fixes"], json!([fix]));

    let log = sandbox.run("validate typo.yaml --format sarif").json();
    let region = json!({ "startLine": 26, "startColumn": 9, "endLine": 26, "endColumn": 13 });
    let fix = json!({
        "description": { "text": "Change to `port`" },
        "artifactChanges": [{
            "artifactLocation": { "uri": "typo.yaml" },
            "replacements": [{ "deletedRegion": region, "insertedContent": { "text": "port" } }],
        }],
        "properties": { "safe": false },
    });
    assert_eq!(log["runs"][0]["results"][0]["fixes"], json!([fix]));
}

#[test]
fn sarif_escapes_messages_and_has_fingerprints_that_outlast_moved_lines() {
    let sandbox = Sandbox::new();
    let results = |nodes: &[&str]| {
        let node = |name| format!("    {name}:\n      type: Root\n      '{{0}}[a](1)\\': 1\n");
        sandbox.write("a.yaml", SHOP.to_owned() + &String::from_iter(nodes.iter().map(node)));
        sandbox.run("validate a.yaml --format sarif").json()["runs"][0]["results"].take()
    };
    let (old, new) = (results(&["a", "b"]), results(&["c", "b", "a"]));
    let text = old[0]["message"]["text"].as_str().unwrap();
    assert!(text.contains(r"`{{0}}\[a\](1)\\`"), "{text}");
    let of = |result: &serde_json::Value| result["partialFingerprints"]["toscope/v1"].clone();
    assert_eq!([of(&old[0]), of(&old[1])], [of(&new[2]), of(&new[1])]);
    assert!(of(&new[0]) != of(&old[0]) && of(&old[0]) != of(&old[1]));
}
