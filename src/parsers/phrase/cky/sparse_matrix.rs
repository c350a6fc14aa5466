//! A matrix of rule probabilities, most of whose rows are zero.

use super::vectors::{LENGTH, Vector};

/// A square matrix that stores only its rows that are not all zero.
#[derive(Clone, Debug, Default)]
pub(super) struct SparseMatrix {
    row_numbers: Vec<usize>,
    rows: Vec<Vector>,
}

impl SparseMatrix {
    /// Adds to one number of the matrix.
    pub(super) fn add(&mut self, row: usize, column: usize, amount: f32) {
        let index = self.row_numbers.iter().position(|&known| known == row).unwrap_or_else(|| {
            self.row_numbers.push(row);
            self.rows.push(Vector::default());
            self.rows.len() - 1
        });
        self.rows[index][column] += amount;
    }

    /// The sum of the rows, each multiplied by its factor.
    #[inline(always)]
    pub(super) fn weighted_sum(&self, factors: &Vector) -> Vector {
        let mut sum = Vector::default();
        for (&number, row) in self.row_numbers.iter().zip(&self.rows) {
            sum.add_scaled(factors[number % LENGTH], row);
        }
        // Without this barrier, the compiler shapes the loop after the caller's code, and splits the vectors.
        std::hint::black_box(sum)
    }
}
