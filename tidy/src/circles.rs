//! Finds import circles among the children of each module.
//!
//! A child that is a folder counts as one, and the module's own file as one more. So a circle of
//! files shows in the innermost folder that holds them all.

use std::collections::BTreeMap;
use std::fmt;

use petgraph::algo::tarjan_scc;
use petgraph::graph::DiGraph;

use crate::imports::Import;
use crate::modules::Location;

/// The only imports that may close a circle: each of a component that shows itself again further
/// in, with the file that calls it there.
const RECURSIVE_COMPONENTS: &[(&str, &str)] =
    &[("field", "app/src/page/ui/inspector/nested_fields.rs")];

/// Siblings that all reach each other.
pub struct Circle {
    pub members: Vec<String>,
    pub imports: Vec<Import>,
}

pub fn find(imports: &[Import]) -> Vec<Circle> {
    let mut graph = DiGraph::new();
    let mut nodes = BTreeMap::new();
    let is_recursive = |it: &Import| RECURSIVE_COMPONENTS.contains(&(&it.item, &it.from.file));
    for import in imports.iter().filter(|it| !is_recursive(it)) {
        let depth = shared_depth(import);
        let [from, to] = [&import.from, &import.to].map(|location| {
            // A folder is one node among its siblings, and its own file another among its children.
            let key = (depth, &location.path[..location.path.len().min(depth + 1)]);
            *nodes.entry(key).or_insert_with(|| graph.add_node(member(location, depth)))
        });
        graph.add_edge(from, to, import);
    }
    let components = tarjan_scc(&graph).into_iter().filter(|component| component.len() > 1);
    components
        .map(|component| {
            let mut members: Vec<String> = component.iter().map(|&it| graph[it].clone()).collect();
            members.sort();
            let imports = (graph.raw_edges().iter())
                .filter(|it| component.contains(&it.source()) && component.contains(&it.target()))
                .map(|edge| edge.weight.clone());
            Circle { members, imports: imports.collect() }
        })
        .collect()
}

/// The length of the module path that both ends share.
fn shared_depth(Import { from, to, .. }: &Import) -> usize {
    from.path.iter().zip(&to.path).take_while(|(a, b)| a == b).count()
}

/// The child that holds `location`, or the file itself if it is the parent's.
fn member(location: &Location, depth: usize) -> String {
    location.path.get(depth).unwrap_or(&location.file).clone()
}

/// Lists the imports by the members that they join. The pairs with the fewest come first, as the
/// cheapest to cut.
impl fmt::Display for Circle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "circle: {}", self.members.join(", "))?;
        let mut pairs = BTreeMap::<_, Vec<&Import>>::new();
        for import in &self.imports {
            let pair = [&import.from, &import.to].map(|end| member(end, shared_depth(import)));
            pairs.entry(pair).or_default().push(import);
        }
        let mut pairs: Vec<_> = pairs.into_iter().collect();
        pairs.sort_by_key(|(_, imports)| imports.len());
        for ([from, to], imports) in pairs {
            writeln!(f, "  {from} -> {to}")?;
            for same_files in imports.chunk_by(|a, b| a.from == b.from && a.to == b.to) {
                let Import { from, line, to, .. } = same_files[0];
                let items: Vec<&str> = same_files.iter().map(|it| it.item.as_str()).collect();
                writeln!(f, "    {}:{line} uses {} of {}", from.file, items.join(", "), to.file)?;
            }
        }
        Ok(())
    }
}
