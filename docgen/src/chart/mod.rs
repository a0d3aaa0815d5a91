//! Sliders, and charts drawn ahead of time for every position of them. The browser only chooses.

mod bars;
mod curves;

pub(crate) use bars::Spread;
pub(crate) use curves::Curve;

use rayon::prelude::*;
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
}

#[derive(Clone, Serialize)]
pub(crate) struct Slider {
    /// What it sets, as `--set` names it.
    pub(crate) name: String,
    pub(crate) label: String,
    pub(crate) steps: Vec<i32>,
    /// The position in `steps` that it starts at.
    pub(crate) start: usize,
}

impl Slider {
    /// It starts at the first step that reaches `start`.
    pub(crate) fn new(
        name: &str,
        label: &str,
        steps: impl IntoIterator<Item = i32>,
        start: i32,
    ) -> Self {
        let steps: Vec<i32> = steps.into_iter().collect();
        let last = steps.len().saturating_sub(1);
        let start = steps.iter().position(|&step| step >= start).unwrap_or(last);
        Self { name: name.into(), label: label.into(), steps, start }
    }
}

/// A value for every position of some sliders, the last of which changes fastest.
pub(crate) struct Frames<T> {
    /// The sliders, by their positions on the page.
    by: Vec<usize>,
    frames: Vec<T>,
    start: usize,
}

/// What sliders are set to.
pub(crate) type Setting<'a> = [(&'a Slider, i32)];

impl<T: Send> Frames<T> {
    /// `measure` is also told whether the sliders are where they start.
    pub(crate) fn measure(
        sliders: &[Slider],
        by: Vec<usize>,
        measure: impl Fn(&Setting<'_>, bool) -> T + Sync,
    ) -> Self {
        let used: Vec<&Slider> = by.iter().filter_map(|&at| sliders.get(at)).collect();
        let count = used.iter().map(|slider| slider.steps.len()).product();
        let start = used.iter().fold(0, |sum, slider| sum * slider.steps.len() + slider.start);
        let frame = |frame: usize| {
            let mut rest = frame;
            let mut setting = Vec::new();
            for &slider in used.iter().rev() {
                setting.insert(0, (slider, slider.steps[rest % slider.steps.len()]));
                rest /= slider.steps.len();
            }
            measure(&setting, frame == start)
        };
        Self { by, frames: (0..count).into_par_iter().map(frame).collect(), start }
    }
}

impl<T> Frames<T> {
    pub(crate) fn fixed(value: T) -> Self {
        Self { by: Vec::new(), frames: vec![value], start: 0 }
    }

    pub(crate) fn all(&self) -> &[T] {
        &self.frames
    }

    pub(crate) fn map<U>(&self, change: impl Fn(&T) -> U) -> Frames<U> {
        let frames = self.frames.iter().map(change).collect();
        Frames { by: self.by.clone(), frames, start: self.start }
    }

    fn live(&self, show: impl Fn(&T) -> String) -> Live {
        let frames: Vec<String> = self.frames.iter().map(show).collect();
        let now = frames.get(self.start).cloned().unwrap_or_default();
        if frames.iter().all(|frame| *frame == now) {
            return Live { now, ..Live::default() };
        }
        Live { by: self.by.clone(), frames: frames.join("|"), now }
    }
}

/// Text or a path that the sliders change.
#[derive(Default, Serialize)]
struct Live {
    by: Vec<usize>,
    /// Every state, joined by `|`.
    frames: String,
    now: String,
}

#[derive(Default, Serialize)]
pub(crate) struct Chart {
    /// A word that is unique on its page.
    pub(crate) name: &'static str,
    title: String,
    /// The picture in words.
    summary: String,
    pub(crate) note: String,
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
    path: Live,
}

#[derive(Serialize)]
struct Bars {
    /// Takes a bar's number and its height in percent of the tallest to the picture's units.
    transform: String,
    path: Live,
}

/// Where values lie across the plot.
#[derive(Clone, Copy)]
struct Axis {
    low: f64,
    high: f64,
}

impl Axis {
    fn at(self, value: f64) -> i64 {
        (LEFT + WIDTH * (value - self.low) / (self.high - self.low).max(1.0)).round() as i64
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
