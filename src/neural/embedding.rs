//! A table with a learnt vector for each symbol.

use serde::{Deserialize, Serialize};

use super::{Matrix, Parameter, Quantised, Role, Trainable, WeightMatrix};
use crate::vector::add_scaled;

/// Gives each item of a batch the sum of its symbols' vectors. A symbol is the number of a row in the table.
#[derive(Serialize, Deserialize)]
pub(crate) struct Embedding<W> {
    table: W,
}

impl<W: WeightMatrix> Embedding<W> {
    /// The length of a vector.
    pub(crate) fn outputs(&self) -> usize {
        self.table.shape().1
    }

    /// A row for each item.
    pub(crate) fn forward(&self, items: impl ExactSizeIterator<Item: IntoIterator<Item = usize>>) -> Matrix {
        let mut output = Matrix::zeros(items.len(), self.outputs());
        for (row, symbols) in items.enumerate() {
            for symbol in symbols {
                self.table.add_row(symbol, output.row_mut(row));
            }
        }
        output
    }
}

impl Embedding<Parameter> {
    /// An untrained table.
    pub(crate) fn new(symbols: usize, outputs: usize, random: &mut fastrand::Rng) -> Self {
        Self { table: Parameter::new(Role::Embedding, symbols, outputs, random) }
    }

    /// Adds to the table's gradient. Symbols have no gradient of their own.
    pub(crate) fn backward(&mut self, items: impl Iterator<Item: IntoIterator<Item = usize>>, gradient: &Matrix) {
        for (row, symbols) in items.enumerate() {
            for symbol in symbols {
                add_scaled(self.table.gradient.row_mut(symbol), 1.0, gradient.row(row));
            }
        }
    }
}

impl Embedding<Quantised> {
    /// Whether the table is sound, and has a vector for each of this many symbols.
    pub(crate) fn is_valid(&self, symbols: usize) -> bool {
        self.table.is_valid(symbols, self.outputs())
    }
}

impl Trainable for Embedding<Parameter> {
    type Saved = Embedding<Quantised>;

    fn parameters(&mut self) -> Vec<&mut Parameter> {
        vec![&mut self.table]
    }

    fn quantise(&self) -> Self::Saved {
        Embedding { table: Quantised::new(&self.table) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::neural::gradient_check::check_layer;

    #[test]
    fn the_gradients_match_finite_differences() {
        let items = || [vec![0, 2], vec![], vec![2, 2, 3]].into_iter();
        check_layer(
            Embedding::new(4, 3, &mut fastrand::Rng::with_seed(1)),
            &Matrix::default(),
            |layer, _| layer.forward(items()),
            |layer, _, gradient| {
                layer.backward(items(), &gradient);
                Matrix::default()
            },
        );
    }
}
