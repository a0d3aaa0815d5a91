//! NPC and item blocks: runs of tags, with GETs between them.

use foldhash::HashMap;
use spellwright_schema::{Ai, Choice, Gathered, Id, Item, Mixin, Mobile, Template};

use super::{Reader, scripts};
use crate::uox3::dfn::{BlockKind, Entry, Shape, Tag, get_targets, is_structure};
use crate::uox3::fields::{Fate, IGNORED, MONSTERS, Tagged};
use crate::uox3::lint::Held;

/// The fields at which the rules of a pack point.
const MARKED: [(Tag, &str); 3] =
    [(Tag::SpAttack, "spell_circles"), (Tag::ControlSlots, "control_slots"), (Tag::Id, "item_id")];

/// A template while its block runs.
#[derive(Default)]
struct Making<T> {
    steps: Vec<Mixin<T>>,
    /// The tags since the last GET.
    fields: T,
    has_fields: bool,
    /// The GET and list lines that are kept, which belong to the record and not to one step.
    kept: Vec<(&'static str, String)>,
    /// Whether the last item that was made is worn, so that a colour tag dyes it.
    can_dye: bool,
    drawn_from: Option<compact_str::CompactString>,
}

impl Reader<'_> {
    pub(super) fn npc(&mut self, held: Held) -> Mobile {
        let (mut npc, drawn_from) = self.template::<Mobile>(Some(held));
        (npc.id, npc.comment, npc.draw_from) = (self.id(), self.comment(), drawn_from.map(Id::new));
        let inherits = npc.base_id.is_some() || npc.variants.len() + npc.mixins.len() > 0;
        if inherits && !npc.scripts.is_empty() && self.context.conventions.predates_seconds() {
            npc.replaces.push(Gathered::Scripts);
        }
        let has_own_ai = npc.script_id.is_some() || npc.ai.is_some();
        if MONSTERS.contains(&npc.id.as_str()) && (has_own_ai || !inherits) {
            npc.ai = npc.ai.or_else(|| Ai::of_script(npc.script_id.as_deref()?));
            npc.script_id = Some("monster".into());
        }
        npc
    }

    pub(super) fn item(&mut self, scripts: Option<&HashMap<u32, &str>>) -> Item {
        let (mut item, drawn_from) = self.template::<Item>(None);
        (item.id, item.comment, item.draw_from) =
            (self.id(), self.comment(), drawn_from.map(Id::new));
        item.script_id = scripts::of_item(&item, scripts).map(Into::into);
        item
    }

    fn template<T: Template + Tagged<Tag = Tag>>(
        &mut self,
        held: Option<Held>,
    ) -> (T, Option<compact_str::CompactString>) {
        let (mut making, mut origin) = (Making::<T>::default(), self.origin());
        let mut run_start = 0;
        for (position, entry) in self.block.entries.iter().enumerate() {
            let fate = match entry.tag {
                None if is_structure(entry.line) => Fate::Reported,
                None => making.fields.keep(entry),
                Some(tag) if entry.value.is_empty() && tag.shape() != Shape::Bare => Fate::Reported,
                Some(tag @ (Tag::Get | Tag::EraGet(_))) => {
                    let step = self.step(tag, entry, &mut making.kept);
                    let fate = if step.is_some() { Fate::Mapped } else { Fate::Kept };
                    if let Some(step) = step {
                        keep_loot_in_order(
                            &mut making.fields,
                            &self.block.entries[run_start..position],
                        );
                        making.add(step);
                        run_start = position;
                    }
                    fate
                }
                Some(tag) => {
                    let is_idle = held.is_some_and(|held| !held.allows(tag, position));
                    self.run(tag, entry, is_idle, &mut making)
                }
            };
            if let Some((_, path)) = MARKED.iter().find(|(tag, _)| entry.tag == Some(*tag)) {
                origin.mark(*path, self.file.span(entry.line));
            }
            making.has_fields |= fate == Fate::Kept && entry.tag.is_none();
            self.tally.count(self.block.kind, entry.tag.map(Tag::name), fate);
        }
        keep_loot_in_order(&mut making.fields, &self.block.entries[run_start..]);

        let mut record = making.fields;
        making.kept.into_iter().for_each(|(tag, value)| record.legacy_mut().push(tag, value));
        let (base, variants, mixins) = record.bases_mut();
        for step in making.steps {
            match step {
                Mixin::Template(id) if base.is_none() && variants.len() + mixins.len() == 0 => {
                    *base = Some(id);
                }
                Mixin::OneOf(choices) if variants.len() + mixins.len() == 0 => *variants = choices,
                step => mixins.push(step),
            }
        }
        *record.origin_mut() = origin;
        (record, making.drawn_from)
    }

    /// What a GET runs. Its text is kept if the step does not say it all.
    fn step<T>(
        &self,
        tag: Tag,
        entry: &Entry<'_>,
        kept: &mut Vec<(&'static str, String)>,
    ) -> Option<Mixin<T>> {
        let (kind, conventions) = (self.block.kind, self.context.conventions);
        let runs = tag.applies_to(kind) && [Tag::Get, Tag::EraGet(conventions.era)].contains(&tag);
        let find = |name: &str| {
            let is_other = runs && !name.eq_ignore_ascii_case(self.block.header);
            Choice(is_other.then(|| self.context.catalog.id(kind, name)).flatten())
        };
        let mut choices: Vec<Choice<T>> = get_targets(conventions, entry.value).map(find).collect();
        if tag != Tag::Get || choices.iter().any(|choice| choice.0.is_none()) {
            kept.push((tag.name(), entry.value.into()));
        }
        match choices.as_mut_slice() {
            [only] => only.0.take().map(Mixin::Template),
            all if all.iter().all(|choice| choice.0.is_none()) => None,
            _ => Some(Mixin::OneOf(choices)),
        }
    }

    fn run<T: Tagged<Tag = Tag>>(
        &self,
        tag: Tag,
        entry: &Entry<'_>,
        is_idle: bool,
        making: &mut Making<T>,
    ) -> Fate {
        let on_npc = T::KIND == BlockKind::Npc;
        let (drawing, lists) = if on_npc {
            (Tag::NpcList, BlockKind::NpcList)
        } else {
            (Tag::ItemList, BlockKind::ItemList)
        };
        if tag == drawing {
            let list = self.context.catalog.id::<()>(lists, entry.value);
            making.drawn_from = list.map(|id| id.as_str().into());
            if making.drawn_from.is_some() {
                return Fate::Mapped;
            }
            making.kept.push((tag.name(), entry.value.into()));
            return Fate::Kept;
        }
        making.has_fields = true;
        let dyes = matches!(tag, Tag::Color | Tag::ColorList | Tag::HairColor | Tag::MatchHair);
        if is_idle || (on_npc && dyes && !making.can_dye) {
            making.fields.legacy_mut().push(IGNORED, entry.line);
            return Fate::Kept;
        }
        let fate = making.fields.take(tag, entry, self.context);
        match tag {
            Tag::EquipItem => making.can_dye = fate == Fate::Mapped,
            Tag::Gold | Tag::SellItem | Tag::BuyItem | Tag::ShopItem => making.can_dye = false,
            _ => {}
        }
        fate
    }
}

impl<T: Default> Making<T> {
    fn add(&mut self, step: Mixin<T>) {
        if std::mem::take(&mut self.has_fields) {
            self.steps.push(Mixin::Fields(Box::new(std::mem::take(&mut self.fields))));
        }
        self.steps.push(step);
        self.can_dye = false;
    }
}

/// Where one `LOOT` names no list, all are kept, so that an export puts it back in its place.
fn keep_loot_in_order<T: Tagged>(fields: &mut T, run: &[Entry<'_>]) {
    let (name, legacy) = (Tag::Loot.name(), fields.legacy_mut());
    if legacy.is_empty() || legacy.get(name).is_empty() || !legacy.get(IGNORED).is_empty() {
        return;
    }
    legacy.remove(name);
    let loot = run.iter().filter(|entry| entry.tag == Some(Tag::Loot) && !entry.value.is_empty());
    loot.for_each(|entry| legacy.push(name, entry.value));
}
