//! Sliders, and charts for them. The browser picks among frames that were drawn ahead of time, or
//! redraws the bars from a spell's model.

mod bars;
mod curves;

pub(crate) use bars::Spread;
pub(crate) use curves::Curve;

use std::ops::RangeInclusive;

use serde::Serialize;

/// The plot within the 400 by 200 picture of `chart.svg`.
const LEFT: f64 = 40.0;
const WIDTH: f64 = 350.0;
const BOTTOM: f64 = 165.0;
const HEIGHT: f64 = 140.0;

#[derive(Serialize)]
pub(crate) struct Explorer {
    pub(crate) sliders: Vec<Slider>,
    pub(crate) charts: Vec<Chart>,
    /// The JSON from which the browser works out the amounts, if it does.
    pub(crate) model: Option<String>,
}

/// A control that takes every whole number from `min` to `max`.
#[derive(Clone, Serialize)]
pub(crate) struct Slider {
    /// What it sets, as `--set` names it.
    pub(crate) name: String,
    pub(crate) label: String,
    pub(crate) min: i32,
    pub(crate) max: i32,
    pub(crate) start: i32,
}

impl Slider {
    pub(crate) fn new(name: &str, label: &str, values: RangeInclusive<i32>, start: i32) -> Self {
        let (min, max) = values.into_inner();
        Self { name: name.into(), label: label.into(), min, max, start }
    }

    /// How many of its values are `stride` apart, from the least.
    pub(crate) fn positions(&self, stride: i32) -> usize {
        self.position_of(self.max, stride) + 1
    }

    fn position_of(&self, value: i32, stride: i32) -> usize {
        ((value - self.min) / stride).unsigned_abs() as usize
    }
}

/// A value for evenly spaced positions of some sliders, the last of which changes fastest.
pub(crate) struct Frames<T> {
    /// The sliders, by their positions on the page.
    by: Vec<usize>,
    stride: i32,
    frames: Vec<T>,
    start: usize,
}

/// What sliders are set to.
pub(crate) type Setting<'a> = [(&'a Slider, i32)];

impl<T> Frames<T> {
    pub(crate) fn measure(
        sliders: &[Slider],
        by: Vec<usize>,
        stride: i32,
        measure: impl Fn(&Setting<'_>) -> T,
    ) -> Self {
        let mut setting: Vec<(&Slider, i32)> = by.iter().map(|&at| (&sliders[at], 0)).collect();
        let count = setting.iter().map(|(slider, _)| slider.positions(stride)).product();
        let start = setting.iter().fold(0, |sum, (slider, _)| {
            sum * slider.positions(stride) + slider.position_of(slider.start, stride)
        });
        let frame = |mut rest: usize| {
            for (slider, value) in setting.iter_mut().rev() {
                *value = slider.min + stride * (rest % slider.positions(stride)) as i32;
                rest /= slider.positions(stride);
            }
            measure(&setting)
        };
        Self { by, stride, frames: (0..count).map(frame).collect(), start }
    }

    /// A frame for each value of one slider.
    pub(crate) fn along(sliders: &[Slider], at: usize, frames: Vec<T>) -> Self {
        Self {
            by: vec![at],
            stride: 1,
            frames,
            start: sliders[at].position_of(sliders[at].start, 1),
        }
    }

    pub(crate) fn fixed(value: T) -> Self {
        Self { by: Vec::new(), stride: 1, frames: vec![value], start: 0 }
    }

    pub(crate) fn all(&self) -> &[T] {
        &self.frames
    }

    pub(crate) fn map<U>(&self, change: impl Fn(&T) -> U) -> Frames<U> {
        let frames = self.frames.iter().map(change).collect();
        Frames { by: self.by.clone(), stride: self.stride, frames, start: self.start }
    }

    fn live(&self, show: impl Fn(&T) -> String) -> Live {
        let frames: Vec<String> = self.frames.iter().map(show).collect();
        let now = frames.get(self.start).cloned().unwrap_or_default();
        if frames.iter().all(|frame| *frame == now) {
            return Live { now, ..Live::default() };
        }
        Live { by: self.by.clone(), stride: self.stride, frames: frames.join("|"), now }
    }
}

/// Text or a path that the sliders change.
#[derive(Default, Serialize)]
struct Live {
    by: Vec<usize>,
    stride: i32,
    /// Every state, joined by `|`.
    frames: String,
    now: String,
}

impl Chart {
    /// Whether none of its frames follow a slider.
    pub(crate) fn is_fixed(&self) -> bool {
        let readings = self.readings.iter().map(|reading| &reading.value);
        let mut parts = readings.chain(self.bars.iter().map(|bars| &bars.path));
        self.position.now.is_empty() && parts.all(|part| part.by.is_empty())
    }

    /// Says what its figures are for, where that is not just where the sliders stand.
    pub(crate) fn set_position(&mut self, words: &Frames<String>) {
        self.position = words.live(String::clone);
    }
}

#[derive(Default, Serialize)]
pub(crate) struct Chart {
    /// A word that is unique on its page.
    pub(crate) name: &'static str,
    title: String,
    /// The picture in words.
    summary: String,
    pub(crate) note: String,
    position: Live,
    readings: Vec<Reading>,
    x_label: String,
    x_ticks: Vec<Tick>,
    y_ticks: Vec<Tick>,
    lines: Vec<Line>,
    bars: Option<Bars>,
    marker: Live,
}

#[derive(Serialize)]
struct Reading {
    name: &'static str,
    label: String,
    value: Live,
}

#[derive(Serialize)]
struct Tick {
    at: i64,
    label: String,
}

#[derive(Serialize)]
struct Line {
    label: String,
    path: String,
}

#[derive(Serialize)]
struct Bars {
    /// Takes a bar's number and its height in percent of the tallest to the picture's units.
    transform: String,
    /// The least amount of the first bar, the amounts in each bar, and the number of bars.
    bins: [String; 3],
    path: Live,
}

/// Where values lie across the plot.
#[derive(Clone, Copy)]
struct Axis {
    low: f64,
    high: f64,
}

impl Axis {
    fn place(self, value: f64) -> f64 {
        LEFT + WIDTH * (value - self.low) / (self.high - self.low).max(1.0)
    }

    fn at(self, value: f64) -> i64 {
        self.place(value).round() as i64
    }

    /// Up to nine marks at round numbers.
    fn ticks(self) -> Vec<Tick> {
        let rounds = (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i64.pow(power)));
        let most = if self.high.abs() < 1e4 { 8.0 } else { 3.0 };
        let mut fitting = rounds.filter(|&step| (self.high - self.low) / step as f64 <= most);
        let step = fitting.next().unwrap_or(i64::MAX);
        let marks =
            (self.low / step as f64).ceil() as i64..=(self.high / step as f64).floor() as i64;
        let tick = |value: i64| Tick { at: self.at(value as f64), label: value.to_string() };
        marks.map(|mark| tick(mark.saturating_mul(step))).collect()
    }

    fn marker(self, value: f64) -> String {
        format!("M{} {}V{BOTTOM}", self.at(value), BOTTOM - HEIGHT - 4.0)
    }
}
