//! Merges the sections of a blueprint's files, and reports those that clash.

use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use toscope_base::diagnostic::{Diagnostic, Report, Rule};
use toscope_base::limits;
use toscope_base::source::Span;
use toscope_syntax::cloudify::single_sections;
use toscope_syntax::grammar::{Import, Template, TopologyTemplate};
use toscope_yaml::{Name, Node};

use super::namespace::Namespace;
use crate::workspace::{ImportGraph, ImportTarget, Unit};

impl ImportGraph {
    /// The topology of the entry file, which is a blueprint, and then those of its imports.
    pub fn merged_blueprint(&self, report: &mut Report) -> Arc<TopologyTemplate> {
        let mut merge = Merge { graph: self, report, seen: Default::default() };
        let mut merged = TopologyTemplate::default();
        let (parts, is_whole) = merge.parts();
        merged.has_errors = !is_whole;
        for (index, namespace) in parts {
            let unit = &self.units[index];
            merged.has_errors |= unit.hides_types();
            merge.declarations(unit, &namespace);
            match unit.template.topology.as_deref() {
                Some(part) if namespace.is_empty() => merge.topology(&mut merged, part),
                Some(part) => merge.topology(&mut merged, &Namespace(&namespace).topology(part)),
                None => {}
            }
        }
        // The file that gives a node its type may be one that is not at hand.
        let mut imports = self.units.iter().flat_map(Unit::imports);
        let may_lack_nodes =
            imports.any(|it| it.1 == ImportTarget::Missing && !brings_only_types(it.0));
        for node in merged.nodes.iter_mut().filter(|it| is_extension(self, it)) {
            if !may_lack_nodes {
                let message = format!("the node template `{}` needs `type`", node.name);
                let error = Diagnostic::error(Rule::MissingKeyname, node.name.span(), message);
                merge.report.push(error.hint("only a node of an imported file can do without"));
            }
            Arc::make_mut(node).has_errors = true;
        }
        merged.into()
    }

    /// Gives the calls in the types of a blueprint's imports their namespace. A file that is
    /// imported under several has one set of types, which stays as it is written.
    pub(in crate::workspace) fn put_types_in_namespaces(&mut self) {
        if !self.entry().template.dialect.blueprint {
            return;
        }
        let mut discarded = Report::default();
        let (parts, _) =
            Merge { graph: self, report: &mut discarded, seen: Default::default() }.parts();
        let mut namespaces = FxHashMap::<_, Vec<_>>::default();
        for (index, namespace) in parts {
            namespaces.entry(index).or_default().push(namespace);
        }
        for (index, all) in namespaces {
            if let [only] = &all[..]
                && !only.is_empty()
                && let Some(template) = Namespace(only).types(&self.units[index].template)
            {
                self.units[index].template = template.into();
            }
        }
    }
}

struct Merge<'a> {
    graph: &'a ImportGraph,
    report: &'a mut Report,
    /// By what it is and its full name: where it is first defined, and its index in its section.
    seen: FxHashMap<(&'static str, String), (Span, usize)>,
}

impl Merge<'_> {
    /// Each unit once for each namespace that it is imported in, and whether those are all.
    fn parts(&mut self) -> (IndexSet<(usize, String), FxBuildHasher>, bool) {
        let mut parts = IndexSet::from_iter([(0, String::new())]);
        let (mut next, mut copied) = (0, 0);
        while let Some((index, outer)) = parts.get_index(next).cloned() {
            for (import, target) in self.graph.units[index].imports() {
                let (ImportTarget::Unit(to), Some(file)) = (target, &import.file) else { continue };
                let inner = import.prefix.as_ref().map(|it| format!("{}--", it.as_str()));
                let namespace = outer.clone() + inner.as_deref().unwrap_or_default();
                let root = self.graph.units[to].document.root.as_ref();
                let cost = root.map_or(1, Node::weight).saturating_mul(namespace.len());
                if parts.insert((to, namespace)) {
                    copied = cost.saturating_add(copied);
                }
                if copied > limits::NAMESPACED_SIZE || parts.len() > limits::IMPORTS {
                    let message = "the imports under namespaces are too many to merge";
                    let error = Diagnostic::error(Rule::LimitExceeded, file.span(), message);
                    self.report.push(error.hint("a file may be importing itself under one"));
                    parts.retain(|it: &(usize, String)| it.1.is_empty());
                    return (parts, false);
                }
            }
            next += 1;
        }
        (parts, true)
    }

    fn declarations(&mut self, unit: &Unit, namespace: &str) {
        // The base types may come several times.
        if unit.has_base_types() {
            return;
        }
        let declarations = &unit.template.declarations;
        let plugins = declarations.plugins.iter().map(|it| ("plugin", &it.name));
        let triggers = declarations.policy_triggers.iter().map(|it| ("trigger", &it.name));
        for (what, name) in plugins.chain(triggers).filter(|it| !it.1.starts_with("cloudify.")) {
            let full = format!("{namespace}{}", name.as_str());
            if let Some((first, _)) = self.earlier(what, full, name.span(), 0) {
                self.clash(format!("the {what} `{name}` is defined twice"), first, name.span());
            }
        }
        let dialect = self.graph.entry().template.dialect;
        for section in single_sections(dialect) {
            let entry = unit.document.root.as_ref().and_then(|it| it.entry(section));
            let Some(key) = entry.map(|it| it.key.span()) else { continue };
            if let Some((first, _)) = self.earlier("section", (*section).into(), key, 0) {
                let message = format!("in {}, only one file may have `{section}`", dialect.title);
                self.clash(message, first, key);
            }
        }
    }

    fn topology(&mut self, all: &mut TopologyTemplate, part: &TopologyTemplate) {
        self.section("input", &mut all.inputs, &part.inputs, |it| &it.name);
        self.section("output", &mut all.outputs, &part.outputs, |it| &it.name);
        self.section("group", &mut all.groups, &part.groups, |it| &it.name);
        self.section("policy", &mut all.policies, &part.policies, |it| &it.name);
        part.nodes.iter().for_each(|it| self.node(&mut all.nodes, it));
        all.repeated_names.extend_from_slice(&part.repeated_names);
        all.has_errors |= part.has_errors;
        let (all, part) = (&mut all.blueprint, &part.blueprint);
        self.section("capability", &mut all.capabilities, &part.capabilities, |it| &it.name);
        all.group_policies.extend_from_slice(&part.group_policies);
        all.settings.extend_from_slice(&part.settings);
    }

    fn section<T: Clone>(
        &mut self,
        what: &'static str,
        all: &mut Vec<T>,
        part: &[T],
        name_of: fn(&T) -> &Name,
    ) {
        for (item, name) in part.iter().map(|it| (it, name_of(it))) {
            match self.earlier(what, name.as_str().into(), name.span(), all.len()) {
                Some((first, _)) => {
                    self.clash(format!("the {what} `{name}` is defined twice"), first, name.span());
                }
                None => all.push(item.clone()),
            }
        }
    }

    /// A node template with nothing but `relationships` adds those to its namesake.
    fn node(&mut self, all: &mut Vec<Arc<Template>>, node: &Arc<Template>) {
        let (name, graph) = (&node.name, self.graph);
        let earlier = self.earlier("node", name.as_str().into(), name.span(), all.len());
        let Some((first, index)) = earlier else { return all.push(node.clone()) };
        let known = &mut all[index];
        let requirements = [&known.requirements[..], &node.requirements].concat();
        let weight = known.weight + node.weight;
        if is_extension(graph, known) {
            *known = Arc::new(Template { requirements, weight, ..Template::clone(node) });
        } else if is_extension(graph, node) && !known.requirements.is_empty() {
            *known = Arc::new(Template { requirements, weight, ..Template::clone(known) });
        } else {
            self.clash(format!("the node template `{name}` is defined twice"), first, name.span());
        }
    }

    fn earlier(
        &mut self,
        what: &'static str,
        name: String,
        span: Span,
        index: usize,
    ) -> Option<(Span, usize)> {
        let mut is_known = false;
        let entry = self.seen.entry((what, name)).and_modify(|_| is_known = true);
        let first = *entry.or_insert((span, index));
        is_known.then_some(first)
    }

    /// It lies at the first, which is nearer to the entry file, unless that is a library's.
    fn clash(&mut self, message: String, first: Span, second: Span) {
        let (here, there) =
            if self.graph.is_library(first.file) { (second, first) } else { (first, second) };
        let path = self.graph.source(there.file).map_or("", |it| it.path());
        let error = Diagnostic::error(Rule::ImportConflict, here, message);
        self.report.push(error.hint_at(there, format!("the other is in `{path}`")));
    }
}

fn is_extension(graph: &ImportGraph, node: &Template) -> bool {
    let written = || graph.unit(node.name.span().file)?.definition(&node.name)?.only_entry();
    node.type_name.is_none() && written().is_some_and(|it| it.key.text() == Some("relationships"))
}

fn brings_only_types(import: &Import) -> bool {
    import.file.as_ref().is_some_and(|it| it.starts_with("plugin:"))
}
