//! The operating system's clipboard.

use crate::Clipboard;

/// The clipboard that other programs share, for [`Ui::set_clipboard`](crate::Ui::set_clipboard).
pub struct SystemClipboard(arboard::Clipboard);

impl SystemClipboard {
    /// Connects to it. Where there is none, as with no display, the cause goes to `tracing`.
    pub fn open() -> Option<Self> {
        arboard::Clipboard::new()
            .inspect_err(|error| tracing::warn!("no system clipboard: {error}"))
            .ok()
            .map(Self)
    }
}

impl Clipboard for SystemClipboard {
    fn get(&mut self) -> Option<String> {
        self.0.get_text().ok()
    }

    fn set(&mut self, text: &str) {
        if let Err(error) = self.0.set_text(text) {
            tracing::warn!("cannot copy to the clipboard: {error}");
        }
    }
}
