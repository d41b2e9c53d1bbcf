//! What the palette lists, and which targets a gesture is offered.

use toscope_core::Analysis;
use toscope_edit::{PaletteItem, TargetQuery};

use crate::support::oracle::analyze;

const SHOP: &str = "\
tosca_definitions_version: tosca_simple_yaml_1_3
node_types:
  acme.ShopFront:
    derived_from: WebApplication
    description: Sells things.
    properties:
      tier: { type: string, constraints: [valid_values: [gold, tin]] }
    requirements:
      - orders: { capability: tosca.capabilities.Endpoint.Database, relationship: ConnectsTo }
topology_template:
  node_templates:
    main-vm: { type: Compute }
    web-server: { type: WebServer, requirements: [host: main-vm] }
    other: { type: WebServer }
    db: { type: Database }
    shop: { type: acme.ShopFront, requirements: [host: web-server] }
";

fn item(analysis: &Analysis, host: Option<&str>, short_name: &str) -> PaletteItem {
    toscope_edit::palette(analysis.as_ref(), host)
        .unwrap()
        .into_iter()
        .find(|it| it.short_name == short_name)
        .unwrap()
}

fn candidates(target_query: TargetQuery) -> Vec<String> {
    let lines = toscope_edit::candidates(analyze(SHOP).as_ref(), &target_query)
        .unwrap()
        .into_iter()
        .map(|candidate| match candidate.options {
            Ok(options) => {
                let options = options.into_iter().map(|option| match option.replaces {
                    Some(old) => format!("{} instead of {old}", option.requirement),
                    None => option.requirement,
                });
                format!("{}: {}", candidate.node, options.collect::<Vec<_>>().join(", "))
            }
            Err(reason) => reason,
        });
    lines.collect()
}

#[test]
fn the_palette_speaks_as_the_file_does() {
    let analysis = analyze(SHOP);
    let own = toscope_edit::palette(analysis.as_ref(), None).unwrap().remove(0);
    assert_eq!((&*own.type_name, &*own.suggested_name), ("acme.ShopFront", "shop-front"));
    assert_eq!(own.description.as_deref(), Some("Sells things."));
    assert_eq!(
        (&*own.required_properties[0].property, own.required_properties[0].choices.join(" ")),
        ("tier", "gold tin".into())
    );

    let server = item(&analysis, Some("main-vm"), "WebServer");
    assert_eq!((&*server.suggested_name, server.fits_host), ("web-server-2", true));
    let database = item(&analysis, Some("main-vm"), "Database");
    assert!(database.takes_host && !database.fits_host);
    assert_eq!(item(&analysis, None, "DBMS").type_name, "DBMS");
    assert_eq!(item(&analyze(""), None, "Compute").type_name, "tosca.nodes.Compute");
    let qualified = analyze(&SHOP.replace("{ type: ", "{ type: tosca:"));
    assert_eq!(item(&qualified, None, "DBMS").type_name, "tosca:DBMS");
}

#[test]
fn each_node_has_its_ways_or_its_reason() {
    assert_eq!(
        candidates(TargetQuery::Connect { source: "shop".into() })[2..4],
        ["other: host instead of web-server, dependency", "db: orders, dependency"]
    );
    assert_eq!(
        candidates(TargetQuery::Move { node: "shop".into() })[..3],
        [
            "`main-vm` will not do for `host`: it is not of type `tosca.nodes.WebServer`",
            "`web-server` is the `host` of `shop` already",
            "other: host instead of web-server",
        ]
    );
    assert_eq!(candidates(TargetQuery::Place { type_name: "DBMS".into() })[0], "main-vm: host");
}

#[test]
fn unreadable_text_is_read_only() {
    let broken = analyze(&format!("{SHOP}  a: [\n"));
    assert!(
        toscope_edit::why_read_only(broken.as_ref()).unwrap().message.contains("cannot be read")
    );
    assert!(
        toscope_edit::palette(broken.as_ref(), None).is_err()
            && toscope_edit::why_read_only(analyze("# soon\n").as_ref()).is_none()
    );
}
