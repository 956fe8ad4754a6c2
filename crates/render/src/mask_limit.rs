//! The one thing that a draw call cannot be split around: a chain of masks with too many large pictures.

use crate::store::record::{Record, Texels};
use crate::{Problem, RenderData};

/// How many pictures with textures of their own one draw call can read.
pub(crate) const SLOT_COUNT: usize = 8;

impl RenderData {
    /// The pictures with textures of their own that a primitive, and then the masks of a clip chain, show.
    pub(crate) fn textures_of<'a>(
        &'a self,
        record: Option<Record<'a>>,
        clip: u32,
    ) -> impl Iterator<Item = u32> {
        let masks = self.clips.chain(clip).filter_map(|(_, clip)| clip.mask());
        let records =
            record.into_iter().chain(masks.flat_map(|words| Record::all(&self.blocks.words, words)));
        let pictures = records.filter_map(|record| record.picture());
        pictures.filter(|texels| texels.has(Texels::OWN_TEXTURE)).map(|texels| texels.id)
    }

    /// Reports a chain that leaves no slot for what it masks. Few panels get past the first test.
    pub(crate) fn check_masks(&mut self) {
        if !std::mem::take(&mut self.clips.have_large_masks_changed)
            || self.pictures.textures_in_use.len() < SLOT_COUNT
        {
            return;
        }
        let fills_the_slots = |clip| {
            let mut distinct = [None; SLOT_COUNT];
            for id in self.textures_of(None, clip).map(Some) {
                if let Some(slot) = distinct.iter_mut().find(|slot| slot.is_none() || **slot == id) {
                    *slot = id;
                }
            }
            distinct[SLOT_COUNT - 1].is_some()
        };
        let has_mask = |&clip: &u32| self.clips.records[clip as usize].mask().is_some();
        if (1..self.clips.records.len() as u32).filter(has_mask).any(fills_the_slots) {
            Problem::TooManyLargeMasks.report(&mut self.problems);
        }
    }
}
