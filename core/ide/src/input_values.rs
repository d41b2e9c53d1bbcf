//! Masks and renames in the text of the values that were given for inputs.

use std::borrow::Cow;

use toscope_base::source::{FileId, SourceFile};
use toscope_check::Analysis;
use toscope_yaml::patch::quoting::{double_quoted, quoted_unless_word};
use toscope_yaml::{Node, ScalarStyle};

use crate::secret::under_secret_keys;

/// The text of `file` with an asterisk for each byte of a secret that it gives for an input,
/// so that spans still hold. A value for a misspelt name may be one too.
pub fn without_secrets<'f>(analysis: &Analysis, file: &'f SourceFile) -> Cow<'f, str> {
    let mut text = Cow::Borrowed(file.text());
    for given in analysis.types.graph().input_values.iter().filter(|it| it.place.file == file.id())
    {
        let is_plain = analysis.has_input(&given.name)
            && !analysis.topology.secret_inputs(&analysis.types).contains(&given.name);
        let value = given.as_yaml.as_ref().unwrap_or(&given.as_text);
        let spans =
            if is_plain { under_secret_keys(value, &|_| false) } else { vec![&given.as_text] };
        for range in
            spans.into_iter().map(|node| node.alias_target().unwrap_or(node).span().range())
        {
            let keep = |byte| if matches!(byte, b'\n' | b'\r') { char::from(byte) } else { '*' };
            let masked: String = file.text()[range.clone()].bytes().map(keep).collect();
            text.to_mut().replace_range(range, &masked);
        }
    }
    text
}

/// The text of an inputs file, in which the value for the input `from` is for `to`, and the other
/// way round. All else stays as it is.
pub fn swap_input_names(text: &str, from: &str, to: &str) -> String {
    let document = toscope_yaml::parse(&SourceFile::new(FileId(0), String::new(), text.into()));
    let root = document.root.as_ref().filter(|_| document.readable);
    let mut text = text.to_owned();
    for key in root.and_then(Node::entries).unwrap_or_default().iter().rev().map(|it| &it.key) {
        let name = match key.text() {
            Some(name) if name == from => to,
            Some(name) if name == to => from,
            _ => continue,
        };
        let is_plain = key.scalar().is_some_and(|it| it.style == ScalarStyle::Plain);
        let key_text = if is_plain { quoted_unless_word(name) } else { double_quoted(name) };
        text.replace_range(key.span().range(), &key_text);
    }
    text
}
