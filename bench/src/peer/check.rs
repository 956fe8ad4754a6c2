//! Proof that both engines do the same work: they build the same scene, and each change takes effect.

use anyhow::{Context, Result, ensure};

use crate::peer::engine::{Appearance, Engine};
use crate::peer::scenario::{Change, Scenario};
use crate::scene::{CARD_PARTS, CARD_SIZE, SIZE, Scene, VISIBLE_CARDS};

/// uitk rounds a text's size up and snaps boxes to pixels, while Blitz reports fractions.
const TOLERANCE_INSIDE_CARDS: f32 = 1.0;

/// The scene's elements, by class.
#[derive(PartialEq)]
struct Snapshot(Vec<(&'static str, Vec<Appearance>)>);

impl Snapshot {
    fn of(engine: &impl Engine) -> Self {
        let read = |class| engine.with_class(class).into_iter().map(|one| engine.appearance(one)).collect();
        Self(CARD_PARTS.into_iter().chain(["root", "title"]).map(|class| (class, read(class))).collect())
    }

    fn cards(&self) -> &[Appearance] {
        &self.0[0].1
    }

    fn agrees_with(&self, other: &Self) -> Result<()> {
        for ((class, ours), (_, theirs)) in self.0.iter().zip(&other.0) {
            ensure!(ours.len() == theirs.len(), "there are {} and {} of .{class}", ours.len(), theirs.len());
            let tolerance = if *class == "card" { 0.0 } else { TOLERANCE_INSIDE_CARDS };
            for (position, (a, b)) in ours.iter().zip(theirs).enumerate() {
                let is_in_place = a.rect.iter().zip(b.rect).all(|(a, b)| (a - b).abs() <= tolerance);
                ensure!(
                    is_in_place && (a.background, &a.text) == (b.background, &b.text),
                    "the engines disagree on .{class} number {position}:\n{a:?}\n{b:?}"
                );
            }
        }
        Ok(())
    }
}

/// Checks that two first frames agree, and show the scene as it is specified.
pub fn first_frames(scene: Scene, ours: &impl Engine, theirs: &impl Engine) -> Result<()> {
    let snapshot = Snapshot::of(ours);
    snapshot.agrees_with(&Snapshot::of(theirs))?;

    let cards = snapshot.cards();
    ensure!(cards.len() == scene.cards, "there are {} cards, not {}", cards.len(), scene.cards);
    for card in cards {
        ensure!(card.rect[2..] == CARD_SIZE, "a card's size is {:?}, not {CARD_SIZE:?}", &card.rect[2..]);
    }
    let visible = cards.iter().filter(|card| card.rect[1] < SIZE[1] as f32).count();
    ensure!(visible == VISIBLE_CARDS, "{visible} cards are visible, not {VISIBLE_CARDS}");
    Ok(())
}

/// Plays a scenario on both engines, and checks every frame.
pub fn scenario<A: Engine, B: Engine>(
    scenario: &Scenario,
    changes: &[Change],
    ours: &A::Input,
    theirs: &B::Input,
) -> Result<()> {
    let (mut ours, mut theirs) = (Watched::<A>::start(ours, scenario), Watched::<B>::start(theirs, scenario));
    for (frame, change) in changes.iter().enumerate() {
        ours.frame(change)
            .and_then(|()| theirs.frame(change))
            .and_then(|()| ours.snapshot.agrees_with(&theirs.snapshot))
            .with_context(|| format!("in frame {frame} of {}, after {change:?}", scenario.name))?;
    }
    Ok(())
}

struct Watched<E: Engine> {
    engine: E,
    subject: E::Element,
    snapshot: Snapshot,
}

impl<E: Engine> Watched<E> {
    fn start(input: &E::Input, scenario: &Scenario) -> Self {
        let (engine, subject) = E::start(input, scenario);
        Self { snapshot: Snapshot::of(&engine), engine, subject }
    }

    fn frame(&mut self, change: &Change) -> Result<()> {
        let drawing = self.engine.drawing();
        self.engine.frame(self.subject, change);
        let snapshot = std::mem::replace(&mut self.snapshot, Snapshot::of(&self.engine));

        let is_idle = *change == Change::Nothing;
        let fault = if is_idle { "changed" } else { "did not change" };
        ensure!((snapshot == self.snapshot) == is_idle, "the elements of {} {fault}", E::NAME);
        ensure!((drawing == self.engine.drawing()) == is_idle, "the draw data of {} {fault}", E::NAME);
        Ok(())
    }
}
