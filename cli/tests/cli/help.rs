//! `--help` and `--version`.

use crate::sandbox::{SERVER, SHOP, Sandbox};

#[test]
fn every_example_in_the_help_that_needs_no_git_runs() {
    let sandbox = Sandbox::new();
    sandbox.write("service.yaml", format!("{SHOP}  inputs: {{ cpus: {{ type: integer }} }}\n"));
    sandbox.write(".gitignore", "typo.yaml");
    sandbox.write("nodetypes/none.yaml", "");
    sandbox.write("shop/service.yaml", SHOP);
    sandbox.write("old.yaml", SERVER);
    for command in ["", "validate", "graph", "render", "doc", "diff", "upgrade", "edit", "pack"] {
        let help = sandbox.run(&format!("{command} --help")).exits(0).stdout;
        let examples: Vec<_> =
            help.lines().filter_map(|it| it.strip_prefix("  toscope ")).collect();
        assert!(examples.len() >= 3 && help.contains("Exit status:"), "{help}");
        for example in examples.into_iter().filter(|it| !it.contains("--rev")) {
            sandbox.run(example).exits(0);
        }
    }
}

#[test]
fn the_version_is_that_of_the_package() {
    let printed = Sandbox::new().run("--version").exits(0).stdout;
    assert_eq!(printed, format!("toscope {}\n", env!("CARGO_PKG_VERSION")));
}
