//! Activation functions. They use only arithmetic, so they vectorise, and every processor gives the same result.

/// The slope of the leaky ReLU below zero.
const LEAK: f32 = 0.1;

/// The hyperbolic tangent, to within 0.0001. It is Lambert's continued fraction, cut after seven terms.
#[inline(always)]
pub(super) fn tanh(x: f32) -> f32 {
    /// The fraction reaches 1 here.
    const LIMIT: f32 = 4.97;
    let x = x.clamp(-LIMIT, LIMIT);
    let square = x * x;
    let numerator = x * (135_135.0 + square * (17_325.0 + square * (378.0 + square)));
    let denominator = 135_135.0 + square * (62_370.0 + square * (3_150.0 + square * 28.0));
    numerator / denominator
}

/// The logistic function.
#[inline(always)]
pub(super) fn sigmoid(x: f32) -> f32 {
    0.5 + 0.5 * tanh(0.5 * x)
}

/// The slope of the leaky ReLU, whose value is `x` times this slope. Its input and its output have the same sign,
/// so `x` may be either.
#[inline(always)]
pub(super) fn leaky_relu_slope(x: f32) -> f32 {
    if x > 0.0 { 1.0 } else { LEAK }
}

#[cfg(test)]
mod tests {
    #[test]
    fn tanh_is_close_to_the_exact_function() {
        for step in -2000..2000 {
            let x = step as f32 / 100.0;
            assert!((super::tanh(x) - x.tanh()).abs() < 1e-4, "{x}");
        }
    }
}
