//! Every property that the table calls smooth does move through values in between.

use std::time::Duration;

use uitk::Property;
use uitk::asset::{Animation, Dialect};

use crate::support::*;

/// A start, an end, and what is half way, for each type of value.
const SAMPLES: [[&str; 3]; 7] = [
    ["2px 2px #202020", "6px 6px #606060", "4px 4px #404040"],
    ["2px 2px", "6px 6px", "4px 4px"],
    ["2px", "6px", "4px"],
    ["2", "6", "4"],
    ["#202020", "#606060", "#404040"],
    ["20deg", "60deg", "40deg"],
    ["blur(2px)", "blur(6px)", "blur(4px)"],
];

#[test]
fn every_smooth_property_is_half_way_at_half_time() {
    for property in Property::ALL.iter().filter(|property| property.animation() == Animation::Smooth) {
        let name = property.name();
        let is_taken = |[from, ..]: &[&str; 3]| {
            uitk_importer::parse_declarations(&format!("{name}: {from}"), Dialect::Extended).1.is_empty()
        };
        let [from, to, half] = SAMPLES.into_iter().find(is_taken).expect(name);
        let sheet = format!(
            "#box {{ {name}: {from}; transition: {name} 1s linear }} #box.on {{ {name}: {to} }} #half {{ {name}: {half} }}"
        );
        let mut panel = panel(r#"<Label name="box"/><Label name="half"/>"#, &sheet);
        edit(&mut panel, "box").add_class("on");
        frame(&mut panel);
        panel.update(Duration::from_millis(500));
        assert_eq!(value(&panel, "box", name), value(&panel, "half", name), "{name}");
    }
}
