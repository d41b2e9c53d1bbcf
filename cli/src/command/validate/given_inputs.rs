//! Among many templates, a value for an input is meant for those that declare it.

use std::collections::HashSet;

use toscope_base::diagnostic::excerpt;
use toscope_core::{Diagnostic, Rule};

use crate::load::Template;
use crate::report::{Hint, Problem};

#[derive(Default)]
pub struct GivenInputs {
    /// A wrong value must then say which template it is wrong for.
    pub has_many_takers: bool,
    declared: HashSet<String>,
    /// For each value that some template has no input for, the input's name and what was said.
    unknown: Vec<(String, Problem)>,
}

impl GivenInputs {
    pub fn note_declared(&mut self, template: &Template) {
        let analysis = template.analysis.as_ref();
        let names = analysis.types.graph().input_values.iter().map(|given| &given.name);
        self.declared.extend(names.filter(|name| analysis.has_input(name)).cloned());
    }

    /// Keeps back the problem that this template lacks an input, since another may have it.
    pub fn sift(
        &mut self,
        template: &Template,
        diagnostic: &Diagnostic,
        mut problem: Problem,
    ) -> Option<Problem> {
        let given = &template.analysis.as_ref().types.graph().input_values;
        let Some(given) = given.iter().rfind(|it| {
            it.place.file == diagnostic.span.file && it.place.start <= diagnostic.span.start
        }) else {
            return Some(problem);
        };
        if diagnostic.rule != Rule::UnknownInput || diagnostic.span != given.place {
            if self.has_many_takers {
                let message =
                    format!("it is given to `{}`", template.shown(template.analysis.entry()));
                problem.hints.push(Hint { message, place: None });
            }
            return Some(problem);
        }
        let is_same = |it: &&mut (String, Problem)| {
            it.0 == given.name && it.1.place.file == problem.place.file
        };
        match self.unknown.iter_mut().find(is_same) {
            // Only the template that has a like name can say what was meant.
            Some((_, known)) if known.hints.is_empty() => *known = problem,
            Some(_) => {}
            None => self.unknown.push((given.name.clone(), problem)),
        }
        None
    }

    /// The problems of the values that none of the `templates` takes.
    pub fn into_unknown(self, templates: usize) -> impl Iterator<Item = Problem> {
        let unknown = self.unknown.into_iter().filter(move |it| !self.declared.contains(&it.0));
        unknown.map(move |(name, mut problem)| {
            if templates > 1 {
                problem.message = format!("no template has an input `{}`", excerpt(&name, 120));
            }
            problem
        })
    }
}
