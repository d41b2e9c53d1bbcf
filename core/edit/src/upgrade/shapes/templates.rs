//! What 1.x lets pass in a template: a copy of a copy, and the directives of tools.

use toscope_syntax::grammar::Call;
use toscope_syntax::keynames::DefinitionKind as Kind;
use toscope_yaml::Node;
use toscope_yaml::patch::reshape::{Form, Pair};

use crate::upgrade::pass::{Pass, key_of, written_entries};
use crate::upgrade::sites::Site;

pub(super) fn run(pass: &Pass) {
    for site in
        pass.sites.iter().filter(|it| matches!(it.kind, Kind::Node | Kind::RelationshipTemplate))
    {
        copy_of_copy(pass, site);
        directives(pass, site);
    }
}

/// It first takes over what the template between says, and then copies the original.
fn copy_of_copy(pass: &Pass, site: &Site) -> Option<()> {
    let section = if site.kind == Kind::Node { "node_templates" } else { "relationship_templates" };
    let (copy, all) = (site.node.get("copy")?, pass.parent(site)?.node.get(section)?);
    let between = all.get(copy.text()?)?;
    let original = between.get("copy")?.text()?;
    // A longer chain is shortened from its start, and a circle never is.
    let is_last = all.get(original)?.get("copy").is_none();
    // Requirements are merged by their names.
    let is_mergeable = site.node.get("requirements").and(between.get("requirements")).is_none();
    (is_last && is_mergeable && has_all(pass, site.node, between))
        .then(|| pass.respell(copy, original))
}

/// Adds to `own` what it lacks of `base`, and gives whether that was nothing.
fn has_all(pass: &Pass, own: &Node, base: &Node) -> bool {
    let (Some(_), Some(entries)) = (own.entries(), base.entries()) else { return true };
    if Call::of(own, pass.dialect).or(Call::of(base, pass.dialect)).is_some() {
        return true;
    }
    let (mut lacking, mut is_complete) = (Vec::new(), true);
    for entry in entries {
        match own.get(key_of(entry)) {
            Some(inner) => is_complete &= has_all(pass, inner, &entry.value),
            None => lacking.push(Pair::New(Form::copy_of(&entry.key), Form::copy_of(&entry.value))),
        }
    }
    is_complete &= lacking.is_empty();
    pass.add(own, None, lacking);
    is_complete
}

fn directives(pass: &Pass, site: &Site) -> Option<()> {
    let entry = site.entry("directives")?;
    let is_known = |it: &&Node| {
        it.text().is_some_and(|it| {
            pass.dialect.directives.contains(&it) || pass.target.directives.contains(&it)
        })
    };
    let (known, others): (Vec<_>, Vec<_>) = entry.value.items()?.iter().partition(is_known);
    for directive in &others {
        let problem = format!(
            "{} has no directive `{}`, so it is kept as a comment",
            pass.target.title,
            directive.flow_text(80)
        );
        pass.note(
            directive.span(),
            problem,
            "see whether your orchestrator has another way to say it",
        );
    }
    let rest = written_entries(site.node).iter().filter(|it| !it.key.is_same(&entry.key));
    let remark = Form::Row(others.iter().copied().map(Form::kept).collect()).flow_text(usize::MAX);
    let (key, change) = match known.is_empty() {
        _ if others.is_empty() => return None,
        true => (site.key?, pass.shape.replace(site.node, &Form::Map(Pair::kept(rest)))),
        false => (
            &entry.key,
            pass.shape
                .replace(&entry.value, &Form::List(known.into_iter().map(Form::kept).collect())),
        ),
    };
    pass.change_with_remark(key, change, &format!("directives: {remark}"));
    Some(())
}
