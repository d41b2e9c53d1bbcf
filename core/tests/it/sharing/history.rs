//! After any changes and any earlier analyses, a workspace answers as a new one does.

use std::collections::{BTreeMap, BTreeSet};

use toscope_core::{Supply, Workspace};

use super::transcript::transcript;
use crate::support::dice::{Dice, rolls};

const TEMPLATES: [&str; 3] = ["a/one.yaml", "a/two.yaml", "b/three.yaml"];
const LIBRARY: [&str; 7] = [
    "lib/index.yaml",
    "lib/x.yaml",
    "lib/y.yaml",
    "more/z.yaml",
    "a/beside.yaml",
    "b/beside.yaml",
    "https://h.example/far.yaml",
];
const IMPORTS: [&str; 12] = [
    "../lib/x.yaml",
    "../lib/y.yaml",
    "z.yaml",
    "beside.yaml",
    "/beside.yaml",
    "https://h.example/far.yaml",
    "../a/one.yaml",
    "'acme:1.0'",
    "{ profile: acme }",
    "{ FILE: ../lib/y.yaml, PREFIX: p }",
    "{ FILE: far.yaml, repository: store }",
    "urn:acme",
];
const NAMES: [&str; 8] =
    ["Anvil", "Anvyl", "Bellows", "Chisel", "Drill", "Easel", "tosca.nodes.Compute", "'p:Chisel'"];
const BODIES: [&str; 7] = [
    "",
    "properties: { size: { type: integer, default: big } }",
    "properties: { size: { type: string, required: false, constraints: [pattern: '('] } }",
    "capabilities: { port: tosca.capabilities.Endpoint }",
    "requirements: [peer: { node: Anvil, capability: tosca.capabilities.Endpoint }]",
    "artifacts: { image: { type: tosca.artifacts.File, file: a, repository: store } }",
    "proprties: {}",
];
const EXTRAS: [&str; 8] = [
    "metadata: { parents: [two.yaml] }",
    "repositories: { store: { url: 'https://h.example/' } }",
    "repositories: { store: { url: ../lib } }",
    "metadata: { template_name: acme, template_version: '1.0' }",
    "profile: acme",
    "namespace: urn:acme",
    "description: yes # toscope: ignore[unknown-type]",
    "broken: [",
];
const CONFIGS: [&str; 5] = [
    "",
    "import-paths = ['more']",
    "libraries = ['lib/**']",
    "[import-map]\n'https://h.example/far.yaml' = 'lib/y.yaml'",
    "[rules]\nunknown-type = 'warning'",
];

#[test]
fn a_used_workspace_answers_as_a_new_one_does() {
    let (mut sharing, mut apart) = (0, 0);
    for seed in 0..15 {
        let rolls = rolls(seed);
        let mut session = Session::new(Dice(&rolls), seed % 3 == 2);
        for round in 0..30 {
            session.change();
            let is_template = !session.dice.one_in(8);
            let entry = session.dice.pick(if is_template { &TEMPLATES } else { &LIBRARY[..3] });
            match session.compare(entry, &format!("seed {seed}, round {round}")) {
                true => sharing += 1,
                false => apart += 1,
            }
        }
    }
    assert!(sharing > 60 && apart > 30, "{sharing} share their imports, and {apart} do not");
}

struct Session<'a> {
    dice: Dice<'a>,
    is_2_0: bool,
    workspace: Workspace,
    /// What the workspace has been told.
    files: BTreeMap<String, String>,
    import_paths: Vec<&'static str>,
    checked: Vec<String>,
    /// What the host answers.
    host: BTreeMap<&'static str, Supply>,
}

impl<'a> Session<'a> {
    fn new(dice: Dice<'a>, is_2_0: bool) -> Self {
        let (workspace, files, import_paths, checked, host) = Default::default();
        let mut session = Self { dice, is_2_0, workspace, files, import_paths, checked, host };
        TEMPLATES.iter().chain(&LIBRARY[..4]).for_each(|path| session.rewrite(path));
        session
    }

    fn change(&mut self) {
        let (template, library) = (self.dice.pick(&TEMPLATES), self.dice.pick(&LIBRARY));
        match self.dice.below(16) {
            0..=4 => self.rewrite(template),
            5 | 6 => self.rewrite(library),
            7 => {
                self.files.remove(library);
                self.workspace.remove_file(library);
            }
            8 | 9 => {
                let answers = [
                    Supply::Bytes(self.text(library).into()),
                    Supply::Absent,
                    Supply::Failed("it is locked".into()),
                    Supply::SameAs("lib/x.yaml".into()),
                ];
                self.host.insert(library, self.dice.pick(&answers));
            }
            10 => {
                let config = self.dice.pick(&CONFIGS);
                self.set("toscope.toml", config.into());
            }
            11 => {
                let folder = self.dice.pick(&["lib", "more", "a"]);
                self.import_paths.push(folder);
                self.workspace.add_import_path(folder);
            }
            12 => {
                self.checked = vec![self.dice.pick(&["", "a", "lib"]).to_owned()];
                self.workspace.as_mut().set_checked(&self.checked);
            }
            _ => {}
        }
    }

    fn rewrite(&mut self, path: &str) {
        let text = self.text(path);
        self.set(path, text);
    }

    fn set(&mut self, path: &str, text: String) {
        self.workspace.set_file(path, text.clone());
        self.files.insert(path.into(), text);
    }

    fn text(&mut self, path: &str) -> String {
        let (dice, is_template) = (&mut self.dice, TEMPLATES.contains(&path));
        let mut imports = Vec::from_iter(is_template.then_some("../lib/index.yaml"));
        let more = if is_template { usize::from(dice.one_in(4)) } else { dice.below(3) };
        imports.extend((0..more).map(|_| dice.pick(&IMPORTS)));
        let mut text = format!("imports: [{}]\nnode_types:\n", imports.join(", "));
        let names: BTreeSet<_> = (0..=dice.below(2)).map(|_| dice.pick(&NAMES[..7])).collect();
        for (index, name) in names.into_iter().enumerate() {
            let own = format!("Own{index}");
            let name = if is_template && !dice.one_in(4) { &own } else { name };
            let (parent, body) = (dice.pick(&NAMES), dice.pick(&BODIES));
            text += &format!("  {name}: {{ derived_from: {parent}, {body} }}\n");
        }
        if is_template {
            let node = format!("{{ type: {}, properties: {{ size: x }} }}", dice.pick(&NAMES));
            text += &format!("TOPOLOGY: {{ node_templates: {{ node: {node} }} }}\n");
        }
        text += if dice.one_in(2) { dice.pick(&EXTRAS) } else { "" };
        let [version, topology, file, prefix] = match self.is_2_0 {
            true => ["tosca_2_0", "service_template", "url", "namespace"],
            false => ["tosca_simple_yaml_1_3", "topology_template", "file", "namespace_prefix"],
        };
        let text =
            text.replace("TOPOLOGY", topology).replace("FILE", file).replace("PREFIX", prefix);
        format!("tosca_definitions_version: {version}\n{text}\n")
    }

    /// Gives whether the analysis shares the types of its imports.
    fn compare(&mut self, entry: &str, moment: &str) -> bool {
        if !self.files.contains_key(entry) {
            self.rewrite(entry);
        }
        let mut new = Workspace::new();
        new.as_mut().set_checked(&self.checked);
        self.import_paths.iter().for_each(|folder| new.add_import_path(folder));
        self.files.iter().for_each(|(path, text)| _ = new.set_file(path, text.clone()));
        let [expected, found] = [&mut new, &mut self.workspace].map(|workspace| {
            let mut asked = BTreeSet::new();
            let analysis = workspace.analyze_with(entry, &mut |path| {
                asked.insert(path.to_owned());
                self.host.get(path).cloned().unwrap_or(Supply::Absent)
            });
            (transcript(&analysis), asked, analysis.as_ref().types.shares_imports())
        });
        assert_eq!(found, expected, "{moment}: {entry} of {:#?}", self.files);
        for path in found.1 {
            if let Some(Supply::Bytes(bytes)) = self.host.get(path.as_str()) {
                self.files.insert(path, String::from_utf8(bytes.clone()).unwrap());
            }
        }
        found.2
    }
}
