//! Opens many PATHs on all cores. Plain files share a workspace, so that their library is read once.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use toscope_core::{Analysis, Supply, Workspace};

use super::entry::Entry;
use super::names::{DiskPath, Names, is_url};
use super::snapshot::{Answers, Snapshot, parse_ahead};
use super::supplier::Supplier;
use super::{EntryKind, Loader, Template, config};
use crate::outcome::Failure;
use crate::parallel::map_in_order;

/// A PATH, and the workspace that it shares, if any.
struct Job<'p> {
    path: &'p Path,
    member: Option<Member>,
}

struct Member {
    group: usize,
    name: String,
    place: DiskPath,
}

/// The files that have one config, and whose names for the core start from one folder.
struct Group<'a> {
    workspace: Workspace,
    supplier: Supplier<'a>,
    /// The names of the files that any of them would have in a workspace of its own.
    common: HashSet<String>,
    answers: Answers,
}

enum Done<'a> {
    Shared(Box<Analysis>),
    Alone(Result<Box<Template<'a>>, Failure>),
}

impl Loader<'_> {
    /// Visits in turn what [`open`](Self::open) would give for each path.
    pub fn open_all(&self, paths: &[&Path], mut visit: impl FnMut(Result<&Template, Failure>)) {
        let (jobs, groups) = self.plan(paths);
        let split = |Group { workspace, supplier, answers, .. }| {
            (Snapshot::new(&workspace, answers), Some((workspace, supplier)))
        };
        let (snapshots, mut shared): (Vec<_>, Vec<_>) = groups.into_iter().map(split).unzip();
        let work = |own: &mut HashMap<usize, Option<Workspace>>, job: &Job| match &job.member {
            Some(Member { group, name, .. }) => {
                Done::Shared(snapshots[*group].analyze(own.entry(*group).or_default(), name).into())
            }
            None => Done::Alone(self.open(job.path).map(Box::new)),
        };
        map_in_order(&jobs, work, |job, done| match (done, &job.member) {
            (Done::Shared(analysis), Some(Member { group, name, place })) => {
                shared[*group] = shared[*group].take().map(|(workspace, mut supplier)| {
                    supplier.names.move_to(place);
                    let (analysis, kind, name) = (*analysis, EntryKind::File, name.clone());
                    let template = Template { analysis, kind, workspace, supplier, name };
                    visit(Ok(&template));
                    (template.workspace, template.supplier)
                });
            }
            (Done::Alone(Ok(template)), _) => visit(Ok(&template)),
            (Done::Alone(Err(failure)), _) => visit(Err(failure)),
            (Done::Shared(_), None) => unreachable!("only a member shares a workspace"),
        });
    }

    fn plan<'p>(&self, paths: &[&'p Path]) -> (Vec<Job<'p>>, Vec<Group<'_>>) {
        let (mut groups, mut by_setting) = (Vec::<Group>::new(), HashMap::new());
        let mut join = |path: &Path| {
            let (place, bytes) = Entry::read_plain_file(path)?;
            let config = config::folder_above(&place);
            let names = Names::new(&place, false, &self.import_path.folders, config.as_deref());
            let name = names.for_core(&place.real);
            let setting: (_, PathBuf) = (config.clone(), names.base().into());
            let group = (*by_setting.entry(setting).or_insert_with(|| {
                groups.push(self.group(names, config.as_deref())?);
                Some(groups.len() - 1)
            }))?;
            let Group { workspace, supplier, .. } = &mut groups[group];
            if supplier.claim(&place.real, &name).is_some_and(|known| known != name) {
                return None;
            }
            workspace.set_bytes(&name, bytes);
            Some(Member { group, name, place })
        };
        let mut jobs: Vec<_> = paths.iter().map(|&path| Job { path, member: join(path) }).collect();
        let mut names = vec![Vec::new(); groups.len()];
        jobs.iter()
            .flat_map(|job| &job.member)
            .for_each(|it| names[it.group].push(it.name.clone()));
        groups.iter().zip(&names).for_each(|(group, names)| parse_ahead(&group.workspace, names));
        for job in &mut jobs {
            job.member.take_if(|it| !groups[it.group].load(&it.name));
        }
        (jobs, groups)
    }

    /// `None` if the config cannot be read, which each PATH then tells for itself.
    fn group(&self, names: Names, config: Option<&Path>) -> Option<Group<'_>> {
        let mut supplier = self.supplier(names);
        let mut workspace = Workspace::new();
        self.apply_options(&mut workspace, &mut supplier);
        self.apply_config(config, &mut workspace, &mut supplier).ok()?;
        workspace.as_mut().keep_new_files_private();
        let common = workspace.as_ref().sources().map(|file| file.path().into()).collect();
        Some(Group { workspace, supplier, common, answers: Answers::default() })
    }
}

impl Group<'_> {
    /// False where the other files could show in the analysis of `entry`: they may be suggested for
    /// one that is missing, or have given one of its files another name.
    fn load(&mut self, entry: &str) -> bool {
        let mut is_renamed = false;
        let observe = |supplier: &Supplier, wanted: &str, answer: &Supply| {
            is_renamed |= matches!(answer, Supply::SameAs(name)
                if !self.common.contains(name) && !supplier.is_own_name(wanted, name));
        };
        let missing = self.answers.load(&mut self.workspace, &mut self.supplier, entry, observe);
        !is_renamed && missing.iter().all(|path| is_url(path))
    }
}
