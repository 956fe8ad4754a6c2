//! The forms of URL that Unity writes and reads.

use std::path::Path;

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

use crate::files::has_extension;

#[derive(Default)]
pub(super) struct Url {
    /// Whether `path` starts at the project's root, rather than at the referring file.
    pub is_from_root: bool,
    pub path: String,
    /// Only where Unity lets it win over the path.
    pub guid: Option<String>,
    pub file_id: Option<i64>,
    pub fragment: Option<String>,
}

impl Url {
    /// The error is a scheme that Unity does not take.
    pub fn parse(text: &str) -> Result<Self, &str> {
        let decode = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let (text, fragment) = text.rsplit_once('#').map_or((text, None), |(text, name)| (text, Some(name)));
        let (path, query) = text.split_once('?').unwrap_or((text, ""));
        let is_scheme =
            |word: &str| word.chars().all(|letter| letter.is_ascii_alphanumeric() || "+-".contains(letter));
        let (path, has_scheme) = match path.split_once(':').filter(|(scheme, _)| is_scheme(scheme)) {
            Some((scheme, rest)) if scheme.eq_ignore_ascii_case("project") => {
                let after_host =
                    rest.strip_prefix("//").map(|rest| rest.split_once('/').map_or("", |(_, path)| path));
                (after_host.unwrap_or(rest), true)
            }
            Some((scheme, _)) => return Err(scheme),
            None => (path, false),
        };
        let path = decode(path).replace('\\', "/");
        // Sheets that were copied out of UXML keep its `&amp;`.
        let pairs = || query.split('&').filter_map(|pair| pair.trim_start_matches("amp;").split_once('='));
        let get = |wanted: &str| pairs().find(|(key, _)| *key == wanted).map(|(_, value)| value);
        let guid = get("guid").filter(|_| get("fileID").is_some() == get("type").is_some());
        Ok(Self {
            is_from_root: has_scheme || path.starts_with('/'),
            path: path.trim_start_matches('/').to_owned(),
            guid: guid.map(str::to_ascii_lowercase),
            file_id: guid.and(get("fileID")).and_then(|id| id.parse().ok()),
            fragment: fragment.filter(|name| !name.is_empty()).map(decode),
        })
    }

    /// Whether it names an image or font that Unity adds to a theme which imports the default one.
    pub fn is_inside_theme(&self) -> bool {
        let path = Path::new(&self.path);
        has_extension(path, "tss")
            && self.fragment.as_ref().is_some_and(|name| path.file_stem() != Some(name.as_ref()))
    }

    /// Whether it names one of the resources that are part of Unity itself.
    pub fn is_built_in(&self) -> bool {
        self.guid.as_ref().is_some_and(|guid| {
            guid.len() == 32
                && guid.bytes().filter(|digit| *digit != b'0').count() == 1
                && guid.as_bytes()[16] != b'0'
        })
    }
}

pub(crate) fn encode_path(path: &str) -> String {
    const SPECIAL: &AsciiSet =
        &CONTROLS.add(b' ').add(b'%').add(b'#').add(b'?').add(b'&').add(b'"').add(b'\'');
    utf8_percent_encode(path, SPECIAL).to_string()
}
