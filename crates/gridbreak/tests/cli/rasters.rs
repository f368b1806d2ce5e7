//! Rasters and decimal marks going in, and fields and pictures coming out under the right names.

use std::fs;

use crate::{printed, run, run_in};

const RASTER: &str = "ncols 3\nnrows 2\nxllcorner 500.5\nyllcorner -20\ndx 2\ndy 1\nNODATA_value -9\n1 -9 3\n4 5 6\n";

#[track_caller]
fn refused(flags: &str, input: impl AsRef<[u8]>, cause: &str) {
    let run = run(flags, input);
    assert!(matches!(run.code, Some(1 | 2)) && run.err.contains(cause), "{run:?}");
}

#[test]
fn the_values_of_a_raster_are_a_stream_however_its_lines_are_broken() {
    let (header, values) = RASTER.split_at(RASTER.find("1 -9").unwrap());
    let expected = printed("solve --field -", RASTER);
    for breaks in 0..32 {
        let gap = |at: usize| if breaks >> at & 1 == 1 { "\n" } else { " " };
        let body: String =
            values.split_whitespace().enumerate().map(|(at, it)| [it, gap(at)].concat()).collect();
        assert_eq!(printed("solve --field -", [header, &body].concat()), expected);
    }
    refused("solve", [RASTER, "7"].concat(), "stdin:10:1");
    refused("solve", RASTER.replace(" 6", ""), "5");
}

#[test]
fn a_decimal_mark_is_read_where_it_is_sure_and_asked_for_where_it_is_not() {
    for (flags, row, cost) in [
        ("", "1;2,5", "2.5"),
        ("", "1\t2,5", "2.5"),
        ("", "0,5\t2,500", "2.5"),
        ("", "1\t2.500", "2.5"),
        ("", "1,\t2", "2"),
        ("--decimal point", "1\t2,500", "2500"),
        ("--decimal comma", "1\t2,500", "2.5"),
        ("--decimal comma", "1 2,5", "2.5"),
        ("--decimal comma", "1;2.500,5", "2500.5"),
        ("--decimal point", "1;2.500", "2.5"),
    ] {
        assert_eq!(printed(&format!("solve --format costs {flags}"), row).trim(), cost, "{row}");
    }
    for row in ["1;2.500", "1\t2,500", "1,5 2,5", "1,5\t2.5", "1,5;2.5"] {
        refused("solve --format costs", row, "--decimal");
    }
}

#[test]
fn any_bracket_or_separator_inside_quotes_is_text() {
    for name in ["a [m, s]", "a (m", "b], c", "say \"\"x\"\", y", "(0, 1]"] {
        let table = format!("\"{name}\",\"other\"\n7,2\n5,3\n");
        assert_eq!(printed("solve --format costs", table), "5\n", "{name}");
    }
}

#[test]
fn a_file_of_another_kind_is_named() {
    for (start, kind) in [
        (&b"II*\0\x08\0\0\0"[..], "TIFF"),
        (b"MM\0*\0\0\0\x08", "TIFF"),
        (b"II+\0\x08\0\0\0", "TIFF"),
        (b"\x89PNG\r\n\x1a\n", "PNG"),
        (b"P5\n2 1\n255\n\0\0", "PGM"),
        (b"PK\x03\x04\x14\0\0\0", ".npz"),
        (b"\x1f\x8b\x08\0\0\0\0\0", "gzip"),
    ] {
        refused("solve", start, kind);
    }
}

#[test]
fn an_output_is_what_its_name_says() {
    let folder = tempfile::tempdir().unwrap();
    for (flags, input) in [
        ("solve --field out.tif", RASTER),
        ("solve --field out.PNG", RASTER),
        ("solve --nearest out.tiff", RASTER),
        ("solve --field out.asc", "..\n..\n"),
        ("show --svg out.png", RASTER),
        ("show --svg out.pdf", RASTER),
    ] {
        assert_ne!(run_in(folder.path(), flags, input).code, Some(0), "{flags}");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);

    let run = run_in(folder.path(), "solve --field out.asc", RASTER);
    assert_eq!(run.code, Some(0), "{run:?}");
    let written = fs::read_to_string(folder.path().join("out.asc")).unwrap();
    let words: Vec<_> = written.split_whitespace().collect();
    for pair in
        [["ncols", "3"], ["xllcorner", "500.5"], ["yllcorner", "-20"], ["dx", "2"], ["dy", "1"]]
    {
        assert!(words.windows(2).any(|it| it == pair), "{written}");
    }
    // Read back, its cell with no way is a wall.
    assert_eq!(printed("solve --to 1,0", &written), "-1\n");
}

#[test]
fn a_limit_cuts_the_field_and_never_the_answer() {
    let folder = tempfile::tempdir().unwrap();
    for (name, costs, answer) in [("whole", "1,7,2", "9\n"), ("real", "1,7,2.5", "9.5\n")] {
        let flags = format!("solve --format costs --limit 7 --field {name}.csv");
        assert_eq!(run_in(folder.path(), &flags, costs).out, answer);
        assert!(
            !fs::read_to_string(folder.path().join(format!("{name}.csv"))).unwrap().contains('9')
        );
    }
}

#[test]
fn nearest_numbers_the_starts_as_they_were_given() {
    for costs in ["1,1,5,1,-1,1", "1,1,5.5,1,-1,1"] {
        let nearest = printed("solve --format costs --from 3,0 --from 0,0 --nearest -", costs);
        assert_eq!(
            nearest.split([',', ' ', '\n']).take(6).collect::<Vec<_>>(),
            ["1", "1", "0", "0", "-1", "-1"]
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_descriptor_that_was_opened_for_reading_is_never_written() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("mine"), "..\n..\n").unwrap();
    for flags in
        ["solve --field /dev/fd/3", "solve --nearest /proc/self/fd/3", "show --svg /dev/fd/3"]
    {
        let mut shell = std::process::Command::new("sh");
        shell
            .current_dir(folder.path())
            .arg("-c")
            .arg(format!("printf '..\\n..\\n' | \"$0\" {flags} 3<mine"));
        assert!(!shell.arg(crate::BINARY).output().unwrap().status.success(), "{flags}");
        assert_eq!(fs::read_to_string(folder.path().join("mine")).unwrap(), "..\n..\n");
    }
}

#[test]
fn the_keys_of_a_header_come_in_any_order() {
    let grass = "north: 2\nsouth: 0\neast: 6\nwest: 0\nrows: 2\ncols: 3\nnull: NA\n1 NA 3\n4 5 6\n";
    for raster in [RASTER, grass] {
        let mut lines: Vec<_> = raster.lines().collect();
        for _ in 0..7 {
            lines[..7].rotate_left(1);
            for flags in ["solve --field -", "solve --field - --skip-rows 7"] {
                assert_eq!(printed(flags, lines.join("\n")), printed("solve --field -", RASTER));
            }
        }
    }
    assert_eq!(printed("solve --skip-rows 2", "rows: 2\ncols: 3\n011\n100\n"), "1\n");
}

#[test]
fn a_skipped_label_may_be_empty() {
    let flags = "solve --format costs --skip-columns 1";
    assert_eq!(printed(flags, "y,a,b\n,6,7\n3,9,4\n"), "11\n");
    refused(flags, ",6,3\n3,9,4\n", "--skip-rows");
    assert_eq!(printed(&format!("{flags} --skip-rows 0"), ",6,3\n3,9,4\n"), "7\n");
    assert_eq!(printed(&format!("{flags} --skip-rows 1"), ",6,3\n3,9,4\n"), "4\n");
}

/// GDAL reads a raster as 32-bit integers unless it sees a point.
#[test]
fn a_raster_of_costs_beyond_32_bits_has_a_point() {
    let folder = tempfile::tempdir().unwrap();
    for (cost, has_point) in [("2147483647", false), ("2147483648", true)] {
        let raster = format!("ncols 2\nnrows 1\n1 {cost}\n");
        run_in(folder.path(), &format!("solve --field {cost}.asc"), raster);
        let written = fs::read_to_string(folder.path().join(format!("{cost}.asc"))).unwrap();
        assert_eq!(written.contains('.'), has_point);
        assert_eq!(printed("solve", written), format!("{cost}\n"));
    }
}

#[test]
fn neither_array_is_written_if_one_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("mine.csv"), "1,2\n").unwrap();
    for (refused, other) in [("--field", "--nearest"), ("--nearest", "--field")] {
        for name in ["new.csv", "-"] {
            let run =
                run_in(folder.path(), &format!("solve {refused} mine.csv {other} {name}"), RASTER);
            assert_eq!((run.code, &*run.out), (Some(1), ""), "{run:?}");
            assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        }
    }
}
