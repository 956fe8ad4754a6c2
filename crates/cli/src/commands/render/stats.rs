//! What `--stats` prints.

use serde_json::{Value, json};
use uitk::asset::StyleSheet;
use uitk::render::gpu::Submission;
use uitk::{Problem, Theme};
use uitk_importer::Code;

use crate::commands::inspect::number;
use crate::stage::Stage;

pub fn stats(stage: &Stage, submission: Option<Submission>) -> Value {
    let (counters, setup) = (stage.last_frame.counters, stage.library.setup());
    let elements = stage.panel.get(stage.root).map_or(0, |root| root.subtree().count() - 1);
    let theme = match &stage.panel.settings().theme {
        Theme::BuiltIn => Some(StyleSheet::DEFAULT_THEME),
        Theme::Sheet(name) => Some(name.as_str()),
        Theme::None => None,
    };
    json!({
        "backend": if submission.is_some() { "gpu" } else { "cpu" },
        "elements": elements,
        "style_cache_hits": counters.style_cache_hits,
        "style_cache_misses": counters.style_cache_misses,
        "layout_passes": counters.layout_passes,
        "draw_calls": submission.unwrap_or_default().draw_calls,
        "bytes_uploaded": submission.unwrap_or_default().bytes_uploaded,
        "root": stage.library.root.as_ref().map(|root| root.to_string_lossy()),
        "dialect": setup.dialect.to_string(),
        "panel": setup.panel,
        "theme": theme,
        "scale": number(stage.panel.scale()),
        "substitutions": substitutions(stage),
    })
}

/// All that makes the picture a partial one.
fn substitutions(stage: &Stage) -> Vec<Value> {
    use Code::*;
    let at_import = stage.library.diagnostics.iter().filter(|diagnostic| {
        let codes = [
            MissingAsset,
            MissingPackage,
            MissingSheet,
            MissingTemplate,
            OutsideProject,
            InvalidMeta,
            LfsPointer,
            UnusableAsset,
            UnsupportedSvg,
        ];
        codes.contains(&diagnostic.code)
    });
    let at_import = at_import.map(|diagnostic| (diagnostic.code.name(), diagnostic.message.clone()));
    let at_run_time = stage.problems().map(|problem| (kind_of(problem), problem.to_string()));
    at_import.chain(at_run_time).map(|(kind, message)| json!({ "kind": kind, "message": message })).collect()
}

fn kind_of(problem: &Problem) -> &'static str {
    match problem {
        Problem::UnknownElement(_) => "unknown-element",
        Problem::MissingSheet(_) => "missing-sheet",
        Problem::Image(_) => "missing-image",
        Problem::Font(_) => "missing-font",
        Problem::MissingGlyph(_) => "missing-glyph",
        Problem::Binding { .. } => "binding",
        _ => "other",
    }
}
