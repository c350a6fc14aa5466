//! The shades that make a large score matrix a heat map.

use crate::draw::Role;
use crate::tui::widgets::StyledText;

/// The shades from the lowest scores to the highest. They can be told apart without colour.
const SHADES: [&str; 4] = ["░", "▒", "▓", "█"];

/// The logarithm of a probability of about 0.1%.
pub(crate) const LOG_OF_NEGLIGIBLE: f32 = -7.0;

/// The shade for one of the network's scores. Most arcs have a negligible probability, and those get none.
pub(crate) fn shade_of_log_probability(score: f32) -> &'static str {
    if score < LOG_OF_NEGLIGIBLE { " " } else { ShadeScale { lowest: LOG_OF_NEGLIGIBLE, highest: 0.0 }.shade(score) }
}

/// A range of scores, which gives each score its shade.
#[derive(Clone, Copy)]
pub(crate) struct ShadeScale {
    pub(crate) lowest: f32,
    pub(crate) highest: f32,
}

impl ShadeScale {
    /// The range of some scores.
    pub(crate) fn of(scores: impl Iterator<Item = f32>) -> Self {
        let mut scale = Self { lowest: f32::MAX, highest: f32::MIN };
        for score in scores {
            scale.lowest = scale.lowest.min(score);
            scale.highest = scale.highest.max(score);
        }
        if scale.lowest > scale.highest { Self { lowest: 0.0, highest: 0.0 } } else { scale }
    }

    pub(crate) fn shade(self, score: f32) -> &'static str {
        let Self { lowest, highest } = self;
        let share = if highest > lowest { (score - lowest) / (highest - lowest) } else { 1.0 };
        let level = (share * SHADES.len() as f32) as usize;
        SHADES[level.min(SHADES.len() - 1)]
    }

    /// Says what the shades mean.
    pub(crate) fn legend() -> StyledText {
        StyledText::of("low ", Role::Muted).then(SHADES.concat(), Role::Accent).muted(" high")
    }
}
