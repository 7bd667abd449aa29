//! Reads what [`Plan::pack`] wrote, field for field, in postcard's wire format.
//!
//! serde's reader would add 2 kB to every page, for a path back from each field. This one reads on to the end, and
//! says there whether anything was amiss.

use super::{
    formula::{Formula, Operation},
    list::{Blend, Filter, Format, Sampling},
    plan::{Image, MAX_IMAGES, Plan, PlannedPass, Sprites, Transition},
};

const BLENDS: [Blend; 5] = [Blend::Replace, Blend::Over, Blend::Add, Blend::Screen, Blend::Max];
const FORMATS: [Format; 3] = [Format::Color, Format::Half, Format::Float];
const FILTERS: [Filter; 3] = [Filter::Nearest, Filter::Linear, Filter::Mipmap];
const OPERATIONS: [Operation; 12] = {
    use Operation::*;
    [Add, Subtract, Multiply, Divide, Min, Max, Power, Floor, Ceil, Round, Abs, Sqrt]
};

struct Reader<'a> {
    rest: &'a [u8],
    is_amiss: bool,
}

impl Plan {
    /// `None` for bytes that are not a whole plan, such as those of another release.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let from = &mut Reader { rest: bytes, is_amiss: false };
        let mut plan = Self::default();
        plan.code_id.iter_mut().for_each(|byte| *byte = from.byte());
        (plan.has_program_per_pass, plan.inputs) = (from.flag(), from.byte());
        let images = from.below(MAX_IMAGES as u8 + 1);
        (0..images).for_each(|_| plan.images.push(from.image()));
        (0..from.byte()).for_each(|_| plan.passes.push(from.pass(images)));
        (0..from.byte()).for_each(|_| plan.clocks.push(from.formula()));
        plan.period = from.optional_formula();
        plan.plain = from.optional_formula();
        plan.transition = from.flag().then(|| Transition {
            progress: from.below(plan.inputs),
            start: from.below(images),
            end: from.below(images),
        });
        (plan.needs_picture, plan.is_opaque, plan.reads_time) = (from.flag(), from.flag(), from.flag());
        (from.rest.is_empty() && !from.is_amiss).then_some(plan)
    }
}

impl Reader<'_> {
    fn byte(&mut self) -> u8 {
        self.is_amiss |= self.rest.is_empty();
        self.rest.split_off_first().copied().unwrap_or(0)
    }

    /// An index or a variant.
    fn below(&mut self, count: u8) -> u8 {
        let byte = self.byte();
        self.is_amiss |= byte >= count;
        if byte < count { byte } else { 0 }
    }

    fn flag(&mut self) -> bool {
        self.below(2) == 1
    }

    fn image(&mut self) -> Image {
        match (self.below(4), self.byte()) {
            (0, slot) => Image::Picture(slot),
            (1, slot) => Image::Flipped(slot),
            (2, nth) => Image::File(nth),
            (_, persists) => Image::Buffer { is_persistent: persists == 1, format: self.one_of(&FORMATS) },
        }
    }

    fn pass(&mut self, images: u8) -> PlannedPass {
        let mut pass = PlannedPass {
            target: self.flag().then(|| self.below(images)),
            width: self.optional_formula(),
            height: self.optional_formula(),
            sprites: self.flag().then(|| Sprites { are_points: self.flag(), count: self.formula() }),
            blend: self.one_of(&BLENDS),
            reads: Vec::new(),
        };
        for _ in 0..self.byte() {
            let image = self.below(images);
            pass.reads
                .push((image, self.flag().then(|| Sampling { filter: self.one_of(&FILTERS), repeats: self.flag() })));
        }
        pass
    }

    fn formula(&mut self) -> Formula {
        match self.below(3) {
            0 => Formula::Number(f32::from_le_bytes([self.byte(), self.byte(), self.byte(), self.byte()])),
            1 => Formula::Variable(self.byte()),
            _ => Formula::Call(self.one_of(&OPERATIONS), Box::new((self.formula(), self.formula()))),
        }
    }

    fn optional_formula(&mut self) -> Option<Formula> {
        self.flag().then(|| self.formula())
    }

    fn one_of<T: Copy, const COUNT: usize>(&mut self, variants: &[T; COUNT]) -> T {
        variants[usize::from(self.below(COUNT as u8)) % COUNT]
    }
}
