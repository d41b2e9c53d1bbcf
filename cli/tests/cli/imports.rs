//! Imports from the disk, `--import-path` and `--map-import`.

use crate::sandbox::{Sandbox, faulty_types, service, types};

#[test]
fn imports_start_from_their_file_and_are_named_as_the_path_is() {
    let sandbox = Sandbox::new();
    sandbox.write("app/defs/main.yaml", service(&["../types/all.yaml"]));
    sandbox.write("app/types/all.yaml", "imports: [web.yaml, ../defs/main.yaml]");
    sandbox.write("app/types/web.yaml", faulty_types());
    let absolute = sandbox.path("app").display().to_string();
    for app in ["app", "./app", "app/defs/..", &absolute] {
        let mut command = sandbox.command("validate --format json");
        let run = Sandbox::finish(command.arg(format!("{app}/defs/main.yaml")), b"");
        assert_eq!(run.errors(), [format!("{app}/types/web.yaml unknown-type")]);
    }
    let mut command = sandbox.command("validate main.yaml --format json");
    let run = Sandbox::finish(command.current_dir(sandbox.path("app/defs")), b"");
    assert_eq!(run.errors(), ["../types/web.yaml unknown-type"]);
}

#[test]
fn imports_of_standard_input_start_from_the_working_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("lib/web.yaml", types());
    let graph = sandbox.pipe(service(&["lib/web.yaml"]), "graph -").exits(0).json();
    assert_eq!(graph["nodes"][0]["properties"]["port"], 80);
}

#[test]
fn a_missing_import_is_one_error_that_suggests_the_file_beside_it() {
    let sandbox = Sandbox::new();
    sandbox.write("lib/webs.yaml", types());
    sandbox.write("main.yaml", service(&["lib/wbes.yaml"]));
    let run = sandbox.check("main.yaml").exits(1);
    assert_eq!(run.problems(), ["main.yaml missing-import"]);
    assert!(run.stdout.contains("did you mean `lib/webs.yaml`?"), "{run:?}");
}

#[test]
fn a_problem_in_a_shared_import_is_listed_once() {
    let sandbox = Sandbox::new();
    sandbox.write("web.yaml", faulty_types());
    sandbox.write("a.yaml", service(&["web.yaml"]));
    sandbox.write("b/b.yaml", service(&["../web.yaml"]));
    let run = sandbox.check("a.yaml b/b.yaml ./web.yaml").exits(1);
    assert_eq!(run.problems(), ["web.yaml unknown-type"]);
}

#[test]
fn an_import_past_the_limit_is_an_error() {
    let sandbox = Sandbox::new();
    std::fs::File::create(sandbox.path("web.yaml")).unwrap().set_len(1 << 30).unwrap();
    sandbox.write("main.yaml", service(&["web.yaml"]));
    assert_eq!(sandbox.check("main.yaml").exits(1).problems(), ["web.yaml limit-exceeded"]);
}

#[test]
fn the_import_path_supplies_files_and_types_to_every_command() {
    let sandbox = Sandbox::new();
    sandbox.write("lib/deep/Web.tosca", types());
    sandbox.write("lib/unused.yaml", "not: [yaml");
    sandbox.write("other/none.txt", "");
    for imports in [&[][..], &["deep/Web.tosca"]] {
        sandbox.write("main.yaml", service(imports));
        sandbox.check("main.yaml").exits(1);
        for command in ["validate", "graph", "render"] {
            sandbox
                .run(&format!("{command} main.yaml --import-path other --import-path lib"))
                .exits(0);
        }
        let run = sandbox.run("edit main.yaml set web port high --import-path lib").exits(0);
        assert!(run.stderr.contains("integer"), "{run:?}");
    }
}

#[test]
fn a_template_inside_the_import_path_is_loaded_once() {
    let sandbox = Sandbox::new();
    sandbox.write("lib/web.yaml", faulty_types());
    sandbox.write("lib/app/main.yaml", service(&[]));
    for folder in [sandbox.path("lib"), "..".into(), "../app/..".into()] {
        let mut command = sandbox.command("validate main.yaml ../web.yaml --format json");
        command.arg("--import-path").arg(folder).current_dir(sandbox.path("lib/app"));
        assert_eq!(Sandbox::finish(&mut command, b"").problems().len(), 1);
    }
}

#[test]
fn a_url_is_not_loaded_unless_it_is_mapped() {
    let sandbox = Sandbox::new();
    sandbox.write("main.yaml", service(&["https://types.example/v1/my%20web/all.yaml"]));
    let run = sandbox.check("main.yaml --map-import https://types.example/v=.").exits(1);
    assert_eq!(run.problems(), ["main.yaml import-not-loaded"]);
    assert!(run.stdout.contains("`--fetch`") && run.stdout.contains("`--map-import"), "{run:?}");

    sandbox.write("copy/my web/all.yaml", "imports: [../web.yaml]");
    sandbox.write("copy/web.yaml", faulty_types());
    let short = "--map-import https://types.example=.";
    let long = "--map-import https://types.example/v1/=copy";
    for options in [format!("{short} {long}"), format!("{long} {short}")] {
        let run = sandbox.check(&format!("main.yaml {options}"));
        assert_eq!(run.errors(), ["copy/web.yaml unknown-type"]);
    }
    let run = sandbox.check(&format!("main.yaml {short}")).exits(1);
    assert!(run.stdout.contains("there is no `./v1/my web/all.yaml`"), "{run:?}");
}

#[test]
fn an_import_by_name_and_version_is_pointed_to_the_import_path() {
    let sandbox = Sandbox::new();
    sandbox.write("main.yaml", service(&["web:1.0"]));
    let run = sandbox.check("main.yaml").exits(1);
    assert_eq!(run.problems(), ["main.yaml import-not-loaded"]);
    assert!(run.stdout.contains("`--import-path DIR`"), "{run:?}");
}

#[test]
fn escapes_in_a_path_are_decoded_unless_the_file_has_them_in_its_name() {
    for name in ["my web.yaml", "my%20web.yaml"] {
        let sandbox = Sandbox::new();
        sandbox.write("main.yaml", service(&["my%20web.yaml"]));
        sandbox.write(name, faulty_types());
        assert_eq!(sandbox.check("main.yaml").problems(), [format!("{name} unknown-type")]);
    }
}

#[test]
fn a_mapped_url_never_leaves_its_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("web.yaml", faulty_types());
    sandbox.write(
        "copy/local.yaml",
        format!("imports: ['file://{}']", sandbox.path("web.yaml").display()),
    );
    #[cfg(unix)]
    sandbox.link("copy/link.yaml", "../web.yaml");
    for path in ["../web.yaml", "%2e%2e/web.yaml", "..%2Fweb.yaml", "link.yaml", "local.yaml"] {
        sandbox.write("main.yaml", service(&[&format!("https://types.example/v1/{path}")]));
        let run = sandbox.check("main.yaml --map-import https://types.example/v1=copy").exits(1);
        assert!(run.stdout.contains("import-not-loaded"), "{run:?}");
    }
}

#[cfg(unix)]
mod unix {
    use super::*;

    #[test]
    fn an_import_that_is_no_regular_file_is_not_opened() {
        let sandbox = Sandbox::new();
        let mut mkfifo = std::process::Command::new("mkfifo");
        assert!(mkfifo.arg(sandbox.path("pipe.yaml")).status().unwrap().success());
        sandbox.write("folder.yaml/a", "");
        for import in ["pipe.yaml", "/dev/zero", "folder.yaml"] {
            sandbox.write("main.yaml", service(&[import]));
            let run = sandbox.check("main.yaml --import-path .").exits(1);
            assert_eq!(run.problems(), ["main.yaml missing-import"]);
            assert!(run.stdout.contains("cannot be read"), "{run:?}");
        }
    }

    #[test]
    fn dots_lead_up_from_where_a_linked_folder_really_is() {
        let sandbox = Sandbox::new();
        sandbox.write("real/app/main.yaml", service(&["../web.yaml"]));
        sandbox.write("real/web.yaml", faulty_types());
        sandbox.write("web.yaml", types());
        sandbox.link("link", "real/app");
        assert_eq!(sandbox.check("link/main.yaml").problems(), ["real/web.yaml unknown-type"]);
        assert_eq!(sandbox.check("link/../web.yaml").problems(), ["link/../web.yaml unknown-type"]);
    }

    #[test]
    fn a_file_with_several_paths_is_loaded_once() {
        let sandbox = Sandbox::new();
        sandbox.write("lib/web.yaml", faulty_types());
        sandbox.link("again", ".");
        sandbox.link("alias.yaml", "lib/web.yaml");
        let absolute = sandbox.path("lib/web.yaml").display().to_string();
        let paths =
            ["lib/web.yaml", "again/lib/web.yaml", "alias.yaml", &absolute, "again/main.yaml"];
        sandbox.write("main.yaml", service(&paths));
        assert_eq!(sandbox.check("main.yaml").problems(), ["lib/web.yaml unknown-type"]);
    }

    #[test]
    fn the_import_path_follows_links_but_not_in_circles() {
        let sandbox = Sandbox::new();
        sandbox.write("store/web.yaml", faulty_types());
        sandbox.write("lib/main.yaml", service(&[]));
        sandbox.link("lib/vendor", "../store");
        sandbox.link("lib/itself", ".");
        sandbox.link("lib/broken.yaml", "gone.yaml");
        sandbox.link("store/back", "../lib");
        let run = sandbox.check("lib/main.yaml --import-path lib");
        assert_eq!(run.problems(), ["lib/vendor/web.yaml unknown-type"]);
    }
}

#[test]
fn a_profile_is_found_beside_its_importer_or_on_the_import_path() {
    let sandbox = Sandbox::new();
    let version = "tosca_definitions_version: tosca_2_0\n";
    let user = format!(
        "{version}imports: [profile: org.port]\nnode_types: {{ A: {{ derived_from: B }} }}"
    );
    sandbox
        .write("lib/types.yaml", format!("{version}profile: org.port\nnode_types: {{ B: {{}} }}"));
    sandbox.write("lib/near.yaml", &user);
    sandbox.write("app/far.yaml", &user);
    sandbox.check("lib/near.yaml").exits(0);
    sandbox.check("app/far.yaml --import-path lib").exits(0);
    assert_eq!(sandbox.check("app/far.yaml").problems(), ["app/far.yaml missing-import"]);
}
