//! The chat: a list that is bound to the messages, and a field to write the next one in.

use serde::Serialize;
use uitk::controls::CollectionView;
use uitk::event::{Clicked, Submitted};
use uitk::{ElementId, Panel, Result, Ui};

use crate::{Game, ui};

#[derive(Serialize)]
pub struct Message {
    author: String,
    words: String,
}

pub struct Chat(Vec<Message>);

impl Default for Chat {
    fn default() -> Self {
        let so_far = [
            ("Odile", "The ferry leaves at moonrise. Who has the map?"),
            ("Bram", "I had it. Then the goat had it. I have most of it again, though it is a little damp."),
            ("Odile", "Bring a lantern, then."),
        ];
        Self(so_far.map(|(author, words)| Message { author: author.into(), words: words.into() }).into())
    }
}

pub fn connect(panel: &mut Panel<Game>, screen: ui::Chat, chat: &Chat) -> Result {
    panel.on(screen.draft, move |game, ui, _: &Submitted| send(game, ui, screen));
    panel.on(screen.send, move |game, ui, _: &Clicked| send(game, ui, screen));
    show(panel, screen.messages, chat)
}

fn send(game: &mut Game, ui: &mut Ui, ui::Chat { draft, messages, .. }: ui::Chat) -> Result {
    let words = ui.value::<String>(draft)?.trim().to_owned();
    if !words.is_empty() {
        game.chat.0.push(Message { author: game.settings.name.clone(), words });
        show(ui, messages, &game.chat)?;
    }
    ui.set_value(draft, "")?;
    // Enter ends typing, as in Unity. In a chat it should go on.
    ui.focus(draft)
}

fn show(ui: &mut Ui, list: ElementId, Chat(messages): &Chat) -> Result {
    ui.set_data(list, messages)?;
    ui.with_control(list, |list: &mut CollectionView, ui| list.scroll_to_item(ui, messages.len() - 1))
}
