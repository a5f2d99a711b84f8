//! Writing to the terminal. Unlike `println!`, nothing here panics on a closed pipe.

use std::fmt::Display;
use std::io::{self, BufWriter, StdoutLock, Write};

/// Buffered standard output. Flush it, so that a failed write is reported.
pub fn stdout() -> BufWriter<StdoutLock<'static>> {
    BufWriter::with_capacity(1 << 16, io::stdout().lock())
}

/// Writes `value` as one line of JSON.
pub fn json_line(out: &mut impl Write, value: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    out.write_all(b"\n")
}

/// Writes `label: message` to standard error, as in `warning: ...`.
pub fn report(label: &str, message: impl Display) {
    let lines: Vec<_> = message.to_string().lines().map(printable).collect();
    // With standard error gone there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{label}: {}", lines.join("\n"));
}

/// `text` on one line, with its control characters spelled out, so that a file's text cannot steer the terminal.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() {
            safe.extend(character.escape_default());
        } else {
            safe.push(character);
        }
    }
    safe
}

/// Whether `error` only means that the reader of our output has left.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let io_error = error.downcast_ref::<io::Error>();
    io_error.is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
