//! The figures behind a spell's charts. They come from casts in the arena, so the site holds no
//! rules of its own.

mod alike;
mod export;
mod rolled;
mod uo;

pub(crate) use alike::Groups;

use spellwright_runtime::arena::{ArenaError, Setup, Venue};
use spellwright_runtime::simulate::{Odds, WorkBudget};
use spellwright_schema::{Rules, Spell};

use crate::book::Book;
use crate::chart::{Chart, Explorer, Frames, Setting, Slider, Spread};
use crate::page::Block;
use crate::text::Text;
use crate::words::counted;

/// The casts behind the amounts of a spell that has too many ways to go through.
const SAMPLES: u64 = 500;
/// The most casts, and positions of the sliders, for the amounts of a spell that has no model.
const MOST_CASTS: u64 = 14_000;
const MOST_FRAMES: u64 = 170;
/// A cast of a script starts a Lua state, and takes as long as this many others.
const SCRIPT_COST: u64 = 20;
/// The work that each cast may take without touching its spell's limit. A page takes thousands.
const ALLOWANCE: u64 = 3000;

/// One spell, and what its casts are made in.
struct Subject<'a> {
    venue: &'a Venue<'a>,
    spell: &'a Spell,
    is_scripted: bool,
    group: Option<&'a alike::Group<'a>>,
    budget: WorkBudget,
}

/// One of the constructors of [`Odds`].
type Measure = fn(&Venue<'_>, &Setup, &str, u64, &WorkBudget) -> Result<Odds, ArenaError>;

/// Paths in the arena, with their values.
type Settings = Vec<(String, String)>;

/// A spell's sliders and charts, or a note on why it has none.
pub(crate) fn block(book: &Book<'_>, spell: &Spell) -> Option<Block> {
    let venue = book.venue;
    let rules = venue.rulebook().rules_of(&spell.system).filter(|_| spell.is_enabled())?;
    let budget = WorkBudget::new(venue, ALLOWANCE);
    let (is_scripted, group) = (book.is_scripted(spell), book.alike.get(spell));
    let subject = Subject { venue, spell, is_scripted, group, budget };
    let explorer = match rules {
        Rules::Uo(rules) => uo::explorer(&subject, rules),
        Rules::Cdlib(_) => rolled::cdlib(&subject),
        Rules::Cambridge(rules) => rolled::cambridge(&subject, rules),
        Rules::Anarea(_) => rolled::anarea(&subject),
        Rules::None {} => None,
    };
    if subject.budget.is_exceeded() {
        let note = "There are no charts, because casting this spell often enough for them is over \
                    the limit on work or events. Raise it with --max-work or --max-events.";
        return Some(Block::Note(note.into()));
    }
    let explorer: Option<Explorer> = explorer.filter(|it| !it.charts.is_empty());
    explorer.map(|explorer| Block::Explorer(Box::new(explorer)))
}

impl Subject<'_> {
    fn odds(&self, measure: Measure, settings: Settings, samples: u64) -> Odds {
        measure(self.venue, &setup(settings), &address(self.spell), samples, &self.budget)
            .unwrap_or_default()
    }

    /// Charts of damage and healing from casts, at as many positions of the sliders `by` as are
    /// affordable. `opening` are the odds where they start, and `scene` says who casts at whom.
    fn amount_charts(
        &self,
        sliders: &[Slider],
        by: Vec<usize>,
        opening: Odds,
        odds_at: impl Fn(&Setting<'_>) -> Odds,
        scene: &str,
    ) -> Vec<Chart> {
        let used: Vec<&Slider> = by.iter().map(|&at| &sliders[at]).collect();
        let stride =
            affordable_stride(&used, &opening, if self.is_scripted { SCRIPT_COST } else { 1 });
        let position = |setting: &Setting<'_>| {
            let values = setting.iter().map(|(slider, value)| format!("{} {value}", slider.label));
            format!("At {}", Text::series(values, "and"))
        };
        let (odds, position) = match stride {
            Some(stride) => {
                let measure = |setting: &Setting<'_>| {
                    let is_opening = setting.iter().all(|(slider, value)| slider.start == *value);
                    if is_opening { opening.clone() } else { odds_at(setting) }
                };
                let position = (stride > 1).then(|| {
                    let words = |setting: &Setting<'_>| position(setting) + ", the nearest step.";
                    Frames::measure(sliders, by.clone(), stride, words)
                });
                (Frames::measure(sliders, by, stride, measure), position)
            }
            None => {
                let start: Vec<_> = used.iter().map(|&slider| (slider, slider.start)).collect();
                let position =
                    (!used.is_empty()).then(|| Frames::fixed(position(&start) + " only."));
                (Frames::fixed(opening), position)
            }
        };
        let method = match odds.all().iter().all(|odds| odds.is_exact) {
            true => "Exact.".into(),
            false => format!(
                "Estimated from {}, so the true range may be wider.",
                counted(SAMPLES as usize, "cast")
            ),
        };
        let spread = |amounts: &_, odds: &Odds| Spread::new(amounts, odds.is_exact);
        let damage = Chart::of_amounts("damage", &odds.map(|it| spread(&it.damage, it)), None);
        let healing = Chart::of_amounts("healing", &odds.map(|it| spread(&it.healing, it)), None);
        let mut charts: Vec<Chart> = [damage, healing].into_iter().flatten().collect();
        for chart in &mut charts {
            chart.note = format!("{scene} {method}");
            position.iter().for_each(|position| chart.set_position(position));
        }
        charts
    }
}

/// The least distance between measured positions that the limits allow. A sample is not repeated:
/// its noise would hide what the sliders change.
fn affordable_stride(sliders: &[&Slider], opening: &Odds, cost: u64) -> Option<i32> {
    let is_affordable = |&stride: &i32| {
        let frames = sliders.iter().map(|slider| slider.positions(stride) as u64);
        let frames = frames.fold(1, u64::saturating_mul);
        sliders.iter().all(|slider| (slider.start - slider.min) % stride == 0)
            && frames <= MOST_FRAMES
            && (frames == 1 || frames * opening.casts * cost <= MOST_CASTS)
    };
    (1..=25).find(is_affordable).filter(|_| opening.is_exact)
}

fn setup(settings: Settings) -> Setup {
    let mut setup = Setup::default();
    setup.settings = settings;
    setup
}

fn address(spell: &Spell) -> String {
    format!("{}:{}", spell.system, spell.key)
}

fn has_amounts(odds: &Odds) -> bool {
    odds.damage.keys().chain(odds.healing.keys()).any(|&amount| amount > 0)
}
