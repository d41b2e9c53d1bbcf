//! What patterns mean, and what they cost.

use super::answer;
use crate::question::{Answer, Language, Question, Subject, Trouble, Verdict};

fn ask(source: &str, text: Option<&str>) -> Answer {
    let (language, subject) = (Language::Pattern { is_whole: true }, text.map(Subject::Text));
    answer(&Question { language, source, subject, steps: 10_000_000 })
}

#[test]
fn the_spellings_of_python_java_and_ecmascript_are_read() {
    for (source, fitting, other) in [
        (r"(?=.*\d)(?!.*\s).{4,}", "abc1", "abcd"),
        (r"(?!-)[a-z-]{1,63}(?<!-)", "a-b", "ab-"),
        (r"(\w)\w*\1", "abca", "abc"),
        (r"(?P<q>['x]).*(?P=q)", "'a'", "'ax"),
        (r"(?<q>a|b)\k<q>", "bb", "ab"),
        (r"(?<q>a|b)(c)\2", "acc", "aca"),
        (r"\p{Lu}\p{L}+", "Ærø", "ærø"),
        (r"[\pL\p{Script=Greek}]\p{IsLatin}", "λa", "aλ"),
        (r"\p{Alpha}\p{Punct}\P{XDigit}", "a$g", "é$g"),
        (r"\w\d", "a1", "é1"),
        (r"(?u)\w\d", "é1", "-1"),
        (r"(?ai)abc", "ABC", "ABD"),
        (r"[\w-.]+", "a-b.c", "a,b"),
        (r"[.-\w]+", "a-b.c", "a/b"),
        (r"[+--]+", "+,-", "."),
        (r"[a&&~~|]+", "&~a", "b"),
        (r"[^[\]]+", "ab", "a[b"),
        (r"[][]+", "[]", "a"),
        (r"[[(][a-z]", "(a", "a"),
        (r"[a-z&&[^e]]+", "abc", "abe"),
        (r"[a-c[x-z]]+", "ax", "a]"),
        (r"[[:alpha:]_]+", "a_", "a1"),
        (r"[^\W_]+", "a1", "a_"),
        (r"a[^]*b", "a\nb", "a\n"),
        (r"\Qa.b\E+", "a.bb", "axb"),
        (r"\<a\>\/\_", "<a>/_", "a/_"),
        (r"\uD83D\uDE00\u{e9}\xe9\cJ\011", "😀éé\n\t", "a"),
        (r"[\0-\37]\h", "\n ", "\na"),
        (r"\$\{a}{b", "${a}{b", "a"),
        (r"a{,2}b++(?>c)", "bbc", "aaabc"),
        ("(?x) a [ #] # a [ comment", "a#", "a"),
        (r"a(?#a [ comment)b|c", "ab", "abc"),
        (r"\Aa\b.\Z", "a-", "ab"),
    ] {
        assert_eq!(ask(source, Some(fitting)).verdict, Ok(Verdict::Fits), "{source}");
        assert_eq!(ask(source, Some(other)).verdict, Ok(Verdict::Mismatch), "{source}");
    }
}

#[test]
fn a_malformed_pattern_has_a_cause() {
    for (source, cause) in [
        ("(a", "a `(` is not closed"),
        ("a)(b", "a `)` closes nothing"),
        ("[a-z", "a `[` is not closed"),
        ("*.txt", "a `*`, `+`, `?` or `{` has nothing to repeat"),
        ("[z-a]", "the range `z-a` runs backwards"),
        ("a{3,1}", "the count `{3,1}` runs backwards"),
        (r"(a)\2", "there is no group 2 to refer to"),
        (r"(a)\k<b>", "it refers to a group that it does not have"),
        (r"\y", r"there is no escape `\y`"),
        (r"C:\users", r"`\u` lacks its hexadecimal digits"),
        (r"\p{Letters}", "Unicode property not found"),
        (r"a\", r"it ends in a `\`"),
    ] {
        assert_eq!(ask(source, None).verdict, Err(Trouble::Malformed(cause.into())), "{source}");
    }
}

#[test]
fn what_another_engine_takes_is_not_called_malformed() {
    for source in [r"\p{InGreek}", r"\N{DIGIT ONE}", r"[\uD800-\uDFFF]", r"(a\g<1>?b)"] {
        assert!(matches!(ask(source, None).verdict, Err(Trouble::Unsupported(_))), "{source}");
    }
}

#[test]
fn real_values_are_cheap() {
    let key = format!("ssh-rsa {}== me@host", "AAAB3Nz+".repeat(90));
    let certificate = format!(
        "-----BEGIN-----\n{}-----END-----",
        format!("{}\n", "MIIF".repeat(16)).repeat(16_000)
    );
    for (source, text, steps) in [
        (r"^ssh-rsa [A-Za-z0-9+/]{372,1400}={0,2}( .*)?$", key.as_str(), 1_000),
        (r"\S+ [A-Za-z0-9+/]{372,1400}={0,2}( .*)?", &key, 1_000),
        (r"(?=.{1,253}$)((?!-)[a-z0-9-]{1,63}(?<!-)\.)+[a-z]{2,6}", "db-1.eu.example.org", 1_000),
        (r"(?=.*[A-Z])(?=.*\d)(?=.*\W).{8,64}", "correct-Horse-1", 100),
        (r"(?!\s*$)-+BEGIN-+\n([A-Za-z0-9+/=]{1,64}\n)+-+END-+", &certificate, 1_500_000),
    ] {
        let answer = ask(source, Some(text));
        assert_eq!(answer.verdict, Ok(Verdict::Fits), "{source}");
        assert!(answer.steps <= steps, "{source} took {}", answer.steps);
    }
}

#[test]
fn a_regular_pattern_never_backtracks() {
    assert_eq!(ask("(a*)*(a|aa)+b", Some(&"a".repeat(5_000))).verdict, Ok(Verdict::Mismatch));
}

#[test]
fn hostile_patterns_are_given_up() {
    let long = "ab".repeat(100_000);
    for (source, text) in [
        (r"(a|a?)+\1b(?<!b)", Some(&*format!("{}b", "a".repeat(50)))),
        (r"(?:(?=.*$).)*", Some(&long)),
        (r"[ab]*a[ab]{500}", Some(&long)),
        (r"((a{1000}){1000}){1000}", None),
        (r"(?:(?:(?=a)b?){99999}){99999}", None),
        (r"\p{L}{99999}", None),
        (&"(".repeat(10_000), None),
    ] {
        assert_eq!(ask(source, text).verdict, Err(Trouble::TooCostly), "{source}");
    }
}

#[test]
fn an_answer_does_not_depend_on_earlier_ones() {
    let answers = || [None, Some("abab")].map(|text| ask(r"(\w+)\1", text));
    assert_eq!(answers(), answers());
}
