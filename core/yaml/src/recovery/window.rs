//! The lines around the place where the parser stopped, on which guesses are tried.

use granit_parser::{ErrorKind, Parser, ScanError};
use toscope_base::source::{Patch, SourceFile, Span};

use super::diagnosis::Diagnosis;
use super::line::{Line, LineKind, lines};
use super::vocabulary::Vocabulary;
use crate::load::load;

/// How many lines a window holds on either side of the error.
const REACH: usize = 150;
/// How many bytes all trials for one error may parse, beyond the first trial.
const TRIAL_BYTES: usize = 2_000_000;
/// How many guesses that repair the text are compared by the problems that they leave.
pub(super) const MAX_COMPARED: usize = 8;
/// How many lines from a guess a problem is still taken for its doing.
const NEAR: usize = 2;

/// An excerpt that fails as the whole file does, so that a trial costs the same in any file.
pub(super) struct Window<'a> {
    pub file: &'a SourceFile,
    /// The lines near the error, after the keys that those stand under.
    pub lines: Vec<Line<'a>>,
    /// The index of the line on which the parser stopped.
    pub stop: usize,
    /// Where in that line.
    pub stop_offset: usize,
    /// The index of the line on which the last value that was read starts.
    pub last_read: usize,
    pub vocabulary: Option<&'a dyn Vocabulary>,
}

impl<'a> Window<'a> {
    pub fn around(
        file: &'a SourceFile,
        last_read: usize,
        stop: usize,
        vocabulary: Option<&'a dyn Vocabulary>,
    ) -> Self {
        let stop_line = file.line_of(stop);
        let last_read = file.line_of(last_read.min(stop));
        let first = last_read.saturating_sub(REACH);
        let end = file.line_count().min(stop_line + REACH);
        let window = |numbers: Vec<usize>| {
            let lines: Vec<_> = lines(file, numbers).collect();
            let index = |number| lines.partition_point(|line| line.number < number);
            let (stop_index, last_read) = (index(stop_line), index(last_read));
            let line = &lines[stop_index];
            let stop_offset = stop.saturating_sub(line.start()).min(line.text.len());
            Self { file, lines, stop: stop_index, stop_offset, last_read, vocabulary }
        };
        let short = window(parents(file, first).into_iter().chain(first..end).collect());
        if first == 0 || short.trial(&[]) == Some(short.stop) {
            return short;
        }
        window((0..end).collect())
    }

    pub fn stop_line(&self) -> &Line<'a> {
        &self.lines[self.stop]
    }

    /// The lines that say something, from the one on which the parser stopped upwards, as far as
    /// the cause can lie; each with its index.
    pub fn upwards(&self) -> impl Iterator<Item = (usize, &Line<'a>)> {
        let lines = self.lines[..=self.stop].iter().enumerate().rev();
        lines.filter(|(_, line)| line.kind != LineKind::Blank).take(2 * REACH)
    }

    /// The lines between the last value that was read and the stop, in order. The parser looks
    /// ahead, so the cause is mostly here.
    pub fn unread(&self) -> impl Iterator<Item = (usize, &Line<'a>)> {
        let lines = self.lines[..=self.stop].iter().enumerate().skip(self.last_read);
        lines.filter(|(_, line)| line.kind != LineKind::Blank).take(REACH)
    }

    /// The lines that say something after the one at `index`.
    pub fn below(&self, index: usize) -> impl Iterator<Item = &Line<'a>> {
        self.lines[index + 1..].iter().filter(|line| line.kind != LineKind::Blank)
    }

    /// Whether the file ends where the window does.
    pub fn reaches_end(&self) -> bool {
        self.lines.last().is_some_and(|last| last.number + 1 == self.file.line_count())
    }

    pub fn is_repaired_by(&self, patches: &[Patch]) -> bool {
        self.trial(patches).is_none()
    }

    /// How much is wrong in the file's language after `patches`, which repair the window. Only what
    /// is near them or near the stop counts, lest a guess win by hiding the file's other mistakes.
    pub fn problems(&self, patches: &[Patch]) -> usize {
        let Some(vocabulary) = self.vocabulary.filter(|_| self.trials() > MAX_COMPARED) else {
            return 0;
        };
        let (text, ends) = self.patched(patches);
        let copy = SourceFile::new(self.file.id(), String::new(), text);
        let loaded = load(&copy, copy.text(), &|range| range);
        let patched = patches.first().map_or(self.stop, |patch| {
            self.lines
                .partition_point(|line| line.start() + line.text.len() < patch.span.range().start)
        });
        let problems =
            loaded.root.map(|root| vocabulary.problems(&copy, &root, patched)).unwrap_or_default();
        let is_near = |span: &Span| {
            let line = ends.partition_point(|&end| end < span.range().start);
            line.abs_diff(patched).min(line.abs_diff(self.stop)) <= NEAR
        };
        loaded.diagnostics.iter().map(|it| it.span).chain(problems).filter(is_near).count()
    }

    /// How many trials are affordable.
    pub fn trials(&self) -> usize {
        1 + TRIAL_BYTES / self.lines.iter().map(|line| line.text.len() + 1).sum::<usize>()
    }

    /// The first guess that repairs the window and leaves the fewest problems; or else, as there
    /// may be a second mistake, the one that takes the parser furthest.
    pub fn best(&self, guesses: impl Iterator<Item = Diagnosis>) -> Option<Diagnosis> {
        let mut best = (self.stop, None);
        let mut valid = Vec::new();
        for guess in guesses.take(self.trials()) {
            match self.trial(&guess.repair) {
                None => match self.problems(&guess.repair) {
                    0 => return Some(guess),
                    problems => valid.push((problems, guess)),
                },
                Some(reached) if reached > best.0 => best = (reached, Some(guess)),
                Some(_) => {}
            }
            if valid.len() == MAX_COMPARED {
                break;
            }
        }
        if let Some((_, guess)) = valid.into_iter().min_by_key(|(problems, _)| *problems) {
            return Some(guess);
        }
        // A wrong guess often just moves the error to the next line.
        let next = self.below(self.stop).next().map(|line| line.number);
        let doubtful = next == Some(self.lines[best.0].number);
        best.1.map(|guess| if doubtful { guess.without_fix() } else { guess })
    }

    /// The index of the line on which the parser stops after `patches`, which are in order and
    /// each within a line. `None` when it does not stop.
    fn trial(&self, patches: &[Patch]) -> Option<usize> {
        let (text, ends) = self.patched(patches);
        let stop = first_error(&text)?;
        Some(ends.partition_point(|&end| end < stop).min(self.lines.len() - 1))
    }

    /// The window's text, and where each of its lines ends in that.
    fn patched(&self, patches: &[Patch]) -> (String, Vec<usize>) {
        let mut patches = patches.iter().peekable();
        let (mut text, mut ends) = (String::new(), Vec::with_capacity(self.lines.len()));
        for line in &self.lines {
            let (start, mut done) = (line.start(), 0);
            while let Some(patch) =
                patches.next_if(|patch| patch.span.range().end <= start + line.text.len())
            {
                text += &line.text[done..patch.span.range().start - start];
                text += &patch.text;
                done = patch.span.range().end - start;
            }
            text += &line.text[done..];
            ends.push(text.len());
            text.push('\n');
        }
        (text, ends)
    }
}

/// Where the parser stops in `text`, if it does.
pub(super) fn first_error(text: &str) -> Option<usize> {
    let options = granit_parser::options! { emit_unresolved_aliases: true };
    let error = Parser::new_from_str_with_options(text, options).find_map(Result::err)?;
    Some(place_of(&error, text))
}

/// Where the token starts that `error` is about.
pub(super) fn place_of(error: &ScanError, text: &str) -> usize {
    let at = text.floor_char_boundary(error.marker().byte_offset().unwrap_or_default());
    if *error.kind() != ErrorKind::CommentInterceptedScalar {
        return at;
    }
    // The parser names the comment, but it is the line below that cannot follow.
    let mut rest = text[at..].trim_start();
    while rest.starts_with('#') {
        rest = rest.trim_start_matches(|c| c != '\n' && c != '\r').trim_start();
    }
    text.len() - rest.len()
}

/// The lines above `first` that it and the lines after it stand under, in order.
fn parents(file: &SourceFile, first: usize) -> Vec<usize> {
    // A list may stand at the column of its key, so an item is half a level deeper than a key.
    let depth = |number: usize| {
        let text = &file.text()[file.line_range(number)];
        let content = text.trim_start_matches(' ');
        let depth = 2 * (text.len() - content.len()) + usize::from(content.starts_with("- "));
        (!content.trim().is_empty() && !content.starts_with('#')).then_some(depth)
    };
    let mut below = (first..file.line_count()).find_map(depth).unwrap_or(0);
    let mut parents = Vec::new();
    for number in (0..first).rev() {
        if below == 0 {
            break;
        }
        if let Some(depth) = depth(number).filter(|&depth| depth < below) {
            parents.push(number);
            below = depth;
        }
    }
    parents.reverse();
    parents
}
