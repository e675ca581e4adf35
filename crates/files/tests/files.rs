//! Decoding, and writing whole files.

use std::{fs, io};

use tilebench_files::{decode, write, write_with};

#[test]
fn ordinary_encodings_give_the_same_text() {
    let text = "# Schöne Grüße für die Übung\n1 2 3 0\n";
    let units = || "\u{feff}".encode_utf16().chain(text.encode_utf16());
    for (bytes, guessed) in [
        (text.as_bytes().to_vec(), None),
        (format!("\u{feff}{text}").into_bytes(), None),
        (units().flat_map(u16::to_le_bytes).collect(), None),
        (units().flat_map(u16::to_be_bytes).collect(), None),
        (text.chars().map(|c| c as u8).collect(), Some("windows-1252")),
    ] {
        let decoded = decode(&bytes).unwrap();
        assert_eq!((&*decoded.text, decoded.guessed), (text, guessed));
    }
}

#[test]
fn what_cannot_be_decoded_is_refused() {
    let late_damage = ["é".repeat(40_000).as_bytes(), b"\xe9 "].concat();
    for bytes in [&b"1\0 \x002\0"[..], b"\xff\xfe\0\x001\0\0\0", b"\xef\xbb\xbf\xe9 ", &late_damage]
    {
        assert!(decode(bytes).is_err());
    }
}

#[test]
fn a_failed_write_leaves_the_earlier_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new/table.md");
    write(&path, "old").unwrap();
    let failed = write_with(&path, |out| {
        out.write_all(&[b'x'; 100_000])?;
        Err(io::Error::other("full"))
    });
    assert!(failed.is_err());
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(path.parent().unwrap().read_dir().unwrap().count(), 1);
    assert!(write(folder.path(), "a folder").is_err());
}

#[cfg(unix)]
#[test]
fn links_modes_and_open_descriptors_survive() {
    use std::os::{fd::AsRawFd, unix::fs::PermissionsExt};
    let folder = tempfile::tempdir().unwrap();
    let [plain, file, link] = ["plain", "file", "link"].map(|name| folder.path().join(name));
    let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    fs::write(&plain, "").unwrap();
    std::os::unix::fs::symlink("file", &link).unwrap();
    write(&link, "one").unwrap();
    assert_eq!(mode(&file), mode(&plain));
    fs::set_permissions(&file, PermissionsExt::from_mode(0o640)).unwrap();
    write(&link, "two").unwrap();
    assert!(link.is_symlink() && mode(&file) == 0o640);

    let open = fs::File::options().append(true).open(&file).unwrap();
    write(format!("/dev/fd/{}", open.as_raw_fd()), " three").unwrap();
    assert_eq!(fs::read_to_string(&file).unwrap(), "two three");
}

#[test]
fn rows_have_the_same_cells_and_lines_with_any_line_ends() {
    let text = "a,b\n\n\"two\nlines\",c\nlast";
    for end in ["\n", "\r\n", "\r"] {
        let rows: Vec<_> = tilebench_files::sheet::split(&text.replace('\n', end), b',')
            .map(|(line, cells)| format!("{line}: {}", cells.join("|")))
            .collect();
        assert_eq!(rows, ["1: a|b", "3: two\nlines|c", "5: last"], "{end:?}");
    }
}
