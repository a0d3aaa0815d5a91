//! The surroundings, drawn in letters.

use indexmap::IndexMap;

use super::Arena;
use super::ground::ThingKind;
use super::paths::place_text;
use crate::Point;

/// Tiles shown to each side, and above and below.
const HALF_WIDTH: i32 = 12;
const HALF_HEIGHT: i32 = 6;

impl Arena<'_> {
    /// The tiles around a place, north at the top, with a key to what is on them.
    pub(super) fn map(&self, centre: Point) -> String {
        let mut key: IndexMap<char, Vec<&str>> = IndexMap::new();
        let mut lines = vec![format!("Around {}:", place_text(centre))];
        for south in -HALF_HEIGHT..=HALF_HEIGHT {
            let mut row = format!("{:>4} ", centre.offset(0, south).y);
            for east in -HALF_WIDTH..=HALF_WIDTH {
                let sign = self.sign(centre.offset(east, south));
                row.extend([' ', sign.map_or('.', |(letter, _)| letter)]);
                if let Some((letter, meaning)) = sign {
                    let meanings = key.entry(letter).or_default();
                    meanings.extend((!meanings.contains(&meaning)).then_some(meaning));
                }
            }
            lines.push(row);
        }
        let columns = (-HALF_WIDTH..=HALF_WIDTH).step_by(4).map(|east| centre.offset(east, 0).x);
        lines.push(columns.map(|x| format!("{x:>7} ")).collect::<String>().trim_end().to_owned());
        let key = key.iter().map(|(letter, meanings)| format!("{letter} {}", meanings.join(", ")));
        lines.push(key.collect::<Vec<_>>().join("   "));
        lines.join("\n")
    }

    fn sign(&self, at: Point) -> Option<(char, &str)> {
        let (ground, land) = (&self.ground, &self.ground.land);
        let shown =
            |mobile| ground.actor(mobile).is_some_and(|it| it.flags.player || !it.flags.dead);
        if let Some(mobile) = ground.actors_near(at, 0).find(|&mobile| shown(mobile)) {
            let initial = self.name(mobile).chars().next().unwrap_or('?').to_ascii_uppercase();
            let is_usual = ground.usual_actor == Some(mobile);
            return Some((if is_usual { '@' } else { initial }, self.name(mobile)));
        }
        if let Some(thing) = ground.things_at(at).last() {
            let letter = match thing.sort {
                ThingKind::Door { open: false } => '+',
                ThingKind::Door { open: true } => '/',
                ThingKind::Container { .. } => '&',
                ThingKind::Corpse(_) => '%',
                ThingKind::Conjured { blocks: true } => '=',
                ThingKind::Conjured { blocks: false } | ThingKind::Moongate => '~',
                ThingKind::Boulder => '0',
                _ => '*',
            };
            return Some((letter, &thing.template));
        }
        let signs = [
            (ground.is_wall(at), '#', "wall"),
            (land.shrines.contains(&at), '^', "shrine"),
            (land.altars.contains(&at), '_', "altar"),
            (land.regions.iter().any(|region| region.patch.holds(at)), ':', "region"),
        ];
        signs.into_iter().find_map(|(here, letter, meaning)| here.then_some((letter, meaning)))
    }
}
