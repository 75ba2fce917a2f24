//! Makes the steps of a history again, so that its prints come in a given order, with few switches.

use super::bits::Bits;
use super::history::{History, Instant};
use super::outputs::Exit;
use super::trial::{Lab, Trial};
use crate::engine::Status;
use crate::hosts::ActorId;
use crate::vm::footprint::Doubt;

pub struct Guide<'a> {
    lab: &'a Lab,
    history: &'a History,
    exit: &'a Exit,
}

impl<'a> Guide<'a> {
    pub fn new(lab: &'a Lab, history: &'a History, exit: &'a Exit) -> Guide<'a> {
        Guide { lab, history, exit }
    }

    /// Whether more tasks than cores could be under way at once, which the history's order does not show.
    pub fn is_short_of_permits(&self) -> bool {
        let events = self.history.instants.iter().flat_map(|instant| &instant.events);
        events.filter(|event| event.opening.takes_permit).count() > self.lab.options.cores.max(2) as usize
    }

    /// `order` names each print by its instant, and its place there.
    pub async fn realise(&self, status: Status, stdout: &str, order: &[(usize, usize)]) {
        if self.lab.found.borrow_mut().foresee(status, stdout) {
            return;
        }
        let mut trial = Trial::start(self.lab, 0, false).await;
        let (mut order, last) = (order, self.history.instants.len() - 1);
        for (number, instant) in self.history.instants.iter().enumerate() {
            let prints;
            (prints, order) = order.split_at(order.partition_point(|print| print.0 == number));
            let exit = if number == last { self.exit } else { &Exit(None) };
            if !follow(&mut trial, instant, prints, exit).await {
                if !self.is_short_of_permits() {
                    self.lab.doubt(Doubt::Unforeseen);
                }
                return;
            }
            // Those that are left only look for work, and find none.
            while !trial.has_ended() && (number == last || trial.host.instant == instant.number()) {
                trial.go_as_usual().await;
            }
        }
        let (outcome, mut found) = (trial.outcome(), self.lab.found.borrow_mut());
        found.add(outcome);
        if !found.foresee(status, stdout) {
            found.doubt.get_or_insert(Doubt::Unforeseen);
        }
    }
}

/// False where it gets stuck.
async fn follow(trial: &mut Trial<'_>, instant: &Instant, prints: &[(usize, usize)], exit: &Exit) -> bool {
    let mut done = Bits::default();
    for print in prints.iter().map(|print| Some(print.1)).chain([None]) {
        let goal = print.map_or_else(|| exit.certain(instant), |print| instant.up_to(print));
        while !goal.is_within(&done) {
            let would_exit = |event: usize| {
                let is_last =
                    |ends: &Vec<usize>| ends.contains(&event) && ends.iter().all(|&it| it == event || done.has(it));
                print.is_some_and(|print| print != event) && exit.0.as_ref().is_some_and(is_last)
            };
            let may_go = |&event: &usize| {
                let is_in_turn = instant.events[event].printed.is_empty() || print == Some(event);
                !done.has(event) && instant.events[event].past.is_within(&done) && is_in_turn && !would_exit(event)
            };
            let Some((event, actor)) = choose(trial, instant, (0..instant.events.len()).filter(may_go), &goal) else {
                return false;
            };
            done.add(event);
            if let Some(actor) = actor {
                let points = instant.events[event].until.saturating_sub(trial.host.actors[actor].points);
                trial.run(actor, points, &instant.events[event].picks).await;
            }
        }
    }
    true
}

/// The event to make next, with its actor; or with none, one that this run has no need to make.
fn choose(
    trial: &Trial,
    instant: &Instant,
    events: impl Iterator<Item = usize>,
    goal: &Bits,
) -> Option<(usize, Option<ActorId>)> {
    let actors = &trial.host.actors;
    let is_now = !trial.has_ended() && trial.host.instant == instant.number();
    let ranked = events.filter_map(|index| {
        let event = &instant.events[index];
        let actor = actors.enabled().find(|&actor| is_now && actors[actor].key == event.opening.key);
        let rank = match actor.filter(|&actor| !event.is_idle || actors[actor].points < event.until) {
            None if event.is_idle && !event.opening.takes_permit => return Some((0, index, None)),
            None => return None,
            Some(_) if actor == actors.current() => 1,
            Some(_) if goal.has(index) && actor == actors.usual() => 2,
            Some(_) if goal.has(index) && !event.opening.takes_permit => 3,
            Some(_) if goal.has(index) => 4,
            // It may give back a permit.
            Some(_) if !event.opening.takes_permit => 5,
            Some(_) => return None,
        };
        Some((rank, index, actor))
    });
    ranked.min().map(|(_, index, actor)| (index, actor))
}
