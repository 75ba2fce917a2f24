//! Accesses of shared variables: their captions, the two sides of a race, and the updates that get lost.
//!
//! An update is lost where one party reads a variable, another writes it, and the first then writes what it has made
//! of its stale reading. Values are not followed, so a write counts as made of a read only if the two are on one line,
//! with nothing printed or started in between, or if the other party has run the very same read and write.

use rustc_hash::FxHashMap;

use super::caption::{Words, code, say, text};
use super::event::*;
use super::findings::{Mark, Part};
use super::moment::Moment;
use super::playback::Playback;
use super::slips::{Party, Slip};
use super::world::EventIndex;

#[derive(Clone, Copy)]
struct Access {
    at: Mark,
    by: Party,
    site: u32,
    writes: bool,
}

struct Loss {
    /// In order of time. The last is the write that loses the other's.
    accesses: Vec<Mark>,
    overwritten: Mark,
}

#[derive(Default)]
pub(super) struct Updates {
    cells: FxHashMap<u32, Vec<Access>>,
    losses: Vec<Loss>,
}

pub(super) fn raced_on(event: Event) -> Option<TextId> {
    if let What::Slip(Slip::Raced { variable, .. }) = event.what { Some(variable) } else { None }
}

impl Updates {
    /// Takes note of an `Accessed`, and says whether it loses an update.
    pub fn loses(&mut self, at: Mark, trace: &Trace) -> bool {
        let Event { what: What::Accessed { cell, site, writes, .. }, thread, .. } = trace.events[at.event as usize]
        else {
            return false;
        };
        let access = Access { at, by: at.coroutine.map_or(Party::Thread(thread), Party::Coroutine), site, writes };
        let earlier = self.cells.entry(cell).or_default();
        let loss = writes.then(|| loss(earlier, access, trace)).flatten();
        earlier.push(access);
        loss.map(|loss| self.losses.push(loss)).is_some()
    }

    pub fn has_lost(&self, name: TextId, trace: &Trace) -> bool {
        let what = |loss: &Loss| trace.events[loss.overwritten.event as usize].what;
        self.losses.iter().any(|loss| matches!(what(loss), What::Accessed { variable, .. } if variable == name))
    }

    fn lost_by(&self, write: EventIndex) -> Option<&Loss> {
        self.losses.iter().find(|loss| loss.accesses.last().is_some_and(|last| last.event == write))
    }
}

fn loss(earlier: &[Access], write: Access, trace: &Trace) -> Option<Loss> {
    let read_before =
        |end: usize, by| earlier[..end].iter().rposition(|it| it.by == by).filter(|&last| !earlier[last].writes);
    let read = read_before(earlier.len(), write.by)?;
    let other = earlier.iter().rposition(|it| it.writes).filter(|&other| other > read)?;
    let other_read = read_before(other, earlier[other].by);

    let site = |index: usize| earlier[index].site;
    let acts = |event: &Event| match event.what {
        What::Output { coroutine: by, .. } | What::Created { parent: by, .. } => {
            by.map_or(Party::Thread(event.thread), Party::Coroutine) == write.by
        }
        What::ThreadStarted { owner: None, .. } => Party::Thread(event.thread) == write.by,
        _ => false,
    };
    let between = &trace.events[earlier[read].at.event as usize..write.at.event as usize];
    let is_one_statement = earlier[read].at.line == write.at.line && !between.iter().any(acts);
    let is_same_code = site(other) == write.site && other_read.map(site) == Some(site(read));

    let is_shown = |index: &usize| [Some(read), other_read, Some(other)].contains(&Some(*index));
    let shown = (0..earlier.len()).filter(is_shown).map(|index| earlier[index].at);
    (is_one_statement || is_same_code)
        .then(|| Loss { accesses: shown.chain([write.at]).collect(), overwritten: earlier[other].at })
}

impl Playback {
    /// Whether the event before the latest is an access.
    pub(super) fn ends_with_access(&self) -> bool {
        matches!(self.trace.events[..], [.., Event { what: What::Accessed { .. }, .. }, _])
    }
}

impl Moment<'_> {
    fn access_deed(&self, variable: TextId, writes: bool, value: TextId) -> Words {
        let (variable, value) = (code(self.excerpt(variable)), code(self.excerpt(value)));
        if writes { say("writes {} to {}", [value, variable]) } else { say("reads {}: {}", [variable, value]) }
    }

    fn deed_at(&self, index: EventIndex) -> Words {
        match self.event(index).what {
            What::Accessed { variable, writes, value, .. } => self.access_deed(variable, writes, value),
            _ => Words::new(),
        }
    }

    pub fn access_caption(&self, index: EventIndex, by: Option<CoroutineId>) -> Words {
        let words = say("{} {}", [self.doer(by, self.event(index).thread), self.deed_at(index)]);
        let Some(&Loss { overwritten, .. }) = self.playback.findings.updates.lost_by(index) else {
            return say("{}.", [words]);
        };
        let other = self.doer(overwritten.coroutine, self.event(overwritten.event).thread);
        say("{}, but it read that before {} wrote, so the update by {} is lost.", [words, other.clone(), other])
    }

    fn part(&self, at: Mark, thread: ThreadId, deed: Words) -> Part {
        let who = at.coroutine.map(|coroutine| self.who(coroutine));
        Part { who, thread: Some(self.thread_name(thread)), line: at.line, step: at.step, deed }
    }

    pub fn lost_update_parts(&self, write: EventIndex) -> Vec<Part> {
        let accesses = self.playback.findings.updates.lost_by(write).map_or(&[][..], |loss| &loss.accesses);
        accesses.iter().map(|&at| self.part(at, self.event(at.event).thread, self.deed_at(at.event))).collect()
    }

    /// `rival` is the coroutine on the other thread.
    pub fn race_parts(&self, at: Mark, rival: Option<CoroutineId>) -> Vec<Part> {
        let event = self.event(at.event);
        let (other, line, first, second) = match event.what {
            What::Slip(Slip::Raced { variable, writes, value, other, other_line, other_wrote, other_value }) => {
                let first = self.access_deed(variable, other_wrote, other_value);
                (other, other_line, first, self.access_deed(variable, writes, value))
            }
            What::Slip(Slip::RacedToAdd { other, other_line }) => {
                (other, other_line, text("adds to the collection"), text("adds to it too"))
            }
            _ => return Vec::new(),
        };
        vec![self.part(Mark { line, coroutine: rival, ..at }, other, first), self.part(at, event.thread, second)]
    }
}
