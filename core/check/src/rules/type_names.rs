//! Names of types: those that are unknown, and those that are defined twice.

use rustc_hash::FxHashSet;
use toscope_base::TypeKind;
use toscope_base::diagnostic::{Diagnostic, Rule, excerpt};
use toscope_base::source::{FileId, Patch};
use toscope_model::types::{TypeId, short_name};
use toscope_model::value::same_value;
use toscope_syntax::dialect::{self, Tolerance};
use toscope_syntax::grammar::{Import, TypeDefinition};
use toscope_yaml::patch::quoting;
use toscope_yaml::{Name, Suggest, rearrange};

use super::context::Context;

impl Context<'_> {
    pub(super) fn type_references(&mut self) {
        for reference in self.unit.template.references.iter().filter(|reference| reference.certain)
        {
            self.type_reference(&[reference.kind], &reference.name);
            if let Some(version) = &reference.version {
                self.type_version(reference.kind, &reference.name, version);
            }
        }
    }

    /// Reports `name` unless it is a type of one of these kinds.
    pub(super) fn type_reference(&mut self, kinds: &[TypeKind], name: &Name) {
        if self.types.lookup_among(kinds, name).is_none() && !self.may_be_imported_type(kinds, name)
        {
            let error = Diagnostic::error(
                Rule::UnknownType,
                name.span(),
                format!("there is no {} `{name}`", kinds[0]),
            );
            self.report.push(self.with_type_hints(error, kinds, name));
        }
    }

    pub(super) fn with_type_hints(
        &self,
        error: Diagnostic,
        kinds: &[TypeKind],
        name: &Name,
    ) -> Diagnostic {
        let names = kinds.iter().map(|&kind| self.type_names(kind, name));
        let Some(names) = names.collect::<Option<Vec<_>>>() else { return error };
        if let Some(error) = self.with_profile_hint(&error, kinds[0], name) {
            return error;
        }
        let other = self.types.lookup_among(&TypeKind::ALL, name).map(|ty| self.types[ty].kind());
        // A type does not derive from itself, however near the names are.
        let own = self.type_derived_from(name);
        let names = || {
            names
                .iter()
                .flatten()
                .map(String::as_str)
                .filter(|it| own.is_none_or(|own| *it != own.name.as_str()))
        };
        let prefixed = || {
            names().find(|it| it.strip_suffix(name.as_str()).is_some_and(|it| it.ends_with(':')))
        };
        let same_end = || {
            let all = names().filter(|it| short_name(it).eq_ignore_ascii_case(short_name(name)));
            all.max_by_key(|it| (it.contains('.') == name.contains('.'), it.len()))
        };
        let common_name = COMMON_NAMES
            .iter()
            .find(|it| kinds[0] == TypeKind::Data && name.eq_ignore_ascii_case(it.0));
        let simple = dialect::name_in_simple_2_0(name).filter(|_| self.dialect.has_namespaces());
        let imported = || names().find(|it| simple.is_some() && it.rsplit(':').next() == simple);
        let common_name = common_name
            .map(|it| it.1)
            .or((kinds[0] == TypeKind::Data && name.as_str() == "map").then_some("map"))
            .and_then(|it| self.dialect.primitive_for(it))
            .or((self.dialect.has_exact_types() && name.as_str() == "null").then_some("nil"));
        let of_tool = self.dialect.tool_types.iter().copied().filter(|it| !it.ends_with('*'));
        let meant = common_name
            .or_else(imported)
            .or_else(prefixed)
            .or_else(|| self.closest(name, names().chain(of_tool)))
            .or_else(same_end)
            .or_else(|| similar_normative_name(name, names()));
        let mut error = error;
        if let Some((label, patches)) = self
            .import_of_profile(kinds[0], name)
            .filter(|_| common_name.or_else(imported).is_none())
        {
            error = error.fix_with(label, patches);
        }
        error = error.maybe_suggest(name, meant);
        if let Some(kind) = other {
            error = error.hint(format!("`{name}` is {}", kind.with_article()));
        } else if let Some(simple) = simple.filter(|_| meant.is_none()) {
            let profile = dialect::SIMPLE_2_0_NAMES[0];
            error = error.hint(format!("{} has no normative types; `- profile: {profile}` under `imports` brings `{simple}`", self.dialect.title));
        } else if let Some((prefix, _)) = name.split_once(':').filter(|(prefix, _)| {
            self.dialect.has_namespaces() && !names().any(|it| it.split(':').next() == Some(prefix))
        }) {
            error = error.hint(format!("no import has the `namespace` `{}`", excerpt(prefix, 120)));
        } else if let Some(place) = toscope_syntax::home_of_type(name)
            .filter(|_| name.starts_with("tosca.") && !self.dialect.has_namespaces())
        {
            error = error.hint(place);
        } else if self.dialect.blueprint
            && name.starts_with("cloudify.")
            && !names().any(|it| it.starts_with("cloudify."))
        {
            error =
                error.hint("`- cloudify/types/types.yaml` under `imports` brings the base types");
        } else if let Some(hint) = self.hint_on_stored_type().filter(|_| meant.is_none()) {
            error = error.hint(hint);
        } else if meant.is_none() {
            error = error.hint(format!(
                "define it under `{}`, or import the file that does",
                self.dialect.section_of(kinds[0])
            ));
        }
        error
    }

    /// The definition that has this very use of a name as its `derived_from`.
    pub(super) fn type_derived_from(&self, parent: &Name) -> Option<&TypeDefinition> {
        let mut types = self.unit.template.types.iter().map(|it| &**it);
        types.find(|it| it.derived_from.as_ref().is_some_and(|it| it.span() == parent.span()))
    }

    /// The fix that imports the Simple Profile for 2.0, if `name` is meant as one of its types.
    fn import_of_profile(&self, kind: TypeKind, name: &Name) -> Option<(String, Vec<Patch>)> {
        let (template, profile) = (&self.unit.template, dialect::SIMPLE_2_0_NAMES[0]);
        let (prefix, local) = name.split_once(':').map_or((None, &**name), |it| (Some(it.0), it.1));
        let simple =
            dialect::name_in_simple_2_0(local).filter(|_| self.dialect.has_namespaces())?;
        let defined: FxHashSet<_> = dialect::types_of_simple_2_0().collect();
        let defines = |name: &str, kind: TypeKind| defined.contains(&(kind.section(), name));
        defines(simple, kind).then_some(())?;
        let conflicts = |import: &Import| {
            import.file.as_ref().is_some_and(|it| dialect::importable_profile(it).is_some())
                || prefix.is_some() && import.prefix.as_deref() == prefix
        };
        if template.imports.iter().any(conflicts) {
            return None;
        }
        let clashes = || template.types.iter().any(|own| defines(&own.name, own.kind));
        let prefix = prefix.or_else(|| clashes().then_some("tosca"));
        prefix
            .is_none_or(|it| !quoting::needs_quotes(it) && quoting::can_be_plain(it, true))
            .then_some(())?;
        let item = [Some(("profile", profile)), prefix.map(|it| ("namespace", it))];
        let item: Vec<_> = item.into_iter().flatten().collect();
        let (root, place) =
            (self.unit.document.root.as_ref()?, ("imports", "tosca_definitions_version"));
        let mut patches = vec![rearrange::add_item(&self.unit.source, root, place, &item)?];
        let mut label = "Import the Simple Profile".to_owned();
        let new = prefix.map_or(simple.to_owned(), |prefix| format!("{prefix}:{simple}"));
        if new != name.as_str() {
            patches.push(Patch { span: name.span(), text: name.spelling_of(&new) });
            label += &format!(", and change to `{new}`");
        }
        Some((label, patches))
    }

    /// `redefining` is the last file that was told that it defines normative types.
    pub(super) fn redefined_type(
        &mut self,
        id: TypeId,
        definition: &TypeDefinition,
        redefining: &mut Option<FileId>,
    ) {
        if self.dialect.has_namespaces() {
            return self.clashing_type(id, definition);
        }
        let TypeDefinition { name, kind, .. } = definition;
        let built_in = self.types.built_in(*kind, name);
        if built_in.is_some_and(|ty| self.types[ty].definition.is_none())
            && !self.dialect.tolerates(Tolerance::RedefinedBuiltIns)
        {
            let message = match self.types.restated_primitive(definition) {
                Some(_) => format!("`{name}` is a primitive type, and needs no definition"),
                None => {
                    format!("`{name}` is a primitive type, and this definition takes its place")
                }
            };
            return self.report.push(Diagnostic::warning(
                Rule::RedefinedType,
                name.span(),
                message,
            ));
        }
        let Some(first) = self.types.first_of_same_name(id).map(|first| &self.types[first]) else {
            return;
        };
        let Some(earlier) = &first.definition else { return };
        if self.dialect.blueprint {
            // Only Cloudify's own types may come again.
            if !name.starts_with("cloudify.") && self.types.share_namespace(name, &earlier.name) {
                let graph = self.types.graph();
                let (here, there) = match graph.is_library(earlier.name.span().file) {
                    true => (name.span(), earlier.name.span()),
                    false => (earlier.name.span(), name.span()),
                };
                let path = graph.source(there.file).map_or("", |it| it.path());
                let message = format!("the type `{name}` is defined twice");
                let error = Diagnostic::error(Rule::ImportConflict, here, message);
                self.report.push(error.hint_at(there, format!("the other is in `{path}`")));
            }
            return;
        } else if first.built_in && earlier.is_non_normative() {
            return;
        }
        if first.built_in {
            // In the drafts, the normative types were files to import.
            if redefining.replace(name.span().file) != Some(name.span().file)
                && !self.dialect.tolerates(Tolerance::RedefinedBuiltIns)
            {
                let message = format!("`{name}` is built in, and this definition takes its place");
                self.report.push(Diagnostic::warning(Rule::RedefinedType, name.span(), message));
            }
        } else if self.types.share_namespace(name, &earlier.name)
            && !same_value(None, &definition.body, &earlier.body)
        {
            let path = self
                .types
                .graph()
                .unit(earlier.name.span().file)
                .map_or("", |unit| unit.source.path());
            let warning = Diagnostic::warning(
                Rule::RedefinedType,
                name.span(),
                format!("`{name}` has two different definitions"),
            );
            self.report
                .push(warning.hint_at(earlier.name.span(), format!("the other is in `{path}`")));
        }
    }
}

/// The one normative name that is about as long as `name`, and has most of its last word. There
/// are few enough of them to allow for more than a slip of the finger.
pub(super) fn similar_normative_name<'n>(
    name: &str,
    known: impl Iterator<Item = &'n str>,
) -> Option<&'n str> {
    let (_, word) = name.strip_prefix("tosca.")?.rsplit_once('.')?;
    let start = name.get(..name.len() - word.len() + (word.len() / 2 + 1).max(4))?;
    let mut similar = known.filter(|it| it.starts_with(start) && it.len().abs_diff(name.len()) < 2);
    let first = similar.next()?;
    similar.all(|it| it == first).then_some(first)
}

/// What other languages call the primitives.
const COMMON_NAMES: [(&str, &str); 12] = [
    ("str", "string"),
    ("text", "string"),
    ("int", "integer"),
    ("long", "integer"),
    ("bool", "boolean"),
    ("number", "float"),
    ("double", "float"),
    ("array", "list"),
    ("dict", "map"),
    ("object", "map"),
    ("date", "timestamp"),
    ("datetime", "timestamp"),
];
