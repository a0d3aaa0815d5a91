//! A check through the cache gives what a cold one gives, whatever was edited.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use spellwright_check::{CheckOptions, check};
use spellwright_convert::ShardCache;
use spellwright_schema::Files;

use crate::support::{Folder, corpus, files_in, repository};

/// Blocks whose findings or records depend on another file, in ways that the sample lacks.
const ENTANGLED: &[(&str, &str)] = &[
    ("dfndata/house/huts.dfn", "[HOUSE 1]\n{\nID=0x4064\nHOUSE_DEED=hut_deed\n}\n"),
    (
        "dfndata/items/deeds.dfn",
        "[hut_deed]\n{\nID=0x14f0\nMOREX=1\n}\n[0x1234]\n{\nNAME=urn\nID=0x1234\n}\n",
    ),
    ("dfndata/npc/a_bases.dfn", "[carrier]\n{\nID=0x0011\nBACKPACK\n}\n[twin]\n{\nID=0x0011\n}\n"),
    (
        "dfndata/npc/z_heirs.dfn",
        "[porter]\n{\nGET=carrier\nGOLD=5 9\nPACKITEM=0x1234\n}\n[twin]\n{\nID=0x0012\n}\n",
    ),
    ("dfndata/creatures/a.dfn", "[CREATURE 0x11]\n{\nANIMAL\n}\n[CREATURE 18]\n{\nANIMAL\n}\n"),
    ("dfndata/creatures/b.dfn", "[CREATURE 17]\n{\nICON=0x20e0\n}\n"),
    ("dfndata/skills/a_list.dfn", "[ORE_LIST]\n{\nTIN\n}\n"),
    ("dfndata/skills/tin.dfn", "[TIN]\n{\nNAME=tin\nMINSKILL=100\n}\n"),
    ("dfndata/regions/mines.dfn", "[REGION 9]\n{\nNAME=mine\nOREPREF=tin,5\n}\n"),
    ("dfndata/race/mods.dfn", "[COMBAT MODS]\n{\nMOD0=0\nMOD1=20\n}\n"),
    ("dfndata/race/more.dfn", "[RACE 2]\n{\nNAME=Elf\nMAGERYG=1\n}\n"),
    ("dfndata/spawn/heirs.dfn", "[REGIONSPAWN 900]\n{\nGET=1\nWORLD=1\n}\n"),
    ("uox.ini", "CORESHARDERA=lbr\n"),
];

/// All that a check gives, as text.
fn outcome(root: &Path, files: &Files, cache: Option<&ShardCache>) -> BTreeSet<String> {
    let mut options = CheckOptions::default();
    (options.read.files, options.read.cache) = (files.clone(), cache.cloned());
    let checked = check(&[root.to_owned()], &options).unwrap();
    let findings = checked.findings.iter().map(|it| format!("{it} {:?} {:?}", it.help, it.fix));
    let records = checked.readings[0].pack.all_records();
    let records = records.iter().map(|it| format!("{} {}", it.address(), it.to_value()));
    let counts = format!("{} findings, {} files", checked.findings.len(), checked.files.len());
    findings.chain(records).chain([counts]).collect()
}

struct Typist {
    random: Pcg32,
    saved: Vec<(String, String)>,
    unsaved: BTreeMap<String, String>,
}

impl Typist {
    fn below(&mut self, count: usize) -> usize {
        self.random.next_u32() as usize % count.max(1)
    }

    fn any_line(&mut self) -> String {
        let file = self.below(self.saved.len());
        let at = self.below(self.saved[file].1.lines().count());
        self.saved[file].1.lines().nth(at).unwrap_or_default().into()
    }

    fn edit(&mut self) {
        let file = self.below(self.saved.len());
        let (mut name, saved) = self.saved[file].clone();
        let mut lines: Vec<String> =
            self.unsaved.get(&name).unwrap_or(&saved).split('\n').map(Into::into).collect();
        let at = self.below(lines.len());
        let column = self.below(lines[at].len());
        let column = lines[at].floor_char_boundary(column);
        match self.below(20) {
            0..=3 => drop(lines.remove(at)),
            4..=6 => lines[at].insert(column, b"019ax=[]{}/ ,|"[self.below(14)].into()),
            7..=9 => lines[at].insert(column, '2'),
            10..=11 => lines[at].truncate(column),
            12..=14 => lines.insert(at, self.any_line()),
            15 => lines.truncate(at),
            16 => lines.extend(lines.clone()),
            17 if self.below(4) == 0 => name = name.replace(".dfn", "_copy.dfn"),
            _ => lines.insert(at, "// spellwright: allow(unknown-tag)".into()),
        }
        self.unsaved.insert(name, lines.join("\n"));
        // Undoing edits keeps the shard whole enough to have references.
        while self.unsaved.len() > self.below(8) + 1 {
            let at = self.below(self.unsaved.len());
            let undone = self.unsaved.keys().nth(at).unwrap().clone();
            self.unsaved.remove(&undone);
        }
    }
}

fn assert_agree_after_edits(root: &Path, is_edited: fn(&str) -> bool, seed: u64, rounds: usize) {
    let saved = files_in(root).into_iter().filter(|(name, _)| is_edited(name));
    let saved = saved.map(|(name, bytes)| (name, String::from_utf8_lossy(&bytes).into())).collect();
    let mut typist = Typist { random: Pcg32::new(seed, 1), saved, unsaved: BTreeMap::new() };
    let (cache, mut outcomes) = (ShardCache::default(), BTreeSet::new());
    for round in 0..rounds {
        let mut files = Files::default();
        typist
            .unsaved
            .iter()
            .for_each(|(name, text)| files.set_unsaved(&root.join(name), text.as_str()));
        let (warm, cold) = (outcome(root, &files, Some(&cache)), outcome(root, &files, None));
        let differences: Vec<_> = warm.symmetric_difference(&cold).collect();
        assert!(differences.is_empty(), "seed {seed}, round {round}: {differences:#?}");
        outcomes.insert(xxhash_rust::xxh3::xxh3_64(format!("{cold:?}").as_bytes()));
        (0..=typist.below(2)).for_each(|_| typist.edit());
    }
    assert!(outcomes.len() > rounds / 2, "the edits changed too little to prove anything");
}

fn entangled_sample() -> Folder {
    let folder = Folder::with(ENTANGLED);
    folder.copy_in(&repository("fixtures/uox3"), ".");
    folder
}

#[test]
fn random_edits_of_the_sample() {
    assert_agree_after_edits(&entangled_sample().path(""), |name| name.ends_with(".dfn"), 1, 16);
}

#[test]
fn random_edits_of_blocks_that_other_files_depend_on() {
    let is_entangled = |name: &str| ENTANGLED.iter().any(|(own, _)| *own == name);
    assert_agree_after_edits(&Folder::with(ENTANGLED).path(""), is_entangled, 2, 400);
}

#[test]
fn random_edits_of_a_shard_under_a_patch() {
    let folder = entangled_sample();
    folder.write("spellwright.toml", "[[source]]\npath = 'dfndata'\n[[source]]\npath = 'tuning'\n");
    folder.write(
        "tuning/porter.toml",
        "[[mobile]]\nid = 'porter'\nbase_id = 'lich'\nhits = '9..5'\n",
    );
    assert_agree_after_edits(
        &folder.path(""),
        |name| name.contains("npc/") || name.starts_with("tuning"),
        3,
        16,
    );
}

#[test]
#[ignore = "needs the corpus"]
fn random_edits_of_the_stock_shards() {
    for (seed, release) in [(4, "uox3/current"), (5, "uox3/0.99.3")] {
        assert_agree_after_edits(
            Path::new(&corpus(release)),
            |name| name.ends_with(".dfn"),
            seed,
            4,
        );
    }
}
