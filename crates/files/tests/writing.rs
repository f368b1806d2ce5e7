//! What a write keeps.

#![cfg(unix)]

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};

use gridbreak_files::{Destination, WriteError, sealed};

#[test]
fn a_link_and_a_mode_are_kept() {
    let folder = tempfile::tempdir().unwrap();
    let [file, link] = ["file", "link"].map(|name| folder.path().join(name));
    symlink("file", &link).unwrap();
    Destination::new(&link).write_text("first").unwrap();
    fs::set_permissions(&file, Permissions::from_mode(0o640)).unwrap();
    Destination::new(&link).force(true).write_text("second").unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(&file).unwrap(), "second");
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_loop_of_links_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    symlink("loop", folder.path().join("loop")).unwrap();
    assert!(Destination::new(&folder.path().join("loop")).write_text("").is_err());
}

#[test]
fn only_an_empty_an_equal_or_a_sealed_file_is_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let (path, ours) = (folder.path().join("file"), sealed("old\n"));
    for (old, is_replaced) in [
        ("", true),
        ("new\n", true),
        (&ours, true),
        (&ours.replace('\n', "\r\n"), true),
        ("new\nand more\n", false),
        ("new", false),
        (&ours.replace("old", "edited"), false),
        (&format!("{ours}added\n"), false),
    ] {
        fs::write(&path, old).unwrap();
        let written = Destination::new(&folder.path().join("absent/../file")).write_text("new\n");
        assert_eq!(written.is_ok(), is_replaced, "{old:?}");
        assert_eq!(fs::read_to_string(&path).unwrap(), if is_replaced { "new\n" } else { old });
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}

#[test]
fn an_input_is_spared_under_any_name() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    fs::write(at("input"), "mine").unwrap();
    fs::hard_link(at("input"), at("hard")).unwrap();
    symlink("absent/../input", at("soft")).unwrap();
    for name in ["input", "absent/../input", "hard", "soft", "absent/../soft"] {
        let written =
            Destination::new(&at(name)).force(true).sparing(Some(&at("input"))).write_text("");
        assert!(matches!(written, Err(WriteError::IsInput)), "{name}");
    }
}

#[test]
fn a_file_that_appears_during_the_write_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    let written =
        Destination::new(&path).write(|out| fs::write(&path, "mine").and(out.write_all(b"new")));
    assert!(matches!(written, Err(WriteError::WouldLose)));
    assert_eq!(fs::read_to_string(&path).unwrap(), "mine");
}

#[cfg(target_os = "linux")]
#[test]
fn nothing_is_in_the_folder_until_the_file_is_whole() {
    let folder = tempfile::tempdir().unwrap();
    let written = Destination::new(&folder.path().join("file")).write(|out| {
        out.write_all(b"half")?;
        assert_eq!(fs::read_dir(&folder)?.count(), 0);
        Ok(())
    });
    written.unwrap();
}
