//! Running the real binary without a display.

use std::path::{Path, PathBuf};
use std::process::Command;

/// The binary, with no display to find.
pub fn program() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_astar-chase"));
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

/// A path under the public test data beside the checkout.
pub fn shared(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../shared")
        .join(path)
}

/// What one finished command printed.
#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    /// Runs `arguments`, split at spaces, in an empty folder.
    pub fn of(arguments: &str) -> Self {
        Self::with(&[], arguments)
    }

    /// Runs them in a folder that has `files`, as names and contents.
    pub fn with(files: &[(&str, &str)], arguments: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            std::fs::write(folder.path().join(name), text).unwrap();
        }
        Self::inside(folder.path(), arguments.split_whitespace())
    }

    /// Runs `arguments` in `folder`.
    pub fn inside(
        folder: &Path,
        arguments: impl IntoIterator<Item: AsRef<std::ffi::OsStr>>,
    ) -> Self {
        let output = program()
            .current_dir(folder)
            .args(arguments)
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    /// Standard output, of a run that has to have ended with `status`.
    #[track_caller]
    pub fn stdout(&self, status: i32) -> &str {
        assert_eq!(self.status, Some(status), "{self:?}");
        &self.stdout
    }

    /// The same, as JSON.
    #[track_caller]
    pub fn json(&self, status: i32) -> serde_json::Value {
        serde_json::from_str(self.stdout(status)).unwrap()
    }

    /// Asserts status 2, no result, and an error that has `cause` in it.
    #[track_caller]
    pub fn assert_refused(&self, cause: &str) {
        assert!(
            self.stdout(2).is_empty() && self.stderr.contains(cause),
            "no {cause:?} in {self:?}"
        );
    }
}
