//! The names that are arguments of functions. The whole tree is searched, since a call may
//! stand in any value, also in one that the grammar passes over.

use rustc_hash::FxHashSet;
use toscope_base::{ItemKind, TypeKind};
use toscope_model::workspace::Unit;
use toscope_syntax::grammar::{Call, Function};
use toscope_yaml::{Entry, Name, Node};

use super::collect::Collector;
use super::table::Usage;

/// What stands here has a meaning only where an alias brings it.
pub(crate) const SNIPPETS: &str = "dsl_definitions";

impl Collector<'_> {
    pub fn calls_in_file(&mut self, unit: &Unit) {
        let Some(root) = &unit.document.root else { return };
        let is_used = |entry: &&Entry| entry.key.text() != Some(SNIPPETS);
        for entry in root.entries().unwrap_or_default().iter().filter(is_used) {
            self.calls(unit, &entry.value);
        }
        let Some(snippets) = root.get(SNIPPETS) else { return };
        // A snippet that nothing uses yet is kept in step too.
        let seen: FxHashSet<_> = self.symbols.occurrences.iter().map(|it| it.name.span()).collect();
        let before = self.symbols.occurrences.len();
        self.calls(unit, snippets);
        let found = self.symbols.occurrences.split_off(before).into_iter();
        self.symbols.occurrences.extend(found.filter(|it| !seen.contains(&it.name.span())));
    }

    fn calls(&mut self, unit: &Unit, node: &Node) {
        if node.scalar().is_some() {
            return;
        }
        let dialect = unit.template.dialect;
        if let Some(call) = Call::of(node, dialect).or_else(|| Call::outdated(node, dialect)) {
            self.call(call);
        }
        node.items().unwrap_or_default().iter().for_each(|item| self.calls(unit, item));
        for Entry { key, value } in node.entries().unwrap_or_default() {
            self.calls(unit, key);
            let workflow = Name::of(key).filter(|name| self.defines_workflow(name));
            if workflow.is_some() && self.workflow.is_none() {
                self.workflow = workflow;
                self.calls(unit, value);
                self.workflow = None;
            } else {
                self.calls(unit, value);
            }
        }
    }

    fn defines_workflow(&self, key: &Name) -> bool {
        let workflow = self.lookup(None, ItemKind::Workflow, key);
        workflow.is_some_and(|id| self.symbols.definition(id).name.span() == key.span())
    }

    fn call(&mut self, call: Call) {
        let [first, rest @ ..] = call.arguments() else { return };
        let Some(name) = Name::of(first) else { return };
        match call.function {
            Function::GetInput => self.refer(&[ItemKind::Input], &name, Usage::Argument),
            Function::GetNodesOfType => _ = self.type_use(TypeKind::Node, &name),
            Function::GetProperty
            | Function::GetAttribute
            | Function::GetArtifact
            | Function::AvailableAllocation => self.path_start(first, Usage::Argument),
            Function::GetOperationOutput => {
                self.path_start(first, Usage::Argument);
                if let Some(interface) = rest.first().and_then(Name::of) {
                    self.interface_by_type(&interface, interface.len());
                }
            }
            _ if matches!(call.key.text(), Some("get_attributes_list" | "get_attributes_dict")) => {
                self.path_start(first, Usage::Argument);
            }
            _ => {}
        }
    }
}
