//! Applying what a document changed about an element's bindings and other data objects.

use uitk_asset::{DataObject, VisualTreeAsset};

use super::defaults::Defaults;
use super::element::missing_from;
use super::plan::Written;
use crate::{ElementId, Object, Ui};

/// The objects that are meant for an element's control.
pub(super) fn control_objects(written: Written<'_>) -> impl Iterator<Item = Object<'_>> {
    written.objects().filter(|object| object.is_outermost() && object.type_name() != "Bindings")
}

impl Ui {
    pub(super) fn update_objects(
        &mut self,
        element: ElementId,
        [old, new]: [Written; 2],
        defaults: &mut Defaults,
    ) {
        for object in missing_from(old.objects(), || new.objects()) {
            if let Some(attribute) = self.withdraw_binding(element, object) {
                self.restore_attribute(element, new, &attribute, defaults);
            }
        }
        for object in missing_from(new.objects(), || old.objects()) {
            let outcome = self.declare_binding(element, object);
            self.report_failure(element, outcome);
        }

        // Any other control has been made anew, with its objects.
        if new.position == 0
            || control_objects(old).eq(control_objects(new))
            || !defaults.of(self, new).element_type.has_defaults()
        {
            return;
        }
        let kinds = || control_objects(new).map(Object::type_name);
        for kind in missing_from(control_objects(old).map(Object::type_name), kinds) {
            let (texts, objects) = (vec![kind.into()], vec![DataObject::default()]);
            self.add_object(
                element,
                Object::new(&VisualTreeAsset { texts, objects, ..Default::default() }, 0),
            );
        }
        for object in missing_from(control_objects(new), || control_objects(old)) {
            self.add_object(element, object);
        }
    }
}
