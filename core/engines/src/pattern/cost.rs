//! Tells from a pattern's tree how many steps compiling and matching it can take.
//!
//! The library counts only how often it backtracks. That bounds neither the automata to which it
//! hands the regular parts of a pattern, nor how much text these read after each backtrack.

use std::num::Saturating;

use fancy_regex::{Assertion, Expr, Regex};

use crate::question::{Meter, Trouble};

type Count = Saturating<u64>;

const ZERO: Count = Saturating(0);
const ONE: Count = Saturating(1);
const UNBOUNDED: Count = Saturating(u64::MAX);

/// Bytes that an automaton reads in a step, for each state that it may be in at once.
const BYTES_PER_STEP: Count = Saturating(16);
/// A wider automaton may have too many sets of states to remember, and is then simulated.
const NARROW: Count = Saturating(16);
const SIMULATION_FACTOR: Count = Saturating(4);
const STEPS_PER_ASCII_CLASS: u64 = 10;
/// For `.` or `[^a]`, which need states for each length of UTF-8.
const STEPS_PER_OPEN_CLASS: u64 = 100;
const STEPS_PER_UNICODE_CLASS: u64 = 6_000;
/// To look up the other case of every character.
const STEPS_TO_FOLD_CASE: u64 = 100_000;
/// For each automaton, of which a pattern that is not regular has several.
const STEPS_PER_AUTOMATON: u64 = 1_000;

pub(super) struct Cost {
    whole: Part,
    /// The most that is read, and by the widest automaton, each time that the search has moved on.
    rereads: Option<(Count, Count)>,
}

#[derive(Clone, Copy, Default)]
struct Part {
    compile: Count,
    /// In how many of its states an automaton may be at once.
    width: Count,
    /// Of what it matches.
    min_length: Count,
    max_length: Count,
    /// It has a choice, even if all ways are of one length.
    has_choice: bool,
    /// It needs more than an automaton.
    is_irregular: bool,
}

/// What is known of the place at which a part starts.
#[derive(Clone, Copy)]
struct Start<'a> {
    /// At how many further places of the text it may start.
    spread: Count,
    /// The literal that comes just before.
    after: Option<&'a str>,
}

impl Cost {
    /// Also finds the faults that the library lets pass.
    pub fn of(pattern: &Expr, is_anchored: bool, meter: &mut Meter) -> Result<Self, Trouble> {
        let mut survey = Survey { meter, backtracks: false, reach: ZERO, width: ZERO };
        let spread = if is_anchored { ZERO } else { UNBOUNDED };
        let whole = survey.part(pattern, Start { spread, after: None })?;
        survey.backtracks |= whole.is_searched() && !matches!(pattern, Expr::Concat(_));
        Ok(Self { whole, rereads: survey.backtracks.then_some((survey.reach, survey.width)) })
    }

    pub fn backtracks(&self) -> bool {
        self.rereads.is_some()
    }

    pub fn to_compile(&self) -> u64 {
        self.whole.compile.0
    }

    pub fn to_match(&self, bytes: u64, backtracks: u64) -> u64 {
        let bytes = Saturating(bytes) + ONE;
        let width = self.whole.width.min(NARROW) + (self.whole.width - NARROW) * SIMULATION_FACTOR;
        let once = bytes * (width + ONE) / BYTES_PER_STEP;
        let again = self.rereads.map_or(ZERO, |(reach, width)| {
            let each = ONE + reach.min(bytes) * width / BYTES_PER_STEP;
            (Saturating(backtracks) + bytes) * each
        });
        (once + again).0
    }
}

struct Survey<'a> {
    meter: &'a mut Meter,
    /// Something irregular may be tried at several places.
    backtracks: bool,
    reach: Count,
    width: Count,
}

impl Survey<'_> {
    fn part(&mut self, expr: &Expr, start: Start) -> Result<Part, Trouble> {
        let character = |compile| Part {
            compile: Saturating(compile),
            width: ONE,
            min_length: ONE,
            max_length: ONE,
            ..Part::default()
        };
        let irregular = match expr {
            Expr::Empty => return Ok(Part::default()),
            Expr::Literal { .. } => return Ok(character(STEPS_PER_ASCII_CLASS)),
            Expr::Any { .. } => return Ok(character(STEPS_PER_OPEN_CLASS)),
            Expr::Delegate { inner, casei } => return self.class(inner, *casei).map(character),
            Expr::Assertion(
                Assertion::StartText
                | Assertion::EndText
                | Assertion::StartLine { .. }
                | Assertion::EndLine { .. },
            ) => return Ok(Part { compile: ONE, width: ONE, ..Part::default() }),
            Expr::Group(inner) => return self.part(inner, start),
            Expr::Concat(parts) => return self.sequence(parts, start),
            Expr::Alt(branches) => return self.choice(branches.iter(), start),
            Expr::Repeat { child, lo, hi, .. } => return self.repetition(child, *lo, *hi, start),
            Expr::LookAround(inner, _) => {
                let inner = self.part(inner, Start { after: None, ..start })?;
                self.reread(inner, start);
                Part { min_length: ZERO, max_length: ZERO, has_choice: false, ..inner }
            }
            Expr::AtomicGroup(_) | Expr::Conditional { .. } => {
                let inner = self.choice(expr.children_iter(), start)?;
                self.reread(inner, start);
                inner
            }
            Expr::Backref { .. } => {
                let any = Part { min_length: ZERO, max_length: UNBOUNDED, ..character(1) };
                self.reread(any, Start { spread: UNBOUNDED, after: None });
                self.backtracks = true;
                any
            }
            Expr::GeneralNewline { .. } => Part { max_length: Saturating(2), ..character(1) },
            Expr::SubroutineCall(_) | Expr::Absent(_) | Expr::DefineGroup { .. } => {
                return Err(Trouble::Unsupported("it calls or negates a group".into()));
            }
            _ => Part { width: ONE, ..Part::default() },
        };
        self.backtracks |= start.spread > ZERO;
        let compile = irregular.compile + Saturating(STEPS_PER_AUTOMATON);
        Ok(Part { compile, is_irregular: true, ..irregular })
    }

    /// The steps for each copy of it.
    fn class(&mut self, class: &str, ignores_case: bool) -> Result<u64, Trouble> {
        let escapes = [r"\p", r"\P", r"\w", r"\W", r"\d", r"\D"];
        let properties: usize = escapes.iter().map(|it| class.matches(it).count()).sum();
        let is_open = class.contains('^') || class.contains(r"\S") || !class.is_ascii();
        let is_folded_whole =
            class.rfind('^').is_some_and(|at| at > 1) || class.contains(r"\S") || !class.is_ascii();
        if ignores_case && (is_folded_whole || properties > 0) {
            self.meter.spend(STEPS_TO_FOLD_CASE)?;
        }
        self.meter.spend(STEPS_PER_AUTOMATON * properties as u64)?;
        Ok(class.len() as u64 / if class.is_ascii() { 4 } else { 1 }
            + match (properties, is_open) {
                (1.., _) => STEPS_PER_UNICODE_CLASS,
                (0, true) => STEPS_PER_OPEN_CLASS,
                (0, false) => STEPS_PER_ASCII_CLASS,
            })
    }

    fn sequence<'a>(&mut self, parts: &'a [Expr], mut start: Start<'a>) -> Result<Part, Trouble> {
        let mut whole = Part::default();
        // The regular end of an irregular sequence is one automaton.
        let mut end = Part::default();
        let mut word_start = None;
        for expr in parts {
            let mut part = self.part(expr, start)?;
            self.backtracks |= part.is_searched();
            start.after = match expr {
                Expr::Literal { val, casei: false } => Some(val),
                _ => None,
            };
            // A word overlaps itself only where its first letter comes again.
            match (word_start, start.after) {
                (Some(first), Some(letter)) if first != letter => part.width = ZERO,
                _ => word_start = start.after,
            }
            start.spread = match expr {
                Expr::Assertion(Assertion::StartText) if !whole.has_choice => ZERO,
                _ => start.spread + part.spread(),
            };
            whole = whole.then(part);
            end = if part.is_irregular { Part::default() } else { end.then(part) };
        }
        if whole.is_irregular {
            self.reread(end, start);
        }
        Ok(whole)
    }

    fn choice<'a>(
        &mut self,
        branches: impl Iterator<Item = &'a Expr>,
        start: Start,
    ) -> Result<Part, Trouble> {
        let branches: Vec<_> = branches.map(|it| self.part(it, start)).collect::<Result<_, _>>()?;
        let sum = branches.iter().fold(Part::default(), |sum, it| sum.then(*it));
        for branch in branches.iter().filter(|it| sum.is_irregular && !it.is_irregular) {
            self.reread(*branch, start);
        }
        Ok(Part {
            min_length: branches.iter().map(|it| it.min_length).min().unwrap_or_default(),
            max_length: branches.iter().map(|it| it.max_length).max().unwrap_or_default(),
            has_choice: true,
            ..sum
        })
    }

    fn repetition(
        &mut self,
        child: &Expr,
        low: usize,
        high: usize,
        start: Start,
    ) -> Result<Part, Trouble> {
        if low > high {
            return Err(Trouble::Malformed(format!("the count `{{{low},{high}}}` runs backwards")));
        }
        // Each round but the first comes after the end of the one before.
        let after =
            last_literal(child).filter(|it| start.spread == ZERO || start.after == Some(it));
        let once =
            self.part(child, if high > 1 { Start { spread: UNBOUNDED, after } } else { start })?;
        let (low, is_open) = (Saturating(low as u64), high == usize::MAX);
        let high = if is_open { UNBOUNDED } else { Saturating(high as u64) };
        let copies = if is_open { low } else { high }.max(ONE);
        let live = if once.spread() > ZERO {
            copies
        } else if copies.min(start.spread).0 > 16 && self.is_separated(child, start)? {
            ONE
        } else {
            copies.min(start.spread + ONE)
        };
        Ok(Part {
            compile: (once.compile + ONE) * copies,
            width: once.width * live,
            min_length: once.min_length * low,
            max_length: once.max_length * high,
            has_choice: once.has_choice || low < high,
            ..once
        })
    }

    /// Whether each start of a run of `class` ends the run before it, as in `\S+ [a-z]{100}`.
    fn is_separated(&mut self, class: &Expr, start: Start) -> Result<bool, Trouble> {
        let (Expr::Delegate { inner, casei: false }, Some(separator)) = (class, start.after) else {
            return Ok(false);
        };
        let steps = self.class(inner, false)?;
        self.meter.spend(STEPS_PER_AUTOMATON + steps)?;
        Ok(matches!(Regex::new(inner).and_then(|it| it.is_match(separator)), Ok(false)))
    }

    fn reread(&mut self, part: Part, start: Start) {
        if start.spread > ZERO {
            self.reach = self.reach.max(part.max_length);
            self.width = self.width.max(part.width);
        }
    }
}

fn last_literal(expr: &Expr) -> Option<&str> {
    match expr {
        Expr::Literal { val, casei: false } => Some(val),
        Expr::Group(inner) => last_literal(inner),
        Expr::Concat(parts) => last_literal(parts.last()?),
        _ => None,
    }
}

impl Part {
    fn then(self, next: Part) -> Part {
        Part {
            compile: self.compile + next.compile,
            width: self.width + next.width,
            min_length: self.min_length + next.min_length,
            max_length: self.max_length + next.max_length,
            has_choice: self.has_choice || next.has_choice,
            is_irregular: self.is_irregular || next.is_irregular,
        }
    }

    /// Whether the library tries its choices one by one, if anything follows it.
    fn is_searched(&self) -> bool {
        self.is_irregular && self.has_choice
    }

    /// How much it adds to the [`Start::spread`] of what follows.
    fn spread(&self) -> Count {
        (self.max_length - self.min_length).max(Saturating(self.has_choice.into()))
    }
}
