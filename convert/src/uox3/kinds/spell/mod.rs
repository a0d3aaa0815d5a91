//! `[SPELL n]`: the numbers of a spell, whose effect the server has in its code.

mod fields;
mod flags;
mod identity;
mod reagents;

use spellwright_schema::{Index, Number, Rules, Seconds, Spell, Window};

use super::prelude::*;
use crate::presets::UO;
use crate::uox3::table::{was_read_from_uox3, write_fields};
pub(in crate::uox3) use reagents::{reagents_for_export, reagents_of_shard};

pub(in crate::uox3) static KIND: BlockKind = BlockKind {
    duplicates: Duplicates::Merged,
    tags: Some(tags),
    ..BlockKind::new("SPELL", Category::Spells, Header::Numbered("SPELL", U8))
};

/// The last spell number that a released server reads.
pub(in crate::uox3) const LAST_SPELL: u16 = 68;

const COST: Plausible = Plausible::Within(0, 1000, "a cost runs from 0 to a few hundred");

tags! { for Spell:
    NAME (text()) "A label; the server shows the dictionary's name"
        => Field::set(|spell, value| spell.name = value.text.into()).write(|spell, _| Some(spell.title().into()));
    ENABLE (required(U16)) "Whether it can be cast"
        => Field::set(|spell, value| spell.enabled = (value.number() == 0).then_some(false))
            .write(|spell, context| spell.is_enabled().write(context));
    CIRCLE (required(U8).within(1, 8, "circles run from 1 to 8")) .marks("circle") "Its circle" => field!(circle);
    MANA (required(I16).plausible(COST)) "Its cost in mana" => field!(mana);
    STAMINA (required(I16).plausible(COST)) "Its cost in stamina"
        => field!(stamina).then(|spell| fields::clear_zero(&mut spell.stamina));
    HEALTH (required(I16)) "Its cost in hits" => field!(health).then(|spell| fields::clear_zero(&mut spell.health));
    TITHING (required(I32)) .since(Release::V7A) "Its cost in tithing points, for scripts"
        => field!(tithing).then(|spell| fields::clear_zero(&mut spell.tithing));
    LOSKILL (skill()) "The Magery below which it always fails, in tenths"
        => fields::low_end(|spell| spell.skill_window, |spell| &mut spell.skill_window);
    HISKILL (required(I16).plausible(Plausible::Mastery)) .marks("skill_window") "The Magery at which it never fails, in tenths"
        => fields::high_end(|spell| spell.skill_window, |spell| &mut spell.skill_window);
    SCLO (skill()) "`LOSKILL` for a scroll"
        => fields::low_end(|spell| spell.scroll_window, |spell| &mut spell.scroll_window);
    SCHI (skill()) .marks("scroll_window") "`HISKILL` for a scroll"
        => fields::high_end(|spell| spell.scroll_window, |spell| &mut spell.scroll_window);
    MANTRA (text()) "Its words of power" => field!(mantra);
    ACTION (required(U16)) "The caster's animation" => field!(action);
    DELAY (fraction()) .marks("cast_delay") "The time to cast it: seconds, or tenths before 0.99.4w" => fields::cast_delay();
    DAMAGEDELAY (fraction()) .since(Release::V4W) "Seconds until its damage lands" => fields::damage_delay();
    RECOVERYDELAY (fraction()) .marks("recovery_delay") .since(Release::V4W) "Seconds until the next cast" => fields::recovery_delay();
    BASEDMG (required(I16)) "The most that it wounds or heals, before bonuses" => fields::base_damage();
    ..reagents::rows();
    TARG (text()) "The prompt for its target" => field!(prompt);
    FLAGS (flags::value()) .marks("harmful") "Bits for its target, and whether it is harmful or reflected"
        => flags::field();
    SOUNDFX (flags::value()) "Its sound" => fields::sound();
    STATFX (shaped(Shape::HexBytes(4), U8)) "Its effect on the target: graphic (two bytes), speed, loop"
        => fields::static_effect();
    MOVEFX (shaped(Shape::HexBytes(5), U8)) "Its projectile: graphic (two bytes), speed, loop, explode"
        => fields::projectile();
}

fn skill() -> ValueSpec {
    required(I16).plausible(Plausible::Skill)
}

impl Convert for Spell {
    /// Each block turns its spell off first, even if another file enabled it.
    fn read(&mut self, reader: &mut BlockReader<'_>) {
        self.enabled = Some(false);
        reader.read_tags(self);
    }

    fn writer<'a>(pack: &'a Pack, context: Context<'a>) -> RecordWriter<'a> {
        let index = Index::new(pack);
        Box::new(move |at, text| {
            let is_foreign = !was_read_from_uox3(&pack.spells[at]);
            write_fields(
                &with_circle_defaults(&pack.spells[at], &index),
                |_| is_foreign,
                context,
                text,
            );
        })
    }

    /// The server's defaults, spelt out, since a pack's spell would take its circle's.
    fn numbered(number: i64) -> Self {
        let mut spell = Self::default();
        let never = Some(Window { low: Number::ZERO, high: Number::ZERO });
        (spell.id, spell.system) = (number.try_into().ok(), UO.into());
        (spell.circle, spell.mana) = (Some(1), Some(0));
        (spell.cast_delay, spell.recovery_delay) =
            (Some(Seconds::ZERO), Some(fields::USUAL_RECOVERY));
        (spell.skill_window, spell.scroll_window) = (never, never);
        spell
    }

    fn finish(pack: &mut Pack, shard: Shard<'_>) {
        identity::complete(pack, shard);
        pack.spells.iter_mut().for_each(|spell| reagents::sort(spell, shard.context));
    }

    fn written_as(&self, kind: KindRef, index: &Index<'_>) -> Option<Category> {
        let is_uo = matches!(index.get(&self.system)?.rules, Rules::Uo(_));
        let is_read = self.id? <= LAST_SPELL || was_read_from_uox3(self);
        (is_uo && is_read).then_some(kind.category)
    }

    fn header_number(&self) -> Option<String> {
        self.id.map(|id| id.to_string())
    }
}

/// A spell with the numbers that it takes from its circle, which the server has no table of.
fn with_circle_defaults(spell: &Spell, index: &Index<'_>) -> Spell {
    let mut all = spell.clone();
    if let Some(Rules::Uo(rules)) = index.get(&spell.system).map(|system| &system.rules) {
        let always = Window { low: -Number::ONE, high: Number::ZERO };
        all.skill_window = Some(rules.skill_window(spell).unwrap_or(always));
        all.scroll_window = Some(rules.scroll_window(spell).unwrap_or(always));
        (all.mana, all.cast_delay) = (Some(rules.mana(spell)), Some(rules.cast_delay(spell)));
        all.recovery_delay = spell.recovery_delay.or(Some(rules.recovery_delay));
    }
    all
}
