//! `[WEATHERAB n]`: the climate of the regions that name it.

use super::prelude::*;
use crate::uox3::server::Integer;

pub(in crate::uox3) static KIND: BlockKind = BlockKind {
    duplicates: Duplicates::Merged,
    tags: Some(tags),
    ..BlockKind::new("WEATHERAB", Category::Weather, Header::Numbered("WEATHERAB", U16))
};

tags! {
    RAINCHANCE (percentage()) "The hourly chance of rain";
    SNOWCHANCE (percentage()) "The hourly chance of snow";
    STORMCHANCE (percentage()) "The hourly chance of a storm";
    HEATCHANCE (percentage()) "The daily chance of a heat wave";
    COLDCHANCE (percentage()) "The daily chance of a cold snap";
    RAININTENSITY (intensity()) "The least and most strength of rain";
    SNOWINTENSITY (intensity()) "The least and most strength of snow";
    STORMINTENSITY (intensity()) "The least and most strength of a storm";
    HEATINTENSITY (required(I8)) "The highest temperature of a heat wave";
    COLDINTENSITY (required(I8)) "The lowest temperature of a cold snap";
    RAINTEMPDROP (required(I8)) "How far rain lowers the temperature";
    STORMTEMPDROP (required(I8)) "How far a storm lowers the temperature";
    MINTEMP (fraction()) "The lowest temperature of a day";
    MAXTEMP (fraction()) .at_least(MINTEMP) "The highest temperature of a day";
    MINWIND (fraction()) "The least wind";
    MAXWIND (fraction()) .at_least(MINWIND) "The most wind";
    LIGHTMIN (fraction()) "The light level at noon";
    LIGHTMAX (fraction()) .at_least(LIGHTMIN) "The light level at midnight";
    SNOWTHRESHOLD (fraction()) "The temperature from which it does not snow";
}

fn percentage() -> ValueSpec {
    required(I8).within(0, 100, "it is a percentage")
}

fn intensity() -> ValueSpec {
    parts(',', [percentage(), percentage()])
}

/// The block that a region's `ABWEATH` names. 255 stands for no weather.
pub(super) fn climate_named(text: &str) -> Option<(KindRef, &str)> {
    (Integer::read(text, false)?.value != 255).then_some((&KIND, text))
}
