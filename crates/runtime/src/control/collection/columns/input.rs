//! Sorting, resizing and moving columns with a pointer.

use std::any::Any;

use crate::control::collection::CollectionView;
use crate::control::collection::pointer::DRAG_DISTANCE;
use crate::event::{PointerDown, PointerDrag, PointerUp};
use crate::{Clickable, EventContext, Length, Result, Ui};

const MOVING_CLASS: &str = "unity-multi-column-header__column--moving";

#[derive(Clone, Copy)]
pub(super) struct Gesture {
    /// Where in the header it began, and the column's width then.
    start: f32,
    width: f32,
    is_moving: bool,
}

fn move_within<T>(list: &mut Vec<T>, from: usize, to: usize) {
    let item = list.remove(from);
    list.insert(to, item);
}

impl CollectionView {
    pub(in crate::control::collection) fn react_in_header(
        &mut self,
        cx: &mut EventContext,
        event: &dyn Any,
    ) -> Result {
        let (Some(header), part) = (&mut self.header, cx.current()) else { return Ok(()) };
        let Some(position) =
            header.shown.iter().position(|shown| [shown.element, shown.handle].contains(&part))
        else {
            return Ok(());
        };
        let is_clicked = Clickable::handle(cx, event)?;
        let (shown, is_held) = (&header.shown[position], cx.get(part)?.has_pointer_capture());
        let is_on_handle = part == shown.handle;

        if let Some(PointerDown(press)) = event.downcast_ref().filter(|_| is_held) {
            let start = cx.get(header.element)?.to_local(press.position)[0];
            header.gesture = Some(Gesture { start, width: shown.width, is_moving: false });
        } else if let (Some(PointerDrag(motion)), Some(gesture)) = (event.downcast_ref(), &mut header.gesture)
            && is_held
        {
            cx.stop_propagation();
            let pointer = cx.get(header.element)?.to_local(motion.position)[0];
            gesture.is_moving |=
                !is_on_handle && header.is_reorderable && (pointer - gesture.start).abs() > DRAG_DISTANCE;
            let Gesture { start, width, is_moving } = *gesture;
            if is_on_handle {
                self.resize_column(cx, position, width + pointer - start)?;
            } else if is_moving {
                cx.edit(part)?.add_class(MOVING_CLASS);
                self.move_column(cx, position, pointer)?;
            }
        } else if let Some(PointerUp(release)) = event.downcast_ref()
            && is_clicked
            && !is_on_handle
            && header.gesture.is_some_and(|gesture| !gesture.is_moving)
            && header.can_sort_by(&shown.column)
        {
            let keys = header.sorting.keys_after_click(&shown.column.name, release.modifiers);
            self.set_sort_keys(cx, keys)?;
        } else if !is_held {
            cx.edit(part)?.remove_class(MOVING_CLASS);
        }
        Ok(())
    }

    fn resize_column(&mut self, ui: &mut Ui, position: usize, width: f32) -> Result {
        let Some(header) = &mut self.header else { return Ok(()) };
        // Those to its left have to stay as they are, or the handle would leave the pointer.
        for shown in header.shown[..=position].iter_mut().filter(|shown| shown.column.is_stretchable) {
            (shown.column.width, shown.column.is_stretchable) = (Length::Px(shown.width), false);
        }
        let column = &mut header.shown[position].column;
        column.width = Length::Px(column.limit(width, ui.get(self.viewport)?.layout().width));
        header.fitted_to = None;
        self.request_update(ui);
        Ok(())
    }

    /// Puts a column behind all the others whose middles are to the left of the pointer.
    fn move_column(&mut self, ui: &mut Ui, from: usize, pointer: f32) -> Result {
        let Some(header) = &mut self.header else { return Ok(()) };
        let middles = header.shown.iter().scan(0.0, |edge, shown| {
            *edge += shown.width;
            Some(*edge - shown.width / 2.0)
        });
        let to =
            middles.enumerate().filter(|(position, middle)| *position != from && *middle < pointer).count();
        if to == from {
            return Ok(());
        }
        // A tree's indents stay with their column.
        header.primary = header.shown[header.primary_column()].column.name.clone();
        // The lists change first, so that they still agree if the game has removed an element.
        move_within(&mut header.shown, from, to);
        self.rows.iter_mut().for_each(|row| move_within(&mut row.cells, from, to));
        header.fitted_to = None;
        ui.edit(header.column_container)?.insert(to, header.shown[to].element)?;
        ui.edit(header.handle_container)?.insert(to, header.shown[to].handle)?;
        for row in &self.rows {
            ui.edit(row.content)?.insert(to, row.cells[to].element)?;
        }
        self.request_update(ui);
        Ok(())
    }
}
