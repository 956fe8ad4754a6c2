//! TextField: typing, selecting, the clipboard and its attributes.

use uitk::controls::TextField;
use uitk::edit::Caret;
use uitk::event::{Changed, Submitted, TextEdited};
use uitk::{Direction, Harness, Input, Key, Modifiers, States};

use crate::support::*;

/// A field named `field` between two buttons.
pub fn field_of(element_type: &str, attributes: &str, sheet: &str) -> Harness {
    let field = format!(r#"<{element_type} name="field" {attributes}/>"#);
    harness(&format!(r#"<Button name="before"/>{field}<Button name="after"/>"#), sheet)
}

/// A TextField with focus, and so with all its text selected.
pub fn editing(attributes: &str, sheet: &str) -> Harness {
    let mut ui = field_of("TextField", attributes, sheet);
    ui.focus("field").unwrap();
    ui
}

pub fn keys(ui: &mut Harness, chords: &str) {
    chords.split(' ').for_each(|chord| assert!(ui.key(chord).unwrap(), "{chord} was not taken"));
}

pub fn text_element(ui: &Harness) -> uitk::Element<'_> {
    named(ui, "field").subtree().find(|part| part.has_class("unity-text-element__selectable")).unwrap()
}

pub fn shown(ui: &Harness) -> &str {
    text_element(ui).text().unwrap()
}

pub fn text(ui: &Harness) -> String {
    ui.value(ui.find("field").unwrap()).unwrap()
}

/// The typed text, with `|` for the caret or brackets around the selection.
pub fn marked(ui: &Harness) -> String {
    let field: &TextField = ui.control(ui.find("field").unwrap()).unwrap();
    let (text, range) = (field.typed_text(), field.selection());
    let middle = if range.is_empty() { "|".into() } else { format!("[{}]", &text[range.clone()]) };
    format!("{}{middle}{}", &text[..range.start], &text[range.end..])
}

/// Just after an offset of the shown text, in the panel.
pub fn point(ui: &mut Harness, index: usize) -> [f32; 2] {
    let (element, rect) = (text_element(ui).id(), text_element(ui).rect());
    let caret = ui.edit(element).unwrap().caret_map().caret_rect(Caret::before(index));
    [rect.x + caret.left + 1.0, rect.y + caret.top + 5.0]
}

pub fn changes<T: Clone + Send + 'static>(ui: &mut Harness) -> Vec<(T, T)> {
    ui.drain::<Changed<T>>().into_iter().map(|(_, change)| (change.old, change.new)).collect()
}

fn has_focus(ui: &Harness, name: &str) -> bool {
    named(ui, name).states().contains(States::FOCUS)
}

#[test]
fn typing_changes_the_value_and_is_never_markup() {
    let mut ui = editing(r#"value="old""#, "");
    assert_eq!(marked(&ui), "[old]");
    assert!(has_focus(&ui, "field") && !has_focus(&ui, "unity-text-input"));
    ui.type_text("<b");
    assert_eq!(changes::<String>(&mut ui), [("old".into(), "<".into()), ("<".into(), "<b".into())]);
    ui.type_text("> x");
    let element = text_element(&ui).id();
    assert_eq!(ui.edit(element).unwrap().caret_map().text(), "<b> x");
    assert!(ui.problems().is_empty());
}

#[test]
fn keys_move_and_erase_by_grapheme_and_word() {
    let mut ui = editing("value=\"one tw\u{301}o, 👨‍👩‍👧\"", "");
    for (chords, expected) in [
        ("End Backspace", "one tw\u{301}o, |"),
        ("Ctrl+ArrowLeft", "one tw\u{301}o|, "),
        ("Shift+ArrowLeft Shift+ArrowLeft", "one t[w\u{301}o], "),
        ("ArrowLeft Delete", "one t|o, "),
        ("Home Ctrl+Shift+ArrowRight Ctrl+Shift+ArrowRight", "[one to], "),
        ("ArrowRight Ctrl+Backspace", "one |, "),
        ("Shift+Home Delete", "|, "),
        ("Backspace ArrowLeft ArrowDown", ", |"),
        ("Ctrl+a", "[, ]"),
    ] {
        keys(&mut ui, chords);
        assert_eq!(marked(&ui), expected, "after {chords}");
    }
}

#[test]
fn the_pointer_selects_all_then_places_extends_and_takes_words() {
    let mut ui = field_of("TextField", r#"value="alpha beta gamma""#, "");
    let [start, inside, end] = [2, 8, 13].map(|index| point(&mut ui, index));
    ui.press(start).unwrap();
    assert_eq!(marked(&ui), "al|pha beta gamma");
    ui.release();
    assert_eq!(marked(&ui), "[alpha beta gamma]");
    ui.click(inside).unwrap();
    assert_eq!(marked(&ui), "alpha be|ta gamma");
    ui.press(inside).unwrap();
    assert_eq!(marked(&ui), "alpha [beta] gamma");
    ui.hover(start).unwrap();
    assert_eq!(marked(&ui), "[alpha beta] gamma");
    ui.release();
    ui.click(inside).unwrap();
    assert_eq!(marked(&ui), "[alpha beta gamma]");
    ui.drag(end, start).unwrap();
    assert_eq!(marked(&ui), "al[pha beta ga]mma");
    ui.input(Input::Modifiers(Modifiers::SHIFT));
    ui.click(inside).unwrap();
    assert_eq!(marked(&ui), "alpha be[ta ga]mma");
}

#[test]
fn selecting_all_and_words_can_be_turned_off() {
    let off =
        r#"select-all-on-focus="false" select-all-on-mouse-up="false" select-word-by-double-click="false""#;
    let mut ui = editing(&format!(r#"value="alpha" {off}"#), "");
    assert_eq!(marked(&ui), "alpha|");
    ui.blur();
    let inside = point(&mut ui, 2);
    for _ in 0..2 {
        ui.click(inside).unwrap();
        assert_eq!(marked(&ui), "al|pha");
    }
}

#[test]
fn a_click_on_the_label_starts_editing_and_code_can_select() {
    let mut ui = field_of("TextField", r#"label="Name" value="save.dat""#, "");
    let label = named(&ui, "field").children().next().unwrap().id();
    ui.click(label).unwrap();
    assert_eq!(marked(&ui), "[save.dat]");
    ui.focus("after").unwrap();
    let field = ui.find("field").unwrap();
    ui.panel.focus(field).unwrap();
    ui.with_control(field, |field: &mut TextField, ui| field.select(ui, 0, 4)).unwrap();
    ui.type_text("x");
    assert_eq!(marked(&ui), "x|.dat");
}

#[test]
fn cut_paste_undo_and_redo() {
    let mut ui = editing("", "");
    ui.type_text("one two");
    keys(&mut ui, "Ctrl+Shift+ArrowLeft Ctrl+x Home Ctrl+v");
    assert_eq!((marked(&ui), ui.clipboard().get()), ("two|one ".into(), Some("two".into())));
    for expected in ["|one ", "one [two]", "one |", "|", "|"] {
        keys(&mut ui, "Ctrl+z");
        assert_eq!(marked(&ui), expected);
    }
    keys(&mut ui, "Ctrl+y Ctrl+Shift+z");
    assert_eq!(text(&ui), "one two");
    ui.clipboard().set("\r\na\r\nb\tc\0\n");
    keys(&mut ui, "Ctrl+a Shift+Insert");
    assert_eq!(text(&ui), "a b c");
}

#[test]
fn a_password_is_masked_and_never_copied() {
    let mut ui = editing(r#"password="true" mask-character="•""#, "");
    ui.type_text("a e\u{301}z");
    assert_eq!((shown(&ui), text(&ui).as_str()), ("••••", "a e\u{301}z"));
    keys(&mut ui, "Ctrl+a Ctrl+c Ctrl+x Ctrl+Insert Shift+Delete ArrowRight ArrowLeft Shift+ArrowLeft");
    assert_eq!((marked(&ui), ui.clipboard().get()), ("a [e\u{301}]z".into(), None));
    keys(&mut ui, "End Ctrl+ArrowLeft");
    assert_eq!(marked(&ui), "|a e\u{301}z");
    ui.input(Input::Composition("ni".into(), None));
    assert_eq!(shown(&ui), "••••••");
    assert_eq!(named(&ui, "field").text(), None);
}

#[test]
fn a_placeholder_shows_while_there_is_no_text() {
    let mut ui = editing(r#"placeholder-text="Say it" password="true""#, "");
    let has_class =
        |ui: &Harness| named(ui, "unity-text-input").has_class("unity-base-text-field__input--placeholder");
    keys(&mut ui, "End Ctrl+a");
    assert_eq!((shown(&ui), has_class(&ui), marked(&ui).as_str()), ("Say it", true, "|"));
    ui.type_text("x");
    assert_eq!((shown(&ui), has_class(&ui)), ("*", false));

    let mut ui = editing(r#"placeholder-text="Say it" hide-placeholder-on-focus="true""#, "");
    assert_eq!(shown(&ui), "");
    ui.focus("after").unwrap();
    assert_eq!(shown(&ui), "Say it");
}

#[test]
fn read_only_text_can_be_copied_and_not_changed() {
    let mut ui = editing(r#"value="fixed" readonly="true""#, "");
    ui.type_text("x");
    keys(&mut ui, "Backspace Ctrl+x Ctrl+v Ctrl+z");
    ui.input(Input::Composition("ni".into(), None));
    ui.input(Input::ReplaceText("other".into()));
    assert_eq!((shown(&ui).to_owned(), ui.clipboard().get()), (text(&ui), Some("fixed".into())));
    assert_eq!(text(&ui), "fixed");
    assert!(ui.text_editing().is_none());
}

#[test]
fn a_maximum_length_cuts_what_is_shown_and_typed() {
    for attributes in [r#"value="abcdef" max-length="3""#, r#"max-length="3" value="abcdef""#] {
        let mut ui = editing(attributes, "");
        keys(&mut ui, "End x Enter");
        assert_eq!((shown(&ui), text(&ui).as_str()), ("abc", "abcdef"));
    }
    let mut ui = editing(r#"max-length="3""#, "");
    ui.clipboard().set("abe\u{301}f");
    keys(&mut ui, "Ctrl+v");
    assert_eq!(text(&ui), "ab");
    ui.type_text("éd");
    assert_eq!(text(&ui), "abé");
}

#[test]
fn a_delayed_field_changes_on_enter_or_blur() {
    let mut ui = editing(r#"is-delayed="true""#, "");
    ui.type_text("hi");
    assert_eq!((text(&ui).as_str(), ui.drain::<TextEdited>().len()), ("", 2));
    keys(&mut ui, "Enter");
    assert_eq!(changes::<String>(&mut ui), [(String::new(), "hi".into())]);
    keys(&mut ui, "Enter x Tab");
    assert_eq!(text(&ui), "x");
    assert!(has_focus(&ui, "after"));
}

#[test]
fn enter_and_escape_leave_focus_on_the_field_and_submit_resumes() {
    let mut ui = editing(r#"value="old""#, "");
    let field = ui.find("field").unwrap();
    keys(&mut ui, "x Escape");
    assert_eq!((text(&ui).as_str(), ui.focused()), ("old", Some(field)));
    assert!(!ui.key("w").unwrap());
    ui.type_text(" ");
    assert_eq!(marked(&ui), "[old]");
    keys(&mut ui, "y Enter");
    assert_eq!((text(&ui).as_str(), ui.focused()), ("y", Some(field)));
    assert_eq!(ui.drain::<Submitted>(), [(field, Submitted)]);
    keys(&mut ui, "Tab");
    assert!(has_focus(&ui, "after"));
}

#[test]
fn neither_escape_nor_undo_goes_back_past_a_value_from_code() {
    let mut ui = editing(r#"value="first row""#, "");
    let field = ui.find("field").unwrap();
    ui.type_text("x");
    ui.set_value(field, "second row").unwrap();
    keys(&mut ui, "Ctrl+z y Escape");
    assert_eq!(text(&ui), "second row");
}

#[test]
fn a_chat_line_can_be_sent_and_cleared_while_it_keeps_focus() {
    let mut ui = editing("", "");
    let field = ui.find("field").unwrap();
    ui.on(field, move |_, cx, _: &Submitted| {
        cx.set_value(field, "")?;
        cx.focus(field)
    });
    ui.type_text("hello\nagain");
    assert_eq!(marked(&ui), "again|");
}

#[test]
fn the_game_gets_only_the_keys_that_the_field_has_no_use_for() {
    let mut ui = editing("", "");
    for key in [Key::Character('w'), Key::Character(' '), Key::ArrowUp, Key::ArrowLeft, Key::Backspace] {
        assert!(ui.input(Input::KeyDown(key)) && ui.text_editing().is_some(), "{key:?}");
    }
    assert!(!ui.key("Ctrl+s").unwrap() && !ui.key("Alt+Enter").unwrap());
}

#[test]
fn a_gamepad_can_confirm_and_leave() {
    let mut ui = editing(r#"multiline="true" is-delayed="true""#, "");
    ui.input(Input::ReplaceText("a\nb".into()));
    assert!(ui.input(Input::Submit) && ui.text_editing().is_none());
    assert!(ui.input(Input::Submit) && ui.text_editing().is_some());
    ui.nav(Direction::Down);
    assert!(has_focus(&ui, "after"));
    assert_eq!(text(&ui), "a\nb");
}

#[test]
fn multiline_text_takes_enter_and_tab_and_keeps_its_column() {
    let mut ui = editing(r#"multiline="true""#, "");
    let height = text_element(&ui).rect().height;
    ui.type_text("0000\n0\n0000\n");
    assert_eq!((height, text_element(&ui).rect().height), (17.0, 68.0));
    for (chords, expected) in [
        ("ArrowLeft ArrowLeft ArrowUp", "0000\n0|\n0000\n"),
        ("ArrowUp", "000|0\n0\n0000\n"),
        ("ArrowRight ArrowRight Shift+End Tab", "0000\n\t|\n0000\n"),
        ("Ctrl+Home Shift+ArrowDown", "[0000\n]\t\n0000\n"),
        ("PageDown", "0000\n\t\n0000\n|"),
    ] {
        keys(&mut ui, chords);
        assert_eq!(marked(&ui), expected, "after {chords}");
    }
    keys(&mut ui, "Shift+Tab");
    assert!(has_focus(&ui, "before"));
}

#[test]
fn attributes_reshape_a_field_in_any_order_and_leave_nothing_behind() {
    let outline = |ui: &Harness| -> Vec<_> {
        let describe = |part: uitk::Element| {
            let mut classes: Vec<_> = part.classes().map(String::from).collect();
            classes.sort();
            (classes, part.rect(), part.text().map(String::from))
        };
        named(ui, "field").subtree().map(describe).collect()
    };
    let mut ui = editing(r#"value="a&#10;b""#, "");
    let field = ui.find("field").unwrap();
    for (multiline, scroller) in [("true", "Hidden"), ("true", "Auto"), ("true", "Hidden"), ("false", "Auto")]
    {
        ui.set_attribute(field, "vertical-scroller-visibility", scroller).unwrap();
        ui.set_attribute(field, "multiline", multiline).unwrap();
        frame(&mut ui);
        let attributes =
            format!(r#"multiline="{multiline}" vertical-scroller-visibility="{scroller}" value="a&#10;b""#);
        let fresh = editing(&attributes, "");
        assert_eq!((outline(&ui), ui.element_count()), (outline(&fresh), fresh.element_count()));
        assert!(ui.text_editing().is_some() && ui.problems().is_empty());
    }
}

#[test]
fn a_label_can_be_selected_and_copied_without_its_tags() {
    let mut ui = field_of("Label", r#"text="Seed &lt;b&gt;4711&lt;/b&gt;" selectable="true""#, "");
    let inside = point(&mut ui, 6);
    (0..2).for_each(|_| _ = ui.click(inside));
    keys(&mut ui, "Ctrl+c");
    assert_eq!(ui.clipboard().get().unwrap(), "4711");
    assert!(!ui.key("x").unwrap() && ui.text_editing().is_none());
    edit(&mut ui, "field").set_text("é");
    keys(&mut ui, "Ctrl+a Ctrl+c");
    assert_eq!(ui.clipboard().get().unwrap(), "é");

    let mut plain = field_of("Label", r#"text="Seed""#, "");
    plain.click("field").unwrap();
    assert_eq!(plain.focused(), None);
}
