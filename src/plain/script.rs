//! Collects sentences, in the form in which they are sent.

use super::speech::{spell_positions, spoken};
use crate::{app::scene::Scene, stage::labels::PegLabels, text::safe::printable};

/// Each entry is said whole or not at all, and may have several lines.
pub struct Script<'a> {
    /// None where there is no tower, so that no word is taken for a position.
    pegs: Option<PegLabels<'a>>,
    pub entries: Vec<String>,
}

impl<'a> Script<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        Self {
            pegs: scene.has_board().then(|| PegLabels::new(scene.names())),
            entries: Vec::new(),
        }
    }

    /// Prose, whose symbols become words.
    pub fn say(&mut self, text: impl AsRef<str>) {
        let text = spoken(text.as_ref().trim());
        match &self.pegs {
            Some(pegs) => self.quote(spell_positions(&text, pegs)),
            None => self.quote(text),
        }
    }

    /// Code, or a program's output, as it is.
    pub fn quote(&mut self, text: impl AsRef<str>) {
        let lines: Vec<_> = text.as_ref().lines().map(printable).collect();
        if !lines.is_empty() {
            self.entries.push(lines.join("\n"));
        }
    }
}
