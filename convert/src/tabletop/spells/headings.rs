//! The fields of a spell, and the headings, labels and keys that stand for each.

use std::sync::LazyLock;

use foldhash::HashMap;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::tabletop::container::plain_text;

/// A field of a spell that a column can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(in crate::tabletop) enum Field {
    Name,
    Level,
    School,
    Classes,
    CastingTime,
    Range,
    Components,
    Duration,
    Description,
    Ritual,
    Concentration,
    Mana,
    Area,
    SavingThrow,
    HigherLevels,
}

/// Each field with its key, the headings that mean it, and those that do when no other column has a
/// better claim. Headings are compared by their letters alone, less a leading "spell".
const HEADINGS: [(Field, &str, &str, &str); 15] = [
    (
        Field::Name,
        "name",
        "name spell title nom nombre nome zauber sort hechizo название заклинание \
         zaubername zauberspruch conjuro sortilège nomdusort nombredelconjuro nombredelhechizo \
         nomedamagia",
        "cantrip cantrips power powername prayer miracle incantation invocation names magia \
         incantesimo",
    ),
    (
        Field::Level,
        "level",
        "level lvl lv lev levelreq levels stufe grad niveau nivel nível livello уровень",
        "levelint circle rank tier order classlevel classlevels levelschool schoollevel \
         levelandschool slot slotlevel baselevel minlevel círculo l",
    ),
    (
        Field::School,
        "school",
        "school sch schoolofmagic magicschool schools schoolname schule école escuela escola scuola \
         школа ecole",
        "college discipline sphere type tipo",
    ),
    (
        Field::Classes,
        "classes",
        "classes class classname classnames usableby classlist dndclass klasse klassen classe clase \
         clases classi классы",
        "traditions tradition casters caster list lists availableto availablefor castby",
    ),
    (
        Field::CastingTime,
        "casting_time",
        "castingtime casttime timetocast zeitaufwand tempsdincantation tiempodelanzamiento \
         tempodeconjuração tempodilancio времянакладывания zauberdauer tiempodecasteo",
        "time cast casting action actions actiontype ct activation",
    ),
    (
        Field::Range,
        "range",
        "range reichweite portée alcance gittata дистанция portee",
        "distance rangearea rng reach",
    ),
    (
        Field::Components,
        "components",
        "components component comp comps komponenten composantes componentes componenti компоненты",
        "vsm compon componentsraw",
    ),
    (
        Field::Duration,
        "duration",
        "duration dauer wirkungsdauer durée duración duração durata длительность duree duracion \
         duracao",
        "dur lasts",
    ),
    (
        Field::Description,
        "description",
        "description desc descr beschreibung descripción descrição descrizione описание \
         descripcion descricao explanationdescription",
        "fulldescription longdescription text details entries body content summary shortdescription \
         shortdesc datadescription effect effects",
    ),
    (Field::Ritual, "ritual", "ritual isritual rituel", "rit r ritualcasting canbecastasritual"),
    (
        Field::Concentration,
        "concentration",
        "concentration conc isconcentration requiresconcentration konzentration concentración \
         concentração",
        "con c concen",
    ),
    (Field::Mana, "mana", "mana manacost", "mp mpcost"),
    (Field::Area, "area", "area areaofeffect aoe área wirkungsbereich zonedeffet", "effectarea"),
    (
        Field::SavingThrow,
        "saving_throw",
        "savingthrow rettungswurf jetdesauvegarde tiradadesalvación tirosalvezza",
        "save savingthrows savingthrowability savetype saves defense",
    ),
    (
        Field::HigherLevels,
        "higher_levels",
        "higherlevels higherlevel athigherlevels athigherlevel entrieshigherlevel \
         usingahigherlevelspellslot",
        "higherlevelslot higherleveldesc higher upcast upcasting heightened",
    ),
];

impl Field {
    /// Its key in a pack.
    pub(in crate::tabletop) fn key(self) -> &'static str {
        HEADINGS[self as usize].1
    }

    pub(in crate::tabletop) fn all() -> impl Iterator<Item = Self> {
        HEADINGS.iter().map(|(field, ..)| *field)
    }

    /// What parts its values, if it is a field that may be spread over numbered columns.
    pub(super) fn separator(self) -> Option<&'static str> {
        match self {
            Self::Classes | Self::Components => Some(", "),
            Self::Description | Self::HigherLevels => Some("\n\n"),
            _ => None,
        }
    }
}

/// How well a heading names its field. The best come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::tabletop) enum Rank {
    /// It means the field and nothing else. The number is its place in the table.
    Sure(usize),
    /// It does so in English, where a list has several languages: `name_en`.
    English,
    /// It does so with another language, a number or a path: `name_fr`, `classes/0`.
    Qualified,
    /// It often means the field.
    Likely(usize),
}

/// What a column's heading, a stat block's label or a record's key means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::tabletop) struct Heading {
    pub(in crate::tabletop) field: Field,
    pub(in crate::tabletop) rank: Rank,
    /// Whether it is one of a numbered run, such as `traditions/0` and `traditions/1`.
    pub(super) is_numbered: bool,
}

static BY_LETTERS: LazyLock<HashMap<&'static str, Heading>> = LazyLock::new(|| {
    let mut all = HashMap::default();
    for (field, _, sure, likely) in HEADINGS {
        let sure = sure.split(' ').zip((0..).map(Rank::Sure));
        for (letters, rank) in sure.chain(likely.split(' ').zip((0..).map(Rank::Likely))) {
            all.insert(letters, Heading { field, rank, is_numbered: false });
        }
    }
    all
});

const LONGEST_HEADING: usize = 80;
const LANGUAGES: [&str; 11] = ["de", "es", "fr", "it", "ja", "nl", "pl", "pt", "br", "ru", "zh"];

impl Heading {
    pub(in crate::tabletop) fn of(text: &str) -> Option<Self> {
        BY_LETTERS.get(folded(text).as_str()).copied().or_else(|| Self::qualified(text))
    }

    /// A heading with more around it: `name_en`, `Class 2`, `system.level.value`, `classes/0/name`.
    fn qualified(text: &str) -> Option<Self> {
        if text.len() > LONGEST_HEADING {
            return None;
        }
        let text = text.to_lowercase();
        let mut words: Vec<&str> =
            text.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
        let (count, is_path) = (words.len(), text.contains(['.', '/']));
        let mut strip_last = |is_extra: &dyn Fn(&str) -> bool| {
            words.len() > 1 && words.pop_if(|last| is_extra(last)).is_some()
        };
        let is_english = strip_last(&|word| ["en", "eng", "english"].contains(&word));
        strip_last(&|word| LANGUAGES.contains(&word));
        strip_last(&|word| is_path && ["value", "name"].contains(&word));
        let is_numbered = strip_last(&|word| word.parse::<u8>().is_ok());
        let is_wrapped = is_path && matches!(words[..], ["system" | "data" | "fields", _, ..]);
        let words = Some(&words[usize::from(is_wrapped)..]).filter(|words| words.len() < count)?;

        let Self { field, rank, .. } = *BY_LETTERS.get(folded(&words.concat()).as_str())?;
        let rank = match rank {
            Rank::Likely(_) => rank,
            _ if is_english => Rank::English,
            _ => Rank::Qualified,
        };
        // `Level 2` and `Effect 2` head the columns of other kinds of table.
        let may_be_numbered = field == Field::Classes || (is_path && field.separator().is_some());
        (!is_numbered || may_be_numbered).then_some(Self { field, rank, is_numbered })
    }

    pub(in crate::tabletop) fn is_sure(self) -> bool {
        matches!(self.rank, Rank::Sure(_))
    }
}

/// A heading's letters, without a note in brackets or a leading "spell". `Spellcasting` is a
/// creature's trait and no casting time, so it stays whole.
pub(super) fn folded(heading: &str) -> String {
    if heading.len() > LONGEST_HEADING {
        return String::new();
    }
    let plain = if heading.contains('[') { plain_text(heading) } else { heading.into() };
    let main = plain.split('(').next().unwrap_or_default();
    let letters = main.chars().filter(|letter| letter.is_alphanumeric());
    let mut letters: String = letters.flat_map(char::to_lowercase).collect();
    if letters.strip_prefix("spell").is_some_and(|rest| rest.len() > 1 && rest != "casting") {
        letters.drain(.."spell".len());
    }
    letters
}
