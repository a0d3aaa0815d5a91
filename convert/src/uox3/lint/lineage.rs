//! Which NPC and item blocks run which, and what they leave set.

use foldhash::HashMap;

use super::Subject;
use crate::Era;
use crate::uox3::dfn::{BlockKind, Entry, Library, Shape, Tag, get_targets};

/// One GET line.
pub(super) struct Get<'a> {
    pub(super) entry: &'a Entry<'a>,
    /// Its position among the block's entries.
    pub(super) position: usize,
    pub(super) era: Option<Era>,
    /// The blocks that it picks from; `None` for one that does not exist.
    pub(super) choices: Vec<Option<usize>>,
}

impl Get<'_> {
    pub(super) fn runs_in(&self, era: Era) -> bool {
        self.era.is_none_or(|own| own == era)
    }

    pub(super) fn targets(&self) -> impl Iterator<Item = usize> {
        self.choices.iter().flatten().copied()
    }
}

pub(super) struct Node<'a> {
    pub(super) subject: Subject<'a>,
    pub(super) gets: Vec<Get<'a>>,
}

/// The entry that last wrote each slot.
pub(super) type Slots<'a> = HashMap<Tag, &'a Entry<'a>>;

/// A GET that leads back to a block that is still running.
pub(super) struct Loop<'l, 'a> {
    pub(super) from: usize,
    pub(super) to: usize,
    pub(super) get: &'l Get<'a>,
    /// Whether any GET on the way round is for one era only.
    pub(super) needs_era: bool,
}

/// Every block of a library, numbered in order.
pub(crate) struct Lineage<'a> {
    /// The number of each file's first block.
    pub(super) starts: Vec<usize>,
    pub(super) nodes: Vec<Node<'a>>,
    /// The era that is being read.
    pub(super) era: Era,
}

impl<'a> Lineage<'a> {
    pub(crate) fn new(library: &'a Library<'a>) -> Self {
        let mut starts = vec![0];
        for file in &library.files {
            starts.push(starts[starts.len() - 1] + file.blocks.len());
        }
        let node = |subject: Subject<'a>| {
            let kind = subject.block.kind;
            let get = |(position, entry): (usize, &'a Entry<'a>)| {
                let era = match entry.tag.filter(|&tag| tag.applies_to(kind))? {
                    Tag::Get => None,
                    Tag::EraGet(era) => Some(era),
                    _ => return None,
                };
                let places = get_targets(&library.conventions, entry.value)
                    .map(|name| library.place_of(kind, name));
                let choices = places.map(|place| place.map(|(file, block)| starts[file] + block));
                (!entry.value.is_empty()).then(|| Get {
                    entry,
                    position,
                    era,
                    choices: choices.collect(),
                })
            };
            Node {
                subject,
                gets: subject.block.entries.iter().enumerate().filter_map(get).collect(),
            }
        };
        let subjects = library.files.iter().flat_map(|file| Subject::all_in(library, file));
        Self { nodes: subjects.map(node).collect(), starts, era: library.conventions.era }
    }

    /// The blocks that are in use, whole and in the files that were asked for, with their numbers.
    pub(super) fn judged(&self, wanted: impl Fn(&Node<'a>) -> bool) -> Vec<usize> {
        let is_judged = |node @ Node { subject, .. }: &Node<'a>| {
            wanted(node)
                && subject.file.is_asked
                && !subject.block.is_replaced
                && !subject.has_swallowed()
        };
        (0..self.nodes.len()).filter(|&at| is_judged(&self.nodes[at])).collect()
    }

    /// The `roots` and all that they reach in an era, or in any, each after those that it runs.
    /// The stack is explicit, since a chain may be as long as the input.
    pub(super) fn bases_first<'l>(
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
    pub(super) fn slots(&self, roots: impl IntoIterator<Item = usize>) -> Written<'a> {
        let mut written = Written(HashMap::default());
        for at in self.bases_first(roots, Some(self.era), |_| {}) {
            let Node { subject, gets } = &self.nodes[at];
            let mut gets = gets.iter().filter(|get| get.runs_in(self.era)).peekable();
            let mut slots = Slots::default();
            for (position, entry) in subject.block.entries.iter().enumerate() {
                match gets.next_if(|get| get.position == position) {
                    Some(get) => slots.extend(written.by(get)),
                    None => slots.extend(slot(subject.block.kind, entry).map(|slot| (slot, entry))),
                }
            }
            written.0.insert(at, slots);
        }
        written
    }
}

/// What some blocks leave set.
pub(super) struct Written<'a>(HashMap<usize, Slots<'a>>);

impl<'a> Written<'a> {
    pub(super) fn of(&self, block: usize) -> Option<&Slots<'a>> {
        self.0.get(&block)
    }

    /// The slots that a GET sets whichever block it picks, with the first choice's entries.
    pub(super) fn by(&self, get: &Get<'_>) -> impl Iterator<Item = (Tag, &'a Entry<'a>)> {
        let choices = || get.choices.iter().map(|choice| self.of((*choice)?));
        let first = choices().next().flatten().into_iter().flatten();
        let is_sure = move |slot: &Tag| {
            choices().skip(1).all(|other| other.is_some_and(|other| other.contains_key(slot)))
        };
        first.map(|(slot, entry)| (*slot, *entry)).filter(move |(slot, _)| is_sure(slot))
    }
}

/// The slot that an entry writes, named by one of its tags. A tag that adds up has none.
pub(super) fn slot(kind: BlockKind, entry: &Entry<'_>) -> Option<Tag> {
    let tag = entry.tag.filter(|&tag| tag.applies_to(kind) && !entry.value.is_empty())?;
    match tag {
        Tag::Get | Tag::EraGet(_) | Tag::NpcList | Tag::ItemList | Tag::SkillByNumber => None,
        Tag::EquipItem | Tag::PackItem | Tag::Loot | Tag::Gold | Tag::ShopList => None,
        Tag::SellItem | Tag::BuyItem | Tag::ShopItem | Tag::Script | Tag::AddMenuItem => None,
        Tag::DefBonus | Tag::ResistBonus | Tag::CustomInt | Tag::CustomString => None,
        Tag::Color | Tag::ColorList | Tag::HairColor if kind == BlockKind::Npc => None,
        Tag::ColorList => Some(Tag::Color),
        Tag::NameList => Some(Tag::Name),
        Tag::SkinList => Some(Tag::Skin),
        _ => (tag.shape() != Shape::Bare).then_some(tag),
    }
}
