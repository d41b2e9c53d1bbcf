//! Times the analysis of the file at a path against the YAML parser's bare pass over its text, and
//! prints the times in milliseconds, as JSON. `bench/cli.mjs` and `bench/lsp.mjs` run it.
//!
//! A second path names the import that is changed between analyses, in place of the file itself.

use std::hint::black_box;
use std::time::{Duration, Instant};
use std::{env, fs, io};

use toscope_core::{Supply, Workspace};

const PATIENCE: Duration = Duration::from_secs(2);

fn main() -> io::Result<()> {
    let path = env::args().nth(1).ok_or_else(|| io::Error::other("usage: timing FILE [IMPORT]"))?;
    let edited = env::args().nth(2).unwrap_or(path.clone());
    let text = fs::read_to_string(&edited)?;
    let mut texts = vec![fs::read_to_string(&path)?];
    let mut editor = Workspace::new();
    editor.analyze_with(&path, &mut |wanted| {
        let Ok(imported) = fs::read_to_string(wanted) else { return Supply::Absent };
        texts.extend((wanted != path).then(|| imported.clone()));
        Supply::Bytes(imported.into())
    });
    let supply = &mut |wanted: &str| fs::read(wanted).map_or(Supply::Absent, Supply::Bytes);
    let mut analyze_again = |round: i32| {
        editor.set_file(&edited, format!("{text}\n# {round}\n"));
        editor.analyze(&path)
    };

    // In turns, so that a slow moment of the machine is as likely to meet each.
    let (mut bare, mut first, mut again) = (Vec::new(), Vec::new(), Vec::new());
    let start = Instant::now();
    for round in (0..).take_while(|&round| round < 5 || start.elapsed() < PATIENCE) {
        time(&mut bare, || texts.iter().for_each(|text| bare_pass(text)));
        time(&mut first, || Workspace::new().analyze_with(&path, supply));
        time(&mut again, || analyze_again(round));
    }
    // Back to back, as the language server's are timed.
    let mut in_a_row = Vec::new();
    let start = Instant::now();
    for round in (0..300).take_while(|&round| round < 5 || start.elapsed() < PATIENCE) {
        time(&mut in_a_row, || analyze_again(-1 - round));
    }
    let ([bare, first, again], median) =
        ([bare[0], first[0], again[0]], in_a_row[in_a_row.len() / 2]);
    println!(r#"{{"bare": {bare}, "first": {first}, "again": {again}, "medianAgain": {median}}}"#);
    Ok(())
}

fn bare_pass(text: &str) {
    granit_parser::Parser::new_from_str(text).for_each(|event| drop(black_box(event)));
}

/// Freeing the result counts too. The times are kept in order.
fn time<T>(times: &mut Vec<f64>, work: impl FnOnce() -> T) {
    let start = Instant::now();
    drop(black_box(work()));
    times.push(start.elapsed().as_secs_f64() * 1000.0);
    times.sort_by(f64::total_cmp);
}
