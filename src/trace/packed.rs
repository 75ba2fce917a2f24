//! A part of a trace as it is recorded and sent. Nearly all events are of a few kinds, which take twelve bytes each.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Detail, Ending, Event, Nanos, Party, Queue, Slip, Target, Trace, Wait, What};

#[derive(Default, Serialize, Deserialize)]
pub struct PackedTrace {
    /// One for each event, but for those that `push_queued` adds.
    #[serde(serialize_with = "write_briefs", deserialize_with = "read_briefs")]
    briefs: Vec<Brief>,
    /// The events that fit none, in order. Their own are all zeroes.
    others: Vec<Event>,
    /// The time of the last event.
    #[serde(skip)]
    latest: Nanos,
    #[serde(skip)]
    shared_briefs: usize,
    pub texts: Vec<String>,
    pub details: Vec<Detail>,
    pub truncated: bool,
}

/// The kind, the time since the event before, a coroutine, two more numbers, the thread and the line, in so many bits.
type Brief = [u8; 12];
const BITS: [u32; 7] = [6, 16, 21, 21, 10, 8, 14];
/// Added to the kind of a `Gate`, it stands for the `Queued` that follows too.
const AND_QUEUED: u8 = 32;

/// Each row has a kind's number, a `What` that serves as a pattern and as an expression, and the numbers in it.
macro_rules! brief_kinds {
    ($all:pat => $($kind:literal: [$($what:tt)*] $($number:ident)*;)*) => {
        #[inline(always)]
        fn abridge(what: &What) -> Option<[u32; 4]> {
            match *what {
                $($($what)* => {
                    let numbers = [$kind, $($number,)* 0, 0];
                    Some([numbers[0], numbers[1], numbers[2], numbers[3]])
                })*
                _ => None,
            }
        }

        fn expand(kind: u32, $all: [u32; 3]) -> Option<What> {
            match kind {
                $($kind => Some($($what)*),)*
                _ => None,
            }
        }
    };
}

brief_kinds! { [coroutine, number, small] =>
    1: [What::Running { coroutine }] coroutine;
    2: [What::Gate { coroutine, dispatcher: number, needed: true }] coroutine number;
    3: [What::Gate { coroutine, dispatcher: number, needed: false }] coroutine number;
    4: [What::Queued { coroutine, dispatcher: number, queue: Queue::Dispatcher }] coroutine number;
    5: [What::Filed { coroutine, local: true }] coroutine;
    6: [What::Filed { coroutine, local: false }] coroutine;
    7: [What::Woken { coroutine, by: None, cancelled: false }] coroutine;
    8: [What::Woken { coroutine, by: Some(number), cancelled: false }] coroutine number;
    9: [What::Woken { coroutine, by: Some(number), cancelled: true }] coroutine number;
    10: [What::Suspended { coroutine, wait: Wait::Send }] coroutine;
    11: [What::Suspended { coroutine, wait: Wait::Receive }] coroutine;
    12: [What::Suspended { coroutine, wait: Wait::Mutex }] coroutine;
    13: [What::Suspended { coroutine, wait: Wait::Flow }] coroutine;
    14: [What::Suspended { coroutine, wait: Wait::Cancellation }] coroutine;
    15: [What::Slip(Slip::Awaits { waiter: Party::Coroutine(coroutine), target: Target::Channel(number) })] coroutine number;
    16: [What::Completed { coroutine, ending: Ending::Normal }] coroutine;
    17: [What::Completed { coroutine, ending: Ending::Cancelled }] coroutine;
    18: [What::Cancelling { coroutine, by: Some(number), cause: small }] coroutine number small;
    19: [What::Slip(Slip::Holds { lock: number, holder: Some(Party::Coroutine(coroutine)) })] coroutine number;
    20: [What::Slip(Slip::Awaits { waiter: Party::Coroutine(coroutine), target: Target::Lock { lock: number, name: Some(small) } })] coroutine number small;
}

impl PackedTrace {
    /// The next part, which is likely to be as long as this one.
    pub fn successor(&self) -> PackedTrace {
        let (briefs, others) = (Vec::with_capacity(self.briefs.len()), Vec::with_capacity(self.others.len()));
        PackedTrace { briefs, others, truncated: self.truncated, ..PackedTrace::default() }
    }

    pub fn events(&self) -> usize {
        self.briefs.len() + self.shared_briefs
    }

    pub fn is_empty(&self) -> bool {
        self.briefs.is_empty() && self.texts.is_empty() && self.details.is_empty() && !self.truncated
    }

    /// Its time is not before that of the last.
    #[inline(always)]
    pub fn push(&mut self, event: &Event) {
        let pause = event.time - std::mem::replace(&mut self.latest, event.time);
        let brief = match (abridge(&event.what), u32::try_from(pause)) {
            (Some([kind, id, number, small]), Ok(pause)) => {
                pack([kind, pause, id, number, small, event.thread, event.line])
            }
            _ => None,
        };
        if brief.is_none() {
            self.others.push(*event);
        }
        self.briefs.push(brief.unwrap_or([0; _]));
    }

    /// Follows the last event, a `Gate`, with its `Queued` at the same time and place. False where that needs a `push`.
    #[inline(always)]
    pub fn push_queued(&mut self) -> bool {
        let Some([kind @ 1..=u8::MAX, ..]) = self.briefs.last_mut() else { return false };
        *kind |= AND_QUEUED;
        self.shared_briefs += 1;
        true
    }
}

impl From<PackedTrace> for Trace {
    fn from(PackedTrace { briefs, others, texts, details, truncated, .. }: PackedTrace) -> Trace {
        let (mut others, mut time): (_, Nanos) = (others.into_iter(), 0);
        let mut events = Vec::with_capacity(briefs.len());
        for brief in &briefs {
            let [kind, pause, id, number, small, thread, line] = unpack(brief);
            let event = match expand(kind % u32::from(AND_QUEUED), [id, number, small]) {
                Some(what) => Some(Event { time: time.saturating_add(pause.into()), thread, line, what }),
                None => others.next(),
            };
            let Some(event) = event else { continue };
            time = event.time;
            events.push(event);
            if kind >= AND_QUEUED.into() {
                events.push(Event {
                    what: What::Queued { coroutine: id, dispatcher: number, queue: Queue::Dispatcher },
                    ..event
                });
            }
        }
        Trace { events, texts, details, truncated }
    }
}

/// None where a number is too large.
#[inline(always)]
fn pack(numbers: [u32; 7]) -> Option<Brief> {
    let (mut whole, mut excess) = (0u128, 0);
    // Written out, so that every shift is by a constant.
    macro_rules! shift_in {
        ($($at:literal)*) => {$(
            excess |= numbers[$at] >> BITS[$at];
            whole = whole << BITS[$at] | u128::from(numbers[$at]);
        )*};
    }
    shift_in!(6 5 4 3 2 1 0);
    if excess == 0 { whole.to_le_bytes().first_chunk().copied() } else { None }
}

fn unpack(brief: &Brief) -> [u32; 7] {
    let mut whole = [0; size_of::<u128>()];
    whole[..brief.len()].copy_from_slice(brief);
    let mut rest = u128::from_le_bytes(whole);
    BITS.map(|bits| {
        let number = rest as u32 & ((1 << bits) - 1);
        rest >>= bits;
        number
    })
}

fn write_briefs<S: Serializer>(briefs: &[Brief], to: S) -> Result<S::Ok, S::Error> {
    to.serialize_bytes(briefs.as_flattened())
}

fn read_briefs<'a, D: Deserializer<'a>>(from: D) -> Result<Vec<Brief>, D::Error> {
    Ok(<&[u8]>::deserialize(from)?.as_chunks().0.to_vec())
}
