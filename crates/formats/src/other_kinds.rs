//! Files that people bring, and that are not read here.

use crate::Cause;

const FROM_PYTHON: &str = "load it as an array, and search that from Python";

/// How a file starts, what it then is, and what to do.
const SIGNATURES: [(&[&[u8]], &str, &str); 5] = [
    (
        &[b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"],
        "a TIFF",
        "open it with gridbreak.geo in Python, or convert it with gdal_translate -of AAIGrid",
    ),
    (&[b"\x89PNG"], "a PNG picture", FROM_PYTHON),
    (&[b"P2\n", b"P5\n", b"P2\r", b"P5\r", b"P2 ", b"P5 "], "a PGM picture", FROM_PYTHON),
    (
        &[b"PK\x03\x04"],
        "a zip archive, such as a .npz file or a workbook",
        "unpack it, or save the grid alone with np.save or as CSV",
    ),
    (&[b"\x1f\x8b"], "a gzip file", "unpack it, as with gunzip -c FILE | gridbreak solve"),
];

/// The cause for an input that `starts_with` one of the signatures, if it does.
pub(crate) fn recognise<E>(
    mut starts_with: impl FnMut(&[u8]) -> Result<bool, E>,
) -> Result<Option<Cause>, E> {
    for (signatures, kind, advice) in SIGNATURES {
        for signature in signatures {
            if starts_with(signature)? {
                return Ok(Some(Cause::OtherKind { kind, advice }));
            }
        }
    }
    Ok(None)
}
