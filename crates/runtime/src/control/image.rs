//! Image.

use std::any::Any;

use uitk_asset::{AssetRef, Color, ImageFit, Token};

use crate::event::CustomStyleResolved;
use crate::{Attribute, Control, Element, ElementId, EventContext, Picture, Result, Ui};

/// What attributes or code have set. Custom properties fill in the rest.
#[derive(Default)]
pub(super) struct Image {
    source: Option<AssetRef>,
    tint: Option<Color>,
    fit: Option<ImageFit>,
    uv: Option<[f32; 4]>,
    shown: Picture,
}

const FITS: [(&str, ImageFit); 3] = [
    ("StretchToFill", ImageFit::StretchToFill),
    ("ScaleAndCrop", ImageFit::ScaleAndCrop),
    ("ScaleToFit", ImageFit::ScaleToFit),
];

impl Image {
    /// A picture that code has given the element counts as set directly.
    fn adopt_picture(&mut self, element: Element) {
        if let Some(Picture { image, fit, tint, uv }) =
            element.picture().filter(|held| **held != self.shown).cloned()
        {
            (self.source, self.fit, self.tint, self.uv) = (Some(image), Some(fit), Some(tint), Some(uv));
        }
    }

    fn show(&mut self, ui: &mut Ui, element: ElementId) -> Result {
        self.shown = self.picture(ui.get(element)?);
        ui.edit(element)?.set_picture(self.shown.clone());
        Ok(())
    }

    fn picture(&self, element: Element) -> Picture {
        let custom = |name| element.custom_property(name);
        let custom_source = || match custom("--unity-image")? {
            Token::Asset(source) => Some(source),
            _ => None,
        };
        let custom_fit = || {
            let keyword = custom("--unity-image-size")?;
            FITS.into_iter().map(|(_, fit)| fit).find(|fit| keyword.is_keyword(&fit.to_string()))
        };
        let default = Picture::default();
        Picture {
            image: self.source.clone().or_else(custom_source).unwrap_or_default(),
            tint: self.tint.or_else(|| custom("--unity-image-tint-color")?.color()).unwrap_or(default.tint),
            fit: self.fit.or_else(custom_fit).unwrap_or(default.fit),
            uv: self.uv.unwrap_or(default.uv),
        }
    }
}

impl Control for Image {
    fn set_attribute(&mut self, ui: &mut Ui, element: ElementId, attribute: Attribute) -> Result {
        self.adopt_picture(ui.get(element)?);
        let given = Some(attribute).filter(|attribute| !attribute.as_str().is_empty());
        match attribute.name {
            "source" => self.source = given.map(Attribute::asset),
            "tint-color" => self.tint = given.map(Attribute::color),
            "scale-mode" => self.fit = given.map(|given| given.choice(FITS)),
            "uv" => self.uv = given.map(Attribute::floats),
            _ => return Ok(()),
        }
        self.show(ui, element)
    }

    fn handle(&mut self, cx: &mut EventContext, event: &dyn Any) -> Result {
        if event.is::<CustomStyleResolved>() {
            let element = cx.current();
            self.adopt_picture(cx.get(element)?);
            self.show(cx, element)?;
        }
        Ok(())
    }
}
