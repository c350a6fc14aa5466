//! The optimiser: Muon for the hidden weights, and Adam for the rest.
//!
//! Adam divides each weight's average gradient by its typical size, so that all weights move at a similar rate.
//! Muon does the same for the directions of a whole matrix: it sets every singular value of the average gradient
//! to about one. For an m × n matrix with m ≥ n, that costs O(mn²) in each update.
//!
//! Kingma and Ba (2015), "Adam: A Method for Stochastic Optimization"; Loshchilov and Hutter (2019), "Decoupled
//! Weight Decay Regularization"; Jordan and others (2024), "Muon: An Optimizer for Hidden Layers in Neural Networks".

use rayon::prelude::*;

use super::{Matrix, Parameter, Role};
use crate::vector::{add_scaled, dot, vectorised};

/// How much of the running average of the gradient is kept in each update.
const MOMENTUM: f32 = 0.9;

/// How much of the running average of the squared gradient is kept in each update.
const VARIANCE_MOMENTUM: f32 = 0.98;

/// The learning rate rises for this share of the training, and then falls in a straight line to zero.
const WARM_UP: f32 = 0.02;

/// A longer gradient is shortened to this length.
const MAX_GRADIENT_NORM: f32 = 2.0;

/// The settings of the optimiser. Its running averages are in the parameters.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Optimiser {
    /// The highest learning rate.
    pub(crate) learning_rate: f32,
    /// How strongly weights are pulled towards zero.
    pub(crate) weight_decay: f32,
}

impl Optimiser {
    /// Updates the parameters, and clears their gradients.
    /// `updates` counts the earlier updates, and `progress` is the share of the training that is done.
    pub(crate) fn update(self, parameters: Vec<&mut Parameter>, updates: usize, progress: f32) {
        let rate = self.learning_rate * (progress / WARM_UP).min((1.0 - progress) / (1.0 - WARM_UP));
        let squared_norm: f32 = parameters.iter().map(|parameter| squared_norm(&parameter.gradient)).sum();
        let clipping = (MAX_GRADIENT_NORM / squared_norm.sqrt()).min(1.0);
        parameters.into_par_iter().with_max_len(1).for_each(|parameter| {
            parameter.gradient.scale(clipping);
            let direction = match parameter.role {
                Role::Hidden => muon_direction(parameter),
                Role::Embedding | Role::Output | Role::Bias => adam_direction(parameter, updates),
            };
            // A row of an embedding has a gradient only now and then, so it takes longer steps and decays less.
            let is_embedding = parameter.role == Role::Embedding;
            let rate = if is_embedding { 2.0 * rate } else { rate };
            let decay = if is_embedding { self.weight_decay / 4.0 } else { self.weight_decay };
            let weights = parameter.weights_mut();
            weights.scale(1.0 - rate * decay);
            add_scaled(weights.values_mut(), -rate, direction.values());
            parameter.gradient.values_mut().fill(0.0);
        });
    }
}

fn squared_norm(matrix: &Matrix) -> f32 {
    dot(matrix.values(), matrix.values())
}

/// The average gradient, divided by the root of the average squared gradient.
fn adam_direction(parameter: &mut Parameter, updates: usize) -> Matrix {
    /// Averages below this are set to zero, since arithmetic on tiny floats is very slow.
    const NEGLIGIBLE: f32 = 1e-24;
    // The averages start at zero, and these factors correct for that.
    let correction = |momentum: f32| (1.0 - momentum.powf(updates as f32 + 1.0)).recip();
    let mean_correction = correction(MOMENTUM);
    let variance_correction = correction(VARIANCE_MOMENTUM);
    let mut direction = parameter.gradient.clone();
    let averages = parameter.momentum.values_mut().iter_mut().zip(parameter.variance.values_mut());
    vectorised(
        #[inline(always)]
        || {
            for (value, (mean, variance)) in direction.values_mut().iter_mut().zip(averages) {
                let new_mean = MOMENTUM * *mean + (1.0 - MOMENTUM) * *value;
                *mean = if new_mean.abs() < NEGLIGIBLE { 0.0 } else { new_mean };
                *variance =
                    (VARIANCE_MOMENTUM * *variance + (1.0 - VARIANCE_MOMENTUM) * *value * *value).max(NEGLIGIBLE);
                *value = *mean * mean_correction / ((*variance * variance_correction).sqrt() + 1e-8);
            }
        },
    );
    direction
}

/// The average gradient, made orthogonal, and scaled to the size of a typical update of Adam.
fn muon_direction(parameter: &mut Parameter) -> Matrix {
    /// The root mean square of the result.
    const SIZE: f32 = 0.2;
    parameter.momentum.scale(MOMENTUM);
    parameter.momentum += &parameter.gradient;
    // Nesterov's momentum looks one step ahead.
    let mut direction = parameter.gradient.clone();
    add_scaled(direction.values_mut(), MOMENTUM, parameter.momentum.values());
    let mut direction = orthogonalise(direction);
    direction.scale(SIZE * (direction.rows().max(direction.columns()) as f32).sqrt());
    direction
}

/// Moves every singular value of a matrix to about one, by Newton-Schulz iteration.
///
/// Each iteration replaces X with X (a I + b G + c G²), where G = XᵀX. That applies the polynomial
/// a x + b x³ + c x⁵ to each singular value x, and the polynomial rises steeply from zero to about one.
fn orthogonalise(mut matrix: Matrix) -> Matrix {
    const ITERATIONS: usize = 4;
    const COEFFICIENTS: [f32; 3] = [3.4445, -4.775, 2.0315];
    let [a, b, c] = COEFFICIENTS;
    // A wide matrix is treated as its transpose, so that G is the smaller square.
    let is_tall = matrix.rows() >= matrix.columns();
    let side = matrix.rows().min(matrix.columns());
    matrix.scale((squared_norm(&matrix).sqrt() + 1e-12).recip());
    for _ in 0..ITERATIONS {
        let tall = if is_tall { matrix.view() } else { matrix.view().transposed() };
        let mut gram = Matrix::zeros(side, side);
        gram.add_product(tall.transposed(), tall);
        let mut polynomial = Matrix::zeros(side, side);
        polynomial.add_product(gram.view(), gram.view());
        polynomial.scale(c);
        add_scaled(polynomial.values_mut(), b, gram.values());
        let mut next = matrix.clone();
        next.scale(a);
        if is_tall {
            next.add_product(matrix.view(), polynomial.view());
        } else {
            next.add_product(polynomial.view(), matrix.view());
        }
        matrix = next;
    }
    matrix
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn orthogonalising_brings_unequal_singular_values_near_one() {
        for (rows, columns) in [(3, 5), (5, 3)] {
            let mut matrix = Matrix::zeros(rows, columns);
            for (index, value) in [8.0, -2.0, 0.1].into_iter().enumerate() {
                matrix.row_mut(index)[index] = value;
            }
            let result = orthogonalise(matrix);
            for (index, sign) in [1.0, -1.0, 1.0].into_iter().enumerate() {
                assert!((0.6..1.3).contains(&(sign * result.row(index)[index])), "{result:?}");
            }
        }
    }
}
