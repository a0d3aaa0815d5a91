//! Finding the entries through which records contain themselves.

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    New,
    Open,
    Done,
}

/// Searches `count` records depth first, and calls `closes(record, entry, target)` for each entry
/// that closes a cycle. `target(record, entry)` gives the record that an entry leads to, if it leads
/// to one, and `None` past the last entry.
pub(super) fn for_each_cycle(
    count: usize,
    target: impl Fn(usize, usize) -> Option<Option<usize>>,
    mut closes: impl FnMut(usize, usize, usize),
) {
    let mut visits = vec![Visit::New; count];
    let mut path: Vec<(usize, usize)> = (0..count).rev().map(|root| (root, 0)).collect();
    while let Some((at, entry)) = path.pop() {
        let Some(inner) = target(at, entry).filter(|_| visits[at] != Visit::Done) else {
            visits[at] = Visit::Done;
            continue;
        };
        visits[at] = Visit::Open;
        path.push((at, entry + 1));
        match inner {
            Some(inner) if visits[inner] == Visit::Open => closes(at, entry, inner),
            Some(inner) => path.push((inner, 0)),
            None => {}
        }
    }
}
