//! Depth-first search with dynamic partial-order reduction, by source sets and sleep sets (Abdulla, Aronis, Jonsson
//! and Sagonas, 2014). Each run replays from the start. Where two of its steps race, a later run puts them the other
//! way round; an actor sleeps for as long as running it could only repeat what an earlier run has shown.

use super::bits::Bits;
use super::history::{History, Instant, Opening, Uses};
use super::outputs::Outputs;
use super::sampling;
use super::trial::{Lab, Trial};
use crate::hosts::{ActorId, Steered};
use crate::vm::footprint::{Doubt, Use};
use crate::vm::{Halt, Pick};
use std::rc::Rc;

const MOST_ENABLED: usize = 64;
const MOST_EVENTS_AT_ONCE: usize = 4_096;
const MOST_EVENTS: usize = 200_000;
/// Random schedules that are held against a search which has found no more to do.
const SPOT_CHECKS: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reduction {
    PartialOrder,
    /// Every actor at every point. It is for testing the other.
    None,
}

/// An actor whose next step is known, with what that uses: once for each way in which its picks can go.
type Sleeper = (ActorId, Vec<Uses>);

/// A junction on the path of the current run.
struct Node {
    enabled: Vec<ActorId>,
    /// Tasks that lack a permit here, each with the event that gave it, if that was at this instant.
    starved: Vec<(ActorId, Option<usize>)>,
    /// Those that are or will be tried, in order.
    tried: Vec<ActorId>,
    at: usize,
    picks: Vec<Pick>,
    /// What the step of the actor that is being tried has used. None if it ends the run, which affects everything.
    uses: Option<Vec<Uses>>,
    asleep: Vec<Sleeper>,
}

impl Node {
    /// None where all are asleep.
    fn new(host: &Steered, now: Option<&Instant>, mut asleep: Vec<Sleeper>, reduction: Reduction) -> Option<Node> {
        let enabled: Vec<ActorId> = host.actors.enabled().collect();
        asleep.retain(|(actor, _)| enabled.contains(actor));
        let mut by_preference = host.actors.current().into_iter().chain(enabled.iter().copied());
        let awake = by_preference.find(|&actor| asleep.iter().all(|(sleeper, _)| *sleeper != actor))?;
        let tried = if reduction == Reduction::None { enabled.clone() } else { vec![awake] };
        Some(Node { enabled, starved: starved(host, now), tried, at: 0, picks: vec![], uses: Some(vec![]), asleep })
    }

    fn covers(&self, actor: ActorId) -> bool {
        self.tried.contains(&actor) || self.asleep.iter().any(|(sleeper, _)| *sleeper == actor)
    }

    fn try_everyone(&mut self) {
        let untried: Vec<ActorId> = self.enabled.iter().copied().filter(|&actor| !self.covers(actor)).collect();
        self.tried.extend(untried);
    }

    /// Moves on to the next picks or the next actor. False where there is neither.
    fn turn_over(&mut self, reduction: Reduction) -> bool {
        while self.picks.pop_if(|pick| pick.chosen + 1 == pick.options).is_some() {}
        if let Some(pick) = self.picks.last_mut() {
            pick.chosen += 1;
            return true;
        }
        let uses = self.uses.replace(Vec::new()).filter(|_| reduction == Reduction::PartialOrder);
        self.asleep.extend(uses.map(|uses| (self.tried[self.at], uses)));
        self.at += 1;
        self.at < self.tried.len()
    }
}

fn starved(host: &Steered, now: Option<&Instant>) -> Vec<(ActorId, Option<usize>)> {
    let giver = |actor: ActorId| now?.giver(host.actors[actor].errand?.1.task.object()?.address());
    host.actors.starved().take(MOST_ENABLED).map(|actor| (actor, giver(actor))).collect()
}

pub async fn search(lab: Rc<Lab>, reduction: Reduction) {
    sampling::usual(&lab).await;
    let (mut path, mut outputs) = (Path { nodes: Vec::new(), reduction }, Outputs::default());
    loop {
        let mut trial = Trial::start(&lab, 0, reduction == Reduction::PartialOrder).await;
        let history = path.extend(&mut trial).await;
        let doubt = history.as_ref().err().copied().or(trial.host.doubt());
        doubt.inspect(|&doubt| lab.doubt(doubt));
        match history {
            Err(_) => return,
            Ok(_) if !trial.has_ended() => {}
            Ok(history) if reduction == Reduction::PartialOrder => outputs.realise(&lab, &trial, &history).await,
            Ok(_) => {
                let (outcome, mut found) = (trial.outcome(), lab.found.borrow_mut());
                found.add(outcome.clone());
                found.foresee(outcome.status, &outcome.stdout);
            }
        }
        while path.nodes.pop_if(|node| !node.turn_over(reduction)).is_some() {}
        if path.nodes.is_empty() {
            break;
        }
    }
    sampling::spot_check(&lab, SPOT_CHECKS).await;
    lab.found.borrow_mut().is_exhausted = true;
}

struct Path {
    nodes: Vec<Node>,
    reduction: Reduction,
}

impl Path {
    /// Replays the path, and goes on from its last node until the run ends or everyone is asleep.
    async fn extend(&mut self, trial: &mut Trial<'_>) -> Result<History, Doubt> {
        let (replayed, mut history) = (self.nodes.len().saturating_sub(1), History::default());
        let (mut asleep, mut picked) = (Vec::new(), 0);
        for depth in 0.. {
            if trial.has_ended() {
                break;
            }
            let now = history.instants.last().filter(|now| now.number() == trial.host.instant);
            if depth == self.nodes.len() {
                let at_once = now.map_or(0, |now| now.events.len());
                let is_crowded = trial.host.actors.enabled().nth(MOST_ENABLED).is_some();
                match trial.host.doubt() {
                    Some(doubt @ (Doubt::LongWork | Doubt::Size)) => return Err(doubt),
                    _ if is_crowded || depth > MOST_EVENTS => return Err(Doubt::Size),
                    _ if at_once > MOST_EVENTS_AT_ONCE => return Err(Doubt::LongWork),
                    _ => {}
                }
                let Some(node) = Node::new(&trial.host, now, asleep, self.reduction) else { break };
                self.nodes.push(node);
            }
            let node = &mut self.nodes[depth];
            let (actor, planned) = (node.tried[node.at], node.picks.iter().map(|pick| pick.chosen).collect::<Vec<_>>());
            let about = &trial.host.actors[actor];
            let takes_permit = about.thread.is_none() && about.needs_permit();
            let opening = Opening { actor, key: about.key, instant: trial.host.instant, takes_permit };
            // Steps that nothing could come between are made as one, so that a long lone stretch stays short.
            trial.host.let_run_on(now.is_none_or(|now| now.is_all_behind(actor)));
            trial.run(actor, if self.reduction == Reduction::None { 1 } else { u64::MAX }, &planned).await;

            node.picks = trial.host.picks(picked);
            picked += node.picks.len();
            let races = history.add(opening, trial.host.take_moved(), node.picks.iter().map(|it| it.chosen).collect());
            let is_new = depth >= replayed && self.reduction == Reduction::PartialOrder;
            asleep = if is_new { self.learn(&trial.host, &history, &races) } else { Vec::new() };
        }
        Ok(history)
    }

    /// Plans the runs that the latest step calls for. Gives those that sleep on.
    fn learn(&mut self, host: &Steered, history: &History, races: &[usize]) -> Vec<Sleeper> {
        let now = history.now();
        let (index, nodes) = (now.events.len() - 1, &mut self.nodes[now.first..]);
        let event = &now.events[index];
        for &earlier in races {
            reverse(nodes, now, earlier, index, (event.opening.actor, &event.past));
        }
        if host.instant != event.opening.instant || host.halted().is_some() {
            for (task, giver) in starved(host, Some(now)) {
                start_sooner(nodes, now, index + 1, task, giver);
            }
        }
        let node = &mut nodes[index];
        if host.halted().is_some_and(|halt| halt != Halt::Standstill) {
            node.uses = None;
            node.try_everyone();
        }
        node.uses.iter_mut().for_each(|uses| uses.push(event.uses.clone()));
        let sleeps_on = |(_, next): &&Sleeper| !next.iter().any(|uses| event.uses.meets(uses, Use::affects));
        node.asleep.iter().filter(sleeps_on).cloned().collect()
    }
}

/// Sees to it that some run has the `later` step before the event `earlier`. It came just before the event `end`.
fn reverse(nodes: &mut [Node], now: &Instant, earlier: usize, end: usize, later: (ActorId, &Bits)) {
    // Whoever could open such a run: all that their step must follow came before.
    let can_open = |past: &Bits| past.end() <= earlier;
    let between = (earlier + 1..end).filter(|&event| can_open(&now.events[event].past));
    let (on_the_way, aside): (Vec<usize>, Vec<usize>) = between.partition(|&event| later.1.has(event));
    let actors = |events: Vec<usize>| events.into_iter().map(|event| now.events[event].opening.actor);
    let leads: Vec<ActorId> =
        (later.1.end() <= earlier + 1).then_some(later.0).into_iter().chain(actors(on_the_way)).collect();

    let node = &mut nodes[earlier];
    if leads.iter().copied().chain(actors(aside)).any(|actor| node.covers(actor)) {
        return;
    }
    if let Some(&actor) = leads.iter().find(|actor| node.enabled.contains(actor)) {
        node.tried.push(actor);
    } else if let Some(&(task, giver)) = node.starved.iter().find(|(task, _)| leads.contains(task)) {
        node.try_everyone();
        start_sooner(nodes, now, earlier, task, giver);
    }
}

/// For a task that lacks a permit just before the event `end`: lets it go ahead of each task that holds one there.
fn start_sooner(nodes: &mut [Node], now: &Instant, end: usize, task: ActorId, giver: Option<usize>) {
    let past = giver.map(|giver| now.up_to(giver)).unwrap_or_default();
    for (start, event) in now.events[..end].iter().enumerate() {
        let has_ended = || now.events[..end].iter().any(|it| it.opening.actor == event.opening.actor && it.has_ended);
        if event.opening.takes_permit && !past.has(start) && !has_ended() {
            reverse(nodes, now, start, end, (task, &past));
        }
    }
}
