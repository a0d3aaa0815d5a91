//! "Did you mean".

/// The candidate nearest to `word`, if one is near enough to be a slip. Letter case is ignored,
/// and of equally near ones the first in byte order wins.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_WORD: usize = 64;
    if word.len() > LONGEST_WORD {
        return None;
    }
    let word = word.to_lowercase();
    let reach = (word.len() / 3).clamp(1, 3);
    let letters = letter_set(&word);
    candidates
        .into_iter()
        .filter(|candidate| candidate.len().abs_diff(word.len()) <= reach)
        // One edit changes at most two members of the set, which rules out most names cheaply.
        .filter(|candidate| (letter_set(candidate) ^ letters).count_ones() as usize <= 2 * reach)
        .map(|candidate| (strsim::osa_distance(&word, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= reach)
        .min()
        .map(|(_, candidate)| candidate)
}

fn letter_set(word: &str) -> u128 {
    word.bytes().filter(u8::is_ascii).fold(0, |set, byte| set | 1 << byte.to_ascii_lowercase())
}

/// "did you mean `x`?" for the nearest candidate, if one is near enough.
pub fn did_you_mean<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<String> {
    nearest(word, candidates).map(|name| format!("did you mean `{name}`?"))
}

#[cfg(test)]
mod tests {
    use super::nearest;

    #[test]
    fn a_slip_is_matched_and_a_stranger_is_not() {
        let names = ["mana", "mantra", "black_pearl"];
        assert_eq!(nearest("mnaa", names), Some("mana"));
        assert_eq!(nearest("BLACK_PERL", names), Some("black_pearl"));
        assert_eq!(nearest("school", names), None);
    }
}
