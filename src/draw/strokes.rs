//! The box-drawing character for the lines that meet in one cell.

use super::{Dash, Pen};

/// A way out of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    pub(super) fn opposite(self) -> Self {
        [Self::Down, Self::Up, Self::Right, Self::Left][self as usize]
    }

    pub(super) fn arrowhead(self) -> char {
        ['▴', '▾', '◂', '▸'][self as usize]
    }
}

/// The lines that leave one cell.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Strokes {
    /// For each direction: 0 for no line, 1 for a light one, 2 for a heavy one.
    weights: [u8; 4],
    dash: Dash,
}

/// A row for each pair of weights up and down, a column for each pair left and right.
const GLYPHS: [[char; 9]; 9] = [
    [' ', '─', '━', '─', '─', '╼', '━', '╾', '━'],
    ['│', '╭', '┍', '╮', '┬', '┮', '┑', '┭', '┯'],
    ['┃', '┎', '┏', '┒', '┰', '┲', '┓', '┱', '┳'],
    ['│', '╰', '┕', '╯', '┴', '┶', '┙', '┵', '┷'],
    ['│', '├', '┝', '┤', '┼', '┾', '┥', '┽', '┿'],
    ['╽', '┟', '┢', '┧', '╁', '╆', '┪', '╅', '╈'],
    ['┃', '┖', '┗', '┚', '┸', '┺', '┛', '┹', '┻'],
    ['╿', '┞', '┡', '┦', '╀', '╄', '┩', '╃', '╇'],
    ['┃', '┠', '┣', '┨', '╂', '╊', '┫', '╉', '╋'],
];

impl Strokes {
    pub(super) fn add(&mut self, direction: Direction, pen: Pen) {
        self.weights[direction as usize] = 1 + u8::from(pen.heavy);
        self.dash = pen.dash;
    }

    pub(super) fn glyph(self) -> char {
        let [up, down, left, right] = self.weights.map(usize::from);
        match (GLYPHS[3 * up + down][3 * left + right], self.dash) {
            ('│', Dash::Dashed) => '╎',
            ('─', Dash::Dashed) => '╌',
            ('┃', Dash::Dashed) => '╏',
            ('━', Dash::Dashed) => '╍',
            ('│', Dash::Dotted) => '┊',
            ('─', Dash::Dotted) => '┈',
            (glyph, _) => glyph,
        }
    }
}
