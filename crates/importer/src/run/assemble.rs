//! From units to the assets of a bundle.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use uitk_asset::{Assets, Bundle, Font, Image, MediaPlace, Name, PanelSettings, StyleSheet};

use super::Run;
use crate::cycles::Cycles;
use crate::diagnostic::{Code, Finding, Span};
use crate::limits::MAX_EXPANSION;
use crate::media::Images;
use crate::uxml::{self, Document, Expansion, Sizes};
use crate::workspace::{Content, File, Unit};

/// The sheets that a sheet imports, or the templates that a document declares.
fn links(unit: &Unit) -> Vec<(&Name, &Span)> {
    match &unit.content {
        Content::Sheet(sheet, spans) => sheet.imports.iter().zip(spans).collect(),
        Content::Document(document) => document.templates.iter().map(|(name, span)| (name, span)).collect(),
        _ => Vec::new(),
    }
}

fn without_imports(sheet: &StyleSheet) -> StyleSheet {
    let mut sheet = StyleSheet { imports: Vec::new(), ..sheet.clone() };
    // Rules know their conditions by position, so those of the imports stay, around nothing.
    for condition in &mut sheet.media {
        condition.place = MediaPlace::Block(condition.outer());
    }
    sheet
}

impl Run<'_> {
    pub(super) fn assemble(&mut self, expansions: &mut FxHashMap<File, Expansion>) -> Bundle {
        let units = self.units.clone();
        let cycles = Cycles::of(
            units.values().flat_map(|unit| links(unit).into_iter().map(|(to, _)| (&unit.name, to))),
        );
        let templates = |user: &Name, name: &Name| -> Option<&Document> {
            let Content::Document(document) = &units.get(name.as_str())?.content else { return None };
            (!cycles.has(user, name)).then_some(document)
        };
        let mut assets = Assets::default();
        let (mut sizes, mut budget) = (Sizes::default(), MAX_EXPANSION);

        for (name, unit) in &units {
            let looping: Vec<_> =
                links(unit).into_iter().filter(|(to, _)| cycles.has(&unit.name, to)).collect();
            let cycle = |code, consequence: &'static str| {
                looping.iter().map(move |(to, span)| {
                    Finding::new(code, format!("`{to}` leads back to this file"))
                        .so(consequence)
                        .at((*span).clone())
                })
            };
            let key = name.clone();
            match &unit.content {
                Content::Sheet(sheet, _) if looping.is_empty() => {
                    drop(assets.sheets.insert(key, sheet.clone()))
                }
                Content::Sheet(sheet, _) => {
                    self.report(
                        unit,
                        cycle(Code::ImportCycle, "as in Unity, the sheet loses all its imports"),
                    );
                    assets.sheets.insert(key, without_imports(sheet).into());
                }
                Content::Document(document) => {
                    self.report(unit, cycle(Code::TemplateCycle, "its instances here stay empty"));
                    // What the documents before it leave of the budget changes as they do.
                    let kept = expansions.remove(&unit.file).filter(|kept| kept.holds_with(budget));
                    let expansion = kept.unwrap_or_else(|| {
                        uxml::expand(&unit.name, document, &templates, &mut sizes, budget)
                    });
                    budget = budget.saturating_sub(expansion.cost);
                    self.report(unit, expansion.findings.iter().cloned());
                    assets.documents.insert(key, expansion.tree.clone());
                    expansions.insert(unit.file.clone(), expansion);
                }
                Content::Images(images) => add_images(&mut assets, name, images),
                Content::Font(font) => drop(assets.fonts.insert(key, self.with_usable_faces(font))),
                Content::Panel(panel) => {
                    let mut settings = PanelSettings::clone(&panel.settings);
                    settings.fallback_fonts.retain(|font| self.is_font(font));
                    assets.panels.insert(key, same_if_equal(&panel.settings, settings));
                }
                Content::Other | Content::Unusable(_) => {}
            }
            if let Some(Ok(body)) = unit.body.get() {
                assets.files.insert(name.clone(), body.clone());
            }
        }
        assets.setups =
            self.plans.iter().map(|(name, plan)| (name.clone(), plan.setup.clone().into())).collect();
        Bundle::new(assets).expect("the importer writes consistent assets")
    }

    fn is_font(&self, name: &Name) -> bool {
        self.unit(name).is_some_and(|unit| matches!(unit.content, Content::Font(_)))
    }

    fn with_usable_faces(&self, original: &Arc<Font>) -> Arc<Font> {
        let mut font = Font::clone(original);
        font.fallbacks.retain(|name| self.is_font(name));
        for face in [&mut font.bold, &mut font.italic, &mut font.bold_italic] {
            face.take_if(|name| !self.is_font(name));
        }
        same_if_equal(original, font)
    }
}

fn same_if_equal<T: PartialEq>(original: &Arc<T>, value: T) -> Arc<T> {
    if **original == value { original.clone() } else { value.into() }
}

fn add_images(assets: &mut Assets, name: &str, images: &Images) {
    assets.images.insert(name.to_owned(), images.main.clone());
    for sprite in &images.sprites {
        assets
            .images
            .entry(Images::sprite_name(name, sprite))
            .or_insert_with(|| Image::Texture(sprite.texture.clone()).into());
    }
}
