//! What a caller can say about an import.

use std::path::PathBuf;

use uitk_asset::Dialect;

/// How to import. What is left at its default comes from `uitk.toml`, or is found in the project.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The folder that names and `/` paths start from.
    pub root: Option<PathBuf>,
    /// The dialect of every file.
    pub dialect: Option<Dialect>,
    /// The PanelSettings of every document.
    pub panel: Choice,
    /// The theme of every document. It wins over the panel's.
    pub theme: Choice,
    /// Further sheets for the root of every document.
    pub stylesheets: Vec<PathBuf>,
    /// Whether to take in the images and fonts under a given folder that nothing mentions.
    pub include_unreferenced: bool,
    /// Whether to read only the headers of pictures and fonts. The bundle then lacks their files.
    pub check_only: bool,
}

/// A file that the importer can also find by itself.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Choice {
    /// Find it.
    #[default]
    Automatic,
    /// Do without.
    None,
    /// Use this one.
    File(PathBuf),
}

/// `none`, or a path, as the command line and `uitk.toml` write it.
impl From<&str> for Choice {
    fn from(text: &str) -> Self {
        if text == "none" { Self::None } else { Self::File(text.into()) }
    }
}
