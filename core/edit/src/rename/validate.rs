//! Validates a new name, and words the caution that goes with it.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use toscope_base::ItemKind;
use toscope_base::diagnostic::{excerpt, list_names};
use toscope_base::source::Span;
use toscope_model::workspace::Unit;
use toscope_yaml::patch::quoting::is_visible;
use toscope_yaml::{Name, Node};

use super::renaming::Renaming;
use super::rewrite::Rewrite;
use crate::foreign_language::foreign_language;
use crate::keywords::KEYWORDS;
use crate::refusal::Refusal;
use crate::symbols::Definition;

/// YAML reads no key of over 1,024 characters, and quotes may double them.
const LONGEST: usize = 500;

impl Renaming<'_> {
    pub fn check(self) -> Result<(), Refusal> {
        self.check_files()?;
        self.check_name()?;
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

    fn definition(&self) -> &Definition {
        self.symbols.definition(self.id)
    }

    fn unit_at(&self, place: Span) -> &Unit {
        let graph = self.types.graph();
        graph.unit(place.file).unwrap_or(graph.entry())
    }

    fn check_files(self) -> Result<(), Refusal> {
        let Definition { name, ty, .. } = self.definition();
        if ty.is_some_and(|ty| self.types[ty].built_in) {
            return Err(Refusal::new(format!("`{name}` is built in, and keeps its name"))
                .hint("derive a type of your own from it"));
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

    fn check_name(self) -> Result<(), Refusal> {
        use ItemKind::{Group, Node, Policy, RelationshipTemplate};
        let (name, definition) = (self.new_name, self.definition());
        let starts_paths = matches!(definition.kind, Node | RelationshipTemplate | Group | Policy);
        let dialect = self.unit_at(definition.name.span()).template.dialect;
        let problem = if name.trim().is_empty() {
            "a name cannot be empty".into()
        } else if name.trim() != name {
            "a name cannot start or end with a space".into()
        } else if name.contains('\t') || !name.chars().all(is_visible) {
            "a name cannot have a line break, a tab or an invisible character in it".into()
        } else if name.chars().count() > LONGEST {
            format!("a name cannot be longer than {LONGEST} characters")
        } else if starts_paths && KEYWORDS.contains(&name) {
            format!("`{name}` is a keyword in the arguments of functions")
        } else if dialect.has_expressions() && name.starts_with('$') {
            format!("a name that starts with `$` is a function in {}", dialect.title)
        } else {
            return Ok(());
        };
        Err(Refusal::new(problem))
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
            kind => std::slice::from_ref(kind),
        };
        let scope = self.symbols.path(self.types, self.id).parent()?;
        let is_taken = |kind| self.symbols.find(self.types, &scope.member(kind, self.new_name));
        kinds.iter().copied().find(|&kind| is_taken(kind).is_some())
    }

    /// What changes besides, or no longer fits.
    pub fn caution(self, rewrite: &Rewrite) -> Option<String> {
        let shared = rewrite.shared.map(|place| {
            let line = self.unit_at(place).source.position(place.start).line;
            format!("this also changes a value that shares line {line} through a YAML anchor")
        });
        let indirect = self.symbols.indirect_use(self.id).map(|place| {
            let line = self.unit_at(place).source.position(place.start).line;
            format!("line {line} still gives the old name, through a function or a default")
        });
        let cautions = [shared, indirect, self.other_files(rewrite), self.implied_mapping()];
        let cautions: Vec<_> = cautions.into_iter().flatten().collect();
        (!cautions.is_empty()).then(|| cautions.join("; "))
    }

    /// Types are meant to be used across files. That a file of types names a node may surprise.
    fn other_files(self, rewrite: &Rewrite) -> Option<String> {
        let Definition { name, ty, .. } = self.definition();
        let elsewhere = rewrite.patches.iter().filter(|it| it.span.file != name.span().file);
        let paths: IndexSet<_, FxBuildHasher> =
            elsewhere.map(|it| self.unit_at(it.span).source.path()).collect();
        (ty.is_none() && !paths.is_empty())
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
