//! The world at one step, with the look-ups that scenes, captions and the timeline share.

use super::cast::Seat;
use super::census::{Who, shorten};
use super::event::*;
use super::playback::Playback;
use super::scene::{Place, Shape};
use super::step::Step;
use super::world::{EventIndex, Journey, Whereabouts, World};

#[derive(Clone, Copy)]
pub(super) struct Moment<'a> {
    pub playback: &'a Playback,
    pub world: &'a World,
    pub number: usize,
}

impl Moment<'_> {
    pub fn step(&self) -> Option<Step> {
        self.playback.step(self.number)
    }

    pub fn event(&self, index: EventIndex) -> Event {
        self.playback.trace.events[index as usize]
    }

    pub fn what(&self, index: Option<EventIndex>) -> Option<What> {
        index.map(|index| self.event(index).what)
    }

    /// The first line of a text, cut to a length that fits in a sentence.
    pub fn excerpt(&self, text: TextId) -> String {
        shorten(self.playback.trace.text(text).trim().lines().next().unwrap_or(""), 48)
    }

    pub fn who(&self, coroutine: CoroutineId) -> Who {
        self.playback.census.who(coroutine, &self.playback.trace)
    }

    pub fn thread_name(&self, thread: ThreadId) -> String {
        self.playback.census.thread_name(thread, &self.playback.trace)
    }

    pub fn dispatcher_name(&self, dispatcher: DispatcherId) -> String {
        self.playback.census.dispatcher_name(dispatcher, &self.playback.trace)
    }

    /// The `Blocked` or `Idle` that a thread is parked in.
    pub fn park(&self, thread: ThreadId) -> Option<What> {
        self.what(self.world.threads.get(thread as usize).filter(|state| state.parked)?.park)
    }

    /// The worker in whose local queue a coroutine is or just was, if that is shown.
    pub fn filed(&self, journey: &Journey) -> Option<ThreadId> {
        journey.filed.filter(|_| self.playback.local_queues)
    }

    /// `filed` is what that method gives.
    pub fn place(&self, at: Whereabouts, filed: Option<ThreadId>) -> Option<Place> {
        let Playback { census, seats, .. } = self.playback;
        if let (Whereabouts::Queue(_), Some(Seat::Card { thread })) = (at, filed.map(|worker| seats[worker as usize])) {
            return Some(Place::LocalQueue { thread });
        }
        Some(match at {
            Whereabouts::Unborn => return None,
            Whereabouts::Code => Place::Code,
            Whereabouts::Gate(dispatcher) => Place::Gate { row: census.row(dispatcher) },
            Whereabouts::Queue(dispatcher) => Place::Queue { row: census.row(dispatcher) },
            Whereabouts::Thread(thread) | Whereabouts::UnconfinedQueue(thread) => match seats[thread as usize] {
                Seat::Fold { band } => Place::Fold { band },
                Seat::Card { .. } if at == Whereabouts::Thread(thread) => Place::Card { thread },
                Seat::Card { .. } => Place::UnconfinedQueue { thread },
            },
            Whereabouts::Shelf(compartment) => Place::Shelf { compartment },
            Whereabouts::Done => Place::Done,
        })
    }

    pub fn shape(&self, coroutine: CoroutineId, journey: &Journey) -> Shape {
        match journey.at {
            Whereabouts::Thread(thread) => match self.park(thread) {
                _ if self.world.top(thread) != Some(coroutine) => Shape::Underneath,
                Some(What::Blocked { .. }) => Shape::Blocked,
                Some(_) => Shape::Underneath,
                None if self.world.waits_in_run_blocking(thread) => Shape::Underneath,
                None => Shape::Running,
            },
            Whereabouts::Shelf(_) => Shape::Suspended,
            Whereabouts::Done => match self.event(journey.placed).what {
                What::Completed { ending: Ending::Cancelled, .. } => Shape::Cancelled,
                What::Completed { ending: Ending::Failed { .. }, .. } => Shape::Failed,
                _ => Shape::Done,
            },
            Whereabouts::Queue(_) | Whereabouts::UnconfinedQueue(_) => Shape::Queued,
            Whereabouts::Unborn | Whereabouts::Code | Whereabouts::Gate(_) => Shape::Passing,
        }
    }

    /// What a suspended coroutine waits for, in a few words.
    pub fn wait_note(&self, journey: &Journey) -> String {
        let note = match self.event(journey.placed).what {
            What::Suspended { wait, .. } => match wait {
                Wait::Timer { millis, .. } => return format!("delay({millis})"),
                Wait::Job { coroutine: Some(job) } => return format!("waits for #{job}"),
                Wait::Job { coroutine: None } => "waits for a job",
                Wait::Children => "waits for its children",
                Wait::Send => "waits to send",
                Wait::Receive => "waits to receive",
                Wait::Select => "waits in select",
                Wait::Mutex => "waits for the lock",
                Wait::Semaphore => "waits for a permit",
                Wait::Flow => "waits on a flow",
                Wait::Cancellation => "waits to be cancelled",
                Wait::Callback => "waits to be resumed",
            },
            _ => "not started",
        };
        note.to_owned()
    }

    pub fn parent(&self, coroutine: CoroutineId) -> Option<CoroutineId> {
        match self.playback.census.birth(coroutine, &self.playback.trace)?.what {
            What::Created { parent, .. } => parent,
            _ => None,
        }
    }
}
