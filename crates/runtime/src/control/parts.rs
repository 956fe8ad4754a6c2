//! Making the inner parts of controls.

use uitk_asset::MAX_ELEMENTS;

use crate::{ElementId, Error, Result, Ui};

/// Adds a part to `parent`. An empty name is none.
pub(super) fn add_part(
    ui: &mut Ui,
    parent: ElementId,
    type_name: &str,
    name: &str,
    class: &str,
) -> Result<ElementId> {
    Ok(ui.edit(parent)?.add_part(type_name)?.set_name(name).add_class(class).id())
}

/// Adds a part whose name is also its class.
pub(super) fn add_named_part(
    ui: &mut Ui,
    parent: ElementId,
    type_name: &str,
    name: &str,
) -> Result<ElementId> {
    add_part(ui, parent, type_name, name, name)
}

/// Adds a part with the name `unity-PART` and the class `FAMILY__PART`.
pub(super) fn add_family_part(
    ui: &mut Ui,
    parent: ElementId,
    type_name: &str,
    family: &str,
    part: &str,
) -> Result<ElementId> {
    add_part(ui, parent, type_name, &format!("unity-{part}"), &format!("{family}__{part}"))
}

/// To be called before each row, cell or choice is made. Those multiply each other, so a few lines of UXML
/// could otherwise ask for more elements than memory holds.
pub(super) fn check_room(ui: &Ui) -> Result {
    if ui.element_count() >= MAX_ELEMENTS {
        return Err(Error::OverLimit { what: "elements in the panel", limit: MAX_ELEMENTS });
    }
    Ok(())
}
