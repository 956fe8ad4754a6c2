//! From winit's keys to a panel's.

use winit::keyboard::{self, ModifiersState, PhysicalKey};

use crate::{Key, Modifiers};

pub(super) fn modifiers(state: ModifiersState) -> Modifiers {
    let mut modifiers = Modifiers::empty();
    modifiers.set(Modifiers::SHIFT, state.shift_key());
    modifiers.set(Modifiers::CONTROL, state.control_key());
    modifiers.set(Modifiers::ALT, state.alt_key());
    modifiers.set(Modifiers::META, state.super_key());
    modifiers
}

/// winit's variants have the W3C's names, as ours do.
pub(super) fn key(logical: &keyboard::Key, physical: PhysicalKey, modifiers: Modifiers) -> Option<Key> {
    match (logical, physical) {
        (keyboard::Key::Named(named), _) => Key::from_name(&format!("{named:?}")),
        // Copy and paste are where a Latin layout has them.
        (keyboard::Key::Character(text), PhysicalKey::Code(code))
            if is_shortcut(modifiers) && !text.is_ascii() =>
        {
            Key::from_name(format!("{code:?}").strip_prefix("Key")?)
        }
        (keyboard::Key::Character(text), _) => text.chars().next().map(Key::for_character),
        _ => None,
    }
}

/// What a keystroke types. Enter, Tab and the like are keys only.
pub(super) fn text(typed: &str, modifiers: Modifiers) -> Option<String> {
    let text: String = typed.chars().filter(|character| !character.is_control()).collect();
    (!text.is_empty() && !is_shortcut(modifiers)).then_some(text)
}

/// Control with Alt is AltGr, and on a Mac Option types too.
fn is_shortcut(modifiers: Modifiers) -> bool {
    let (control, alt) = (modifiers.contains(Modifiers::CONTROL), modifiers.contains(Modifiers::ALT));
    modifiers.contains(Modifiers::META)
        || control && !alt
        || alt && !control && !cfg!(target_vendor = "apple")
}

#[cfg(test)]
mod tests {
    use winit::keyboard::{KeyCode, NamedKey};

    use super::*;

    #[test]
    fn keys_follow_the_layout_and_shortcuts_work_in_any_script() {
        let (none, control, physical) = (Modifiers::empty(), Modifiers::CONTROL, KeyCode::KeyC.into());
        let named = [NamedKey::PageDown, NamedKey::Space, NamedKey::F5, NamedKey::Shift];
        let expected = [Some(Key::PageDown), Some(Key::Character(' ')), Some(Key::Function(5)), None];
        assert_eq!(named.map(|named| key(&named.into(), physical, none)), expected);
        let character = |text: &str, held| key(&keyboard::Key::Character(text.into()), physical, held);
        assert_eq!(character("J", control), Some(Key::Character('j')));
        assert_eq!(character("\u{441}", none), Some(Key::Character('\u{441}')));
        assert_eq!(character("\u{441}", control), Some(Key::Character('c')));
    }

    #[test]
    fn shortcuts_and_control_characters_type_nothing_but_alt_gr_does() {
        assert_eq!(text("\r", Modifiers::empty()), None);
        assert_eq!(text("c", Modifiers::CONTROL), None);
        assert_eq!(text("@", Modifiers::CONTROL | Modifiers::ALT).as_deref(), Some("@"));
    }
}
