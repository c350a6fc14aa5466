//! Vectors of a fixed length, and arithmetic on them that the compiler turns into SIMD instructions.
//!
//! The functions of [`crate::vector`] take any length. Here it is a constant, so a vector can stay in registers.

use std::ops::{Index, IndexMut};

use crate::vector::set_bits;

/// An `f32` stores its exponent above this many bits of mantissa.
const MANTISSA_BITS: u32 = 23;

/// An `f32` stores its exponent with this added.
const EXPONENT_BIAS: i32 = 127;

/// How many numbers a [`Vector`] holds.
pub(super) const LENGTH: usize = 32;

/// Numbers that are not negative. The alignment lets the processor load them in whole cache lines.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(64))]
pub(super) struct Vector([f32; LENGTH]);

impl Vector {
    /// A function of each number and the number at the same place in `other`.
    #[inline(always)]
    pub(super) fn zip(mut self, other: &Self, function: impl Fn(f32, f32) -> f32) -> Self {
        for (value, &other) in self.0.iter_mut().zip(&other.0) {
            *value = function(*value, other);
        }
        self
    }

    /// A function of each number.
    #[inline(always)]
    pub(super) fn map(self, function: impl Fn(f32) -> f32) -> Self {
        self.zip(&self, |value, _| function(value))
    }

    /// Adds `factor` times `other`.
    #[inline(always)]
    pub(super) fn add_scaled(&mut self, factor: f32, other: &Self) {
        *self = self.zip(other, |sum, value| sum + factor * value);
    }

    /// The dot product. The compiler may not reorder additions, so independent partial sums are written out.
    #[inline(always)]
    pub(super) fn dot(&self, other: &Self) -> f32 {
        let Self(products) = self.zip(other, |a, b| a * b);
        let mut sums = [0.0; LENGTH / 4];
        for (i, sum) in sums.iter_mut().enumerate() {
            *sum = (products[i] + products[i + 8]) + (products[i + 16] + products[i + 24]);
        }
        // Without this barrier, the compiler shapes the loop above after the sum below, and does not vectorise it.
        let [a, b, c, d, e, f, g, h] = std::hint::black_box(sums);
        ((a + b) + (c + d)) + ((e + f) + (g + h))
    }

    /// The largest number. These numbers have the order of their bits, which the compiler compares more readily.
    #[inline(always)]
    pub(super) fn maximum(&self) -> f32 {
        f32::from_bits(self.0.iter().map(|value| value.to_bits()).fold(0, u32::max))
    }

    /// The places of the numbers that are above `cutoff`.
    #[inline(always)]
    pub(super) fn places_above(&self, cutoff: f32) -> Places {
        let mut bits = 0;
        for (place, &value) in self.0.iter().enumerate() {
            bits |= u32::from(value > cutoff) << place;
        }
        Places(bits)
    }
}

/// A set of places in a [`Vector`], as bits.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Places(u32);

impl Places {
    #[inline(always)]
    pub(super) fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// The places, in ascending order.
    #[inline(always)]
    pub(super) fn iter(self) -> impl Iterator<Item = usize> {
        set_bits(self.0.into())
    }
}

impl Index<usize> for Vector {
    type Output = f32;

    #[inline(always)]
    fn index(&self, place: usize) -> &f32 {
        &self.0[place]
    }
}

impl IndexMut<usize> for Vector {
    #[inline(always)]
    fn index_mut(&mut self, place: usize) -> &mut f32 {
        &mut self.0[place]
    }
}

/// Two to the power `exponent`, or zero if that is too small for an `f32`.
#[inline]
pub(super) fn power_of_two(exponent: i32) -> f32 {
    let biased = exponent.clamp(-EXPONENT_BIAS, EXPONENT_BIAS) + EXPONENT_BIAS;
    f32::from_bits((biased as u32) << MANTISSA_BITS)
}

/// The base-2 logarithm of a positive number, rounded down.
#[inline]
pub(super) fn binary_exponent(value: f32) -> i32 {
    (value.to_bits() >> MANTISSA_BITS) as i32 - EXPONENT_BIAS
}

/// Makes a list hold `length` default values, and reuses its memory.
pub(super) fn reset<T: Clone + Default>(values: &mut Vec<T>, length: usize) {
    values.clear();
    values.resize(length, T::default());
}
