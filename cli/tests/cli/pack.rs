//! `toscope pack`.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

use sha2::{Digest, Sha256};
use zip::ZipArchive;

use crate::sandbox::{SHOP, Sandbox};

const META: &str = "TOSCA-Metadata/TOSCA.meta";
const SCRIPT: &str = "#!/bin/sh\necho started\n";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("vnf/Definitions/shop.yaml", SHOP);
    sandbox.write("vnf/Scripts/start.sh", SCRIPT);
    sandbox
}

/// The text and the mode of each entry.
fn entries(sandbox: &Sandbox, name: &str) -> BTreeMap<String, (String, u32)> {
    let mut zip = ZipArchive::new(Cursor::new(sandbox.bytes(name))).unwrap();
    let entry = |index| {
        let (mut file, mut text) = (zip.by_index(index).unwrap(), String::new());
        file.read_to_string(&mut text).unwrap();
        (file.name().to_owned(), (text, file.unix_mode().unwrap() & 0o7777))
    };
    let count = ZipArchive::new(Cursor::new(sandbox.bytes(name))).unwrap().len();
    (0..count).map(entry).collect()
}

fn block(key: &str, path: &str, text: &str) -> String {
    format!("{key}: {path}\nAlgorithm: SHA-256\nHash: {:x}\n", Sha256::digest(text))
}

#[test]
fn a_folder_gets_a_meta_with_the_digest_of_each_file() {
    let sandbox = sandbox();
    std::fs::create_dir(sandbox.path("vnf/Licenses")).unwrap();
    sandbox.run("pack vnf -o vnf.csar").exits(0);
    let entries = entries(&sandbox, "vnf.csar");
    let names = ["Definitions/shop.yaml", "Licenses/", "Scripts/start.sh", META];
    assert_eq!(Vec::from_iter(entries.keys()), names);
    let meta = &entries[META].0;
    assert!(meta.contains("Entry-Definitions: Definitions/shop.yaml\n"), "{meta}");
    assert!(meta.contains(&block("Name", "Scripts/start.sh", SCRIPT)), "{meta}");
    assert!(meta.contains(&block("Name", "Definitions/shop.yaml", SHOP)), "{meta}");
    assert!(sandbox.check("vnf.csar").exits(0).problems().is_empty());
    assert!(!sandbox.path("vnf/TOSCA-Metadata").exists());
}

#[test]
#[cfg(unix)]
fn the_bytes_depend_only_on_names_contents_and_who_may_run_a_file() {
    use std::fs::{File, Permissions};
    use std::os::unix::fs::PermissionsExt;

    let packed = |script_mode, yaml_mode, time| {
        let sandbox = sandbox();
        for (name, mode) in
            [("Scripts/start.sh", script_mode), ("Definitions/shop.yaml", yaml_mode)]
        {
            let file = File::open(sandbox.path(&format!("vnf/{name}"))).unwrap();
            file.set_permissions(Permissions::from_mode(mode)).unwrap();
            file.set_modified(time).unwrap();
        }
        // The second run finds the first one's package in the folder.
        (0..2).for_each(|_| _ = sandbox.run("pack vnf -o vnf/vnf.csar").exits(0));
        (entries(&sandbox, "vnf/vnf.csar"), sandbox.bytes("vnf/vnf.csar"))
    };
    let (entries, bytes) = packed(0o700, 0o600, std::time::UNIX_EPOCH);
    assert_eq!(Vec::from_iter(entries.values().map(|it| it.1)), [0o644, 0o755, 0o644]);
    assert_eq!(bytes, packed(0o4775, 0o664, std::time::SystemTime::now()).1);
}

#[test]
fn a_manifest_is_renewed_and_completed_in_the_package_alone() {
    let sandbox = sandbox();
    let old = block("Source", "Scripts/start.sh", "an earlier script");
    let manifest = format!("metadata:\n  vnf_product_name: Shop\n\n{old}").replace('\n', "\r\n");
    sandbox.write("vnf/shop.mf", &manifest);
    let run = sandbox.run("pack vnf -o vnf.csar").exits(0);
    assert!(run.stderr.contains("new digests in `shop.mf`"), "{}", run.stderr);
    let entries = entries(&sandbox, "vnf.csar");
    assert!(entries[META].0.ends_with("ETSI-Entry-Manifest: shop.mf\n"));
    let files =
        [("Scripts/start.sh", SCRIPT), ("Definitions/shop.yaml", SHOP), (META, &entries[META].0)];
    let blocks = files.map(|(path, text)| block("Source", path, text)).join("\n");
    let expected = format!("metadata:\n  vnf_product_name: Shop\n\n{blocks}");
    assert_eq!(entries["shop.mf"].0, expected.replace('\n', "\r\n"));
    assert_eq!(sandbox.read("vnf/shop.mf"), manifest);
}

#[test]
fn a_package_that_is_in_order_keeps_its_files_and_one_that_is_signed_needs_consent() {
    let sandbox = sandbox();
    let meta = "TOSCA-Meta-File-Version: 1.0\nCSAR-Version: 1.1\nCreated-By: Shop\n\
                Entry-Definitions: Definitions/shop.yaml\n";
    let signature = "\n-----BEGIN CMS-----\nAAAA\n-----END CMS-----\n";
    let manifest = block("Source", "Scripts/start.sh", SCRIPT) + signature;
    sandbox.write(&format!("vnf/{META}"), meta);
    sandbox.write("vnf/shop.mf", &manifest);
    assert_eq!(sandbox.run("pack vnf -o vnf.csar").exits(0).stderr, "");
    let packed = entries(&sandbox, "vnf.csar");
    assert_eq!((&*packed[META].0, &packed["shop.mf"].0), (meta, &manifest));

    sandbox.write("vnf/Scripts/start.sh", "#!/bin/sh\n");
    let refused = sandbox.run("pack vnf -o vnf.csar").exits(1);
    assert!(refused.stderr.contains("break the signature in `shop.mf`"), "{}", refused.stderr);
    assert_eq!(entries(&sandbox, "vnf.csar"), packed);
    sandbox.run("pack vnf -o vnf.csar --break-signature").exits(0);
}

#[test]
fn hidden_files_stay_out_unless_they_are_asked_for() {
    let sandbox = sandbox();
    for name in [".env", ".git/config", "Scripts/.DS_Store"] {
        sandbox.write(&format!("vnf/{name}"), "private");
    }
    let private = || {
        let entries = entries(&sandbox, "vnf.csar").into_iter();
        Vec::from_iter(entries.filter(|(_, (text, _))| text == "private").map(|it| it.0))
    };
    let run = sandbox.run("pack vnf -o vnf.csar").exits(0);
    assert!(run.stderr.contains("leaves out `.env`\n"), "{}", run.stderr);
    assert!(private().is_empty());
    sandbox.run("pack vnf -o vnf.csar --hidden").exits(0);
    assert_eq!(private(), [".env"]);
}

#[test]
#[cfg(unix)]
fn a_link_is_packed_as_its_file_unless_it_leaves_the_folder() {
    let sandbox = sandbox();
    sandbox.link("vnf/run.sh", "Scripts/start.sh");
    sandbox.run("pack vnf -o vnf.csar").exits(0);
    assert_eq!(entries(&sandbox, "vnf.csar")["run.sh"].0, SCRIPT);
    for (target, cause) in [
        ("../typo.yaml", "leads out of the folder"),
        (".", "leads to a folder around itself"),
        ("gone", "No such file"),
    ] {
        sandbox.link("vnf/other", target);
        let failed = sandbox.run("pack vnf -o other.csar").exits(2).stderr;
        assert!(failed.contains("`other`") && failed.contains(cause), "{failed}");
        assert!(!sandbox.path("other.csar").exists());
        std::fs::remove_file(sandbox.path("vnf/other")).unwrap();
    }
}

#[test]
fn the_entry_is_never_a_guess_between_equals() {
    let sandbox = sandbox();
    sandbox.write("vnf/Definitions/typo.yaml", sandbox.read("typo.yaml"));
    let failed = sandbox.run("pack vnf -o vnf.csar").exits(2).stderr;
    assert!(failed.contains("`Definitions/shop.yaml` or `Definitions/typo.yaml`"), "{failed}");
    sandbox.run("pack vnf -o vnf.csar --entry Definitions/none.yaml").exits(2);
    let wrong = sandbox.run("pack vnf -o vnf.csar --entry ./Definitions/typo.yaml").exits(1);
    assert!(wrong.stderr.contains("unknown-property"), "{}", wrong.stderr);
    assert!(entries(&sandbox, "vnf.csar")[META].0.contains("Definitions: Definitions/typo.yaml"));
}

#[test]
fn wrong_arguments_cost_no_file() {
    let sandbox = sandbox();
    sandbox.run("pack vnf -o shop.yaml").exits(2);
    assert_eq!(sandbox.read("shop.yaml"), SHOP);
    for (folder, cause) in [("shop.yaml", "not a folder"), ("vnf/Scripts", "no TOSCA file")] {
        assert!(sandbox.run(&format!("pack {folder} -o x.csar")).exits(2).stderr.contains(cause));
    }
}
