//! Changing what an element shows.

use std::sync::Arc;

use uitk_asset::{Change, Name};
use uitk_render::MeshModifier;
use uitk_text::{TextDirection, TextOptions};

use crate::content::Graphics;
use crate::event::PartTextChanged;
use crate::{Canvas, ElementId, ElementMut, Picture};

impl ElementMut<'_> {
    /// Sets its text. As in Unity, tags such as `<b>` are obeyed unless the element has rich text off, so
    /// give what players write to [`set_plain_text`](Self::set_plain_text).
    pub fn set_text(&mut self, text: impl AsRef<str> + Into<Arc<str>>) -> &mut Self {
        self.replace_text(text, false)
    }

    /// Sets a text that is shown as it is: no tag or escape in it has any effect.
    pub fn set_plain_text(&mut self, text: impl AsRef<str> + Into<Arc<str>>) -> &mut Self {
        self.replace_text(text, true)
    }

    /// Sets whether tags in its text are obeyed. They are at first.
    pub fn set_rich_text(&mut self, is_rich: bool) -> &mut Self {
        self.change_text_options(|options| options.rich = is_rich)
    }

    /// Sets whether `\n`, `\t` and `\uXXXX` in its text are replaced. They are not at first.
    pub fn set_parses_escapes(&mut self, parses_escapes: bool) -> &mut Self {
        self.change_text_options(|options| options.parse_escapes = parses_escapes)
    }

    /// Sets the base direction of its own text and its descendants'. With `None` it follows its parent.
    pub fn set_text_direction(&mut self, direction: Option<TextDirection>) -> &mut Self {
        if std::mem::replace(&mut self.ui.tree[self.node].own_direction, direction) != direction {
            self.ui.inherit_from_ancestors(self.node);
        }
        self
    }

    /// Has a part show its text, as a Button with an icon does, or with `None` shows it itself again. The
    /// text is still read and set through this element, which is sent [`PartTextChanged`].
    pub fn set_text_part(&mut self, part: Option<ElementId>) -> &mut Self {
        let old = self.ui.tree.text_holder(self.node);
        self.ui.tree[self.node].content.text_part = part;
        let new = self.ui.tree.text_holder(self.node);
        if old != new {
            self.ui.tree[new].content.text = self.ui.tree[old].content.text.take();
            for node in [old, new] {
                self.ui.invalidate_text(node);
                self.ui.layout.content_changed(node);
                self.ui.repaint.invalidate(node, Change::PAINT, true);
            }
        }
        self
    }

    /// Shows an image in its content box. [`Picture::default`] shows none.
    pub fn set_picture(&mut self, picture: impl Into<Picture>) -> &mut Self {
        let picture = picture.into();
        if self.graphics().picture != picture {
            self.graphics().picture = picture;
            self.ui.layout.content_changed(self.node);
            self.redraw();
        }
        self
    }

    /// Shows an image in place of its picture, or else of its `background-image`, until `None` is set.
    pub fn set_override_image(&mut self, image: Option<&str>) -> &mut Self {
        if self.graphics().override_image.as_deref() != image {
            self.graphics().override_image = image.map(Name::new);
            self.ui.layout.content_changed(self.node);
            self.redraw();
        }
        self
    }

    /// Has the element draw paths and meshes of its own, above its background and below its text.
    ///
    /// `drawing` is called whenever the element is repainted, which [`redraw`](Self::redraw) asks for. It
    /// may draw anywhere, so the element is culled only if it has `overflow: hidden`.
    pub fn set_drawing(&mut self, drawing: impl FnMut(&mut Canvas) + Send + 'static) -> &mut Self {
        self.graphics().drawing = Some(Box::new(drawing));
        self.redraw()
    }

    /// Drops its drawing.
    pub fn clear_drawing(&mut self) -> &mut Self {
        self.graphics().drawing = None;
        self.redraw()
    }

    /// Adds a modifier to the chain that the element's own vertices pass through.
    pub fn add_mesh_modifier(&mut self, modifier: impl MeshModifier + 'static) -> &mut Self {
        self.graphics().modifiers.push(Box::new(modifier));
        self.redraw()
    }

    /// Drops its mesh modifiers.
    pub fn clear_mesh_modifiers(&mut self) -> &mut Self {
        self.graphics().modifiers.clear();
        self.redraw()
    }

    /// Has the element repainted at the next update, for a drawing whose data has changed.
    pub fn redraw(&mut self) -> &mut Self {
        self.ui.repaint.invalidate(self.node, Change::PAINT, true);
        self
    }

    fn graphics(&mut self) -> &mut Graphics {
        self.ui.tree[self.node].content.graphics.get_or_insert_default()
    }

    fn replace_text(&mut self, source: impl AsRef<str> + Into<Arc<str>>, is_plain: bool) -> &mut Self {
        self.ui.tree[self.node].own_texts.set("text", true);
        let holder = self.ui.tree.text_holder(self.node);
        let held = self.ui.tree[holder].content.text.as_ref();
        if held.is_none_or(|held| (&*held.source, held.is_plain) != (source.as_ref(), is_plain)) {
            let text = self.ui.tree[holder].text_mut();
            text.source = if source.as_ref().is_empty() { Arc::default() } else { source.into() };
            (text.is_plain, text.marked) = (is_plain, None);
            self.ui.invalidate_text(holder);
            if holder != self.node {
                self.ui.send(self.id(), PartTextChanged);
            }
        }
        self
    }

    pub(super) fn change_text_options(&mut self, change: impl FnOnce(&mut TextOptions)) -> &mut Self {
        let holder = self.ui.tree.text_holder(self.node);
        let options = &mut self.ui.tree[holder].text_mut().options;
        let old = *options;
        change(options);
        if *options != old {
            self.ui.invalidate_text(holder);
        }
        self
    }
}
