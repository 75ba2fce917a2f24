//! One plain sentence for each step, with the real names and the cause.

use serde::Serialize;

use super::census::Who;
use super::event::*;
use super::moment::Moment;
use super::slips::Slip;
use super::traffic::Traffic;
use super::world::{Journey, Whereabouts};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(tag = "kind", content = "value", rename_all = "camelCase")]
pub enum Phrase {
    Text(String),
    /// A thread, a call, or something printed.
    Code(String),
    Coroutine(Who),
}

impl std::fmt::Display for Phrase {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Phrase::Text(text) => write!(out, "{text}"),
            Phrase::Code(code) => write!(out, "`{code}`"),
            Phrase::Coroutine(who) if who.named => write!(out, "#{} {}", who.id, who.name),
            Phrase::Coroutine(who) => write!(out, "#{}", who.id),
        }
    }
}

pub(super) type Words = Vec<Phrase>;

/// Fills each `{}` of a template. Backticks mark code in the template only, never in what fills it.
pub(super) fn say<const N: usize>(template: &str, fillings: [Words; N]) -> Words {
    let mut fillings = fillings.into_iter();
    let mut words = Words::new();
    for literal in template.split("{}") {
        for (index, part) in literal.split('`').enumerate().filter(|(_, part)| !part.is_empty()) {
            words.extend(if index % 2 == 0 { text(part) } else { code(part) });
        }
        words.extend(fillings.next().unwrap_or_default());
    }
    words
}

pub(super) fn text(text: impl ToString) -> Words {
    vec![Phrase::Text(text.to_string())]
}

pub(super) fn code(code: impl ToString) -> Words {
    vec![Phrase::Code(code.to_string())]
}

pub(super) fn duration(nanos: Nanos) -> Words {
    let millis = nanos.saturating_add(500_000) / 1_000_000;
    text(match millis {
        0 => "less than 1 ms".to_owned(),
        1..10_000 => format!("{millis} ms"),
        10_000..600_000 => format!("{} s", (millis + 500) / 1000),
        _ => format!("{} min", (millis + 30_000) / 60_000),
    })
}

impl Moment<'_> {
    pub fn caption(&self) -> Words {
        let Some(step) = self.step() else { return say("The program is about to start on {}.", [self.thread(0)]) };
        let event = self.event(step.event);
        match event.what {
            What::Created { coroutine, .. } => say(
                "{} creates {}, which will not run until something starts, joins or awaits it.",
                [self.actor(event.thread, coroutine), self.name(coroutine)],
            ),
            What::Intercepted { coroutine, dispatcher } => say(
                "{} goes to {}, which decides where and when it runs.",
                [self.lead_in(coroutine, event), self.dispatcher(dispatcher)],
            ),
            What::Queued { coroutine, queue: Queue::Unconfined, .. } => say(
                "{} waits in {}’s unconfined queue, because that thread is already inside an unconfined block.",
                [self.lead_in(coroutine, event), self.thread(event.thread)],
            ),
            What::Queued { coroutine, .. } if self.filed(&self.world.journey(coroutine)).is_some() => say(
                "{} waits in {}’s local queue, from which an idle worker may steal it.",
                [self.lead_in(coroutine, event), self.thread(event.thread)],
            ),
            What::Queued { coroutine, dispatcher, .. } => say(
                "{} waits in {}’s queue{}.",
                [self.lead_in(coroutine, event), self.dispatcher(dispatcher), self.why_queued(coroutine, dispatcher)],
            ),
            What::Running { coroutine } => self.runs(coroutine, event),
            What::Suspended { coroutine, wait } => self.suspends(coroutine, wait, event),
            What::Blocked { call, until } => self.blocks(call, until, event),
            What::Cancelling { coroutine, by, cause } => self.cancelling(coroutine, by, cause, event),
            What::Completed { coroutine, ending } => self.completes(coroutine, ending, event),
            What::Output { stream, text, coroutine } => self.prints(stream, text, coroutine, event),
            What::Traffic(Traffic::Changed { conduit, .. }) => self.conduit_caption(conduit, step.event),
            What::Traffic(Traffic::Emitted { operator, value, coroutine }) => {
                self.emission_caption(operator, value, coroutine, event.thread)
            }
            What::Accessed { .. } => self.access_caption(step.event, step.subject),
            What::Locked { name } => say("{} takes {}.", [self.doer(step.subject, event.thread), self.lock(name)]),
            What::Slip(Slip::Stalled { .. }) => say("Deadlock: {}", [self.deadlock_story()]),
            What::Slip(slip) => self.slip_caption(slip, step.event, step.subject),
            What::Unparked => self.unblocks(event),
            // These make no step.
            What::ThreadStarted { .. }
            | What::ThreadEnded
            | What::Idle { .. }
            | What::DispatcherUsed { .. }
            | What::Gate { .. }
            | What::Filed { .. }
            | What::Woken { .. }
            | What::Traffic(Traffic::Opened { .. } | Traffic::Applied { .. }) => Words::new(),
        }
    }

    pub fn name(&self, coroutine: CoroutineId) -> Words {
        vec![Phrase::Coroutine(self.who(coroutine))]
    }

    pub fn thread(&self, thread: ThreadId) -> Words {
        code(self.thread_name(thread))
    }

    /// The coroutine that did something, or else the thread that did it outside any.
    pub fn doer(&self, coroutine: Option<CoroutineId>, thread: ThreadId) -> Words {
        coroutine.map_or_else(|| self.thread(thread), |coroutine| self.name(coroutine))
    }

    fn dispatcher(&self, dispatcher: DispatcherId) -> Words {
        use DispatcherKind::*;
        let name = self.dispatcher_name(dispatcher);
        match self.playback.census.dispatcher(dispatcher).kind {
            Some(Limited | Executor | Custom | Interceptor) => code(name),
            _ => text(name),
        }
    }

    /// The innermost coroutine on a thread, other than `except`.
    pub fn beneath(&self, thread: ThreadId, except: CoroutineId) -> Option<CoroutineId> {
        self.world.threads[thread as usize].stack.iter().copied().rfind(|&held| held != except)
    }

    /// Whose code acts on `coroutine`: another coroutine's, or else just the thread's.
    fn actor(&self, thread: ThreadId, coroutine: CoroutineId) -> Words {
        self.doer(self.beneath(thread, coroutine), thread)
    }

    /// Why a coroutine sets off, ending where a verb about it can follow.
    fn lead_in(&self, coroutine: CoroutineId, event: Event) -> Words {
        let journey = self.world.journey(coroutine);
        let me = self.name(coroutine);
        match self.what(journey.origin) {
            Some(What::Created { start: Start::Lazy, .. }) => {
                say("{} starts {}, which", [self.actor(event.thread, coroutine), me])
            }
            Some(What::Created { builder, .. }) => match self.excerpt(builder).as_str() {
                "launch" => say("{} launches {}, which", [self.actor(event.thread, coroutine), me]),
                "main" | "script" => say("The snippet starts as coroutine {}, which", [me]),
                "async" => say("{} calls `async` for {}, which", [self.actor(event.thread, coroutine), me]),
                builder => say("{} creates {}, which", [code(builder), me]),
            },
            Some(What::Suspended { wait, .. }) => self.woken(coroutine, &journey, wait),
            Some(What::Running { .. }) => match journey.former_dispatcher {
                Some(former) if journey.dispatcher != Some(former) => {
                    say("{} switches away from {} and", [me, self.dispatcher(former)])
                }
                Some(_) => say("{} yields and", [me]),
                None => say("{} leaves {} and", [me, self.thread(event.thread)]),
            },
            _ => me,
        }
    }

    fn woken(&self, coroutine: CoroutineId, journey: &Journey, wait: Wait) -> Words {
        let me = self.name(coroutine);
        let (by, cancelled, thread) = match journey.woken.map(|woken| self.event(woken)) {
            Some(Event { what: What::Woken { by, cancelled, .. }, thread, .. }) => (by, cancelled, thread),
            _ => return say("{} is resumed and", [me]),
        };
        let waker = self.doer(by.filter(|&by| by != coroutine), thread);
        match wait {
            _ if cancelled && self.has_timed_out(coroutine) => say("The timeout cancels the wait of {}, which", [me]),
            _ if cancelled => say("Cancellation wakes {}, which", [me]),
            Wait::Timer { .. } => say("The timer fires for {}, which", [me]),
            Wait::Job { coroutine: Some(job) } => say("The end of {} wakes {}, which", [self.name(job), me]),
            Wait::Job { coroutine: None } => say("{} completes the job and so wakes {}, which", [waker, me]),
            Wait::Children => say("The end of its last child wakes {}, which", [me]),
            Wait::Send | Wait::Receive => say("Through the channel, {} wakes {}, which", [waker, me]),
            Wait::Mutex => say("{} hands the mutex to {}, which", [waker, me]),
            Wait::Semaphore => say("{} hands a permit to {}, which", [waker, me]),
            Wait::Flow => say("Through the flow, {} wakes {}, which", [waker, me]),
            Wait::Select => say("A `select` clause is ready for {}, which", [me]),
            Wait::Cancellation | Wait::Callback => say("{} resumes {}, which", [waker, me]),
        }
    }

    fn has_timed_out(&self, coroutine: CoroutineId) -> bool {
        let is_alive = self.world.journey(coroutine).cancelling.is_none();
        is_alive && self.playback.is_in_expired_scope(coroutine, self.number)
    }

    /// A coroutine that is cancelled before it starts runs no code, unless its start is atomic.
    fn is_stillborn(&self, coroutine: CoroutineId, journey: &Journey) -> bool {
        let birth = self.playback.census.birth(coroutine, &self.playback.trace).map(|birth| birth.what);
        let is_cancellable = matches!(birth, Some(What::Created { start: Start::Default | Start::Lazy, .. }));
        is_cancellable && journey.runs == 1 && journey.cancelling.is_some()
    }

    fn why_queued(&self, coroutine: CoroutineId, dispatcher: DispatcherId) -> Words {
        let census = &self.playback.census;
        let facts = census.dispatcher(dispatcher);
        let mut workers = census.threads.iter().zip(0..).filter(|(thread, _)| thread.owner == Some(dispatcher));
        let only_worker = match (facts.kind, workers.next(), workers.next()) {
            (Some(DispatcherKind::Executor), Some((_, thread)), None) => Some(thread),
            _ => None,
        };
        if let Some(thread) = facts.thread.or(only_worker) {
            match (self.park(thread), self.world.top(thread)) {
                (Some(What::Blocked { call, .. }), _) => {
                    return say(", because {} is blocked in {}", [self.thread(thread), code(self.excerpt(call))]);
                }
                _ if self.world.waits_in_run_blocking(thread) && facts.kind != Some(DispatcherKind::EventLoop) => {
                    return say(", because {} is held by `runBlocking`", [self.thread(thread)]);
                }
                (None, Some(busy)) if !self.world.waits_in_run_blocking(thread) => {
                    return say(", because {} is still running {}", [self.thread(thread), self.name(busy)]);
                }
                _ => {}
            }
        }
        let mut ahead = (self.world.coroutines.iter().zip(0..)).filter(|&(journey, id)| {
            id != coroutine
                && matches!(journey.at, Whereabouts::Queue(other) if other == dispatcher || census.row(other) == census.row(dispatcher))
        });
        // Default's workers take the newest task first.
        let among = text(if facts.kind == Some(DispatcherKind::Default) { "with" } else { "behind" });
        match (ahead.next(), ahead.count(), facts.thread.or(only_worker)) {
            (Some((_, other)), 0, _) => say(" {} {}", [among, self.name(other)]),
            (Some(_), more, _) => say(" {} {} others", [among, text(more + 1)]),
            (None, _, Some(thread)) => say(" for {} to take it", [self.thread(thread)]),
            (None, _, None) => text(" for a thread"),
        }
    }

    fn runs(&self, coroutine: CoroutineId, event: Event) -> Words {
        let journey = self.world.journey(coroutine);
        let (me, thread) = (self.name(coroutine), self.thread(event.thread));
        let verb = text(if journey.runs == 1 { "starts" } else { "resumes" });
        let on_top = (self.beneath(event.thread, coroutine))
            .map_or_else(Words::new, |beneath| say(" on top of {}", [self.name(beneath)]));
        let cause = match (self.what(journey.origin), self.what(journey.gate)) {
            (_, Some(What::Intercepted { dispatcher, .. })) => {
                return say(
                    "{} passes {} on, and it {} on {}{}.",
                    [self.dispatcher(dispatcher), me, verb, thread, on_top],
                );
            }
            (Some(What::Queued { queue: Queue::Unconfined, .. }), None) => {
                return say("{} takes {} from its unconfined queue and {} it.", [thread, me, verb]);
            }
            (Some(What::Queued { dispatcher, .. }), None) => {
                let purpose = if journey.cancelling.is_some() { ", already cancelled" } else { "" };
                let taking = match self.filed(&journey) {
                    Some(worker) if worker == event.thread => say("takes {} from its own local queue", [me]),
                    Some(worker) => say("steals {} from {}’s local queue", [me, self.thread(worker)]),
                    None => say("takes {} from {}’s queue", [me, self.dispatcher(dispatcher)]),
                };
                if self.is_stillborn(coroutine, &journey) {
                    return say("{} {}, but it is cancelled already, so its body never runs.", [thread, taking]);
                }
                return say("{} {} and {} it{}.", [thread, taking, verb, text(purpose)]);
            }
            (_, Some(What::Gate { dispatcher, needed: true, .. })) => {
                say("{} runs it without queueing it", [self.dispatcher(dispatcher)])
            }
            (_, Some(What::Gate { dispatcher, .. })) => match self.playback.census.dispatcher(dispatcher).kind {
                Some(DispatcherKind::Unconfined) => text("Unconfined stays on whichever thread calls it"),
                Some(DispatcherKind::MainImmediate) => text("Main.immediate is on the main thread already"),
                _ => say("{} needs no dispatch", [self.dispatcher(dispatcher)]),
            },
            (Some(What::Created { start: Start::Undispatched, .. }), _) => say("its start is `UNDISPATCHED`", []),
            _ if journey.returns_early(&self.playback.trace) => {
                return say("{} goes on at once on {}: the call ended before it had to suspend.", [me, thread]);
            }
            _ if journey.dispatcher.is_none() => text("it has no dispatcher"),
            (Some(What::Suspended { wait: Wait::Timer { .. }, .. }), _) => {
                return say("The timer fires on {} itself, so {} resumes there with no dispatch.", [thread, me]);
            }
            _ => text("it needs no dispatch"),
        };
        say("{} runs at once on {}{}, because {}.", [self.lead_in(coroutine, event), thread, on_top, cause])
    }

    /// What becomes of the thread that a coroutine has just left.
    fn frees(&self, thread: ThreadId) -> Words {
        match self.world.top(thread) {
            Some(_) if self.world.waits_in_run_blocking(thread) => {
                say("gives {} back to `runBlocking`", [self.thread(thread)])
            }
            Some(beneath) => say("gives {} back to {}", [self.thread(thread), self.name(beneath)]),
            None => say("leaves {} free", [self.thread(thread)]),
        }
    }

    fn suspends(&self, coroutine: CoroutineId, wait: Wait, event: Event) -> Words {
        let reason = match wait {
            Wait::Timer { millis, .. } => say("in {}", [code(format!("delay({millis})"))]),
            Wait::Job { coroutine: Some(job) } => say("until {} is done", [self.name(job)]),
            Wait::Job { coroutine: None } => text("until a job is done"),
            Wait::Children => {
                let words = [self.name(coroutine), self.frees(event.thread)];
                return say("{} reaches the end of a block, waits for the children started in it, and {}.", words);
            }
            Wait::Send => say("in `send` until the channel can take its element", []),
            Wait::Receive => text("until the channel has an element"),
            Wait::Select => say("in `select` until a clause is ready", []),
            Wait::Mutex => text("until the mutex is unlocked"),
            Wait::Semaphore => text("until a permit is released"),
            Wait::Flow => text("until the other side of the flow is ready"),
            Wait::Cancellation => text("until it is cancelled"),
            Wait::Callback => text("until something resumes its continuation"),
        };
        say("{} suspends {}, and {}.", [self.name(coroutine), reason, self.frees(event.thread)])
    }

    fn blocks(&self, call: TextId, until: Option<Nanos>, event: Event) -> Words {
        let (thread, call) = (self.thread(event.thread), code(self.excerpt(call)));
        let length =
            until.map_or_else(Words::new, |until| say(" for {}", [duration(until.saturating_sub(event.time))]));
        match self.world.top(event.thread) {
            Some(holder) => {
                say("{} blocks {} in {}{}: the thread can run nothing else.", [self.name(holder), thread, call, length])
            }
            None => say("{} is blocked in {}{}.", [thread, call, length]),
        }
    }

    fn unblocks(&self, event: Event) -> Words {
        // The step may have taken in a later `Idle`, so the world's latest park is not always the one that ended.
        let earlier = &self.playback.trace.events[..self.step().map_or(0, |step| step.event as usize)];
        let blocked = earlier.iter().rev().find_map(|earlier| match earlier.what {
            What::Blocked { call, .. } if earlier.thread == event.thread => Some((call, earlier.time)),
            _ => None,
        });
        let (call, since) = blocked.unwrap_or_default();
        let goes_on =
            self.world.top(event.thread).map_or_else(Words::new, |held| say(", and {} goes on", [self.name(held)]));
        let length = duration(event.time.saturating_sub(since));
        say("{} comes out of {} after {}{}.", [self.thread(event.thread), code(self.excerpt(call)), length, goes_on])
    }

    /// An exception's class without its package, and its message.
    pub fn exception(&self, exception: TextId) -> Words {
        let whole = self.playback.trace.text(exception).lines().next().unwrap_or("");
        let class_end = whole.find(':').unwrap_or(whole.len());
        code(super::census::shorten(&whole[whole[..class_end].rfind('.').map_or(0, |dot| dot + 1)..], 60))
    }

    fn exception_class(&self, exception: TextId) -> &str {
        self.playback.trace.text(exception).split(':').next().unwrap_or("")
    }

    /// The exception that is cancelling a coroutine, unless that is a plain cancellation.
    fn failure(&self, coroutine: CoroutineId) -> Option<Words> {
        let What::Cancelling { cause, .. } = self.what(self.world.journey(coroutine).cancelling)? else { return None };
        (!self.exception_class(cause).ends_with("CancellationException")).then(|| self.exception(cause))
    }

    fn cancelling(&self, coroutine: CoroutineId, by: Option<CoroutineId>, cause: TextId, event: Event) -> Words {
        let me = self.name(coroutine);
        let cancelling_parent =
            self.parent(coroutine).filter(|&parent| self.world.journey(parent).cancelling.is_some());
        let culprit = by.and_then(|by| Some((by, self.failure(by)?)));
        match (culprit, cancelling_parent) {
            (Some((by, failure)), _) if by == coroutine => say("{} throws {}, which cancels its job.", [me, failure]),
            (_, Some(parent)) => say("{} is cancelled along with its parent, {}.", [me, self.name(parent)]),
            (Some((by, failure)), _) => {
                say("{} is cancelled, because {} failed with {}.", [me, self.name(by), failure])
            }
            _ if by == Some(coroutine) => say("{} is cancelled from within, by {}.", [me, self.exception(cause)]),
            _ if by.is_none() && !self.exception_class(cause).ends_with("JobCancellationException") => {
                say("{} is cancelled by {}.", [me, self.exception(cause)])
            }
            _ => {
                let effect = match self.world.journey(coroutine) {
                    Journey { runs: 0, .. } => " before it has started",
                    Journey { at: Whereabouts::Thread(_), .. } => ", which runs on until it next checks",
                    _ => "",
                };
                if by.is_none() && self.playback.census.threads[event.thread as usize].is_outside {
                    return say("You cancel {}{}.", [me, text(effect)]);
                }
                let canceller = self.doer(by, event.thread);
                say("{} cancels {}{}.", [canceller, me, text(effect)])
            }
        }
    }

    fn completes(&self, coroutine: CoroutineId, ending: Ending, event: Event) -> Words {
        let journey = self.world.journey(coroutine);
        let outcome = match ending {
            Ending::Normal => text("completes"),
            Ending::Cancelled => text("ends as cancelled"),
            Ending::Failed { exception } => say("fails with {}", [self.exception(exception)]),
        };
        let sequel = match self.what(journey.origin) {
            Some(What::Running { .. }) => say(" and {}", [self.frees(event.thread)]),
            Some(What::Suspended { wait: Wait::Children, .. }) => text(", now that its last child is done"),
            _ if journey.runs == 0 => text(", without ever having run"),
            _ => Words::new(),
        };
        say("{} {}{}.", [self.name(coroutine), outcome, sequel])
    }

    fn prints(&self, stream: Stream, printed: TextId, coroutine: Option<CoroutineId>, event: Event) -> Words {
        let excerpt = self.excerpt(printed);
        let printed = if excerpt.is_empty() {
            text(if self.playback.trace.text(printed) == "\n" { "a line break" } else { "white space" })
        } else {
            code(excerpt)
        };
        let to = text(if stream == Stream::Stderr { " to the error stream" } else { "" });
        match coroutine {
            Some(printer) => say("{} prints {}{} on {}.", [self.name(printer), printed, to, self.thread(event.thread)]),
            None => say("{} prints {}{}, outside any coroutine.", [self.thread(event.thread), printed, to]),
        }
    }
}
