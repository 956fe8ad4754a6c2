//! Bundles: all the assets of a UI, checked once and then shared.

mod format;

use std::collections::BTreeMap;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bytes::Bytes;

pub use format::FORMAT_VERSION;

use crate::{DocumentSetup, Font, Image, PanelSettings, StyleSheet, VisualTreeAsset};

/// Assets by kind and name. A name is the path from the project's root, with `/`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Assets {
    /// The `.uxml` files.
    pub documents: BTreeMap<String, Arc<VisualTreeAsset>>,
    /// The `.uss` and `.tss` files.
    pub sheets: BTreeMap<String, Arc<StyleSheet>>,
    /// Textures, sprites, vector images and slots.
    pub images: BTreeMap<String, Arc<Image>>,
    /// Fonts.
    pub fonts: BTreeMap<String, Arc<Font>>,
    /// Panel settings.
    pub panels: BTreeMap<String, Arc<PanelSettings>>,
    /// How each document is shown, by the document's name.
    pub setups: BTreeMap<String, Arc<DocumentSetup>>,
    /// The picture and font files that images and fonts are read from.
    pub files: BTreeMap<String, Bytes>,
}

/// [`Assets`] that have been checked. Cloning one is cheap.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bundle(Arc<Assets>);

impl Bundle {
    /// Checks that the assets are consistent.
    pub fn new(assets: Assets) -> Result<Self, BundleError> {
        let documents = assets.documents.iter().map(|(name, document)| (name, document.validate()));
        let sheets = assets.sheets.iter().map(|(name, sheet)| (name, sheet.validate()));
        let images = assets.images.iter().map(|(name, image)| (name, image.validate()));
        for (name, outcome) in documents.chain(sheets).chain(images) {
            outcome.map_err(|reason| BundleError::InvalidAsset { name: name.clone(), reason })?;
        }
        Ok(Self(Arc::new(assets)))
    }

    /// The assets of both bundles. Of two with the same kind and name, that of `upper` is kept.
    pub fn overlaid_with(mut self, upper: &Self) -> Self {
        let assets = Arc::make_mut(&mut self.0);
        let Assets { documents, sheets, images, fonts, panels, setups, files } = Assets::clone(upper);
        assets.documents.extend(documents);
        assets.sheets.extend(sheets);
        assets.images.extend(images);
        assets.fonts.extend(fonts);
        assets.panels.extend(panels);
        assets.setups.extend(setups);
        assets.files.extend(files);
        self
    }

    /// Reads a file that `uitk import` wrote.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, BundleError> {
        let path = path.as_ref();
        Self::from_bytes(std::fs::read(path).map_err(|cause| BundleError::Io { path: path.into(), cause })?)
    }

    /// Reads the contents of such a file: a `Vec<u8>`, or the `&'static [u8]` of `include_bytes!`.
    /// Pictures and fonts are not copied.
    pub fn from_bytes(bytes: impl Into<Bytes>) -> Result<Self, BundleError> {
        Self::new(format::decode(&bytes.into())?)
    }

    /// The contents of a bundle file. Equal assets give equal bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        format::encode(self)
    }
}

impl Deref for Bundle {
    type Target = Assets;

    fn deref(&self) -> &Assets {
        &self.0
    }
}

/// Why a bundle could not be loaded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BundleError {
    /// The file could not be read.
    #[error("cannot read {}: {cause}", path.display())]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: std::io::Error,
    },
    /// The bytes are some other kind of file.
    #[error("not a uitk bundle: make one with `uitk import`")]
    NotABundle,
    /// The bundle is in a format that this release does not read.
    #[error("the bundle has format version {found}, but this uitk reads version {FORMAT_VERSION}")]
    UnsupportedVersion {
        /// The bundle's version.
        found: u32,
    },
    /// Bytes are missing from the end, or were added to it.
    #[error("the bundle is damaged: it is {found} bytes long, but should be {expected}")]
    WrongLength {
        /// The length that the header states.
        expected: u64,
        /// The length that it has.
        found: u64,
    },
    /// The bytes changed after they were written.
    #[error("the bundle is damaged: its checksum does not match its contents")]
    WrongChecksum,
    /// The bytes are as they were written, but hold something that this release does not know.
    #[error("the bundle holds something that this uitk does not know; it may come from a later release")]
    UnknownContent,
    /// An asset contradicts itself.
    #[error("the bundle's asset {name} is invalid: {reason}")]
    InvalidAsset {
        /// The asset.
        name: String,
        /// What is wrong with it.
        reason: &'static str,
    },
}
