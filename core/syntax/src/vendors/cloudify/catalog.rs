//! What blueprints import from a manager's catalog: plugins and other blueprints.

use std::cmp::Ordering;

use toscope_yaml::Node;

use super::dialects::{V1_3, V1_4, V1_5};
use crate::dialect::Dialect;

/// An import such as `plugin:NAME?version=>=1.2` or `blueprint:ID`.
#[derive(Clone, Copy)]
pub struct CatalogImport<'a> {
    /// With its colon.
    pub scheme: &'a str,
    pub name: &'a str,
    /// What it asks of the plugin's version.
    pub versions: Option<&'a str>,
}

impl<'a> CatalogImport<'a> {
    pub fn of(import: &'a str) -> Option<Self> {
        let scheme = ["plugin:", "blueprint:"].into_iter().find(|it| import.starts_with(it))?;
        let rest = &import[scheme.len()..];
        let (name, query) = rest.split_once('?').unwrap_or((rest, ""));
        let versions = query.split('&').find_map(|it| it.trim().strip_prefix("version="));
        Some(Self { scheme, name: name.trim(), versions: versions.map(str::trim) })
    }

    /// Whether `prefix` is all of a scheme, which an import map may lead to a folder.
    pub fn is_scheme(prefix: &str) -> bool {
        CatalogImport::of(prefix).is_some_and(|it| it.scheme == prefix)
    }

    pub fn is_plugin(&self) -> bool {
        self.scheme == "plugin:"
    }

    /// Those that its file may have for a blueprint of this version, the best first.
    pub fn file_names(&self, dialect: &Dialect) -> Vec<String> {
        if !self.is_plugin() {
            return vec!["blueprint.yaml".into()];
        }
        vec![format!("plugin_1_{}.yaml", dialect.release.min(V1_5.release)), "plugin.yaml".into()]
    }

    /// Whether `version` meets all of its bounds, which are written as for pip.
    pub fn accepts(&self, version: &str) -> bool {
        let numbers = |text: &str| -> Vec<u64> {
            text.trim().split('.').map_while(|it| it.parse().ok()).collect()
        };
        let own = numbers(version);
        self.versions.into_iter().flat_map(|it| it.split(',')).all(|bound| {
            let start = bound.find(|c: char| c.is_ascii_digit()).unwrap_or(bound.len());
            let (operator, wanted) = (bound[..start].trim(), numbers(&bound[start..]));
            let order = |length: usize| {
                let at = |all: &[u64], index: usize| all.get(index).copied().unwrap_or(0);
                let mut parts = (0..length).map(|it| at(&own, it).cmp(&at(&wanted, it)));
                parts.find(|it| it.is_ne()).unwrap_or(Ordering::Equal)
            };
            let whole = order(wanted.len().max(if bound.ends_with('*') { 0 } else { own.len() }));
            match operator {
                ">=" => whole.is_ge(),
                ">" => whole.is_gt(),
                "<=" => whole.is_le(),
                "<" => whole.is_lt(),
                "!=" => whole.is_ne(),
                "~=" => whole.is_ge() && order(wanted.len().saturating_sub(1)).is_eq(),
                _ => whole.is_eq(),
            }
        })
    }
}

/// The name and the version of each package that a plugin's file declares.
pub fn plugin_packages(root: &Node) -> impl Iterator<Item = (&str, Option<&str>)> {
    plugins(root).filter_map(|it| {
        Some((it.get("package_name")?.text()?, it.get("package_version").and_then(Node::text)))
    })
}

/// The version in which a plugin's file is read on its own. `None` for any other file.
pub fn plugin_dialect(file_name: &str, root: &Node) -> Option<&'static Dialect> {
    plugins(root).find(|it| it.get("executor").or(it.get("package_name")).is_some())?;
    Some(match file_name {
        "plugin_1_3.yaml" => &V1_3,
        "plugin_1_4.yaml" => &V1_4,
        _ => &V1_5,
    })
}

fn plugins(root: &Node) -> impl Iterator<Item = &Node> {
    let section = root.get("plugins").filter(|_| root.get("node_templates").is_none());
    section.and_then(Node::entries).unwrap_or_default().iter().map(|it| &it.value)
}
