//! What has been read or drawn so far.

use super::expr::{Expr, Span};
use super::{Comparison, Description, Id};

pub struct Values {
    /// The latest of each variable.
    pub latest: Vec<i128>,
    /// For each loop that is running: the turns that are done, and how many there are in all.
    pub turns: Vec<Option<(usize, usize)>>,
    /// For the variables that a rule looks back at, by turn.
    numbers: Vec<Vec<i128>>,
    texts: Vec<Vec<Vec<u8>>>,
}

/// A single letter is its code, so that it equals one that is picked from a string.
pub fn fingerprint(parts: impl IntoIterator<Item: Into<i128>>) -> i128 {
    const MIXER: i128 = 0x2D35_8DCC_AA6C_78A5_8BB8_4B93_962E_ACC9;
    // The rotation keeps long strings with a pattern from cancelling out.
    let mix = |all: i128| all.wrapping_mul(MIXER).rotate_left(61).wrapping_mul(MIXER);
    parts.into_iter().fold(0, |all, part| mix(all).wrapping_add(part.into()))
}

impl Values {
    pub fn new(description: &Description) -> Values {
        let count = description.variables.len();
        Values {
            latest: vec![0; count],
            turns: vec![None; description.loops.len()],
            numbers: vec![Vec::new(); count],
            texts: vec![Vec::new(); count],
        }
    }

    /// Of the innermost loop around a variable. Outside any loop there is one turn.
    pub fn turn_of(&self, description: &Description, id: Id) -> (usize, usize) {
        description.variables[id].within.and_then(|at| self.turns[at]).unwrap_or((0, 1))
    }

    /// Keeps the latest value, with its text if it is a string.
    pub fn keep(&mut self, description: &Description, id: Id, text: &[u8]) {
        let turn = self.turn_of(description, id).0;
        self.numbers[id].resize(turn, 0);
        self.numbers[id].push(self.latest[id]);
        if description.variables[id].is_text() {
            self.texts[id].resize(turn, Vec::new());
            self.texts[id].push(text.into());
        }
    }

    pub fn start_loop(&mut self, description: &Description, at: usize) {
        for id in description.loops[at].first_variable..self.latest.len() {
            if description.variables[id].within == Some(at) {
                self.numbers[id].clear();
                self.texts[id].clear();
            }
        }
    }

    /// `None` for an item that is not there, and for a division by zero.
    #[inline]
    pub fn get(&self, expr: &Expr) -> Option<i128> {
        match expr {
            Expr::Number(number) => Some(*number),
            Expr::Value(id) => Some(self.latest[*id]),
            _ => self.work_out(expr),
        }
    }

    fn work_out(&self, expr: &Expr) -> Option<i128> {
        let index = |index: &Expr| usize::try_from(self.get(index)?).ok()?.checked_sub(1);
        match expr {
            Expr::Binary(operator, a, b) => operator.apply(self.get(a)?, self.get(b)?),
            Expr::Item { of, row, letter } => {
                let last = self.numbers[*of].len().checked_sub(1);
                let row = row.as_deref().map_or(last, index)?;
                match letter {
                    Some(letter) => Some((*self.texts[*of].get(row)?.get(index(letter)?)?).into()),
                    None => self.numbers[*of].get(row).copied(),
                }
            }
            simple => self.get(simple),
        }
    }

    #[inline]
    pub fn meets(&self, comparison: &Comparison) -> bool {
        match (self.get(&comparison.left), self.get(&comparison.right)) {
            (Some(left), Some(right)) => comparison.is_possible(Span::of(left), Span::of(right)),
            _ => false,
        }
    }

    pub fn fingerprint_of(&self, members: &[Id]) -> i128 {
        fingerprint(members.iter().map(|&id| self.latest[id]))
    }
}
