//! "Did you mean".

use std::cmp::Reverse;

/// The candidate nearest to `word`, if one is near enough to be a slip. Letter case is ignored.
/// Of equally near ones, that which begins most like it wins, and then the first in byte order.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_WORD: usize = 64;
    if word.len() > LONGEST_WORD {
        return None;
    }
    let word = word.to_lowercase();
    let reach = (word.len() / 3).clamp(1, 3);
    let letters = letter_set(&word);
    let shared_start = |name| folded(name).zip(word.bytes()).take_while(|(a, b)| a == b).count();
    candidates
        .into_iter()
        .filter(|candidate| candidate.len().abs_diff(word.len()) <= reach)
        // One edit changes at most two members of the set, which rules out most names cheaply.
        .filter(|candidate| (letter_set(candidate) ^ letters).count_ones() as usize <= 2 * reach)
        .map(|candidate| (strsim::osa_distance(&word, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= reach)
        .min_by_key(|&(distance, candidate)| {
            (distance, Reverse(shared_start(candidate)), candidate)
        })
        .map(|(_, candidate)| candidate)
}

fn folded(name: &str) -> impl DoubleEndedIterator<Item = u8> {
    name.bytes().map(|byte| byte.to_ascii_lowercase())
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

/// The names in the order of their lower-case bytes, read from one end, and then of their own.
fn sorted<'a>(names: &[&'a str], is_backwards: bool) -> Vec<&'a str> {
    // Folding every name once, into one buffer, makes each comparison a `memcmp`.
    let mut all: Vec<u8> = names.concat().into_bytes();
    all.make_ascii_lowercase();
    let (mut rest, mut keyed) = (all.as_mut_slice(), Vec::with_capacity(names.len()));
    for &name in names {
        let (key, later) = std::mem::take(&mut rest).split_at_mut(name.len());
        if is_backwards {
            key.reverse();
        }
        // Most comparisons are settled by the first bytes, as one number.
        let mut start = [0; 8];
        start.iter_mut().zip(&*key).for_each(|(to, from)| *to = *from);
        keyed.push((u64::from_be_bytes(start), &*key, name));
        rest = later;
    }
    keyed.sort_unstable();
    keyed.into_iter().map(|(_, _, name)| name).collect()
}

/// Many names, ready for many suggestions, each in logarithmic time.
///
/// A slip leaves a name's start or its end as it was, so the name that was meant sorts close to
/// it, either forwards or backwards.
#[derive(Debug)]
pub struct NameIndex<'a> {
    forwards: Vec<&'a str>,
    backwards: Vec<&'a str>,
}

impl<'a> NameIndex<'a> {
    /// Sorts the names.
    pub fn new(names: impl IntoIterator<Item = &'a str>) -> Self {
        let names: Vec<_> = names.into_iter().collect();
        Self { forwards: sorted(&names, false), backwards: sorted(&names, true) }
    }

    /// The few names that are worth passing to [`did_you_mean`] for `word`.
    pub fn around(&self, word: &str) -> impl Iterator<Item = &'a str> {
        const EACH_WAY: usize = 16;
        let ahead = self.forwards.partition_point(|name| folded(name).lt(folded(word)));
        let behind =
            self.backwards.partition_point(|name| folded(name).rev().lt(folded(word).rev()));
        [(&self.forwards, ahead), (&self.backwards, behind)].into_iter().flat_map(|(names, at)| {
            names[at.saturating_sub(EACH_WAY)..names.len().min(at + EACH_WAY)].iter().copied()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::{NameIndex, nearest};

    #[test]
    fn a_slip_at_either_end_is_found_among_a_few_of_many_names() {
        let names: Vec<_> = (0..10_000).map(|number| format!("Cave_{number}_troll")).collect();
        let index = NameIndex::new(names.iter().map(String::as_str));
        for slip in ["acve_5071_troll", "cave_5071_trol", "cave5071_troll", "cave_5071troll"] {
            assert!(index.around(slip).count() <= 64);
            assert_eq!(nearest(slip, index.around(slip)), Some("Cave_5071_troll"), "{slip}");
        }
    }

    #[test]
    fn of_equally_near_names_that_with_the_same_start_wins() {
        assert_eq!(nearest("firele", ["airele", "fireele"]), Some("fireele"));
    }

    #[test]
    fn a_slip_is_matched_and_a_stranger_is_not() {
        let names = ["mana", "mantra", "black_pearl"];
        assert_eq!(nearest("mnaa", names), Some("mana"));
        assert_eq!(nearest("BLACK_PERL", names), Some("black_pearl"));
        assert_eq!(nearest("school", names), None);
    }
}
