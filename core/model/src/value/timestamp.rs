//! Timestamps, in the forms of YAML 1.1's `timestamp` type.

/// Nanoseconds since 1970 began. A timestamp without a zone is in UTC.
pub(super) fn parse(text: &str) -> Option<i128> {
    let mut cursor = Cursor(text);
    let (year, month, day) = (cursor.number(4, 4)?, cursor.after('-', 1)?, cursor.after('-', 1)?);
    let leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    let lengths = [31, 28 + i128::from(leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
    let month = usize::try_from(month - 1).ok()?;
    if !(1..=*lengths.get(month)?).contains(&day) {
        return None;
    }
    let days_before = |year: i128| {
        (year + 399) * 365 + (year + 399) / 4 - (year + 399) / 100 + (year + 399) / 400
    };
    let days =
        days_before(year) - days_before(1970) + lengths[..month].iter().sum::<i128>() + day - 1;
    let mut nanoseconds = days * 86_400 * SECOND;
    if !cursor.0.is_empty() {
        cursor.0 = cursor.0.strip_prefix(['T', 't', ' ', '\t'])?.trim_start();
        nanoseconds += cursor.time()? - cursor.zone()?;
    }
    cursor.0.is_empty().then_some(nanoseconds)
}

/// Whether a timestamp has the form of RFC 3339, which 2.0 asks for: a date, or all parts in full.
pub(super) fn is_rfc_3339(text: &str) -> bool {
    let shape: String = text
        .chars()
        .map(|c| if c.is_ascii_digit() { '0' } else { c.to_ascii_uppercase() })
        .collect();
    let zone =
        shape.strip_prefix("0000-00-00T00:00:00").map(|rest| match rest.strip_prefix(".0") {
            Some(fraction) => fraction.trim_start_matches('0'),
            None => rest,
        });
    shape == "0000-00-00" || matches!(zone, Some("Z" | "+00:00" | "-00:00"))
}

/// The same moment in that form, in its own zone.
pub fn rfc_3339(text: &str) -> Option<String> {
    parse(text)?;
    let mut cursor = Cursor(text);
    let (year, month, day) = (cursor.number(4, 4)?, cursor.after('-', 1)?, cursor.after('-', 1)?);
    let date = format!("{year:04}-{month:02}-{day:02}");
    if is_rfc_3339(text) || cursor.0.is_empty() {
        return Some(if cursor.0.is_empty() { date } else { text.into() });
    }
    cursor.0 = cursor.0[1..].trim_start();
    let from_time = cursor.0;
    cursor.time()?;
    let time = &from_time[..from_time.len() - cursor.0.len()];
    let zero = if time.find(':') == Some(1) { "0" } else { "" };
    let zone = match cursor.zone()? / SECOND / 60 {
        0 => "Z".into(),
        minutes => {
            let sign = if minutes < 0 { '-' } else { '+' };
            format!("{sign}{:02}:{:02}", minutes.abs() / 60, minutes.abs() % 60)
        }
    };
    Some(format!("{date}T{zero}{}{zone}", time.trim_end_matches('.')))
}

const SECOND: i128 = 1_000_000_000;

struct Cursor<'a>(&'a str);

impl Cursor<'_> {
    fn time(&mut self) -> Option<i128> {
        let (hour, minute, second) = (self.number(1, 2)?, self.after(':', 2)?, self.after(':', 2)?);
        let mut fraction = 0;
        if let Some(rest) = self.0.strip_prefix('.') {
            self.0 = rest.trim_start_matches(|c: char| c.is_ascii_digit());
            fraction = format!("{:0<9.9}", &rest[..rest.len() - self.0.len()]).parse().ok()?;
        }
        (hour < 24 && minute < 60 && second <= 60)
            .then_some(((hour * 60 + minute) * 60 + second) * SECOND + fraction)
    }

    fn zone(&mut self) -> Option<i128> {
        self.0 = self.0.trim_start();
        let sign = if self.0.starts_with('-') { -1 } else { 1 };
        let Some(rest) = self.0.strip_prefix(['+', '-']) else {
            self.0 = self.0.strip_prefix(['Z', 'z']).unwrap_or(self.0);
            return Some(0);
        };
        self.0 = rest;
        let hours = self.number(1, 2)?;
        let minutes =
            if self.0.is_empty() { 0 } else { self.after(':', 2).or_else(|| self.number(2, 2))? };
        (hours < 24 && minutes < 60).then_some(sign * (hours * 60 + minutes) * 60 * SECOND)
    }

    fn after(&mut self, separator: char, least: usize) -> Option<i128> {
        self.0 = self.0.strip_prefix(separator)?;
        self.number(least, 2)
    }

    fn number(&mut self, least: usize, most: usize) -> Option<i128> {
        let length = self.0.bytes().take(most).take_while(u8::is_ascii_digit).count();
        let (digits, rest) = self.0.split_at(length);
        self.0 = rest;
        digits.parse().ok().filter(|_| length >= least)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_moment_agree() {
        for text in [
            "2001-12-15T02:59:43.1Z",
            "2001-12-14t21:59:43.10-05:00",
            "2001-12-14 21:59:43.10 -5",
            "2001-12-15 2:59:43.10",
        ] {
            assert_eq!(parse(text), Some(1_008_385_183_100_000_000), "{text}");
        }
        assert_eq!(parse("1970-01-02"), Some(86_400 * SECOND));
    }

    #[test]
    fn impossible_dates_are_refused() {
        assert!(parse("2024-02-29").is_some());
        for text in [
            "2023-02-29",
            "2024-13-01",
            "2024-00-01",
            "2024-01-01T25:00:00",
            "2024-01-01T10:00",
            "today",
        ] {
            assert_eq!(parse(text), None, "{text}");
        }
    }
}
