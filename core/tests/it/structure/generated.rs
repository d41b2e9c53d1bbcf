//! Random sequences of edits on documents with comments, anchors, brackets and any line ends:
//! none is refused, serde_yaml sees just the intended change, and only the comments of what is
//! removed may go. `PROPTEST_CASES` asks for more cases.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_yaml::Value;
use toscope_core::{
    Analysis, Connection, Intent, ItemPath, NewNode, NewValue, Rename, Span, Structure,
};

use super::model::{self, Step, assignments, nodes};
use crate::support::dice::Dice;
use crate::support::oracle::{analyze, carry_out, read};
use crate::support::printer::print;
use crate::support::shapes::{Kind, PROPERTIES, REQUIREMENTS, Shape, template};

/// Some need quotes, in brackets or everywhere.
const NAMES: [&str; 7] = ["web", "db-1", "my node", "né🙂", "no", "1.10", "a,b"];

proptest! {
    #![proptest_config(Config {
        cases: if std::env::var_os("PROPTEST_CASES").is_some() { Config::default().cases } else { 150 },
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
 max_shrink_iters: 0,

        ..Config::default()
    })]

    #[test]
    fn a_sequence_of_edits_does_what_it_says_and_no_more(
        structure in rolls(330),
        style in rolls(1500),
        steps in prop::collection::vec(rolls(8), 3..8),
    ) {
        let mut text = print(&topology(&mut Dice(&structure)), &mut Dice(&style)).text;
        for rolls in steps {
            text = check_one_step(&text, &mut Dice(&rolls))?;
        }
    }
}

fn rolls(count: usize) -> impl Strategy<Value = Vec<u8>> {
    prop::collection::vec(any::<u8>(), count)
}

/// A generated template whose requirements may be assigned often and lead to any of its nodes,
/// with a group and a policy.
fn topology(dice: &mut Dice) -> Shape {
    let mut root = template(dice);
    let Kind::List(defined) = &mut child(&mut root, &["node_types", "N", "requirements"]).kind
    else {
        unreachable!()
    };
    for (definition, name) in defined.iter_mut().zip(REQUIREMENTS) {
        let range = plain(Kind::List(vec![word("0"), word("UNBOUNDED")]));
        entries(child(definition, &[name])).push(("occurrences".into(), range));
    }
    let topology = child(&mut root, &["topology_template"]);
    let count = entries(child(topology, &["node_templates"])).len();
    scatter_targets(topology, count, dice);
    let mut holder = |name: &str, ty: &str, keyname: &str| {
        let named = (0..count).filter(|_| !dice.one_in(3)).map(|n| word(&format!("n{n}")));
        let body =
            vec![("type".into(), word(ty)), (keyname.into(), plain(Kind::List(named.collect())))];
        plain(Kind::Map(vec![(name.into(), plain(Kind::Map(body)))]))
    };
    let groups = holder("g", "tosca.groups.Root", "members");
    let policies = plain(Kind::List(vec![holder("p", "tosca.policies.Root", "targets")]));
    let at = dice.pick(&[1, 0]);
    entries(topology).splice(at..at, [("groups".into(), groups), ("policies".into(), policies)]);
    root
}

fn scatter_targets(shape: &mut Shape, count: usize, dice: &mut Dice) {
    match &mut shape.kind {
        Kind::Word(word) if word == "n0" => *word = format!("n{}", dice.below(count)),
        Kind::List(items) => items.iter_mut().for_each(|it| scatter_targets(it, count, dice)),
        Kind::Map(entries) => {
            entries.iter_mut().for_each(|it| scatter_targets(&mut it.1, count, dice))
        }
        _ => {}
    }
}

fn entries(shape: &mut Shape) -> &mut Vec<(String, Shape)> {
    let Kind::Map(entries) = &mut shape.kind else { unreachable!() };
    entries
}

fn child<'s>(shape: &'s mut Shape, keys: &[&str]) -> &'s mut Shape {
    keys.iter()
        .fold(shape, |it, key| &mut entries(it).iter_mut().find(|it| it.0 == *key).unwrap().1)
}

fn plain(kind: Kind) -> Shape {
    Shape { anchor: None, kind }
}

fn word(text: &str) -> Shape {
    plain(Kind::Word(text.into()))
}

fn check_one_step(before: &str, dice: &mut Dice) -> Result<String, TestCaseError> {
    let fail = |what: String| TestCaseError::fail(format!("{what}\nin\n{before}"));
    let mut old = read(before).map_err(|error| fail(format!("bad document: {error}")))?;
    let Some(step) = some_step(&mut old, dice) else { return Ok(before.into()) };
    let analysis = analyze(before);
    let (text, edit) = carry_out(&analysis, &intent(&mut old, &step))
        .map_err(|refusal| fail(format!("{step:?}\nrefused: {refusal:?}")))?;
    let require = |holds: bool, what: &str| match holds {
        true => Ok(()),
        false => Err(fail(format!("{what}: {step:?}\n{:?}\n{text}", edit.caution))),
    };

    let new = read(&text);
    require(new.is_ok(), &format!("{:?}", new.as_ref().err()))?;
    let (mut new, mut expected) = (new?, old.clone());
    model::apply(&mut expected, &step);
    [&mut new, &mut expected].into_iter().for_each(model::tidy);
    // Other nodes may change through an anchor, if the caution names them.
    let shared = edit.caution.iter().flat_map(|it| it.lines()).find(|it| it.contains("anchor"));
    for (name, node) in nodes(&mut expected) {
        let name = name.as_str().unwrap();
        if shared.is_some_and(|it| it.contains(&format!("`{name}`")))
            && Some(name) != subject(&step)
        {
            *node = nodes(&mut new)[name].clone();
        }
    }
    if matches!(step, Step::Set { .. } | Step::Retarget { .. }) {
        model::apply(&mut expected, &step);
        model::tidy(&mut expected);
    }
    if matches!(step, Step::Rename { .. }) {
        // A name in an anchor follows where the anchor stands.
        expected["dsl_definitions"] = new["dsl_definitions"].clone();
    }
    require(new == expected, "the result is not as intended")?;

    let doomed = doomed_lines(&analysis, &mut old, &step);
    for (index, line) in before.lines().enumerate().filter(|(index, _)| !doomed.contains(index)) {
        let mark = line.find("# <").map(|at| &line[at..=at + line[at..].find('>').unwrap()]);
        let count = |text: &str| mark.map_or(0, |mark| text.matches(mark).count());
        require(count(&text) > 0 || count(before) == 0, &format!("line {} is lost", index + 1))?;
    }
    let lone_line_feeds = text.replace("\r\n", "").contains('\n');
    require(!before.contains('\r') || !lone_line_feeds, "the line ends are mixed")?;
    Ok(text)
}

/// `None` when the dice ask for what would change nothing, or would rightly be refused.
fn some_step(document: &mut Value, dice: &mut Dice) -> Option<Step> {
    let names: Vec<_> = nodes(document).keys().map(|it| it.as_str().unwrap().to_owned()).collect();
    let (kind, node, target) = (dice.below(10), dice.pick(&names), dice.pick(&names));
    let name = Some(dice.pick(&NAMES).to_owned()).filter(|name| !names.contains(name));
    let assigned = assignments(&nodes(document)[&node]);
    let position = (!assigned.is_empty()).then(|| dice.below(assigned.len()));
    let requirement = dice.pick(&REQUIREMENTS).to_owned();
    Some(match kind {
        0 => Step::Add { node: name? },
        1 => Step::Duplicate { node, name: name? },
        2 if names.len() > 1 => Step::Remove { nodes: vec![node] },
        3 if names.len() > 2 => Step::Remove { nodes: vec![node, target] },
        4 => Step::Rename { node, name: name? },
        5 if node != target => Step::Retarget { node, position: position?, target },
        6 => Step::Unassign { node, position: position? },
        7 => Step::Set { node, property: dice.pick(&PROPERTIES[..2]).into(), value: name },
        _ if node == target || assigned.contains(&(requirement.clone(), target.clone())) => {
            return None;
        }
        _ => Step::Connect { node, requirement, target },
    })
}

/// The node that must be just as intended. What can be done twice is checked by doing that instead,
/// since a node may have aliases of its own values.
fn subject(step: &Step) -> Option<&str> {
    match step {
        Step::Connect { node, .. } | Step::Unassign { node, .. } => Some(node),
        _ => None,
    }
}

fn intent(document: &mut Value, step: &Step) -> Intent {
    Intent::Structure(match step.clone() {
        Step::Rename { node, name } => return Intent::Rename(Rename::node(node, name)),
        Step::Set { node, property, value } => {
            let owner = ItemPath::node(&node);
            return match value {
                Some(text) => Intent::SetProperty { owner, property, value: NewValue::Text(text) },
                None => Intent::UnsetProperty { owner, property },
            };
        }
        Step::Add { node } => Structure::Add(NewNode::new(&node, "N")),
        Step::Duplicate { node, name } => Structure::Duplicate { node, name },
        Step::Remove { nodes } => Structure::Remove { nodes },
        Step::Connect { node, requirement, target } => {
            Structure::Connect(Connection::new(&node, &requirement, &target))
        }
        Step::Retarget { node, position, target } => {
            Structure::Retarget { relationship: relationship(document, &node, position), target }
        }
        Step::Unassign { node, position } => {
            Structure::Unassign { relationship: relationship(document, &node, position) }
        }
    })
}

fn relationship(document: &mut Value, node: &str, position: usize) -> ItemPath {
    let assigned = assignments(&nodes(document)[node]);
    let requirement = assigned[position].0.clone();
    let index = assigned[..position].iter().filter(|it| it.0 == requirement).count() as u32;
    ItemPath::relationship(node, &requirement, index)
}

/// The lines of what `step` removes or overwrites, with the comment lines that touch them.
fn doomed_lines(analysis: &Analysis, document: &mut Value, step: &Step) -> Vec<usize> {
    let (file, mut going, mut spans) = (analysis.entry(), Vec::new(), Vec::new());
    let lines: Vec<_> = file.text().lines().collect();
    let mut doomed = Vec::new();
    match step {
        Step::Unassign { node, position } => going.push(relationship(document, node, *position)),
        Step::Remove { nodes: names } => {
            going.extend(names.iter().map(|name| ItemPath::node(name)));
            for (source, node) in nodes(document).clone() {
                let cut = assignments(&node).into_iter().enumerate();
                let cut = cut.filter(|(_, (_, target))| names.contains(target));
                going.extend(
                    cut.map(|(at, _)| relationship(document, source.as_str().unwrap(), at)),
                );
            }
            let is_member = |line: &str| {
                let item = line.split(" #").next().unwrap().trim().trim_start_matches('-').trim();
                names.iter().any(|name| item.trim_matches(['\'', '"']) == name)
            };
            for last in (0..lines.len()).filter(|&index| is_member(lines[index])) {
                doomed.extend(start_of_item(&lines, last)..=last);
            }
        }
        Step::Set { node, property, .. } => {
            let form = toscope_ide::form(analysis.as_ref(), &ItemPath::node(node)).unwrap();
            spans.extend(
                form.sections[0]
                    .fields
                    .iter()
                    .filter(|it| it.name == *property)
                    .flat_map(|it| it.span),
            );
        }
        _ => {}
    }
    let line_at = |offset| file.position(offset).line as usize - 1;
    spans.iter().for_each(|span: &Span| doomed.extend(line_at(span.start)..=line_at(span.end)));
    let starts_with = |index: usize, marks: &[char]| lines[index].trim_start().starts_with(marks);
    for item in analysis.as_ref().outline().into_iter().filter(|item| going.contains(&item.path)) {
        let (mut first, mut last) = (line_at(item.span.start), line_at(item.span.end));
        // A list item may have its dash and its braces on lines of their own, or be an alias.
        if item.path.as_relationship().is_some() {
            first = start_of_item(&lines, first);
            let closes = |&index: &usize| starts_with(index, &['}', ',']);
            let is_filler =
                |index: &usize| starts_with(*index, &['#']) || lines[*index].trim().is_empty();
            last = (last + 1..lines.len())
                .take_while(|it| closes(it) || is_filler(it))
                .filter(closes)
                .last()
                .unwrap_or(last);
            let is_alias =
                |&index: &usize| lines[index].trim_start_matches([' ', '-']).starts_with('*');
            doomed.extend((0..lines.len()).filter(is_alias));
        }
        doomed.extend(first..=last);
    }
    let is_comment = |index: &usize| starts_with(*index, &['#']);
    for index in doomed.clone() {
        doomed.extend((0..index).rev().take_while(is_comment));
        doomed.extend((index + 1..lines.len()).take_while(is_comment));
    }
    doomed
}

/// The line of the dash before the line `index`, or of the key of its list in brackets.
fn start_of_item(lines: &[&str], index: usize) -> usize {
    let opens = |line: &&str| {
        let code = line.split('#').next().unwrap().trim_start();
        code.starts_with('-')
            || ["requirements", "members", "targets"].iter().any(|it| code.contains(it))
    };
    lines[..=index].iter().rposition(opens).unwrap()
}
