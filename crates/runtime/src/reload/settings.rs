//! Following the panel settings and the theme that came from the bundle.

use uitk_asset::{Bundle, PanelSettings};

use crate::Ui;

/// Where a panel's settings came from.
#[derive(Default)]
pub(crate) struct SettingsOrigin {
    /// The PanelSettings asset that was loaded last.
    asset: Option<String>,
    /// The document that was opened since, whose setup wins.
    document: Option<String>,
    /// What those last said.
    filed: PanelSettings,
}

impl SettingsOrigin {
    pub fn note_loaded(&mut self, asset: &str, bundle: &Bundle) {
        (self.asset, self.document) = (Some(asset.into()), None);
        self.filed = self.read(bundle).unwrap_or_default();
    }

    pub fn note_opened(&mut self, document: &str, bundle: &Bundle) {
        let names_settings = |setup: &std::sync::Arc<uitk_asset::DocumentSetup>| {
            setup.panel.is_some() || setup.theme.is_some()
        };
        if self.document.is_none() || bundle.setups.get(document).is_some_and(names_settings) {
            self.document = Some(document.into());
            self.filed = self.read(bundle).unwrap_or_default();
        }
    }

    /// Nothing while a file is missing.
    fn read(&self, bundle: &Bundle) -> Option<PanelSettings> {
        if self.document.as_ref().is_some_and(|document| !bundle.documents.contains_key(document)) {
            return None;
        }
        let setup = self.document.as_ref().and_then(|document| bundle.setups.get(document));
        let mut settings = match setup.and_then(|setup| setup.panel.as_deref()).or(self.asset.as_deref()) {
            Some(asset) => PanelSettings::clone(bundle.panels.get(asset)?),
            None => PanelSettings::default(),
        };
        settings.theme = setup.and_then(|setup| setup.theme.clone()).unwrap_or(settings.theme);
        Some(settings)
    }
}

impl Ui {
    /// Takes on each setting that the files changed, unless code has set it otherwise.
    pub(super) fn reload_settings(&mut self) {
        let Some(new) = self.reload.settings.read(&self.bundle) else { return };
        let (old, live) =
            (std::mem::replace(&mut self.reload.settings.filed, new.clone()), self.settings.clone());
        macro_rules! merged {
            ($($field:ident)*) => {
                PanelSettings { $($field: if live.$field == old.$field { new.$field } else { live.$field },)* }
            };
        }
        let merged = merged!(theme scale_mode scale reference_pixels_per_unit sorting_order clear_color fallback_fonts);
        if merged != self.settings {
            let outcome = self.set_settings(merged);
            self.report_failure(self.root(), outcome);
        }
    }
}
