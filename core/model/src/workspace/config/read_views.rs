//! Reads the `[views.NAME]` of a config.

use toml::de::DeValue;
use toscope_base::diagnostic::{closest, list_names};
use toscope_base::sort::LeanSort;

use super::reader::{Reader, Value, Word, mistake, shown, suggest};
use super::view::{Layer, Mention, Mentioned, NamedView};
use crate::workspace::location;

const KEYS: [&str; 21] = [
    "title",
    "template",
    "kind",
    "topology",
    "focus",
    "hidden",
    "hidden-relationships",
    "collapse",
    "collapsed",
    "expanded",
    "bundle",
    "layers",
    "direction",
    "flat",
    "no-mappings",
    "real-names",
    "types",
    "usual-types",
    "all-types",
    "layout-aspect",
    "positions",
];
const NAME: &str = "a name in quotes";

impl Reader<'_> {
    pub(super) fn views(&mut self, key: Word, value: &Value) {
        let mut all = self.table(key, value);
        all.lean_sort_by_key(|(name, _)| name.span);
        for (name, body) in all {
            if NamedView::is_kind(name.text) || name.text.is_empty() {
                let problem =
                    mistake(name.span, format!("a view cannot be called {}", shown(name)));
                self.report(problem.hint("`--view` would take that for a kind of view"));
                continue;
            }
            let mut view = NamedView { name: name.text.into(), ..NamedView::default() };
            for (key, value) in self.table(name, body) {
                self.view_setting(&mut view, key, value);
            }
            self.config.views.push(view);
        }
    }

    fn view_setting(&mut self, view: &mut NamedView, key: Word, value: &Value) {
        match key.text {
            "title" => view.title = self.string(value, "a text in quotes").map(|it| it.text.into()),
            "template" => {
                let Some(word) = self.string(value, "a path in quotes") else { return };
                let path = self.inner_path(word).map(|it| format!("./{it}"));
                view.template = path.map(|it| location::join(&self.config.folder, &it));
                self.mention(Mentioned::File, word);
            }
            "kind" => {
                let word = self.string(value, NAME);
                let is_workflow = |it: &Word| it.text.starts_with("workflow:");
                let kinds = [&NamedView::KINDS[..], &["workflow:NAME"]].concat();
                let word = word.filter(|it| is_workflow(it) || self.is_among(*it, "kind", &kinds));
                view.kind = word.map(|it| self.mention(Mentioned::Kind, it));
            }
            "topology" => {
                let words = self.one_or_several(key, value).into_iter();
                view.topologies = words.map(|it| it.text.into()).collect();
            }
            "focus" => {
                view.focus = self.string(value, NAME).map(|it| self.mention(Mentioned::Node, it))
            }
            "hidden" => view.hidden = self.names(Mentioned::Node, key, value),
            "collapsed" => view.collapsed = self.names(Mentioned::Node, key, value),
            "expanded" => view.expanded = self.names(Mentioned::Node, key, value),
            "hidden-relationships" => {
                view.hidden_relationships = self.names(Mentioned::Type, key, value)
            }
            "types" => view.types = self.names(Mentioned::Type, key, value),
            "layers" => {
                let mut words = self.one_or_several(key, value);
                words.retain(|it| self.is_among(*it, "layer", &Layer::ALL.map(Layer::name)));
                view.layers = words.iter().filter_map(|it| Layer::named(it.text)).collect();
            }
            "direction" => {
                let word = self.string(value, NAME);
                let word = word.filter(|it| self.is_among(*it, "direction", &["down", "right"]));
                view.runs_right = word.is_some_and(|it| it.text == "right");
            }
            "collapse" => view.collapse = self.flag(value),
            "bundle" => view.bundle = self.flag(value),
            "flat" => view.flat = self.flag(value) == Some(true),
            "no-mappings" => view.no_mappings = self.flag(value) == Some(true),
            "real-names" => view.real_names = self.flag(value) == Some(true),
            "usual-types" => view.usual_types = self.flag(value) == Some(true),
            "all-types" => view.all_types = self.flag(value) == Some(true),
            "layout-aspect" => {
                let ratio = self.number(value).map(|it| it.clamp(0.1, 10.0));
                view.layout_aspect = ratio.map(|it| (100.0 * it).round() as u16);
            }
            "positions" => {
                for (node, at) in self.table(key, value) {
                    let position = self.position(at);
                    view.positions
                        .extend(position.map(|at| (self.mention(Mentioned::Box, node), at)));
                }
            }
            _ => self.unknown_key(key, &KEYS),
        }
    }

    fn mention(&mut self, of: Mentioned, Word { text, span }: Word) -> String {
        let view = self.config.views.len();
        self.config.mentions.push(Mention { view, of, text: text.into(), span });
        text.into()
    }

    fn names(&mut self, of: Mentioned, key: Word, value: &Value) -> Vec<String> {
        self.one_or_several(key, value).into_iter().map(|it| self.mention(of, it)).collect()
    }

    fn one_or_several<'v>(&mut self, key: Word, value: &'v Value) -> Vec<Word<'v>> {
        match value.get_ref() {
            DeValue::String(_) => Vec::from_iter(self.string(value, NAME)),
            _ => self.strings(key, value, NAME),
        }
    }

    fn is_among(&mut self, word: Word, what: &str, known: &[&str]) -> bool {
        if known.contains(&word.text) {
            return true;
        }
        let problem = mistake(word.span, format!("there is no {what} {}", shown(word)));
        let known = known.iter().copied();
        self.report(match closest(word.text, known.clone()) {
            Some(meant) => suggest(problem, meant, &format!("\"{meant}\"")),
            None => problem.hint(format!("a {what} is {}", list_names(known, "or"))),
        });
        false
    }

    fn flag(&mut self, value: &Value) -> Option<bool> {
        let flag = value.get_ref().as_bool();
        if flag.is_none() {
            self.wrong_type(value, "`true` or `false`");
        }
        flag
    }

    fn number(&mut self, value: &Value) -> Option<f64> {
        let number = match value.get_ref() {
            DeValue::Integer(it) => {
                i64::from_str_radix(it.as_str(), it.radix()).ok().map(|it| it as f64)
            }
            DeValue::Float(it) => it.as_str().parse().ok().filter(|it: &f64| it.is_finite()),
            _ => None,
        };
        if number.is_none() {
            self.wrong_type(value, "a finite number");
        }
        number
    }

    fn position(&mut self, value: &Value) -> Option<[i32; 2]> {
        let Some([x, y]) = value.get_ref().as_array().map(|it| &it[..]) else {
            self.report(mistake(
                self.span(value.span()),
                "a position is two numbers, as in `[120, 40]`",
            ));
            return None;
        };
        Some([self.number(x)?, self.number(y)?].map(|it| it.round() as i32))
    }
}
