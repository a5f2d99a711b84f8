//! Our own level format: versioned TOML, with the grid drawn in a multi-line string.

mod comments;
mod enemies;
mod keys;
mod outline;
mod read;
mod schema;
mod wording;
mod write;

pub(super) use read::load;
pub use read::read;
pub use wording::Wording;
pub use write::{rewrite, write};

use super::text;

/// The version that is written, and the newest that can be read.
pub const VERSION: u32 = 1;

/// Whether `text` sets the keys that every level has, as source code with such names does not.
pub(super) fn is_level(text: &str) -> bool {
    let sets = |key, starts: fn(char) -> bool| {
        let after_key =
            text::lines(text).filter_map(|line| line.text.trim_start().strip_prefix(key));
        let mut values = after_key.filter_map(|rest: &str| rest.trim_start().strip_prefix('='));
        values.any(|value| value.trim_start().starts_with(starts))
    };
    sets("version", |_| true) && sets("grid", |first| matches!(first, '"' | '\''))
}
