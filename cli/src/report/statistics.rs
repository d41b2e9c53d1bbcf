//! How many problems each rule has found.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::Serialize;

use super::Problem;
use super::tally::Tally;

#[derive(Serialize)]
struct Row {
    code: &'static str,
    count: usize,
    #[serde(flatten)]
    tally: Tally,
}

pub fn write_table(out: &mut dyn Write, problems: &[Problem]) -> io::Result<()> {
    let rows = rows(problems);
    let Some(first) = rows.first() else { return Ok(()) };
    let digits = first.count.to_string().len();
    let width = rows.iter().map(|row| row.code.len()).max().unwrap_or_default();
    for Row { code, count, tally } in rows {
        writeln!(out, "{count:digits$}  {code:width$}  {tally}")?;
    }
    writeln!(out)
}

/// The JSON `report` with one more field.
pub fn added_to<R: Serialize>(report: R, problems: &[Problem]) -> impl Serialize {
    #[derive(Serialize)]
    struct Extended<R> {
        #[serde(flatten)]
        report: R,
        statistics: Vec<Row>,
    }
    Extended { report, statistics: rows(problems) }
}

/// The most frequent first.
fn rows(problems: &[Problem]) -> Vec<Row> {
    let mut by_code = BTreeMap::<_, Vec<_>>::new();
    for problem in problems {
        by_code.entry(problem.code).or_default().push(problem);
    }
    let rows = by_code.into_iter().map(|(code, all)| Row {
        code,
        count: all.len(),
        tally: Tally::of(all),
    });
    let mut rows: Vec<_> = rows.collect();
    rows.sort_by_key(|row| Reverse(row.count));
    rows
}
