//! Times the analysis of the file at a path against the YAML parser's bare pass over its text, and
//! prints the shortest time of each in milliseconds, as JSON. `bench/cli.mjs` runs it.

use std::hint::black_box;
use std::time::{Duration, Instant};
use std::{env, fs, io};

use toscope_core::{Supply, Workspace};

const PATIENCE: Duration = Duration::from_secs(2);

fn main() -> io::Result<()> {
    let path = env::args().nth(1).ok_or_else(|| io::Error::other("usage: timing FILE"))?;
    let text = fs::read_to_string(&path)?;
    let mut texts = vec![text.clone()];
    let mut editor = Workspace::new();
    editor.analyze_with(&path, &mut |wanted| {
        let Ok(imported) = fs::read_to_string(wanted) else { return Supply::Absent };
        texts.extend((wanted != path).then(|| imported.clone()));
        Supply::Bytes(imported.into())
    });
    let supply = &mut |wanted: &str| fs::read(wanted).map_or(Supply::Absent, Supply::Bytes);

    // In turns, so that a slow moment of the machine is as likely to meet each.
    let (mut bare, mut first, mut again) = (f64::MAX, f64::MAX, f64::MAX);
    let start = Instant::now();
    for round in (0..).take_while(|&round| round < 5 || start.elapsed() < PATIENCE) {
        time(&mut bare, || texts.iter().for_each(|text| bare_pass(text)));
        time(&mut first, || Workspace::new().analyze_with(&path, supply));
        let changed = format!("{text}\n# {round}\n");
        time(&mut again, || {
            editor.set_file(&path, changed);
            editor.analyze(&path)
        });
    }
    println!(r#"{{"bare": {bare}, "first": {first}, "again": {again}}}"#);
    Ok(())
}

fn bare_pass(text: &str) {
    granit_parser::Parser::new_from_str(text).for_each(|event| drop(black_box(event)));
}

/// Freeing the result counts too.
fn time<T>(shortest: &mut f64, work: impl FnOnce() -> T) {
    let start = Instant::now();
    drop(black_box(work()));
    *shortest = shortest.min(start.elapsed().as_secs_f64() * 1000.0);
}
