//! Arithmetic on vectors, written as plain loops that the compiler turns into vector instructions.

use std::num::NonZero;

use rten_simd::{Isa, SimdOp};

/// How many partial sums a dot product keeps. The number is fixed, so every processor adds in the same order.
const LANES: usize = 16;

/// Runs `work` with the widest vector instructions that the processor has.
///
/// This holds only for code that is inlined, so the closure and what it calls must be `#[inline(always)]`.
#[inline(always)]
pub(crate) fn vectorised<R>(work: impl FnOnce() -> R) -> R {
    struct Work<F>(F);

    impl<R, F: FnOnce() -> R> SimdOp for Work<F> {
        type Output = R;

        #[inline(always)]
        fn eval<I: Isa>(self, _: I) -> R {
            (self.0)()
        }
    }

    Work(work).dispatch()
}

/// The dot product of two vectors of the same length.
#[inline(always)]
pub(crate) fn dot(left: &[f32], right: &[f32]) -> f32 {
    let (left_chunks, left_rest) = left.as_chunks::<LANES>();
    let (right_chunks, right_rest) = right.as_chunks::<LANES>();
    let mut sums = [0.0; LANES];
    for (left, right) in left_chunks.iter().zip(right_chunks) {
        for lane in 0..LANES {
            sums[lane] += left[lane] * right[lane];
        }
    }
    let rest: f32 = left_rest.iter().zip(right_rest).map(|(left, right)| left * right).sum();
    sums.iter().sum::<f32>() + rest
}

/// Adds `factor` times `vector` to `sum`.
#[inline(always)]
pub(crate) fn add_scaled(sum: &mut [f32], factor: f32, vector: &[f32]) {
    for (sum, value) in sum.iter_mut().zip(vector) {
        *sum += factor * value;
    }
}

/// The highest value in a vector.
#[inline(always)]
pub(crate) fn highest(vector: &[f32]) -> f32 {
    let higher = |highest: f32, &value: &f32| if value > highest { value } else { highest };
    let (chunks, rest) = vector.as_chunks::<LANES>();
    let mut lanes = [f32::MIN; LANES];
    for chunk in chunks {
        for lane in 0..LANES {
            lanes[lane] = higher(lanes[lane], &chunk[lane]);
        }
    }
    lanes.iter().chain(rest).fold(f32::MIN, higher)
}

/// The largest absolute value in a vector.
#[inline(always)]
pub(crate) fn largest_magnitude(vector: &[f32]) -> f32 {
    // Positive floats are ordered as their bits are, and the compiler vectorises only a maximum of integers.
    f32::from_bits(vector.iter().fold(0, |largest, value| largest.max(value.abs().to_bits())))
}

/// The positions of the bits that are set in a number, from the lowest.
#[inline(always)]
pub(crate) fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = NonZero::new(bits)?.trailing_zeros();
        // This clears the lowest bit that is set.
        bits &= bits - 1;
        Some(position as usize)
    })
}

/// Chooses one of two numbers without a branch. The compiler promises that only for integers, so it is given their bits.
#[inline(always)]
pub(crate) fn select(condition: bool, if_true: f32, if_false: f32) -> f32 {
    f32::from_bits(std::hint::select_unpredictable(condition, if_true.to_bits(), if_false.to_bits()))
}
