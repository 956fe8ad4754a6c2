//! `uitk check`

use serde_json::json;
use uitk_importer::{Importer, Options, Severity};

use crate::arguments::{Check, Format};
use crate::console::counted;
use crate::{Outcome, console};

pub fn run(arguments: &Check) -> anyhow::Result<Outcome> {
    let options = Options { check_only: true, ..arguments.sources.options() };
    let import = console::import_with_progress(Importer::new(&arguments.paths, options));
    let count =
        |severity| import.diagnostics.iter().filter(|diagnostic| diagnostic.severity == severity).count();
    let (errors, warnings) = (count(Severity::Error), count(Severity::Warning));
    match arguments.format {
        Format::Json => console::result(format_args!("{:#}", json!({ "diagnostics": import.diagnostics })))?,
        Format::Text => {
            console::diagnostics(&import.diagnostics);
            let files = counted(import.inputs.len(), "file");
            console::status(format_args!(
                "checked {files}: {}, {}",
                counted(errors, "error"),
                counted(warnings, "warning")
            ));
        }
    }
    Ok(Outcome::errors_if(errors > 0 || arguments.deny_warnings && warnings > 0))
}
