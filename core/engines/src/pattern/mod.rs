//! Regular expressions, matched by fancy-regex.

mod cost;
mod spelling;
#[cfg(test)]
mod tests;

use std::cell::OnceCell;
use std::rc::Rc;

use fancy_regex::{CompileError, Error, Expr, ParseError, Regex, RegexBuilder};

use crate::cache::{COMPILE_STEPS, Cache};
use crate::question::{Answer, Language, Meter, Question, Subject, Trouble, Verdict};
use cost::Cost;

/// The library does not tell how often it has backtracked, so a match is tried with each of these
/// limits in turn, and pays for those that it needed.
const BACKTRACKS: [usize; 4] = [64, 2_048, 65_536, 1_000_000];
pub(crate) const AUTOMATON_BYTES: usize = 100_000_000;
const STEPS_TO_START: u64 = 1_000;
const STEPS_TO_PARSE_BYTE: u64 = 20;

thread_local! {
    /// Those for a part of the text, and those for the whole.
    static COMPILED: [Cache<Pattern>; 2] = [Cache::new(), Cache::new()];
}

pub fn answer(question: &Question) -> Answer {
    let is_whole = question.language == Language::Pattern { is_whole: true };
    Meter::run(question.steps, |meter| match question.subject {
        None => Pattern::compiled(question.source, is_whole, meter).map(|_| Verdict::Fits),
        Some(Subject::Text(text) | Subject::Json(text)) => {
            let is_match = is_match(question.source, is_whole, text, meter)?;
            Ok(if is_match { Verdict::Fits } else { Verdict::Mismatch })
        }
    })
}

/// For a pattern whose compiling has been paid for.
pub(crate) fn is_match(
    source: &str,
    is_whole: bool,
    text: &str,
    meter: &mut Meter,
) -> Result<bool, Trouble> {
    meter.spend(2 + source.len() as u64 / 64)?;
    Pattern::compiled(source, is_whole, &mut Meter::new(COMPILE_STEPS))?.is_match(text, meter)
}

pub(crate) struct Pattern {
    /// As the library spells it.
    source: String,
    cost: Cost,
    /// One for each limit on backtracking, in rising order.
    attempts: Vec<(usize, OnceCell<Regex>)>,
}

impl Pattern {
    pub fn compiled(source: &str, is_whole: bool, meter: &mut Meter) -> Result<Rc<Self>, Trouble> {
        COMPILED.with(|caches| {
            let cache = &caches[usize::from(is_whole)];
            cache.compiled(source, meter, |meter| Self::new(source, is_whole, meter))
        })
    }

    fn new(written: &str, is_whole: bool, meter: &mut Meter) -> Result<Self, Trouble> {
        meter.spend(STEPS_TO_START + STEPS_TO_PARSE_BYTE * written.len() as u64)?;
        let source = spelling::translate(written)?;
        // It is parsed before it is wrapped, since that would balance `a)(b`.
        let tree = Expr::parse_tree(&source).map_err(trouble)?;
        let cost = Cost::of(&tree.expr, is_whole, meter)?;
        let limits = if cost.backtracks() { &BACKTRACKS[..] } else { &BACKTRACKS[3..] };
        meter.spend(cost.to_compile().saturating_mul(limits.len() as u64))?;
        let source = match tree.expr {
            _ if !is_whole => source,
            Expr::Alt(_) => format!(r"\A(?:{source})\z"),
            // Within a group, the library would backtrack through the regular end of a sequence.
            _ => format!(r"\A{source}\z"),
        };
        let attempts = limits.iter().map(|&limit| (limit, OnceCell::new())).collect();
        let pattern = Self { source, cost, attempts };
        pattern.regex(0)?;
        Ok(pattern)
    }

    fn regex(&self, attempt: usize) -> Result<&Regex, Trouble> {
        let (limit, regex) = &self.attempts[attempt];
        if let Some(regex) = regex.get() {
            return Ok(regex);
        }
        let mut builder = RegexBuilder::new(&self.source);
        let built = builder.backtrack_limit(*limit).delegate_size_limit(AUTOMATON_BYTES).build();
        built.map(|built| regex.get_or_init(|| built)).map_err(trouble)
    }

    fn is_match(&self, text: &str, meter: &mut Meter) -> Result<bool, Trouble> {
        for (attempt, (limit, _)) in self.attempts.iter().enumerate() {
            meter.spend(self.cost.to_match(text.len() as u64, *limit as u64))?;
            if let Ok(is_match) = self.regex(attempt)?.is_match(text) {
                return Ok(is_match);
            }
        }
        Err(Trouble::TooCostly)
    }
}

fn trouble(error: Error) -> Trouble {
    match error {
        Error::ParseError(_, error) => parse_trouble(error),
        Error::CompileError(error) => compile_trouble(*error),
        _ => Trouble::TooCostly,
    }
}

fn parse_trouble(error: ParseError) -> Trouble {
    Trouble::Malformed(match error {
        ParseError::RecursionExceeded => return Trouble::TooCostly,
        ParseError::InvalidCodepointValue => {
            return Trouble::Unsupported("it has a code that is no character's".into());
        }
        ParseError::UnclosedOpenParen => "a `(` is not closed".into(),
        ParseError::InvalidClass => "a `[` is not closed".into(),
        ParseError::GeneralParseError(cause) if cause == "end of string not reached" => {
            "a `)` closes nothing".into()
        }
        ParseError::TargetNotRepeatable => "a `*`, `+`, `?` or `{` has nothing to repeat".into(),
        ParseError::InvalidBackref => "it refers to a group that it does not have".into(),
        ParseError::TrailingBackslash => r"it ends in a `\`".into(),
        ParseError::InvalidEscape(escape) => format!("there is no escape `{escape}`"),
        ParseError::UnknownFlag(start) => format!("no group starts with `{start}`"),
        other => other.to_string().to_lowercase(),
    })
}

fn compile_trouble(error: CompileError) -> Trouble {
    match error {
        CompileError::InnerError(error) => match error.syntax_error() {
            // The lines before the last draw the pattern as it was translated.
            Some(error) => {
                let text = error.to_string();
                Trouble::Malformed(text.rsplit("error: ").next().unwrap_or_default().into())
            }
            None => Trouble::TooCostly,
        },
        CompileError::InvalidBackref(group) => {
            Trouble::Malformed(format!("there is no group {group} to refer to"))
        }
        CompileError::PatternTooComplex | CompileError::DfaBuildError(..) => Trouble::TooCostly,
        other => Trouble::Unsupported(other.to_string().to_lowercase()),
    }
}
