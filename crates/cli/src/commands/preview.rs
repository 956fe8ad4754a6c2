//! `uitk preview`

use uitk::window::{Next, Window};

use crate::Outcome;
use crate::arguments::Show;
use crate::stage::{Stage, report};

pub fn run(arguments: &Show) -> anyhow::Result<Outcome> {
    let mut stage = Stage::set_up_live(arguments)?;
    let mut window = Window::new(format!("{} - uitk", stage.library.document));
    window.background = arguments.background.unwrap_or(window.background);

    stage.panel.set_inspector(uitk::Inspector::docked());

    let mut reported = stage.panel.problems().len();
    window.run(&mut stage.panel, &mut (), |panel, ()| {
        report(&panel.problems()[reported..]);
        reported = panel.problems().len();
        Next::Wait
    })?;
    Ok(stage.outcome())
}
