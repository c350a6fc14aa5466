//! Neural network layers, their gradients and the optimiser. Knows nothing of trees.
//!
//! Every layer is generic over its [`WeightMatrix`]. Training uses [`Parameter`], which holds floats and their gradient.
//! A saved model uses [`Quantised`], which holds bytes. So each layer's `forward` is written once for both.
//! A layer's `backward` takes the gradient of the loss at its output. It adds to the gradients of its own weights,
//! and returns the gradient at its input.

mod activation;
mod dropout;
mod embedding;
#[cfg(test)]
pub(crate) mod gradient_check;
mod linear;
mod loss;
mod lstm;
mod matrix;
mod mlp;
mod optimiser;
mod packed_batch;
mod parameter;
mod quantised;

pub(crate) use self::dropout::Dropout;
pub(crate) use self::embedding::Embedding;
pub(crate) use self::linear::{Linear, leaky_relu, leaky_relu_backward};
pub(crate) use self::loss::{cross_entropy, log_softmax};
pub(crate) use self::lstm::{BiLstm, BiLstmPass};
pub(crate) use self::matrix::Matrix;
pub(crate) use self::mlp::{Mlp, MlpPass};
pub(crate) use self::optimiser::Optimiser;
pub(crate) use self::packed_batch::{PackedBatch, batches};
pub(crate) use self::parameter::{Parameter, Role};
pub(crate) use self::quantised::Quantised;

/// A matrix of weights, with a row for each output and a column for each input.
pub(crate) trait WeightMatrix: Send + Sync {
    /// Whether the weights are being trained. Only then do layers use threads: a parser has a thread for each batch.
    const IS_TRAINABLE: bool;

    /// Input vectors in the form that these weights multiply.
    type Input<'a>: Sync;

    /// The number of rows, and the number of columns.
    fn shape(&self) -> (usize, usize);

    /// Prepares vectors of a given length, which lie end to end. Several layers can share the result.
    fn input(vectors: &[f32], length: usize) -> Self::Input<'_>;

    /// Multiplies each input vector, and adds the products to `outputs`.
    fn add_products(&self, input: &Self::Input<'_>, outputs: &mut [f32]);

    /// A row for each input vector: its product plus `bias`.
    fn products(&self, input: &Self::Input<'_>, bias: &[f32]) -> Matrix;

    /// Adds one row to `output`.
    fn add_row(&self, row: usize, output: &mut [f32]);
}

/// A layer or a network that is being trained.
pub(crate) trait Trainable {
    /// The same layer as a model stores it.
    type Saved;

    /// All the parameters, always in the same order.
    fn parameters(&mut self) -> Vec<&mut Parameter>;

    /// A copy with the weights rounded to bytes.
    fn quantise(&self) -> Self::Saved;
}
