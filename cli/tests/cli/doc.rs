//! `toscope doc`.

use crate::sandbox::{SHOP, Sandbox, faulty_types, service};

#[test]
fn the_extension_chooses_the_format() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run("doc shop.yaml -o a.HTML").exits(0).stdout, "");
    assert!(sandbox.read("a.HTML").starts_with("<!DOCTYPE html>"));
    assert_eq!(sandbox.read("a.HTML"), sandbox.run("doc shop.yaml --format html").stdout);
    sandbox.run("doc shop.yaml -o a.md").exits(0);
    assert!(sandbox.read("a.md").starts_with("# shop.yaml\n"));
    assert_eq!(sandbox.read("a.md"), sandbox.run("doc shop.yaml").stdout);
}

#[test]
fn another_extension_is_wrong_usage() {
    let sandbox = Sandbox::new();
    for (name, advice) in [("a.txt", "`.html` or `.md`"), ("a", "`a` must"), ("a.pdf", "print")] {
        assert!(sandbox.run(&format!("doc shop.yaml -o {name}")).exits(2).stderr.contains(advice));
        assert!(!sandbox.path(name).exists());
    }
}

#[test]
fn it_writes_over_nothing_that_it_has_read() {
    let sandbox = Sandbox::new();
    sandbox.write("shop.md", SHOP);
    sandbox.write("service.yaml", service(&["shop.md"]));
    for path in ["shop.md", "service.yaml"] {
        let run = sandbox.run(&format!("doc {path} -o ./shop.md")).exits(2);
        assert!(run.stderr.contains("its own source"), "{}", run.stderr);
    }
    assert_eq!(sandbox.read("shop.md"), SHOP);
}

#[test]
fn a_template_with_errors_is_documented_with_them() {
    let sandbox = Sandbox::new();
    assert!(sandbox.run("doc typo.yaml -o a.md").exits(1).stderr.contains("unknown-property"));
    assert!(sandbox.read("a.md").contains("has no property `prot`"));
}

#[test]
fn the_bytes_do_not_depend_on_where_it_is_run() {
    let sandbox = Sandbox::new();
    sandbox.write("site/app/service.yaml", service(&["types/web.yaml", "lost/types.yaml"]));
    sandbox.write("site/app/types/web.yaml", faulty_types());
    sandbox.write("elsewhere/none", "");
    let from = |folder: &str, path: &str| {
        let mut command = sandbox.command(&format!("doc {path} --format html"));
        Sandbox::finish(command.current_dir(sandbox.path(folder)), b"").exits(1).stdout
    };
    let beside = from("site/app", "service.yaml");
    assert!(beside.contains("<code>types/web.yaml</code>"));
    assert_eq!(from(".", "site/app/service.yaml"), beside);
    assert_eq!(from("elsewhere", "../site/app/service.yaml"), beside);
}
