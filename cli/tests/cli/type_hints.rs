//! The hint that names the folder which would supply an unknown type.

use crate::sandbox::{Sandbox, service, types};

fn hints(sandbox: &Sandbox, args: &str) -> String {
    sandbox.check(args).exits(1).json()["diagnostics"][0]["hints"].to_string()
}

#[test]
fn the_folder_that_is_named_supplies_the_type_and_those_that_it_needs() {
    let sandbox = Sandbox::new();
    sandbox.write("repo/sites/north/service.yaml", service(&[]));
    sandbox.write("repo/nodetypes/web/types.yaml", types());
    let file = "repo/sites/north/service.yaml";
    let hint = "`repo/nodetypes/web/types.yaml` defines it; add `--import-path repo/nodetypes`";
    assert!(hints(&sandbox, file).contains(hint), "{}", hints(&sandbox, file));
    sandbox.check(&format!("{file} --import-path repo/nodetypes")).exits(0);

    sandbox.write("repo/nodetypes/web/types.yaml", types().replace("tosca.nodes.Root", "my.Base"));
    sandbox.write("repo/base/types.yaml", types().replace("my.Web", "my.Base"));
    assert!(hints(&sandbox, file).contains("`--import-path repo`"), "{}", hints(&sandbox, file));
    sandbox.check(&format!("{file} --import-path repo")).exits(0);
}

#[test]
fn the_working_folder_is_a_dot() {
    let sandbox = Sandbox::new();
    sandbox.write("service.yaml", service(&[]));
    sandbox.write("types.yaml", types());
    assert!(
        hints(&sandbox, "service.yaml").contains("`types.yaml` defines it; add `--import-path .`")
    );
}

#[test]
fn the_search_ends_at_the_root_of_the_repository() {
    let sandbox = Sandbox::new();
    sandbox.write("repo/.git/HEAD", "");
    sandbox.write("repo/service.yaml", service(&[]));
    sandbox.write("types.yaml", types());
    assert!(!hints(&sandbox, "repo/service.yaml").contains("--import-path"));
}
