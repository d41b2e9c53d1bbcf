//! Writes a named view into the project's config, or takes it out.

use toscope_check::Analysis;
use toscope_diagram::ViewSettings;
use toscope_model::config::FILE_NAME;
use toscope_model::workspace::location;

use super::project::Project;
use crate::protocol::{Refusal, WorkspaceEdit};

impl Project {
    pub fn save_view(
        &self,
        drawn: &Analysis,
        settings: &ViewSettings,
    ) -> Result<WorkspaceEdit, Refusal> {
        let (graph, view) = (drawn.types.graph(), settings.to_named_view(drawn));
        let config = graph.config_of_views();
        let mut namesakes =
            config.iter().flat_map(|it| &it.views).filter(|it| it.name == view.name);
        if let Some(path) =
            namesakes.find(|it| !graph.is_drawn_by(it)).and_then(|it| it.template.as_ref())
        {
            let message = format!("`{path}` has a view of this name");
            return Err(Refusal { message, hint: Some("choose another name".into()) });
        }
        let root =
            graph.package.as_ref().filter(|it| it.archive.is_packed()).map_or("", |it| &it.root);
        let folder = config.map_or(root, |it| &it.folder);
        let path = location::join(folder, FILE_NAME);
        self.change_config(config, path, |text| Ok(toscope_edit::with_view(text, folder, &view)?))
    }

    pub fn remove_view(&self, drawn: &Analysis, name: &str) -> Result<WorkspaceEdit, Refusal> {
        let Some(config) = drawn.types.graph().config_of_views() else {
            return Ok(WorkspaceEdit::default());
        };
        let path = config.source.path().into();
        self.change_config(Some(config), path, |text| Ok(toscope_edit::without_view(text, name)?))
    }
}
