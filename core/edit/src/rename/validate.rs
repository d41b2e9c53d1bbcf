//! Validates a new name, and words the caution that goes with it.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};
use toscope_base::ItemKind;
use toscope_base::diagnostic::{excerpt, list_names};
use toscope_yaml::{Name, Node};

use super::renaming::Renaming;
use super::rewrite::Rewrite;
use super::subject::{find, is_member};
use crate::foreign_language::foreign_language;
use crate::refusal::Refusal;
use crate::symbols::{Definition, Occurrence, Usage};
use crate::valid_name;

impl Renaming<'_> {
    pub fn check(self) -> Result<(), Refusal> {
        self.check_files()?;
        let Definition { kind, name, .. } = self.definition();
        valid_name::check(*kind, self.new_name, self.unit_at(name.span()).template.dialect)?;
        self.check_shared_uses()?;
        let name = excerpt(self.new_name, 120);
        match self.conflicting_kind() {
            Some(kind) => {
                let article =
                    if kind.to_string().starts_with(['a', 'i', 'o']) { "an" } else { "a" };
                Err(Refusal::new(format!("there is already {article} {kind} called `{name}`")))
            }
            None => Ok(()),
        }
    }

    fn check_files(self) -> Result<(), Refusal> {
        let Definition { name, ty, .. } = self.definition();
        if self.unit_at(name.span()).is_from_profile() {
            let refusal = Refusal::new(format!("`{name}` is built in, and keeps its name"));
            return Err(match ty {
                Some(_) => refusal.hint("derive a type of your own from it"),
                None => refusal,
            });
        }
        let mut units = self.symbols.uses(self.id).map(|it| self.unit_at(it.name.span()));
        if let Some(remote) = units.find(|unit| unit.source.path().contains("://")) {
            let url = excerpt(remote.source.path(), 200);
            return Err(Refusal::new(format!("`{url}` has `{name}` in it, and cannot be changed")));
        }
        if let Some(broken) = self.types.graph().units.iter().find(|it| !it.document.readable)
            && broken.source.text().contains(name.as_str())
        {
            let path = excerpt(broken.source.path(), 200);
            return Err(Refusal::new(format!(
                "`{path}` may use `{name}`, and its YAML cannot be read"
            ))
            .hint("fix that file first"));
        }
        let users =
            self.types.graph().units.iter().filter(|it| it.source.text().contains(name.as_str()));
        if let Some((unit, language)) =
            users.filter(|it| !it.is_built_in()).find_map(|it| Some((it, foreign_language(it)?)))
        {
            let path = excerpt(unit.source.path(), 200);
            return Err(Refusal::new(format!(
                "`{path}` may use `{name}`, and toscope does not know where {language} refers to names"
            ))
            .hint("make this change in the text"));
        }
        Ok(())
    }

    /// One word may mean the members of unrelated types, through an alias, a group or a type's call.
    fn check_shared_uses(self) -> Result<(), Refusal> {
        let place = |it: &Occurrence| (it.name.span(), it.part.start);
        let own: FxHashSet<_> = self.symbols.uses(self.id).map(place).collect();
        let mut others = self.symbols.occurrences().iter().filter(|it| it.symbol != self.id);
        let shared = others.find(|it| it.usage == Usage::OfMember && own.contains(&place(it)));
        let Some(shared) = shared else { return Ok(()) };
        let (at, other) =
            (self.line_of(shared.name.span()), self.symbols.definition(shared.symbol));
        let owner = other.owner.as_ref().and_then(|it| it.top_level()).map_or("", |it| it.1);
        let message = format!(
            "`{}` in {at} also means the {} of `{}`",
            other.name,
            other.kind,
            excerpt(owner, 120)
        );
        Err(Refusal::new(message)
            .hint("write that place once for each, or define the two in one parent type"))
    }

    /// The kind of what has the new name already.
    fn conflicting_kind(self) -> Option<ItemKind> {
        let Definition { kind, name, .. } = self.definition();
        let kinds: &[ItemKind] = match kind {
            ItemKind::Type(of_type) => {
                let there = Name::of(&Node::string(name.span(), self.new_name))?;
                return self.types.lookup(*of_type, &there).map(|_| *kind);
            }
            // Members and targets may be either.
            ItemKind::Node | ItemKind::Group => &[ItemKind::Node, ItemKind::Group],
            ItemKind::Property | ItemKind::Attribute => &[ItemKind::Property, ItemKind::Attribute],
            kind => std::slice::from_ref(kind),
        };
        let scope = self.item().parent()?;
        let is_taken =
            |kind| find(self.types, None, self.symbols, &scope.member(kind, self.new_name));
        kinds.iter().copied().find(|&kind| is_taken(kind).is_some())
    }

    /// What changes besides, or no longer fits.
    pub fn cautions(self, rewrite: &Rewrite) -> impl Iterator<Item = String> + use<> {
        let shared = rewrite.shared.map(|place| {
            format!(
                "this also changes a value that shares {} through a YAML anchor",
                self.line_of(place)
            )
        });
        let indirect = self.symbols.indirect_use(self.id).map(|place| {
            let at = self.line_of(place);
            match is_member(&self.item()) {
                true => format!("{at} keeps the old name, and may depend on it"),
                false => format!("{at} still gives the old name, through a function or a default"),
            }
        });
        [shared, indirect, self.other_files(rewrite), self.implied_mapping()].into_iter().flatten()
    }

    /// Types are meant to be used across files. That a file of types names a node may surprise.
    fn other_files(self, rewrite: &Rewrite) -> Option<String> {
        let Definition { name, ty, .. } = self.definition();
        let elsewhere = rewrite.patches.iter().filter(|it| it.span.file != name.span().file);
        let paths: IndexSet<_, FxBuildHasher> =
            elsewhere.map(|it| self.unit_at(it.span).source.path()).collect();
        (ty.is_none() && !is_member(&self.item()) && !paths.is_empty())
            .then(|| format!("this also changes {}", list_names(paths, "and")))
    }

    /// In 1.x, a property of the substituted type that is not mapped goes to the input of its name.
    fn implied_mapping(self) -> Option<String> {
        let Definition { kind, name, owner, .. } = self.definition();
        let template = &self.unit_at(name.span()).template;
        let mappings = template.topology.as_ref()?.substitution_mappings.as_ref()?;
        let node_type = mappings.node_type.as_ref()?;
        let ty = self.types.lookup(toscope_base::TypeKind::Node, node_type)?;
        let is_implied = *kind == ItemKind::Input
            && owner.is_none()
            && !template.dialect.binds_parameters()
            && self.types[ty].properties.get(name).is_some()
            && mappings.properties.iter().all(|it| it.name != *name);
        is_implied.then(|| {
            format!("the input will no longer take the property `{name}` of `{node_type}`")
        })
    }
}
