//! A folder with templates, in which the binary runs.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub const SHOP: &str = "\
tosca_definitions_version: tosca_simple_yaml_1_3
topology_template:
  node_templates:
    vm:
      type: tosca.nodes.Compute
      capabilities:
        host:
          properties:
            num_cpus: 2
      requirements:
        - local_storage:
            node: data
            relationship:
              type: tosca.relationships.AttachesTo
              properties:
                location: /data
        - local_storage:
            node: logs
            relationship:
              type: tosca.relationships.AttachesTo
              properties:
                location: /logs
    postgres:
      type: tosca.nodes.DBMS
      properties:
        port: 5432 # keep in step with the firewall
      requirements:
        - host: vm
    data:
      type: tosca.nodes.Storage.BlockStorage
      properties: { name: data, size: 10 GB }
    logs:
      type: tosca.nodes.Storage.BlockStorage
      properties: { name: logs, size: 1 GB }
";

pub const SERVER: &str = "\
tosca_definitions_version: tosca_simple_yaml_1_3
topology_template:
  node_templates:
    vm: { type: tosca.nodes.Compute }
";

/// The change from [`SHOP`] to [`shop_with_port`].
pub const PORT: &str = "changed nodes/postgres/properties/port";

pub fn shop_with_port(port: u16) -> String {
    SHOP.replace("5432", &port.to_string())
}

/// Has one node, whose type it does not define.
pub fn service(imports: &[&str]) -> String {
    let topology = "topology_template:\n  node_templates:\n    web:\n      type: my.Web";
    format!("tosca_definitions_version: tosca_simple_yaml_1_3\nimports: {imports:?}\n{topology}\n")
}

/// Defines the type that [`service`] needs.
pub fn types() -> String {
    "\
tosca_definitions_version: tosca_simple_yaml_1_3
node_types:
  my.Web:
    derived_from: tosca.nodes.Root
    properties:
      port: { type: integer, default: 80 }
"
    .into()
}

/// The same with one `unknown-type`, which shows that the file was read, and under what name.
/// It lies in the type that is used, so it is listed for a library too.
pub fn faulty_types() -> String {
    types().replace("type: integer", "type: Nothing")
}

/// Holds `shop.yaml`, which is valid, and `typo.yaml`, which has one error.
pub struct Sandbox(TempDir);

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        let sandbox = Self(TempDir::new().unwrap());
        sandbox.write("shop.yaml", SHOP);
        sandbox.write("typo.yaml", SHOP.replace("port: 5432", "prot: 5432"));
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    #[cfg(unix)]
    pub fn link(&self, name: &str, target: &str) {
        std::os::unix::fs::symlink(target, self.path(name)).unwrap();
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The arguments are split at spaces.
    pub fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_toscope"));
        command.args(args.split_whitespace()).current_dir(self.0.path()).env("no_proxy", "*");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, args: &str) -> Run {
        self.pipe("", args)
    }

    pub fn pipe(&self, input: impl AsRef<[u8]>, args: &str) -> Run {
        Self::finish(&mut self.command(args), input.as_ref())
    }

    /// Runs git, with none of the user's settings. The arguments are split at spaces.
    #[track_caller]
    pub fn git(&self, args: &str) -> String {
        self.pipe_to_git("", args)
    }

    #[track_caller]
    pub fn pipe_to_git(&self, input: &str, args: &str) -> String {
        let mut git = Command::new("git");
        git.args(["-c", "user.name=Test", "-c", "user.email=test@example.org"]);
        git.args(args.split_whitespace()).current_dir(self.0.path());
        git.env_clear().envs(std::env::var_os("PATH").map(|it| ("PATH", it)));
        git.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        Self::finish(git.env("GIT_CONFIG_NOSYSTEM", "1"), input.as_bytes()).exits(0).stdout
    }

    /// Commits all files to the branch `main`.
    pub fn commit(&self) {
        self.git("init --quiet --initial-branch main");
        self.git("add --all");
        self.git("commit --quiet --message Change");
    }

    /// Validates, for [`Run::problems`].
    pub fn check(&self, args: &str) -> Run {
        self.run(&format!("validate --format json {args}"))
    }

    pub fn finish(command: &mut Command, input: &[u8]) -> Run {
        let mut child = command.spawn().unwrap();
        child.stdin.take().unwrap().write_all(input).unwrap();
        let output = child.wait_with_output().unwrap();
        Run {
            status: output.status.code().unwrap(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Run {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }

    /// Of a diff: the kind and the path of each.
    #[track_caller]
    pub fn changes(&self) -> Vec<String> {
        let line = |it: &Value| {
            let path = it["path"].as_array().unwrap().iter().map(|it| it.as_str().unwrap());
            format!("{} {}", it["kind"].as_str().unwrap(), Vec::from_iter(path).join("/"))
        };
        self.json()["changes"].as_array().unwrap().iter().map(line).collect()
    }

    /// The file and the code of each.
    #[track_caller]
    pub fn problems(&self) -> Vec<String> {
        self.listed(|_| true)
    }

    #[track_caller]
    pub fn errors(&self) -> Vec<String> {
        self.listed(|problem| problem["severity"] == "error")
    }

    #[track_caller]
    fn listed(&self, wanted: fn(&&Value) -> bool) -> Vec<String> {
        let line = |it: &Value| ["file", "code"].map(|key| it[key].as_str().unwrap()).join(" ");
        self.json()["diagnostics"].as_array().unwrap().iter().filter(wanted).map(line).collect()
    }
}
