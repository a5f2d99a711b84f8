//! One line of a table, cut into its fields.

use std::borrow::Cow;

use super::blocks::has_word;
use crate::formats::sheet::plain_symbol;
use crate::formats::text::Line;

pub(super) fn number(field: &str) -> Option<f64> {
    let with_decimal_comma = || field.replace(',', ".").parse().ok();
    field
        .parse()
        .ok()
        .or_else(with_decimal_comma)
        .filter(|number: &f64| number.is_finite())
}

/// The one spelling of a field that may be written in several ways, such as `1.0` and `true`.
pub(in crate::formats) fn canonical(field: &str) -> Cow<'_, str> {
    match number(field) {
        _ if field.eq_ignore_ascii_case("true") => "1".into(),
        _ if field.eq_ignore_ascii_case("false") => "0".into(),
        // Adding zero drops the sign of a negative one.
        Some(number) => (number + 0.0).to_string().into(),
        None if field.is_ascii() => field.into(),
        None => plain_symbol(field).into(),
    }
}

/// What stands between the fields of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Separator {
    Byte(u8),
    Spaces,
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
        // Between commas a bar is a cell.
        let frames = if line.start(64).text.contains([',', ';']) {
            "\"'[](){},;"
        } else {
            "\"'[](){},;|"
        };
        let is_frame = |c: char| c.is_whitespace() || frames.contains(c);
        // A matrix in source code may start on the line that names it.
        let name = line
            .start(64)
            .text
            .split_once('[')
            .filter(|(name, _)| name.trim_end().ends_with('='));
        let inner = line.text[name.map_or(0, |(name, _)| name.len())..].trim_matches(is_frame);
        let has = |byte: &u8| inner.as_bytes().contains(byte);
        // Among marks with spaces between them, a tab is a space and a bar is a mark.
        let start = &inner[..inner.floor_char_boundary(256)];
        let is_spaced = |field: &str| field.trim().contains(' ') && !has_word(field, |_| false);
        let parts = |byte: &u8| {
            has(byte)
                && (b";,".contains(byte)
                    || has(&b',')
                    || !start.split(char::from(*byte)).any(is_spaced))
        };
        let separator = match [b';', b'\t', b',', b'|'].into_iter().find(parts) {
            Some(b'\t') if inner.contains(",\t") => Separator::Byte(b','),
            Some(byte) => Separator::Byte(byte),
            None if has(&b' ') => Separator::Spaces,
            None => Separator::Absent,
        };
        Self {
            line,
            inner,
            separator,
        }
    }

    /// The empty fields before and after it, in a table whose rows have `separator`.
    pub fn margins(self, separator: Separator) -> [usize; 2] {
        let Separator::Byte(byte) = separator else {
            return [0; 2];
        };
        let (before, rest) = match self.inner {
            "" => ("", self.line.text),
            inner => self
                .line
                .text
                .split_at(inner.as_ptr().addr() - self.line.text.as_ptr().addr()),
        };
        [before, &rest[self.inner.len()..]]
            .map(|margin| margin.bytes().filter(|&own| own == byte).count())
    }

    /// The number of its [`Self::fields`].
    pub fn len(self) -> usize {
        let bytes = self.inner.as_bytes();
        1 + match self.separator {
            Separator::Byte(byte) => bytes.iter().filter(|&&own| own == byte).count(),
            Separator::Spaces => bytes
                .iter()
                .zip(&bytes[1..])
                .filter(|&(&a, &b)| (a <= b' ') & (b > b' '))
                .count(),
            Separator::Absent => 0,
        }
    }

    /// Its fields as bytes, if each is one ASCII character, as nearly all large tables have them.
    pub fn single_bytes(self) -> Option<impl Iterator<Item = u8> + 'a> {
        let between = match self.separator {
            Separator::Byte(byte) => byte,
            _ => b' ',
        };
        let (pairs, last) = self.inner.as_bytes().as_chunks::<2>();
        let is_plain = |&[field, after]: &[u8; 2]| {
            (after == between) & (field != between) & field.is_ascii_graphic()
        };
        let fits = last.len() == 1
            && last.is_ascii()
            && pairs.iter().fold(true, |fits, pair| fits & is_plain(pair));
        fits.then(|| pairs.iter().map(|pair| pair[0]).chain(last.iter().copied()))
    }

    pub fn fields(self) -> impl Iterator<Item = &'a str> + Clone {
        let mut rest = Some(self.inner);
        std::iter::from_fn(move || {
            let text = rest?;
            let split = match self.separator {
                Separator::Byte(byte) => text.bytes().position(|own| own == byte),
                Separator::Spaces => text.bytes().position(|own| own <= b' '),
                Separator::Absent => None,
            };
            let split = split.map(|end| match self.separator {
                Separator::Spaces => (&text[..end], text[end..].trim_start_matches(|c| c <= ' ')),
                _ => (&text[..end], &text[end + 1..]),
            });
            rest = split.map(|(_, rest)| rest);
            let field = split.map_or(text, |(field, _)| field);
            Some(field.trim_matches(|c: char| c.is_whitespace() || matches!(c, '"' | '\'')))
        })
    }

    pub fn has_digit(self) -> bool {
        self.inner.bytes().any(|byte| byte.is_ascii_digit())
    }
}
