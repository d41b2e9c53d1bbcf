//! Compares the project with a base.

use super::diagram::drawn;
use super::handler::{Context, Handler};
use crate::protocol::queries::comparison::{
    ChangesAsMarkdown, Compare, Compared, SummarizeChanges,
};
use crate::worker::comparison::{Comparison, Current, summary};

impl Handler for Compare {
    fn handle(self, context: Context) -> Option<Compared> {
        let Context { project, comparison, overrides, layouts, update, drawn: analyzed, .. } =
            context;
        if let Some(base) = self.base {
            *comparison = Some(Comparison::new(self.id, base, update));
        }
        let comparison = comparison.as_mut().filter(|it| it.id == self.id)?;
        let current = &mut Current { project, drawn: analyzed.whole(), overrides };
        let diagram = comparison.diagram(current, &self.draw.options);
        let drawn = drawn(&diagram, self.draw.known, analyzed.analysis(), layouts);
        Some(Compared { changes: comparison.list(current), drawn })
    }
}

impl Handler for ChangesAsMarkdown {
    fn handle(self, context: Context) -> Option<String> {
        let Context { project, comparison, overrides, drawn, .. } = context;
        let current = &mut Current { project, drawn: drawn.whole(), overrides };
        Some(comparison.as_mut()?.diff(current).to_markdown())
    }
}

impl Handler for SummarizeChanges {
    fn handle(self, Context { project, overrides, drawn, update, .. }: Context) -> Option<String> {
        let current = &mut Current { project, drawn: drawn.whole(), overrides };
        summary(Comparison::new(0, self.0, update).diff(current))
    }
}
