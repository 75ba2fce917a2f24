//! A pattern's tree to the steps of a backtracking matcher.

use super::classes::{Anchor, CachedClass, Case};
use super::parser::{Node, Parsed};

/// An index into the matcher's numbered cells. Backtracking undoes what was written to them. Group N starts at the
/// position in cell 2N and ends at that in the next.
pub type Cell = usize;

pub enum Step {
    Char(CachedClass),
    /// A greedy loop over single characters, which needs no cells and only one choice.
    Run {
        class: CachedClass,
        least: usize,
        most: usize,
    },
    Anchor(Anchor, fn(char) -> bool),
    BackReference(usize, Case),
    /// Goes on, and on failure comes back and goes to that step.
    Fork(usize),
    Jump(usize),
    SavePosition(Cell),
    RestorePosition(Cell),
    RequirePosition(Cell),
    /// Sets a group's start to what the cell holds, and its end to the position.
    CloseGroup {
        group: usize,
        start: Cell,
    },
    /// Notes how many choices are open, for `Commit`, which forgets the later ones.
    SaveChoices(Cell),
    Commit(Cell),
    Retreat,
    Fail,
    /// A loop counts its turns in a cell, and keeps where the last one began in the next.
    EnterLoop(Cell),
    Loop {
        turns: Cell,
        least: usize,
        most: usize,
        greedy: bool,
        exit: usize,
    },
    BeginTurn(Cell),
}

pub struct Program {
    pub steps: Vec<Step>,
    pub cells: usize,
    pub group_names: Vec<Option<String>>,
    /// The first step that does more than look at the position.
    opening: usize,
}

impl Program {
    pub fn new(Parsed { root, group_names }: Parsed) -> Program {
        let mut program = Program { steps: Vec::new(), cells: 2 * group_names.len(), group_names, opening: 0 };
        program.add(Node::Group(0, Box::new(root)));
        program.opening =
            program.steps.iter().take_while(|step| matches!(step, Step::SavePosition(_) | Step::Anchor(..))).count();
        program
    }

    /// What every match starts with, where that is plain to see.
    pub fn first_class(&self) -> Option<&CachedClass> {
        match self.steps.get(self.opening)? {
            Step::Char(class) | Step::Run { class, least: 1.., .. } => Some(class),
            _ => None,
        }
    }

    fn new_cell(&mut self) -> Cell {
        self.cells += 1;
        self.cells - 1
    }

    /// Adds a step that writes a new cell.
    fn save(&mut self, step: fn(Cell) -> Step) -> Cell {
        let cell = self.new_cell();
        self.steps.push(step(cell));
        cell
    }

    /// Adds a step that is told where `body`, which follows it, ends.
    fn skipping(&mut self, step: impl FnOnce(usize) -> Step, body: impl FnOnce(&mut Program)) {
        let at = self.steps.len();
        self.steps.push(Step::Fail);
        body(self);
        self.steps[at] = step(self.steps.len());
    }

    fn repeat(&mut self, least: usize, most: usize, greedy: bool, body: impl FnOnce(&mut Program)) {
        let turns = self.save(Step::EnterLoop);
        self.new_cell();
        let head = self.steps.len();
        self.skipping(
            |exit| Step::Loop { turns, least, most, greedy, exit },
            |program| {
                program.steps.push(Step::BeginTurn(turns));
                body(program);
                program.steps.push(Step::Jump(head));
            },
        );
    }

    fn add(&mut self, node: Node) {
        match node {
            Node::Char(class) => self.steps.push(Step::Char(CachedClass::new(class))),
            Node::Anchor(anchor, is_break) => self.steps.push(Step::Anchor(anchor, is_break)),
            Node::BackReference(group, case) => self.steps.push(Step::BackReference(group, case)),
            Node::Sequence(nodes) => nodes.into_iter().for_each(|node| self.add(node)),
            Node::Choice(mut options) => {
                let (last, mut exits) = (options.pop(), Vec::new());
                for option in options {
                    self.skipping(Step::Fork, |program| {
                        program.add(option);
                        exits.push(program.steps.len());
                        program.steps.push(Step::Fail);
                    });
                }
                last.into_iter().for_each(|option| self.add(option));
                let end = self.steps.len();
                exits.into_iter().for_each(|exit| self.steps[exit] = Step::Jump(end));
            }
            Node::Group(group, body) => {
                let start = self.save(Step::SavePosition);
                self.add(*body);
                self.steps.push(Step::CloseGroup { group, start });
            }
            Node::Atomic(body) => {
                let choices = self.save(Step::SaveChoices);
                self.add(*body);
                self.steps.push(Step::Commit(choices));
            }
            Node::Repeat { least, most, greedy, body } => match *body {
                Node::Char(class) if greedy => {
                    self.steps.push(Step::Run { class: CachedClass::new(class), least, most })
                }
                body => self.repeat(least, most, greedy, |program| program.add(body)),
            },
            Node::Look { behind, negated, body } => {
                let (position, choices) = (self.save(Step::SavePosition), self.save(Step::SaveChoices));
                let look = |program: &mut Program| {
                    if behind {
                        program.repeat(0, longest(&body), false, |program| program.steps.push(Step::Retreat));
                    }
                    program.add(*body);
                    let position =
                        if behind { Step::RequirePosition(position) } else { Step::RestorePosition(position) };
                    program
                        .steps
                        .extend([position, Step::Commit(choices)].into_iter().chain(negated.then_some(Step::Fail)));
                };
                if negated { self.skipping(Step::Fork, look) } else { look(self) }
            }
        }
    }
}

/// The most UTF-16 units that the node can match.
fn longest(node: &Node) -> usize {
    match node {
        Node::Char(_) => 2,
        Node::Anchor(..) | Node::Look { .. } => 0,
        Node::BackReference(..) => usize::MAX,
        Node::Sequence(nodes) | Node::Choice(nodes) => nodes.iter().map(longest).fold(0, usize::saturating_add),
        Node::Group(_, body) | Node::Atomic(body) => longest(body),
        Node::Repeat { most, body, .. } => longest(body).saturating_mul(*most),
    }
}
