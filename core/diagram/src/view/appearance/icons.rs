//! Finds the icon of each box among the files of its package or folder. Nothing is fetched.
//!
//! Alien4Cloud names a file as `icon` in a type's tags or metadata. Winery, and so RADON, keeps it
//! in the folder `appearance` of the type.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};
use toscope_base::limits::PICTURE_IMAGE_BYTES;
use toscope_check::Analysis;
use toscope_model::archive::Archive;
use toscope_model::topology::Topology;
use toscope_model::types::{TypeId, Types};
use toscope_model::workspace::{Unit, location};
use toscope_yaml::{Name, Node};

use super::metadata::{body, entry};
use crate::image::Image;
use crate::model::{Diagram, Part};

/// The larger first, since the smaller has just 16 pixels.
const WINERY_FILES: [&str; 2] = ["appearance/bigIcon.png", "appearance/smallIcon.png"];
/// In Winery's archives, it has the files of all types.
const WINERY_DEFINITIONS: &str = "_definitions";
/// A type has the icon of its nearest ancestor that has one, among so many.
const ANCESTORS: usize = 32;

#[derive(Clone, PartialEq, Eq, Hash)]
enum Source<'a> {
    File(String),
    DataUrl(&'a str),
}

/// Where the icons of nodes and types may be, those of the nodes first. A host reads the files that
/// it has, and gives them to the workspace.
pub fn icon_files(analysis: &Analysis) -> Vec<String> {
    let types = &analysis.types;
    let nodes = || analysis.topologies().flat_map(|it| &it.topology.nodes);
    let used: IndexSet<_, FxBuildHasher> = nodes().map(|it| it.ty).collect();
    let used = used.into_iter().flat_map(|ty| types.ancestors(ty).take(ANCESTORS));
    let all: IndexSet<_, FxBuildHasher> = used.chain(types.defined().map(|it| it.0)).collect();
    let sources = nodes().flat_map(|it| of_template(types, it.name()));
    let sources = sources.chain(all.into_iter().flat_map(|ty| of_type(types, ty)));
    let files =
        sources.filter_map(|it| if let Source::File(path) = it { Some(path) } else { None });
    files.collect::<IndexSet<_, FxBuildHasher>>().into_iter().collect()
}

/// `outermost` has the nodes whose ids name no file.
pub(in crate::view) fn add_icons(analysis: &Analysis, outermost: &Topology, diagram: &mut Diagram) {
    let types = &analysis.types;
    let topologies: FxHashMap<_, _> =
        analysis.topologies().map(|it| (it.file, it.topology)).collect();
    let mut icons = Icons::new(types);
    for node in diagram.nodes.iter_mut().filter(|it| it.part == Part::Box) {
        let template = node.id.as_ref().and_then(|id| {
            let topology = id.file().map_or(Some(outermost), |it| topologies.get(it).copied())?;
            Some(&topology.nodes[topology.node_named(id.as_node()?)?])
        });
        if let Some(template) = template {
            let own = icons.first(of_template(types, template.name()));
            node.image = own.or_else(|| icons.of_type(template.ty));
        }
    }
    diagram.images.extend(icons.into_images());
}

/// The icons of one picture.
pub(in crate::view) struct Icons<'a> {
    types: &'a Types,
    /// By id.
    images: IndexMap<String, Image, FxBuildHasher>,
    by_source: FxHashMap<Source<'a>, Option<String>>,
    by_type: FxHashMap<TypeId, Option<String>>,
    room: usize,
}

impl<'a> Icons<'a> {
    pub fn new(types: &'a Types) -> Self {
        let (images, by_source, by_type) = Default::default();
        Self { types, images, by_source, by_type, room: PICTURE_IMAGE_BYTES }
    }

    /// The id of its icon.
    pub fn of_type(&mut self, ty: TypeId) -> Option<String> {
        if !self.by_type.contains_key(&ty) {
            let types = self.types;
            let id =
                self.first(types.ancestors(ty).take(ANCESTORS).flat_map(|it| of_type(types, it)));
            self.by_type.insert(ty, id);
        }
        self.by_type[&ty].clone()
    }

    pub fn into_images(self) -> Vec<Image> {
        self.images.into_values().collect()
    }

    fn first(&mut self, sources: impl IntoIterator<Item = Source<'a>>) -> Option<String> {
        sources.into_iter().find_map(|source| {
            if !self.by_source.contains_key(&source) {
                let id = self.add(&source);
                self.by_source.insert(source.clone(), id);
            }
            self.by_source[&source].clone()
        })
    }

    fn add(&mut self, source: &Source) -> Option<String> {
        let image = match source {
            Source::File(path) => Image::of(self.types.graph().image(path)?)?,
            Source::DataUrl(url) => Image::of_data_url(url)?,
        };
        let id = image.id.clone();
        if !self.images.contains_key(&id) {
            self.room = self.room.checked_sub(image.size())?;
            self.images.insert(id.clone(), image);
        }
        Some(id)
    }
}

fn of_template<'a>(types: &'a Types, name: &Name) -> Vec<Source<'a>> {
    let found = body(types, name).zip(types.graph().unit(name.span().file));
    found.map(|(body, unit)| named_in(types, unit, body)).unwrap_or_default()
}

fn of_type(types: &Types, ty: TypeId) -> Vec<Source<'_>> {
    let definition = types[ty].definition.as_ref().filter(|_| !types[ty].built_in);
    let unit = definition.and_then(|it| types.graph().unit(it.name.span().file));
    let Some((definition, unit)) = definition.zip(unit) else { return Vec::new() };
    let mut sources = named_in(types, unit, &definition.body);
    let folder = location::folder_of(unit.source.path());
    let folders = match location::file_name(&folder) {
        WINERY_DEFINITIONS => definition.name.rsplit_once('.').map(|(namespace, name)| {
            let section = definition.kind.section().replace('_', "");
            (location::folder_of(&folder), format!("{section}/{namespace}/{name}/"))
        }),
        _ if unit.template.types.len() == 1 => Some((folder, String::new())),
        _ => None,
    };
    if let Some((root, inner)) = folders {
        let paths = WINERY_FILES.map(|file| location::join(&root, &format!("{inner}{file}")));
        sources.extend(paths.into_iter().filter_map(|path| file(path, &[&root])));
    }
    sources
}

/// A path starts at the file that has it, or else at the root of its package. One that starts with
/// `/` does too, as Alien4Cloud reads it.
fn named_in<'a>(types: &Types, unit: &Unit, body: &'a Node) -> Vec<Source<'a>> {
    let Some(icon) = entry(body, &["icon"]).filter(|it| !location::is_url(it)) else {
        return Vec::new();
    };
    if icon.starts_with("data:") {
        return vec![Source::DataUrl(icon)];
    }
    let (graph, path) = (types.graph(), unit.source.path());
    let (folder, home) =
        (location::folder_of(path), location::folder_of(graph.entry().source.path()));
    let root = graph.package.as_ref().filter(|it| it.inner(path).is_some()).map(|it| &it.root);
    let bounds = root.map_or(vec![&folder, &home], |root| vec![root]);
    let starts = [&folder].into_iter().chain(root);
    let paths = starts.flat_map(|start| location::resolve(start, icon.trim_start_matches('/')));
    paths.filter_map(|path| file(path, &bounds)).collect()
}

/// A template is not to bring just any image of the machine into a picture that may be published.
fn file(path: String, bounds: &[&String]) -> Option<Source<'static>> {
    let is_inside = bounds.iter().any(|folder| location::is_inside(&path, folder));
    (is_inside && Archive::is_image(&path) && !location::is_url(&path))
        .then_some(Source::File(path))
}
