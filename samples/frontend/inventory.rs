//! The inventory. An item is lifted, and put down in the slot that has focus. A drag moves focus as the arrow
//! keys do, so the mouse and the keyboard share the rest.

use uitk::event::{
    FocusIn, FocusOut, NavigationCancel, NavigationSubmit, PointerCancel, PointerDown, PointerDrag, PointerUp,
};
use uitk::{ElementId, ElementMut, Panel, PointerButton, Query, Result, Ui};

use crate::Game;
use crate::ui::Inventory as Screen;

/// Each is a class that gives its picture, and a message that gives its name.
const ITEMS: [&str; 6] = ["lantern", "sword", "potion", "key", "map", "gem"];

pub struct Inventory {
    pub slots: [Option<&'static str>; 15],
    /// The slot that has focus.
    cursor: usize,
    /// The slot whose item is in the hand. The item belongs to it until it is put down.
    lifted: Option<usize>,
    /// Where the pointer is, during a drag.
    pointer: Option<[f32; 2]>,
}

impl Default for Inventory {
    fn default() -> Self {
        let slots = std::array::from_fn(|index| ITEMS.get(index).copied());
        Self { slots, cursor: 0, lifted: None, pointer: None }
    }
}

pub fn connect(panel: &mut Panel<Game>, screen: Screen, inventory: &Inventory) -> Result {
    let grid = screen.slots;
    for index in 0..inventory.slots.len() {
        let slot = panel.edit(grid)?.add_new("VisualElement")?.add_class("slot").id();
        panel.edit(slot)?.focusing().is_focusable = true;
        panel.on(slot, move |Game { inventory, .. }, ui, _: &FocusIn| {
            inventory.cursor = index;
            inventory.show(ui, screen)
        });
        panel.on(slot, move |Game { inventory, .. }, ui, press: &PointerDown| {
            if press.button != Some(PointerButton::Primary) {
                return Ok(());
            }
            ui.edit(grid)?.capture_pointer(press.pointer);
            inventory.pointer = Some(press.position);
            inventory.lift(ui, screen, index)
        });
    }
    follow_pointer(panel, screen);
    follow_navigation(panel, screen);
    inventory.show(panel, screen)
}

/// The grid has captured the pointer, so it hears all of a drag, wherever that goes.
fn follow_pointer(panel: &mut Panel<Game>, screen: Screen) {
    let grid = screen.slots;
    panel.on(grid, move |Game { inventory, .. }, ui, drag: &PointerDrag| {
        inventory.pointer = Some(drag.position);
        if let Some(slot) = slot_at(ui, drag.position) {
            ui.focus(slot)?;
        }
        inventory.show(ui, screen)
    });
    panel.on(grid, move |Game { inventory, .. }, ui, release: &PointerUp| {
        ui.edit(grid)?.release_pointer(release.pointer);
        if slot_at(ui, release.position).is_some() {
            inventory.put_down(ui, screen)
        } else {
            inventory.put_back(ui, screen)
        }
    });
    panel.on(grid, move |Game { inventory, .. }, ui, _: &PointerCancel| inventory.put_back(ui, screen));
}

/// Enter lifts and puts down. Escape, or leaving the grid, puts back.
fn follow_navigation(panel: &mut Panel<Game>, screen: Screen) {
    let grid = screen.slots;
    panel.on(grid, move |Game { inventory, .. }, ui, _: &NavigationSubmit| match inventory.lifted {
        Some(_) => inventory.put_down(ui, screen),
        None => inventory.lift(ui, screen, inventory.cursor),
    });
    panel.on(grid, move |Game { inventory, .. }, ui, _: &NavigationCancel| {
        if inventory.lifted.is_some() {
            ui.stop_propagation();
        }
        inventory.put_back(ui, screen)
    });
    panel.on(grid, move |Game { inventory, .. }, ui, out: &FocusOut| {
        if out.next.is_some_and(|next| is_slot(ui, next)) { Ok(()) } else { inventory.put_back(ui, screen) }
    });
}

impl Inventory {
    fn lift(&mut self, ui: &mut Ui, screen: Screen, slot: usize) -> Result {
        self.lifted = self.slots[slot].map(|_| slot);
        self.show(ui, screen)
    }

    fn put_down(&mut self, ui: &mut Ui, screen: Screen) -> Result {
        self.slots.swap(self.lifted.unwrap_or(self.cursor), self.cursor);
        self.put_back(ui, screen)
    }

    fn put_back(&mut self, ui: &mut Ui, screen: Screen) -> Result {
        (self.lifted, self.pointer) = (None, None);
        self.show(ui, screen)
    }

    fn show(&self, ui: &mut Ui, screen: Screen) -> Result {
        let slots: Vec<_> = ui.query(Query::Class("slot")).collect();
        for (index, (slot, item)) in slots.iter().zip(self.slots).enumerate() {
            show_item(ui.edit(*slot)?.set_class("lifted", self.lifted == Some(index)), item);
        }

        let (hand, held) = (screen.hand, self.lifted.and_then(|slot| self.slots[slot]));
        let cursor = ui.get(slots[self.cursor])?.rect();
        let position = self.pointer.unwrap_or([cursor.x + cursor.width - 20.0, cursor.y + 20.0]);
        let [x, y] = ui.get(screen.id())?.to_local(position);
        show_item(&mut ui.edit(hand)?, held);
        ui.edit(hand)?.style().left(x).top(y);

        let item = held.or(self.slots[self.cursor]).unwrap_or("empty");
        ui.localize(screen.item_name, "text", "", item)?;
        ui.localize(screen.item_story, "text", "", &format!("{item}.story"))
    }
}

fn show_item(element: &mut ElementMut, item: Option<&str>) {
    for class in ITEMS {
        element.set_class(class, item == Some(class));
    }
}

fn slot_at(ui: &Ui, position: [f32; 2]) -> Option<ElementId> {
    ui.pick(position).filter(|hit| is_slot(ui, *hit))
}

fn is_slot(ui: &Ui, element: ElementId) -> bool {
    ui.get(element).is_ok_and(|element| element.has_class("slot"))
}
