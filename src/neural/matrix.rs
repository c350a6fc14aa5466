//! A matrix of floats, and its products.

use std::ops::{AddAssign, Range};

use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions};
use serde::{Deserialize, Serialize};

use super::WeightMatrix;
use crate::vector::add_scaled;

/// A matrix as the library for products reads it. Transposing one copies nothing.
pub(super) type View<'a, T = f32> = rten_tensor::Matrix<'a, T>;

/// A matrix that is stored row by row. Between layers, it has a row for each item of a batch.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Matrix {
    rows: usize,
    columns: usize,
    values: Vec<f32>,
}

impl Matrix {
    /// A matrix of zeros.
    pub(crate) fn zeros(rows: usize, columns: usize) -> Self {
        Self { rows, columns, values: vec![0.0; rows * columns] }
    }

    /// A matrix of zeros with the same shape.
    pub(crate) fn zeros_like(&self) -> Self {
        Self::zeros(self.rows, self.columns)
    }

    /// A matrix in which every row is `row`.
    pub(crate) fn repeat(row: &[f32], rows: usize) -> Self {
        Self { rows, columns: row.len(), values: row.repeat(rows) }
    }

    /// A matrix of the rows that lie end to end in `values`.
    pub(super) fn from_values(values: Vec<f32>, columns: usize) -> Self {
        Self { rows: values.len() / columns, columns, values }
    }

    /// The rows as the input of layers with the weights `W`.
    pub(crate) fn as_input<W: WeightMatrix>(&self) -> W::Input<'_> {
        W::input(&self.values, self.columns)
    }

    /// The rows of several matrices, joined side by side.
    pub(crate) fn side_by_side(parts: &[&Self]) -> Self {
        let rows = parts.first().map_or(0, |part| part.rows);
        let columns = parts.iter().map(|part| part.columns).sum();
        let mut values = Vec::with_capacity(rows * columns);
        for row in 0..rows {
            for part in parts {
                values.extend_from_slice(part.row(row));
            }
        }
        Self { rows, columns, values }
    }

    /// The number of rows.
    pub(crate) fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub(crate) fn columns(&self) -> usize {
        self.columns
    }

    /// All the values, row after row.
    pub(crate) fn values(&self) -> &[f32] {
        &self.values
    }

    /// All the values, to be changed.
    pub(crate) fn values_mut(&mut self) -> &mut [f32] {
        &mut self.values
    }

    /// One row.
    #[inline]
    pub(crate) fn row(&self, row: usize) -> &[f32] {
        self.row_range(row..row + 1)
    }

    /// One row, to be changed.
    #[inline]
    pub(crate) fn row_mut(&mut self, row: usize) -> &mut [f32] {
        self.row_range_mut(row..row + 1)
    }

    /// The values of some neighbouring rows.
    #[inline]
    pub(crate) fn row_range(&self, rows: Range<usize>) -> &[f32] {
        &self.values[rows.start * self.columns..rows.end * self.columns]
    }

    /// The values of some neighbouring rows, to be changed.
    #[inline]
    pub(crate) fn row_range_mut(&mut self, rows: Range<usize>) -> &mut [f32] {
        &mut self.values[rows.start * self.columns..rows.end * self.columns]
    }

    /// The columns before a given one, and the rest. This undoes [`Self::side_by_side`].
    pub(crate) fn split_columns(&self, column: usize) -> (Self, Self) {
        (self.column_range(0..column), self.column_range(column..self.columns))
    }

    fn column_range(&self, columns: Range<usize>) -> Self {
        let mut values = Vec::with_capacity(self.rows * columns.len());
        for row in 0..self.rows {
            values.extend_from_slice(&self.row(row)[columns.clone()]);
        }
        Self { rows: self.rows, columns: columns.len(), values }
    }

    /// A copy of some rows, in the given order.
    pub(crate) fn gather(&self, rows: &[usize]) -> Self {
        let mut values = Vec::with_capacity(rows.len() * self.columns);
        for &row in rows {
            values.extend_from_slice(self.row(row));
        }
        Self { rows: rows.len(), columns: self.columns, values }
    }

    /// Drops rows from the end, or adds rows of zeros.
    pub(crate) fn resize_rows(&mut self, rows: usize) {
        self.rows = rows;
        self.values.reserve_exact((rows * self.columns).saturating_sub(self.values.len()));
        self.values.resize(rows * self.columns, 0.0);
    }

    /// Multiplies every value by `factor`.
    pub(crate) fn scale(&mut self, factor: f32) {
        for value in &mut self.values {
            *value *= factor;
        }
    }

    pub(super) fn view(&self) -> View<'_> {
        View::from_data([self.rows, self.columns], self.values.as_slice())
    }

    /// Adds the matrix product of `left` and `right`.
    pub(super) fn add_product(&mut self, left: View<'_>, right: View<'_>) {
        add_product(&mut self.values, left, GemmInputB::Unpacked(right));
    }
}

impl AddAssign<&Self> for Matrix {
    fn add_assign(&mut self, other: &Self) {
        add_scaled(&mut self.values, 1.0, &other.values);
    }
}

/// Adds a matrix product to `sum`. The result does not depend on the number of threads.
pub(super) fn add_product(sum: &mut [f32], left: View<'_>, right: GemmInputB<'_, f32>) {
    let options = GemmOptions { beta: 1.0, ..GemmOptions::default() };
    let result = GemmExecutor::<f32>::new().gemm(sum, GemmInputA::Unpacked(left), right, options);
    debug_assert!(result.is_ok(), "the shapes of a product must fit: {result:?}");
}
