//! Scalars, and their types by YAML 1.2's core schema.

/// A scalar keeps its spelling: the text of `1.10` is `1.10`.
#[derive(Debug)]
pub struct Scalar {
    /// With quotes, escapes and folding undone. Empty for an omitted value.
    pub text: Box<str>,
    pub style: ScalarStyle,
    pub ty: ScalarType,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScalarStyle {
    Plain,
    SingleQuoted,
    DoubleQuoted,
    Literal,
    Folded,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScalarType {
    Null,
    Boolean,
    Integer,
    Float,
    String,
}

impl Scalar {
    pub fn as_bool(&self) -> Option<bool> {
        (self.ty == ScalarType::Boolean).then(|| self.text.starts_with(['t', 'T']))
    }

    /// Also what YAML 1.1 takes for a boolean, and any of these in quotes.
    pub fn as_loose_bool(&self) -> Option<bool> {
        let is = |words: [&str; 3]| words.iter().any(|word| self.text.eq_ignore_ascii_case(word));
        if is(["true", "yes", "on"]) {
            Some(true)
        } else {
            is(["false", "no", "off"]).then_some(false)
        }
    }
}

/// The value of a plain integer; `None` also for one too large to hold.
pub fn integer_value(text: &str) -> Option<i128> {
    if plain_type(text) != ScalarType::Integer {
        return None;
    }
    match (text.strip_prefix("0x"), text.strip_prefix("0o")) {
        (Some(digits), _) => i128::from_str_radix(digits, 16).ok(),
        (_, Some(digits)) => i128::from_str_radix(digits, 8).ok(),
        _ => text.parse().ok(),
    }
}

/// The value of a plain float or integer.
pub fn float_value(text: &str) -> Option<f64> {
    match plain_type(text) {
        ScalarType::Integer => text.parse().ok().or(integer_value(text).map(|it| it as f64)),
        // Rust spells `.inf` and `.nan` without the dot.
        ScalarType::Float => text.parse().or_else(|_| text.replacen('.', "", 1).parse()).ok(),
        _ => None,
    }
}

/// The type of `text` written without quotes or a tag.
pub fn plain_type(text: &str) -> ScalarType {
    match text {
        "" | "~" | "null" | "Null" | "NULL" => ScalarType::Null,
        "true" | "True" | "TRUE" | "false" | "False" | "FALSE" => ScalarType::Boolean,
        ".nan" | ".NaN" | ".NAN" => ScalarType::Float,
        _ if text.starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c)) => {
            number_type(text)
        }
        _ => ScalarType::String,
    }
}

fn number_type(text: &str) -> ScalarType {
    let digits = |text: &str, radix| !text.is_empty() && text.chars().all(|c| c.is_digit(radix));
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    if digits(unsigned, 10)
        || text.strip_prefix("0x").is_some_and(|rest| digits(rest, 16))
        || text.strip_prefix("0o").is_some_and(|rest| digits(rest, 8))
    {
        return ScalarType::Integer;
    }
    let decimal = unsigned.starts_with(|c: char| c.is_ascii_digit() || c == '.')
        && text.parse::<f64>().is_ok();
    if decimal || matches!(unsigned, ".inf" | ".Inf" | ".INF") {
        ScalarType::Float
    } else {
        ScalarType::String
    }
}
