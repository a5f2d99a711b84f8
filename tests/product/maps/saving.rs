//! Atomic saving.

use std::{fs, io};

use astar_chase::store;

#[test]
fn a_failed_save_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map.toml");
    store::save(&path, b"old").unwrap();
    let failed = store::save_with(&path, |out| {
        out.write_all(&[b'x'; 200_000])?;
        Err(io::ErrorKind::StorageFull.into())
    });
    assert!(failed.unwrap_err().to_string().contains("map.toml"));
    assert_eq!(fs::read(&path).unwrap(), b"old");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn saving_follows_a_link_and_keeps_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let [real, link, plain] = ["real", "link", "plain"].map(|name| folder.path().join(name));
    let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    symlink("real", &link).unwrap();
    store::save(&link, b"old").unwrap();
    fs::write(&plain, b"").unwrap();
    assert_eq!(mode(&real), mode(&plain));

    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    store::save(&link, b"new").unwrap();
    assert!(link.is_symlink());
    assert_eq!(
        (fs::read(&real).unwrap(), mode(&real)),
        (b"new".to_vec(), 0o640)
    );

    fs::set_permissions(&real, fs::Permissions::from_mode(0o440)).unwrap();
    assert!(store::save(&link, b"newer").is_err());
}
