//! The tags of `[CREATURE n]`.

use spellwright_schema::{Body, Legacy, Movement};

use super::{Codec, Context, Given, Line, Tagged, lines, plain_fields};
use crate::uox3::dfn::{BlockKind, BodyTag, Width};

plain_fields! { Body, BodyTag:
    Icon => icon, MountId => mount_item_id, SoundStartAttack => sounds.start_attack,
    SoundIdle => sounds.idle, SoundAttack => sounds.attack, SoundDefend => sounds.hurt,
    SoundDie => sounds.death, Attack1 => animations.attack_1, Attack2 => animations.attack_2,
    Attack3 => animations.attack_3, CastArea => animations.cast_area,
    CastTarget => animations.cast_target, Cast3 => animations.cast_3,
}

impl Tagged for Body {
    type Tag = BodyTag;

    const KIND: BlockKind = BlockKind::Creature;

    fn tags() -> impl Iterator<Item = BodyTag> {
        use BodyTag::{Animal, AntiBlink, Flies, Human};
        PLAIN.iter().copied().chain([BodyTag::Movement, Animal, Human, Flies, AntiBlink])
    }

    fn name(tag: BodyTag) -> &'static str {
        tag.name()
    }

    fn width(_: BodyTag) -> Width {
        Width::U16
    }

    fn read(&mut self, tag: BodyTag, given: &mut Given<'_>) -> Option<()> {
        match tag {
            BodyTag::Movement => {
                self.movement = Movement::read(given).filter(|it| *it != Movement::Land);
            }
            BodyTag::Animal => self.animal = true,
            BodyTag::Human => self.human = true,
            BodyTag::Flies => self.flies = true,
            BodyTag::AntiBlink => self.anti_blink = true,
            _ if given.text.is_empty() => return None,
            _ => read_plain(self, tag, given)?,
        }
        Some(())
    }

    fn write(&self, tag: BodyTag, context: Context<'_>) -> Vec<Line> {
        let value = match tag {
            BodyTag::Movement => self.movement.unwrap_or(Movement::Land).write(context),
            BodyTag::Animal => self.animal.then(String::new),
            BodyTag::Human => self.human.then(String::new),
            BodyTag::Flies => self.flies.then(String::new),
            BodyTag::AntiBlink => self.anti_blink.then(String::new),
            _ => write_plain(self, tag, context),
        };
        lines(tag.name(), value)
    }

    fn legacy(&self) -> &Legacy {
        &self.legacy
    }

    fn legacy_mut(&mut self) -> &mut Legacy {
        &mut self.legacy
    }
}
