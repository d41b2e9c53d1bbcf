//! The definitions that only one side has, with their content and the references among them.

use toscope_base::ItemKind;

use crate::diff::matching::{Renames, Symbols, Visitor, align, mix, name_hash, visit, visit_value};
use crate::model::canonical::{Reference, Role, Root, Term};

/// Stands for the name of any candidate.
pub(super) const BLANK: u64 = 0;

pub(super) struct Candidates<'t, 'a> {
    /// The old one first.
    pub sides: [Side<'t, 'a>; 2],
}

#[derive(Default)]
pub(super) struct Side<'t, 'a> {
    pub all: Vec<Candidate<'t, 'a>>,
    pub symbols: Symbols<'t, usize>,
    /// Each reference between two candidates, once from either end, by where it starts.
    links: Vec<Link>,
    first_link: Vec<usize>,
}

pub(super) struct Candidate<'t, 'a> {
    pub term: &'t Term<'a>,
    /// Only those of one section can be the same thing.
    pub section: u64,
    /// The hash of all that it says, with a blank for each candidate that it names.
    pub content: u64,
    /// The ways to the references to it in what both sides have, sorted.
    pub uses: Vec<u64>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Link {
    from: u32,
    pub to: u32,
    /// The way to the reference, and its direction.
    pub label: u64,
}

impl<'t, 'a> Candidates<'t, 'a> {
    /// `None` unless some section has lost one definition and gained another.
    pub fn find(old: &'t [Term<'a>], new: &'t [Term<'a>], renames: &Renames) -> Option<Self> {
        let mut found = Self { sides: Default::default() };
        found.collect(old, new, renames);
        let [before, after] = &mut found.sides;
        if before.all.is_empty() {
            return None;
        }
        before.scan(old, renames);
        after.scan(new, &Renames::default());
        Some(found)
    }

    /// False where both are referred to, and from nowhere alike.
    pub fn may_be_one(&self, [old, new]: [usize; 2]) -> bool {
        let (old, new) = (&self.sides[0].all[old].uses, &self.sides[1].all[new].uses);
        let (few, many) = if old.len() < new.len() { (old, new) } else { (new, old) };
        few.is_empty() || few.iter().any(|it| many.binary_search(it).is_ok())
    }

    fn collect(&mut self, old: &'t [Term<'a>], new: &'t [Term<'a>], renames: &Renames) {
        let mut single = [Vec::new(), Vec::new()];
        for pair in align(old, new, renames).pairs() {
            match pair {
                [Some(old), Some(new)] if may_hold_definitions(new) => {
                    self.collect(old.parts(), new.parts(), renames);
                }
                [Some(it), None] if it.defines && !it.is_incidental => single[0].push(it),
                [None, Some(it)] if it.defines && !it.is_incidental => single[1].push(it),
                _ => {}
            }
        }
        if single.iter().all(|it| !it.is_empty()) {
            let section = self.sides[0].all.len() as u64;
            for (side, terms) in self.sides.iter_mut().zip(single) {
                let candidate = |term| Candidate { term, section, content: 0, uses: Vec::new() };
                side.all.extend(terms.into_iter().map(candidate));
            }
        }
    }
}

fn may_hold_definitions(term: &Term) -> bool {
    use ItemKind::{Policy, Workflow};
    matches!(
        term.role,
        Role::File | Role::Section | Role::Definition(_) | Role::Item(Policy | Workflow)
    )
}

impl<'t, 'a> Side<'t, 'a> {
    pub fn links_of(&self, candidate: usize) -> &[Link] {
        &self.links[self.first_link[candidate]..self.first_link[candidate + 1]]
    }

    fn scan(&mut self, sections: &[Term], renames: &Renames) {
        self.symbols.reserve(self.all.len());
        self.all.iter().enumerate().for_each(|(at, it)| self.symbols.insert(it.term, at));
        let (all, symbols) = (&self.all, &self.symbols);
        let mut scan = Scan { all, symbols, renames, sum: 0, found: Vec::new() };
        sections.iter().for_each(|it| visit(it, 0, &mut scan));
        let (uses, mut contents, mut links) =
            (std::mem::take(&mut scan.found), Vec::new(), Vec::new());
        for (from, candidate) in (0..).zip(all) {
            scan.sum = 0;
            visit_value(candidate.term, 0, &mut scan);
            contents.push(mix(candidate.section, scan.sum));
            for (to, label) in scan.found.drain(..) {
                let to = to as u32;
                links
                    .extend([Link { from, to, label }, Link { from: to, to: from, label: !label }]);
            }
        }
        uses.into_iter().for_each(|(to, path)| self.all[to].uses.push(path));
        for (candidate, content) in self.all.iter_mut().zip(contents) {
            candidate.content = content;
            candidate.uses.sort_unstable();
        }
        self.index(links);
    }

    /// A counting sort.
    fn index(&mut self, links: Vec<Link>) {
        let mut ends = vec![0; self.all.len() + 1];
        links.iter().for_each(|it| ends[it.from as usize] += 1);
        (1..ends.len()).for_each(|at| ends[at] += ends[at - 1]);
        self.links = vec![Link::default(); links.len()];
        for link in links.into_iter().rev() {
            ends[link.from as usize] -= 1;
            self.links[ends[link.from as usize]] = link;
        }
        self.first_link = ends;
    }
}

struct Scan<'s, 't, 'a> {
    all: &'s [Candidate<'t, 'a>],
    symbols: &'s Symbols<'t, usize>,
    renames: &'s Renames<'s>,
    sum: u64,
    /// Each candidate that is named, with the way to its name.
    found: Vec<(usize, u64)>,
}

impl Visitor for Scan<'_, '_, '_> {
    fn name(&mut self, root: &Root, name: &Reference, path: u64) -> u64 {
        let Some(candidate) = self.symbols.of_reference(root, name) else {
            return name_hash(self.renames, root, name);
        };
        self.found.push((candidate, path));
        BLANK
    }

    fn leaf(&mut self, hash: u64) {
        self.sum = self.sum.wrapping_add(hash);
    }

    fn skips(&self, term: &Term) -> bool {
        let is_it = |at: usize| std::ptr::addr_eq(self.all[at].term, term);
        term.defines && self.symbols.of_key(term).is_some_and(is_it)
    }
}
