//! The shots of every `burst()` that is in the air. Each is drawn as an emitter would draw it. It is no public effect.

use super::{
    EffectLogic, EffectTraits, Frame, Origin, ParamIndex, Params,
    births::{Living, Span},
    draw::{self, Batch},
};
use crate::{
    input::{outline::Outline, viewport::Rect},
    limits::MAX_BURST_PIECES,
    params::palette::Palette,
    passes::{Passes, TABLE_WIDTH, Table, program::Program},
};
use glam::{Vec2, Vec4};

/// In a burst, lengths are shares of this many CSS pixels.
const UNIT_PX: f32 = 500.0;
/// On a smaller screen than this, pieces are thrown less far.
const ROOMY_PX: f32 = 700.0;
/// Pieces leave a line across the middle of the element, which is no longer than this.
const WIDEST_PX: f32 = 240.0;
/// Pictures are larger than scraps of paper, so fewer are needed.
const SPRITE_COUNT: f32 = 48.0;
const NARROW_DEGREES: f32 = 172.0;
const FAN_WIDENING: f32 = 1.4;

/// What `burst()` was given besides an emitter's parameters.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "catalogue", derive(ts_rs::TS), ts(rename_all = "camelCase"))]
pub struct ShotOptions {
    /// Tells it from the others, and chooses its particles.
    pub id: u32,
    /// The element that it starts from, in the overlay.
    pub element: Outline,
    /// The element's, in CSS pixels.
    pub width_px: f32,
    /// These two multiply.
    pub size: f32,
    pub power: f32,
    /// In degrees. Most pieces of a narrow fan are within it, where all are within an emitter's.
    #[cfg_attr(feature = "catalogue", ts(optional))]
    pub spread: Option<f32>,
    /// Until the last piece is gone.
    #[cfg_attr(feature = "catalogue", ts(optional))]
    pub duration_s: Option<f32>,
    /// Which of the layer's imports has its sprites.
    #[cfg_attr(feature = "catalogue", ts(optional))]
    pub strip: Option<u8>,
    /// A burst with more colours than a palette holds is several shots, and each has this share of the pieces.
    pub share: f32,
}

#[derive(Clone, Debug)]
pub struct Shot {
    options: ShotOptions,
    values: Vec<Vec4>,
    palette: Palette,
    span: Span,
}

impl Shot {
    /// `values` are an emitter's. `is_given` tells those that the caller chose from those of the preset.
    pub fn new(
        mut values: Vec<Vec4>,
        palette: Palette,
        is_given: impl Fn(usize) -> bool,
        options: ShotOptions,
    ) -> Self {
        use ParamIndex::*;
        let is_line = !Params::of(&values).has_rockets();
        let mut suggest = |index: usize, value: f32| {
            if !is_given(index) {
                values[index].x = value;
            }
        };
        suggest(from as usize, (if is_line { Origin::Line } else { Origin::Point }) as u8 as f32);
        suggest(breadth as usize, (WIDEST_PX / options.width_px).min(0.6));
        suggest(reach as usize, 1.0);
        suggest(x as usize, 0.5);
        suggest(y as usize, 0.5);
        suggest(wander as usize, 0.0);
        // It costs each shot a buffer of its own.
        suggest(glow as usize, 0.0);
        if options.strip.is_some() {
            suggest(count as usize, SPRITE_COUNT);
        }
        if let Some(degrees) = options.spread {
            suggest(
                spread as usize,
                if is_line && degrees < NARROW_DEGREES { degrees * FAN_WIDENING } else { degrees },
            );
        }
        let room = (2.0 * options.element.short_side / (options.element.short_side + ROOMY_PX)).min(1.0);
        for index in [launch as usize, kick as usize, climb as usize] {
            values[index].x *= options.power * room;
        }
        values[size as usize].x *= options.size;
        values[count as usize].x = (values[count as usize].x.min(MAX_BURST_PIECES as f32) * options.share).ceil();
        values[background as usize] = Vec4::ZERO;
        if let Some(duration_s) = options.duration_s {
            values[lifetime as usize].x = lifetime_for(&mut values, duration_s);
        }
        Self { options, values, palette, span: Span::default() }
    }

    pub fn fired_at(self, time_s: f64) -> Self {
        let params = Params::of(&self.values);
        Self { span: params.shot(self.options.id, time_s, params.place()), ..self }
    }

    pub fn id(&self) -> u32 {
        self.options.id
    }

    pub fn count(&self) -> u32 {
        Params::of(&self.values).count()
    }

    pub fn duration_s(&self) -> f64 {
        Params::of(&self.values).shot_s()
    }

    fn is_on_outline(&self) -> bool {
        Params::of(&self.values).from() == Origin::Outline
    }
}

/// A shot's length grows in a straight line with its lifetime.
fn lifetime_for(values: &mut [Vec4], duration_s: f32) -> f32 {
    let [fixed_s, with_one_s] = [0.0, 1.0].map(|lifetime| {
        values[ParamIndex::lifetime as usize].x = lifetime;
        Params::of(values).shot_s() as f32
    });
    ((duration_s - fixed_s) / (with_one_s - fixed_s)).max(0.05)
}

#[derive(Clone, Default)]
pub struct Burst {
    /// A row for each shot that is born on an outline, and that shot's id.
    texels: Vec<Vec4>,
    traced: Vec<u32>,
    revision: u32,
}

impl EffectLogic for Burst {
    fn traits(&self) -> EffectTraits {
        EffectTraits::default()
    }

    fn spare_programs(&self) -> Vec<&Program> {
        Vec::new()
    }

    fn draw(&self, frame: &Frame, passes: &mut Passes) {
        passes.clear_target();
        for Shot { options, values, palette, span } in frame.shots {
            let (particles, oldest) = span.living(frame.time_s, Params::of(values).life_s());
            let css_px = frame.short_side_px() / options.element.short_side;
            let size = (Vec2::from(options.element.size) * frame.size_px).max(Vec2::splat(css_px));
            let box_px = Rect { origin: Vec2::from(options.element.centre) * frame.size_px - size / 2.0, size };
            let outline = Outline { short_side: size.min_element() / css_px, ..options.element };
            let batch = Batch {
                living: Living {
                    particles: particles.min(Params::of(values).most_particles()),
                    oldest,
                    later_spans: 0,
                },
                unit_px: UNIT_PX * css_px,
                margin_px: 0.0,
                outline_row: self.traced.iter().position(|&id| id == options.id).unwrap_or(0),
                strip: options.strip.unwrap_or(u8::MAX),
            };
            passes.set_values(values, palette);
            draw::particles(&Frame { values, box_px, outline: &outline, ..*frame }, passes, &batch);
        }
    }

    fn fill_table(&mut self, frame: &Frame) {
        let on_outlines = frame.shots.iter().filter(|shot| shot.is_on_outline());
        if on_outlines.clone().map(Shot::id).eq(self.traced.iter().copied()) {
            return;
        }
        self.traced = on_outlines.clone().map(Shot::id).collect();
        self.texels.resize(self.traced.len() * TABLE_WIDTH, Vec4::ZERO);
        for (shot, row) in on_outlines.zip(self.texels.chunks_mut(TABLE_WIDTH)) {
            let mut rect = shot.options.element.in_box(frame.size_px);
            rect.centre = rect.half_size;
            rect.trace(row);
        }
        self.revision += 1;
    }

    fn table(&self) -> Table<'_> {
        Table { texels: &self.texels, revision: self.revision }
    }
}
