//! Deciding which members of three lists are the same member, and their merged order.

use std::hash::Hash;

use foldhash::HashMap;

use super::Three;

/// A member's position in each list that has it.
pub(super) type Row = Three<Option<usize>>;

/// Two lists whose members are being paired, by the surest evidence first.
pub(super) struct Pairing<'a, T> {
    /// Whether both lists hold what a side added, so that neither descends from the other.
    pub(super) is_of_additions: bool,
    unpaired: [Vec<(usize, &'a T)>; 2],
    pairs: Vec<(usize, usize)>,
}

impl<'a, T> Pairing<'a, T> {
    /// Pairs the unpaired members that have equal keys, the first with the first.
    pub(super) fn by<K: Hash + Eq>(&mut self, key: impl Fn(&'a T) -> Option<K>) {
        if self.unpaired.iter().any(Vec::is_empty) {
            return;
        }
        let [left, right] = &mut self.unpaired;
        // Members with one key form a chain, so that no key needs a list of its own.
        let mut first_with: HashMap<K, Option<usize>> = HashMap::default();
        let mut next = vec![None; left.len()];
        for (at, &(_, member)) in left.iter().enumerate().rev() {
            next[at] = key(member).and_then(|key| first_with.insert(key, Some(at)).flatten());
        }
        let mut is_paired = vec![false; left.len()];
        right.retain(|&(position, member)| {
            let Some(first) = key(member).and_then(|key| first_with.get_mut(&key)) else {
                return true;
            };
            let Some(at) = *first else { return true };
            (*first, is_paired[at]) = (next[at], true);
            self.pairs.push((left[at].0, position));
            false
        });
        let mut is_paired = is_paired.into_iter();
        left.retain(|_| is_paired.next() != Some(true));
    }

    /// Pairs what is left, if that is one member of each list.
    pub(super) fn last_two(&mut self) {
        if self.unpaired.iter().all(|members| members.len() == 1) {
            self.by(|_| Some(()));
        }
    }
}

/// A row for each member of any list, in merged order. `pair` says which members are the same.
pub(super) fn line_up<'a, T>(
    lists: Three<&'a [T]>,
    pair: impl Fn(&mut Pairing<'a, T>),
) -> Vec<Row> {
    let run = |left, right, is_of_additions| {
        let mut pairing = Pairing { is_of_additions, unpaired: [left, right], pairs: Vec::new() };
        pair(&mut pairing);
        let Pairing { unpaired, pairs, .. } = pairing;
        (pairs, unpaired)
    };
    let numbered = |list: &'a [T]| list.iter().enumerate().collect::<Vec<_>>();
    let (in_mine, [_, mine_added]) = run(numbered(lists.base), numbered(lists.mine), false);
    let (in_theirs, [_, theirs_added]) = run(numbered(lists.base), numbered(lists.theirs), false);
    let (both_added, [only_mine, only_theirs]) = run(mine_added, theirs_added, true);

    let mut rows: Vec<Row> =
        (0..lists.base.len()).map(|at| Row { base: Some(at), ..Row::default() }).collect();
    in_mine.into_iter().for_each(|(base, mine)| rows[base].mine = Some(mine));
    in_theirs.into_iter().for_each(|(base, theirs)| rows[base].theirs = Some(theirs));
    let added = |mine, theirs| Row { base: None, mine, theirs };
    rows.extend(both_added.into_iter().map(|(mine, theirs)| added(Some(mine), Some(theirs))));
    rows.extend(only_mine.into_iter().map(|(mine, _)| added(Some(mine), None)));
    rows.extend(only_theirs.into_iter().map(|(theirs, _)| added(None, Some(theirs))));
    in_merged_order(&rows)
}

/// The order of THEIRS, unless only MINE reordered. A member of the other side alone follows the
/// member that it follows there, and one that was appended stays at the end.
fn in_merged_order(rows: &[Row]) -> Vec<Row> {
    type Side = fn(&Row) -> Option<usize>;
    let (mine, theirs): (Side, Side) = (|row| row.mine, |row| row.theirs);
    let keeps_order =
        |side| rows.iter().filter(|row| row.base.is_some()).filter_map(side).is_sorted();
    let (leader, follower) =
        if keeps_order(theirs) && !keeps_order(mine) { (mine, theirs) } else { (theirs, mine) };

    let mut followers: Vec<&Row> = rows.iter().filter(|row| follower(row).is_some()).collect();
    followers.sort_by_key(|row| follower(row));
    let appended_from =
        followers.iter().rposition(|row| leader(row).is_some()).map_or(0, |last| last + 1);
    let mut placed: Vec<_> =
        rows.iter().filter_map(|row| Some(((Some(leader(row)?), 0), *row))).collect();
    let mut previous = None;
    for (at, row) in followers.into_iter().enumerate() {
        match leader(row) {
            Some(position) => previous = Some(position),
            None if at >= appended_from => placed.push(((Some(usize::MAX), at + 1), *row)),
            None => placed.push(((previous, at + 1), *row)),
        }
    }
    placed.sort_by_key(|(place, _)| *place);
    let gone = rows.iter().filter(|row| row.mine.or(row.theirs).is_none());
    placed.into_iter().map(|(_, row)| row).chain(gone.copied()).collect()
}
