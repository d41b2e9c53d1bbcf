//! The keynames that the target lacks. None is dropped.
//!
//! One that describes or restricts moves to `metadata`, or else into a comment. Without any other a
//! deployment would quietly do something else, so that one stays, and the file is not valid until
//! its author has decided.

use toscope_base::TypeKind;
use toscope_syntax::grammar::is_tool_extension;
use toscope_syntax::keynames::{Availability, DefinitionKind as Kind, V2Status};
use toscope_syntax::keynames_of;
use toscope_yaml::patch::reshape::{Form, Pair};
use toscope_yaml::{Entry, Node};

use super::counts::counterpart;
use crate::upgrade::pass::{Pass, key_of, written_entries};
use crate::upgrade::sites::Site;

/// No tool acts on these, so their move is not listed.
const DESCRIBING: [&str; 16] = [
    "description",
    "mime_type",
    "name",
    "namespace",
    "namespace_uri",
    "required",
    "short_name",
    "shorthand_name",
    "status",
    "tags",
    "template_author",
    "template_name",
    "template_version",
    "tosca_default_namespace",
    "type_uri",
    "type_version",
];

/// With these goes a check, or something whose lack an orchestrator will report.
const RESTRICTING: [&str; 14] = [
    "artifacts",
    "input_artifacts",
    "operation_host",
    "abstract",
    "annotations",
    "archive_name",
    "archive_version",
    "capability_name",
    "external-schema",
    "occurrences",
    "password",
    "type",
    "valid_sources",
    "version",
];

pub(super) fn run(pass: &Pass) {
    for site in &pass.sites {
        let has_metadata = pass.target.has_keyname(site.kind, "metadata")
            && site.node.get("metadata").is_none_or(|it| it.entries().is_some() || it.is_null());
        let mut moved = Vec::new();
        for entry in site.entries() {
            let name = key_of(entry);
            let Some(advice) = why_lacking(pass, site, name) else { continue };
            let is_false = entry.value.text() == Some("false");
            let is_inert = DESCRIBING.contains(&name)
                || is_tool_extension(name)
                || is_false && RESTRICTING.contains(&name);
            let is_movable = is_inert || RESTRICTING.contains(&name);
            let is_free =
                has_metadata && site.node.get("metadata").and_then(|it| it.get(name)).is_none();
            let problem = format!(
                "{} has no keyname `{name}` in {}",
                keynames_of(site.kind, pass.target).what(),
                pass.target.title
            );
            match (is_movable && is_free, is_inert) {
                (true, true) => moved.push(entry),
                (true, false) => {
                    pass.note(
                        entry.key.span(),
                        format!(
                            "{problem}, so it is kept under `metadata`, where it has no effect"
                        ),
                        advice,
                    );
                    moved.push(entry);
                }
                (false, _) if is_movable && is_own(site, entry) && !has_metadata => {
                    comment_out(pass, site, entry);
                    if !is_inert {
                        pass.note(
                            entry.key.span(),
                            format!("{problem}, so it is kept as a comment"),
                            advice,
                        );
                    }
                }
                (false, _) => pass.note(entry.key.span(), problem, advice),
            }
        }
        move_to_metadata(pass, site, &moved);
    }
}

/// What to do about a keyname of the file's dialect, if the target lacks it.
fn why_lacking(pass: &Pass, site: &Site, name: &str) -> Option<&'static str> {
    const VENDORS: &str = "see whether your orchestrator has another way to say it";
    let is_2_0 = pass.target.has_expressions();
    let Some((availability, status)) = pass.keynames(site).history(name) else {
        let holds_names = matches!(site.kind, Kind::NodeFilter | Kind::TriggerCondition);
        let describes_type = matches!(site.kind, Kind::Type(_))
            && DESCRIBING.contains(&name)
            && !pass.target.has_keyname(site.kind, name);
        return (describes_type || is_2_0 && is_tool_extension(name) && !holds_names)
            .then_some(VENDORS);
    };
    let is_converted = name == "preconditions"
        || name == "instance_count"
        || name == "occurrences" && counterpart(site).is_some();
    match (availability, status) {
        _ if pass.target.has_keyname(site.kind, name) => None,
        (Availability::Unlisted, _) => Some(VENDORS),
        _ if !is_2_0 => (site.kind == Kind::File).then_some(VENDORS),
        _ if is_converted || site.kind == Kind::Type(TypeKind::Group) && name == "targets" => None,
        _ if name == "description" || name == "metadata" => None,
        (_, V2Status::Removed(advice) | V2Status::Tolerated(advice)) => Some(advice),
        (_, V2Status::Absent) => Some(VENDORS),
        _ => None,
    }
}

/// Whether it is written there, and not brought by a merge key.
fn is_own(site: &Site, entry: &Entry) -> bool {
    written_entries(site.node).iter().any(|it| it.key.is_same(&entry.key))
}

fn comment_out(pass: &Pass, site: &Site, entry: &Entry) {
    let others = written_entries(site.node).iter().filter(|it| !it.key.is_same(&entry.key));
    let remark = format!("{}: {}", key_of(entry), entry.value.flow_text(usize::MAX));
    let change = pass.shape.replace(site.node, &Form::Map(Pair::kept(others)));
    pass.change_with_remark(site.key.unwrap_or(site.node), change, &remark);
}

fn move_to_metadata(pass: &Pass, site: &Site, moved: &[&Entry]) {
    let is_moved = |it: &Entry| moved.iter().any(|own| own.key.is_same(&it.key));
    let entries = written_entries(site.node);
    // What a merge key brings is moved where it is written.
    let merges = entries.iter().filter(|it| it.is_merge()).map(|it| &it.value);
    for source in merges.flat_map(|it| it.items().unwrap_or(std::slice::from_ref(it))) {
        move_to_metadata(pass, &Site { node: source, ..*site }, moved);
    }
    if !entries.iter().any(is_moved) {
        return;
    }
    let old = entries.iter().find(|it| key_of(it) == "metadata");
    let mut metadata = match old.map(|it| &it.value) {
        Some(shared) if shared.alias_target().is_some() || shared.anchor().is_some() => {
            vec![Pair::New(Form::Plain("<<".into()), Form::kept(shared))]
        }
        own => Pair::kept(own.map_or(&[][..], written_entries)),
    };
    for entry in entries.iter().filter(|it| is_moved(it)) {
        let is_new =
            |it: &Entry| site.node.get("metadata").and_then(|old| old.get(key_of(it))).is_none();
        let is_plain = |it: &Node| it.anchor().is_none() && it.alias_target().is_none();
        // Alien4Cloud's tags are what metadata is.
        match entry.value.entries().filter(|all| {
            key_of(entry) == "tags" && is_plain(&entry.value) && all.iter().all(is_new)
        }) {
            Some(_) => metadata.extend(Pair::kept(written_entries(&entry.value))),
            None => metadata.push(Pair::Kept(entry.clone())),
        }
    }
    let key = old.map_or(Form::text("metadata"), |it| Form::kept(&it.key));
    let mut metadata = Some(Pair::New(key, Form::Map(metadata)));
    let pair = |it: &Entry| match old {
        Some(old) if old.key.is_same(&it.key) => metadata.take(),
        _ if is_moved(it) => metadata.take_if(|_| old.is_none()),
        _ => Some(Pair::Kept(it.clone())),
    };
    pass.replace(site.node, Form::Map(entries.iter().filter_map(pair).collect()));
}
