//! Shows an upgrade before it is made.

use toscope_base::source::{Position, SourceFile};
use toscope_core::Upgrade;

use super::handler::{Context, Handler};
use crate::protocol::Location;
use crate::protocol::queries::upgrade::{ManualStep, PreviewUpgrade, UpgradePreview, UpgradedFile};
use crate::worker::offsets::Ranges;

impl Handler for PreviewUpgrade {
    fn handle(self, Context { project, drawn, .. }: Context) -> UpgradePreview {
        let Upgrade { files, libraries, refused, manual_steps, .. } =
            project.upgrade(drawn.name(), self.0);
        let upgraded = files.iter().map(|it| {
            SourceFile::new(it.source.id(), it.source.path().into(), it.source.patched(&it.patches))
        });
        let upgraded: Vec<_> = upgraded.collect();
        let (old_ranges, new_ranges) = (Ranges::default(), Ranges::default());
        let steps = manual_steps.into_iter().filter_map(|step| {
            let old = project.workspace.source(step.span.file)?;
            let new = upgraded.iter().find(|it| it.id() == old.id()).unwrap_or(old);
            let start = offset(new, step.after);
            let place = |range, position| Location { path: old.path().into(), range, position };
            Some(ManualStep {
                before: place(old_ranges.range(old, step.span), step.before),
                after: place(new_ranges.range(new, new.span(start..start)), step.after),
                problem: step.problem,
                advice: step.advice,
            })
        });
        let texts = files.iter().zip(&upgraded).map(|(old, new)| UpgradedFile {
            path: new.path().into(),
            before: old.source.text().into(),
            after: new.text().into(),
        });
        let refused = refused.into_iter().map(|it| (it.path, it.reason)).collect();
        UpgradePreview { files: texts.collect(), steps: steps.collect(), libraries, refused }
    }
}

fn offset(file: &SourceFile, Position { line, column }: Position) -> usize {
    let line = file.line_range((line as usize).clamp(1, file.line_count()) - 1);
    let mut characters = file.text()[line.clone()].char_indices();
    characters.nth((column as usize).saturating_sub(1)).map_or(line.end, |(at, _)| line.start + at)
}
