//! One page with the pictures of a folder.

use html_escape::encode_double_quoted_attribute as escape;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

pub const FILE_NAME: &str = "index.html";

const START: &str = "<!doctype html>\n<meta charset=\"utf-8\">\n<meta name=\"generator\" content=\"uitk\">\n";

/// With `:` among them, no file's name can be taken for a scheme.
const ENCODED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

#[derive(Default)]
pub struct Card {
    pub name: String,
    /// Each with its label, and its path from the page.
    pub pictures: Vec<(&'static str, String)>,
    pub failures: Vec<String>,
    pub remark: String,
}

pub fn is_one(file: &[u8]) -> bool {
    file.starts_with(START.as_bytes())
}

/// The page, with the documents that failed first.
pub fn write(title: &str, summary: &str, cards: &mut [Card]) -> String {
    cards.sort_by_key(|card| card.failures.is_empty());
    let (title, summary, style) = (escape(title), escape(summary), include_str!("contact_sheet.css"));
    let cards: String = cards.iter().map(card).collect();
    format!(
        "{START}<meta name=\"viewport\" content=\"width=device-width\">\n<title>{title}</title>\n\
         <style>\n{style}</style>\n<h1>{title}</h1>\n<p>{summary}</p>\n<main>\n{cards}</main>\n"
    )
}

fn card(Card { name, pictures, failures, remark }: &Card) -> String {
    let (name, class) = (escape(name), if failures.is_empty() { "" } else { " class=\"failed\"" });
    let figure = |(label, file): &(&str, String)| {
        let link = utf8_percent_encode(file, ENCODED);
        let caption =
            if pictures.len() > 1 { format!("<figcaption>{label}</figcaption>") } else { String::new() };
        format!(
            "<figure><a href=\"./{link}\"><img src=\"./{link}\" alt=\"{name}\" loading=\"lazy\"></a>{caption}</figure>"
        )
    };
    let figures: String = pictures.iter().map(figure).collect();
    let notes = failures.iter().chain([remark]).filter(|note| !note.is_empty());
    let notes: String = notes.map(|note| format!("<p>{}</p>", escape(note))).collect();
    format!("<section{class}><h2>{name}</h2><div>{figures}</div>{notes}</section>\n")
}
