use super::*;

const CLEAN: &str = "game = \"2048\"\nname = \"Café\"\n";

fn read_bytes(bytes: &[u8]) -> Result<String, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    read(file.path()).map_err(|error| error.headline_for("f"))
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let marked = format!("\u{feff}{CLEAN}");
    let utf16 = |unit: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(unit).collect();
    let files: [Vec<u8>; 5] = [
        CLEAN.replace('\n', "\r\n").into(),
        CLEAN.replace('\n', "\r").into(),
        marked.clone().into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    for bytes in files {
        assert_eq!(read_bytes(&bytes).as_deref(), Ok(CLEAN));
    }
}

#[test]
fn other_encodings_and_oversized_files_are_named() {
    assert_eq!(
        read_bytes(b"game = 'x'\nname = 'Caf\xe9'").unwrap_err(),
        "f:2:12: byte 0xe9 is not UTF-8"
    );
    assert!(
        read_bytes(&vec![b'#'; MAX_BYTES + 1])
            .unwrap_err()
            .contains("larger than 1 MiB")
    );
}

#[test]
fn a_save_replaces_only_the_version_that_was_read() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.toml");
    let only = |text| Replace::Only(Some(Version::of(text)));
    assert_eq!(save(&path, "one", Replace::Only(None)), Ok(()));
    assert_eq!(
        save(&path, "two", Replace::Only(None)),
        Err(SaveError::Changed)
    );
    assert_eq!(save(&path, "two", only("other")), Err(SaveError::Changed));
    assert_eq!(read(&path).unwrap(), "one");
    assert_eq!(save(&path, "two", only("one")), Ok(()));
    assert_eq!(save(&path, "three", Replace::Anything), Ok(()));
    assert_eq!(read(&path).unwrap(), "three");
}

#[test]
fn another_editors_recovery_file_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let level = folder.path().join("level.toml");
    let work = |text: &str| UnsavedWork {
        text: text.into(),
        version: Some(Version::of(CLEAN)),
    };
    let mut first = Recovery::default();
    let mut second = Recovery::default();
    first.keep(&level, Some(&work("a = 1")));
    second.keep(&level, Some(&work("a = 2")));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    assert_eq!(Recovery::default().take_up(&level), None, "both are in use");
    first.keep(&level, None);
    drop(second);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    assert_eq!(Recovery::default().take_up(&level), Some(work("a = 2")));
}
