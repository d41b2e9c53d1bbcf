//! `toscope upgrade`.

use std::fs;

use sha2::{Digest, Sha256};

use crate::sandbox::{SERVER, SHOP, Sandbox, service, types};

const NEW: &str = "tosca_definitions_version: tosca_2_0";

/// `app/service.yaml`, with types above it and a script beside it.
fn project() -> Sandbox {
    let sandbox = Sandbox::new();
    let operation = "      interfaces: { Standard: { operations: { create: scripts/run.sh } } }\n";
    sandbox.write("app/service.yaml", service(&["../my types/web.yaml"]) + operation);
    sandbox.write("app/scripts/run.sh", "true");
    sandbox.write("my types/web.yaml", types());
    sandbox
}

#[track_caller]
fn assert_upgraded(sandbox: &Sandbox, folder: &str) {
    for name in ["app/service.yaml", "my types/web.yaml"] {
        assert!(sandbox.read(&format!("{folder}/{name}")).contains(NEW), "{name}");
    }
    sandbox.run(&format!("validate {folder}/app/service.yaml")).exits(0);
}

#[test]
#[ignore = "needs git"]
fn git_applies_the_patch_and_a_second_run_has_none() {
    let sandbox = project();
    let run = sandbox.run("upgrade app/service.yaml --to 2.0").exits(0);
    assert!(!sandbox.read("app/service.yaml").contains(NEW));
    sandbox.pipe_to_git(&run.stdout, "apply");
    assert_upgraded(&sandbox, ".");
    assert_eq!(sandbox.run("upgrade app/service.yaml --to 2.0").exits(0).stdout, "");
}

#[test]
#[ignore = "needs git"]
fn a_patch_with_files_above_the_working_folder_says_where_it_applies() {
    let sandbox = project();
    let mut command = sandbox.command("upgrade service.yaml --to 2.0");
    let run = Sandbox::finish(command.current_dir(sandbox.path("app")), b"").exits(0);
    assert!(run.stderr.contains("the patch applies in"), "{}", run.stderr);
    sandbox.pipe_to_git(&run.stdout, "apply");
    assert_upgraded(&sandbox, ".");
}

#[test]
fn a_copy_has_all_that_the_project_needs_and_no_more() {
    for path in ["app/service.yaml", "app"] {
        let sandbox = project();
        sandbox.write("toscope.toml", "import-paths = ['vendor']");
        sandbox.write("vendor/unused.yaml", types().replace("my.Web", "their.Web"));
        let run = sandbox.run(&format!("upgrade {path} --to 2.0 -o out")).exits(0);
        assert_eq!(run.stdout.replace('\\', "/"), "out/app/service.yaml\n");
        assert_upgraded(&sandbox, "out");
        for name in ["app/scripts/run.sh", "toscope.toml", "vendor/unused.yaml"] {
            assert_eq!(sandbox.read(&format!("out/{name}")), sandbox.read(name));
        }
        assert!(!sandbox.path("out/shop.yaml").exists());
        assert!(!sandbox.read("app/service.yaml").contains(NEW));
    }
}

#[test]
fn a_copy_replaces_nothing_and_stays_out_of_its_source() {
    let sandbox = project();
    sandbox.write("out/my types/web.yaml", "mine");
    for (args, cause) in [
        ("app/service.yaml -o out", "exists already"),
        ("app/service.yaml -o .", "lies in the project"),
        ("app -o app/new", "lies in the project"),
        ("app -o new/../app", "lies in the project"),
        ("app -o shop.yaml", "cannot write"),
    ] {
        let run = sandbox.run(&format!("upgrade --to 2.0 {args}")).exits(2);
        assert!(run.stderr.contains(cause), "{}", run.stderr);
    }
    assert_eq!(sandbox.read("out/my types/web.yaml"), "mine");
    assert!(!sandbox.path("out/app").exists() && !sandbox.path("app/new").exists());
}

#[cfg(unix)]
#[test]
fn a_copy_keeps_links_and_modes() {
    use std::os::unix::fs::PermissionsExt;

    let sandbox = project();
    sandbox
        .write("app/service.yaml", sandbox.read("app/service.yaml").replace("../my types", "lib"));
    sandbox.link("app/lib", "../my types");
    fs::set_permissions(sandbox.path("app/scripts/run.sh"), PermissionsExt::from_mode(0o700))
        .unwrap();
    sandbox.run("upgrade app/service.yaml --to 2.0 -o out").exits(0);
    assert_upgraded(&sandbox, "out");
    assert!(sandbox.read("out/app/lib/web.yaml").contains(NEW));
    let copied = fs::metadata(sandbox.path("out/app/scripts/run.sh")).unwrap();
    assert_eq!(copied.permissions().mode() & 0o777, 0o700);
}

#[test]
fn in_place_keeps_the_encoding() {
    let sandbox = project();
    sandbox.write(
        "my types/web.yaml",
        [types().replace('\n', "\r\n").as_bytes(), b"# caf\xe9\r\n"].concat(),
    );
    assert_eq!(sandbox.run("upgrade app --to 2.0 --in-place").exits(0).stdout, "");
    let bytes = sandbox.bytes("my types/web.yaml");
    assert!(bytes.starts_with(format!("{NEW}\r\n").as_bytes()) && bytes.ends_with(b"caf\xe9\r\n"));
    sandbox.run("validate app").exits(0);
}

#[test]
fn a_package_keeps_its_other_entries_and_gets_new_digests() {
    let sandbox = Sandbox::new();
    let digest = String::from_iter(Sha256::digest(SERVER).iter().map(|it| format!("{it:02x}")));
    let meta = format!(
        "TOSCA-Meta-File-Version: 1.1\nCSAR-Version: 1.1\nCreated-By: me\n\
         Entry-Definitions: main.yaml\n\nName: main.yaml\nAlgorithm: SHA-256\nHash: {digest}\n"
    );
    sandbox.write("shop/TOSCA-Metadata/TOSCA.meta", meta);
    sandbox.write("shop/main.yaml", SERVER);
    sandbox.write("shop/image.bin", [0, 1, 2]);
    sandbox.run("pack shop -o shop.csar").exits(0);
    for (args, result) in [
        ("shop -o a", "a"),
        ("shop.csar -o b", "b/shop.csar"),
        ("shop --in-place", "shop"),
        ("shop.csar --in-place", "shop.csar"),
    ] {
        sandbox.run(&format!("upgrade --to 2.0 {args}")).exits(0);
        assert_eq!(sandbox.run(&format!("graph {result}")).exits(0).json()["dialect"], "tosca_2_0");
    }
    assert!(!sandbox.read("shop/TOSCA-Metadata/TOSCA.meta").contains(&digest));
    let zip = zip::ZipArchive::new(fs::File::open(sandbox.path("shop.csar")).unwrap()).unwrap();
    assert!(zip.index_for_name("image.bin").is_some());
}

#[test]
fn what_is_left_to_do_has_its_place_and_the_rest_is_done() {
    let sandbox = Sandbox::new();
    let output =
        "  outputs:\n    id: { value: { get_operation_output: [vm, Standard, create, id] } }\n";
    sandbox.write("shop.yaml", format!("{SERVER}{output}"));
    for (flag, file) in
        [("", "shop.yaml"), ("-o out", "out/shop.yaml"), ("--in-place", "shop.yaml")]
    {
        let run = sandbox.run(&format!("upgrade shop.yaml --to 2.0 {flag}")).exits(1);
        let text = sandbox.read(file);
        let line = text.lines().position(|it| it.contains("get_operation_output")).unwrap() + 1;
        let stderr = run.stderr.replace('\\', "/");
        assert!(stderr.contains(&format!("--> {file}:{line}:")), "{stderr}");
        assert!(
            stderr.contains("id: { value:") && text.contains(NEW) != flag.is_empty(),
            "{stderr}"
        );
    }
}

#[test]
fn a_library_is_named_and_left_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("lib/types.yaml", types());
    sandbox.write("app/service.yaml", service(&["types.yaml"]));
    let run = sandbox.run("upgrade app --to 2.0 --in-place --import-path lib");
    assert!(
        run.stderr.replace('\\', "/").contains("left alone: `lib/types.yaml`"),
        "{}",
        run.stderr
    );
    assert_eq!(sandbox.read("lib/types.yaml"), types());
}

#[test]
fn what_cannot_run_changes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("other.yaml", "on: push\n");
    sandbox.write("later.yaml", NEW);
    sandbox.write("empty/notes.txt", "");
    for args in [
        "shop.yaml",
        "shop.yaml --to 1.2",
        "shop.yaml --to 2.0 --in-place -o out",
        "- --to 2.0 --in-place",
        "none.yaml --to 2.0",
        "empty --to 2.0",
        "other.yaml --to 2.0 -o out",
        "later.yaml --to 1.3",
    ] {
        assert_eq!(sandbox.run(&format!("upgrade {args}")).exits(2).stdout, "", "{args}");
    }
    assert!(sandbox.read("shop.yaml") == SHOP && !sandbox.path("out").exists());
}
