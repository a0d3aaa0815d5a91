//! Which blocks run which through GET, and what they leave set.

use foldhash::HashMap;
use rayon::prelude::*;
use smallvec::SmallVec;

use super::{BlockRef, DfnLine, Library, Place, Tag, TagName, get_targets};
use crate::Era;

/// One GET line.
pub(crate) struct Get<'a> {
    pub(crate) entry: &'a DfnLine<'a>,
    /// Its position among the block's entries.
    pub(crate) position: usize,
    pub(crate) era: Option<Era>,
    /// The blocks that it picks from; `None` for one that does not exist.
    pub(crate) choices: SmallVec<[Option<usize>; 1]>,
}

impl Get<'_> {
    pub(crate) fn runs_in(&self, era: Era) -> bool {
        self.era.is_none_or(|own| own == era)
    }

    pub(crate) fn targets(&self) -> impl Iterator<Item = usize> {
        self.choices.iter().flatten().copied()
    }
}

pub(crate) struct Node<'a> {
    pub(crate) subject: BlockRef<'a>,
    pub(crate) gets: Vec<Get<'a>>,
}

/// The entry that last wrote each slot.
pub(crate) type Slots<'a> = HashMap<TagName, &'a DfnLine<'a>>;

/// A GET that leads back to a block that is still running.
pub(crate) struct Loop<'l, 'a> {
    pub(crate) from: usize,
    pub(crate) to: usize,
    pub(crate) get: &'l Get<'a>,
    /// Whether any GET on the way round is for one era only.
    pub(crate) needs_era: bool,
}

/// Every block of a library, numbered in order.
pub(crate) struct Lineage<'a> {
    /// The number of each file's first block.
    starts: Vec<usize>,
    pub(crate) nodes: Vec<Node<'a>>,
    /// The era that is being read.
    pub(crate) era: Era,
}

impl<'a> Lineage<'a> {
    pub(crate) fn new(library: &'a Library<'a>) -> Self {
        let mut starts = vec![0];
        for file in &library.files {
            starts.push(starts[starts.len() - 1] + file.blocks.len());
        }
        let node = |subject: BlockRef<'a>| {
            let get = |(position, entry): (usize, &'a DfnLine<'a>)| {
                let get = entry.tag().filter(|tag| tag.is_get())?;
                let (era, kind) = (get.era, get.value.target_kind()?);
                let places = get_targets(&library.conventions, entry.value())
                    .map(|name| library.place_of(kind, name));
                let choices = places.map(|place| place.map(|(file, block)| starts[file] + block));
                (!entry.value().is_empty()).then(|| Get {
                    entry,
                    position,
                    era,
                    choices: choices.collect(),
                })
            };
            let entries = subject.block.entries.iter();
            let count = entries.clone().filter(|it| it.tag().is_some_and(Tag::is_get)).count();
            let mut gets = Vec::with_capacity(count);
            gets.extend(entries.enumerate().filter_map(get).take(count));
            Node { subject, gets }
        };
        let blocks: Vec<_> = library.blocks().collect();
        let nodes = blocks.into_par_iter().map(node).collect();
        Self { nodes, starts, era: library.conventions.era }
    }

    /// The number of the block at a place in the library.
    pub(crate) fn number_of(&self, (file, block): Place) -> usize {
        self.starts[file] + block
    }

    /// The blocks that are in use, intact and part of the input, with their numbers.
    pub(crate) fn judged(&self, wanted: impl Fn(&Node<'a>) -> bool) -> Vec<usize> {
        let is_judged = |node @ Node { subject, .. }: &Node<'a>| {
            wanted(node)
                && subject.file.is_input
                && !subject.block.is_replaced()
                && !subject.block.has_swallowed()
        };
        (0..self.nodes.len()).filter(|&at| is_judged(&self.nodes[at])).collect()
    }

    /// The `roots` and all that they reach in an era, or in any, each after those that it runs.
    /// The stack is explicit, since a chain may be as long as the input.
    pub(crate) fn bases_first<'l>(
        &'l self,
        roots: impl IntoIterator<Item = usize>,
        era: Option<Era>,
        mut on_loop: impl FnMut(Loop<'l, 'a>),
    ) -> Vec<usize> {
        #[derive(Clone, Copy, PartialEq)]
        enum State {
            New,
            /// With the number of era GETs on the way to it.
            Running(usize),
            Done,
        }
        let steps = |at: usize| {
            let gets = self.nodes[at].gets.iter();
            let gets = gets.filter(move |get| era.is_none_or(|era| get.runs_in(era)));
            gets.flat_map(|get| get.targets().map(move |target| (get, target)))
        };
        let (mut states, mut order) = (vec![State::New; self.nodes.len()], Vec::new());
        let mut stack = Vec::new();
        for root in roots {
            if states[root] == State::New {
                states[root] = State::Running(0);
                stack.push((root, 0, steps(root)));
            }
            while let Some((from, era_gets, rest)) = stack.last_mut() {
                let from = *from;
                let Some((get, to)) = rest.next() else {
                    states[from] = State::Done;
                    order.push(from);
                    stack.pop();
                    continue;
                };
                let era_gets = *era_gets + usize::from(get.era.is_some());
                match states[to] {
                    State::New => {
                        states[to] = State::Running(era_gets);
                        stack.push((to, era_gets, steps(to)));
                    }
                    State::Running(then) => {
                        on_loop(Loop { from, to, get, needs_era: era_gets > then })
                    }
                    State::Done => {}
                }
            }
        }
        order
    }

    /// What the `roots`, and all that they reach, surely leave set in the era that is being read.
    pub(crate) fn slots(&self, roots: impl IntoIterator<Item = usize>) -> Written<'a> {
        let mut written = Written(HashMap::default());
        for at in self.bases_first(roots, Some(self.era), |_| {}) {
            let Node { subject, gets } = &self.nodes[at];
            let mut gets = gets.iter().filter(|get| get.runs_in(self.era)).peekable();
            let mut slots = Slots::default();
            for (position, entry) in subject.block.entries.iter().enumerate() {
                match gets.next_if(|get| get.position == position) {
                    Some(get) => slots.extend(written.by(get)),
                    None => slots.extend(entry.slot().map(|slot| (slot, entry))),
                }
            }
            written.0.insert(at, slots);
        }
        written
    }
}

/// What some blocks leave set.
pub(crate) struct Written<'a>(HashMap<usize, Slots<'a>>);

impl<'a> Written<'a> {
    pub(crate) fn of(&self, block: usize) -> Option<&Slots<'a>> {
        self.0.get(&block)
    }

    /// The slots that a GET sets whichever block it picks, with the first choice's entries.
    pub(crate) fn by(&self, get: &Get<'_>) -> impl Iterator<Item = (TagName, &'a DfnLine<'a>)> {
        let choices = || get.choices.iter().map(|choice| self.of((*choice)?));
        let first = choices().next().flatten().into_iter().flatten();
        let is_sure = move |slot: &TagName| {
            choices().skip(1).all(|other| other.is_some_and(|other| other.contains_key(slot)))
        };
        first.map(|(slot, entry)| (*slot, *entry)).filter(move |(slot, _)| is_sure(slot))
    }
}
