//! What a picture's `.meta` makes of it: its size, its sampling and its sprites.

use rustc_hash::FxHashMap;
use uitk_asset::{AlphaSource, Sprite, Texture, TextureFilter};

use super::Yaml;
use crate::limits::MAX_IMAGE_SIDE;

const SPRITE_TYPE: i32 = 8;
const SINGLE_SPRITE_ID: i64 = 21_300_000;

pub(crate) struct NamedSprite {
    pub name: String,
    /// The `fileID`s that it answers to.
    pub ids: Vec<i64>,
    pub texture: Texture,
}

/// Applies the settings under `TextureImporter` to a whole picture, and gives its sprites.
pub(crate) fn apply_texture_settings(
    settings: Yaml,
    texture: &mut Texture,
    file_stem: &str,
) -> Vec<NamedSprite> {
    let is_sprite = settings.integer("textureType") == Some(SPRITE_TYPE);
    let source_size = texture.size;
    let power_of_two = if is_sprite { 0 } else { settings.integer("nPOTScale").unwrap_or(0) };
    let resized = source_size.map(|side| to_power_of_two(side, power_of_two));
    let limit = max_size(settings).unwrap_or(MAX_IMAGE_SIDE);
    let shrink = (limit as f32 / resized[0].max(resized[1])).min(1.0);
    texture.size = resized.map(|side| (side * shrink).round().max(1.0));
    texture.max_size = texture.max_size.min(limit);
    if settings.get("textureSettings").and_then(|sampling| sampling.integer("filterMode")) == Some(0) {
        texture.filter = TextureFilter::Point;
    }
    texture.alpha = match settings.integer("alphaUsage") {
        Some(0) => AlphaSource::Opaque,
        Some(2) => AlphaSource::Grey,
        _ => AlphaSource::File,
    };

    let pixels_per_unit =
        settings.number("spritePixelsToUnits").filter(|pixels| *pixels > 0.0).unwrap_or(100.0);
    let sprite = |region: [f32; 4], border: Option<Yaml>, outline: Option<Yaml>| {
        let side = |key| border.and_then(|border| border.number(key)).unwrap_or(0.0).max(0.0) * shrink;
        let sprite = Sprite {
            border: ["w", "z", "y", "x"].map(side),
            pixels_per_unit: pixels_per_unit * shrink,
            outline: outline.map(|outline| polygons(outline, [region[2], region[3]])).unwrap_or_default(),
        };
        Texture {
            region,
            size: [region[2] * shrink, region[3] * shrink],
            sprite: Some(sprite),
            ..texture.clone()
        }
    };
    let sheet = settings.get("spriteSheet");
    match settings.integer("spriteMode").filter(|_| is_sprite) {
        Some(1 | 3) => {
            let whole = sprite(
                texture.region,
                settings.get("spriteBorder"),
                sheet.and_then(|sheet| sheet.get("outline")),
            );
            vec![NamedSprite {
                name: file_stem.into(),
                ids: vec![SINGLE_SPRITE_ID],
                texture: Texture { size: texture.size, ..whole },
            }]
        }
        Some(2) => {
            let mut ids = ids_by_name(settings);
            let entries = sheet.into_iter().flat_map(|sheet| sheet.list("sprites"));
            let named = entries.filter_map(|entry| {
                let name = entry.get("name")?.text().into_owned();
                let texture = sprite(
                    region(entry.get("rect")?, source_size)?,
                    entry.get("border"),
                    entry.get("outline"),
                );
                let ids = entry
                    .integer("internalID")
                    .into_iter()
                    .chain(ids.remove(&name).unwrap_or_default())
                    .collect();
                Some(NamedSprite { name, ids, texture })
            });
            named.collect()
        }
        _ => Vec::new(),
    }
}

fn to_power_of_two(side: f32, mode: i32) -> f32 {
    let larger = (side as u32).next_power_of_two() as f32;
    let smaller = if larger == side { side } else { larger / 2.0 };
    match mode {
        1 if side - smaller < larger - side => smaller,
        1 | 2 => larger,
        3 => smaller,
        _ => side,
    }
}

/// The limit for desktop builds.
fn max_size(settings: Yaml) -> Option<u32> {
    let platform = |wanted| {
        settings
            .list("platformSettings")
            .find(|entry| entry.get("buildTarget").is_some_and(|name| name.text() == wanted))
    };
    let desktop = platform("Standalone").filter(|entry| entry.integer("overridden") == Some(1));
    let holder = desktop.or_else(|| platform("DefaultTexturePlatform")).unwrap_or(settings);
    holder.integer("maxTextureSize").filter(|size| *size > 0)
}

/// Unity's rectangles start at the bottom left.
fn region(rect: Yaml, [width, height]: [f32; 2]) -> Option<[f32; 4]> {
    let (x, y) = (rect.number("x")?, rect.number("y")?);
    let (left, right) = (x.max(0.0), (x + rect.number("width")?).min(width));
    let (bottom, top) = (y.max(0.0), (y + rect.number("height")?).min(height));
    (left < right && bottom < top).then_some([left, height - top, right - left, top - bottom])
}

/// Outlines are in pixels from the sprite's centre, with y up.
fn polygons(outline: Yaml, [width, height]: [f32; 2]) -> Vec<Vec<[f32; 2]>> {
    let point = |point: Yaml| Some([0.5 + point.number("x")? / width, 0.5 - point.number("y")? / height]);
    outline
        .items()
        .map(|polygon| polygon.items().filter_map(point).collect::<Vec<_>>())
        .filter(|points| points.len() > 2)
        .collect()
}

/// Three generations of Unity keep the table in three ways.
fn ids_by_name(settings: Yaml) -> FxHashMap<String, Vec<i64>> {
    let entries = |table: Option<_>| table.into_iter().flat_map(Yaml::entries);
    let newest = entries(settings.get("spriteSheet").and_then(|sheet| sheet.get("nameFileIdTable")))
        .filter_map(|(name, id)| Some((Yaml::new(name).text(), id.text().parse().ok()?)));
    let older = settings
        .list("internalIDToNameTable")
        .filter_map(|pair| Some((pair.get("second")?.text(), pair.get("first")?.integer("213")?)));
    let oldest = entries(settings.get("fileIDToRecycleName"))
        .filter_map(|(id, name)| Some((name.text(), id.parse().ok()?)));
    let mut ids = FxHashMap::<_, Vec<_>>::default();
    for (name, id) in newest.chain(older).chain(oldest) {
        ids.entry(name.into_owned()).or_default().push(id);
    }
    ids
}
