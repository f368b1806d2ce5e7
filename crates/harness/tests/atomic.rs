//! What an atomic write keeps.

#![cfg(unix)]

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};

use gridbreak_harness::write_atomically;

#[test]
fn a_link_and_a_mode_are_kept() {
    let folder = tempfile::tempdir().unwrap();
    let [file, link] = ["file", "link"].map(|name| folder.path().join(name));
    symlink("file", &link).unwrap();
    write_atomically(&link, "first").unwrap();
    fs::set_permissions(&file, Permissions::from_mode(0o640)).unwrap();
    write_atomically(&link, "second").unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(&file).unwrap(), "second");
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_loop_of_links_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    symlink("loop", folder.path().join("loop")).unwrap();
    assert!(write_atomically(&folder.path().join("loop"), "").is_err());
}
