//! Numbers with units (1.3, section 3.3.6; 2.0, scalar).

use toscope_yaml::float_value;

use crate::types::{Amount, Quantity};

pub(super) enum ParseError<'a> {
    NotANumber,
    NoUnit,
    UnknownUnit(&'a str),
}

/// The amount in the smallest unit that has a name.
pub(super) fn parse(quantity: Quantity, text: &str) -> Result<Amount, ParseError<'_>> {
    let text = text.trim();
    let number = text.trim_end_matches(|c: char| !c.is_ascii_digit() && c != '.');
    let unit = text[number.len()..].trim_start();
    let is_decimal = number.parse().is_ok_and(f64::is_finite);
    let number = Amount::parse(number).filter(|_| is_decimal).ok_or(ParseError::NotANumber)?;
    if unit.is_empty() {
        return Err(ParseError::NoUnit);
    }
    // 3.3.6.7.3: only for bit rates does case matter, as it tells bits from bytes.
    let matches = |name: &str| {
        name == unit || quantity != Quantity::Bitrate && name.eq_ignore_ascii_case(unit)
    };
    let factor = units(quantity).iter().find(|(name, _)| matches(name)).map(|(_, factor)| *factor);
    Ok(&number * &factor.ok_or(ParseError::UnknownUnit(unit))?.into())
}

pub(super) fn smallest(quantity: Quantity) -> &'static str {
    units(quantity).iter().find(|(_, factor)| *factor == 1.0).map_or("", |(name, _)| name)
}

/// The number and the unit of a value of a scalar type. White space has to part them.
pub fn split(text: &str) -> Option<(&str, &str)> {
    let (number, unit) = text.trim().split_once(char::is_whitespace)?;
    float_value(number).map(|_| (number, unit.trim_start()))
}

/// The unit that people mean by a spelling which TOSCA lacks.
pub(super) fn meant_by(quantity: Quantity, spelling: &str) -> Option<&'static str> {
    const WORDS: [(&str, &str); 6] =
        [("sec", "s"), ("min", "m"), ("hour", "h"), ("hr", "h"), ("day", "d"), ("µs", "us")];
    let names = || unit_names(quantity);
    let lower = spelling.to_ascii_lowercase();
    let word = WORDS.iter().find(|(word, _)| quantity == Quantity::Time && lower.starts_with(word));
    let without_suffix = || {
        names()
            .find(|name| name.strip_suffix('B').is_some_and(|it| it.eq_ignore_ascii_case(spelling)))
    };
    word.map(|(_, name)| *name)
        .or_else(without_suffix)
        .or_else(|| toscope_base::diagnostic::closest(spelling, names()))
}

const KI: f64 = 1024.0;
const MI: f64 = KI * KI;
const GI: f64 = MI * KI;
const TI: f64 = GI * KI;

/// Each factor is a whole number that a float holds exactly.
#[rustfmt::skip]
pub(super) fn units(quantity: Quantity) -> &'static [(&'static str, f64)] {
    match quantity {
        Quantity::Size => &[
            ("B", 1.0), ("kB", 1e3), ("KiB", KI), ("MB", 1e6), ("MiB", MI),
            ("GB", 1e9), ("GiB", GI), ("TB", 1e12), ("TiB", TI),
        ],
        Quantity::Time => &[
            ("d", 86_400e9), ("h", 3_600e9), ("m", 60e9), ("s", 1e9), ("ms", 1e6), ("us", 1e3), ("ns", 1.0),
        ],
        Quantity::Frequency => &[("Hz", 1.0), ("kHz", 1e3), ("MHz", 1e6), ("GHz", 1e9)],
        Quantity::Bitrate => &[
            ("bps", 1.0), ("Kbps", 1e3), ("Kibps", KI), ("Mbps", 1e6), ("Mibps", MI),
            ("Gbps", 1e9), ("Gibps", GI), ("Tbps", 1e12), ("Tibps", TI),
            ("Bps", 8.0), ("KBps", 8e3), ("KiBps", 8.0 * KI), ("MBps", 8e6), ("MiBps", 8.0 * MI),
            ("GBps", 8e9), ("GiBps", 8.0 * GI), ("TBps", 8e12), ("TiBps", 8.0 * TI),
        ],
    }
}

pub fn unit_names(quantity: Quantity) -> impl Iterator<Item = &'static str> {
    units(quantity).iter().map(|(name, _)| *name)
}
