//! Resolves the stylesheet for one theme, into CSS that any SVG reader understands.

use serde::{Deserialize, Serialize};

use crate::scene::Scene;

/// The colours of an exported picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Theme {
    #[default]
    Light,
    Dark,
}

/// Opens the part of the stylesheet that a still picture has no use for.
const INTERACTION: &str = "/* Interaction";

impl Theme {
    /// The rules of a still picture, with no comment, variable or `light-dark()`.
    pub fn stylesheet(self) -> String {
        let still = Scene::STYLESHEET.split(INTERACTION).next().unwrap_or_default();
        let css = replace_between(still, "/*", "*/", |_| "");
        let css = self.choose_colors(&css);
        let variables = variables(&css);
        let css = replace_between(&css, "var(", ")", |name| {
            variables.iter().find(|variable| variable.0 == name).map_or("", |variable| variable.1)
        });
        let lines = css.lines().map(str::trim);
        let rules = lines.filter(|line| !line.is_empty() && !line.starts_with("--"));
        rules.collect::<Vec<_>>().join("\n")
    }

    fn choose_colors(self, css: &str) -> String {
        replace_between(css, "light-dark(", ")", |pair| {
            let (light, dark) = pair.split_once(',').unwrap_or((pair, pair));
            if self == Theme::Light { light.trim() } else { dark.trim() }
        })
    }
}

fn variables(css: &str) -> Vec<(&str, &str)> {
    let declarations = css.lines().map(str::trim).filter(|line| line.starts_with("--"));
    declarations.filter_map(|line| line.trim_end_matches(';').split_once(": ")).collect()
}

/// Replaces each stretch from `open` to `close` by what `with` makes of its inside.
fn replace_between<'a>(
    mut text: &'a str,
    open: &str,
    close: &str,
    with: impl Fn(&'a str) -> &'a str,
) -> String {
    let mut result = String::new();
    while let Some((before, rest)) = text.split_once(open)
        && let Some((inside, after)) = rest.split_once(close)
    {
        result.extend([before, with(inside)]);
        text = after;
    }
    result + text
}

#[cfg(test)]
mod tests {
    use super::*;

    const THEMES: [Theme; 2] = [Theme::Light, Theme::Dark];

    #[test]
    fn nothing_is_left_for_the_reader_to_resolve() {
        for css in THEMES.map(Theme::stylesheet) {
            for leftover in ["var(", "light-dark", "--", "/*", ": ;", ":hover", "url(", "<", "&"] {
                assert!(!css.contains(leftover), "{leftover} in {css}");
            }
        }
    }

    /// The contrast ratio of WCAG 2.2 between two `#rrggbb` colours.
    fn contrast(a: &str, b: &str) -> f64 {
        let luminance = |color: &str| {
            let channel = |at: usize| {
                let value = f64::from(u8::from_str_radix(&color[at..at + 2], 16).unwrap()) / 255.0;
                if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
            };
            0.2126 * channel(1) + 0.7152 * channel(3) + 0.0722 * channel(5) + 0.05
        };
        (luminance(a) / luminance(b)).max(luminance(b) / luminance(a))
    }

    #[test]
    fn text_and_lines_have_aa_contrast() {
        for theme in THEMES {
            let css = theme.choose_colors(Scene::STYLESHEET);
            let variables = variables(&css);
            let color =
                |name| variables.iter().find(|it| it.0 == format!("--dg-{name}")).unwrap().1;
            let check = |foreground, background, least| {
                let ratio = contrast(color(foreground), color(background));
                assert!(ratio >= least, "{theme:?}: {foreground} on {background} is {ratio:.2}");
            };
            for background in ["canvas", "card", "host", "inner"] {
                ["text", "muted", "accent", "outward"]
                    .into_iter()
                    .chain(["net-0", "net-1", "net-2", "net-3", "net-4", "net-5"])
                    .for_each(|foreground| check(foreground, background, 4.5));
                ["line", "error", "warning", "connection", "link", "attachment"]
                    .into_iter()
                    .for_each(|foreground| check(foreground, background, 3.0));
            }
            for (change, tint) in
                [("added", "added-tint"), ("removed", "removed-tint"), ("changed", "changed-tint")]
            {
                [change, "text", "muted"].into_iter().for_each(|text| check(text, tint, 4.5));
                check("on-badge", change, 4.5);
            }
            check("on-badge", "error", 4.5);
            check("on-badge", "warning", 4.5);
            for hue in ["hue-0", "hue-1", "hue-2", "hue-3", "hue-4"] {
                check("on-badge", hue, 4.5);
            }
        }
    }

    #[test]
    fn chips_can_be_read_on_the_colour_of_any_family() {
        for css in THEMES.map(Theme::stylesheet) {
            let fills =
                |rule: &'static str| css.lines().filter_map(move |it| Some(it.split_once(rule)?.1));
            let note = fills(".dg-subtitle { fill: ").next().unwrap();
            for tile in fills(" .dg-tile { fill: ") {
                assert!(contrast(tile, note) >= 4.5, "{note} on {tile}");
            }
        }
    }

    #[test]
    fn icons_stand_out_from_their_tiles() {
        for css in THEMES.map(Theme::stylesheet) {
            let colors = |rule: &str| -> Vec<_> {
                css.lines().filter_map(|line| Some(line.split_once(rule)?.1)).collect()
            };
            let (tiles, icons) = (colors(" .dg-tile { fill: "), colors(" .dg-icon { stroke: "));
            assert!(!tiles.is_empty() && tiles.len() == icons.len());
            for (tile, icon) in tiles.into_iter().zip(icons) {
                assert!(contrast(tile, icon) >= 3.0, "{icon} on {tile}");
            }
        }
    }
}
