//! The names that one module defines, imports and mentions.

use std::collections::BTreeSet;

use proc_macro2::{Ident, TokenStream, TokenTree};
use syn::visit::{self, Visit};
use syn::{Attribute, ForeignItem, Item, Meta, UseTree, Visibility};

#[derive(Default)]
pub(crate) struct Scope {
    /// The items that it defines, but for modules.
    pub items: BTreeSet<String>,
    /// Its `use` declarations, with those inside functions.
    pub uses: Vec<Use>,
    /// The paths in its code.
    pub paths: Vec<Path>,
    /// The lines that say `#[doc(hidden)]`.
    pub hidden: Vec<usize>,
    /// The variables of the function that is being visited, which shadow items.
    variables: BTreeSet<String>,
}

pub(crate) struct Use {
    /// The name that it brings into scope; a glob has none.
    pub name: Option<String>,
    pub path: Path,
    pub is_reexport: bool,
}

pub(crate) struct Path {
    pub segments: Vec<String>,
    pub line: usize,
}

pub(crate) fn is_test_only(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|attribute| says(attribute, "cfg", "test"))
}

/// Whether this is `#[name(argument)]`.
fn says(attribute: &Attribute, name: &str, argument: &str) -> bool {
    matches!(&attribute.meta, Meta::List(list)
        if list.path.is_ident(name) && list.tokens.to_string() == argument)
}

fn attributes_and_name(item: &Item) -> (&[Attribute], Option<&Ident>) {
    match item {
        Item::Const(it) => (&it.attrs, Some(&it.ident)),
        Item::Enum(it) => (&it.attrs, Some(&it.ident)),
        Item::Fn(it) => (&it.attrs, Some(&it.sig.ident)),
        Item::Impl(it) => (&it.attrs, None),
        Item::Macro(it) => (&it.attrs, it.ident.as_ref()),
        Item::Static(it) => (&it.attrs, Some(&it.ident)),
        Item::Struct(it) => (&it.attrs, Some(&it.ident)),
        Item::Trait(it) => (&it.attrs, Some(&it.ident)),
        Item::Type(it) => (&it.attrs, Some(&it.ident)),
        Item::Use(it) => (&it.attrs, None),
        _ => (&[], None),
    }
}

impl Scope {
    pub fn of(items: &[Item]) -> Self {
        let mut scope = Self::default();
        for item in items {
            let (attributes, name) = attributes_and_name(item);
            if !is_test_only(attributes) {
                scope.items.extend(name.map(Ident::to_string));
                scope.visit_item(item);
            }
        }
        scope
    }

    fn add_uses(&mut self, tree: &UseTree, mut segments: Vec<String>, is_reexport: bool) {
        let (last, rename, span) = match tree {
            UseTree::Path(path) => {
                segments.push(path.ident.to_string());
                return self.add_uses(&path.tree, segments, is_reexport);
            }
            UseTree::Group(group) => {
                for tree in &group.items {
                    self.add_uses(tree, segments.clone(), is_reexport);
                }
                return;
            }
            UseTree::Name(it) => (Some(&it.ident), None, it.ident.span()),
            UseTree::Rename(it) => (Some(&it.ident), Some(&it.rename), it.ident.span()),
            UseTree::Glob(it) => (None, None, it.star_token.span),
        };
        segments.extend(last.filter(|last| *last != "self").map(Ident::to_string));
        let name = rename.map(Ident::to_string).or_else(|| last.and(segments.last().cloned()));
        let path = Path { segments, line: span.start().line };
        self.uses.push(Use { name, path, is_reexport });
    }

    fn add_path(&mut self, idents: &[&Ident]) {
        let segments: Vec<String> = idents.iter().map(ToString::to_string).collect();
        if !matches!(&segments[..], [name] if self.variables.contains(name)) {
            self.paths.push(Path { segments, line: idents[0].span().start().line });
        }
    }

    /// A macro's input has no known grammar, so whatever looks like a path is taken as one.
    fn add_paths_in(&mut self, tokens: TokenStream) {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        let is = |at: usize, mark: char| matches!(tokens.get(at), Some(TokenTree::Punct(it)) if it.as_char() == mark);
        let mut at = 0;
        while let Some(token) = tokens.get(at) {
            let is_member = at > 0 && is(at - 1, '.') && !(at > 1 && is(at - 2, '.'));
            at += 1;
            match token {
                TokenTree::Group(group) => self.add_paths_in(group.stream()),
                TokenTree::Ident(first) if !is_member => {
                    let mut idents = vec![first];
                    while is(at, ':')
                        && is(at + 1, ':')
                        && let Some(TokenTree::Ident(next)) = tokens.get(at + 2)
                    {
                        idents.push(next);
                        at += 3;
                    }
                    let is_key = (is(at, ':') && !is(at + 1, ':'))
                        || (is(at, '=') && !is(at + 1, '=') && !is(at + 1, '>'));
                    if idents.len() > 1 || !is_key {
                        self.add_path(&idents);
                    }
                }
                _ => {}
            }
        }
    }
}

impl<'ast> Visit<'ast> for Scope {
    fn visit_item_mod(&mut self, module: &'ast syn::ItemMod) {
        module.attrs.iter().for_each(|attribute| self.visit_attribute(attribute));
    }

    fn visit_item_use(&mut self, item: &'ast syn::ItemUse) {
        item.attrs.iter().for_each(|attribute| self.visit_attribute(attribute));
        self.add_uses(&item.tree, Vec::new(), !matches!(item.vis, Visibility::Inherited));
    }

    fn visit_item_fn(&mut self, function: &'ast syn::ItemFn) {
        let outer = std::mem::take(&mut self.variables);
        visit::visit_item_fn(self, function);
        self.variables = outer;
    }

    fn visit_impl_item_fn(&mut self, function: &'ast syn::ImplItemFn) {
        if !is_test_only(&function.attrs) {
            let outer = std::mem::take(&mut self.variables);
            visit::visit_impl_item_fn(self, function);
            self.variables = outer;
        }
    }

    fn visit_foreign_item(&mut self, item: &'ast ForeignItem) {
        if let ForeignItem::Type(it) = item {
            self.items.insert(it.ident.to_string());
        }
        visit::visit_foreign_item(self, item);
    }

    fn visit_pat_ident(&mut self, pattern: &'ast syn::PatIdent) {
        self.variables.insert(pattern.ident.to_string());
        visit::visit_pat_ident(self, pattern);
    }

    fn visit_attribute(&mut self, attribute: &'ast Attribute) {
        if says(attribute, "doc", "hidden") {
            self.hidden.push(attribute.pound_token.span.start().line);
        }
    }

    /// `pub(super)` and `pub(in path)` import nothing.
    fn visit_visibility(&mut self, _: &'ast Visibility) {}

    fn visit_path(&mut self, path: &'ast syn::Path) {
        self.add_path(&path.segments.iter().map(|segment| &segment.ident).collect::<Vec<_>>());
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &'ast syn::Macro) {
        self.visit_path(&call.path);
        self.add_paths_in(call.tokens.clone());
    }
}
