//! What the stage has to make room for: its rows, threads, rails and shelf compartments, from the whole trace.

use std::collections::BTreeMap;

use serde::Serialize;

use super::census::{Census, Passage, RowFacts};
use super::conduits::Conduit;
use super::event::*;
use crate::order::Arrange;

/// From 0, in order of first use.
pub type RowId = u32;

const MAX_CARDS_IN_BAND: usize = 5;
const MAX_CARDS: usize = 14;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Cast {
    /// From top to bottom.
    pub bands: Vec<Band>,
    pub rails: Vec<Rail>,
    pub shelf: Vec<ShelfSpace>,
    pub conduits: Vec<Conduit>,
    /// Whether there are any.
    pub coroutines: bool,
}

/// Dispatchers, and the threads that are drawn beside them.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Band {
    pub rows: Vec<Row>,
    pub cards: Vec<Card>,
    pub fold: Option<Fold>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Row {
    pub id: u32,
    pub name: String,
    pub note: String,
    pub queues: bool,
    /// A mere interceptor has no `isDispatchNeeded`.
    pub gated: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Card {
    pub thread: u32,
    pub name: String,
    pub full_name: String,
    pub has_unconfined_queue: bool,
    /// Never, unless local queues are shown.
    pub has_local_queue: bool,
}

/// The threads of a band that have no card.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Fold {
    pub count: usize,
    /// Of the first two.
    pub names: Vec<String>,
    /// Whether any of them ever runs a coroutine.
    pub works: bool,
}

/// Where a thread is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Seat {
    Card { thread: u32 },
    Fold { band: usize },
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Rail {
    pub row: u32,
    pub seat: Seat,
    /// Whether it skips the queue.
    pub direct: bool,
    /// The step in which it is first taken.
    pub since: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct ShelfSpace {
    pub compartment: Compartment,
    /// The most coroutines that it ever holds.
    pub peak: u32,
}

/// What the coroutines in one part of the shelf wait for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Compartment {
    Start,
    Timer,
    Job,
    Children,
    Channel,
    Select,
    Mutex,
    Semaphore,
    Flow,
    Cancellation,
    Callback,
}

impl From<Wait> for Compartment {
    fn from(wait: Wait) -> Self {
        match wait {
            Wait::Timer { .. } => Self::Timer,
            Wait::Job { .. } => Self::Job,
            Wait::Children => Self::Children,
            Wait::Send | Wait::Receive => Self::Channel,
            Wait::Select => Self::Select,
            Wait::Mutex => Self::Mutex,
            Wait::Semaphore => Self::Semaphore,
            Wait::Flow => Self::Flow,
            Wait::Cancellation => Self::Cancellation,
            Wait::Callback => Self::Callback,
        }
    }
}

/// What a band is built around. The order is the stage's, from the top.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Home {
    Main,
    EventLoop(RowId),
    Unconfined,
    Pool,
    Row(RowId),
    Loose,
}

/// The cast, and the seat of each thread in it.
pub(super) fn arrange(census: &Census, local_queues: bool, trace: &Trace) -> (Cast, Vec<Seat>) {
    let mut passages: Vec<_> = census.passages.iter().map(|(&passage, &since)| (since, passage)).collect();
    passages.arrange_by(|&(since, passage)| (passage.direct, since, passage.row, passage.thread));

    let mut thread_homes: Vec<Option<Home>> =
        census.threads.iter().map(|facts| facts.owner.and_then(|owner| dispatcher_home(census, owner))).collect();
    if let Some(main) = thread_homes.first_mut() {
        *main = Some(Home::Main);
    }
    let mut row_homes: Vec<Option<Home>> =
        census.rows.iter().map(|row| dispatcher_home(census, row.dispatchers[0])).collect();
    // A view or a wrapper owns no thread, and goes beside the threads that take from its queue.
    for (_, passage) in passages.iter().filter(|(_, passage)| !passage.direct) {
        let row_home = &mut row_homes[passage.row as usize];
        if let (Some(Home::Row(_)), Some(home)) = (*row_home, thread_homes[passage.thread as usize])
            && census.dispatcher(census.rows[passage.row as usize].dispatchers[0]).kind
                != Some(DispatcherKind::Executor)
        {
            *row_home = Some(home);
        }
    }
    for (_, passage) in &passages {
        let thread_home = &mut thread_homes[passage.thread as usize];
        *thread_home = thread_home.or(row_homes[passage.row as usize]);
    }

    // Where there is only `main` to borrow, Unconfined goes beside it.
    if !thread_homes.contains(&Some(Home::Unconfined)) && !row_homes.contains(&Some(Home::Main)) {
        row_homes.iter_mut().filter(|home| **home == Some(Home::Unconfined)).for_each(|home| *home = Some(Home::Main));
    }

    let mut homes: BTreeMap<Home, (Vec<RowId>, Vec<ThreadId>)> = BTreeMap::new();
    for (row, home) in row_homes.iter().enumerate() {
        homes.entry(home.unwrap_or(Home::Loose)).or_default().0.push(row as RowId);
    }
    let is_drawn = |thread: usize| !census.threads[thread].is_outside || census.threads[thread].runs_coroutines;
    for (thread, home) in thread_homes.iter().enumerate().filter(|&(thread, _)| is_drawn(thread)) {
        homes.entry(home.unwrap_or(Home::Loose)).or_default().1.push(thread as ThreadId);
    }

    let mut cast = Cast { coroutines: !census.sites.is_empty(), ..Cast::default() };
    let mut seats = Vec::from_iter((0..census.threads.len() as ThreadId).map(|thread| Seat::Card { thread }));
    let mut cards_left = MAX_CARDS;
    for (home, (mut rows, mut threads)) in homes {
        rows.arrange_by(|&row| row_rank(census, &census.rows[row as usize]));
        let debut = |thread: ThreadId| census.threads[thread as usize].debut.or((thread == 0).then_some(0));
        threads.arrange_by(|&thread| debut(thread).unwrap_or(u32::MAX));
        let featured = threads.iter().filter(|&&thread| debut(thread).is_some()).count();
        let wanted = match featured {
            0 if home != Home::Pool && threads.len() == 1 => 1,
            0..=MAX_CARDS_IN_BAND => featured,
            _ => MAX_CARDS_IN_BAND - 1,
        };
        let (carded, folded) = threads.split_at_mut(wanted.min(cards_left));
        cards_left -= carded.len();
        carded.arrange_by(Clone::clone);
        for &thread in &*folded {
            seats[thread as usize] = Seat::Fold { band: cast.bands.len() };
        }
        cast.bands.push(Band {
            rows: rows.iter().map(|&id| row(census, id, trace)).collect(),
            cards: carded.iter().map(|&thread| card(census, thread, local_queues, trace)).collect(),
            fold: (!folded.is_empty()).then(|| Fold {
                count: folded.len(),
                names: folded.iter().take(2).map(|&thread| census.thread_name(thread, trace)).collect(),
                works: folded.iter().any(|&thread| census.threads[thread as usize].runs_coroutines),
            }),
        });
    }

    // A queue leads to its own thread even if, as in a deadlock, that thread never takes from it.
    let untaken = (0..).zip(&census.rows).filter(|(_, facts)| facts.queues).filter_map(|(row, facts)| {
        let thread = census.dispatcher(facts.dispatchers[0]).thread.filter(|&id| (id as usize) < seats.len())?;
        Some((u32::MAX, Passage { row, thread, direct: false }))
    });
    for (since, passage) in passages.into_iter().chain(untaken) {
        let (row, seat, direct) = (passage.row, seats[passage.thread as usize], passage.direct);
        if !cast.rails.iter().any(|rail| (rail.row, rail.seat, rail.direct) == (row, seat, direct)) {
            cast.rails.push(Rail { row, seat, direct, since });
        }
    }
    cast.shelf =
        census.shelf.iter().map(|held| ShelfSpace { compartment: held.compartment, peak: held.peak }).collect();
    (cast, seats)
}

fn dispatcher_home(census: &Census, dispatcher: DispatcherId) -> Option<Home> {
    use DispatcherKind::*;
    let facts = census.dispatcher(dispatcher);
    match facts.kind {
        Some(Main | MainImmediate) => Some(Home::Main),
        Some(EventLoop) if facts.thread == Some(0) => Some(Home::Main),
        Some(EventLoop) => facts.row.map(Home::EventLoop),
        Some(Unconfined | DefaultExecutor) => Some(Home::Unconfined),
        Some(Io | Default) => Some(Home::Pool),
        _ => facts.row.map(Home::Row),
    }
}

fn row_rank(census: &Census, row: &RowFacts) -> u8 {
    use DispatcherKind::*;
    match census.dispatcher(row.dispatchers[0]).kind {
        Some(Main | MainImmediate | EventLoop | Unconfined | Io) => 0,
        Some(Default) => 1,
        _ => 2,
    }
}

fn row(census: &Census, id: RowId, trace: &Trace) -> Row {
    use DispatcherKind::*;
    let facts = &census.rows[id as usize];
    let of_kind = |kind| facts.dispatchers.iter().copied().find(|&used| census.dispatcher(used).kind == Some(kind));
    let dispatcher = of_kind(Main).unwrap_or(facts.dispatchers[0]);
    let kind = census.dispatcher(dispatcher).kind;
    let note = match kind {
        _ if facts.overflow => "drawn as one",
        Some(Main) if of_kind(MainImmediate).is_some() => "and Main.immediate",
        Some(Main) => "posts to the looper",
        Some(MainImmediate) => "posts only if it must",
        Some(EventLoop) => "made by runBlocking",
        Some(Unconfined) => "borrows any thread",
        Some(Io) => "for blocking work",
        Some(Default) => "for computation",
        Some(DefaultExecutor) => "keeps timers",
        Some(Limited) => "a limited view",
        Some(Executor) => "wraps an executor",
        Some(Custom) => "your dispatcher",
        Some(Interceptor) => "your interceptor",
        None => "",
    };
    let name = match facts.overflow {
        true => format!("{} dispatchers", facts.dispatchers.len()),
        false => census.dispatcher_name(dispatcher, trace),
    };
    Row { id, name, note: note.to_owned(), queues: facts.queues, gated: kind != Some(Interceptor) }
}

fn card(census: &Census, thread: ThreadId, local_queues: bool, trace: &Trace) -> Card {
    let facts = &census.threads[thread as usize];
    let name = census.thread_name(thread, trace);
    let full_name = census.full_thread_name(thread, trace);
    Card {
        thread,
        name,
        full_name,
        has_unconfined_queue: facts.has_unconfined_queue,
        has_local_queue: local_queues && facts.has_local_queue,
    }
}
