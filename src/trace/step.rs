//! Steps: the events that a person would narrate. The others take effect with a neighbouring step.

use serde::{Deserialize, Serialize};

use super::event::*;
use super::world::{EventIndex, World};
use super::{Change, Playback, Slip, Traffic};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Action {
    /// Of a lazy coroutine only: any other is created and sent on its way in one step.
    Created,
    Intercepted,
    Queued,
    Runs,
    Suspends,
    Blocks,
    Unblocks,
    Cancelled,
    Completes,
    Prints,
    /// A value goes through a channel or a flow.
    Passes,
    /// It does what may be a mistake.
    Slips,
    /// It reads or writes a shared variable, or takes a lock.
    Accesses,
    /// The run ends in a deadlock.
    Stalls,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub action: Action,
    /// The event that is narrated.
    pub event: EventIndex,
    /// How many events have happened once the step is over.
    pub end: EventIndex,
    pub subject: Option<CoroutineId>,
    pub line: u32,
}

impl Step {
    /// The step that the latest event of `world` makes, if any.
    pub fn latest(world: &World, playback: &Playback) -> Option<Step> {
        let trace = &playback.trace;
        let index = world.applied - 1;
        let mut event = trace.events[index];
        let (action, subject) = match event.what {
            What::Created { coroutine, start: Start::Lazy, .. } => (Action::Created, Some(coroutine)),
            What::Intercepted { coroutine, .. } => (Action::Intercepted, Some(coroutine)),
            What::Queued { coroutine, .. } => (Action::Queued, Some(coroutine)),
            What::Running { coroutine } => (Action::Runs, Some(coroutine)),
            What::Suspended { coroutine, .. } => (Action::Suspends, Some(coroutine)),
            What::Cancelling { coroutine, .. } => (Action::Cancelled, Some(coroutine)),
            What::Completed { coroutine, .. } => (Action::Completes, Some(coroutine)),
            What::Output { coroutine, .. } => (Action::Prints, coroutine),
            What::Blocked { .. } => (Action::Blocks, world.top(event.thread)),
            What::Unparked => {
                let park = world.threads[event.thread as usize].park?;
                let What::Blocked { .. } = trace.events[park as usize].what else { return None };
                (Action::Unblocks, world.top(event.thread))
            }
            What::Traffic(Traffic::Changed { conduit, change, .. }) if playback.conduits.narrates(conduit, change) => {
                (Action::Passes, world.top(event.thread))
            }
            What::Traffic(Traffic::Emitted { operator, coroutine, .. }) => {
                event.line = playback.flows.line(operator)?;
                (Action::Passes, coroutine)
            }
            What::Accessed { .. } | What::Locked { .. } => (Action::Accesses, world.top(event.thread)),
            What::Slip(Slip::Stalled { is_deadlock: true }) => (Action::Stalls, None),
            // The access is a step already.
            What::Slip(Slip::Raced { .. }) if playback.ends_with_access() => return None,
            What::Slip(slip) if slip.is_narrated() => (Action::Slips, world.top(event.thread)),
            What::ThreadStarted { .. }
            | What::ThreadEnded
            | What::Idle { .. }
            | What::DispatcherUsed { .. }
            | What::Created { .. }
            | What::Gate { .. }
            | What::Filed { .. }
            | What::Woken { .. }
            | What::Traffic(_)
            | What::Slip(_) => return None,
        };
        let subject_line = subject.map_or(0, |subject| world.journey(subject).line);
        let lines = match event.what.placement(event.thread) {
            Some(_) => [subject_line, event.line],
            None => [world.own_line(event), subject_line],
        };
        let line = lines.into_iter().find(|&line| line != 0).unwrap_or(0);
        Some(Step { action, event: index as EventIndex, end: world.applied as EventIndex, subject, line })
    }

    /// Takes in the latest event of `world`, if it is a mere consequence that directly follows this step.
    pub fn absorb(&mut self, world: &World, trace: &Trace) {
        let index = world.applied - 1;
        let consequence = matches!(
            trace.events[index].what,
            What::Idle { .. }
                | What::ThreadStarted { .. }
                | What::ThreadEnded
                | What::Filed { .. }
                | What::DispatcherUsed { .. }
                | What::Traffic(Traffic::Changed { change: Change::Admitted | Change::Settled, .. })
                | What::Slip(_)
        );
        if consequence && self.end as usize == index {
            self.end += 1;
        }
    }
}
