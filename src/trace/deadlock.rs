//! Who waits for whom, once nothing can go on.
//!
//! Each party that is stuck is given one other that it waits for, so following them leads into a circle or to a dead end.
//! A coroutine that is on a thread counts as that thread.

use rustc_hash::{FxHashMap, FxHashSet};

use super::caption::{Words, code, say, text};
use super::census::Census;
use super::event::*;
use super::findings::Part;
use super::moment::Moment;
use super::slips::{Party, Slip, Target};
use super::world::{EventIndex, Whereabouts, World};

const MOST_PARTS: usize = 12;

#[derive(Clone, Copy)]
enum Why {
    /// In this call, for nothing that the trace can name.
    Call(TextId),
    Suspended(Wait),
    RunBlocking,
    /// With the line at which its holder took it.
    Lock {
        name: Option<TextId>,
        taken_at: u32,
    },
    End,
    Channel {
        conduit: u32,
        sends: bool,
    },
    /// It is ready, or its timer is due, and lacks a thread.
    Thread,
    Unstarted,
    Ended,
}

#[derive(Clone, Copy)]
struct Strand {
    party: Party,
    line: u32,
    why: Why,
    next: Option<Party>,
    /// Whether `next` is merely code that has yet to run, and so might end the wait.
    is_guess: bool,
}

/// A circle of waits, or a chain of them to a dead end. It is empty where there is no deadlock.
#[derive(Default)]
pub(super) struct Knot {
    strands: Vec<Strand>,
    pub is_circular: bool,
}

struct Waits<'a> {
    world: &'a World,
    census: &'a Census,
    trace: &'a Trace,
    targets: FxHashMap<Party, (EventIndex, Target)>,
    holders: FxHashMap<u32, (Option<Party>, u32)>,
    /// Among those that are not done. It belongs to the innermost scope.
    youngest_children: FxHashMap<CoroutineId, CoroutineId>,
}

impl Knot {
    /// Where the run's end is no deadlock, as on an idle main looper, only a circle counts.
    pub fn find(is_deadlock: bool, world: &World, census: &Census, trace: &Trace) -> Knot {
        if !is_deadlock && world.unfinished().next().is_none() {
            return Knot::default();
        }
        let waits = Waits::new(world, census, trace);
        let threads = || (0..world.threads.len() as ThreadId).filter(|&id| waits.is_stuck(id)).map(Party::Thread);
        let coroutines = || world.unfinished().map(|id| waits.party(id));

        let mut seen = FxHashSet::default();
        let mut walks = threads().chain(coroutines()).map(|start| waits.follow(start, None, &mut seen));
        if let Some(circle) = walks.find(|knot| knot.is_circular) {
            return circle;
        }
        let is_main_suspended = world.threads.first().is_some_and(|main| !main.ended) && !waits.is_stuck(0);
        let start = coroutines().next().filter(|_| is_main_suspended).or_else(|| threads().next());
        let lacks_thread = |&party: &Party| matches!(waits.strand(party), Strand { why: Why::Thread, .. });
        let start = start.filter(|_| is_deadlock);
        start.map_or_else(Knot::default, |it| {
            waits.follow(it, coroutines().find(lacks_thread), &mut FxHashSet::default())
        })
    }

    /// The one to blame; None if there is no deadlock.
    pub fn line(&self) -> Option<u32> {
        let waiting = self.strands.iter().rfind(|strand| !matches!(strand.why, Why::Thread | Why::Ended));
        waiting.or(self.strands.first()).map(|strand| strand.line)
    }
}

impl<'a> Waits<'a> {
    fn new(world: &'a World, census: &'a Census, trace: &'a Trace) -> Self {
        let (targets, holders, youngest_children) = Default::default();
        let mut waits = Waits { world, census, trace, targets, holders, youngest_children };
        for (index, event) in (0..).zip(&trace.events) {
            match event.what {
                What::Slip(Slip::Awaits { waiter, target }) => _ = waits.targets.insert(waiter, (index, target)),
                What::Slip(Slip::Holds { lock, holder }) => _ = waits.holders.insert(lock, (holder, event.line)),
                _ => {}
            }
        }
        for child in world.unfinished() {
            if let Some(What::Created { parent: Some(parent), .. }) = census.birth(child, trace).map(|it| it.what) {
                waits.youngest_children.insert(parent, child);
            }
        }
        waits
    }

    fn party(&self, coroutine: CoroutineId) -> Party {
        match self.world.journey(coroutine).at {
            Whereabouts::Thread(thread) => Party::Thread(thread),
            _ => Party::Coroutine(coroutine),
        }
    }

    fn park(&self, thread: ThreadId) -> Option<(EventIndex, Event)> {
        let index = self.world.threads.get(thread as usize).filter(|state| state.parked && !state.ended)?.park?;
        Some((index, self.trace.events[index as usize]))
    }

    fn is_stuck(&self, thread: ThreadId) -> bool {
        self.park(thread).is_some_and(|(_, event)| event.what != What::Idle { in_run_blocking: false })
    }

    /// Stops at a party that an earlier walk has `seen`. A dead end goes on to `ready`, which lacks a thread.
    fn follow(&self, start: Party, ready: Option<Party>, seen: &mut FxHashSet<Party>) -> Knot {
        let (mut strands, mut next) = (Vec::<Strand>::new(), Some(start));
        while let Some(party) = next.filter(|&party| seen.insert(party)) {
            let mut strand = self.strand(party);
            if strand.next.is_none() && !matches!(strand.why, Why::Thread | Why::Ended | Why::Unstarted) {
                (strand.next, strand.is_guess) = (ready, ready.is_some());
            }
            next = strand.next;
            strands.push(strand);
        }
        let circle = strands.iter().position(|strand| Some(strand.party) == next);
        Knot { strands: strands.split_off(circle.unwrap_or(0)), is_circular: circle.is_some() }
    }

    fn strand(&self, party: Party) -> Strand {
        let (line, (why, next)) = match party {
            Party::Thread(thread) => self.of_thread(thread),
            Party::Coroutine(coroutine) => (self.world.journey(coroutine).line, self.of_coroutine(coroutine)),
        };
        Strand { party, line, why, next, is_guess: false }
    }

    /// `since` is the event with which the wait began.
    fn target(&self, party: Party, since: EventIndex, sends: bool) -> Option<(Why, Option<Party>)> {
        Some(match self.targets.get(&party).filter(|(index, _)| index + 1 >= since)?.1 {
            Target::Lock { lock, name } => {
                let (holder, taken_at) = self.holders.get(&lock).copied().unwrap_or_default();
                let holder = holder.map(|it| if let Party::Coroutine(id) = it { self.party(id) } else { it });
                (Why::Lock { name, taken_at }, holder)
            }
            Target::Thread(thread) => (Why::End, Some(Party::Thread(thread))),
            Target::Channel(conduit) => (Why::Channel { conduit, sends }, None),
        })
    }

    fn of_thread(&self, thread: ThreadId) -> (u32, (Why, Option<Party>)) {
        let run_blocking = self.world.threads.get(thread as usize).and_then(|state| state.run_blocking.last());
        match (self.park(thread), run_blocking) {
            (Some((index, Event { what: What::Blocked { call, .. }, line, .. })), _) => {
                (line, self.target(Party::Thread(thread), index, false).unwrap_or((Why::Call(call), None)))
            }
            (_, Some(call)) => (call.line, (Why::RunBlocking, Some(self.party(call.coroutine)))),
            _ => (0, (Why::Ended, None)),
        }
    }

    fn of_coroutine(&self, coroutine: CoroutineId) -> (Why, Option<Party>) {
        let journey = self.world.journey(coroutine);
        let event = self.trace.events[journey.placed as usize];
        match event.what {
            What::Queued { queue: Queue::Unconfined, .. } => (Why::Thread, Some(Party::Thread(event.thread))),
            What::Queued { dispatcher, .. }
            | What::Suspended { wait: Wait::Timer { keeper: Some(dispatcher), .. }, .. } => {
                (Why::Thread, self.server(dispatcher))
            }
            What::Suspended { wait: Wait::Job { coroutine: Some(job) }, .. } => (Why::End, Some(self.party(job))),
            What::Suspended { wait: wait @ Wait::Children, .. } => {
                (Why::Suspended(wait), self.youngest_children.get(&coroutine).map(|&child| self.party(child)))
            }
            What::Suspended { wait, .. } => {
                let target = self.target(Party::Coroutine(coroutine), journey.placed, wait == Wait::Send);
                target.unwrap_or((Why::Suspended(wait), None))
            }
            What::Created { .. } => (Why::Unstarted, None),
            What::Completed { .. } => (Why::Ended, None),
            _ => (Why::Suspended(Wait::Callback), None),
        }
    }

    /// A stuck thread that works for the dispatcher.
    fn server(&self, dispatcher: DispatcherId) -> Option<Party> {
        let own = self.census.dispatcher(dispatcher).thread;
        let serves = |&thread: &ThreadId| {
            let is_its = |&held: &CoroutineId| self.world.journey(held).dispatcher == Some(dispatcher);
            self.census.threads.get(thread as usize).is_some_and(|facts| facts.owner == Some(dispatcher))
                || self.world.threads[thread as usize].stack.iter().any(is_its)
        };
        let mut stuck = (0..self.world.threads.len() as ThreadId).filter(|&thread| self.is_stuck(thread));
        own.or_else(|| stuck.find(serves)).map(Party::Thread)
    }
}

impl Moment<'_> {
    /// The coroutine that is stuck, and the thread that is.
    fn sides(&self, party: Party) -> (Option<CoroutineId>, Option<ThreadId>) {
        let world = &self.playback.head;
        match party {
            Party::Coroutine(coroutine) => (Some(coroutine), None),
            Party::Thread(thread) => (world.top(thread), Some(thread)),
        }
    }

    fn party(&self, party: Party) -> Words {
        match party {
            Party::Coroutine(coroutine) => self.name(coroutine),
            Party::Thread(thread) => self.thread(thread),
        }
    }

    pub fn lock(&self, name: Option<TextId>) -> Words {
        name.map_or_else(|| text("a lock"), |name| code(self.excerpt(name)))
    }

    pub fn deadlock_story(&self) -> Words {
        let Knot { strands, is_circular } = &self.playback.findings.knot;
        let name = |strand: &Strand| self.party(strand.party);
        if let Some(stuck) = strands.iter().find(|strand| strand.is_guess) {
            return say("{} {}.", [name(stuck), self.deed(stuck)]);
        }
        match (&strands[..], is_circular) {
            ([], _) => text("Nothing can go on."),
            ([only], true) => say("{} waits for itself.", [name(only)]),
            ([one, other], true) => say("{} and {} wait for each other.", [name(one), name(other)]),
            ([one, two, rest @ ..], true) => {
                let rest = if let [third] = rest { name(third) } else { text(format!("{} more", rest.len())) };
                say("{}, {} and {} wait for each other in a circle.", [name(one), name(two), rest])
            }
            ([.., waiter, last @ Strand { why: Why::Ended, .. }], _) => {
                say("{} {}, and {} {}.", [name(waiter), self.deed(waiter), name(last), self.deed(last)])
            }
            ([.., last], _) => say("{} {}.", [name(last), self.deed(last)]),
        }
    }

    pub fn deadlock_parts(&self) -> Vec<Part> {
        let strands = &self.playback.findings.knot.strands;
        let left_out = strands.len().saturating_sub(MOST_PARTS);
        let part = |(index, strand): (usize, &Strand)| {
            let (coroutine, thread) = self.sides(strand.party);
            let mut deed = self.deed(strand);
            if index == 0 && left_out > 0 {
                deed.extend(text(format!("; {left_out} more are not shown")));
            }
            let (who, thread) = (coroutine.map(|id| self.who(id)), thread.map(|id| self.thread_name(id)));
            Part { who, thread, line: strand.line, step: self.playback.steps.len() as u32, deed }
        };
        strands.iter().enumerate().filter(|&(index, _)| index == 0 || index > left_out).map(part).collect()
    }

    fn deed(&self, &Strand { party, why, next, is_guess, .. }: &Strand) -> Words {
        let other = next.filter(|_| !is_guess).map(|next| if next == party { text("it") } else { self.party(next) });
        let channel = |conduit| self.playback.conduits.name(conduit).map_or_else(|| text("a channel"), code);
        let (wait, remedy) = match (why, other) {
            (Why::Lock { name, taken_at: 0 }, Some(holder)) => {
                return say("waits for {}, which {} holds", [self.lock(name), holder]);
            }
            (Why::Lock { name, taken_at }, Some(holder)) => {
                return say("waits for {}, which {} took at line {}", [self.lock(name), holder, text(taken_at)]);
            }
            (Why::End, Some(_)) if next == Some(party) => return text("waits for its own end"),
            (Why::End, Some(other)) => return say("waits for {} to end", [other]),
            (Why::RunBlocking, Some(other)) => return say("is held in `runBlocking` until {} is done", [other]),
            (Why::Suspended(Wait::Children), Some(child)) => return say("waits for its child {}", [child]),
            (Why::Thread, Some(thread)) => return say("needs {} to go on", [thread]),
            (Why::Thread, None) => return text("is queued, and no thread is left to take it"),
            (Why::Unstarted, _) => return text("is lazy, and nothing is left to start it"),
            (Why::Ended, _) => return text("has finished its work without letting go"),
            (Why::Lock { name, .. }, None) => (say("waits for {}", [self.lock(name)]), "release it"),
            (Why::Channel { conduit, sends: true }, _) => (say("waits to send to {}", [channel(conduit)]), "receive"),
            (Why::Channel { conduit, .. }, _) => (say("waits to receive from {}", [channel(conduit)]), "send or close"),
            (Why::Call(call), _) => (say("is blocked in {}", [code(self.excerpt(call))]), "end the wait"),
            _ => {
                let journey = self.playback.head.journey(self.sides(party).0.unwrap_or_default());
                (text(self.wait_note(&journey)), "end the wait")
            }
        };
        match next.filter(|_| is_guess) {
            Some(ready) => say("{}, and {}, which might {}, cannot run", [wait, self.party(ready), text(remedy)]),
            None => say("{}, and nothing is left to {}", [wait, text(remedy)]),
        }
    }
}
