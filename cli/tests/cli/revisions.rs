//! `toscope diff --rev`.

use std::fs;

use crate::sandbox::{PORT, Run, SHOP, Sandbox, service, shop_with_port, types};

fn diff(sandbox: &Sandbox, args: &str) -> Run {
    sandbox.run(&format!("diff --format json --rev {args}"))
}

/// The old and the new value of the only change, where both sides were read in full.
#[track_caller]
fn values(run: Run) -> String {
    let report = run.exits(0).json();
    let (changes, gaps) = (report["changes"].as_array().unwrap(), &report["gaps"]);
    assert!(changes.len() == 1 && gaps[0].is_null(), "{report:#}");
    format!("{} {}", changes[0]["old"], changes[0]["new"])
}

#[test]
#[ignore = "needs git"]
fn the_old_side_has_its_own_imports_and_touches_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("my types/ä 'x'.def", types());
    sandbox.write("app/service.yaml", service(&["../my types/ä 'x'.def"]));
    sandbox.commit();
    sandbox.write("my types/ä 'x'.def", types().replace("80", "81"));
    let index = sandbox.bytes(".git/index");
    let run = diff(&sandbox, "HEAD app/service.yaml");
    assert_eq!(run.json()["changes"][0]["old_place"]["file"], "HEAD:my types/ä 'x'.def");
    assert_eq!(values(run), "80 81");
    assert_eq!(values(diff(&sandbox, "main app")), "80 81");
    for (folder, path) in [("app", "service.yaml".into()), ("..", sandbox.path("app"))] {
        let mut command = sandbox.command("diff --format json --rev :/Change");
        command.current_dir(sandbox.path(folder)).arg(path);
        assert_eq!(values(Sandbox::finish(&mut command, b"")), "80 81");
    }
    assert_eq!(sandbox.bytes(".git/index"), index);
}

#[test]
#[ignore = "needs git"]
fn the_config_and_the_folders_of_flags_come_from_the_revision() {
    let sandbox = Sandbox::new();
    sandbox.write("a/toscope.toml", "import-paths = ['old']");
    sandbox.write("a/old/types.yaml", types());
    sandbox.write("a/app/service.yaml", service(&["types.yaml"]));
    sandbox.write("b/service.yaml", service(&["https://example.org/types.yaml"]));
    sandbox.write("lib/types.yaml", types());
    sandbox.commit();
    fs::remove_dir_all(sandbox.path("a/old")).unwrap();
    sandbox.write("a/toscope.toml", "import-paths = ['new']");
    sandbox.write("a/new/types.yaml", types().replace("80", "81"));
    sandbox.write("lib/types.yaml", types().replace("80", "82"));
    assert_eq!(values(diff(&sandbox, "HEAD a/app/service.yaml")), "80 81");
    let mapped = "HEAD b/service.yaml --map-import https://example.org=lib";
    assert_eq!(values(diff(&sandbox, mapped)), "80 82");
}

#[test]
#[ignore = "needs git"]
fn an_archive_is_read_from_the_revision() {
    let sandbox = Sandbox::new();
    sandbox.write("src/main.yaml", SHOP);
    sandbox.run("pack src -o shop.csar").exits(0);
    sandbox.commit();
    sandbox.write("src/main.yaml", shop_with_port(1));
    sandbox.run("pack src -o shop.csar").exits(0);
    assert_eq!(diff(&sandbox, "HEAD shop.csar").changes(), [PORT]);
}

#[test]
#[ignore = "needs git"]
fn a_path_may_be_new_or_gone() {
    let sandbox = Sandbox::new();
    sandbox.write("gone/deep/main.yaml", SHOP);
    sandbox.commit();
    fs::rename(sandbox.path("gone"), sandbox.path("new")).unwrap();
    for (path, kind) in [("gone/deep/main.yaml", "removed"), ("gone", "removed"), ("new", "added")]
    {
        let changes = diff(&sandbox, &format!("HEAD {path}")).exits(0).changes();
        assert!(
            !changes.is_empty() && changes.iter().all(|it| it.starts_with(kind)),
            "{changes:?}"
        );
    }
    let picture = sandbox.run("diff --rev HEAD new --format svg").exits(0).stdout;
    assert!(picture.contains(r#"data-node="vm""#));
    assert!(diff(&sandbox, "HEAD never.yaml").exits(2).stderr.contains("neither now nor at"));
}

#[test]
#[ignore = "needs git"]
fn each_failure_names_its_cause() {
    let sandbox = Sandbox::new();
    let fails = |mut command: std::process::Command, cause: &str| {
        command.env("LC_ALL", "C").env("GIT_CEILING_DIRECTORIES", sandbox.path(".."));
        let run = Sandbox::finish(&mut command, b"").exits(2);
        assert!(run.stdout.is_empty() && run.stderr.contains(cause), "{}", run.stderr);
    };
    let against = |args: &str| sandbox.command(&format!("diff --rev {args}"));
    fails(against("HEAD shop.yaml"), "not a git repository");
    sandbox.commit();
    for revision in ["nothing", "--output=x", "HEAD:shop.yaml", "^HEAD"] {
        fails(against(&format!("{revision} shop.yaml")), &format!("has no commit `{revision}`"));
    }
    let mut without_git = against("HEAD shop.yaml");
    without_git.env("PATH", sandbox.path("none"));
    fails(without_git, "needs git");

    sandbox.write("shop.yaml", shop_with_port(1));
    sandbox.commit();
    sandbox.git("clone --quiet --no-local --depth 1 . shallow");
    fails(against("HEAD~1 shallow/shop.yaml"), "the clone is shallow");
    sandbox.git("config uploadpack.allowFilter true");
    sandbox.git("clone --quiet --no-local --filter blob:none . partial");
    fails(against("HEAD~1 partial/shop.yaml"), "`HEAD~1:shop.yaml`: the clone is partial");
}

#[test]
#[ignore = "needs git"]
fn line_endings_of_the_checkout_are_no_change_and_no_filter_runs() {
    let sandbox = Sandbox::new();
    let operation = "      interfaces: { Standard: { operations: { create: run.sh } } }\n";
    sandbox.write("shop.yaml", format!("{SHOP}{operation}"));
    sandbox.write("run.sh", "one\ntwo\n");
    sandbox.write(".gitattributes", "* filter=mark diff=mark\n");
    sandbox.commit();
    let programs = "[filter \"mark\"]\nsmudge = touch ran\nclean = touch ran\n\
        [diff \"mark\"]\ntextconv = touch ran\n[core]\nfsmonitor = touch ran\n";
    sandbox.write(".git/config", sandbox.read(".git/config") + programs);
    for name in ["shop.yaml", "run.sh"] {
        sandbox.write(name, sandbox.read(name).replace('\n', "\r\n"));
    }
    diff(&sandbox, "HEAD shop.yaml --exit-code").exits(0);
    diff(&sandbox, ":shop.yaml shop.yaml").exits(2);
    assert!(!sandbox.path("ran").exists());
    sandbox.write("run.sh", "three\n");
    diff(&sandbox, "HEAD shop.yaml --exit-code").exits(1);
}

#[cfg(unix)]
#[test]
#[ignore = "needs git"]
fn links_lead_where_they_did_and_what_is_outside_is_read_from_the_disk() {
    let sandbox = Sandbox::new();
    sandbox.write("outside.yaml", "tosca_definitions_version: tosca_simple_yaml_1_3\n");
    sandbox.write("repo/v1/types.yaml", types());
    sandbox.write("repo/v2/types.yaml", types().replace("80", "81"));
    sandbox.write("repo/service.yaml", service(&["current/types.yaml", "../outside.yaml"]));
    sandbox.link("repo/current", "v1");
    for step in ["init --quiet", "add --all", "commit --quiet --message First"] {
        sandbox.git(&format!("-C repo {step}"));
    }
    fs::remove_file(sandbox.path("repo/current")).unwrap();
    sandbox.link("repo/current", "v2");
    assert_eq!(values(diff(&sandbox, "HEAD repo/service.yaml")), "80 81");
    assert_eq!(values(diff(&sandbox, "HEAD repo/current/types.yaml")), "80 81");
}

#[test]
#[ignore = "needs git"]
fn a_submodule_is_read_at_the_commit_that_the_revision_names() {
    let sandbox = Sandbox::new();
    sandbox.write("vendor/types.yaml", types());
    sandbox.write("service.yaml", service(&["vendor/types.yaml"]));
    for step in ["init --quiet", "add --all", "commit --quiet --message First"] {
        sandbox.git(&format!("-C vendor {step}"));
    }
    sandbox.commit();
    sandbox.write("vendor/types.yaml", types().replace("80", "81"));
    sandbox.git("-C vendor commit --quiet --all --message Second");
    assert_eq!(values(diff(&sandbox, "HEAD service.yaml")), "80 81");
}
