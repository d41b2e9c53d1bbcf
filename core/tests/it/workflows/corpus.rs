//! Makes each edit of workflows, imports, repositories and mappings in the valid topologies under
//! `$TOSCOPE_SHARED/corpus`. To stay quick it takes a sample, unless `TOSCOPE_EXHAUSTIVE` is set.
//!
//! serde_yaml says what each edit has changed, and its reverse has to bring the bytes back.

use std::collections::BTreeMap;
use std::io::Write;

use serde_yaml::Value;
use toscope_core::{
    Analysis, Detail, ImportName, Intent, ItemPath, Lifecycle, NewActivity, NewStep, Severity,
    TemplateChange, WorkflowChange,
};
use toscope_edit::{
    activities_for, mappable_members, mapping_targets, new_steps, next_steps, step_targets,
    written_mappings,
};

use super::generated::{after, check_order, links_of};
use crate::support::cases::{Corpus, errors, shared, table};
use crate::support::dice::{Dice, rolls};
use crate::support::oracle::read;

const SAMPLE: usize = 36;
const NEW: &str = "a_new_one";
const URL: &str = "https://types.example/a.yaml";

type Outcome = Result<(), String>;

#[test]
#[ignore = "needs the corpus in TOSCOPE_SHARED"]
fn each_edit_changes_just_its_part_and_can_be_taken_back() {
    let folder = shared().join("corpus");
    let mut corpus = Corpus::new(folder.clone());
    let is_exhaustive = std::env::var_os("TOSCOPE_EXHAUSTIVE").is_some();
    let step = if is_exhaustive { 1 } else { SAMPLE };
    let cases = table(&folder.join("cases.tsv"));
    let cases = cases.iter().filter(|case| case["nodes"] != "0").step_by(step);
    let (mut files, mut made, mut faults) = (0, BTreeMap::new(), Vec::new());
    for (seed, name) in (0..).zip(cases.map(|case| &case["path"])) {
        let Ok(text) = std::fs::read_to_string(folder.join(name)) else { continue };
        if text.len() > 10_000 && !is_exhaustive {
            continue;
        }
        let (analysis, rolls) = (corpus.analyze(name), rolls(seed));
        let is_valid = analysis.entry().text() == text && errors(&analysis).is_empty();
        let is_editable = toscope_edit::why_read_only(analysis.as_ref()).is_none();
        let Some(document) = read(&text).ok().filter(|_| is_valid && is_editable) else { continue };
        files += 1;
        let mut case = Case {
            corpus: &mut corpus,
            name,
            analysis,
            document,
            dice: Dice(&rolls),
            made: &mut made,
        };
        let outcome = [workflows, imports, mappings].iter().try_for_each(|edits| edits(&mut case));
        faults.extend(outcome.err().map(|fault| format!("{name}: {fault}")));
    }
    let edits: usize = made.values().sum();
    writeln!(std::io::stderr(), "{files} topologies, {edits} edits: {made:?}").unwrap();
    assert!(faults.is_empty(), "{} of {files}:\n{}", faults.len(), faults.join("\n"));
    assert!(files * step > 200 && made.len() >= 20, "too few were found");
}

struct Case<'a> {
    corpus: &'a mut Corpus,
    name: &'a str,
    analysis: Analysis,
    document: Value,
    dice: Dice<'a>,
    /// How many edits of each kind.
    made: &'a mut BTreeMap<&'static str, usize>,
}

impl Case<'_> {
    /// Makes an edit after which nothing but the value at `keys` may differ, and gives that.
    fn make(&mut self, kind: &'static str, detail: Detail, keys: &[&str]) -> Result<Value, String> {
        let edit = self.analysis.edit(&Intent::Detail(detail.clone()));
        let edit = edit.map_err(|refusal| format!("{detail:?} is refused: {}", refusal.message))?;
        let text = self.analysis.entry().patched(&edit.patches);
        let document = read(&text).map_err(|error| format!("{kind}: {error}"))?;
        let keys = self.inside_topology(keys);
        let (rest, value) = split(&document, &keys);
        if rest != split(&self.document, &keys).0 {
            return Err(format!("{kind} changes something else"));
        }
        (self.analysis, self.document) = (self.corpus.analyze_as(self.name, text.into()), document);
        *self.made.entry(kind).or_default() += 1;
        Ok(value)
    }

    /// A first key of `/` stands for the topology.
    fn inside_topology(&self, keys: &[&str]) -> Vec<String> {
        let topology = self.analysis.as_ref().topology.template.path.iter().map(|it| it.as_str());
        let topology = topology.filter(|_| keys[0] == "/");
        topology.chain(keys.iter().copied().filter(|it| *it != "/")).map(String::from).collect()
    }

    fn text(&self) -> String {
        self.analysis.entry().text().into()
    }

    /// Of the file itself. An edit may bring a faulty part of a library into use.
    fn problems(&self) -> Vec<String> {
        let all = self.analysis.diagnostics().iter().filter(|it| it.severity != Severity::Info);
        let own = all.filter(|it| it.span.file == self.analysis.entry().id());
        own.map(|it| it.message.clone()).collect()
    }

    fn has_only(&self, known: &[String], kind: &str) -> Outcome {
        let new = self.problems().into_iter().find(|it| !known.contains(it));
        new.map_or(Ok(()), |message| Err(format!("{kind} brings a problem: {message}")))
    }

    fn is_back_at(&self, text: &str, kind: &str) -> Outcome {
        // Once it has had a member, nothing tells an empty section from one that was not there.
        let is_empty = |line: &str| {
            let bare = line.trim().trim_end_matches(" null").trim_end_matches(" {}");
            ["imports:", "repositories:", "workflows:"].contains(&bare)
        };
        let (now, lines) = (self.text(), |it: &str| -> Vec<String> {
            it.lines().filter(|it| !is_empty(it) && !it.is_empty()).map(Into::into).collect()
        });
        let had_empty = ["imports", "repositories"]
            .map(|it| vec![it])
            .into_iter()
            .chain([vec!["/", "workflows"]])
            .any(|keys| {
                let (old, keys) = (read(text).unwrap(), self.inside_topology(&keys));
                let section = keys.iter().try_fold(&old, |value, key| value.get(key));
                section.is_some_and(|it| {
                    it.is_null() || it.as_mapping().is_some_and(|it| it.is_empty())
                })
            });
        expect(
            now == text || had_empty && lines(&now) == lines(text),
            &format!("{kind} is not taken back"),
        )
    }

    fn pick<T: Clone>(&mut self, all: Vec<T>) -> Option<T> {
        (!all.is_empty()).then(|| self.dice.pick(&all))
    }

    fn refuses(&self, detail: &Detail, reasons: &[&str]) -> bool {
        let refusal = self.analysis.edit(&Intent::Detail(detail.clone())).err();
        refusal.is_some_and(|it| reasons.iter().any(|reason| it.message.contains(reason)))
    }
}

/// The document without the value at `keys` and the maps that this leaves empty, and that value.
fn split(document: &Value, keys: &[String]) -> (Value, Value) {
    let Some((key, rest)) = keys.split_first() else { return (Value::Null, document.clone()) };
    let mut map = document.as_mapping().cloned().unwrap_or_default();
    let (inner, value) = split(&map.remove(key).unwrap_or_default(), rest);
    map.extend((!inner.is_null()).then(|| (key.as_str().into(), inner)));
    (if map.is_empty() { Value::Null } else { map.into() }, value)
}

fn expect(holds: bool, fault: &str) -> Outcome {
    if holds { Ok(()) } else { Err(fault.into()) }
}

fn workflows(case: &mut Case) -> Outcome {
    let add = Detail::Workflow(WorkflowChange::Add { name: NEW.into() });
    if case.refuses(&add, &["has no workflows", "code of a plugin"]) {
        return Ok(());
    }
    let (text, known, keys) = (case.text(), case.problems(), ["/", "workflows", NEW]);
    let own = case.analysis.as_ref().topology.template.workflows.iter();
    let own =
        own.filter(|it| it.name.span().file == case.analysis.entry().id() && !it.steps.is_empty());
    let own = case.pick(own.map(|it| it.name.as_str().to_owned()).collect());
    let remove = Detail::Remove { item: ItemPath::workflow(NEW) };
    expect(case.make("add a workflow", add, &keys)?["steps"].is_mapping(), "it has no `steps`")?;
    case.make("remove a workflow", remove.clone(), &keys)?;
    case.is_back_at(&text, "adding a workflow")?;

    for lifecycle in [Lifecycle::Deploy, Lifecycle::Undeploy] {
        let generate = Detail::Workflow(WorkflowChange::Generate { name: NEW.into(), lifecycle });
        if case.refuses(&generate, &["need each other", "no nodes"]) {
            break;
        }
        let workflow = case.make("generate", generate, &keys)?;
        check_order(&case.analysis, &workflow["steps"], lifecycle)?;
        case.has_only(&known, "generating")?;
        if lifecycle == Lifecycle::Deploy {
            steps(case, NEW)?;
        }
        case.make("remove a workflow", remove.clone(), &keys)?;
        case.is_back_at(&text, "generating")?;
    }
    own.map_or(Ok(()), |name| steps(case, &name))
}

fn steps(case: &mut Case, workflow: &str) -> Outcome {
    let (text, keys) = (case.text(), ["/", "workflows", workflow, "steps"]);
    let before = split(&case.document, &case.inside_topology(&keys)).1;
    let links = links_of(&before, "on_success");
    let first = case.pick(links.keys().cloned().collect()).unwrap();
    let [earlier, new] = [&*first, NEW].map(|it| ItemPath::workflow(workflow).step(it));
    let of_new = [&keys[..], &[NEW]].concat();

    let targets: Vec<_> = step_targets(case.analysis.as_ref()).into_iter().map(|it| it.0).collect();
    let target = case.dice.pick(&targets);
    let offered = new_steps(case.analysis.as_ref(), &earlier, &target).unwrap();
    let activities = case.dice.pick(&offered).activities;
    let step = NewStep::new(earlier.clone(), NEW, target.clone(), activities.clone());
    let found = case.make("add a step", Detail::Workflow(WorkflowChange::AddStep(step)), &keys)?;
    let mut expected = links.clone();
    expected.insert(NEW.into(), Vec::new());
    expected.get_mut(&first).unwrap().push(NEW.into());
    expect(links_of(&found, "on_success") == expected, "the new step has other links")?;
    expect(found[NEW]["target"] == *target.name, "the new step has another target")?;

    let written = |it: &NewActivity| {
        Value::Mapping([(it.parts().0.into(), it.parts().1.into())].into_iter().collect())
    };
    let offered = activities_for(case.analysis.as_ref(), &new).unwrap();
    let (one, two, three) = (&activities[0], case.dice.pick(&offered), case.dice.pick(&offered));
    let at = |index| new.keyname("activities").index(index);
    let add = WorkflowChange::AddActivity { step: new.clone(), activity: two.clone() };
    let set = WorkflowChange::SetActivity { at: at(0), activity: three.clone() };
    for (kind, detail, expected) in [
        ("add an activity", Detail::Workflow(add), vec![one, &two]),
        ("move an activity", Detail::Move { at: at(1), up: true }, vec![&two, one]),
        ("change an activity", Detail::Workflow(set), vec![&three, one]),
        ("remove an activity", Detail::Unset { at: at(0) }, vec![one]),
    ] {
        let expected = Value::Sequence(expected.into_iter().map(written).collect());
        expect(case.make(kind, detail, &of_new)?["activities"] == expected, kind)?;
    }
    let target = case.dice.pick(&targets);
    let retarget = WorkflowChange::SetTarget { step: new.clone(), target: target.clone() };
    let found = case.make("set a target", Detail::Workflow(retarget), &of_new)?;
    let relationship = found["target_relationship"].as_str();
    expect(
        found["target"] == *target.name && relationship == target.requirement.as_deref(),
        "the target",
    )?;
    case.make("remove a step", Detail::Remove { item: new }, &keys)?;
    case.is_back_at(&text, "adding a step")?;

    let keyname = case.dice.pick(&["on_success", "on_failure"]);
    let (list, of_list) = (earlier.keyname(keyname), [&keys[..], &[&first, keyname]].concat());
    let legal = next_steps(case.analysis.as_ref(), &list).unwrap().into_iter();
    if let Some(next) = case.pick(legal.filter(|it| it.1.is_ok()).map(|it| it.0).collect()) {
        let found =
            case.make("link", Detail::Join { item: list.clone(), name: next.clone() }, &of_list)?;
        expect(
            found.as_sequence().and_then(|it| it.last()) == Some(&next.as_str().into()),
            "the link",
        )?;
        expect(!after(&links, &next).contains(&first), "the link makes a cycle")?;
        case.make("unlink", Detail::Remove { item: list.key(&next) }, &of_list)?;
        case.is_back_at(&text, "linking")?;
    }

    let found = case.make("remove a step", Detail::Remove { item: earlier }, &keys)?;
    let left = links_of(&found, "on_success");
    expect(left.len() + 1 == links.len(), "the step is still there")?;
    left.keys().try_for_each(|step| {
        let mut expected = after(&links, step);
        expected.remove(&first);
        expect(after(&left, step) == expected, "the chain is broken")
    })
}

fn imports(case: &mut Case) -> Outcome {
    let (text, template) = (case.text(), Detail::Template);
    let name =
        |prefix: Option<&str>| ImportName { location: URL.into(), prefix: prefix.map(Into::into) };
    let says = |list: Value, words: &[&str]| {
        let last = serde_yaml::to_string(list.as_sequence().unwrap().last().unwrap()).unwrap();
        let said = [URL, "prefixed", NEW].into_iter().filter(|it| last.contains(it));
        expect(said.eq(words.iter().copied()), &format!("the import is {last}"))
    };
    let add = TemplateChange::AddImport { import: name(None), is_profile: false, repository: None };
    says(case.make("import", template(add), &["imports"])?, &[URL])?;
    let mut import = name(None);
    if !case.analysis.as_ref().topology.dialect.blueprint {
        let set = TemplateChange::SetPrefix { import, prefix: Some("prefixed".into()) };
        says(case.make("set a prefix", template(set), &["imports"])?, &[URL, "prefixed"])?;
        import = name(Some("prefixed"));
        let keys = ["repositories", NEW];
        let add =
            TemplateChange::AddRepository { name: NEW.into(), url: "https://a.example/".into() };
        case.make("add a repository", template(add), &keys)?;
        let set = TemplateChange::SetRepositoryUrl { name: NEW.into(), url: URL.into() };
        let found = case.make("set a URL", template(set), &keys)?;
        expect(found == URL || found["url"] == URL, "the repository has another URL")?;
        let set = template(TemplateChange::SetImportRepository {
            import: import.clone(),
            repository: Some(NEW.into()),
        });
        if !case.refuses(&set, &["with a scheme"]) {
            says(case.make("set a repository", set, &["imports"])?, &[URL, "prefixed", NEW])?;
        }
        case.make(
            "remove a repository",
            template(TemplateChange::RemoveRepository { name: NEW.into() }),
            &keys,
        )?;
    }
    case.make("remove an import", template(TemplateChange::RemoveImport(import)), &["imports"])?;
    case.is_back_at(&text, "importing")?;
    follow_a_prefix(case)
}

/// The names change all over the file, so the analysis says whether they mean what they did.
fn follow_a_prefix(case: &mut Case) -> Outcome {
    let imports = case.analysis.as_ref().entry_unit().template.imports.iter();
    let Some(import) = case.pick(imports.filter_map(ImportName::of).collect()) else {
        return Ok(());
    };
    let set =
        Detail::Template(TemplateChange::SetPrefix { import, prefix: Some("prefixed".into()) });
    let Ok(edit) = case.analysis.edit(&Intent::Detail(set)) else { return Ok(()) };
    let text = case.analysis.entry().patched(&edit.patches);
    read(&text).map_err(|error| error.to_string())?;
    let prefixed = case.corpus.analyze_as(case.name, text.into());
    *case.made.entry("follow a prefix").or_default() += 1;
    if let Some(error) = errors(&prefixed).first() {
        return Err(format!("a prefix brings an error: {}", error.message));
    }
    let types = |it: &Analysis| -> Vec<String> {
        let it = it.as_ref();
        it.topology.nodes.iter().map(|node| node.type_name(&it.types).into()).collect()
    };
    expect(types(&prefixed) == types(&case.analysis), "a prefix changes the type of a node")
}

fn mappings(case: &mut Case) -> Outcome {
    let (text, keys) = (case.text(), ["/", "substitution_mappings"]);
    let topology = &case.analysis.as_ref().topology;
    let had_mappings = topology.template.substitution_mappings.is_some();
    let names =
        topology.nodes.iter().filter_map(|it| Some(it.template.type_name.as_deref()?.to_owned()));
    let Some(node_type) = case.pick(names.collect()) else { return Ok(()) };
    let substitute = Detail::Template(TemplateChange::Substitute { node_type: node_type.clone() });
    if case.refuses(&substitute, &["has no substitution mappings", "another file"]) {
        return Ok(());
    } else if !had_mappings {
        let found = case.make("substitute", substitute, &keys)?;
        expect(found["node_type"] == *node_type, "it stands in for another type")?;
    }
    let (unmapped, known) = (case.text(), case.problems());
    for section in ["properties", "attributes", "capabilities", "requirements", "interfaces"] {
        let (analysis, mut offers) = (case.analysis.as_ref(), Vec::new());
        let written = written_mappings(analysis);
        for member in mappable_members(analysis).into_iter().filter(|it| it.section() == section) {
            let is_open = written.iter().all(|it| it.member.as_ref() != Some(&member));
            let targets =
                mapping_targets(analysis, &member).unwrap().into_iter().filter(|_| is_open);
            offers.extend(targets.map(|to| (member.clone(), to)));
        }
        let Some((member, to)) = case.pick(offers) else { continue };
        let keys = [&keys[..], &[section]].concat();
        let map = TemplateChange::Map { member: member.clone(), to: to.clone() };
        let found =
            serde_yaml::to_string(&case.make("map", Detail::Template(map), &keys)?).unwrap();
        expect(found.contains(member.name()) && to.iter().all(|it| found.contains(it)), &found)?;
        // The first mapping of a property has the others asked for, and one may be too many.
        let is_excused =
            |it: &String| it.contains("no property is mapped") || it.contains("mappings count on");
        let excused = case.problems().into_iter().filter(is_excused);
        case.has_only(&[known.clone(), excused.collect()].concat(), "mapping")?;
        case.make("unmap", Detail::Template(TemplateChange::Unmap(member)), &keys)?;
        case.is_back_at(&unmapped, "mapping")?;
    }
    if !had_mappings {
        case.make("remove the mappings", Detail::Template(TemplateChange::RemoveMappings), &keys)?;
    }
    case.is_back_at(&text, "substituting")
}
