//! CSS easings, as CSS Easing Functions Level 2 defines them.

use super::curve::Curve;
use crate::{
    error::{Error, Result, within_limit},
    text::parse_number,
};
use glam::Vec2;
use std::{rc::Rc, str::FromStr};

/// How far a flattened curve may stray, as a share of the change.
const TOLERANCE: f32 = 1e-4;
const MAX_HALVINGS: u32 = 10;
const MAX_PIECES: usize = 1000;

/// Shares of the time and of the change. Two at one time are a jump.
type Points = Vec<(f64, f64)>;

/// How a change is spread over its time. Parse one from any CSS easing; the default is `linear`.
///
/// ```
/// let easing: motefx::Easing = "cubic-bezier(0.3, 1.6, 0.6, 1)".parse()?;
/// assert!(easing.at(0.6) > 1.0);
/// # Ok::<(), motefx::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Easing(Rc<Curve>);

impl Easing {
    /// CSS's `ease`.
    pub fn ease() -> Self {
        Self::through(bezier([0.25, 0.1, 0.25, 1.0]))
    }

    /// The share of the change that is made by this share of the time.
    pub fn at(&self, share: f64) -> f32 {
        self.0.at(share).x
    }

    /// The corners of its straight lines.
    pub(crate) fn points(&self) -> impl ExactSizeIterator<Item = Vec2> {
        self.0.points().iter().map(|&(share, amount)| Vec2::new(share, amount.x))
    }

    fn through(points: Points) -> Self {
        Self(Rc::new(Curve::of_numbers(points, 0.0)))
    }
}

impl Default for Easing {
    fn default() -> Self {
        Self::through(vec![(0.0, 0.0), (1.0, 1.0)])
    }
}

impl FromStr for Easing {
    type Err = Error;

    fn from_str(css: &str) -> Result<Self> {
        let text = css.trim().to_ascii_lowercase();
        let call = text.strip_suffix(')').and_then(|call| call.split_once('('));
        // Empty brackets stay in the name, so that `ease()` is no keyword.
        let (name, inside) = call.filter(|(_, inside)| !inside.trim().is_empty()).unwrap_or((&text, ""));
        let arguments: Vec<&str> = inside.split(',').map(str::trim).collect();
        let pieces = if name == "steps" { arguments[0].parse().unwrap_or(0) } else { arguments.len() };
        within_limit(pieces, MAX_PIECES, "steps or points in an easing")?;
        let points = match (name, &arguments[..]) {
            ("linear", _) if name == text => return Ok(Self::default()),
            ("ease", [""]) => return Ok(Self::ease()),
            ("ease-in", [""]) => Some(bezier([0.42, 0.0, 1.0, 1.0])),
            ("ease-out", [""]) => Some(bezier([0.0, 0.0, 0.58, 1.0])),
            ("ease-in-out", [""]) => Some(bezier([0.42, 0.0, 0.58, 1.0])),
            ("step-start", [""]) => steps(1, "start"),
            ("step-end", [""]) => steps(1, "end"),
            ("steps", [_]) => steps(pieces, "end"),
            ("steps", [_, position]) => steps(pieces, position),
            ("cubic-bezier", &[x1, y1, x2, y2]) => handles([x1, y1, x2, y2]).map(bezier),
            ("linear", stops) => linear(stops),
            _ => None,
        };
        points.map(Self::through).ok_or_else(|| Error::invalid("easing", css, "a CSS easing, such as ease-out"))
    }
}

fn number(text: &str) -> Option<f64> {
    parse_number(text).filter(|number| number.abs() < 1e9)
}

fn handles([x1, y1, x2, y2]: [&str; 4]) -> Option<[f32; 4]> {
    let share = |text| number(text).filter(|share| (0.0..=1.0).contains(share));
    Some([share(x1)?, number(y1)?, share(x2)?, number(y2)?].map(|number| number as f32))
}

fn bezier([x1, y1, x2, y2]: [f32; 4]) -> Points {
    // A piece's middle says nothing of two bends within it, so it starts from several.
    const PIECES: u16 = 8;
    let at = |t: f32| 3.0 * t * (1.0 - t) * Vec2::new(x1, y1).lerp(Vec2::new(x2, y2), t) + t * t * t;
    let mut points = vec![(0.0, 0.0)];
    let mut pending: Vec<_> = (0..PIECES).rev().map(|piece| (f32::from(piece) / f32::from(PIECES), 0)).collect();
    while let Some((start, halvings)) = pending.pop() {
        let length = 1.0 / f32::from(PIECES << halvings);
        let [from, middle, to] = [0.0, 0.5, 1.0].map(|share| at(start + length * share));
        let strays = (to - from).perp_dot(middle - from).abs() > TOLERANCE * (to.x - from.x);
        if strays && halvings < MAX_HALVINGS {
            pending.extend([(start + length / 2.0, halvings + 1), (start, halvings + 1)]);
        } else {
            points.push((to.x.into(), to.y.into()));
        }
    }
    points
}

fn steps(count: usize, position: &str) -> Option<Points> {
    let (first, jumps) = match position {
        "start" | "jump-start" => (1, count),
        "end" | "jump-end" => (0, count),
        "jump-both" => (1, count + 1),
        "jump-none" => (0, count.checked_sub(1)?),
        _ => return None,
    };
    let tread =
        |step: usize| [step, step + 1].map(|edge| (edge as f64 / count as f64, (first + step) as f64 / jumps as f64));
    (count > 0 && jumps > 0).then(|| (0..count).flat_map(tread).chain([(1.0, 1.0)]).collect())
}

/// Each stop is an amount, with up to two percentages of the time.
fn linear(stops: &[&str]) -> Option<Points> {
    let mut given: Vec<(Option<f64>, f64)> = Vec::new();
    for stop in stops {
        let (times, amounts): (Vec<&str>, Vec<&str>) = stop.split_ascii_whitespace().partition(|it| it.ends_with('%'));
        let ([amount], 0..=2) = (&amounts[..], times.len()) else { return None };
        if times.is_empty() {
            given.push((None, number(amount)?));
        }
        for time in times {
            given.push((Some(number(time.strip_suffix('%')?)? / 100.0), number(amount)?));
        }
    }
    let [first, .., last] = &mut given[..] else { return None };
    first.0.get_or_insert(0.0);
    last.0.get_or_insert(1.0);

    // Times never go back, and stops that have none are spread evenly.
    let mut points = Points::new();
    for (index, &(time, amount)) in given.iter().enumerate() {
        let before = points.last().map_or(f64::MIN, |point| point.0);
        let (distance, next) =
            given[index..].iter().enumerate().find_map(|(at, stop)| Some((at, stop.0?.max(before))))?;
        points.push((if time.is_some() { next } else { before + (next - before) / (distance + 1) as f64 }, amount));
    }
    let inside = points.iter().copied().filter(|&(time, _)| time > 0.0 && time <= 1.0);
    Some([(0.0, extended(&points, 0.0))].into_iter().chain(inside).chain([(1.0, extended(&points, 1.0))]).collect())
}

/// The first and the last line run on past their ends.
fn extended(points: &Points, time: f64) -> f64 {
    let next = points.partition_point(|point| point.0 <= time).clamp(1, points.len() - 1);
    let (from, to) = (points[next - 1], points[next]);
    if to.0 > from.0 { from.1 + (to.1 - from.1) * (time - from.0) / (to.0 - from.0) } else { to.1 }
}
