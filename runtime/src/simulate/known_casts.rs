//! The casts that a simulation has made, by how their dice fell.
//!
//! Two casts from one scene whose draws all give the same results end the same way. So a trial first
//! rolls its dice down this tree, and is cast only if it leaves the known branches. A large simulation
//! then takes about as many casts as there are ways for the dice to fall, and gives the same tally.

use foldhash::HashMap;

use crate::dice::{Dice, Roll};

/// Bounds the memory, to a few megabytes. A spell with more ways is cast anew for the rarer ones.
const MOST_NODES: usize = 50_000;

#[derive(Default)]
pub(super) struct KnownCasts {
    /// The first is where every cast starts.
    nodes: Vec<Node>,
    /// The node that follows another, by the result of its roll.
    branches: HashMap<(usize, u64), usize>,
}

enum Node {
    Roll(Roll),
    /// The cast is over. It was made with `seed`, and so many later trials have gone the same way.
    End {
        seed: u64,
        repeats: u64,
    },
}

impl KnownCasts {
    /// Counts a trial if its dice fall as a known cast's did, and gives whether they do.
    pub(super) fn count_repeat(&mut self, seed: u64) -> bool {
        let (mut dice, mut at) = (Dice::new(seed), 0);
        while let Some(node) = self.nodes.get_mut(at) {
            match node {
                Node::Roll(roll) => match self.branches.get(&(at, dice.roll(*roll))) {
                    Some(&next) => at = next,
                    None => break,
                },
                Node::End { repeats, .. } => {
                    *repeats += 1;
                    return true;
                }
            }
        }
        false
    }

    pub(super) fn is_full(&self) -> bool {
        self.nodes.len() >= MOST_NODES
    }

    /// Adds a cast that was not known, given each of its rolls with the result.
    pub(super) fn add(&mut self, seed: u64, rolls: &[(Roll, u64)]) {
        let mut at = 0;
        for &(roll, result) in rolls {
            if at == self.nodes.len() {
                self.nodes.push(Node::Roll(roll));
            }
            at = *self.branches.entry((at, result)).or_insert(self.nodes.len());
        }
        self.nodes.push(Node::End { seed, repeats: 0 });
    }

    /// The seed of each cast that other trials have repeated, and how many have.
    pub(super) fn repeated(&self) -> impl Iterator<Item = (u64, u64)> {
        self.nodes.iter().filter_map(|node| match *node {
            Node::End { seed, repeats: repeats @ 1.. } => Some((seed, repeats)),
            _ => None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Which dice it rolls depends on the earlier ones.
    fn cast(dice: &mut Dice) -> i64 {
        let count = if dice.odds(3, 10) { 0 } else { dice.between(1, 3) };
        (0..count).map(|_| dice.between(1, 6)).sum()
    }

    #[test]
    fn repeats_add_up_to_what_casting_every_trial_gives() {
        let (mut known, mut results) = (KnownCasts::default(), Vec::new());
        for seed in 0..5000 {
            if !known.count_repeat(seed) {
                let mut dice = Dice::new(seed);
                dice.record = Some(Vec::new());
                results.push(cast(&mut dice));
                known.add(seed, &dice.record.unwrap());
            }
        }
        assert!(results.len() <= 1 + 6 + 36 + 216);
        for (seed, repeats) in known.repeated() {
            results.extend((0..repeats).map(|_| cast(&mut Dice::new(seed))));
        }
        let mut every: Vec<i64> = (0..5000).map(|seed| cast(&mut Dice::new(seed))).collect();
        results.sort_unstable();
        every.sort_unstable();
        assert_eq!(results, every);
    }
}
