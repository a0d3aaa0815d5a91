//! Laws that hold for any edits.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use spellwright_convert::merge::{Three, merge};
use spellwright_schema::{NameList, Pack};

fn pack_of(names: &[u8]) -> Pack {
    let (mut pack, mut list) = (Pack::default(), NameList::default());
    (list.id, list.names) = ("names".into(), names.iter().map(u8::to_string).collect());
    pack.name_lists.push(list);
    pack
}

fn merged(base: &[u8], mine: &[u8], theirs: &[u8]) -> Vec<u8> {
    let packs = Three { base, mine, theirs }.map(pack_of);
    let merged = merge(packs.each_ref());
    assert_eq!(merged.conflicts, []);
    merged.pack.name_lists[0].names.iter().map(|name| name.parse().unwrap()).collect()
}

fn distinct_names() -> impl Strategy<Value = Vec<u8>> {
    proptest::sample::subsequence((0..12).collect::<Vec<u8>>(), 0..12).prop_shuffle()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: RngSeed::Fixed(16),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_list_has_what_either_side_added_and_nothing_that_either_removed(
        base in distinct_names(), mine in distinct_names(), theirs in distinct_names(),
    ) {
        let stays = |name: &&u8| !base.contains(name) || (mine.contains(name) && theirs.contains(name));
        let expected: BTreeSet<_> = mine.iter().chain(&theirs).filter(stays).copied().collect();
        let mut names = merged(&base, &mine, &theirs);
        names.sort_unstable();
        prop_assert_eq!(names, Vec::from_iter(expected));
    }

    #[test]
    fn an_appended_entry_stays_last_and_the_rest_keep_their_order(
        base in distinct_names(), theirs in distinct_names(),
    ) {
        let mine = [&base[..], &[99]].concat();
        prop_assert_eq!(merged(&base, &mine, &theirs), [&theirs[..], &[99]].concat());
    }
}
