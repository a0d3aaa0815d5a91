//! Records that name others of their kind, as nested lists do, and the loops among them.

/// An order in which each record comes after those that it names, but for the names that close a
/// loop.
pub(super) struct Nesting {
    /// The records' positions, innermost first.
    pub(super) order: Vec<usize>,
    rank: Vec<usize>,
}

impl Nesting {
    /// `named` gives the positions of the records that the one at a position names.
    pub(super) fn new(count: usize, named: impl Fn(usize) -> Vec<usize>) -> Self {
        let (mut order, mut rank) = (Vec::with_capacity(count), vec![0; count]);
        let mut is_entered = vec![false; count];
        let mut waiting: Vec<_> = (0..count).rev().map(|at| (at, false)).collect();
        while let Some((at, is_finished)) = waiting.pop() {
            if is_finished {
                rank[at] = order.len();
                order.push(at);
            } else if !std::mem::replace(&mut is_entered[at], true) {
                waiting.push((at, true));
                waiting.extend(named(at).into_iter().map(|inner| (inner, false)));
            }
        }
        Self { order, rank }
    }

    /// Whether `outer` naming `inner` closes a loop. Without those that do, there is none.
    pub(super) fn closes_loop(&self, outer: usize, inner: usize) -> bool {
        self.rank[inner] >= self.rank[outer]
    }
}
