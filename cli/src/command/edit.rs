//! `toscope edit`: carries out one change to a template's text.

use toscope_core::{
    Analysis, Diagnostic, Intent, NewValue, PropertyOwner, Selection, Severity, WhichAssignment,
};

use crate::args::{Change, Edit, Property};
use crate::load::{Template, is_stdio};
use crate::outcome::{Failure, Outcome, Status};
use crate::output::{print, replace_file};
use crate::report;

pub fn run(args: &Edit) -> Outcome {
    if args.in_place && is_stdio(&args.path) {
        return Err(Failure("`--in-place` needs a file, not standard input".into()));
    }
    let mut template = Template::open(&args.path)?;
    let analysis = template.analyze();
    let edit = match analysis.edit(&intent(&args.change)) {
        Ok(edit) => edit,
        Err(refusal) => {
            if !analysis.is_readable() {
                report::tell_problems(&analysis, |it| it.severity == Severity::Error);
            }
            report::tell(Severity::Error, &refusal.message, refusal.hint.as_deref());
            return Ok(Status::Rejected);
        }
    };
    if !template.is_utf8 {
        let message = format!("cannot edit `{}`: it is not UTF-8", analysis.entry().path());
        report::tell(Severity::Error, &message, Some("convert it first, for example with `iconv`"));
        return Ok(Status::Rejected);
    }
    if let Some(caution) = &edit.caution {
        report::tell(Severity::Warning, caution, None);
    }
    let text = analysis.entry().patched(&edit.patches);
    if !args.in_place {
        print(|out| out.write_all(text.as_bytes()))?;
    } else if !edit.patches.is_empty() {
        replace_file(&args.path, text.as_bytes())?;
    }
    if let Change::Set { property, .. } = &args.change {
        template.replace_text(text);
        let analysis = template.analyze();
        let subject = subject(&analysis, property);
        report::tell_problems(&analysis, |it| it.subject == subject && is_about(it, property));
    }
    Ok(Status::Success)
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
