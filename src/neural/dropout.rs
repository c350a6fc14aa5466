//! Dropout: in training, some values are set to zero at random, so that the network relies on none of them alone.
//!
//! Srivastava and others (2014), "Dropout: A Simple Way to Prevent Neural Networks from Overfitting".

use super::Matrix;
use crate::vector::vectorised;

/// One random choice of values to drop. It keeps only the seed, from which it makes the same choice again.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Dropout {
    rate: f32,
    seed: u64,
}

impl Dropout {
    /// Drops nothing.
    pub(crate) const NONE: Self = Self { rate: 0.0, seed: 0 };

    /// Drops each value with the probability `rate`.
    pub(crate) fn new(rate: f32, random: &mut fastrand::Rng) -> Self {
        Self { rate, seed: random.u64(..) }
    }

    /// Another choice at the same rate, for the place with this number in a network.
    pub(crate) fn at(self, place: usize) -> Self {
        Self::new(self.rate, &mut fastrand::Rng::with_seed(self.seed.wrapping_add(place as u64)))
    }

    /// Drops values, and scales up the rest to keep the expected sum. The backward pass does the same to the gradient.
    pub(crate) fn apply(self, mut values: Matrix) -> Matrix {
        let threshold = (self.rate * 256.0) as u8;
        if threshold == 0 {
            return values;
        }
        let factor = 256.0 / (256.0 - f32::from(threshold));
        let mut draws = vec![0; values.values().len()];
        fastrand::Rng::with_seed(self.seed).fill(&mut draws);
        vectorised(
            #[inline(always)]
            || {
                for (value, &draw) in values.values_mut().iter_mut().zip(&draws) {
                    *value *= if draw < threshold { 0.0 } else { factor };
                }
            },
        );
        values
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dropout_keeps_the_mean_and_repeats_its_choice() {
        let dropout = Dropout::new(0.25, &mut fastrand::Rng::with_seed(1));
        let ones = Matrix::repeat(&[1.0; 100], 100);
        let dropped = dropout.apply(ones.clone());
        let zeros = dropped.values().iter().filter(|&&value| value == 0.0).count();
        assert!((2300..2700).contains(&zeros), "{zeros}");
        assert!((dropped.values().iter().sum::<f32>() - 10_000.0).abs() < 300.0);
        assert_eq!(dropped, dropout.apply(ones.clone()));
        assert_ne!(dropped, dropout.at(1).apply(ones));
    }
}
