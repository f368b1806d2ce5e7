//! `.npy` in, and fields out.

use std::fs;

use crate::{printed, run, run_in};

pub(crate) fn npy(kind: &str, order: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header = format!("{{'descr': '{kind}', 'fortran_order': {order}, 'shape': ({shape}), }}");
    [b"\x93NUMPY\x01\x00\x76\x00", format!("{header:117}\n").as_bytes(), data].concat()
}

pub(crate) fn floats(values: &[f64]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

#[test]
fn every_kind_of_array_gives_the_same_field() {
    let big_endian = [1_i16, -1, 3, 4, 5, 6].map(i16::to_be_bytes);
    for array in [
        npy("|i1", "False", "2, 3", &[1, 255, 3, 4, 5, 6]),
        npy(">i2", "False", "2, 3", big_endian.as_flattened()),
        npy("=i1", "False", "2L, 3L", &[1, 255, 3, 4, 5, 6]),
        npy("int8", "False", "1, 2, 1, 3", &[1, 255, 3, 4, 5, 6]),
        npy("<f8", "True", "2, 3", &floats(&[1.0, 4.0, f64::INFINITY, 5.0, 3.0, 6.0])),
    ] {
        assert_eq!(printed("solve --field -", &array), "0,-1,18\n4,9,15\n");
        assert_eq!(
            printed("solve --charge-start --from 2,0 --field -", &array),
            "19,-1,3\n18,14,9\n"
        );
    }
    let doors = npy("|b1", "False", "1, 3", &[0, 1, 0]);
    assert_eq!(
        ["solve --solver bitpacked", "solve --solid 1"].map(|it| printed(it, &doors)),
        ["1\n", "-1\n"]
    );
}

#[test]
fn a_bad_array_is_refused_with_its_cause_and_its_cell() {
    for (array, cause) in [
        (
            npy("<f8", "True", "2, 2", &floats(&[0.0, f64::MAX, 0.0, 0.0])),
            "cell 0,1 (row 1, column 0, from 0): the number is too large",
        ),
        (
            npy("<f8", "False", "1, 2", &floats(&[0.5, 1e300])),
            "cell 1,0 (row 0, column 1, from 0): the number is too large",
        ),
        (npy("<f8", "False", "16384, 16384", &floats(&[0.5])), "cut short"),
        (npy("<f8", "False", "16385, 16384", &[]), "too large"),
        (npy("|u1", "False", "2, 2, 2", &[0; 8]), "this array has 3"),
        (npy("|O", "False", "1, 1", &[0]), "objects"),
        (npy("<c8", "False", "1, 1", &[0; 8]), "type is <c8"),
        (npy("|u1", "False", "8000, 8000", &[0]), "cut short"),
        (npy("|u1", "False", "4294967296, 4294967296", &[]), "too large"),
        (npy("|u1", "False", "1, 1", &[0, 0]), "only one"),
        (b"\x93NUMPY\x02\x00\xff\xff\xff\xff".to_vec(), "header is too long"),
        (b"\x93NUMPY\x01".to_vec(), "cut short"),
    ] {
        let run = run("solve", array);
        assert!(run.code == Some(1) && run.err.contains(cause), "{cause}: {run:?}");
    }
}

#[test]
fn a_field_is_an_array_of_int32() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(run_in(folder.path(), "solve --field out.npy --to 1,0", ".#*.\n").out, "1\n");
    let cells = [0_i32, 1, -1, -1].map(i32::to_le_bytes);
    assert_eq!(
        fs::read(folder.path().join("out.npy")).unwrap(),
        npy("<i4", "False", "1, 4", cells.as_flattened())
    );
    assert!(run("solve --field -", "1 1\n0\n1 1\n0\n").err.contains("exactly one case"));
    assert!(run("solve --field -", "$#$\n").err.contains("--from 0,0"));
}
