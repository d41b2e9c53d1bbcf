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
    /// Several, where a substitute is drawn twice or a bus wraps.
    pub by_id: HashMap<ItemPath, Vec<usize>>,
    /// The box of each node's key, those that a collapsed host hides included.
    pub templates: HashMap<String, usize>,
    /// The collapsed hosts that hide each node of a substitute.
    pub hiding: HashMap<ItemPath, Vec<usize>>,
}

impl Index {
    pub fn new(scene: &Scene, options: ViewOptions) -> Self {
        let mut index = Self { options, ..Self::default() };
        for (at, node) in scene.nodes.iter().enumerate() {
            let key = node.key();
            index.add(&["node", &key], node.id.as_slice());
            index.templates.extend(node.hidden_nodes.iter().map(|key| (key.clone(), at)));
            index.templates.entry(key.into_owned()).or_insert(at);
            for id in &node.hidden_ids {
                index.hiding.entry(id.clone()).or_default().push(at);
            }
        }
        for edge in &scene.edges {
            let target = edge.target.as_deref().unwrap_or_default();
            let source = scene.nodes[edge.ends.0].key();
            index.add(&["edge", &source, target, &edge.label.text], &edge.relationships);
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
            self.by_id.entry(id.clone()).or_default().push(at);
        }
    }
}
