//! The chat: a list that is bound to the messages, and a field to write the next one in.

use serde::Serialize;
use uitk::controls::CollectionView;
use uitk::event::{Clicked, Submitted};
use uitk::{Panel, Result, Ui};

use crate::Game;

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

pub fn connect(panel: &mut Panel<Game>, chat: &Chat) -> Result {
    let (draft, button) = (panel.find("draft")?, panel.find("send")?);
    panel.on(draft, |game, ui, _: &Submitted| send(game, ui));
    panel.on(button, |game, ui, _: &Clicked| send(game, ui));
    show(panel, chat)
}

fn send(game: &mut Game, ui: &mut Ui) -> Result {
    let draft = ui.find("draft")?;
    let words = ui.value::<String>(draft)?.trim().to_owned();
    if !words.is_empty() {
        game.chat.0.push(Message { author: game.settings.name.clone(), words });
        show(ui, &game.chat)?;
    }
    ui.set_value(draft, "")?;
    // Enter ends typing, as in Unity. In a chat it should go on.
    ui.focus(draft)
}

fn show(ui: &mut Ui, Chat(messages): &Chat) -> Result {
    let list = ui.find("messages")?;
    ui.set_data(list, messages)?;
    ui.with_control(list, |list: &mut CollectionView, ui| list.scroll_to_item(ui, messages.len() - 1))
}
