//! What changes from frame to frame on a [`Screen`](super::screen::Screen).

use std::time::Duration;

use uitk::{Direction, ElementId, Input, Key, Panel, PointerId, Query, Result};

use super::screen::Screen;

/// The frames of a round. After a round a workload is back where it began, so rounds can follow one another.
pub const FRAMES: usize = 120;
const FRAME_TIME: Duration = Duration::from_micros(16_667);

type Edit = Box<dyn FnMut(&mut Panel, usize) -> Result>;

/// An edit for each frame.
#[derive(Clone, Copy)]
pub struct Workload {
    /// Its name in the table and for the profiler.
    pub name: &'static str,
    prepare: fn(&mut Panel) -> Result<Edit>,
}

/// A workload on its panel.
pub struct Running {
    /// The panel.
    pub panel: Panel,
    edit: Edit,
    frames_run: usize,
}

impl Workload {
    /// Readies the panel for the first frame.
    pub fn start(self, mut panel: Panel) -> Running {
        let edit = (self.prepare)(&mut panel).expect("the screen has the elements that its workloads name");
        panel.update(FRAME_TIME);
        Running { panel, edit, frames_run: 0 }
    }
}

impl Running {
    /// Makes the next edit and runs a frame. Returns whether the picture or the number of elements changed.
    pub fn frame(&mut self) -> bool {
        let elements = self.panel.element_count();
        (self.edit)(&mut self.panel, self.frames_run).expect("no workload uses a stale handle");
        self.frames_run += 1;
        self.panel.update(FRAME_TIME).needs_redraw || self.panel.element_count() != elements
    }

    /// Runs [`FRAMES`] frames, and returns how many changed something.
    pub fn round(&mut self) -> usize {
        (0..FRAMES).filter(|_| self.frame()).count()
    }
}

/// The frames that may not allocate.
pub const STEADY: [Workload; 4] = [IDLE, HOVER, WHEEL, TRANSITION];
/// The changes whose cost may not depend on the size of the screen.
pub const SMALL_CHANGES: [Workload; 8] = [HOVER, TRANSITION, ROW, TYPING, BOUND_VALUE, WHEEL, TAB, ARROW];

pub(super) const IDLE: Workload = Workload { name: "idle", prepare: |_| Ok(Box::new(|_, _| Ok(()))) };

const HOVER: Workload = Workload {
    name: "hover",
    prepare: |_| {
        Ok(Box::new(|panel, frame| {
            panel.input(Input::PointerMove(PointerId::Mouse, [100.0, 100.0 + (frame % 6) as f32 * 131.0]));
            Ok(())
        }))
    },
};

/// Slowly enough to stay inside the smallest screen, which scrolls by two rows of cards.
const WHEEL: Workload = Workload {
    name: "wheel",
    prepare: |panel| {
        panel.input(Input::PointerMove(PointerId::Mouse, [500.0, 500.0]));
        Ok(Box::new(|panel, frame| {
            panel.input(Input::Wheel([0.0, if is_outward(frame) { 0.06 } else { -0.06 }]));
            Ok(())
        }))
    },
};

const TRANSITION: Workload = Workload {
    name: "transition",
    prepare: |panel| {
        let item = items(panel)?[12];
        panel.edit(item)?.add_class("fades");
        Ok(Box::new(move |panel, frame| {
            panel.edit(item).map(|mut item| _ = item.set_class("lit", is_outward(frame)))
        }))
    },
};

/// At the end of the list, where it moves nothing else.
const ROW: Workload = Workload {
    name: "row",
    prepare: |panel| {
        let (list, mut added) = (panel.find("list")?, None);
        Ok(Box::new(move |panel, _| {
            match added.take() {
                Some(row) => panel.remove(row)?,
                None => {
                    added = Some(panel.edit(list)?.add_new("Label")?.add_class("line").set_text("New").id())
                }
            }
            Ok(())
        }))
    },
};

const TYPING: Workload = Workload {
    name: "typing",
    prepare: |panel| {
        let field = panel.find("field")?;
        panel.focus(field)?;
        Ok(Box::new(|panel, frame| {
            let letter = ["t", "y", "p", "e", "d", " "][frame % 6];
            panel.input(if is_outward(frame) {
                Input::Text(letter.into())
            } else {
                Input::KeyDown(Key::Backspace)
            });
            Ok(())
        }))
    },
};

const BOUND_VALUE: Workload = Workload {
    name: "bound-value",
    prepare: |panel| {
        let root = panel.root();
        Ok(Box::new(move |panel, frame| panel.set_data_at(root, "gold", &(frame + 1))))
    },
};

const TAB: Workload =
    Workload { name: "tab", prepare: |panel| navigate(panel, [Direction::Next, Direction::Previous]) };
const ARROW: Workload =
    Workload { name: "arrow", prepare: |panel| navigate(panel, [Direction::Down, Direction::Up]) };

/// Moves focus four items on and back again.
fn navigate(panel: &mut Panel, directions: [Direction; 2]) -> Result<Edit> {
    let items = items(panel)?;
    for &item in &items {
        panel.edit(item)?.focusing().is_focusable = true;
    }
    panel.focus(items[1])?;
    Ok(Box::new(move |panel, frame| {
        panel.input(Input::Navigate(directions[frame / 4 % 2]));
        Ok(())
    }))
}

fn items(panel: &Panel) -> Result<Vec<ElementId>> {
    Ok(panel.get(panel.find("list")?)?.content_container().children().map(|item| item.id()).collect())
}

/// Whether a frame is in the first half of its round.
fn is_outward(frame: usize) -> bool {
    frame % FRAMES < FRAMES / 2
}

/// A screen on which much changes in every frame.
pub struct Busy {
    /// What the table says of it.
    pub description: &'static str,
    /// What changes.
    pub workload: Workload,
    /// On what.
    pub screen: fn() -> Screen,
    /// The milliseconds that a frame may take.
    pub limit: f64,
}

/// Every such screen.
pub const BUSY: [Busy; 3] = [
    Busy {
        description: "1,000 elements in transition: transform, colour and fill",
        workload: Workload {
            name: "transitions",
            prepare: |panel| {
                let tiles = panel.find("tiles")?;
                Ok(Box::new(move |panel, frame| {
                    panel.edit(tiles).map(|mut tiles| _ = tiles.set_class("on", is_outward(frame)))
                }))
            },
        },
        screen: || tiles(&format!(".tile {{ transition: all 1s }} .on > .tile {{ {ANIMATED} }}")),
        limit: 0.5,
    },
    Busy {
        description: "The same by keyframes",
        workload: Workload { name: "keyframes", ..IDLE },
        screen: || {
            let keyframes = format!("@keyframes pulse {{ to {{ {ANIMATED} }} }}");
            tiles(&format!("{keyframes} .tile {{ animation: pulse 1s infinite alternate }}"))
        },
        limit: 0.5,
    },
    Busy {
        description: "200 labels with new texts",
        workload: Workload {
            name: "labels",
            prepare: |panel| {
                let labels: Vec<_> = panel.query(Query::Class("stat")).collect();
                Ok(Box::new(move |panel, frame| {
                    for (index, &label) in labels.iter().enumerate() {
                        panel.edit(label)?.set_text(format!("Damage {}", frame * 211 + index * 7));
                    }
                    Ok(())
                }))
            },
        },
        screen: || {
            let column = format!("<VisualElement>{}</VisualElement>", r#"<Label class="stat"/>"#.repeat(25));
            let columns = column.repeat(8);
            Screen::from_text(
                &format!(r#"<VisualElement style="flex-direction: row">{columns}</VisualElement>"#),
                "",
            )
        },
        limit: 2.0,
    },
];

const ANIMATED: &str = "translate: 6px 3px; rotate: 40deg; background-color: red; image-fill-amount: 0.1";

fn tiles(motion: &str) -> Screen {
    let tiles = r#"<VisualElement class="tile"/>"#.repeat(1000);
    let sheet = "#tiles { flex-direction: row; flex-wrap: wrap }
        .tile { width: 32px; height: 32px; margin: 4px; background-color: blue;
                background-image: url(\"tile.png\"); image-type: filled }";
    Screen::from_text(
        &format!(r#"<VisualElement name="tiles">{tiles}</VisualElement>"#),
        &format!("{sheet} {motion}"),
    )
}
