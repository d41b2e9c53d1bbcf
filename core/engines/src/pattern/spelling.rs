//! Rewrites what the authors of Python, Java and ECMAScript write into what fancy-regex reads.
//!
//! TOSCA names no dialect of regular expressions (1.3, 3.6.3.3), so each one's spellings are taken.

use crate::question::Trouble;

/// Java's names for the classes of POSIX.
const POSIX_CLASSES: [&str; 13] = [
    "ASCII", "Alnum", "Alpha", "Blank", "Cntrl", "Digit", "Graph", "Lower", "Print", "Punct",
    "Space", "Upper", "XDigit",
];
/// How far ahead the end of a name or of an inner class is looked for.
const LOOK_AHEAD: usize = 200;

pub(super) fn translate(source: &str) -> Result<String, Trouble> {
    let mut reader = Reader { rest: source, is_unicode: false, is_verbose: false };
    let mut out = String::new();
    while let Some(next) = reader.next() {
        match next {
            '\\' => out += &reader.escape(false)?.written(),
            '[' => out += &reader.class(false)?,
            '(' if reader.eat("?#") => _ = reader.until(")"),
            '(' => out += &reader.group_start(),
            '#' if reader.is_verbose => _ = reader.until("\n"),
            _ => out.push(next),
        }
    }
    Ok(out)
}

struct Reader<'a> {
    rest: &'a str,
    /// A flag has said that `\w`, `\d` and `\s` are not only ASCII.
    is_unicode: bool,
    is_verbose: bool,
}

enum Item {
    Char(char),
    /// Anything else, as the library spells it.
    Other(String),
}

impl Item {
    fn written(self) -> String {
        match self {
            Self::Char(c) if c.is_ascii_alphabetic() || !c.is_ascii() => c.into(),
            Self::Char(c) => format!(r"\x{{{:x}}}", u32::from(c)),
            Self::Other(text) => text,
        }
    }
}

impl<'a> Reader<'a> {
    fn next(&mut self) -> Option<char> {
        let next = self.rest.chars().next()?;
        self.rest = &self.rest[next.len_utf8()..];
        Some(next)
    }

    fn eat(&mut self, start: &str) -> bool {
        self.rest.strip_prefix(start).map(|rest| self.rest = rest).is_some()
    }

    fn until(&mut self, end: &str) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_once(end).unwrap_or((self.rest, ""));
        taken
    }

    fn ahead(&self) -> &'a str {
        &self.rest[..self.rest.floor_char_boundary(LOOK_AHEAD)]
    }

    /// After a `(`. The flags that choose between ASCII and Unicode are not passed on.
    fn group_start(&mut self) -> String {
        let Some(after) = self.rest.strip_prefix('?') else { return "(".into() };
        let rest = after.trim_start_matches(|c| "adimsuxU-".contains(c));
        let flags = &after[..after.len() - rest.len()];
        if flags.is_empty() || !rest.starts_with([')', ':']) {
            return "(".into();
        }
        self.rest = rest;
        let (on, off) = flags.split_once('-').unwrap_or((flags, ""));
        self.is_unicode |= on.contains(['u', 'U']);
        self.is_verbose = (self.is_verbose || on.contains('x')) && !off.contains('x');
        let kept = flags.replace(['a', 'd', 'u', 'U'], "");
        match kept.trim_end_matches('-') {
            "" if self.eat(")") => String::new(),
            kept => format!("(?{kept}"),
        }
    }

    /// After a `\`.
    fn escape(&mut self, in_class: bool) -> Result<Item, Trouble> {
        let Some(letter) = self.next() else { return Ok(Item::Other(r"\".into())) };
        let class = |members: &str| {
            let not = if letter.is_uppercase() { "^" } else { "" };
            Item::Other(format!("[{not}{members}]"))
        };
        Ok(match letter {
            'd' | 'D' if !self.is_unicode => class("0-9"),
            'w' | 'W' if !self.is_unicode => class("0-9A-Za-z_"),
            's' | 'S' if !self.is_unicode => class(r"\t-\r "),
            'h' | 'H' => class(r"\t\p{Zs}"),
            'p' | 'P' if self.ahead().starts_with('{') && self.ahead().contains('}') => {
                let name = &self.until("}")[1..];
                let is_block =
                    name.strip_prefix("In").is_some_and(|it| it.starts_with(char::is_uppercase));
                if is_block || name.starts_with("java") {
                    return Err(Trouble::Unsupported(format!("it has Java's class `{name}`")));
                } else if POSIX_CLASSES.contains(&name) && !self.is_unicode {
                    class(&format!("[:{}:]", name.to_lowercase()))
                } else {
                    Item::Other(format!(r"\{letter}{{{name}}}"))
                }
            }
            'p' | 'P' => Item::Other(format!(
                r"\{letter}{}",
                self.next().map(String::from).unwrap_or_default()
            )),
            'Q' => {
                Item::Other(self.until(r"\E").chars().map(|c| Item::Char(c).written()).collect())
            }
            'N' if self.rest.starts_with('{') => {
                return Err(Trouble::Unsupported(r"it names a character with `\N`".into()));
            }
            'X' => return Err(Trouble::Unsupported(r"it has `\X`".into())),
            'x' | 'u' | 'U' => self.hexadecimal(letter)?,
            'c' if self.rest.starts_with(|c: char| c.is_ascii_alphabetic()) => {
                Item::Char(self.next().map_or('\0', |c| char::from(c as u8 % 32)))
            }
            '0'..='7' if letter == '0' || in_class => self.octal(letter),
            't' => Item::Char('\t'),
            'n' => Item::Char('\n'),
            'v' => Item::Char('\x0b'),
            'f' => Item::Char('\x0c'),
            'r' => Item::Char('\r'),
            _ if letter.is_ascii_alphanumeric() => Item::Other(format!(r"\{letter}")),
            _ => Item::Char(letter),
        })
    }

    fn octal(&mut self, first: char) -> Item {
        let more = self.rest.bytes().take(2).take_while(|it| (b'0'..=b'7').contains(it)).count();
        let digits = std::iter::once(first).chain(self.rest[..more].chars());
        let code = digits.fold(0, |code, digit| code * 8 + digit.to_digit(8).unwrap_or(0));
        self.rest = &self.rest[more..];
        Item::Char(char::from_u32(code).unwrap_or_default())
    }

    /// After `\x`, `\u` or `\U`. Java and ECMAScript write a large code as a pair of surrogates.
    fn hexadecimal(&mut self, letter: char) -> Result<Item, Trouble> {
        let mut code = self.code(letter)?;
        if (0xd800..0xdc00).contains(&code) && self.eat(r"\u") {
            let low = self.code('u')?;
            if (0xdc00..0xe000).contains(&low) {
                code = 0x10000 + ((code - 0xd800) << 10) + (low - 0xdc00);
            }
        }
        let unsupported = || Trouble::Unsupported("it has a code that is no character's".into());
        char::from_u32(code).map(Item::Char).ok_or_else(unsupported)
    }

    fn code(&mut self, letter: char) -> Result<u32, Trouble> {
        let digits = if self.eat("{") {
            Some(self.until("}"))
        } else {
            let length = match letter {
                'x' => 2,
                'u' => 4,
                _ => 8,
            };
            self.rest.get(..length).inspect(|_| self.rest = &self.rest[length..])
        };
        let code = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        code.ok_or_else(|| Trouble::Malformed(format!(r"`\{letter}` lacks its hexadecimal digits")))
    }

    /// After a `[`.
    fn class(&mut self, is_inner: bool) -> Result<String, Trouble> {
        let mut out = String::from(if self.eat("^") { "[^" } else { "[" });
        // `[^]` is any character in ECMAScript. Elsewhere a `]` that comes first is a member.
        if let Some(after) = self.ahead().strip_prefix(']')
            && out == "[^"
            && (after.starts_with(['*', '+', '?', '{']) || !after.contains(']'))
        {
            self.next();
            return Ok("(?s:.)".into());
        }
        let start = out.len();
        while out.len() == start || !self.eat("]") {
            if !is_inner && self.eat("&&[") {
                out += &format!("&&{}", self.class(true)?);
            } else if let Some(name) = self.posix_class() {
                out += &format!("[:{name}:]");
            } else if !is_inner && self.is_at_inner_classes() {
                self.next();
                out += &self.class(true)?;
            } else {
                out += &self.member_or_range()?;
            }
        }
        Ok(out + "]")
    }

    fn posix_class(&mut self) -> Option<&'a str> {
        let (name, _) = self.ahead().strip_prefix("[:")?.split_once(":]")?;
        let is_name = name.chars().all(|c| c.is_ascii_lowercase() || c == '^');
        is_name.then(|| &self.until(":]")[2..])
    }

    /// A `[` in a class is a member, but for Java's unions, such as `[a-d[m-p]]`.
    fn is_at_inner_classes(&self) -> bool {
        let mut rest = self.ahead();
        while let Some((members, after)) = rest.strip_prefix('[').and_then(|it| it.split_once(']'))
        {
            if members.is_empty() || members.contains('[') || members.ends_with('\\') {
                return false;
            } else if after.starts_with(']') {
                return true;
            }
            rest = after;
        }
        false
    }

    /// A `-` beside a class, as in `[\w-.]`, is a member.
    fn member_or_range(&mut self) -> Result<String, Trouble> {
        let first = self.member()?;
        let Item::Char(low) = first else { return Ok(first.written()) };
        if self.rest.starts_with("-]") || !self.eat("-") {
            return Ok(first.written());
        }
        match self.member()? {
            Item::Char(high) if high < low => {
                let range = format!("{}-{}", low.escape_debug(), high.escape_debug());
                Err(Trouble::Malformed(format!("the range `{range}` runs backwards")))
            }
            last @ Item::Char(_) => Ok(format!("{}-{}", first.written(), last.written())),
            last => Ok(format!(r"{}\-{}", first.written(), last.written())),
        }
    }

    fn member(&mut self) -> Result<Item, Trouble> {
        match self.next() {
            Some('\\') => self.escape(true),
            Some(member) => Ok(Item::Char(member)),
            None => Err(Trouble::Malformed("a `[` is not closed".into())),
        }
    }
}
