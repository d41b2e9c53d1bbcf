//! `TOSCA.meta`: blocks of `Name: value` lines that name an archive's service template.
//! See section 6.2 of TOSCA Simple Profile 1.3, and section 17.2 of TOSCA 2.0.

mod rewrite;
mod versions;

use std::ops::Range;

use toscope_base::diagnostic::{Diagnostic, Rule, Severity, closest, excerpt, list_names};
use toscope_base::source::{Patch, SourceFile, Span};

use super::entries::ROOT_META_PATH;
use super::{Archive, META_PATH, path};

const ENTRY: &str = "Entry-Definitions";
const OTHER: &str = "Other-Definitions";
/// ETSI GS NFV-SOL 004, section 4.1.2.3. Before its version 2.6.1, the names had no prefix.
const MANIFEST: [&str; 2] = ["ETSI-Entry-Manifest", "Entry-Manifest"];
const CERTIFICATE: [&str; 2] = ["ETSI-Entry-Certificate", "Entry-Certificate"];
const META_VERSION: &str = "TOSCA-Meta-File-Version";
const CSAR_VERSION: &str = "CSAR-Version";
const CREATED_BY: &str = "Created-By";

/// What `TOSCA.meta` says. A file that it names and the archive lacks is reported and left out.
#[derive(Debug, Default)]
pub struct Meta {
    /// When this is `None`, `diagnostics` holds an error that says why.
    pub entry: Option<Definitions>,
    pub others: Vec<Definitions>,
    pub diagnostics: Vec<Diagnostic>,
}

/// A file of the archive, and where `TOSCA.meta` names it.
#[derive(Debug)]
pub struct Definitions {
    pub path: String,
    pub span: Span,
}

/// A name with its value, which may go on over lines that start with a space.
struct Field {
    name: Range<usize>,
    value: Range<usize>,
    in_first_block: bool,
}

impl Meta {
    pub fn read(file: &SourceFile, archive: &Archive) -> Self {
        let (fields, malformed) = fields(file);
        let mut reader = Reader { file, archive, fields, diagnostics: Vec::from_iter(malformed) };
        // A line that could not be read may be the very one that seems to be missing.
        let complete = reader.diagnostics.is_empty();
        let version = reader.first(CSAR_VERSION).map(|it| unquoted(file.text(), it.value.clone()));
        let is_2_0 = version.is_some_and(|version| reader.text(&version) == "2.0");
        let entry = reader.implied_entry().filter(|_| is_2_0 && complete);
        let entry = entry.or_else(|| reader.entry(complete));
        let listed = reader.value_of(OTHER).map(|value| file_names(file.text(), value));
        let others = listed.into_iter().flatten().filter_map(|name| reader.locate(name)).collect();
        reader.check_manifest();
        if complete {
            reader.check_indentation();
            reader.check_header();
            reader.check_place(is_2_0);
        }
        Self { entry, others, diagnostics: reader.diagnostics }
    }

    /// The path of the manifest that `file` names.
    pub fn manifest(file: &SourceFile) -> Option<String> {
        path_in(file, value_among(file, &fields(file).0, MANIFEST)?)
    }

    pub(crate) fn certificate(file: &SourceFile) -> Option<String> {
        path_in(file, value_among(file, &fields(file).0, CERTIFICATE)?)
    }
}

fn value_among(file: &SourceFile, fields: &[Field], names: [&str; 2]) -> Option<Range<usize>> {
    let field = names.iter().find_map(|name| fields.iter().find(|it| it.is_named(file, name)))?;
    Some(unquoted(file.text(), field.value.clone())).filter(|value| !value.is_empty())
}

/// It is relative to the root, so a slash before it changes nothing.
fn path_in(file: &SourceFile, value: Range<usize>) -> Option<String> {
    path::normalize(unwrapped(&file.text()[value]).trim_start_matches('/'))
}

/// All fields, and the first line that is none.
fn fields(file: &SourceFile) -> (Vec<Field>, Option<Diagnostic>) {
    let (mut fields, mut malformed) = (Vec::<Field>::new(), None);
    let (mut in_first_block, mut may_continue) = (true, false);
    for number in 0..file.line_count() {
        let range = file.line_range(number);
        let line = file.text()[range.clone()].trim_start_matches('\u{feff}');
        let content = trimmed(file.text(), range.end - line.len()..range.end);
        let text = &file.text()[content.clone()];
        let name =
            text.split_once(':').map(|(name, _)| name.trim_end()).filter(|name| is_name(name));
        // A whole file that is indented is more common than a value that looks like a known field.
        let is_known = name.is_some_and(|name| {
            [ENTRY, OTHER, META_VERSION, CSAR_VERSION, CREATED_BY, MANIFEST[0], MANIFEST[1]]
                .iter()
                .any(|known| known.eq_ignore_ascii_case(name))
        });
        let continues = may_continue && line.starts_with([' ', '\t']) && !is_known;
        match (name, fields.last_mut()) {
            _ if text.is_empty() => {
                in_first_block &= fields.is_empty();
                may_continue = false;
            }
            _ if text.starts_with('#') || text == "---" => may_continue = false,
            (_, Some(last)) if continues => last.value.end = content.end,
            (Some(name), _) => {
                let after_colon = content.start + text.find(':').unwrap_or_default() + 1;
                let name = content.start..content.start + name.len();
                fields.push(Field { name, value: after_colon..content.end, in_first_block });
                may_continue = true;
            }
            (None, _) => {
                malformed.get_or_insert_with(|| {
                    error(file.span(content), "this line of `TOSCA.meta` is not `Name: value`")
                        .hint("a colon follows the name; a line that goes on with a value starts with a space")
                });
                may_continue = false;
            }
        }
    }
    (fields, malformed)
}

struct Reader<'a> {
    file: &'a SourceFile,
    archive: &'a Archive,
    fields: Vec<Field>,
    diagnostics: Vec<Diagnostic>,
}

impl<'a> Reader<'a> {
    /// In TOSCA 2.0 the only YAML file at the root need not be named (section 17.1).
    fn implied_entry(&self) -> Option<Definitions> {
        let [only] = self.archive.root_templates()[..] else { return None };
        let is_named = self.first(ENTRY).or_else(|| self.entry_typo()).is_some();
        (!is_named).then(|| Definitions { path: only.into(), span: self.first_line() })
    }

    fn entry(&mut self, complete: bool) -> Option<Definitions> {
        let value = match self.value_of(ENTRY) {
            Some(value) => value,
            None if complete => self.misspelt_entry()?,
            None => return None,
        };
        if value.is_empty() {
            let name =
                self.fields.iter().rfind(|field| field.name.end <= value.start)?.name.clone();
            let message = format!("`{ENTRY}` needs the path of the service template");
            self.diagnostics.push(error(self.file.span(name), message));
            return None;
        }
        self.locate(value)
    }

    /// Reports that there is no `Entry-Definitions`, and gives the value that was meant as it.
    fn misspelt_entry(&mut self) -> Option<Range<usize>> {
        let message = format!("`TOSCA.meta` has no `{ENTRY}`");
        let Some(field) = self.entry_typo() else {
            let hint = format!("add the line `{ENTRY}: ` with the path of the service template");
            self.diagnostics.push(error(self.first_line(), message).hint(hint));
            return None;
        };
        let (span, value) = (self.file.span(field.name.clone()), field.value.clone());
        let problem = error(span, message).hint(format!("did you mean `{ENTRY}`?"));
        self.diagnostics.push(problem.fix(format!("Change to `{ENTRY}`"), span, ENTRY));
        Some(unquoted(self.file.text(), value))
    }

    fn entry_typo(&self) -> Option<&Field> {
        let is_near = |name: &str| name != OTHER && closest(name, [ENTRY]).is_some();
        self.fields.iter().find(|field| is_near(self.text(&field.name)))
    }

    fn first(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| self.text(&field.name).eq_ignore_ascii_case(name))
    }

    /// Real packages spell the names in any case.
    fn value_of(&mut self, name: &str) -> Option<Range<usize>> {
        let text = self.file.text();
        let mut found =
            self.fields.iter().filter(|field| text[field.name.clone()].eq_ignore_ascii_case(name));
        let first = found.next()?;
        // Later blocks are free to use any name.
        if let Some(second) = found.find(|field| field.in_first_block) {
            let line = self.file.line_of(first.name.start) + 1;
            let problem =
                error(self.file.span(second.name.clone()), format!("`{name}` appears twice"))
                    .hint_at(
                        self.file.span(first.name.clone()),
                        format!("the one on line {line} is used"),
                    );
            self.diagnostics.push(problem);
        }
        let value = first.value.clone();
        Some(if name == OTHER { trimmed(text, value) } else { unquoted(text, value) })
    }

    fn locate(&mut self, name: Range<usize>) -> Option<Definitions> {
        let span = self.file.span(name.clone());
        let written = unwrapped(self.text(&name));
        let shown = excerpt(&written, 120);
        let spelled = |path: String| self.archive.find(&path).map(str::to_owned).unwrap_or(path);
        let problem = match path_in(self.file, name).map(spelled) {
            Some(path) if self.archive.bytes(&path).is_some() => {
                return Some(Definitions { path, span });
            }
            Some(path) if self.archive.contains(&path) => {
                error(span, format!("`{shown}` is not a YAML file"))
                    .hint("the name of a file of definitions ends in `.yaml` or `.yml`")
            }
            Some(path) => self
                .with_suggestion(error(span, format!("the archive has no file `{shown}`")), &path),
            None => error(span, format!("`{shown}` lies outside the archive")),
        };
        self.diagnostics.push(problem);
        None
    }

    /// Without it, none of the package's digests can be verified.
    fn check_manifest(&mut self) {
        let Some(value) = value_among(self.file, &self.fields, MANIFEST) else { return };
        let path = path_in(self.file, value.clone()).unwrap_or_default();
        if self.archive.find(&path).is_none() {
            let shown = unwrapped(self.text(&value));
            let message = format!("the archive has no manifest `{}`", excerpt(&shown, 120));
            self.diagnostics
                .push(self.with_suggestion(error(self.file.span(value), message), &path));
        }
    }

    /// For a problem with a `path` that leads to no file.
    fn with_suggestion(&self, problem: Diagnostic, path: &str) -> Diagnostic {
        let Some(meant) = self.meant(path) else {
            return problem.hint("the path starts at the root of the archive");
        };
        let hint = match path::differ_in_case(path, meant) {
            true => path::case_hint(meant),
            false => format!("did you mean `{meant}`?"),
        };
        let span = problem.span;
        problem.hint(hint).fix(format!("Change to `{meant}`"), span, meant)
    }

    fn meant(&self, path: &str) -> Option<&'a str> {
        // Each search reads all paths, and a list that is all wrong needs no more advice.
        if self.diagnostics.len() > 20 {
            return None;
        }
        let texts = || self.archive.paths().filter(|path| Archive::is_text(path));
        let moved = || texts().find(|other| other.rsplit('/').next() == path.rsplit('/').next());
        self.archive.in_other_case(path).or_else(|| closest(path, texts())).or_else(moved)
    }

    /// Tools that read the file as YAML do not mind, but by the standard such a line is no field.
    fn check_indentation(&mut self) {
        let indentation = |field: &Field| {
            let before = &self.file.text()[..field.name.start];
            let start = before.trim_end_matches([' ', '\t']).len();
            (start < before.len()).then(|| self.file.span(start..before.len()))
        };
        let Some(first) = self.fields.iter().find(|it| indentation(it).is_some()) else { return };
        let message = format!(
            "`{}` is indented, so it is no field of `TOSCA.meta`",
            excerpt(self.text(&first.name), 120)
        );
        let patches = self.fields.iter().filter_map(indentation);
        let patches = patches.map(|span| Patch { span, text: String::new() }).collect();
        let warning = Diagnostic::warning(
            Rule::InvalidToscaMeta,
            self.file.span(first.name.clone()),
            message,
        );
        self.diagnostics.push(
            warning
                .hint("a line that starts with a space goes on with the value before it")
                .fix_with("Remove the indentation", patches),
        );
    }

    /// Tools do without these fields, and real packages often lack one.
    fn check_header(&mut self) {
        let csar = self.version(CSAR_VERSION, &["1.0", "1.1", "2.0"]);
        let meta = self.version(META_VERSION, &["1.0", "1.1"]);
        let present = [
            // TOSCA 2.0 has dropped this one.
            (META_VERSION, meta.is_some() || csar == Some("2.0")),
            (CSAR_VERSION, csar.is_some()),
            (CREATED_BY, self.value_of(CREATED_BY).is_some()),
        ];
        for (name, _) in present.into_iter().filter(|(_, present)| !present) {
            let message = format!("`TOSCA.meta` has no `{name}`, which the standard asks for");
            self.diagnostics.push(Diagnostic::warning(
                Rule::InvalidToscaMeta,
                self.first_line(),
                message,
            ));
        }
    }

    fn check_place(&mut self, is_2_0: bool) {
        let at_root = self.archive.bytes(ROOT_META_PATH).is_some();
        let problem = if at_root && self.archive.bytes(META_PATH).is_some() {
            error(self.first_line(), "the archive has a second `TOSCA.meta`, at its root")
                .hint("it may have only one; the one at the root is not read")
                .at_most(if is_2_0 { Severity::Error } else { Severity::Warning })
        } else if at_root && !is_2_0 {
            let message = "`TOSCA.meta` may lie at the root only from `CSAR-Version: 2.0` on";
            Diagnostic::warning(Rule::InvalidToscaMeta, self.first_line(), message)
                .hint(format!("move it to `{META_PATH}`"))
        } else {
            return;
        };
        self.diagnostics.push(problem);
    }

    fn version(&mut self, name: &str, known: &[&str]) -> Option<&'a str> {
        let value = self.value_of(name)?;
        let version = self.text(&value);
        if !known.contains(&version) {
            let message = format!("`{}` is not a known `{name}`", excerpt(version, 40));
            let problem =
                Diagnostic::warning(Rule::InvalidToscaMeta, self.file.span(value), message);
            self.diagnostics
                .push(problem.hint(format!("it is {}", list_names(known.iter().copied(), "or"))));
        }
        Some(version)
    }

    fn first_line(&self) -> Span {
        self.file.span(self.fields.first().map_or(0..0, |first| first.name.clone()))
    }

    fn text(&self, range: &Range<usize>) -> &'a str {
        &self.file.text()[range.clone()]
    }
}

/// The names in a list that blanks separate. A name with blanks in it stands in double quotes.
fn file_names(text: &str, mut list: Range<usize>) -> Vec<Range<usize>> {
    let mut names = Vec::new();
    while !list.is_empty() {
        let rest = &text[list.clone()];
        let quoted = rest.strip_prefix('"').and_then(|inside| inside.find('"'));
        let end = list.start
            + quoted.map(|at| at + 2).or(rest.find(char::is_whitespace)).unwrap_or(rest.len());
        // Some tools put a comma after each.
        let name = text[list.start..end].trim_end_matches(',');
        names.extend(
            (!name.is_empty()).then(|| unquoted(text, list.start..list.start + name.len())),
        );
        list = trimmed(text, end..list.end);
    }
    names
}

fn is_name(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c))
}

/// A value without the breaks between its lines.
pub(super) fn unwrapped(value: &str) -> String {
    value.split(['\r', '\n']).map(str::trim_start).collect()
}

pub(super) fn trimmed(text: &str, range: Range<usize>) -> Range<usize> {
    let end = range.start + text[range.clone()].trim_end().len();
    end - text[range].trim().len()..end
}

/// Tools that write the file as YAML put some values in quotes.
pub(super) fn unquoted(text: &str, range: Range<usize>) -> Range<usize> {
    let range = trimmed(text, range);
    match text[range.clone()].as_bytes() {
        [b'"', .., b'"'] | [b'\'', .., b'\''] => range.start + 1..range.end - 1,
        _ => range,
    }
}

fn error(span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Rule::InvalidToscaMeta, span, message)
}
