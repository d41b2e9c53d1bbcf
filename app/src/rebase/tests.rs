//! Intents that were made on an old form, against the real core.

use toscope_base::ItemPath;
use toscope_check::Analysis;
use toscope_edit::{Detail, Intent, Rename, Structure};
use toscope_ide::Field;
use toscope_model::NewValue;
use toscope_model::workspace::Workspace;

use super::*;

struct Document {
    text: String,
    revision: Revision,
    log: EditLog,
}

impl Document {
    fn new(node: &str) -> Self {
        Self { text: template(node), revision: 0, log: EditLog::default() }
    }

    fn analysis(&self) -> Analysis {
        let mut workspace = Workspace::new();
        workspace.set_file("a.yaml", self.text.clone());
        toscope_check::analyze(&mut workspace, "a.yaml")
    }

    /// Carries out an intent that was formed on the first revision. Gives its refusal.
    fn make(&mut self, intent: Intent) -> Option<String> {
        let intent = match self.log.rebase(Versioned { revision: 0, value: intent }) {
            Ok(intent) => intent,
            Err(refusal) => return refusal.map(|it| it.message),
        };
        for patch in toscope_edit::edit(&self.analysis(), &intent).unwrap().patches.iter().rev() {
            self.text.replace_range(patch.span.range(), &patch.text);
        }
        self.record(LogEntry::Intent(intent.into()));
        None
    }

    fn write(&mut self, node: &str) {
        self.text = template(node);
        self.record(LogEntry::Unknown);
    }

    fn record(&mut self, change: LogEntry) {
        self.revision += 1;
        self.log.record(self.revision, change);
    }

    fn items(&self) -> Versioned<Vec<Field>> {
        Versioned {
            revision: self.revision,
            value: toscope_ide::field(&self.analysis(), &at(&[])).unwrap().children,
        }
    }
}

fn template(node: &str) -> String {
    format!(
        "tosca_definitions_version: tosca_simple_yaml_1_3
node_types:
  T: {{ derived_from: Root, properties: {{ l: {{ type: list, required: false }} }} }}
topology_template:
  node_templates:
    x: {{ type: T }}
    y: {{ type: T }}
    z: {{ type: T }}
    it: {{ type: T, {node} }}
"
    )
}

fn list(items: &str) -> String {
    format!("properties: {{ l: [{items}] }}")
}

fn at(indices: &[usize]) -> ItemPath {
    let list = ItemPath::node("it").property("l");
    indices.iter().fold(list, |at, &index| at.index(index))
}

fn set(indices: &[usize], value: &str) -> Intent {
    Intent::Detail(Detail::Set { at: at(indices), value: NewValue::Yaml(value.into()) })
}

fn unset(indices: &[usize]) -> Intent {
    Intent::Detail(Detail::Unset { at: at(indices) })
}

fn up(index: usize) -> Intent {
    Intent::Detail(Detail::Move { at: at(&[index]), up: true })
}

#[test]
fn intents_on_one_form_each_reach_their_own_item() {
    let cases = [
        ("a, b, c", vec![unset(&[0]), set(&[1], "new")], "new, c"),
        ("a, a, b", vec![unset(&[0]), unset(&[0])], "a, b"),
        ("a, b, c", vec![up(2), up(2), set(&[0], "new")], "c, new, b"),
        ("a, b", vec![unset(&[0]), set(&[2], "c"), set(&[2], "new")], "b, new"),
        ("[a], [b, c]", vec![unset(&[0]), unset(&[1, 0]), set(&[1, 1], "new")], "[new]"),
    ];
    for (before, intents, after) in cases {
        let mut document = Document::new(&list(before));
        intents.into_iter().for_each(|intent| assert_eq!(document.make(intent), None));
        assert_eq!(document.text, template(&list(after)));
    }
}

#[test]
fn an_intent_whose_item_is_lost_is_refused() {
    let mut document = Document::new(&list("a, b"));
    document.make(unset(&[0]));
    assert_eq!(document.make(set(&[0], "new")).unwrap(), "it has been removed meanwhile");
    document.write(&list("c, d, b"));
    assert!(document.make(unset(&[1])).unwrap().starts_with("the text has changed"));
    assert_eq!(document.make(set(&[], "[e]")), None);
    document.record(LogEntry::OtherFile);
    assert_eq!(document.make(set(&[], "[f]")).unwrap(), "another template is shown now");
    assert_eq!(document.text, template(&list("e")));
}

#[test]
fn an_intent_follows_a_rename() {
    let mut document = Document::new(&list("a"));
    document.make(Intent::Rename(Rename::node("it", "that")));
    assert_eq!(document.make(set(&[0], "b")), None);
    assert_eq!(document.text, template(&list("b")).replace(" it:", " that:"));
}

#[test]
fn an_assignment_is_removed_once() {
    let unassign = |index| {
        let relationship = ItemPath::relationship("it", "dependency", index);
        Intent::Structure(Structure::Unassign { relationship })
    };
    let mut document = Document::new("requirements: [dependency: x, dependency: y, dependency: z]");
    for index in [0, 0, 1] {
        assert_eq!(document.make(unassign(index)), None);
    }
    assert_eq!(document.text, template("requirements: [dependency: z]"));
}

#[test]
fn rows_keep_their_keys() {
    let mut document = Document::new(&list("a, a, b"));
    let mut rows = Rows::default();
    let mut ids = |document: &Document| {
        rows = rows.update(document.items(), &document.log);
        let id = |key: &RowKey| if let RowKey::Item(id) = key { *id } else { 0 };
        rows.keys().iter().map(id).collect::<Vec<_>>()
    };
    assert_eq!(ids(&document), [1, 2, 3]);
    document.make(unset(&[0]));
    document.make(set(&[2], "c"));
    assert_eq!(ids(&document), [2, 3]);
    document.write(&list("new, c, a"));
    assert_eq!(ids(&document), [4, 3, 2]);
    document.write(&list("new, typed, a"));
    assert_eq!(ids(&document), [4, 3, 2]);
}
