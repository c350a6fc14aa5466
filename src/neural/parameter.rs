//! A matrix of weights while it is being trained.

use std::sync::OnceLock;

use rten_gemm::{GemmExecutor, GemmInputB, PackedBMatrix};
use serde::{Deserialize, Serialize};

use super::matrix::{View, add_product};
use super::{Matrix, WeightMatrix};
use crate::vector::add_scaled;

/// What a matrix of weights is for. That decides how it starts, how it is updated, and how it is rounded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Role {
    /// A table with a vector for each symbol.
    Embedding,
    /// The weights between two layers of hidden units.
    Hidden,
    /// The weights that give scores. They start at zero, so that all classes start out equally likely.
    Output,
    /// One row that is added to a product.
    Bias,
}

/// Weights with their gradient, and with the optimiser's running averages.
#[derive(Serialize, Deserialize)]
pub(crate) struct Parameter {
    pub(super) role: Role,
    weights: Matrix,
    pub(super) gradient: Matrix,
    /// The running average of the gradient.
    pub(super) momentum: Matrix,
    /// The running average of the squared gradient.
    pub(super) variance: Matrix,
    /// The weights in the layout that products need. They are prepared once after each update.
    #[serde(skip)]
    packed_for_forward: OnceLock<PackedBMatrix<f32>>,
    #[serde(skip)]
    packed_for_backward: OnceLock<PackedBMatrix<f32>>,
}

impl Parameter {
    /// Weights with the starting values that suit their role.
    pub(crate) fn new(role: Role, rows: usize, columns: usize, random: &mut fastrand::Rng) -> Self {
        let limit = match role {
            Role::Embedding => 0.2,
            Role::Hidden => (2.0 / columns as f32).sqrt(),
            Role::Output | Role::Bias => 0.0,
        };
        let zeros = Matrix::zeros(rows, columns);
        let mut weights = zeros.clone();
        weights.values_mut().fill_with(|| limit * (2.0 * random.f32() - 1.0));
        Self {
            role,
            weights,
            gradient: zeros.clone(),
            momentum: zeros.clone(),
            variance: zeros,
            packed_for_forward: OnceLock::new(),
            packed_for_backward: OnceLock::new(),
        }
    }

    pub(super) fn weights(&self) -> &Matrix {
        &self.weights
    }

    pub(super) fn weights_mut(&mut self) -> &mut Matrix {
        self.packed_for_forward.take();
        self.packed_for_backward.take();
        &mut self.weights
    }

    /// Adds to `input_gradients` what follows from the gradients at the outputs of [`WeightMatrix::add_products`].
    pub(super) fn add_input_gradients(&self, output_gradients: &[f32], input_gradients: &mut [f32]) {
        add_packed_products(output_gradients, self.weights.view(), &self.packed_for_backward, input_gradients);
    }

    /// Adds to the weights' own gradient, given the inputs of [`WeightMatrix::add_products`] and its outputs' gradients.
    pub(super) fn add_gradient(&mut self, inputs: &Matrix, output_gradients: &Matrix) {
        self.gradient.add_product(output_gradients.view().transposed(), inputs.view());
    }
}

impl WeightMatrix for Parameter {
    const IS_TRAINABLE: bool = true;

    type Input<'a> = &'a [f32];

    fn shape(&self) -> (usize, usize) {
        (self.weights.rows(), self.weights.columns())
    }

    fn input(vectors: &[f32], _: usize) -> &[f32] {
        vectors
    }

    fn add_products(&self, input: &&[f32], outputs: &mut [f32]) {
        add_packed_products(input, self.weights.view().transposed(), &self.packed_for_forward, outputs);
    }

    fn products(&self, input: &&[f32], bias: &[f32]) -> Matrix {
        let mut outputs = Matrix::repeat(bias, input.len() / self.weights.columns());
        self.add_products(input, outputs.values_mut());
        outputs
    }

    fn add_row(&self, row: usize, output: &mut [f32]) {
        add_scaled(output, 1.0, self.weights.row(row));
    }
}

/// Multiplies `vectors` by `matrix`, and adds the products to `sums`. `packed` keeps the matrix for the next call.
fn add_packed_products(vectors: &[f32], matrix: View<'_>, packed: &OnceLock<PackedBMatrix<f32>>, sums: &mut [f32]) {
    let packed = packed.get_or_init(|| GemmExecutor::<f32>::new().prepack_b(matrix));
    let length = GemmInputB::Packed(packed).rows();
    add_product(sums, View::from_data([vectors.len() / length, length], vectors), GemmInputB::Packed(packed));
}
