//! Bytes to UTF-8.

use std::io::Read;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

pub(crate) type Decoder<R> = DecodeReaderBytes<R, Vec<u8>>;

pub(crate) fn decoder<R: Read>(input: R) -> Decoder<R> {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input)
}

/// `input` as UTF-8 with no byte-order mark, decoded as a [`Reader`](crate::Reader) decodes it.
pub fn decoded(input: impl Read) -> impl Read {
    decoder(input)
}
