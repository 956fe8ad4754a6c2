//! Follows references from the inputs to every file that the bundle needs.

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Panels, Progress, Role, Run};
use crate::diagnostic::{Code, Finding, Severity};
use crate::files::FileKind;
use crate::unity;
use crate::workspace::{Content, File, Unit};

impl Run<'_> {
    pub(super) fn collect(&mut self, panels: &mut Panels, progress: &mut dyn FnMut(Progress)) {
        let inputs = self.discovery.inputs.iter();
        let inputs = inputs.filter(|(file, role)| *role != Role::Included || !self.is_foreign_asset(file));
        let mut pending: VecDeque<_> = inputs.map(|(file, role)| (file.clone(), Some(*role))).collect();
        pending.extend(panels.under(self.workspace, self.discovery).into_iter().map(|file| (file, None)));
        let mut seen = FxHashSet::default();
        pending.retain(|(file, _)| seen.insert(file.clone()));

        while let Some((file, role)) = pending.pop_front() {
            progress(Progress { file: &file.path, done: seen.len() - pending.len() - 1, total: seen.len() });
            let unit = self.workspace.unit(&file);
            if !self.take(&unit, role) {
                continue;
            }
            let mut needs = unit.needs.clone();
            if let Content::Document(_) = &unit.content {
                let (plan, findings) = panels.plan(self.workspace, self.discovery, &file);
                needs.extend(plan.needs.iter().cloned());
                self.diagnostics
                    .extend(findings.into_iter().map(|diagnostic| (Some(file.project), diagnostic)));
                self.plans.insert(unit.name.to_string(), plan);
            }
            pending
                .extend(needs.into_iter().filter(|file| seen.insert(file.clone())).map(|file| (file, None)));
        }
    }

    /// Most `.asset` files are meshes and game data, which are not worth reading whole.
    fn is_foreign_asset(&self, file: &File) -> bool {
        FileKind::of(&file.path) == Some(FileKind::UnityAsset)
            && !unity::is_font_asset(&self.workspace.files, &file.path)
    }

    /// Adds a unit to the bundle if it is of any use.
    fn take(&mut self, unit: &Arc<Unit>, role: Option<Role>) -> bool {
        let fault = match (&unit.content, role) {
            (Content::Unusable(_) | Content::Other, None) => return false,
            (Content::Unusable(finding), Some(_)) => Some(finding.clone()),
            (Content::Other, Some(_)) => {
                Some(Finding::new(Code::UnusableAsset, "this is neither a FontAsset nor PanelSettings"))
            }
            _ => self.units.get(unit.name.as_str()).map(|other| {
                let other = self.workspace.files.show(&other.file.path);
                let message = format!(
                    "this file and `{other}` would both be named `{}`; this one is left out",
                    unit.name
                );
                Finding::new(Code::NameClash, message).advice("rename one of them")
            }),
        };
        if fault.is_some() {
            let is_named = role == Some(Role::Named);
            self.report(
                unit,
                fault.map(|fault| if is_named { fault.severity(Severity::Error) } else { fault }),
            );
            return false;
        }
        self.diagnostics
            .extend(unit.diagnostics.iter().map(|diagnostic| (Some(unit.file.project), diagnostic.clone())));
        self.units.insert(unit.name.to_string(), unit.clone());
        true
    }
}
