//! The functions of a blueprint whose result depends on nothing but their arguments.

use indexmap::IndexMap;
use toscope_syntax::grammar::Function;

use crate::value::call_failure::all_known;
use crate::value::{CallFailure, Datum};

/// `afford` pays for a result of about so many bytes, before it is built.
pub(super) fn apply(
    function: Function,
    arguments: &[Datum],
    mut afford: impl FnMut(usize) -> Option<()>,
) -> Result<Datum, CallFailure> {
    let mut afford = |bytes| afford(bytes).ok_or(CallFailure::Unknown);
    let text = |it: String| Datum::Text(it.into());
    afford(arguments.iter().map(Datum::size).fold(0, usize::saturating_add))?;
    Ok(match (function, arguments) {
        (Function::Concat, _) => text(all_known(arguments.iter().map(spelling))?.concat()),
        (Function::Merge, _) => {
            let maps = all_known(arguments.iter().map(|it| match it {
                Datum::Map(entries) => Ok(entries),
                _ => Err(CallFailure::wrong_type("maps", it)),
            }))?;
            let merged: IndexMap<_, _> =
                maps.into_iter().flat_map(|it| it.iter().cloned()).collect();
            Datum::Map(merged.into_iter().collect())
        }
        (Function::StringLower, [whole]) => text(string(whole)?.to_lowercase()),
        (Function::StringUpper, [whole]) => text(string(whole)?.to_uppercase()),
        (Function::StringFind, [whole, part]) => {
            let whole = string(whole)?;
            let at = whole.find(string(part)?);
            Datum::Integer(at.map_or(-1, |at| whole[..at].chars().count() as i128))
        }
        (Function::StringReplace, [whole, old, new, count @ ..]) => {
            let (whole, old, new) = (string(whole)?, string(old)?, string(new)?);
            // A negative count replaces all.
            let count = count.first().map(integer).transpose()?;
            let count = count.and_then(|it| it.try_into().ok()).unwrap_or(usize::MAX);
            afford(whole.matches(old).take(count).count().saturating_mul(new.len()))?;
            text(whole.replacen(old, new, count))
        }
        (Function::StringSplit, [whole, separator, index @ ..]) => {
            let (whole, separator) = (string(whole)?, string(separator)?);
            if separator.is_empty() {
                return Err(CallFailure::Invalid("takes a separator that is not empty".into()));
            }
            let count = whole.split(separator).count();
            afford(count.saturating_mul(size_of::<Datum>()))?;
            let mut parts = whole.split(separator).map(|it| text(it.into()));
            let Some(index) = index.first().map(integer).transpose()? else {
                return Ok(Datum::List(parts.collect()));
            };
            // A negative index counts from the end.
            let at = usize::try_from(if index < 0 { index + count as i128 } else { index });
            at.ok().and_then(|at| parts.nth(at)).ok_or_else(|| {
                CallFailure::Invalid("asks for a part that the string does not have".into())
            })?
        }
        _ => return Err(CallFailure::wrong_count()),
    })
}

/// `concat` takes anything, in Python's spelling, which for a collection is of no use to know.
fn spelling(value: &Datum) -> Result<String, CallFailure> {
    match value {
        Datum::Boolean(value) => Ok(if *value { "True" } else { "False" }.into()),
        _ => value.scalar_text().ok_or(CallFailure::Unknown),
    }
}

fn string(value: &Datum) -> Result<&str, CallFailure> {
    value.as_text().ok_or_else(|| CallFailure::wrong_type("a string", value))
}

fn integer(value: &Datum) -> Result<i128, CallFailure> {
    let number = value.scalar_text().and_then(|it| it.parse().ok());
    number.ok_or_else(|| CallFailure::wrong_type("an integer", value))
}
