//! What a seed decides in a simulated run. Seed 0 takes the cost model as it is.

use crate::threads::{Cost, split_mix};
use crate::trace::Nanos;

pub(super) struct Jitter {
    /// None for seed 0.
    random: Option<u64>,
}

impl Jitter {
    pub fn new(seed: u64) -> Jitter {
        Jitter { random: (seed != 0).then_some(seed) }
    }

    /// How long a woken thread takes to run.
    pub fn latency(&mut self, cost: Cost) -> Nanos {
        let Some(state) = &mut self.random else { return cost.nanos() };
        // Timers stay within a millisecond, so that a shorter delay still ends first.
        let doublings = if let Cost::TimerLatency = cost { 9 } else { 12 };
        let (doubling, fraction) = (split_mix(state) % doublings, split_mix(state) % 64);
        (cost.nanos() << doubling) * (64 + fraction) / (64 << 6)
    }

    /// How many ticks a thread may get ahead of the others before they have their turn.
    pub fn lead(&mut self) -> u32 {
        // A prime, so that switches drift through the body of a loop.
        const USUAL: u32 = 211;
        self.random.as_mut().map_or(USUAL, |state| 1 + (split_mix(state) % (2 << (split_mix(state) % 9))) as u32)
    }
}
