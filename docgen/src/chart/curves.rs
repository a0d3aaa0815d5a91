//! Chance against a skill.

use std::fmt::Write;

use super::{Axis, BOTTOM, Chart, Frames, HEIGHT, Line, Reading, Slider, Tick};
use crate::words::percent;

/// The chance of one way to cast, from 0 to 1.
pub(crate) struct Curve {
    pub(crate) label: &'static str,
    /// Skill and chance at each bend of the line.
    pub(crate) points: Vec<(f64, f64)>,
    /// The chance where the sliders stand.
    pub(crate) chance: Frames<f64>,
}

impl Curve {
    /// The line through the chance at each value of a slider.
    pub(crate) fn through(label: &'static str, along: &Slider, chance: Frames<f64>) -> Self {
        // A sum of probabilities is off in its last digits.
        let chance = chance.map(|chance| (chance * 1e12).round() / 1e12);
        let points = (along.min..).map(f64::from).zip(chance.frames.iter().copied()).collect();
        Self { label, points, chance }
    }

    fn summary(&self, skill: &str) -> String {
        let points = &self.points;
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

fn height(chance: f64) -> f64 {
    BOTTOM - HEIGHT * chance
}

impl Chart {
    /// The first slider runs across the chart.
    pub(crate) fn of_chance(sliders: &[Slider], curves: &[Curve]) -> Self {
        let slider = &sliders[0];
        let axis = Axis { low: slider.min.into(), high: slider.max.into() };
        let line = |curve: &Curve| {
            // A level stretch needs only its ends.
            let stretches = curve.points.chunk_by(|a, b| a.1 == b.1);
            let ends = stretches.flat_map(|it| it.first().into_iter().chain(it[1..].last()));
            let path = ends.fold(String::new(), |mut path, &(x, chance)| {
                let joint = if path.is_empty() { 'M' } else { ' ' };
                let _ = write!(path, "{joint}{:.1} {:.1}", axis.place(x), height(chance));
                path
            });
            Line { label: curve.label.into(), path }
        };
        let reading = |curve: &Curve| Reading {
            name: "chance",
            label: curve.label.into(),
            value: curve.chance.live(|&chance| percent(chance)),
        };
        let tick = |chance: f64| Tick { at: height(chance).round() as i64, label: percent(chance) };
        let summaries: Vec<String> =
            curves.iter().map(|curve| curve.summary(&slider.label)).collect();
        let steps = Frames::along(sliders, 0, (slider.min..=slider.max).collect());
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
