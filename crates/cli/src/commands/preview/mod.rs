//! `uitk preview`

mod followed;
mod subject;

use anyhow::Result;
use uitk::window::{Next, Window};
use uitk::{Bundle, Inspector};

use crate::Outcome;
use crate::arguments::Show;
use crate::stage::empty_panel;
use subject::Subject;

pub fn run(show: &Show) -> Result<Outcome> {
    let mut panel = empty_panel(show, Bundle::default())?;
    let mut subject = Subject::new(show, &mut panel)?;
    panel.set_inspector(Inspector::docked());

    let mut window = Window::new(format!("{} - uitk", show.path.display()));
    window.background = show.background.unwrap_or(window.background);
    // The subject prints them, without those that the import has reported.
    window.prints_problems = false;
    window.run(&mut panel, &mut (), |panel, ()| {
        subject.catch_up(panel);
        Next::Wait
    })?;
    Ok(subject.outcome())
}

#[cfg(test)]
mod tests;
