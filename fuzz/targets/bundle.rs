//! A bundle whose length and checksum are put right, as someone who crafts one would do.

#![no_main]

use uitk::Bundle;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some(body) = input.get(20..) else { return };
    let (length, checksum) = ((input.len() as u64).to_le_bytes(), crc32fast::hash(body).to_le_bytes());
    if let Ok(bundle) = Bundle::from_bytes([&input[..8], &length, &checksum, body].concat()) {
        uitk_fuzz::show(bundle);
    }
});
