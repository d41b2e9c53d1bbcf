//! After any edit inside a list or a map, serde_yaml reads the old document with only that change,
//! none is refused, and every comment outside what was replaced or removed remains.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_yaml::{Mapping, Value};
use toscope_core::{Analysis, Intent, ItemPath, NewValue, Segment};
use toscope_edit::Detail;
use toscope_ide::{Field, InsertionPoint};

use super::generated::{YAML, rolls};
use crate::support::dice::Dice;
use crate::support::oracle::{analyze, carry_out, change, get, read};
use crate::support::printer::{Printed, print};
use crate::support::shapes::template;

proptest! {
    #![proptest_config(Config {
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        max_shrink_iters: 300,
        ..Config::default()
    })]

    #[test]
    fn an_edit_inside_a_value_changes_that_alone(
        structure in rolls(300),
        style in rolls(1500),
        edits in prop::collection::vec(rolls(8), 2..6),
    ) {
        let mut printed = print(&template(&mut Dice(&structure)), &mut Dice(&style));
        for rolls in edits {
            printed = check_one_edit(printed, &mut Dice(&rolls))?;
        }
    }
}

/// An edit of the collection at `path`, and what it should make of it.
struct Plan {
    detail: Detail,
    path: Vec<String>,
    expected: Value,
    /// The member whose comments may go.
    replaced: Option<String>,
}

fn check_one_edit(before: Printed, dice: &mut Dice) -> Result<Printed, TestCaseError> {
    let (mut old, analysis) = (read(&before.text)?, analyze(&before.text));
    let Some(Plan { detail, path, expected, replaced }) = some_plan(&analysis, &old, dice) else {
        return Ok(before);
    };
    let fail =
        |what: String| TestCaseError::fail(format!("{detail:?}: {what}\nin\n{}", before.text));
    let (text, edit) = carry_out(&analysis, &Intent::Detail(detail.clone()))
        .map_err(|refusal| fail(format!("refused: {refusal:?}")))?;
    let require = |holds: bool, what: &str| match holds {
        true => Ok(()),
        false => Err(fail(format!("{what}\n{:?}\n{text}", edit.caution))),
    };

    let mut new = read(&text).map_err(|error| fail(format!("{error}\n{text}")))?;
    let found = get(&new, &path);
    require(
        found == Some(&expected) || found.is_none() && is_empty(&expected),
        "it is not as asked",
    )?;
    change(&mut old, &path[..5], None);
    change(&mut new, &path[..5], None);
    if let Some(caution) = &edit.caution {
        let [old, new] =
            [&mut old, &mut new].map(|it| &mut it["topology_template"]["node_templates"]);
        for (name, node) in old.as_mapping_mut().unwrap() {
            if caution.contains(&format!("`{}`", name.as_str().unwrap())) {
                *node = new[name].clone();
            }
        }
    }
    require(old == new, "something else has changed")?;

    let remains = |comment: &str| text.lines().any(|line| line.ends_with(comment));
    let doomed = replaced.map(|member| [path.clone(), vec![member]].concat());
    for (comment, place) in &before.comments {
        let may_go = doomed.as_ref().is_some_and(|doomed| place.starts_with(doomed));
        require(remains(comment) || may_go, &format!("{comment} is lost"))?;
    }
    let lone_line_feeds = text.replace("\r\n", "").contains('\n');
    require(!before.text.contains('\r') || !lone_line_feeds, "the line ends are mixed")?;
    // Those in this value may have moved with their entries, and their places no longer hold.
    let mut comments = before.comments.clone();
    comments.retain(|(comment, place)| remains(comment) && !place.starts_with(&path[..5]));
    Ok(Printed { text, comments })
}

/// Picked from what the form of a node offers.
fn some_plan(analysis: &Analysis, document: &Value, dice: &mut Dice) -> Option<Plan> {
    let nodes = document["topology_template"]["node_templates"].as_mapping().unwrap();
    let node = format!("n{}", dice.below(nodes.len()));
    let form = toscope_ide::form(analysis.as_ref(), &ItemPath::node(&node)).unwrap();
    let mut growing = Vec::new();
    let home = ["topology_template", "node_templates", &node, "properties"].map(String::from);
    collections(&form.sections[0].fields, &home, &mut growing);
    // Those with entries are the more telling, so they are picked twice as often.
    growing.extend(growing.clone().into_iter().filter(|(field, _)| field.children.len() > 1));
    if growing.is_empty() {
        return None;
    }
    let (field, path) = dice.pick(&growing);
    let is_list = matches!(field.insertion_point, Some(InsertionPoint::Item(_)));
    let mut members = members_of(get(document, &path));
    // The two readers list merged entries in different orders.
    members.sort_by_key(|(key, _)| {
        field.children.iter().position(|it| key.as_str() == Some(&it.name))
    });
    let (index, yaml) = (dice.below(members.len().max(1)), dice.pick(&YAML));
    let (value, new_key) =
        (NewValue::Yaml(yaml.into()), format!("k{}", field.span.map_or(0, |it| it.end)));
    let new_key = new_key + &"+".repeat(members.len());
    let (mut replaced, choice) = (None, dice.below(6));
    let detail = match (field.children.get(index).and_then(|it| it.path.clone()), choice) {
        (Some(at), 0 | 1) => {
            replaced = at.last().map(step);
            if choice == 0 {
                members.remove(index);
                Detail::Unset { at }
            } else {
                members[index].1 = read(yaml).unwrap();
                Detail::Set { at, value }
            }
        }
        (Some(at), 2 | 3) if members.len() > 1 => {
            members.swap(index, if index == 0 { 1 } else { index - 1 });
            Detail::Move { at, up: index > 0 }
        }
        (Some(at), 4) if !is_list => {
            members[index].0 = new_key.as_str().into();
            Detail::RenameKey { at, to: new_key }
        }
        _ => {
            members.push((new_key.as_str().into(), read(yaml).unwrap()));
            let at = match field.insertion_point.clone() {
                Some(InsertionPoint::Item(next)) => next,
                _ => field.path.clone().unwrap().key(&new_key),
            };
            Detail::Set { at, value }
        }
    };
    let expected = match is_list {
        true => Value::Sequence(members.into_iter().map(|(_, item)| item).collect()),
        false => Mapping::from_iter(members).into(),
    };
    Some(Plan { detail, path, expected, replaced })
}

fn collections<'f>(
    fields: &'f [Field],
    path: &[String],
    found: &mut Vec<(&'f Field, Vec<String>)>,
) {
    for field in fields {
        let own = field.path.as_ref().and_then(|at| at.last()).map(step);
        let path = [path, &[own.unwrap_or_else(|| field.name.clone())]].concat();
        collections(&field.children, &path, found);
        found.extend(field.insertion_point.is_some().then_some((field, path)));
    }
}

fn members_of(collection: Option<&Value>) -> Vec<(Value, Value)> {
    match collection.cloned() {
        Some(Value::Sequence(items)) => items.into_iter().map(|item| (Value::Null, item)).collect(),
        Some(Value::Mapping(map)) => map.into_iter().collect(),
        _ => Vec::new(),
    }
}

fn is_empty(collection: &Value) -> bool {
    members_of(Some(collection)).is_empty()
}

fn step(key: &Segment) -> String {
    match key {
        Segment::Index(index) => index.to_string(),
        key => key.name().unwrap().into(),
    }
}
