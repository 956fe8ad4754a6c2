//! `uitk completions`

use clap::CommandFactory;
use clap_complete::Shell;

use crate::arguments::Arguments;
use crate::{Outcome, console};

pub fn run(shell: Shell) -> anyhow::Result<Outcome> {
    // Written straight to a pipe that has closed, it would panic.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "uitk", &mut script);
    console::result(String::from_utf8(script)?.trim_end())?;
    Ok(Outcome::Clean)
}
