//! The files that prompted the project, each with what it must do.

use toscope_core::{Analysis, Rule, Severity};

use crate::support::cases::{Corpus, errors, node_count, shared};

const NODE_CELLAR: &str =
    "corpus/aria/tests/resources/service-templates/tosca-simple-1.0/node-cellar";

fn analyze(path: &str) -> Analysis {
    Corpus::new(shared()).analyze(path)
}

#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED"]
fn an_inline_relationship_takes_its_type_from_the_definition() {
    let analysis = analyze("first-files/inline-relationship.yaml");
    assert_eq!(analysis.diagnostics(), []);
    assert_eq!(node_count(&analysis), 2);
    assert_eq!(analysis.graph()["edges"][0]["relationship"], "tosca.relationships.AttachesTo");
}

#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED"]
fn an_early_draft_may_define_a_normative_type() {
    let analysis = analyze("first-files/compute-type-wd03.yaml");
    assert_eq!(analysis.diagnostics(), []);
}

#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED"]
fn node_cellar_has_no_error() {
    let analysis = analyze(&format!("{NODE_CELLAR}/node-cellar.yaml"));
    assert_eq!((errors(&analysis), node_count(&analysis)), (vec![], 10));
}

#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED"]
fn its_types_lack_only_their_version() {
    let analysis = analyze(&format!("{NODE_CELLAR}/types/openstack.yaml"));
    let [error] = errors(&analysis)[..] else { panic!("{:#?}", analysis.diagnostics()) };
    assert_eq!((error.rule, error.fixes.len()), (Rule::MissingVersion, 1));
    assert_eq!(analysis.dialect(), "tosca_simple_yaml_1_1");
}

#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED"]
fn the_templates_of_2014_draw_their_edges() {
    for (name, edges) in
        [("mongo-node", 4), ("tosca_single_instance_wordpress", 5), ("tosca_compute_only", 0)]
    {
        let analysis = analyze(&format!("corpus/pytosca/pytosca/tests/data/{name}.yaml"));
        let graph = analysis.graph();
        let explicit =
            graph["edges"].as_array().unwrap().iter().filter(|it| it["resolution"] == "explicit");
        assert_eq!((errors(&analysis), explicit.count()), (vec![], edges), "{name}");
    }
}

#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED"]
fn pasted_line_numbers_give_one_message() {
    for number in [1, 2] {
        let analysis = analyze(&format!("first-files/pasted-with-gutter-{number}.txt"));
        let [only] = analysis.diagnostics() else { panic!("{:#?}", analysis.diagnostics()) };
        assert_eq!((only.rule, only.severity), (Rule::PasteDamage, Severity::Error));
        assert!(only.message.contains("line numbers"), "{}", only.message);
    }
}
