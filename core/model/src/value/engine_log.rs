//! What one analysis or query has had compiled, and the values that an engine could not check.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use toscope_base::diagnostic::{Diagnostic, Rule};
use toscope_base::sort::LeanSort;
use toscope_base::source::Span;
use toscope_engines::{Language, Trouble};

#[derive(Clone, Default)]
pub(super) struct EngineLog {
    /// Compiling is paid for once.
    sources: FxHashMap<Language, FxHashMap<Arc<str>, SourceId>>,
    states: Vec<State>,
    /// The log that this one goes on from. A source is copied from it when it is first met.
    earlier: Option<Arc<EngineLog>>,
    /// Those whose trouble has met a value, of which the place is not known yet.
    unplaced: Vec<SourceId>,
    pub compile_steps: u64,
    /// The budget has run out, which is an error of its own.
    pub is_exhausted: bool,
}

/// A pattern or a schema.
#[derive(Clone, Copy)]
pub(super) struct SourceId(usize);

#[derive(Clone)]
struct State {
    language: Language,
    /// With one, no further value is checked against it.
    trouble: Option<Trouble>,
    is_compiled: bool,
    mention: Mention,
}

/// Where the trouble is reported.
#[derive(Clone, Copy, PartialEq)]
enum Mention {
    Nowhere,
    /// At the first value that was not checked.
    AtValue(Option<Span>),
    AtSource,
}

impl EngineLog {
    /// The same log in a form that is cheap to clone: it holds only what is still to be reported.
    pub fn into_shared(self) -> Self {
        let mut pending: Vec<_> = self.sources.values().flatten().collect();
        pending.retain(|(_, id)| matches!(self.states[id.0].mention, Mention::AtValue(_)));
        pending.lean_sort_by_key(|(_, id)| id.0);
        let Self { compile_steps, is_exhausted, .. } = self;
        let mut shared = Self { compile_steps, is_exhausted, ..Self::default() };
        for (source, id) in pending {
            shared.insert(source, self.states[id.0].clone());
        }
        Self { earlier: Some(Arc::new(self)), ..shared }
    }

    pub fn lacked_engine(&self) -> bool {
        self.states.iter().any(|it| it.trouble == Some(Trouble::NotLoaded))
    }

    pub fn find(&mut self, language: Language, source: &str) -> Option<SourceId> {
        let own = |log: &Self| log.sources.get(&language)?.get(source).copied();
        own(self).or_else(|| {
            let earlier = self.earlier.as_ref()?;
            let state = earlier.states[own(earlier)?.0].clone();
            Some(self.insert(source, state))
        })
    }

    pub fn add(&mut self, language: Language, source: &str, trouble: Option<Trouble>) -> SourceId {
        let is_compiled = trouble.is_none();
        self.insert(source, State { language, trouble, is_compiled, mention: Mention::Nowhere })
    }

    fn insert(&mut self, source: &str, state: State) -> SourceId {
        let id = SourceId(self.states.len());
        self.sources.entry(state.language).or_default().insert(source.into(), id);
        self.states.push(state);
        id
    }

    pub fn trouble(&self, id: SourceId) -> Option<&Trouble> {
        self.states[id.0].trouble.as_ref()
    }

    /// Notes that the value at hand was not checked.
    pub fn give_up(&mut self, id: SourceId, trouble: Trouble) {
        let state = &mut self.states[id.0];
        state.trouble = Some(trouble);
        if state.mention == Mention::Nowhere {
            state.mention = Mention::AtValue(None);
            self.unplaced.push(id);
        }
    }

    /// Says that the questions asked last were about the value at `span`.
    pub fn attribute_to(&mut self, span: Span) {
        for id in self.unplaced.drain(..) {
            if let Mention::AtValue(place) = &mut self.states[id.0].mention {
                *place = Some(span);
            }
        }
    }

    /// What to say of a source that is written at `span`, if it did not compile.
    pub fn source_problem(&mut self, id: SourceId, span: Span) -> Option<Diagnostic> {
        let state = Some(&mut self.states[id.0]).filter(|it| !it.is_compiled)?;
        if state.trouble == Some(Trouble::NotLoaded) {
            state.mention = Mention::AtValue(Some(span));
            return None;
        }
        state.mention = Mention::AtSource;
        state.problem(span, "this")
    }

    /// What has not been said at a source. A value whose place was never told is put at `otherwise`.
    pub fn problems(&self, otherwise: Span) -> Vec<Diagnostic> {
        let (mut problems, mut not_loaded) = (Vec::new(), Vec::new());
        for state in &self.states {
            let Mention::AtValue(place) = state.mention else { continue };
            if state.trouble == Some(Trouble::NotLoaded) {
                if not_loaded.contains(&state.noun()) {
                    continue;
                }
                not_loaded.push(state.noun());
            }
            problems.extend(state.problem(place.unwrap_or(otherwise), "this value's"));
        }
        problems
    }
}

impl State {
    fn noun(&self) -> &'static str {
        match self.language {
            Language::Pattern { .. } => "pattern",
            Language::JsonSchema => "schema",
        }
    }

    fn problem(&self, span: Span, this: &str) -> Option<Diagnostic> {
        let (noun, is_pattern) = (self.noun(), self.language != Language::JsonSchema);
        Some(match self.trouble.as_ref()? {
            Trouble::Malformed(cause) => {
                let message = format!("{this} {noun} is malformed: {cause}");
                Diagnostic::error(Rule::InvalidConstraint, span, message)
            }
            Trouble::Unsupported(cause) => {
                let message = format!("values are not checked against {this} {noun}: {cause}");
                Diagnostic::warning(Rule::NotChecked, span, message)
            }
            Trouble::TooCostly if self.is_compiled => {
                let message = format!(
                    "checking this value against its {noun} takes more than the limit of 10,000,000 steps"
                );
                let error = Diagnostic::error(Rule::LimitExceeded, span, message)
                    .hint(format!("no further value is checked against that {noun}"));
                error.hint(if is_pattern {
                    "repetitions within repetitions, and large counts, are costly"
                } else {
                    "references that multiply or lead in a circle are costly, and so are some patterns"
                })
            }
            Trouble::TooCostly => {
                let message = format!("{this} {noun} is too large to compile");
                Diagnostic::error(Rule::LimitExceeded, span, message)
                    .hint("the limit is 40,000,000 steps for all patterns and schemas, and 64 levels of brackets")
                    .hint("a count such as `{1,9999}` costs a copy for each; bound the length instead")
            }
            Trouble::NotLoaded => {
                let message =
                    format!("no {noun} is checked, since the code for that could not be loaded");
                Diagnostic::error(Rule::NotChecked, span, message)
                    .hint("check the connection; it is tried again at the next change")
            }
        })
    }
}
