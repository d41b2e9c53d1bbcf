//! Renames the members that the files of valid cases define.

use serde_yaml::Value;
use toscope_core::{
    Analysis, Intent, ItemKind, ItemPath, Patch, Rename, SourceFile, TypeKind, Workspace,
};

use crate::support::cases::{Corpus, describe, shared, table};
use crate::support::dice::{Dice, rolls};

const NEW_NAME: &str = "renamed_by_the_test";

/// One member of every eighth case; with `TOSCOPE_EXHAUSTIVE`, four of each.
#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED"]
fn renaming_a_member_changes_its_name_alone_and_brings_no_problem() {
    let (folder, rolls) = (shared().join("corpus"), rolls(21));
    let mut dice = Dice(&rolls);
    let (every, each) =
        if std::env::var_os("TOSCOPE_EXHAUSTIVE").is_some() { (1, 4) } else { (8, 1) };
    let mut corpus = Corpus::new(folder.clone());
    let cases = table(&folder.join("cases.tsv")).into_iter().filter(|it| it["expect"] == "valid");
    let (mut renamed, mut others, mut faults) = (0, Vec::new(), Vec::new());
    for case in cases.step_by(every) {
        let path = &case["path"];
        let analysis = analyze_patched(&corpus.analyze(path), &[]);
        let mut members: Vec<_> = files(&analysis).flat_map(members).collect();
        // Those that the entry file names are the more telling.
        if members.len() > 20 {
            members.retain(|it| analysis.entry().text().contains(it.name().unwrap()));
        }
        for _ in 0..each.min(members.len()) {
            let member = members.swap_remove(dice.below(members.len()));
            match analysis.edit(&Intent::Rename(Rename::new(member.clone(), NEW_NAME))) {
                Ok(edit) if edit.caution.is_none() => {
                    renamed += 1;
                    let fault = check(&analysis, &edit.patches, member.name().unwrap()).err();
                    faults.extend(fault.map(|it| format!("{path}: {member}: {it}")));
                }
                Ok(edit) => others.push(format!("{path}: {member}: {:?}", edit.caution)),
                Err(refusal) if refusal.message.contains("is built in") => {}
                Err(refusal) => others.push(format!("{path}: {member}: {}", refusal.message)),
            }
        }
    }
    println!("{renamed} were renamed, and {} had a caution or a refusal:", others.len());
    println!("{}", others.join("\n"));
    assert!(faults.is_empty(), "{} of {renamed}:\n{}", faults.len(), faults.join("\n"));
    assert!(renamed > 20 && others.len() < renamed / 5);
}

fn files(analysis: &Analysis) -> impl Iterator<Item = &SourceFile> {
    let units = analysis.as_ref().types.graph().units.iter();
    units.filter(|it| !it.is_from_profile()).map(|it| &*it.source)
}

/// As another reader of YAML finds them.
fn members(file: &SourceFile) -> Vec<ItemPath> {
    let root: Value = serde_yaml::from_str(file.text()).unwrap_or_default();
    let names = |section: &Value| -> Vec<String> {
        let maps = section.as_sequence().map_or(std::slice::from_ref(section), Vec::as_slice);
        let keys = maps.iter().filter_map(Value::as_mapping).flat_map(|it| it.keys());
        keys.filter_map(Value::as_str).filter(|it| *it != "<<").map(Into::into).collect()
    };
    let sections = [
        ("properties", ItemKind::Property),
        ("attributes", ItemKind::Attribute),
        ("capabilities", ItemKind::Capability),
        ("requirements", ItemKind::Requirement),
        ("operations", ItemKind::Operation),
    ];
    let mut found = Vec::new();
    for kind in TypeKind::ALL {
        for name in names(&root[kind.section()]) {
            let path = ItemPath::type_definition(kind, &name).in_file(file.path());
            for (section, member) in sections {
                let own = names(&root[kind.section()][&name][section]);
                found.extend(own.iter().map(|it| path.member(member, it)));
            }
        }
    }
    found
}

fn analyze_patched(analysis: &Analysis, patches: &[Patch]) -> Analysis {
    let (mut workspace, entry) = (Workspace::new(), analysis.entry().path());
    workspace.add_import_path(entry.split('/').next().unwrap());
    files(analysis).for_each(|file| _ = workspace.set_file(file.path(), file.patched(patches)));
    workspace.analyze(entry)
}

fn check(before: &Analysis, patches: &[Patch], name: &str) -> Result<(), String> {
    let renamed_back = |text: &str| text.replace(NEW_NAME, name);
    let read = |text: &str| format!("{:?}", serde_yaml::from_str::<Value>(text).ok());
    for file in files(before) {
        let (old, new) = (file.text(), &file.patched(patches));
        // Quotes that only the old name needed go with it.
        let bare = |text: &str| text.replace(['"', '\''], "");
        if bare(&renamed_back(new)) != bare(old) || renamed_back(&read(new)) != read(old) {
            return Err(format!("more than the name differs in {}", file.path()));
        }
    }
    let after = analyze_patched(before, patches);
    let places = |analysis: &Analysis| {
        let mut all = Vec::from_iter(analysis.diagnostics().iter().map(|it| it.rule.code()));
        all.sort();
        all
    };
    if places(&after) != places(before) {
        let problems = after.diagnostics().iter().map(|it| describe(&after, it));
        let old: Vec<_> = before.diagnostics().iter().map(|it| describe(before, it)).collect();
        return Err(format!(
            "{:?}",
            Vec::from_iter(problems.filter(|it| !old.contains(it)).take(3))
        ));
    }
    let meaning: serde_json::Value =
        serde_json::from_str(&renamed_back(&after.graph().to_string())).unwrap();
    let (old, sections) = (before.graph(), ["nodes", "edges", "groups", "policies", "outputs"]);
    let differing = sections.into_iter().find(|it| meaning[it] != old[it]);
    differing.map_or(Ok(()), |section| Err(format!("its {section} differ")))
}
