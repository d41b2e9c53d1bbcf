//! `toscope edit`: carries out one change to a template's text.

use toscope_core::{
    Analysis, Diagnostic, Intent, NewValue, PropertyOwner, Selection, Severity, WhichAssignment,
};

use crate::args::{Change, Edit, Property};
use crate::load::{Kind, Loader, is_stdio};
use crate::outcome::{Failure, Outcome, Status};
use crate::output::{print, replace_file};
use crate::report;

pub fn run(args: &Edit) -> Outcome {
    if args.in_place && is_stdio(&args.path) {
        return Err(Failure("`--in-place` needs a file, not standard input".into()));
    }
    let loader = Loader::new(&args.imports, &args.inputs)?;
    let mut template = loader.open(&args.path)?;
    let edit = match template.analysis.edit(&intent(&args.change)) {
        Ok(edit) => edit,
        Err(refusal) => {
            if !template.analysis.is_readable() || !template.analysis.is_tosca() {
                report::tell_problems(&template, |it| it.severity == Severity::Error);
            }
            return refuse(&refusal.message, refusal.hint.as_deref());
        }
    };
    let entry = template.analysis.entry();
    if args.in_place && template.kind == Kind::Packed {
        // A package may be signed, or list the digest of each file in a manifest.
        let message = format!("cannot change a file inside the archive `{}`", args.path.display());
        let hint = "unpack it and edit the folder, or leave out `--in-place` to print the new file";
        return refuse(&message, Some(hint));
    }
    let (text, encoding) = (entry.patched(&edit.patches), template.encoding());
    let Some(bytes) = encoding.encode(&text) else {
        let lacking = text.chars().find(|c| encoding.encode(&c.to_string()).is_none());
        let reason = match lacking.filter(|_| encoding.encode(entry.text()).is_some()) {
            Some(c) => format!("its encoding, Windows-1252, has no `{c}`"),
            None => "some of its bytes stand for no character, and would be lost".into(),
        };
        let message = format!("cannot edit `{}`: {reason}", template.shown(entry));
        return refuse(&message, Some("save it as UTF-8 first"));
    };
    if let Some(caution) = &edit.caution {
        report::tell(Severity::Warning, caution, None);
    }
    if !args.in_place {
        print(|out| out.write_all(&bytes))?;
    } else if !edit.patches.is_empty() {
        let is_folder = template.kind == Kind::Folder;
        let file = if is_folder { template.location(entry) } else { args.path.clone() };
        replace_file(&file, &bytes)?;
    }
    if let Change::Set { property, .. } = &args.change {
        template.replace_text(text);
        let subject = subject(&template.analysis, property);
        report::tell_problems(&template, |it| it.subject == subject && is_about(it, property));
    }
    Ok(Status::Success)
}

fn refuse(message: &str, hint: Option<&str>) -> Outcome {
    report::tell(Severity::Error, message, hint);
    Ok(Status::Rejected)
}

fn intent(change: &Change) -> Intent {
    match change {
        Change::Set { property, value } => Intent::SetProperty {
            owner: owner(property),
            property: property.name.clone(),
            value: NewValue::Yaml(value.clone()),
        },
        Change::Unset { property } => {
            Intent::UnsetProperty { owner: owner(property), property: property.name.clone() }
        }
    }
}

fn owner(property: &Property) -> PropertyOwner {
    let node = property.node.clone();
    match (property.capability.clone(), property.requirement.clone()) {
        (Some(capability), _) => PropertyOwner::Capability { node, capability },
        (None, Some(requirement)) => {
            let target = property.target.clone();
            let which = target.map_or(WhichAssignment::Only, WhichAssignment::Target);
            PropertyOwner::Relationship { node, requirement, which }
        }
        (None, None) => PropertyOwner::Node { node },
    }
}

/// The node or the relationship that has the property.
fn subject(analysis: &Analysis, property: &Property) -> Option<Selection> {
    let Some(name) = &property.requirement else {
        return Some(Selection::Node { name: property.node.clone() });
    };
    let index = match &property.target {
        None => 0,
        Some(target) => {
            let graph = analysis.graph();
            let edges = graph["edges"].as_array()?.iter();
            let mut alike = edges
                .filter(|edge| edge["source"] == *property.node && edge["requirement"] == *name);
            alike.position(|edge| edge["target"] == *target)? as u32
        }
    };
    Some(Selection::Relationship {
        source: property.node.clone(),
        requirement: name.clone(),
        index,
    })
}

fn is_about(diagnostic: &Diagnostic, property: &Property) -> bool {
    let path = diagnostic.property.as_ref();
    path.is_some_and(|path| path.name == property.name && path.capability == property.capability)
}
