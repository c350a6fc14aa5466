//! A multilayer perceptron with one hidden layer.

use serde::{Deserialize, Serialize};

use super::{
    Dropout, Linear, Matrix, Parameter, Quantised, Role, Trainable, WeightMatrix, leaky_relu, leaky_relu_backward,
};

/// Scores classes: a linear layer, a leaky ReLU, and another linear layer.
#[derive(Serialize, Deserialize)]
pub(crate) struct Mlp<W> {
    hidden: Linear<W>,
    output: Linear<W>,
}

/// What an [`Mlp`] computed for a batch, which its backward pass needs.
pub(crate) struct MlpPass {
    hidden: Matrix,
    dropout: Dropout,
}

impl<W: WeightMatrix> Mlp<W> {
    /// The classes' scores for each input vector.
    pub(crate) fn forward(&self, input: &W::Input<'_>, dropout: Dropout) -> (Matrix, MlpPass) {
        let hidden = dropout.apply(leaky_relu(self.hidden.forward(input)));
        let scores = self.output.forward(&hidden.as_input::<W>());
        (scores, MlpPass { hidden, dropout })
    }
}

impl Mlp<Parameter> {
    /// An untrained perceptron with this many hidden `units`.
    pub(crate) fn new(inputs: usize, units: usize, classes: usize, random: &mut fastrand::Rng) -> Self {
        Self {
            hidden: Linear::new(Role::Hidden, inputs, units, random),
            output: Linear::new(Role::Output, units, classes, random),
        }
    }

    /// The gradient at the input.
    pub(crate) fn backward(&mut self, input: &Matrix, pass: MlpPass, gradient: &Matrix) -> Matrix {
        let at_hidden = pass.dropout.apply(self.output.backward(&pass.hidden, gradient));
        self.hidden.backward(input, &leaky_relu_backward(&pass.hidden, at_hidden))
    }
}

impl Mlp<Quantised> {
    /// Whether the layers are sound, and have these sizes.
    pub(crate) fn is_valid(&self, inputs: usize, classes: usize) -> bool {
        let units = self.hidden.outputs();
        self.hidden.is_valid(inputs, units) && self.output.is_valid(units, classes)
    }
}

impl Trainable for Mlp<Parameter> {
    type Saved = Mlp<Quantised>;

    fn parameters(&mut self) -> Vec<&mut Parameter> {
        self.hidden.parameters().into_iter().chain(self.output.parameters()).collect()
    }

    fn quantise(&self) -> Self::Saved {
        Mlp { hidden: self.hidden.quantise(), output: self.output.quantise() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::neural::gradient_check::{check_layer, random_matrix};

    #[test]
    fn the_gradients_match_finite_differences() {
        let mut random = fastrand::Rng::with_seed(1);
        let dropout = Dropout::new(0.3, &mut random);
        check_layer(
            Mlp::new(5, 6, 3, &mut random),
            &random_matrix(4, 5, &mut random),
            |layer, input| layer.forward(&input.values(), dropout).0,
            |layer, input, gradient| layer.backward(input, layer.forward(&input.values(), dropout).1, &gradient),
        );
    }
}
