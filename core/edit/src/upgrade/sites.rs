//! Finds the definitions in a tree by the tables of keynames, so that no data is taken for one.

use rustc_hash::FxHashSet;
use toscope_base::TypeKind;
use toscope_syntax::dialect::Dialect;
use toscope_syntax::keynames::{Container, DefinitionKind as Kind, Item};
use toscope_syntax::keynames_of;
use toscope_yaml::{Entry, Node};

/// A place where a definition stands, in its long or its short form.
#[derive(Clone, Copy)]
pub(super) struct Site<'a> {
    pub kind: Kind,
    pub node: &'a Node,
    /// Its name or its keyname; `None` for an item of a list.
    pub key: Option<&'a Node>,
    /// The map around it, if it is named in an item of a list.
    pub item: Option<&'a Node>,
    /// An index among the sites.
    pub parent: Option<usize>,
    pub in_type: bool,
}

impl<'a> Site<'a> {
    pub fn entries(&self) -> &'a [Entry] {
        self.node.entries().unwrap_or_default()
    }

    /// The entry of a keyname that has a value.
    pub fn entry(&self, keyname: &str) -> Option<&'a Entry> {
        self.node.entry(keyname).filter(|it| !it.value.is_null())
    }

    /// The keynames that the drafts put beside its name.
    pub fn siblings(&self) -> &'a [Entry] {
        self.item.and_then(|it| it.entries()?.get(1..)).unwrap_or_default()
    }

    pub fn is_interface(&self) -> bool {
        matches!(self.kind, Kind::Interface | Kind::Type(TypeKind::Interface))
    }
}

/// Each before those within it. What aliases share is entered once.
pub(super) fn sites<'a>(root: &'a Node, dialect: &'static Dialect) -> Vec<Site<'a>> {
    let mut finder = Finder { dialect, sites: Vec::new(), entered: FxHashSet::default() };
    let (key, item, parent) = (None, None, None);
    finder.add(Site { kind: Kind::File, node: root, key, item, parent, in_type: false });
    finder.sites
}

struct Finder<'a> {
    dialect: &'static Dialect,
    sites: Vec<Site<'a>>,
    entered: FxHashSet<(usize, std::mem::Discriminant<Kind>, bool)>,
}

impl<'a> Finder<'a> {
    fn add(&mut self, site: Site<'a>) {
        let keynames = keynames_of(site.kind, self.dialect);
        let may_be_value = matches!(site.kind, Kind::Property | Kind::Attribute | Kind::Parameter);
        if may_be_value && !keynames.is_definition(site.node) {
            return;
        }
        let in_type = site.in_type || matches!(site.kind, Kind::Type(_));
        let parent = Some(self.sites.len());
        self.sites.push(Site { in_type, ..site });
        if !self.entered.insert((site.node.identity(), std::mem::discriminant(&site.kind), in_type))
        {
            return;
        }
        for Entry { key, value } in site.entries() {
            let Some(name) = key.text() else { continue };
            let inner =
                |kind| Site { kind, node: value, key: Some(key), item: None, parent, in_type };
            let shape = keynames.shape(name, in_type);
            if site.is_interface() && keynames.is_operation(name) {
                self.add(inner(Kind::Operation));
            } else if let Item::Definition(kind) = shape.item
                && (keynames.history(name).is_some() || name == "service_template")
            {
                self.add_section(shape.container, inner(kind));
            }
        }
    }

    fn add_section(&mut self, container: Container, section: Site<'a>) {
        let named =
            |it: &'a Entry, item| Site { node: &it.value, key: Some(&it.key), item, ..section };
        match (container, section.node.items()) {
            (Container::One, _) => self.add(section),
            (Container::List, items) => items
                .into_iter()
                .flatten()
                .for_each(|node| self.add(Site { node, key: None, ..section })),
            (_, None) => section.entries().iter().for_each(|it| self.add(named(it, None))),
            (_, Some(items)) => {
                let first = |item: &'a Node| Some(named(item.entries()?.first()?, Some(item)));
                items.iter().filter_map(first).for_each(|it| self.add(it));
            }
        }
    }
}
