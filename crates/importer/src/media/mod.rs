//! Pictures and fonts. Importing one reads only its header; its bytes are read when a bundle needs them.

#[cfg(feature = "psd")]
mod psd;
#[cfg(feature = "svg")]
mod svg;

use std::io::{self, SeekFrom};
use std::path::Path;
use std::sync::Arc;

use imagesize::ImageType;
use rustc_hash::FxHashMap;
use uitk_asset::{Bytes, Font, FontSource, Image, Name, Texture};

#[cfg(feature = "psd")]
use psd::{check as check_psd, flatten};
#[cfg(feature = "svg")]
pub(crate) use svg::read_svg;

use crate::context::Wanted;
use crate::diagnostic::{Code, Finding, MAX_CANDIDATES, did_you_mean};
use crate::files::{Files, Reader, has_extension};
use crate::limits::{MAX_FILE_BYTES, MAX_IMAGE_SIDE, MAX_NAME_BYTES};
use crate::link::Linker;
use crate::unity::{self, NamedSprite, Yaml};

const TEXTURE_ID: i64 = 2_800_000;
const PSD_SIGNATURE: &[u8] = b"8BPS";

/// The images of one file. The main one has the file's name, and a sprite has `#` and its own after that.
pub(crate) struct Images {
    pub main: Arc<Image>,
    pub sprites: Vec<NamedSprite>,
    /// Positions in `sprites`.
    by_id: FxHashMap<i64, usize>,
    by_name: FxHashMap<String, usize>,
}

/// What a reference says about which image of a file it means.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pick<'a> {
    pub file_id: Option<i64>,
    pub fragment: Option<&'a str>,
}

impl Images {
    pub fn single(image: Image) -> Self {
        Self::with_sprites(image, Vec::new())
    }

    fn with_sprites(main: Image, sprites: Vec<NamedSprite>) -> Self {
        // Of two with one id or name, the first is the last to be put in, and stays.
        let backwards = || sprites.iter().enumerate().rev();
        let by_id = backwards()
            .flat_map(|(position, sprite)| sprite.ids.iter().map(move |id| (*id, position)))
            .collect();
        let by_name = backwards().map(|(position, sprite)| (sprite.name.clone(), position)).collect();
        Self { main: main.into(), sprites, by_id, by_name }
    }

    pub fn sprite_name(file: &str, sprite: &NamedSprite) -> String {
        format!("{file}#{}", sprite.name)
    }

    /// The name of the image that a reference to `file` means.
    pub fn pick(&self, file: &Name, pick: Pick) -> Result<Name, Finding> {
        let Image::Texture(texture) = &*self.main else { return Ok(file.clone()) };
        let by_id = pick.file_id.and_then(|id| self.by_id.get(&id));
        let position = by_id.or_else(|| self.by_name.get(pick.fragment?));
        let sprite = match (position, pick.fragment) {
            _ if pick.file_id == Some(TEXTURE_ID) => None,
            (Some(position), _) => Some(&self.sprites[*position]),
            (None, None) => self.sprites.first().filter(|_| texture.high_resolution.is_none()),
            (None, Some(name)) if Path::new(file.as_str()).file_stem().is_some_and(|stem| stem == name) => {
                None
            }
            (None, Some(name)) => {
                let names = self.sprites.iter().take(MAX_CANDIDATES).map(|sprite| sprite.name.as_str());
                let help = did_you_mean(name, names);
                return Err(Finding::new(
                    Code::MissingAsset,
                    format!("`{file}` has no sprite named `{name}`"),
                )
                .help(help));
            }
        };
        if sprite.is_some_and(|sprite| sprite.name.len() > MAX_NAME_BYTES) {
            let message =
                format!("a sprite of `{file}` has a name longer than the limit of {MAX_NAME_BYTES} bytes");
            return Err(Finding::new(Code::LimitExceeded, message));
        }
        Ok(sprite.map_or_else(|| file.clone(), |sprite| Self::sprite_name(file, sprite).into()))
    }
}

pub(crate) fn unusable(files: &Files, path: &Path, fault: &str) -> Finding {
    Finding::new(Code::UnusableAsset, format!("`{}` {fault}", files.show(path)))
}

pub(crate) fn read_picture(linker: &mut Linker, path: &Path, name: &Name) -> Result<Images, Finding> {
    let [width, height] = picture_size(linker.files(), path)?;
    let mut texture = Texture::whole(name.clone(), width, height);
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let meta = unity::read_meta(linker.files(), path);
    let settings = Yaml::new(&meta).get("TextureImporter");
    let sprites = settings.map(|settings| unity::apply_texture_settings(settings, &mut texture, &stem));

    let double = path.with_file_name(format!("{stem}@2x.{}", path.extension().unwrap_or_default().display()));
    if !stem.ends_with("@2x")
        && linker.files().is_file(&double)
        && let Ok(double) = linker.admit(&double)
        // A link could lead back to this file.
        && double.file_stem().is_some_and(|stem| stem.as_encoded_bytes().ends_with(b"@2x"))
    {
        let whole = Pick { file_id: Some(TEXTURE_ID), fragment: None };
        texture.high_resolution = linker.asset(double, Wanted::Image, whole).ok().flatten();
    }
    Ok(Images::with_sprites(Image::Texture(texture), sprites.unwrap_or_default()))
}

fn picture_size(files: &Files, path: &Path) -> Result<[u32; 2], Finding> {
    let head = files.head(path, 64)?;
    let (mut reader, _) = files.open(path, MAX_FILE_BYTES)?;
    let size = match imagesize::image_type(&head) {
        Ok(kind @ (ImageType::Png | ImageType::Jpeg | ImageType::Psd)) => kind.reader_size(&mut reader),
        // TGA has no signature.
        _ if has_extension(path, "tga") => ImageType::Tga.reader_size(&mut reader),
        _ => {
            return Err(
                unusable(files, path, "is not a PNG, JPEG, TGA or PSD picture").advice("save it as PNG")
            );
        }
    };
    let size = size.ok().filter(|size| size.width > 0 && size.height > 0);
    let size = size.ok_or_else(|| unusable(files, path, "is damaged: its size cannot be read"))?;
    if size.width.max(size.height) > MAX_IMAGE_SIDE as usize {
        let fault =
            format!("is {} by {} pixels, above the limit of {MAX_IMAGE_SIDE}", size.width, size.height);
        return Err(Finding { code: Code::LimitExceeded, ..unusable(files, path, &fault) });
    }
    if head.starts_with(PSD_SIGNATURE) {
        check_psd(&head).map_err(|cause| cannot_flatten(files, path, cause))?;
    }
    if is_cut_short(&head, &mut *reader).map_err(|cause| files.unreadable(path, cause))? {
        let finding = unusable(files, path, "is damaged: it ends before the picture does");
        return Err(finding.advice("export or copy it again"));
    }
    Ok([size.width as u32, size.height as u32])
}

/// Whether a PNG or JPEG lacks its end marker. Only a file that does not end with it is read whole, since some
/// programs append data of their own.
fn is_cut_short(head: &[u8], reader: &mut dyn Reader) -> io::Result<bool> {
    let (marker, is_jpeg): (&[u8], _) = match imagesize::image_type(head) {
        Ok(ImageType::Png) => (b"IEND\xae\x42\x60\x82", false),
        Ok(ImageType::Jpeg) => (b"\xff\xd9", true),
        _ => return Ok(false),
    };
    let mut bytes = Vec::new();
    reader.seek(SeekFrom::End(-(marker.len() as i64)))?;
    reader.read_to_end(&mut bytes)?;
    if bytes == marker {
        return Ok(false);
    }
    bytes.clear();
    reader.rewind()?;
    reader.read_to_end(&mut bytes)?;
    // The application segments of a JPEG may hold a thumbnail, which has an end marker of its own.
    let mut rest = bytes.get(2..).unwrap_or_default();
    while is_jpeg && let [0xff, 0xe0..=0xef | 0xfe, high, low, ..] = *rest {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    Ok(!rest.windows(marker.len()).any(|window| window == marker))
}

pub(crate) fn read_font(files: &Files, path: &Path, name: &Name) -> Result<Arc<Font>, Finding> {
    files.open(path, MAX_FILE_BYTES)?;
    match files.head(path, 64)?.first_chunk() {
        Some(b"\0\x01\0\0" | b"OTTO" | b"true" | b"ttcf") => {
            Ok(Font::new(FontSource::File { file: name.clone(), index: 0 }).into())
        }
        _ => Err(unusable(files, path, "is not a TTF, OTF or TTC font")),
    }
}

/// The bytes to store for a picture or font file.
pub(crate) fn read_body(files: &Files, path: &Path) -> Result<Bytes, Finding> {
    let bytes = files.read(path, MAX_FILE_BYTES)?;
    if !bytes.starts_with(PSD_SIGNATURE) {
        return Ok(bytes.into());
    }
    flatten(&bytes).map(Bytes::from).map_err(|cause| cannot_flatten(files, path, cause))
}

fn cannot_flatten(files: &Files, path: &Path, cause: &str) -> Finding {
    unusable(files, path, &format!("cannot be flattened: {cause}")).advice("save it as PNG")
}

#[cfg(not(feature = "psd"))]
fn check_psd(_: &[u8]) -> Result<(), &'static str> {
    Err("uitk-importer was built without its `psd` feature")
}

#[cfg(not(feature = "psd"))]
fn flatten(file: &[u8]) -> Result<Vec<u8>, &'static str> {
    check_psd(file).map(|()| Vec::new())
}

#[cfg(not(feature = "svg"))]
pub(crate) fn read_svg(files: &Files, path: &Path, _: &mut Vec<Finding>) -> Result<Images, Finding> {
    Err(unusable(files, path, "cannot be read: uitk-importer was built without its `svg` feature"))
}
