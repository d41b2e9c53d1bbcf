//! The rows of the problem list: errors first, repeats folded, and under headings if asked.

use std::collections::HashSet;

use toscope_base::diagnostic::{Rule, Severity};
use toscope_base::sort::LeanSort;
use toscope_check::repository::fold;

use crate::protocol::Problem;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grouping {
    Rule,
    File,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Group {
    Rule(Rule),
    /// `None` for the problems that have no file, as those of input overrides.
    File(Option<String>),
}

/// Names what opens and closes, in a way that outlasts edits of the text.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Disclosure {
    /// Open at first.
    Group(Group),
    /// Closed at first. They have the message only if it is the same for all.
    Repeats(Option<Group>, Rule, Severity, String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Row {
    Heading(Heading),
    Entry(Entry),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Heading {
    pub group: Group,
    /// Of its gravest problem.
    pub severity: Severity,
    pub count: usize,
    pub is_open: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// The index of the problem that it shows, then those of the repeats that it hides.
    pub problems: Vec<usize>,
    /// On the first of several repeats.
    pub repeats: Option<Repeats>,
    /// It is one of the others.
    pub is_repeat: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Repeats {
    pub disclosure: Disclosure,
    pub count: usize,
    pub is_open: bool,
}

/// `toggled` are the disclosures that are not as at first.
pub fn rows(
    problems: &[Problem],
    grouping: Option<Grouping>,
    toggled: &HashSet<Disclosure>,
) -> Vec<Row> {
    let mut sorted: Vec<_> = problems.iter().enumerate().collect();
    sorted.lean_sort_by_key(|(_, problem)| problem.severity);
    let Some(grouping) = grouping else { return entries(&sorted, None, toggled) };
    let mut groups = indexmap::IndexMap::<_, Vec<_>>::new();
    for (index, problem) in sorted {
        let group = match grouping {
            Grouping::Rule => Group::Rule(problem.rule),
            Grouping::File => Group::File(problem.path.clone()),
        };
        groups.entry(group).or_default().push((index, problem));
    }
    let mut rows = Vec::new();
    for (group, members) in groups {
        let is_open = !toggled.contains(&Disclosure::Group(group.clone()));
        let (severity, count) = (members[0].1.severity, members.len());
        rows.push(Row::Heading(Heading { group: group.clone(), severity, count, is_open }));
        if is_open {
            rows.extend(entries(&members, Some(group), toggled));
        }
    }
    rows
}

fn entries(
    problems: &[(usize, &Problem)],
    group: Option<Group>,
    toggled: &HashSet<Disclosure>,
) -> Vec<Row> {
    let mut rows = Vec::new();
    for alike in fold(problems, |(_, it)| (it.severity, it.rule.code(), it.message.as_str())) {
        let first = alike[0].1;
        let repeats = (alike.len() > 1).then(|| {
            let wording = match alike.iter().all(|(_, it)| it.message == first.message) {
                true => first.message.clone(),
                false => first.message.split('`').step_by(2).collect(),
            };
            let disclosure =
                Disclosure::Repeats(group.clone(), first.rule, first.severity, wording);
            Repeats { is_open: toggled.contains(&disclosure), disclosure, count: alike.len() }
        });
        let mut problems: Vec<_> = alike.iter().map(|(index, _)| *index).collect();
        let is_open = repeats.as_ref().is_some_and(|it| it.is_open);
        let shown = if is_open { problems.split_off(1) } else { Vec::new() };
        rows.push(Row::Entry(Entry { problems, repeats, is_repeat: false }));
        let repeat =
            |index| Row::Entry(Entry { problems: vec![index], repeats: None, is_repeat: true });
        rows.extend(shown.into_iter().map(repeat));
    }
    rows
}
