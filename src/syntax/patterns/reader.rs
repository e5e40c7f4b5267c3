//! The parts of a pattern that hold no other: escapes, sets, counts, names and flags.

use super::{Flaw, MOST_REPEATS, Parsed, error};

#[derive(Default)]
pub struct Reader<'a> {
    pattern: &'a [char],
    is_text: bool,
    pub at: usize,
}

impl<'a> Reader<'a> {
    pub fn new(pattern: &'a [char], is_text: bool) -> Parsed<Self> {
        match pattern.iter().rev().take_while(|&&letter| letter == '\\').count() % 2 {
            // CPython may meet another error first, but this is one too.
            1 => error("bad escape (end of pattern)", pattern.len() - 1),
            _ => Ok(Self { pattern, is_text, at: 0 }),
        }
    }

    pub fn peek(&self) -> Option<char> {
        self.pattern.get(self.at).copied()
    }

    /// Steps over a character, or over a backslash and the one after it, and gives the first.
    pub fn next(&mut self) -> Option<char> {
        let letter = self.peek()?;
        self.at += 1 + usize::from(letter == '\\');
        Some(letter)
    }

    pub fn take(&mut self, wanted: char) -> bool {
        self.peek() == Some(wanted) && self.next().is_some()
    }

    pub fn passes(&mut self, wanted: char) -> bool {
        std::iter::from_fn(|| self.next()).any(|letter| letter == wanted)
    }

    /// Whether a verbose pattern ignores this character, and then the rest of its comment.
    pub fn skips(&mut self, letter: char) -> bool {
        if letter == '#' {
            self.passes('\n');
        }
        matches!(letter, '#' | ' ' | '\t'..='\r')
    }

    pub fn since(&self, start: usize) -> String {
        self.pattern[start..self.at].iter().collect()
    }

    fn digits(&mut self, most: usize, radix: u32) -> String {
        let start = self.at;
        self.at +=
            self.pattern[start..].iter().take(most).take_while(|letter| letter.is_digit(radix)).count();
        self.since(start)
    }

    /// Of a repeat that starts with this character, which has been read.
    pub fn counts(&mut self, letter: char) -> Parsed<Option<(u64, u64)>> {
        if letter != '{' || self.peek() == Some('}') {
            let most = if letter == '?' { 1 } else { MOST_REPEATS };
            return Ok("*+?".contains(letter).then_some((u64::from(letter == '+'), most)));
        }
        let (start, least) = (self.at, self.digits(usize::MAX, 10));
        let most = if self.take(',') { self.digits(usize::MAX, 10) } else { least.clone() };
        if !self.take('}') {
            self.at = start;
            return Ok(None);
        }
        let count = |digits: &str, if_absent| match digits.parse() {
            Ok(count) if count < MOST_REPEATS => Ok(count),
            _ if digits.is_empty() => Ok(if_absent),
            _ => Err(Flaw::Unknown),
        };
        match (count(&least, 0)?, count(&most, MOST_REPEATS)?) {
            (least, most) if most < least => error("min repeat greater than max repeat", start),
            counts => Ok(Some(counts)),
        }
    }

    /// What follows the backslash there. In this and the next two, it has been read.
    pub fn escaped(&self, start: usize) -> char {
        self.pattern[start + 1]
    }

    /// `None` unless the escape refers to a group.
    pub fn group_number(&mut self, start: usize) -> Option<usize> {
        let is_octal =
            self.pattern[start + 1..].iter().take(3).filter(|letter| letter.is_digit(8)).count() == 3;
        if is_octal || !matches!(self.escaped(start), '1'..='9') {
            return None;
        }
        self.digits(1, 10);
        self.since(start + 1).parse().ok()
    }

    /// The code that an escape stands for, or `None` for a category.
    pub fn character(&mut self, start: usize) -> Parsed<Option<u32>> {
        let code = match self.escaped(start) {
            letter if "dDsSwW".contains(letter) => return Ok(None),
            letter if let Some(at) = "abtnvfr".find(letter) => 7 + at as u32,
            'N' if self.is_text => return Err(Flaw::Unknown),
            letter if let Some(at) = "xuU".find(letter).filter(|&at| at == 0 || self.is_text) => {
                let digits = self.digits(2 << at, 16);
                match u32::from_str_radix(&digits, 16) {
                    Ok(code @ ..=0x10FFFF) if digits.len() == 2 << at => code,
                    _ if digits.len() == 2 << at => {
                        return error(format!("bad escape {}", self.since(start)), start);
                    }
                    _ => return error(format!("incomplete escape {}", self.since(start)), start),
                }
            }
            '0'..='7' => {
                self.digits(2, 8);
                let Ok(code) = u8::from_str_radix(&self.since(start + 1), 8) else {
                    let message =
                        format!("octal escape value {} outside of range 0-0o377", self.since(start));
                    return error(message, start);
                };
                code.into()
            }
            letter if letter.is_ascii_alphanumeric() => {
                return error(format!("bad escape \\{letter}"), start);
            }
            letter => letter.into(),
        };
        Ok(Some(code))
    }

    /// Its code, and how CPython shows it in an error.
    fn member(&mut self, bracket: usize) -> Parsed<(Option<u32>, String)> {
        let start = self.at;
        let Some(letter) = self.next() else { return error("unterminated character set", bracket) };
        let shown = self.since(start);
        Ok((if letter == '\\' { self.character(start)? } else { Some(letter.into()) }, shown))
    }

    /// What follows the `[` there.
    pub fn set(&mut self, bracket: usize) -> Parsed<()> {
        self.take('^');
        loop {
            let (first, from) = self.member(bracket)?;
            if self.pattern.get(self.at + 1) != Some(&']') && self.take('-') {
                let (last, to) = self.member(bracket)?;
                if first.zip(last).is_none_or(|(first, last)| last < first) {
                    let range = format!("{from}-{to}");
                    return error(format!("bad character range {range}"), self.at - range.chars().count());
                }
            }
            if self.take(']') {
                return Ok(());
            }
        }
    }

    pub fn name(&mut self, end: char) -> Parsed<String> {
        let (start, is_ended) = (self.at, self.passes(end));
        match &self.pattern[start..self.at - usize::from(is_ended)] {
            [] => error("missing group name", start),
            _ if !is_ended => error(format!("missing {end}, unterminated name"), start),
            name => Ok(name.iter().collect()),
        }
    }

    pub fn check_name(&self, name: &str, position: usize) -> Parsed<()> {
        let is_word = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        if is_word && !name.starts_with(|letter: char| letter.is_ascii_digit()) {
            Ok(())
        } else if name.bytes().all(|byte| matches!(byte, b' '..=b'~') && !b"\\'".contains(&byte)) {
            error(format!("bad character in group name '{name}'"), position)
        } else {
            Err(Flaw::Unknown)
        }
    }

    /// Whether they turn verbosity on or off, and whether they have a body of their own.
    pub fn flags(&mut self) -> Parsed<(Option<bool>, bool)> {
        let mut letters = |known: &str| {
            let rest = self.pattern[self.at..].iter().take_while(|&&letter| known.contains(letter));
            let found: String = rest.collect();
            self.at += found.len();
            found
        };
        let (kinds, all) = (if self.is_text { ['a', 'u'] } else { ['a', 'L'] }, letters("aiLmsux-"));
        let (added, removed) = all.split_once('-').unwrap_or((&all, ""));
        let has_body = self.take(':');
        let is_usual = (has_body || !all.contains('-') && self.take(')'))
            && !all.ends_with('-')
            && added.matches(['a', 'u', 'L']).count() == added.matches(kinds).count().min(1)
            && removed.chars().all(|flag| "imsx".contains(flag) && !added.contains(flag));
        if is_usual {
            Ok((all.contains('x').then(|| added.contains('x')), has_body))
        } else {
            Err(Flaw::Unknown)
        }
    }
}
