//! The bidirectional LSTM: one recurrent layer reads each sequence from the left, and another from the right.
//!
//! ```text
//! forget, output, candidate = W x + U h + b       (x is the input, and h the hidden state of the step before)
//! cell = σ(forget) · cell + (1 − σ(forget)) · candidate
//! h    = σ(output) · tanh(cell)
//! ```
//!
//! The input gate is one minus the forget gate, which saves a quarter of the work. With `i` inputs and `u` units,
//! an item costs 3u(i + u) multiplications in each direction.
//!
//! Hochreiter and Schmidhuber (1997), "Long Short-Term Memory". The gates are coupled as in Greff and others (2017),
//! "LSTM: A Search Space Odyssey", and the candidate has no tanh, as in Dozat and Manning's (2017) Cif-LSTM.

use serde::{Deserialize, Serialize};

use super::activation::{sigmoid, tanh};
use super::{Linear, Matrix, PackedBatch, Parameter, Quantised, Role, Trainable, WeightMatrix};
use crate::vector::vectorised;

/// Each unit has a forget gate, an output gate and a candidate value.
const GATES: usize = 3;

/// Two LSTMs that read in opposite directions. An item's output is their two hidden states, side by side.
#[derive(Serialize, Deserialize)]
pub(crate) struct BiLstm<W> {
    left_to_right: Lstm<W>,
    right_to_left: Lstm<W>,
}

/// What a [`BiLstm`] computed for a batch.
pub(crate) struct BiLstmPass {
    left_to_right: LstmPass,
    right_to_left: LstmPass,
}

impl BiLstmPass {
    /// The layer's output.
    pub(crate) fn output(&self) -> Matrix {
        Matrix::side_by_side(&[&self.left_to_right.hidden, &self.right_to_left.hidden])
    }
}

impl<W: WeightMatrix> BiLstm<W> {
    /// The length of an output vector.
    pub(crate) fn outputs(&self) -> usize {
        2 * self.left_to_right.units()
    }

    /// Reads a batch in both directions.
    pub(crate) fn forward(&self, input: &Matrix, batch: &PackedBatch) -> BiLstmPass {
        let input = &input.as_input::<W>();
        let first = || self.left_to_right.forward(input, batch);
        let second = || self.right_to_left.forward(input, batch);
        let (left_to_right, right_to_left) =
            if W::IS_TRAINABLE { rayon::join(first, second) } else { (first(), second()) };
        BiLstmPass { left_to_right, right_to_left }
    }
}

impl BiLstm<Parameter> {
    /// An untrained layer with this many `units` in each direction.
    pub(crate) fn new(inputs: usize, units: usize, random: &mut fastrand::Rng) -> Self {
        let mut lstm = |is_reversed: bool| Lstm {
            input: Linear::new(Role::Hidden, inputs, GATES * units, random),
            recurrent: Parameter::new(Role::Hidden, GATES * units, units, random),
            is_reversed,
        };
        Self { left_to_right: lstm(false), right_to_left: lstm(true) }
    }

    /// The gradient at the input.
    pub(crate) fn backward(
        &mut self,
        input: &Matrix,
        batch: &PackedBatch,
        pass: BiLstmPass,
        gradient: &Matrix,
    ) -> Matrix {
        let (at_first, at_second) = gradient.split_columns(self.left_to_right.units());
        let (mut sum, other) = rayon::join(
            || self.left_to_right.backward(input, batch, pass.left_to_right, at_first),
            || self.right_to_left.backward(input, batch, pass.right_to_left, at_second),
        );
        sum += &other;
        sum
    }
}

impl BiLstm<Quantised> {
    /// Whether the layer is sound, and takes vectors of this length.
    pub(crate) fn is_valid(&self, inputs: usize) -> bool {
        let units = self.left_to_right.units();
        let gates = GATES.saturating_mul(units);
        [&self.left_to_right, &self.right_to_left]
            .iter()
            .all(|lstm| lstm.input.is_valid(inputs, gates) && lstm.recurrent.is_valid(gates, units))
    }
}

impl Trainable for BiLstm<Parameter> {
    type Saved = BiLstm<Quantised>;

    fn parameters(&mut self) -> Vec<&mut Parameter> {
        let mut parameters = Vec::new();
        for lstm in [&mut self.left_to_right, &mut self.right_to_left] {
            parameters.extend(lstm.input.parameters());
            parameters.push(&mut lstm.recurrent);
        }
        parameters
    }

    fn quantise(&self) -> Self::Saved {
        let quantise = |lstm: &Lstm<Parameter>| Lstm {
            input: lstm.input.quantise(),
            recurrent: Quantised::new(&lstm.recurrent),
            is_reversed: lstm.is_reversed,
        };
        BiLstm { left_to_right: quantise(&self.left_to_right), right_to_left: quantise(&self.right_to_left) }
    }
}

/// An LSTM that reads in one direction.
#[derive(Serialize, Deserialize)]
struct Lstm<W> {
    input: Linear<W>,
    recurrent: W,
    is_reversed: bool,
}

/// What an [`Lstm`] computed for each item.
struct LstmPass {
    /// All the forget gates, then the output gates, and then the candidates.
    gates: Matrix,
    /// The cells, which are kept only in training.
    cells: Matrix,
    hidden: Matrix,
}

impl<W: WeightMatrix> Lstm<W> {
    fn units(&self) -> usize {
        self.recurrent.shape().1
    }

    fn forward(&self, input: &W::Input<'_>, batch: &PackedBatch) -> LstmPass {
        // The inputs' share of the gates needs no earlier step, so it is one large product.
        let mut gates = self.input.forward(input);
        let mut cells = Matrix::zeros(if W::IS_TRAINABLE { batch.rows() } else { 0 }, self.units());
        let mut hidden = Matrix::zeros(batch.rows(), self.units());
        let mut current_cells = Matrix::zeros(batch.sequences(), self.units());
        for step in batch.steps(self.is_reversed) {
            let continuing = step.rows.start..step.rows.start + step.previous.len();
            let previous = hidden.row_range(step.previous);
            self.recurrent.add_products(&W::input(previous, self.units()), gates.row_range_mut(continuing));
            for (rank, row) in step.rows.enumerate() {
                update_cells(gates.row_mut(row), current_cells.row_mut(rank), hidden.row_mut(row));
                if W::IS_TRAINABLE {
                    cells.row_mut(row).copy_from_slice(current_cells.row(rank));
                }
            }
        }
        LstmPass { gates, cells, hidden }
    }
}

impl Lstm<Parameter> {
    /// Backpropagation through time. `gradient` is the gradient at the hidden states.
    fn backward(&mut self, input: &Matrix, batch: &PackedBatch, pass: LstmPass, mut gradient: Matrix) -> Matrix {
        let LstmPass { mut gates, cells, hidden } = pass;
        let mut cell_gradients = Matrix::zeros(batch.sequences(), self.units());
        let mut previous_hidden = Matrix::zeros(batch.rows(), self.units());
        let empty_cells = vec![0.0; self.units()];
        for step in batch.steps(self.is_reversed).into_iter().rev() {
            for (rank, row) in step.rows.clone().enumerate() {
                let before = step.previous.clone().nth(rank).map_or(empty_cells.as_slice(), |row| cells.row(row));
                let cell_gradients = cell_gradients.row_mut(rank);
                update_cells_backward(gates.row_mut(row), [before, cells.row(row)], gradient.row(row), cell_gradients);
            }
            let continuing = step.rows.start..step.rows.start + step.previous.len();
            previous_hidden.row_range_mut(continuing.clone()).copy_from_slice(hidden.row_range(step.previous.clone()));
            self.recurrent.add_input_gradients(gates.row_range(continuing), gradient.row_range_mut(step.previous));
        }
        self.recurrent.add_gradient(&previous_hidden, &gates);
        self.input.backward(input, &gates)
    }
}

/// The forget gates, the output gates and the candidates of one item.
#[inline(always)]
fn split_gates(gates: &mut [f32], units: usize) -> [&mut [f32]; GATES] {
    let (forget, rest) = gates.split_at_mut(units);
    let (output, candidate) = rest.split_at_mut(units);
    [forget, output, &mut candidate[..units]]
}

/// One step for one sequence. It applies the sigmoid to the gates in place, and updates the cells.
fn update_cells(gates: &mut [f32], cells: &mut [f32], hidden: &mut [f32]) {
    vectorised(
        #[inline(always)]
        || {
            let units = cells.len();
            for gate in &mut gates[..2 * units] {
                *gate = sigmoid(*gate);
            }
            let [forget, output, candidate] = split_gates(gates, units);
            let hidden = &mut hidden[..units];
            for unit in 0..units {
                cells[unit] = forget[unit] * cells[unit] + (1.0 - forget[unit]) * candidate[unit];
                hidden[unit] = output[unit] * tanh(cells[unit]);
            }
        },
    );
}

/// The gradient of [`update_cells`], given the cells before and after it.
/// It replaces the gates with their gradients, and moves `cell_gradients` one step back.
fn update_cells_backward(gates: &mut [f32], cells: [&[f32]; 2], hidden_gradients: &[f32], cell_gradients: &mut [f32]) {
    vectorised(
        #[inline(always)]
        || {
            let units = cell_gradients.len();
            let [forget, output, candidate] = split_gates(gates, units);
            let before = &cells[0][..units];
            let after = &cells[1][..units];
            let hidden_gradients = &hidden_gradients[..units];
            for unit in 0..units {
                let squashed = tanh(after[unit]);
                let at_cell =
                    cell_gradients[unit] + hidden_gradients[unit] * output[unit] * (1.0 - squashed * squashed);
                let at_candidate = at_cell * (1.0 - forget[unit]);
                cell_gradients[unit] = at_cell * forget[unit];
                output[unit] *= (1.0 - output[unit]) * hidden_gradients[unit] * squashed;
                forget[unit] *= at_candidate * (before[unit] - candidate[unit]);
                candidate[unit] = at_candidate;
            }
        },
    );
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::neural::gradient_check::{check_layer, random_matrix};

    #[test]
    fn the_gradients_match_finite_differences() {
        let mut random = fastrand::Rng::with_seed(1);
        let batch = PackedBatch::new(vec![2, 4, 1]);
        check_layer(
            BiLstm::new(3, 4, &mut random),
            &random_matrix(batch.rows(), 3, &mut random),
            |layer, input| layer.forward(input, &batch).output(),
            |layer, input, gradient| layer.backward(input, &batch, layer.forward(input, &batch), &gradient),
        );
    }
}
