//! Weights that are rounded to bytes, and their products in integer arithmetic.
//!
//! Each row of weights is stored as small integers and one scale. Each input vector is rounded in the same way
//! when it arrives. A product is then a sum of integers times two scales. Such a sum is exact, so it is the same
//! on every processor and in every batch. It is also two to four times as quick as a sum of floats.
//!
//! Jacob and others (2018), "Quantization and Training of Neural Networks for Efficient Integer-Arithmetic-Only
//! Inference"; here the weights are rounded after training, and each input has its own scale.

use std::mem::MaybeUninit;
use std::sync::OnceLock;

use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmUninitOptions, PackedAMatrix, PackedBMatrix};
use serde::{Deserialize, Serialize};

use super::matrix::View;
use super::{Matrix, Parameter, Role, WeightMatrix};
use crate::vector::largest_magnitude;
use crate::vector::{dot, vectorised};

/// The largest weight that is multiplied. AVX2 adds two products in 16 bits, and larger weights could overflow that.
const MAX_WEIGHT: i8 = 63;

/// The largest input, before [`INPUT_OFFSET`] is added.
const MAX_INPUT: f32 = 127.0;

/// The processor multiplies signed weights by unsigned inputs, so this is added to every input.
const INPUT_OFFSET: i32 = 128;

/// An embedding is rounded to this many steps for each standard deviation. Fewer steps make a smaller file.
const EMBEDDING_STEPS: f32 = 4.0;

/// No trained scale comes near this one. Below it, no result can overflow.
const MAX_SCALE: f32 = 100.0;

/// Products are computed in tiles of this many inputs and outputs. A tile fits in the processor's first cache, and
/// is small enough for the library to compute it on the calling thread.
const TILE_INPUTS: usize = 60;
const TILE_OUTPUTS: usize = 128;

type IntegerGemm = GemmExecutor<u8, i8, i32>;

/// A matrix in which each weight is a byte times the scale of its row.
#[derive(Serialize, Deserialize)]
pub(crate) struct Quantised {
    columns: usize,
    scales: Vec<f32>,
    /// The weights as signed bytes, row after row.
    #[serde(with = "serde_bytes")]
    bytes: Vec<u8>,
    /// The weights in the layout that products need. They are prepared on first use.
    #[serde(skip)]
    panels: OnceLock<Vec<Panel>>,
}

/// The weights of up to [`TILE_OUTPUTS`] rows.
struct Panel {
    packed: PackedBMatrix<i8>,
    /// What [`INPUT_OFFSET`] adds to each row's sum.
    offsets: Vec<i32>,
}

impl Quantised {
    /// Rounds trained weights.
    pub(super) fn new(parameter: &Parameter) -> Self {
        let weights = parameter.weights();
        let values = weights.values();
        let scales: Vec<f32> = if parameter.role == Role::Embedding {
            let deviation = (dot(values, values) / values.len() as f32).sqrt();
            vec![deviation / EMBEDDING_STEPS; weights.rows()]
        } else {
            (0..weights.rows()).map(|row| largest_magnitude(weights.row(row)) / f32::from(MAX_WEIGHT)).collect()
        };
        let mut bytes = Vec::with_capacity(values.len());
        for (row, scale) in scales.iter().enumerate() {
            let limit = f32::from(MAX_WEIGHT);
            bytes.extend(
                weights.row(row).iter().map(|weight| (weight / scale).round().clamp(-limit, limit) as i8 as u8),
            );
        }
        Self { columns: weights.columns(), scales, bytes, panels: OnceLock::new() }
    }

    /// Whether the matrix has this shape, and weights that are safe to multiply.
    pub(crate) fn is_valid(&self, rows: usize, columns: usize) -> bool {
        self.shape() == (rows, columns)
            && !self.bytes.is_empty()
            && rows.checked_mul(columns) == Some(self.bytes.len())
            && self.scales.iter().all(|scale| (0.0..MAX_SCALE).contains(scale))
            && self.weights().iter().map(|weight| weight.unsigned_abs()).max() <= Some(MAX_WEIGHT as u8)
    }

    fn weights(&self) -> &[i8] {
        bytemuck::cast_slice(&self.bytes)
    }

    fn add_tile_products(&self, tile: &InputTile, outputs: &mut [f32]) {
        let gemm = IntegerGemm::new();
        let rows = self.scales.len();
        let mut buffer = [MaybeUninit::uninit(); TILE_INPUTS * TILE_OUTPUTS];
        for (panel, first) in self.panels.get_or_init(|| self.pack(&gemm)).iter().zip((0..rows).step_by(TILE_OUTPUTS)) {
            let buffer = &mut buffer[..tile.scales.len() * panel.offsets.len()];
            let input = GemmInputA::Packed(&tile.packed);
            let sums = gemm.gemm_uninit(buffer, input, GemmInputB::Packed(&panel.packed), GemmUninitOptions::default());
            debug_assert!(sums.is_ok(), "the shapes of a product must fit: {sums:?}");
            let sums = sums.unwrap_or_default();
            panel.add_scaled_sums(sums, &tile.scales, &self.scales[first..], &mut outputs[first..], rows);
        }
    }

    fn pack(&self, gemm: &IntegerGemm) -> Vec<Panel> {
        let offset = |row: &[i8]| INPUT_OFFSET * row.iter().map(|&weight| i32::from(weight)).sum::<i32>();
        let panel = |weights: &[i8]| Panel {
            packed: gemm.prepack_b(View::from_data([weights.len() / self.columns, self.columns], weights).transposed()),
            offsets: weights.chunks(self.columns).map(offset).collect(),
        };
        self.weights().chunks(TILE_OUTPUTS * self.columns).map(panel).collect()
    }
}

/// Up to [`TILE_INPUTS`] input vectors, rounded and in the layout that products need.
pub(crate) struct InputTile {
    packed: PackedAMatrix<u8>,
    scales: Vec<f32>,
}

impl WeightMatrix for Quantised {
    const IS_TRAINABLE: bool = false;

    type Input<'a> = Vec<InputTile>;

    fn shape(&self) -> (usize, usize) {
        (self.scales.len(), self.columns)
    }

    fn input(vectors: &[f32], length: usize) -> Vec<InputTile> {
        let gemm = IntegerGemm::new();
        let tile = |vectors: &[f32]| {
            let (bytes, scales) = round_inputs(vectors, length);
            InputTile { packed: gemm.prepack_a(View::from_data([scales.len(), length], bytes.as_slice())), scales }
        };
        vectors.chunks(TILE_INPUTS * length).map(tile).collect()
    }

    fn add_products(&self, input: &Vec<InputTile>, outputs: &mut [f32]) {
        for (tile, outputs) in input.iter().zip(outputs.chunks_mut(TILE_INPUTS * self.scales.len())) {
            self.add_tile_products(tile, outputs);
        }
    }

    fn products(&self, input: &Vec<InputTile>, bias: &[f32]) -> Matrix {
        // Each tile gets its bias just before its products, while it is still in the cache.
        let mut outputs = Vec::with_capacity(input.iter().map(|tile| tile.scales.len() * bias.len()).sum());
        for tile in input {
            let start = outputs.len();
            for _ in &tile.scales {
                outputs.extend_from_slice(bias);
            }
            self.add_tile_products(tile, &mut outputs[start..]);
        }
        Matrix::from_values(outputs, bias.len())
    }

    fn add_row(&self, row: usize, output: &mut [f32]) {
        let scale = self.scales[row];
        let weights = &self.weights()[row * self.columns..][..self.columns];
        vectorised(
            #[inline(always)]
            || {
                for (output, &weight) in output.iter_mut().zip(weights) {
                    *output += scale * f32::from(weight);
                }
            },
        );
    }
}

impl Panel {
    /// Turns a tile of integer sums into floats, and adds them to `outputs`, whose vectors start `stride` apart.
    fn add_scaled_sums(&self, sums: &[i32], input_scales: &[f32], scales: &[f32], outputs: &mut [f32], stride: usize) {
        vectorised(
            #[inline(always)]
            || {
                let vectors = sums.chunks(self.offsets.len()).zip(outputs.chunks_mut(stride));
                for ((sums, outputs), &input_scale) in vectors.zip(input_scales) {
                    for (((output, sum), offset), scale) in outputs.iter_mut().zip(sums).zip(&self.offsets).zip(scales)
                    {
                        *output += sum.wrapping_sub(*offset) as f32 * scale * input_scale;
                    }
                }
            },
        );
    }
}

/// Rounds vectors of a given `length` to unsigned bytes. Returns the bytes, and each vector's scale.
fn round_inputs(inputs: &[f32], length: usize) -> (Vec<u8>, Vec<f32>) {
    /// Floats of this size have no fraction. Adding it rounds a small number, and leaves that in the lowest bits.
    const ROUNDER: f32 = ((3 << 22) + INPUT_OFFSET) as f32;
    let mut bytes = vec![0; inputs.len()];
    let mut scales = vec![0.0; inputs.len() / length];
    vectorised(
        #[inline(always)]
        || {
            for ((vector, bytes), scale) in inputs.chunks(length).zip(bytes.chunks_mut(length)).zip(&mut scales) {
                *scale = largest_magnitude(vector).max(1e-20) / MAX_INPUT;
                let inverse = scale.recip();
                for (byte, value) in bytes.iter_mut().zip(vector) {
                    *byte = (value * inverse + ROUNDER).to_bits() as u8;
                }
            }
        },
    );
    (bytes, scales)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::neural::gradient_check::random_matrix;

    #[test]
    fn products_are_close_to_those_of_floats_and_independent_of_the_batch() {
        let mut random = fastrand::Rng::with_seed(1);
        let exact = Parameter::new(Role::Hidden, 150, 37, &mut random);
        let rounded = Quantised::new(&exact);
        let inputs = random_matrix(70, 37, &mut random);
        let mut expected = vec![1.0; 70 * 150];
        let mut together = expected.clone();
        exact.add_products(&inputs.values(), &mut expected);
        rounded.add_products(&inputs.as_input::<Quantised>(), &mut together);
        assert!(expected.iter().zip(&together).all(|(expected, found)| (expected - found).abs() < 0.03));
        for (row, in_batch) in together.chunks(150).enumerate() {
            let alone = rounded.products(&Quantised::input(inputs.row(row), 37), &[1.0; 150]);
            assert_eq!(alone.values(), in_batch);
        }
    }

    #[test]
    fn the_largest_products_do_not_overflow() {
        let mut exact = Parameter::new(Role::Hidden, 16, 64, &mut fastrand::Rng::with_seed(1));
        exact.weights_mut().values_mut().fill(1.0);
        let mut outputs = [0.0; 16];
        Quantised::new(&exact).add_products(&Quantised::input(&[1.0; 64], 64), &mut outputs);
        assert!(outputs.iter().all(|output| (output - 64.0).abs() < 1e-3), "{outputs:?}");
    }
}
