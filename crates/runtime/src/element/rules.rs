//! Asking why an element looks as it does.

use uitk_style::MatchedRule;

use crate::Element;

impl Element<'_> {
    /// The declarations that apply to it, with where each is written and whether it lost: the keyframes of its
    /// animations, the values set from code, the `style` attribute, and the rules from the highest rank down. After
    /// these comes what each ancestor hands down. A running transition or animation shows other values than the
    /// winners give.
    ///
    /// ```
    /// # let panel = uitk::Harness::new(uitk::Panel::new(uitk::Bundle::default()));
    /// # let element = panel.get(panel.root())?;
    /// for rule in element.matched_rules() {
    ///     for lost in rule.declarations.iter().filter(|declared| declared.has_lost) {
    ///         println!("{}: {} in {:?} has no effect", lost.name, lost.value, rule.origin);
    ///     }
    /// }
    /// # Ok::<(), uitk::Error>(())
    /// ```
    pub fn matched_rules(self) -> impl Iterator<Item = MatchedRule> {
        self.ui.style.explain(self.node.index(), self.ui.hierarchy())
    }
}
