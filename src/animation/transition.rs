//! A move from step to step that somebody asked for. It can be turned round or sent on at any moment, with no jump.

/// A run that no longer leads to the goal is finished this much faster.
const HURRY: f64 = 4.0;

#[derive(Clone, Copy, Debug)]
pub struct Transition {
    /// The two steps that show, in the order that the loop has them.
    pub pair: [usize; 2],
    /// How far it is from the first of those to the second.
    pub amount: f64,
    pub goal: usize,
    pub is_forward: bool,
    /// Seconds from one step to another.
    pub run_s: f64,
}

impl Transition {
    pub fn new(pair: [usize; 2], amount: f64, run_s: f64) -> Self {
        Self { pair, amount, goal: pair[0], is_forward: true, run_s }
    }

    /// The step that it rests on, if it does.
    pub fn rest(&self) -> Option<usize> {
        (self.amount.fract() == 0.0).then(|| self.pair[usize::from(self.amount > 0.0)])
    }

    pub fn has_arrived(&self) -> bool {
        self.rest() == Some(self.goal)
    }

    pub fn aim(&mut self, goal: usize, is_forward: bool) {
        self.goal = goal;
        self.is_forward = is_forward;
        self.leave_rest();
    }

    pub fn advance(&mut self, elapsed_s: f64) {
        let goal_side = self.pair.iter().position(|&step| step == self.goal);
        let stride = elapsed_s / self.run_s * if goal_side.is_some() { 1.0 } else { HURRY };
        let is_rising = goal_side.map_or(self.is_forward, |side| side == 1);
        self.amount = if is_rising { (self.amount + stride).min(1.0) } else { (self.amount - stride).max(0.0) };
        self.leave_rest();
    }

    fn leave_rest(&mut self) {
        let Some(rest) = self.rest().filter(|&rest| rest != self.goal) else { return };
        self.pair = if self.is_forward { [rest, self.goal] } else { [self.goal, rest] };
        self.amount = f64::from(!self.is_forward);
    }
}
