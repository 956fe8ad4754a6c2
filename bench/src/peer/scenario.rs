//! What changes from frame to frame. To add a scenario, add an entry to [`SCENARIOS`].

use crate::scene::{SIZE, Scene};

/// One frame's edit.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    /// No edit.
    Nothing,
    /// The subject gains a class, or loses it if it has it.
    ToggleClass(&'static str),
    /// The subject shows this text.
    Text(String),
    /// The subject's content is scrolled this far from its top.
    Scroll(f32),
    /// The viewport takes this size.
    Resize([u32; 2]),
}

/// A run of frames on a document that has just been loaded.
pub struct Scenario {
    /// Its name in the table and on the command line.
    pub name: &'static str,
    /// The element that changes: a class, and a position among the elements that have it.
    pub subject: (&'static str, usize),
    /// A change for each frame. They are made before the clock starts.
    pub changes: fn(Scene) -> Vec<Change>,
    /// The multiple of Blitz's speed that uitk aims for, in each of [`SCENES`](crate::scene::SCENES).
    pub targets: [f64; 2],
}

/// Every scenario but the cold start, which has no document to begin with.
pub const SCENARIOS: &[Scenario] = &[
    Scenario {
        name: "idle",
        subject: ("root", 0),
        changes: |_| vec![Change::Nothing; 200],
        targets: [5.0, 3000.0],
    },
    Scenario {
        name: "class",
        subject: ("card", 12),
        changes: |_| vec![Change::ToggleClass("selected"); 50],
        targets: [5.0, 2000.0],
    },
    Scenario {
        name: "text",
        subject: ("name", 12),
        changes: |_| (0..100).map(|frame| Change::Text(format!("Relic {}", 1000 + 89 * frame))).collect(),
        targets: [5.0, 25.0],
    },
    Scenario {
        name: "theme",
        subject: ("root", 0),
        changes: |_| vec![Change::ToggleClass("light"); 10],
        targets: [5.0, 10.0],
    },
    Scenario { name: "resize", subject: ("root", 0), changes: drag_corner, targets: [5.0, 13.0] },
    Scenario { name: "scroll", subject: ("row", 0), changes: scroll_down, targets: [5.0, 500.0] },
];

/// In by 350 px and out again, by sizes that never repeat. The cards wrap anew in four of the frames.
fn drag_corner(_: Scene) -> Vec<Change> {
    let (inward, outward) = ((1..=25).map(|step| step * 14), (0..25).rev().map(|step| step * 14 + 7));
    inward.chain(outward).map(|inset| Change::Resize([SIZE[0] - inset, SIZE[1] - inset / 2])).collect()
}

/// Through twenty new rows, or as many as there are.
fn scroll_down(scene: Scene) -> Vec<Change> {
    let offsets = (1..=262).map(|frame| frame as f32 * 10.0);
    offsets.take_while(|offset| *offset <= scene.scroll_range()).map(Change::Scroll).collect()
}
