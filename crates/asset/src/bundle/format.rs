//! The bytes of a bundle file.
//!
//! ```text
//! "UITK" | version: u32 | length of the file: u64 | CRC-32 of the body: u32 | body
//! ```
//!
//! Numbers in the header are little-endian. The body is a postcard list of named entries, by kind and then
//! by name. A new kind of entry, property or keyword leaves the meaning of existing files as it is.

use std::collections::BTreeMap;
use std::sync::Arc;

use bytes::{Buf, BufMut, Bytes};
use serde::{Deserialize, Serialize, Serializer};

use super::{Assets, BundleError};
use crate::{DocumentSetup, Font, Image, PanelSettings, StyleSheet, VisualTreeAsset};

/// The version of the bundle format that this release writes.
pub const FORMAT_VERSION: u32 = 1;

const MAGIC: &[u8] = b"UITK";
const HEADER_LENGTH: usize = 20;

#[derive(Serialize, Deserialize)]
enum Entry<'a> {
    Document(Arc<VisualTreeAsset>),
    Sheet(Arc<StyleSheet>),
    Image(Arc<Image>),
    Font(Arc<Font>),
    Panel(Arc<PanelSettings>),
    Setup(Arc<DocumentSetup>),
    File(#[serde(serialize_with = "in_one_piece")] &'a [u8]),
}

/// Serde would write a slice byte by byte.
fn in_one_piece<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(bytes)
}

fn entries<'a, T>(
    assets: &'a BTreeMap<String, Arc<T>>,
    kind: fn(Arc<T>) -> Entry<'a>,
) -> impl Iterator<Item = (&'a String, Entry<'a>)> {
    assets.iter().map(move |(name, asset)| (name, kind(asset.clone())))
}

pub(super) fn encode(assets: &Assets) -> Vec<u8> {
    let body: Vec<_> = entries(&assets.documents, Entry::Document)
        .chain(entries(&assets.sheets, Entry::Sheet))
        .chain(entries(&assets.images, Entry::Image))
        .chain(entries(&assets.fonts, Entry::Font))
        .chain(entries(&assets.panels, Entry::Panel))
        .chain(entries(&assets.setups, Entry::Setup))
        .chain(assets.files.iter().map(|(name, bytes)| (name, Entry::File(bytes))))
        .collect();
    let mut file = postcard::to_extend(&body, vec![0; HEADER_LENGTH]).expect("plain data always serialises");

    let length = file.len() as u64;
    let (mut header, body) = file.split_at_mut(HEADER_LENGTH);
    header.put_slice(MAGIC);
    header.put_u32_le(FORMAT_VERSION);
    header.put_u64_le(length);
    header.put_u32_le(crc32fast::hash(body));
    file
}

pub(super) fn decode(file: &Bytes) -> Result<Assets, BundleError> {
    let (entries, rest): (Vec<(String, Entry)>, _) =
        postcard::take_from_bytes(checked_body(file)?).map_err(|_| BundleError::UnknownContent)?;
    if !rest.is_empty() {
        return Err(BundleError::UnknownContent);
    }
    let mut assets = Assets::default();
    for (name, entry) in entries {
        match entry {
            Entry::Document(document) => drop(assets.documents.insert(name, document)),
            Entry::Sheet(sheet) => drop(assets.sheets.insert(name, sheet)),
            Entry::Image(image) => drop(assets.images.insert(name, image)),
            Entry::Font(font) => drop(assets.fonts.insert(name, font)),
            Entry::Panel(panel) => drop(assets.panels.insert(name, panel)),
            Entry::Setup(setup) => drop(assets.setups.insert(name, setup)),
            Entry::File(bytes) => drop(assets.files.insert(name, file.slice_ref(bytes))),
        }
    }
    Ok(assets)
}

fn checked_body(file: &[u8]) -> Result<&[u8], BundleError> {
    let mut rest = file.strip_prefix(MAGIC).ok_or(BundleError::NotABundle)?;
    let found = file.len() as u64;
    if file.len() < HEADER_LENGTH {
        return Err(BundleError::WrongLength { expected: HEADER_LENGTH as u64, found });
    }
    let (version, expected, checksum) = (rest.get_u32_le(), rest.get_u64_le(), rest.get_u32_le());
    if version != FORMAT_VERSION {
        Err(BundleError::UnsupportedVersion { found: version })
    } else if expected != found {
        Err(BundleError::WrongLength { expected, found })
    } else if checksum != crc32fast::hash(rest) {
        Err(BundleError::WrongChecksum)
    } else {
        Ok(rest)
    }
}
