//! Headless Neovim, set up by the recipe in the manual.

use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use crate::sandbox::{Sandbox, service, types};

#[test]
#[ignore = "needs Neovim"]
fn neovim_shows_fixes_completes_and_renames() {
    let (sandbox, here) = (Sandbox::new(), Path::new(env!("CARGO_MANIFEST_DIR")));
    let manual = fs::read_to_string(here.join("../docs/editors.md")).unwrap();
    let recipe = manual.split("```lua\n").nth(1).unwrap().split("```").next().unwrap();
    sandbox.write("init.lua", recipe);
    sandbox.write("w/toscope.toml", "");
    sandbox.write("w/types.yaml", types());
    sandbox.write("w/pod.yaml", "apiVersion: v1\nkind: [Pod\n");
    let main = service(&["types.yaml"]) + "      { description: é🙂, properties: { prot: 1 } }\n";
    let main = main.replace("      type: my.Web\n      {", "      { type: my.Web,");
    sandbox.write("w/main.yaml", main.replace('\n', "\r\n"));

    let binaries = Path::new(env!("CARGO_BIN_EXE_toscope")).parent().unwrap().to_owned();
    let path = [binaries]
        .into_iter()
        .chain(env::split_paths(&env::var_os("PATH").unwrap()).collect::<Vec<_>>());
    let mut neovim = Command::new("nvim");
    neovim.args(["--headless", "-n", "-i", "NONE", "-u", "../init.lua", "-l"]);
    neovim.arg(here.join("tests/cli/lsp/neovim.lua")).current_dir(sandbox.path("w"));
    neovim.env("PATH", env::join_paths(path).unwrap()).env("XDG_STATE_HOME", sandbox.path("state"));
    neovim.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    Sandbox::finish(&mut neovim, b"").exits(0);

    let expected = main.replace("prot", "socket")
        + "    db:\n      type: DBMS\n      properties:\n        port: 1\n";
    assert_eq!(sandbox.read("w/main.yaml"), expected.replace('\n', "\r\n"));
    assert_eq!(sandbox.read("w/types.yaml"), types().replace("port", "socket"));
}
