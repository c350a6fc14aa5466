//! Tests a backward pass against finite differences: (loss(w + ε) − loss(w − ε)) / 2ε must be the gradient at w.

use super::{Matrix, Trainable};
use crate::vector::dot;

const EPSILON: f32 = 1e-3;

/// A matrix of values between −1 and 1.
pub(crate) fn random_matrix(rows: usize, columns: usize, random: &mut fastrand::Rng) -> Matrix {
    let mut matrix = Matrix::zeros(rows, columns);
    matrix.values_mut().fill_with(|| 2.0 * random.f32() - 1.0);
    matrix
}

/// Checks the gradients of a layer's weights and of its input. The loss is a random weighted sum of the outputs.
pub(crate) fn check_layer<L: Trainable>(
    layer: L,
    input: &Matrix,
    forward: impl Fn(&L, &Matrix) -> Matrix,
    backward: impl Fn(&mut L, &Matrix, Matrix) -> Matrix,
) {
    let output = forward(&layer, input);
    let gradient = random_matrix(output.rows(), output.columns(), &mut fastrand::Rng::with_seed(2));
    check_loss(layer, input, |layer, input| {
        (dot(forward(layer, input).values(), gradient.values()), backward(layer, input, gradient.clone()))
    });
}

/// Checks a function that adds to a layer's gradients, and returns a loss and the gradient at the input.
/// The weights are first made random, since zeros would hide mistakes.
pub(crate) fn check_loss<L: Trainable>(mut layer: L, input: &Matrix, learn: impl Fn(&mut L, &Matrix) -> (f32, Matrix)) {
    let mut random = fastrand::Rng::with_seed(3);
    for parameter in layer.parameters() {
        // Large sums would saturate the activations, and leave no gradient to check.
        let limit = (8.0 / parameter.weights().columns() as f32).sqrt().min(1.0);
        parameter.weights_mut().values_mut().fill_with(|| limit * (2.0 * random.f32() - 1.0));
    }
    let (_, input_gradient) = learn(&mut layer, input);
    let gradients: Vec<Matrix> = layer.parameters().iter().map(|parameter| parameter.gradient.clone()).collect();

    for (number, gradient) in gradients.iter().enumerate() {
        assert!(gradient.values().iter().any(|value| value.abs() > 1e-3), "parameter {number} has no gradient");
        compare(&format!("parameter {number}"), gradient, |index, change| {
            let original = layer.parameters()[number].weights().values()[index];
            layer.parameters()[number].weights_mut().values_mut()[index] = original + change;
            let (loss, _) = learn(&mut layer, input);
            layer.parameters()[number].weights_mut().values_mut()[index] = original;
            loss
        });
    }
    assert_eq!(input_gradient.values().len(), input.values().len());
    compare("the input", &input_gradient, |index, change| {
        let mut changed = input.clone();
        changed.values_mut()[index] += change;
        learn(&mut layer, &changed).0
    });
}

/// Compares each value of `gradient` with the slope of the loss. `loss` adds a change to the value with an index.
fn compare(name: &str, gradient: &Matrix, mut loss: impl FnMut(usize, f32) -> f32) {
    for (index, &expected) in gradient.values().iter().enumerate() {
        let slope = (loss(index, EPSILON) - loss(index, -EPSILON)) / (2.0 * EPSILON);
        assert!((slope - expected).abs() < 2e-3 + 0.01 * expected.abs(), "{name}, value {index}: {slope} ≠ {expected}");
    }
}
