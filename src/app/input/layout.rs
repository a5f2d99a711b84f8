//! What the user's keys type. A [`Key`] is always a position, named as on a US keyboard.

use super::Key;

/// The keys that type, row by row, each with its US character and its scan code.
const ROWS: [(&[Key], &str, u8); 5] = {
    use Key::*;
    [
        (
            &[
                Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9, Key0, Minus, Equal,
            ],
            "1234567890-=",
            2,
        ),
        (
            &[Q, W, E, R, T, Y, U, I, O, P, LeftBracket, RightBracket],
            "qwertyuiop[]",
            16,
        ),
        (
            &[
                A,
                S,
                D,
                F,
                G,
                H,
                J,
                K,
                L,
                Semicolon,
                Apostrophe,
                GraveAccent,
            ],
            "asdfghjkl;'`",
            30,
        ),
        (&[Backslash], "\\", 43),
        (
            &[Z, X, C, V, B, N, M, Comma, Period, Slash],
            "zxcvbnm,./",
            44,
        ),
    ]
};

/// Each key that types, with its US character and its scan code.
pub fn typing_keys() -> impl Iterator<Item = (Key, char, u8)> + Clone {
    ROWS.into_iter().flat_map(|(keys, signs, first)| {
        let row = keys.iter().zip(signs.chars()).zip(first..);
        row.map(|((&key, sign), code)| (key, sign, code))
    })
}

/// What `key` types on a US keyboard.
pub fn us_sign(key: Key) -> Option<char> {
    typing_keys().find(|it| it.0 == key).map(|it| it.1)
}

/// The character of each key that types. The default is the US layout, which also stands for
/// those without Latin letters: their keyboards have its letters printed beside their own.
#[derive(Clone, Debug, PartialEq)]
pub struct Layout(Vec<(Key, char)>);

impl Default for Layout {
    fn default() -> Self {
        Self(typing_keys().map(|(key, sign, _)| (key, sign)).collect())
    }
}

impl Layout {
    /// The layout in which the key with a scan code types `sign_of` that code.
    #[cfg(any(test, windows, target_os = "linux"))]
    pub fn of(sign_of: impl Fn(u8) -> Option<char>) -> Self {
        let sign = |code| sign_of(code).map_or(' ', |it| it.to_ascii_lowercase());
        let layout = Self(
            typing_keys()
                .map(|(key, _, code)| (key, sign(code)))
                .collect(),
        );
        let latin = layout.0.iter().filter(|it| it.1.is_ascii_lowercase());
        if latin.count() >= 20 {
            layout
        } else {
            Self::default()
        }
    }

    /// Notes that `key` has typed `sign`, on a system that does not tell its layout.
    #[cfg(any(test, not(target_os = "linux")))]
    pub fn learn(&mut self, key: Key, sign: char) {
        let is_foreign = sign.is_alphabetic() && sign > '\u{24f}';
        if is_foreign {
            *self = Self::default();
        } else if let Some(old) = self.sign(key) {
            // The two keys swap characters, so that none is on two keys or on none.
            for (other, typed) in &mut self.0 {
                if *other == key {
                    *typed = sign;
                } else if *typed == sign {
                    *typed = old;
                }
            }
        }
    }

    pub fn sign(&self, key: Key) -> Option<char> {
        self.0.iter().find(|it| it.0 == key).map(|it| it.1)
    }

    /// Where the letter or the sign of `key` is. Digits, and what the layout lacks, stay put.
    pub fn place_of(&self, key: Key) -> Key {
        let typing = |sign| self.0.iter().find(|it| it.1 == sign).map(|it| it.0);
        let place = match us_sign(key) {
            Some('=') => typing('+').or(typing('=')),
            Some(sign) if !sign.is_ascii_digit() => typing(sign),
            _ => None,
        };
        place.unwrap_or(key)
    }

    /// What is printed on `key`, if it is one that types.
    pub fn label(&self, key: Key) -> Option<String> {
        Some(match (us_sign(key)?, self.sign(key)?) {
            (_, '=') => "+".to_owned(),
            (_, '-') => "-".to_owned(),
            (us, _) if us.is_ascii_digit() => us.to_string(),
            (us, ' ') => us.to_uppercase().to_string(),
            (_, sign) => sign.to_uppercase().to_string(),
        })
    }
}

#[cfg(test)]
impl Layout {
    /// The layout whose keys, in the order of [`typing_keys`], type `signs`.
    pub fn typing(signs: &str) -> Self {
        Self::of(|code| {
            signs
                .chars()
                .nth(typing_keys().position(|it| it.2 == code)?)
        })
    }
}
