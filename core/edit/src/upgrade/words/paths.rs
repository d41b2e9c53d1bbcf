//! Spells out each step of a path, as the types say that it is meant (2.0, TOSCA Path).

use toscope_base::TypeKind;
use toscope_base::source::Patch;
use toscope_model::topology::{Entity, ExplicitPath, PathEnd, Scope};
use toscope_syntax::grammar::{Path, PathIndex, PathStart, PathStep};
use toscope_yaml::Node;
use toscope_yaml::patch::quoting::quoted_if_needed;

use super::values::{This, Values};
use crate::upgrade::pass::Pass;

/// Where an output of an operation or a workflow is stored.
pub(super) fn output_mapping<'a>(values: &Values<'a>, this: This<'a>, mapping: &'a Node) {
    path(values, this, mapping.items(), PathEnd::Attribute);
}

/// Gives what the path ends at, which may be an attribute where a property was asked for.
pub(super) fn path<'a>(
    values: &Values<'a>,
    this: This<'a>,
    arguments: Option<&'a [Node]>,
    end: PathEnd,
) -> PathEnd {
    let (pass, context, scope) = (values.pass, values.model.context, values.scope(this));
    let Some((first, rest @ [_, ..])) = arguments.and_then(<[_]>::split_first) else { return end };
    if first.span().file != pass.file.id() {
        return end;
    }
    let start = match first.text() {
        // Alien4Cloud's word for a path through a requirement.
        Some("REQ_TARGET") => PathStart::This,
        _ => PathStart::of(first, pass.dialect),
    };
    let is_likely = |path: &Path| {
        path.steps.iter().all(|step| match step {
            PathStep::Capability(name) => {
                name.text().is_some_and(|it| context.capability_names.contains(it))
            }
            PathStep::Outgoing(name, _) => {
                name.text().is_some_and(|it| context.requirement_names.contains(it))
            }
            _ => true,
        })
    };
    let follow = |end| {
        let within = |scope: Scope<'a>| {
            scope.explicit_path(&context.budget, (first, start), rest, end, &is_likely)
        };
        // Where a type does not tell, its templates may.
        within(scope)
            .filter(|it| it.is_found)
            .or_else(|| {
                values.instances(this).into_iter().filter_map(within).find(|it| it.is_found)
            })
            .or_else(|| within(scope))
    };
    let (found, end) = match follow(end) {
        Some(found) if found.is_found => (Some(found), end),
        other => {
            match follow(PathEnd::Attribute).filter(|it| end == PathEnd::Property && it.is_found) {
                Some(attribute) => (Some(attribute), PathEnd::Attribute),
                None => (other, end),
            }
        }
    };
    let lead = match start {
        PathStart::Source => &[PathStep::Source][..],
        PathStart::Target => &[PathStep::Target],
        _ => &[],
    };
    let plain = || ExplicitPath {
        hosts: Vec::new(),
        path: Path { steps: lead.to_vec(), member: rest },
        is_found: false,
    };
    let is_in_node = this.is_some_and(|it| {
        matches!(it, Entity::Node(_)) || scope.types[scope.type_of(it)].kind() == TypeKind::Node
    });
    let found = found.unwrap_or_else(plain);
    if start == PathStart::Hosts && found.hosts.is_empty() || !lead.is_empty() && is_in_node {
        let problem = format!(
            "{} has no `{}` here, and the types do not say which node is meant",
            pass.target.title,
            first.text().unwrap_or_default()
        );
        pass.note(
            first.span(),
            problem,
            "follow the requirement, as in `[SELF, RELATIONSHIP, host, TARGET, …]`",
        );
        return end;
    }
    if let (PathStart::Named(name), Some(Entity::AnyOf(_) | Entity::Requirement(..))) =
        (start, this)
    {
        let problem = format!(
            "in {} a type cannot read from `{name}`, since it knows only `SELF`",
            pass.target.title
        );
        pass.note(first.span(), problem, "give this value in each template of the type");
    }
    if start == PathStart::Hosts && !found.is_found {
        let problem = "no host is known to have this, so the path now leads to one that may";
        pass.note(
            first.span(),
            problem,
            "add `RELATIONSHIP, host, TARGET` for each further host on the way",
        );
    }
    write(pass, (first, start), rest, &found);
    end
}

fn write(pass: &Pass, (first, start): (&Node, PathStart), rest: &[Node], found: &ExplicitPath) {
    // The words that come before each argument.
    let (mut before, mut words) = (Vec::new(), Vec::<String>::new());
    let index = |at: u64| (at > 0).then(|| at.to_string());
    for (name, at) in &found.hosts {
        words.extend(["RELATIONSHIP".into(), quoted_if_needed(name, true)]);
        words.extend(index((*at).into()).into_iter().chain(["TARGET".into()]));
    }
    for step in &found.path.steps {
        match step {
            PathStep::Source => words.push("SOURCE".into()),
            PathStep::Target => words.push("TARGET".into()),
            PathStep::TargetCapability => words.push("CAPABILITY".into()),
            PathStep::Capability(_) | PathStep::Outgoing(..) => {
                words.push(
                    if matches!(step, PathStep::Capability(_)) {
                        "CAPABILITY"
                    } else {
                        "RELATIONSHIP"
                    }
                    .into(),
                );
                before.push(std::mem::take(&mut words));
                match step {
                    PathStep::Outgoing(_, PathIndex::At(_, Some(_))) => before.push(Vec::new()),
                    PathStep::Outgoing(_, PathIndex::At(at, None)) => words.extend(index(*at)),
                    _ => {}
                }
            }
            _ => {}
        }
    }
    before.push(words);
    let separator = separator(pass, first, &rest[0]);
    let spelled = |word: &String| {
        if pass.shape.is_json() && word.starts_with(char::is_alphabetic) {
            format!("\"{word}\"")
        } else {
            word.clone()
        }
    };
    let inserted =
        rest.iter().zip(before).filter(|it| !it.1.is_empty()).map(|(argument, words)| {
            let start = argument.anchor().or(argument.tag()).unwrap_or(argument.span()).start;
            pass.insertion(
                start as usize,
                words.iter().map(|it| spelled(it) + &separator).collect(),
            )
        });
    let mut patches: Vec<_> = inserted.collect();
    if !matches!(start, PathStart::Named(_) | PathStart::Computed) && first.text() != Some("SELF") {
        patches.push(Patch { span: first.span(), text: spelled(&"SELF".into()) });
    }
    pass.claim_place(first.span().to(rest[0].span()), patches);
}

/// What stands between two arguments, in brackets or in lines.
fn separator(pass: &Pass, first: &Node, second: &Node) -> String {
    let between = &pass.file.text()[first.span().end as usize..second.span().start as usize];
    let last_line = between.rsplit(['\n', '\r']).next().unwrap_or_default();
    match last_line.find('-').filter(|_| last_line.len() < between.len()) {
        Some(dash) => format!("{}{}- ", pass.file.newline(), &last_line[..dash]),
        None => if between == "," { "," } else { ", " }.into(),
    }
}
