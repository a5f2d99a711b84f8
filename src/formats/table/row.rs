//! One line of a table: its fields, and what they hold.

use crate::formats::marks::{Dialect, Mark};
use crate::formats::text::{self, Line, Look};

/// What a field holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::formats) enum Token {
    /// A whole number; [`u8::MAX`] stands for any that does not fit.
    Number(u8),
    /// An ASCII mark of a character grid, in capitals.
    Mark(u8),
}

impl Token {
    #[inline]
    pub fn parse(field: &str) -> Option<Self> {
        let mut characters = field.chars();
        match (characters.next()?, characters.next()) {
            (digit @ '0'..='9', None) => Some(Self::Number(digit as u8 - b'0')),
            ('█', None) => Some(Self::Mark(b'#')),
            (mark, None) => {
                Dialect::any_knows(mark).then(|| Self::Mark(mark.to_ascii_uppercase() as u8))
            }
            _ if field.eq_ignore_ascii_case("true") => Some(Self::Number(1)),
            _ if field.eq_ignore_ascii_case("false") => Some(Self::Number(0)),
            _ => Self::whole(number(field)?),
        }
    }

    pub fn whole(number: f64) -> Option<Self> {
        let byte = if number < 0.0 { u8::MAX } else { number as u8 };
        (number.fract() == 0.0).then_some(Self::Number(byte))
    }

    #[inline]
    pub fn mark(self, dialect: Dialect) -> Option<Mark> {
        match self {
            Self::Number(0) => Some(Mark::FLOOR),
            Self::Number(1) => Some(Mark::WALL),
            Self::Number(2) => Some(Mark::Player),
            Self::Number(3) | Self::Mark(b'F') => Some(Mark::Goal),
            Self::Number(_) => None,
            Self::Mark(mark) => dialect.mark(mark.into()),
        }
    }
}

pub(super) fn number(field: &str) -> Option<f64> {
    let with_decimal_comma = || field.replace(',', ".").parse().ok();
    field.parse().ok().or_else(with_decimal_comma)
}

/// What stands between the fields of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Separator {
    Byte(u8),
    Spaces,
    Nothing,
    /// The line is one field.
    Absent,
}

/// A line without the quotes, brackets and empty fields at its ends.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    pub line: Line<'a>,
    pub inner: &'a str,
    pub separator: Separator,
}

impl<'a> Row<'a> {
    pub fn new(line: Line<'a>) -> Self {
        let inner = line
            .text
            .trim_matches(|c: char| c.is_whitespace() || "\"'[](){},;|".contains(c));
        let is_float = || inner.contains('.') && inner.len() > 1 && number(inner).is_some();
        let separator = match [b';', b'\t', b',', b'|']
            .into_iter()
            .find(|&b| inner.contains(char::from(b)))
        {
            Some(b'\t') if inner.contains(",\t") => Separator::Byte(b','),
            Some(byte) => Separator::Byte(byte),
            None if inner.contains(' ') => Separator::Spaces,
            None if is_float() => Separator::Absent,
            None => Separator::Nothing,
        };
        Self {
            line,
            inner,
            separator,
        }
    }

    pub fn fields(self) -> impl Iterator<Item = &'a str> + Clone {
        let mut rest = Some(self.inner);
        std::iter::from_fn(move || {
            let text = rest?;
            let until = |byte| {
                text.bytes()
                    .position(|b| b == byte)
                    .map(|end| (&text[..end], &text[end + 1..]))
            };
            let split = match self.separator {
                Separator::Byte(byte) => until(byte),
                Separator::Spaces => {
                    until(b' ').map(|(field, rest)| (field, rest.trim_ascii_start()))
                }
                Separator::Nothing => Some(text.split_at(text.ceil_char_boundary(1))),
                Separator::Absent => None,
            };
            rest = split.map(|(_, rest)| rest).filter(|rest| !rest.is_empty());
            let field = split.map_or(text, |(field, _)| field);
            Some(match field.len() {
                1 => field,
                _ => field.trim_matches(|c: char| c.is_whitespace() || matches!(c, '"' | '\'')),
            })
        })
    }

    pub fn look(self) -> Look {
        let (mut ground, mut known, mut all) = (0, 0, 0);
        for token in self.fields().map(Token::parse) {
            ground += usize::from(matches!(
                token,
                Some(Token::Number(0..=3) | Token::Mark(b'#' | b'%' | b'.'))
            ));
            known += usize::from(token.is_some());
            all += 1;
        }
        let is_comment = self.separator == Separator::Spaces
            && self.inner.starts_with(['#', '%'])
            && self.has_digit();
        let (has_word, mostly_ground) = (text::has_word(self.inner), 2 * ground > all);
        let is_clean = known == all && (ground > 0 || !has_word);
        // Between commas a word is a label or a slip; between spaces it starts a sentence.
        let is_sentence = has_word && !matches!(self.separator, Separator::Byte(_));
        if self.inner.is_empty() {
            Look::Blank
        } else if is_comment || self.inner.trim_matches('#').is_empty() {
            Look::Note
        } else if is_clean || mostly_ground && !is_sentence {
            Look::Row
        } else if mostly_ground || ground > 0 && 2 * known >= all && !has_word {
            Look::Doubtful
        } else {
            Look::Note
        }
    }

    pub fn has_digit(self) -> bool {
        self.inner.bytes().any(|byte| byte.is_ascii_digit())
    }

    /// Whether it is marks with one space between each two, as a grid is printed to look square.
    pub fn is_spaced_out(self) -> bool {
        self.separator == Separator::Spaces
            && !self.inner.contains("  ")
            && self.fields().all(|field| field.chars().count() == 1)
    }
}
