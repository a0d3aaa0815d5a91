//! Chance against a skill.

use std::fmt::Write;

use super::{Axis, BOTTOM, Chart, Frames, HEIGHT, Line, Reading, Slider, Tick};
use crate::words::percent;

/// The chance of one way to cast, from 0 to 1.
pub(crate) struct Curve {
    pub(crate) label: &'static str,
    /// Skill and chance at each bend of the line.
    pub(crate) points: Frames<Vec<(f64, f64)>>,
    /// The chance where the sliders stand.
    pub(crate) chance: Frames<f64>,
}

impl Curve {
    /// From a chance that is known at the sliders' steps alone; `along` is the last that it is by.
    pub(crate) fn through(label: &'static str, along: &Slider, chance: Frames<f64>) -> Self {
        let steps = || along.steps.iter().map(|&step| f64::from(step));
        let lines = chance.frames.chunks(along.steps.len());
        let points = Frames {
            by: chance.by.split_last().map(|(_, others)| others.to_vec()).unwrap_or_default(),
            frames: lines.map(|line| steps().zip(line.iter().copied()).collect()).collect(),
            start: chance.start / along.steps.len(),
        };
        Self { label, points, chance }
    }

    fn summary(&self, skill: &str) -> String {
        let points = self.points.frames.get(self.points.start).map_or(&[][..], Vec::as_slice);
        let (first, last) = (points.first(), points.last());
        let (Some(first), Some(last)) = (first, last) else { return String::new() };
        let from = points.iter().take_while(|point| point.1 == first.1).last().unwrap_or(first);
        let to = points.iter().rev().take_while(|point| point.1 == last.1).last().unwrap_or(last);
        if from.0 >= to.0 {
            return format!("{}: {} at any {skill}.", self.label, percent(first.1));
        }
        let [from, to] =
            [from, to].map(|(x, chance)| format!("{} at {skill} {x}", percent(*chance)));
        format!("{}: from {from} to {to}.", self.label)
    }
}

fn height(chance: f64) -> i64 {
    (BOTTOM - HEIGHT * chance).round() as i64
}

impl Chart {
    /// `along` is the position in `sliders` of the one that runs across the chart.
    pub(crate) fn of_chance(sliders: &[Slider], along: usize, curves: &[Curve]) -> Self {
        let slider = &sliders[along];
        let [low, high] = [slider.steps.first(), slider.steps.last()]
            .map(|step| f64::from(step.copied().unwrap_or_default()));
        let axis = Axis { low, high };
        let path = |points: &Vec<(f64, f64)>| {
            points.iter().fold(String::new(), |mut path, &(x, chance)| {
                let joint = if path.is_empty() { 'M' } else { ' ' };
                let _ = write!(path, "{joint}{} {}", axis.at(x), height(chance));
                path
            })
        };
        let line =
            |curve: &Curve| Line { label: curve.label.into(), path: curve.points.live(path) };
        let reading = |curve: &Curve| Reading {
            name: "chance",
            label: curve.label.into(),
            value: curve.chance.live(|&chance| percent(chance)),
        };
        let tick = |chance: f64| Tick { at: height(chance), label: percent(chance) };
        let summaries: Vec<String> =
            curves.iter().map(|curve| curve.summary(&slider.label)).collect();
        let steps = Frames { by: vec![along], frames: slider.steps.clone(), start: slider.start };
        Self {
            name: "success",
            title: "Chance of success".into(),
            summary: summaries.join(" "),
            readings: curves.iter().map(reading).collect(),
            x_label: slider.label.clone(),
            x_ticks: axis.ticks(),
            y_ticks: [0.0, 0.5, 1.0].map(tick).into(),
            lines: curves.iter().map(line).collect(),
            marker: steps.live(|&step| axis.marker(step.into())),
            ..Self::default()
        }
    }
}
