//! A table as the clipboard takes it: as text with tabs, and as HTML.

use toscope_check::overview::Table;

pub fn tab_separated(table: &Table) -> String {
    // A spreadsheet takes the quotes off a cell that starts with one, and reads what is left.
    let field = |text: String| match text.contains('"') {
        true => format!("\"{}\"", text.replace('"', "\"\"")),
        false => text,
    };
    let line = |row: Vec<String>| row.into_iter().map(field).collect::<Vec<_>>().join("\t") + "\n";
    lines(table).map(line).collect()
}

pub fn html(table: &Table) -> String {
    // The browser parses it under the page's policy, which allows no `style`.
    let mut html = String::from(r#"<table border="1" cellspacing="0" cellpadding="4">"#);
    for (number, row) in lines(table).enumerate() {
        let tag = if number == 0 { "th" } else { "td" };
        html += "<tr>";
        for (text, column) in row.iter().zip(&table.columns) {
            // Excel's and LibreOffice's marks of text, without which version 1.10 becomes 1.1.
            let attributes = match column.is_numeric {
                true => r#"align="right""#,
                false => r#"align="left" x:str sdnum="1033;0;@""#,
            };
            let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
            html += &format!("<{tag} {attributes}>{text}</{tag}>");
        }
        html += "</tr>";
    }
    html + "</table>"
}

/// The headings, then each row.
fn lines(table: &Table) -> impl Iterator<Item = Vec<String>> {
    let headings = table.columns.iter().map(|it| inert(&it.heading)).collect();
    let rows = table.rows.iter().map(|row| row.cells.iter().map(|it| inert(&it.text)).collect());
    [headings].into_iter().chain(rows)
}

/// On one line, and with an apostrophe before what a spreadsheet would run as a formula.
fn inert(text: &str) -> String {
    let text = text.replace(char::is_control, " ");
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if is_formula && text.parse::<i64>().is_err() { format!("'{text}") } else { text }
}

#[cfg(test)]
mod tests {
    use toscope_check::overview::{Cell, Column, Row, TableKind};

    use super::*;

    fn table(heading: &str, texts: &[&str]) -> Table {
        let row =
            |text: &&str| Row { cells: vec![Cell { text: (*text).into(), ..Cell::default() }] };
        Table {
            kind: TableKind::Vdus,
            columns: vec![Column { heading: heading.into(), is_numeric: true }],
            rows: texts.iter().map(row).collect(),
            notes: Vec::new(),
        }
    }

    #[test]
    fn no_text_becomes_a_formula_or_another_cell() {
        let table = table("=A1", &[" +1+1", "@x", "-2", "a\t=1\n=2", "\"=1\""]);
        assert_eq!(tab_separated(&table), "'=A1\n' +1+1\n'@x\n-2\na =1 =2\n\"\"\"=1\"\"\"\n");
    }

    #[test]
    fn no_text_becomes_markup() {
        let html = html(&table("<b>", &["=a&b"]));
        assert!(html.contains(">&lt;b&gt;</th>") && html.contains(">'=a&amp;b</td>"), "{html}");
    }
}
