//! What a host draws for a panel.

use uitk_render::RenderData;
use uitk_render::gpu::View;

use crate::Panel;

impl<Game> Panel<Game> {
    /// What to prepare and draw, the lowest first: the panel's own render data, and its inspector's while that
    /// is open.
    pub fn layers(&self) -> impl Iterator<Item = (&RenderData, View)> {
        let (own, inspector) = (View::from(self.size()), None::<&crate::Ui>);
        #[cfg(feature = "inspector")]
        let (own, inspector) =
            self.inspector().map_or((own, inspector), |held| (held.view_of(self), held.ui()));
        std::iter::once((self.render_data(), own))
            .chain(inspector.map(|ui| (ui.render_data(), ui.size().into())))
    }
}
