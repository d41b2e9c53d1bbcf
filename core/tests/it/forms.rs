//! The inspector's forms and pickers, through the public API.

use expect_test::expect;
use toscope_base::TypeKind;
use toscope_core::{Analysis, Intent, ItemPath, Workspace};
use toscope_ide::{Evaluated, Field, Form, PickerKind};

const SHOP: &str = "\
tosca_definitions_version: tosca_simple_yaml_1_3
data_types:
  Route:
    properties:
      path: { type: string }
      port: { type: integer, required: false, constraints: [less_than: 100] }
      next: { type: Route, required: false }
node_types:
  Base:
    properties:
      size: { type: scalar-unit.size, default: 2 MB }
    interfaces:
      Life: { type: Life }
  App:
    derived_from: Base
    properties:
      size: { default: 4 MB }
      routes: { type: list, required: false, entry_schema: Route }
      login: { type: Credential, required: false }
      url: { type: string, required: false }
      adminPassword: { type: string, required: false }
    interfaces:
      Life: { operations: { begin: begin.sh } }
interface_types:
  Life: { operations: { begin: {}, end: {} } }
policy_types:
  OnApps: { targets: [App] }
topology_template:
  inputs:
    word: { type: string, default: sesame }
    db_token: { type: string, default: abc }
    count: { type: integer }
  node_templates:
    app:
      type: App
      properties:
        routes:
          - { path: /, port: 1 }
          - { port: 100 }
          - port: 2
        login: { user: me, token: hunter2 }
        url: { concat: [x, { get_input: db_token }] }
        adminPassword: { get_input: word }
    my base: { type: Base }
  groups:
    tier: { type: tosca.groups.Root, members: [app, lost] }
  policies:
    - care: { type: OnApps, targets: [tier] }
  workflows:
    up:
      steps:
        one: { target: app, activities: [delegate: install], on_failure: [two] }
        two: { target: tier, activities: [set_state: error] }
";

fn analyze(text: &str) -> Analysis {
    let mut workspace = Workspace::new();
    workspace.set_file("service.yaml", text.into());
    workspace.analyze("service.yaml")
}

fn app(analysis: &Analysis) -> Form {
    toscope_ide::form(analysis.as_ref(), &ItemPath::node("app")).unwrap()
}

fn field<'f>(form: &'f Form, path: &str) -> &'f Field {
    let named = |fields: &'f [Field], name| fields.iter().find(|it| it.name == name).unwrap();
    let mut names = path.split('/');
    let top = named(&form.sections[0].fields, names.next().unwrap());
    names.fold(top, |field, name| named(&field.children, name))
}

/// A row to a line, with a star after what can be followed.
fn listings(form: &Form) -> String {
    let mut text = String::new();
    for listing in &form.listings {
        for row in &listing.rows {
            let links = [&row.name].into_iter().chain(&row.detail).chain(&row.origins);
            let star = |is_link| if is_link { "*" } else { "" };
            let words = links.map(|it| format!("{}{}", it.text, star(it.path.is_some())));
            let words: Vec<_> = words.chain(row.note.clone()).collect();
            text += &format!("{}: {}\n", listing.caption, words.join(", "));
        }
    }
    text
}

#[test]
fn a_type_of_a_library_lists_each_member_with_where_it_comes_from() {
    let mut workspace = toscope_core::Workspace::new();
    workspace.set_file("shop.yaml", SHOP.into());
    workspace.set_file("toscope.toml", r#"libraries = ["shop.yaml"]"#.into());
    let user = "tosca_definitions_version: tosca_simple_yaml_1_3\nimports: [shop.yaml]\n\
        topology_template:\n  node_templates:\n    app: { type: App }\n    my base: { type: Base }\n";
    workspace.set_file("service.yaml", user.into());
    let analysis = workspace.analyze("service.yaml");
    let form = |name: &str| {
        toscope_ide::form(analysis.as_ref(), &ItemPath::type_definition(TypeKind::Node, name))
    };
    let all = ["App", "Base"].map(|name| listings(&form(name).unwrap()));
    expect![[r#"
        Properties: size, scalar-unit.size, Base*, App*, default `4 MB`
        Properties: routes, list of Route*, App*
        Properties: login, Credential*, App*
        Properties: url, string, App*
        Properties: adminPassword, string, App*
        Interfaces: Life, Life*, Base*, App*
        Interfaces: Life.begin, begin.sh, Life*, App*
        Interfaces: Life.end, Life*
        Templates: app*, App*

        Properties: size, scalar-unit.size, Base*, default `2 MB`
        Interfaces: Life, Life*, Base*
        Interfaces: Life.begin, Life*
        Interfaces: Life.end, Life*
        Subtypes: App*
        Templates: app*, App*
        Templates: my base*, Base*
    "#]]
    .assert_eq(&all.join("\n"));
    assert!(
        listings(&form("tosca.nodes.Compute").unwrap())
            .contains("Attributes: state, string, Root*")
    );
    assert_eq!(form("Nothing"), None);
}

#[test]
fn groups_policies_and_steps_lead_to_their_neighbours() {
    let analysis = analyze(SHOP);
    let step = |name: &str| ItemPath::workflow("up").step(name);
    let selections = [
        ItemPath::node("app"),
        ItemPath::group("tier"),
        ItemPath::policy("care"),
        step("one"),
        step("two"),
    ];
    let all = selections.map(|it| listings(&toscope_ide::form(analysis.as_ref(), &it).unwrap()));
    expect![[r#"
        Groups and policies: tier*, Root*
        Groups and policies: care*, OnApps*, Through `tier`

        Members: app*, App*
        Members: lost, not found
        Policies: care*, OnApps*

        Targets: tier*, Root*

        Target: app*, App*
        Activities: delegate, install
        On failure: two*, tier*
        Workflow: up*

        Target: tier*, Root*
        Activities: set_state, error
        Comes after: one*, app*, If that fails
        Workflow: up*
    "#]]
    .assert_eq(&all.join("\n"));
}

#[test]
fn a_problem_stands_at_the_innermost_field() {
    let analysis = analyze(SHOP);
    let form = app(&analysis);
    let codes = |path| {
        let problems = field(&form, path).problems.iter();
        problems.map(|&index| analysis.diagnostics()[index].rule.code()).collect::<Vec<_>>()
    };
    assert_eq!(codes("routes/2/port"), ["constraint-violated"]);
    assert_eq!(codes("routes/2/path"), ["missing-property"]);
    assert_eq!(codes("routes/3/path"), ["missing-property"]);
    assert!(["routes", "routes/2", "routes/1/port"].iter().all(|path| codes(path).is_empty()));
}

#[test]
fn a_type_that_holds_itself_unfolds_a_level_at_a_time() {
    let analysis = analyze(SHOP);
    let form = app(&analysis);
    let next = field(&form, "routes/1/next");
    assert!(next.is_collapsed && next.children.is_empty());
    let opened = toscope_ide::field(analysis.as_ref(), next.path.as_ref().unwrap()).unwrap();
    let members: Vec<_> = opened.children.iter().map(|it| (&*it.name, it.is_collapsed)).collect();
    assert_eq!(members, [("path", false), ("port", false), ("next", true)]);
}

#[test]
fn secrets_are_marked_wherever_they_would_show() {
    let analysis = analyze(SHOP);
    let form = app(&analysis);
    let paths = ["login", "login/token", "login/token_type", "login/user", "url", "adminPassword"];
    let secrecy = |path| (field(&form, path).secrecy.value, field(&form, path).secrecy.evaluated);
    let (all, none, result) = ((true, true), (false, false), (false, true));
    assert_eq!(paths.map(secrecy), [all, all, none, none, result, result]);
    assert_eq!(field(&form, "url").evaluated, Some(Evaluated::Known("xabc".into())));
    let inputs: Vec<_> =
        toscope_ide::inputs(analysis.as_ref()).iter().map(|it| it.secrecy.default).collect();
    assert_eq!(inputs, [true, true, false]);
}

#[test]
fn only_those_that_may_join_are_offered() {
    let analysis = analyze(SHOP);
    let labels = |holder| {
        let picker_options =
            toscope_ide::picker_options(analysis.as_ref(), &PickerKind::Member(holder), "", "")
                .best;
        picker_options.into_iter().map(|option| option.label).collect::<Vec<_>>()
    };
    assert_eq!(labels(ItemPath::group("tier")), ["my base"]);
    assert_eq!(labels(ItemPath::policy("care")), ["app"]);
}

#[test]
fn a_picked_call_is_in_the_dialect_and_reads_the_value() {
    let in_2_0 = "tosca_definitions_version: tosca_2_0
capability_types:
  Api: { properties: { port: { type: integer, default: 80 } } }
node_types:
  App: { properties: { size: { type: integer, required: false } }, capabilities: { api: Api } }
service_template:
  node_templates:
    app: { type: App }
";
    for (text, search, call, value) in [
        (SHOP, "base size", r#"{ get_property: ["my base", size] }"#, "2 MB"),
        (in_2_0, "port", "{ $get_property: [SELF, CAPABILITY, api, port] }", "80"),
    ] {
        let analysis = analyze(text);
        let at = field(&app(&analysis), "size").path.clone().unwrap();
        let first =
            toscope_ide::picker_options(analysis.as_ref(), &PickerKind::Call(at), "", search)
                .best
                .remove(0);
        let edit = analysis.edit(&Intent::Detail(first.action)).unwrap();
        let form = app(&analyze(&analysis.entry().patched(&edit.patches)));
        assert_eq!(field(&form, "size").value.as_deref(), Some(call));
        assert_eq!(field(&form, "size").evaluated, Some(Evaluated::Known(value.into())));
    }
}

#[test]
fn the_filter_finds_fields_at_any_depth_whether_they_are_set_or_not() {
    let found = |text: &str, filter: &str| {
        let (analysis, item) = (analyze(text), ItemPath::node("app"));
        let matches = toscope_ide::matching_fields(analysis.as_ref(), &item, filter).unwrap();
        assert!(matches.is_complete);
        matches.paths
    };
    let [routes, login] = ["routes", "login"].map(|it| ItemPath::node("app").property(it));
    assert_eq!(found(SHOP, "PORT"), [0, 1, 2].map(|it| routes.index(it).key("port")));
    assert_eq!(found(SHOP, "log.type"), [login.key("token_type")]);
    assert_eq!(found(SHOP, "hunter2"), []);

    let (start, end) = (SHOP.find("        routes:").unwrap(), SHOP.find("        url:").unwrap());
    let unset = SHOP.replace(&SHOP[start..end], "");
    assert_eq!(found(&unset, "user"), [login.key("user")]);
    assert_eq!(found(&unset, "port"), [routes]);
}

#[test]
fn a_form_is_big_by_all_that_its_types_define() {
    let is_big = |levels: usize| {
        let level = |it| {
            format!(
                "  T{it}: {{ properties: {{ a: {{ type: T{0} }}, b: {{ type: T{0} }} }} }}\n",
                it + 1
            )
        };
        let types: String = (0..levels).map(level).collect();
        let analysis = analyze(&format!(
            "tosca_definitions_version: tosca_simple_yaml_1_3\ndata_types:\n{types}  T{levels}: {{}}\n\
             node_types: {{ App: {{ properties: {{ all: {{ type: T0 }} }} }} }}\n\
             topology_template: {{ node_templates: {{ app: {{ type: App }} }} }}\n"
        ));
        let matches = toscope_ide::matching_fields(analysis.as_ref(), &ItemPath::node("app"), "x");
        (app(&analysis).is_big, matches.unwrap().is_complete)
    };
    assert_eq!([4, 5, 60].map(is_big), [(false, true), (true, true), (true, false)]);
    assert!(!app(&analyze(SHOP)).is_big);
}

#[test]
fn no_normative_type_is_big() {
    let names = "Compute WebServer WebApplication DBMS Database LoadBalancer Container.Runtime \
        Storage.BlockStorage network.Network network.Port";
    for name in names.split(' ') {
        let form = app(&analyze(&format!(
            "tosca_definitions_version: tosca_simple_yaml_1_3\n\
             topology_template: {{ node_templates: {{ app: {{ type: tosca.nodes.{name} }} }} }}\n"
        )));
        assert!(form.types.len() > 1 && !form.is_big, "{name}");
    }
}
