//! The fully connected layer, and the leaky ReLU that follows a hidden one.

use serde::{Deserialize, Serialize};

use super::activation::leaky_relu_slope;
use super::{Matrix, Parameter, Quantised, Role, Trainable, WeightMatrix};
use crate::vector::add_scaled;

/// The layer `W x + b`.
#[derive(Serialize, Deserialize)]
pub(crate) struct Linear<W> {
    weights: W,
    bias: W,
}

impl<W: WeightMatrix> Linear<W> {
    /// The length of an input vector.
    pub(crate) fn inputs(&self) -> usize {
        self.weights.shape().1
    }

    /// The length of an output vector.
    pub(crate) fn outputs(&self) -> usize {
        self.weights.shape().0
    }

    /// The output for each input vector.
    pub(crate) fn forward(&self, input: &W::Input<'_>) -> Matrix {
        let mut bias = vec![0.0; self.outputs()];
        self.bias.add_row(0, &mut bias);
        self.weights.products(input, &bias)
    }
}

impl Linear<Parameter> {
    /// An untrained layer. Its `role` is [`Role::Hidden`] or [`Role::Output`].
    pub(crate) fn new(role: Role, inputs: usize, outputs: usize, random: &mut fastrand::Rng) -> Self {
        Self {
            weights: Parameter::new(role, outputs, inputs, random),
            bias: Parameter::new(Role::Bias, 1, outputs, random),
        }
    }

    /// The gradient at the input.
    pub(crate) fn backward(&mut self, input: &Matrix, gradient: &Matrix) -> Matrix {
        self.learn(input, gradient);
        let mut input_gradient = Matrix::zeros(input.rows(), input.columns());
        self.weights.add_input_gradients(gradient.values(), input_gradient.values_mut());
        input_gradient
    }

    /// Like [`Self::backward`], for a layer whose input is fixed and so needs no gradient.
    pub(crate) fn learn(&mut self, input: &Matrix, gradient: &Matrix) {
        self.weights.add_gradient(input, gradient);
        for row in 0..gradient.rows() {
            add_scaled(self.bias.gradient.values_mut(), 1.0, gradient.row(row));
        }
    }
}

impl Linear<Quantised> {
    /// Whether the layer is sound, and has these sizes.
    pub(crate) fn is_valid(&self, inputs: usize, outputs: usize) -> bool {
        self.weights.is_valid(outputs, inputs) && self.bias.is_valid(1, outputs)
    }
}

impl Trainable for Linear<Parameter> {
    type Saved = Linear<Quantised>;

    fn parameters(&mut self) -> Vec<&mut Parameter> {
        vec![&mut self.weights, &mut self.bias]
    }

    fn quantise(&self) -> Self::Saved {
        Linear { weights: Quantised::new(&self.weights), bias: Quantised::new(&self.bias) }
    }
}

/// Applies the leaky ReLU to every value.
pub(crate) fn leaky_relu(mut values: Matrix) -> Matrix {
    for value in values.values_mut() {
        *value *= leaky_relu_slope(*value);
    }
    values
}

/// The gradient at the input of a [`leaky_relu`] that gave `output`.
pub(crate) fn leaky_relu_backward(output: &Matrix, mut gradient: Matrix) -> Matrix {
    for (gradient, &output) in gradient.values_mut().iter_mut().zip(output.values()) {
        *gradient *= leaky_relu_slope(output);
    }
    gradient
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::neural::gradient_check::{check_layer, random_matrix};

    #[test]
    fn the_gradients_match_finite_differences() {
        let mut random = fastrand::Rng::with_seed(1);
        check_layer(
            Linear::new(Role::Hidden, 5, 3, &mut random),
            &random_matrix(4, 5, &mut random),
            |layer, input| leaky_relu(layer.forward(&input.values())),
            |layer, input, gradient| {
                let output = leaky_relu(layer.forward(&input.values()));
                layer.backward(input, &leaky_relu_backward(&output, gradient))
            },
        );
    }
}
