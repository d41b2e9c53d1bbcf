//! After any set or unset, serde_yaml reads the old document with only that value changed, and
//! every comment outside the old value remains. `PROPTEST_CASES` asks for more cases.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_yaml::Value;
use toscope_core::{Intent, ItemPath, NewValue};

use crate::support::dice::Dice;
use crate::support::oracle::{analyze, carry_out, change, get, read};
use crate::support::printer::{Printed, print};
use crate::support::shapes::{CAPABILITIES, PROPERTIES, template};

proptest! {
    #![proptest_config(Config {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 2000,
        ..Config::default()
    })]

    #[test]
    fn an_edit_changes_one_value_and_keeps_the_comments(
        structure in rolls(300),
        style in rolls(1500),
        edits in prop::collection::vec(rolls(24), 1..4),
    ) {
        let mut printed = print(&template(&mut Dice(&structure)), &mut Dice(&style));
        for rolls in edits {
            printed = check_one_edit(printed, &mut Dice(&rolls))?;
        }
    }

    #[test]
    fn json_stays_json(structure in rolls(300), pretty: bool, edit in rolls(24)) {
        let yaml = print(&template(&mut Dice(&structure)), &mut Dice(&[])).text;
        let write = if pretty { serde_json::to_string_pretty } else { serde_json::to_string };
        let printed = Printed { text: write(&read(&yaml)?)?, comments: Vec::new() };
        let edited = check_one_edit(printed, &mut Dice(&edit))?.text;
        let json: serde_json::Value = serde_json::from_str(&edited)?;
        prop_assert!(pretty || !edited.contains('\n'), "{json}");
    }
}

pub fn rolls(count: usize) -> impl Strategy<Value = Vec<u8>> {
    prop::collection::vec(any::<u8>(), count)
}

fn check_one_edit(before: Printed, dice: &mut Dice) -> Result<Printed, TestCaseError> {
    let fail = |what: String| TestCaseError::fail(format!("{what}\nin\n{}", before.text));
    let mut old = read(&before.text).map_err(|error| fail(format!("bad document: {error}")))?;
    let (intent, path, value) = some_intent(&old, dice);
    let (text, edit) = carry_out(&analyze(&before.text), &intent)
        .map_err(|refusal| fail(format!("{intent:?}\nrefused: {refusal:?}")))?;
    let require = |holds: bool, what: &str| match holds {
        true => Ok(()),
        false => Err(fail(format!("{what}: {intent:?}\n{:?}\n{text}", edit.caution))),
    };

    let new = read(&text);
    require(new.is_ok(), &format!("{:?}", new.as_ref().err()))?;
    let mut new = new?;
    require(get(&new, &path) == value.as_ref(), "the value is not as asked")?;
    require(get(&old, &path).is_some() || value.is_some() || text == before.text, "needless")?;
    change(&mut old, &path, None);
    change(&mut new, &path, None);
    if let Some(caution) = &edit.caution {
        let [old, new] =
            [&mut old, &mut new].map(|it| &mut it["topology_template"]["node_templates"]);
        require(old != new, "a caution, though nothing else changes")?;
        for (name, node) in old.as_mapping_mut().unwrap() {
            if caution.contains(&format!("`{}`", name.as_str().unwrap())) {
                *node = new[name].clone();
            }
        }
    }
    require(old == new, "something else has changed")?;

    let (mut comments, lines) = (before.comments.clone(), text.lines().collect::<Vec<_>>());
    let remains = |comment: &str| lines.iter().any(|line| line.ends_with(comment));
    for (comment, place) in &comments {
        require(remains(comment) || place.starts_with(&path), &format!("{comment} is lost"))?;
    }
    comments.retain(|(comment, _)| remains(comment));
    let lone_line_feeds = text.replace("\r\n", "").contains('\n');
    require(!before.text.contains('\r') || !lone_line_feeds, "the line ends are mixed")?;

    let again = analyze(&text).edit(&intent);
    require(again.is_ok_and(|edit| edit.patches.is_empty()), "doing it again changes the text")?;
    Ok(Printed { text, comments })
}

/// An intent that makes sense for `document`, the path of its property, and the value to expect.
fn some_intent(document: &Value, dice: &mut Dice) -> (Intent, Vec<String>, Option<Value>) {
    let nodes = document["topology_template"]["node_templates"].as_mapping().unwrap();
    let node = format!("n{}", dice.below(nodes.len()));
    let assigned = nodes[&node]["requirements"].as_sequence().into_iter().flatten();
    let assigned: Vec<_> =
        assigned.filter_map(|item| item.as_mapping()?.keys().next()?.as_str()).collect();
    let mut path = format!("topology_template/node_templates/{node}");
    let owner = match dice.below(4) {
        2 => {
            let capability = dice.pick(&CAPABILITIES).to_owned();
            path += &format!("/capabilities/{capability}");
            ItemPath::node(&node).capability(&capability)
        }
        3 if !assigned.is_empty() => {
            let index = dice.below(assigned.len());
            let requirement = assigned[index].to_owned();
            let earlier = assigned[..index].iter().filter(|name| **name == requirement).count();
            path += &format!("/requirements/{index}/{requirement}/relationship");
            ItemPath::relationship(&node, &requirement, earlier as u32)
        }
        _ => ItemPath::node(&node),
    };
    let property = dice.pick(&PROPERTIES).to_owned();
    let is_string = PROPERTIES[..2].contains(&&*property);
    let path = format!("{path}/properties/{property}").split('/').map(String::from).collect();
    let (value, expected) = match dice.below(3) {
        0 => return (Intent::UnsetProperty { owner, property }, path, None),
        1 if !is_string => {
            let yaml = dice.pick(&YAML);
            (NewValue::Yaml(yaml.into()), read(yaml).unwrap())
        }
        _ => {
            let text: String = (0..dice.below(6)).map(|_| dice.pick(&PIECES)).collect();
            (NewValue::Text(text.clone()), text.into())
        }
    };
    (Intent::SetProperty { owner, property, value }, path, Some(expected))
}

const PIECES: [&str; 33] = [
    "word",
    "\n",
    " ",
    "\n",
    "two words ",
    "é👩\u{200d}💻",
    "1",
    ".5",
    "no",
    "null",
    ":",
    "#",
    "-",
    "'",
    "\"",
    "\\",
    ",",
    "[",
    "}",
    "?",
    "*a0",
    "&",
    "|",
    "%",
    "\t",
    "\r",
    "\u{85}",
    "\u{2028}",
    "\u{a0}",
    "\u{200b}",
    "\0",
    "---",
    "a sentence that is long enough to be folded when it comes twice ",
];

pub const YAML: [&str; 16] = [
    "8080",
    "1.10",
    "false",
    "null",
    "'80'",
    "[]",
    "{}",
    "[x, 80]",
    "[80, x, [true], {k: x}]",
    "{ get_input: port }",
    "{k: x, l: 80, new: ~}",
    "k: [x]\nm:\n  k: 'a, b'\n",
    "- x\n- - a: b\n    c: |\n      one\n      two\n",
    "l: >+\n  one\n\n",
    "- &a {k: 1}\n- <<: *a\n  l: 2\n",
    "{\"k\": \"http://x/?a\"}",
];
