//! All that decides a picture, and the named views that state it in a config.

use serde::{Deserialize, Serialize};
use toscope_base::diagnostic::{excerpt, list_names};
use toscope_check::Analysis;
use toscope_layout::{Direction, LayoutError};
use toscope_model::config::{FILE_NAME, Layer, NamedView};
use toscope_model::workspace::location;

use crate::arrange::{Arrangement, Position};
use crate::options::{Bundling, Collapse, TypeSet, View, ViewOptions};
use crate::scene::Scene;
use crate::view::{check_options, choices_for, diagram_with};

/// Equal settings give the same picture in every host.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ViewSettings {
    pub options: ViewOptions,
    pub title: Option<String>,
    pub groups: bool,
    pub policies: bool,
    pub legend: bool,
    pub positions: Vec<Position>,
    /// What a named view asks for that the template does not have.
    pub problem: Option<String>,
}

impl ViewSettings {
    /// The named views that are for the entry file.
    pub fn saved(analysis: &Analysis) -> Vec<Self> {
        let views = named_views(analysis).iter();
        let own = views.filter(|it| analysis.types.graph().is_drawn_by(it));
        own.map(|it| Self::of(analysis, it)).collect()
    }

    /// Those of a still picture of a kind of view, such as `order`, or of a named view.
    pub fn called(analysis: &Analysis, name: Option<&str>) -> Result<Self, String> {
        let name = match name.map(|name| name.parse().map_err(|_| name)).transpose() {
            Err(name) => name,
            Ok(view) => {
                // Nobody can open a host in a still picture, so size alone collapses none.
                let options = ViewOptions { view, collapse: Collapse::Never, ..Default::default() };
                return Ok(Self { options, ..Self::default() });
            }
        };
        let (graph, shown) = (analysis.types.graph(), excerpt(name, 120));
        let Some(view) = named_views(analysis).iter().find(|it| it.name == name) else {
            return Err(unknown_view(name, &Self::saved(analysis)));
        };
        if let Some((path, config)) = view.template.as_ref().zip(graph.config_of_views())
            && !graph.is_drawn_by(view)
        {
            let path = location::relative(&config.folder, path);
            return Err(format!(
                "the view `{shown}` is of `{}`, and not of this file",
                excerpt(&path, 200)
            ));
        }
        let settings = Self::of(analysis, view);
        settings.problem.clone().map_or(Ok(settings), Err)
    }

    pub fn scene(&self, analysis: &Analysis) -> Result<Scene, LayoutError> {
        let scene = diagram_with(analysis, &self.options).layout()?;
        let Self { groups, policies, .. } = *self;
        let moves = scene.moves_to_positions(&self.positions);
        Ok(scene.arranged(&Arrangement { moves, groups, policies, ..Arrangement::default() }))
    }

    pub fn show(&mut self, layer: Layer) {
        *match layer {
            Layer::Groups => &mut self.groups,
            Layer::Policies => &mut self.policies,
            Layer::Values => &mut self.options.values,
            Layer::Legend => &mut self.legend,
        } = true;
    }

    /// What a config has to say for the entry file of `analysis` to be drawn so.
    pub fn to_named_view(&self, analysis: &Analysis) -> NamedView {
        let Self { options, title, groups, policies, legend, positions, .. } = self.clone();
        let hosts = |are_collapsed: bool| {
            options.hosts.iter().filter(|it| it.1 == are_collapsed).map(|it| it.0.clone()).collect()
        };
        let shown = options.substitutes.iter().filter_map(|it| analysis.topology_named(&it.1).ok());
        let mut topologies: Vec<String> = shown.map(|it| it.name.into()).collect();
        topologies.dedup();
        let layers = Layer::ALL.into_iter().zip([groups, policies, options.values, legend]);
        NamedView {
            title,
            template: Some(location::normalize(analysis.entry().path())),
            kind: options.view.as_ref().map(View::to_string),
            topologies,
            collapse: (options.collapse != Collapse::WhenLarge)
                .then_some(options.collapse == Collapse::Always),
            collapsed: hosts(true),
            expanded: hosts(false),
            bundle: (options.bundling != Bundling::WhenDense)
                .then_some(options.bundling == Bundling::Always),
            layers: layers.filter(|it| it.1).map(|it| it.0).collect(),
            runs_right: options.direction == Direction::Right,
            flat: options.flat,
            no_mappings: options.hide_mappings,
            real_names: options.real_names,
            usual_types: options.type_set == TypeSet::Usual && !options.types.is_empty(),
            all_types: options.type_set == TypeSet::All,
            layout_aspect: options.aspect,
            positions,
            name: options.name.unwrap_or_default(),
            focus: options.focus,
            hidden: options.hidden_nodes,
            hidden_relationships: options.hidden,
            types: options.types,
        }
    }

    fn of(analysis: &Analysis, view: &NamedView) -> Self {
        let view = view.clone();
        let type_set = match view.types.is_empty() || view.usual_types {
            _ if view.all_types => TypeSet::All,
            true => TypeSet::Usual,
            false => TypeSet::Chosen,
        };
        let implied = (type_set != TypeSet::Usual).then_some(View::Types);
        let collapsed = view.collapsed.into_iter().map(|it| (it, true));
        let choices = |name: &String| {
            let file = analysis.topology_named(name).map_err(|it| it.to_string())?.file;
            choices_for(analysis, file)
                .ok_or_else(|| format!("`{}` substitutes no node", excerpt(name, 120)))
        };
        let choices: Result<Vec<_>, String> = view.topologies.iter().map(choices).collect();
        let options = ViewOptions {
            name: Some(view.name.clone()),
            view: view.kind.and_then(|it| it.parse().ok()).or(implied),
            file: None,
            direction: if view.runs_right { Direction::Right } else { Direction::Down },
            aspect: view.layout_aspect,
            flat: view.flat,
            collapse: view.collapse.map_or(Collapse::WhenLarge, |all| {
                if all { Collapse::Always } else { Collapse::Never }
            }),
            hosts: collapsed.chain(view.expanded.into_iter().map(|it| (it, false))).collect(),
            bundling: view.bundle.map_or(Bundling::WhenDense, |all| {
                if all { Bundling::Always } else { Bundling::Never }
            }),
            focus: view.focus,
            hidden_nodes: view.hidden,
            hidden: view.hidden_relationships,
            substitutes: choices.as_deref().unwrap_or_default().concat(),
            values: false,
            hide_mappings: view.no_mappings,
            real_names: view.real_names,
            type_set,
            types: view.types,
        };
        let problem = choices.err().or_else(|| check_options(analysis, &options).err());
        let problem = problem.map(|it| format!("in the view `{}`, {it}", excerpt(&view.name, 120)));
        let mut this = Self {
            options,
            title: view.title,
            positions: view.positions,
            problem,
            ..Self::default()
        };
        view.layers.into_iter().for_each(|layer| this.show(layer));
        this
    }
}

/// The message for a name that is neither a kind of view nor among `saved`.
pub fn unknown_view(name: &str, saved: &[ViewSettings]) -> String {
    let kinds = "the views are topology, network, types, order and workflow:NAME";
    let names = list_names(saved.iter().filter_map(|it| it.options.name.as_deref()), "and");
    let others = if saved.is_empty() { "names no others" } else { &format!("names {names}") };
    format!("there is no view `{}`: {kinds}, and a `{FILE_NAME}` {others}", excerpt(name, 120))
}

fn named_views(analysis: &Analysis) -> &[NamedView] {
    analysis.types.graph().config_of_views().map_or(&[], |it| &it.views)
}
