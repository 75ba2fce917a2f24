//! Runs a program, keeping its choices in a list rather than on the stack, so that it can pause anywhere.

use super::classes::CachedClass;
use super::program::{Cell, Program, Step};
use crate::library::text::chars::code_point_at;
use std::sync::Arc;

const UNSET: usize = usize::MAX;

pub enum Progress {
    Matched,
    Failed,
    Paused,
}

/// Where to go on after a failure, and how many writes to keep.
struct Choice {
    step: usize,
    position: usize,
    /// It is tried again, a character further back, until it has been tried here.
    lowest: usize,
    writes: usize,
}

pub struct Matcher {
    /// Until it pauses.
    pub steps_left: usize,
    program: Arc<Program>,
    only_at_start: bool,
    to_the_end: bool,
    /// Where the current attempt began.
    start: usize,
    step: usize,
    position: usize,
    /// In a `Run`: the characters that it has taken, and where it may give them back to.
    taken: usize,
    lowest: usize,
    cells: Vec<usize>,
    choices: Vec<Choice>,
    /// Each cell that was written, with what it held before.
    writes: Vec<(Cell, usize)>,
}

impl Matcher {
    pub fn new(program: Arc<Program>, start: usize, only_at_start: bool, to_the_end: bool) -> Matcher {
        let (cells, choices, writes) = (vec![UNSET; program.cells], Vec::with_capacity(8), Vec::with_capacity(32));
        Matcher {
            steps_left: 0,
            program,
            only_at_start,
            to_the_end,
            start,
            step: 0,
            position: start,
            taken: 0,
            lowest: 0,
            cells,
            choices,
            writes,
        }
    }

    /// The start and end of each group; -1 for a group that took no part.
    pub fn bounds(&self) -> impl Iterator<Item = i32> {
        self.cells[..2 * self.program.group_names.len()].iter().map(|&position| position as i32)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.choices[..]) + size_of_val(&self.writes[..])
    }

    pub fn run(&mut self, text: &[u16]) -> Progress {
        let program = Arc::clone(&self.program);
        while self.steps_left > 0 {
            self.steps_left -= 1;
            let goes_on = match program.steps.get(self.step) {
                Some(step) => self.perform(step, text).is_some(),
                None if self.to_the_end && self.position != text.len() => false,
                None => return Progress::Matched,
            };
            if !goes_on && !self.backtrack(text) {
                return Progress::Failed;
            }
        }
        Progress::Paused
    }

    fn backtrack(&mut self, text: &[u16]) -> bool {
        let choice = match (self.choices.pop(), code_point_at(text, self.start)) {
            (Some(choice), _) => choice,
            (None, Some(code)) if !self.only_at_start => {
                self.start += width(code);
                self.skip_hopeless_starts(text);
                Choice { step: 0, position: self.start, lowest: self.start, writes: 0 }
            }
            _ => return false,
        };
        self.writes.drain(choice.writes..).rev().for_each(|(cell, old)| self.cells[cell] = old);
        (self.step, self.position) = (choice.step, choice.position);
        self.offer_to_give_back(text, choice.lowest);
        true
    }

    fn skip_hopeless_starts(&mut self, text: &[u16]) {
        let Some(first) = self.program.first_class() else { return };
        while self.steps_left > 0
            && let Some(code) = code_point_at(text, self.start).filter(|&code| !first.contains(code))
        {
            self.steps_left -= 1;
            self.start += width(code);
        }
    }

    fn offer_to_give_back(&mut self, text: &[u16], lowest: usize) {
        let back = match self.position - lowest {
            0 => return,
            1 => 1,
            _ => code_point_at(text, self.position - 2).map_or(1, width),
        };
        self.choices.push(Choice {
            step: self.step,
            position: self.position - back,
            lowest,
            writes: self.writes.len(),
        });
    }

    #[inline(always)]
    fn write(&mut self, cell: Cell, value: usize) {
        self.writes.push((cell, std::mem::replace(&mut self.cells[cell], value)));
    }

    fn fork(&mut self, step: usize) {
        self.choices.push(Choice { step, position: self.position, lowest: self.position, writes: self.writes.len() });
    }

    /// It stays the current step if the matcher must pause.
    fn take_run(&mut self, text: &[u16], class: &CachedClass, least: usize, most: usize) -> Option<()> {
        loop {
            if self.taken == least {
                self.lowest = self.position;
            }
            let next = code_point_at(text, self.position).filter(|&code| self.taken < most && class.contains(code));
            let Some(code) = next else { break };
            self.position += width(code);
            self.taken += 1;
            if self.steps_left == 0 {
                self.step -= 1;
                return Some(());
            }
            self.steps_left -= 1;
        }
        (std::mem::take(&mut self.taken) >= least).then(|| self.offer_to_give_back(text, self.lowest))
    }

    /// None where the step fails.
    fn perform(&mut self, step: &Step, text: &[u16]) -> Option<()> {
        self.step += 1;
        match *step {
            Step::Char(ref class) => {
                self.position += width(code_point_at(text, self.position).filter(|&code| class.contains(code))?)
            }
            Step::Run { ref class, least, most } => self.take_run(text, class, least, most)?,
            Step::Anchor(anchor, is_break) => anchor.holds(text, self.position, is_break).then_some(())?,
            Step::BackReference(group, case) => {
                self.program.group_names.get(group)?;
                let earlier = text.get(self.cells[2 * group]..self.cells[2 * group + 1])?;
                let here = text.get(self.position..self.position + earlier.len())?;
                self.steps_left = self.steps_left.saturating_sub(earlier.len() / 8);
                earlier.iter().zip(here).all(|(&a, &b)| case.variants(a.into()).contains(&b.into())).then_some(())?;
                self.position += earlier.len();
            }
            Step::Fork(other) => self.fork(other),
            Step::Jump(to) => self.step = to,
            Step::SavePosition(cell) => self.write(cell, self.position),
            Step::RestorePosition(cell) => self.position = self.cells[cell],
            Step::RequirePosition(cell) => (self.position == self.cells[cell]).then_some(())?,
            Step::CloseGroup { group, start } => {
                self.write(2 * group, self.cells[start]);
                self.write(2 * group + 1, self.position);
            }
            Step::SaveChoices(cell) => self.write(cell, self.choices.len()),
            Step::Commit(cell) => self.choices.truncate(self.cells[cell]),
            Step::Retreat => self.position = self.position.checked_sub(1)?,
            Step::Fail => return None,
            Step::EnterLoop(turns) => {
                self.write(turns, 0);
                self.write(turns + 1, UNSET);
            }
            Step::Loop { turns, least, most, greedy, exit } => match self.cells[turns] {
                // A turn that matched nothing would be repeated for ever.
                done if done >= most || self.cells[turns + 1] == self.position => self.step = exit,
                done if done < least => {}
                _ if greedy => self.fork(exit),
                _ => {
                    self.fork(self.step);
                    self.step = exit;
                }
            },
            Step::BeginTurn(turns) => {
                self.write(turns, self.cells[turns] + 1);
                self.write(turns + 1, self.position);
            }
        }
        Some(())
    }
}

fn width(code: u32) -> usize {
    if code > 0xFFFF { 2 } else { 1 }
}
