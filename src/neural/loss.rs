//! The softmax, and the cross-entropy loss.

use crate::vector::highest;

/// Smaller log-probabilities are raised to this. Arithmetic on the tiny floats behind them would be very slow.
const MIN_LOG_PROBABILITY: f32 = -40.0;

/// Turns scores into log-probabilities, in place. A class that is ruled out may score minus infinity. It gets the
/// lowest log-probability, which others can have too, so the caller must still pass over it.
pub(crate) fn log_softmax(scores: &mut [f32]) {
    let highest = highest(scores);
    let total: f32 = scores.iter().map(|score| (score - highest).max(MIN_LOG_PROBABILITY).exp()).sum();
    let log_total = total.ln();
    for score in scores {
        *score = (*score - highest - log_total).max(MIN_LOG_PROBABILITY);
    }
}

/// Returns minus the logarithm of the total probability of the right classes, times `weight`.
/// Replaces the scores with the gradient of that loss. With no right class, the loss and the gradient are zero.
pub(crate) fn cross_entropy(scores: &mut [f32], is_right: impl Fn(usize) -> bool, weight: f32) -> f32 {
    log_softmax(scores);
    let mut right_total = 0.0;
    for (class, score) in scores.iter_mut().enumerate() {
        *score = score.exp();
        if is_right(class) {
            right_total += *score;
        }
    }
    if right_total == 0.0 {
        scores.fill(0.0);
        return 0.0;
    }
    for (class, probability) in scores.iter_mut().enumerate() {
        let target = if is_right(class) { *probability / right_total } else { 0.0 };
        *probability = weight * (*probability - target);
    }
    -weight * right_total.ln()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_gradient_matches_finite_differences() {
        let scores = [0.3, -1.0, 2.0, 0.5];
        let is_right = |class: usize| class % 2 == 1;
        let mut gradient = scores;
        cross_entropy(&mut gradient, is_right, 0.5);
        for class in 0..scores.len() {
            let loss = |change: f32| {
                let mut changed = scores;
                changed[class] += change;
                cross_entropy(&mut changed, is_right, 0.5)
            };
            assert!(((loss(0.01) - loss(-0.01)) / 0.02 - gradient[class]).abs() < 1e-3);
        }
    }
}
