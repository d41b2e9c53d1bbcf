//! `toscope.toml`: where it is found, and what it can reach.

use crate::archives::zipped;
use crate::sandbox::{Sandbox, service, types};

const OFF: &str = "[rules]\nunknown-property = 'off'\n";
const MAP: &str = "[import-map]\n'https://types.example' = 'copy'\n";

#[test]
fn it_is_found_upward_for_every_command_and_for_standard_input() {
    let sandbox = Sandbox::new();
    sandbox.write("repo/toscope.toml", "import-paths = ['lib']");
    sandbox.write("repo/lib/web.yaml", types());
    sandbox.write("repo/apps/a/main.yaml", service(&[]));
    for command in ["validate", "graph", "render"] {
        sandbox.run(&format!("{command} repo/apps/a/main.yaml")).exits(0);
    }
    let mut from_below = sandbox.command("validate -");
    from_below.current_dir(sandbox.path("repo/apps"));
    Sandbox::finish(&mut from_below, service(&[]).as_bytes()).exits(0);
    sandbox.pipe(service(&[]), "validate -").exits(1);
}

#[test]
fn each_path_has_its_own_and_its_mistakes_are_named_from_the_working_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("a/toscope.toml", format!("import-paths = ['gone']\n{OFF}"));
    sandbox.write("a/b/typo.yaml", sandbox.read("typo.yaml"));
    assert_eq!(
        sandbox.check("a/b/typo.yaml typo.yaml").exits(1).problems(),
        ["a/toscope.toml invalid-config", "typo.yaml unknown-property"]
    );
    let mut from_below = sandbox.command("validate --format json typo.yaml");
    let run = Sandbox::finish(from_below.current_dir(sandbox.path("a/b")), b"");
    assert_eq!(run.problems(), ["../toscope.toml invalid-config"]);
}

#[test]
fn in_a_folder_each_template_has_the_nearest() {
    let sandbox = Sandbox::new();
    sandbox.write("toscope.toml", "exclude = ['attic', 'typo.yaml']\nlibrary = []");
    sandbox.write("lax/toscope.toml", format!("import-paths = ['.types']\n{OFF}"));
    sandbox.write("lax/.types/web.yaml", types());
    sandbox.write("lax/main.yaml", service(&[]));
    for folder in ["attic", "lax", "strict"] {
        sandbox.write(&format!("{folder}/typo.yaml"), sandbox.read("typo.yaml"));
    }
    let mut found = sandbox.check("").exits(1).problems();
    found.sort();
    assert_eq!(found, ["strict/typo.yaml unknown-property", "toscope.toml invalid-config"]);
    assert_eq!(sandbox.check("lax").problems(), [""; 0]);
}

#[test]
fn flags_win() {
    let sandbox = Sandbox::new();
    let needy = types().replace(", default: 80", "");
    sandbox.write("toscope.toml", format!("import-paths = ['copy']\n{MAP}"));
    sandbox.write("copy/web.yaml", needy);
    sandbox.write("other/web.yaml", types());
    for (imports, flag) in [
        (&["https://types.example/web.yaml"][..], "--map-import https://types.example=other"),
        (&["web.yaml"], "--import-path other"),
        (&[], "--import-path other"),
    ] {
        sandbox.write("main.yaml", service(imports));
        assert_eq!(sandbox.check("main.yaml").errors(), ["main.yaml missing-property"]);
        sandbox.check(&format!("main.yaml {flag}")).exits(0);
    }
}

#[test]
fn one_inside_a_packed_archive_is_not_read() {
    let sandbox = Sandbox::new();
    let metadata = "metadata: { template_name: shop, template_version: '1.0' }\n";
    let main = sandbox.read("typo.yaml") + metadata;
    sandbox.write("a.csar", zipped(&[("main.yaml", &main), ("toscope.toml", OFF)]));
    assert_eq!(
        sandbox.check("a.csar").exits(1).problems(),
        ["a.csar invalid-config", "a.csar/main.yaml unknown-property"]
    );
    sandbox.write("toscope.toml", OFF);
    sandbox.check("a.csar").exits(0);
}

#[cfg(unix)]
#[test]
fn no_link_leads_it_out_of_its_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("outside/web.yaml", types());
    sandbox.write("repo/copy/.keep", "");
    sandbox.link("repo/out", "../outside");
    sandbox.link("repo/copy/web.yaml", "../../outside/web.yaml");
    sandbox.link("repo/copy/deep", "../../outside");
    for (config, imports, code) in [
        ("import-paths = ['out']", &[][..], "unknown-type"),
        ("import-paths = ['copy']", &[], "unknown-type"),
        ("import-paths = ['copy']", &["web.yaml"], "missing-import"),
        ("import-paths = ['copy']", &["deep/web.yaml"], "missing-import"),
        (MAP, &["https://types.example/web.yaml"], "import-not-loaded"),
        (MAP, &["https://types.example/deep/web.yaml"], "import-not-loaded"),
    ] {
        sandbox.write("repo/toscope.toml", config);
        sandbox.write("repo/main.yaml", service(imports));
        let errors = sandbox.check("repo/main.yaml").errors();
        assert_eq!(errors[0], format!("repo/main.yaml {code}"), "{config}");
        assert_eq!(errors.len(), 1 + usize::from(config.contains("'out'")), "{config}");
    }

    sandbox.write("linked/main.yaml", types());
    sandbox.link("linked/toscope.toml", "../outside/web.yaml");
    let run = sandbox.run("validate linked/main.yaml").exits(2);
    assert!(run.stderr.contains("leads out of its folder"), "{run:?}");
}

#[cfg(unix)]
#[test]
fn a_link_within_its_folder_is_followed() {
    let sandbox = Sandbox::new();
    sandbox.write("v2/web.yaml", types());
    sandbox.link("copy", "v2");
    sandbox.write("toscope.toml", format!("import-paths = ['copy']\n{MAP}"));
    for imports in [&[][..], &["web.yaml"], &["https://types.example/web.yaml"]] {
        sandbox.write("main.yaml", service(imports));
        assert_eq!(sandbox.check("main.yaml").problems(), [""; 0], "{imports:?}");
    }
}
