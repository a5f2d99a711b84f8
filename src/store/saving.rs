//! Saving a file so that it is either wholly the old one or wholly the new one.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

/// Why a file could not be saved. Whatever was there before is untouched.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", path.display())]
pub struct SaveError {
    /// The file.
    pub path: PathBuf,
    /// What the system, or the writer, said.
    pub cause: io::Error,
}

/// Saves `bytes` as the file `path`; see [`save_with`].
pub fn save(path: &Path, bytes: &[u8]) -> Result<(), SaveError> {
    save_with(path, |out| out.write_all(bytes))
}

/// Saves what `write` writes, which is buffered, as the file `path`. An existing file keeps
/// its permissions, a symbolic link is followed, and on any failure the old file stays.
pub fn save_with(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), SaveError> {
    replace(path, write).map_err(|cause| SaveError {
        path: path.to_owned(),
        cause,
    })
}

fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let fill = |file: &File| {
        let mut out = BufWriter::with_capacity(1 << 16, file);
        write(&mut out)?;
        out.flush()
    };
    let old = match path.metadata() {
        // A pipe or a device is written to, never replaced.
        Ok(old) if !old.is_file() => return fill(&File::options().write(true).open(path)?),
        Ok(old) if old.permissions().readonly() => {
            return Err(io::Error::new(
                io::ErrorKind::PermissionDenied,
                "the file is read-only",
            ));
        }
        Ok(old) => Some(old),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let mut target = std::path::absolute(path)?;
    while let Ok(link) = fs::read_link(&target) {
        target = target.with_file_name("").join(link);
    }
    // Made like any new file, so that it gets the usual permissions and not a temporary one's.
    let draft = tempfile::Builder::new()
        .prefix(".astar-chase-")
        .make_in(target.with_file_name(""), |path| File::create_new(path))?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    fill(draft.as_file())?;
    draft.as_file().sync_all()?;
    draft.persist(target)?;
    Ok(())
}
