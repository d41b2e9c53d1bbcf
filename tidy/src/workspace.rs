//! The crates of the workspace, as Cargo describes them.

use std::error::Error;
use std::path::PathBuf;
use std::process::Command;

use serde::Deserialize;

use crate::layers::Edge;
use crate::modules::ModuleTree;

#[derive(Deserialize)]
pub struct Workspace {
    workspace_root: PathBuf,
    packages: Vec<Package>,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    targets: Vec<Target>,
    dependencies: Vec<Dependency>,
}

#[derive(Deserialize)]
struct Target {
    kind: Vec<String>,
    src_path: PathBuf,
}

#[derive(Deserialize)]
struct Dependency {
    name: String,
    /// `dev`, `build`, or nothing for a normal dependency.
    kind: Option<String>,
}

impl Workspace {
    /// The workspace around the current directory.
    pub fn current() -> Result<Self, Box<dyn Error>> {
        let output =
            Command::new("cargo").args(["metadata", "--no-deps", "--format-version=1"]).output()?;
        if !output.status.success() {
            return Err(String::from_utf8_lossy(&output.stderr).into());
        }
        Ok(serde_json::from_slice(&output.stdout)?)
    }

    /// The modules of each library and binary. Files are named from the workspace's root.
    pub fn module_trees(&self) -> Result<Vec<ModuleTree>, Box<dyn Error>> {
        let read = |file: &str| std::fs::read_to_string(self.workspace_root.join(file)).ok();
        self.packages
            .iter()
            .flat_map(|package| &package.targets)
            .filter(|target| target.kind.iter().any(|kind| kind == "bin" || kind.ends_with("lib")))
            .map(|target| {
                let root = target.src_path.strip_prefix(&self.workspace_root)?;
                Ok(ModuleTree::load(&root.to_string_lossy().replace('\\', "/"), &read)?)
            })
            .collect()
    }

    /// The normal dependencies of members on other members.
    pub fn crate_edges(&self) -> Vec<Edge> {
        let is_member = |name: &str| self.packages.iter().any(|package| package.name == name);
        let mut edges = Vec::new();
        for package in &self.packages {
            for dependency in &package.dependencies {
                if dependency.kind.is_none() && is_member(&dependency.name) {
                    edges.push(Edge {
                        from: package.name.clone(),
                        to: dependency.name.clone(),
                        place: "Cargo.toml".to_owned(),
                    });
                }
            }
        }
        edges
    }
}
