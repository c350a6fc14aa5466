//! The network's probabilities, as screens and tables write them.

/// The probabilities that some log-probabilities stand for, given that one of them is chosen. This is the softmax.
pub(crate) fn probabilities(scores: impl Iterator<Item = f32> + Clone) -> Vec<f32> {
    let highest = scores.clone().fold(f32::MIN, f32::max);
    let weights = scores.map(move |score| (score - highest).exp());
    let total: f32 = weights.clone().sum();
    weights.map(|weight| weight / total.max(1.0)).collect()
}

/// A probability in at most six characters, such as `97.3%`. It never rounds to 0 or to 100.
pub(crate) fn percentage(probability: f32) -> String {
    let percent = 100.0 * probability;
    if percent < 0.1 {
        "<0.1%".to_owned()
    } else if percent > 99.9 {
        ">99.9%".to_owned()
    } else {
        format!("{percent:.1}%")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn log_probabilities_of_the_legal_choices_become_percentages() {
        let written =
            |scores: &[f32]| Vec::from_iter(probabilities(scores.iter().copied()).into_iter().map(percentage));
        assert_eq!(written(&[0.3_f32.ln(), 0.1_f32.ln()]), ["75.0%", "25.0%"]);
        assert_eq!(written(&[-0.0001, -200.0, f32::NEG_INFINITY]), [">99.9%", "<0.1%", "<0.1%"]);
        assert_eq!(written(&[-500.0, -500.0]), ["50.0%", "50.0%"]);
    }
}
