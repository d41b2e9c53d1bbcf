//! Finds the shapes of a scene by key, by selection and by name.

use std::collections::HashMap;
use std::sync::Arc;

use toscope_base::ItemPath;
use toscope_diagram::{Scene, ViewOptions};

/// Names a shape in terms that outlast an edit.
pub type Key = Arc<str>;

#[derive(Debug, Default)]
pub(super) struct Index {
    pub options: ViewOptions,
    pub keys: Vec<Key>,
    pub by_key: HashMap<Key, usize>,
    pub by_id: HashMap<ItemPath, usize>,
    /// The box of each name, those that a collapsed host hides included.
    pub templates: HashMap<String, usize>,
}

impl Index {
    pub fn new(scene: &Scene, options: ViewOptions) -> Self {
        let mut index = Self { options, ..Self::default() };
        for (at, node) in scene.nodes.iter().enumerate() {
            index.add(&["node", &node.name], node.id.as_slice());
            let names = node.hidden_nodes.iter().chain([&node.name]);
            index.templates.extend(names.map(|name| (name.clone(), at)));
        }
        for edge in &scene.edges {
            let target = edge.target.as_deref().unwrap_or_default();
            index.add(&["edge", &edge.source, target, &edge.label.text], &edge.relationships);
        }
        for overlay in &scene.overlays {
            index.add(&["overlay", &overlay.name], std::slice::from_ref(&overlay.id));
        }
        index
    }

    fn add(&mut self, names: &[&str], ids: &[ItemPath]) {
        let at = self.keys.len();
        let mut key = names.join(" ");
        while self.by_key.contains_key(&*key) {
            key = format!("{key} {at}");
        }
        let key = Key::from(key);
        self.by_key.insert(key.clone(), at);
        self.keys.push(key);
        for id in ids {
            self.by_id.entry(id.clone()).or_insert(at);
        }
    }
}
