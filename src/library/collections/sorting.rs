//! Stable sorting. A comparator is asked just what the JDK's TimSort would ask it, and fails it as that would.

use super::arrays::range;
use crate::library::access::{Words, copy, index, words};
use crate::library::known::COMPARE;
use crate::library::text::compare_units;
use crate::vm::{Args, NativeEntry, Outcome, Unpacked, Value, Vm};

pub const NATIVES: &[NativeEntry] = &[("sortPlainValues", sort_plain_values), ("sortByComparator", sort_by_comparator)];

const LONGEST_INSERTION_SORT: usize = 31;
/// More text than this is left to the sort that can pause.
const MOST_PLAIN_UNITS: u64 = 50_000_000;
/// A merge gallops for as long as one of its runs wins this many elements at a time.
const GALLOP: usize = 7;

/// `compareTo` among the values of this one's class, if it is a primitive or a string.
pub fn plain_order(sample: Value) -> Option<fn(&Value, &Value) -> std::cmp::Ordering> {
    Some(match sample.unpack() {
        Unpacked::Null | Unpacked::Other => return None,
        Unpacked::String(_) => |a, b| compare_units(a.text().unwrap_or_default(), b.text().unwrap_or_default()).cmp(&0),
        Unpacked::Long(_) => |a, b| a.as_long().cmp(&b.as_long()),
        Unpacked::Float(_) => |a, b| a.as_float().total_cmp(&b.as_float()),
        Unpacked::Double(_) => |a, b| a.as_double().total_cmp(&b.as_double()),
        _ => |a, b| a.as_int().cmp(&b.as_int()),
    })
}

fn sort_plain_values(vm: Vm, args: Args) -> Outcome {
    let part = range(vm, args.get(0), args.get(1), args.get(2))?;
    vm.reserve(part.len(), size_of::<Value>())?;
    let mut values: Vec<Value> = part.iter().map(|field| field.get()).collect();
    let Some(&first) = values.first() else { return Ok(Value::TRUE) };
    let Some(compare) = plain_order(first).filter(|_| values.iter().all(|value| value.class() == first.class())) else {
        return Ok(Value::FALSE);
    };
    if values.iter().filter_map(|value| value.text()).map(|text| text.len() as u64).sum::<u64>() > MOST_PLAIN_UNITS {
        return Ok(Value::FALSE);
    }
    // Equal primitives and strings cannot be told apart, so their order need not be kept.
    values.sort_unstable_by(compare);
    vm.burn(values.len() * 4);
    part.iter().zip(values).for_each(|(field, value)| field.set(value));
    Ok(Value::TRUE)
}

fn sort_by_comparator(vm: Vm, args: Args) -> Outcome {
    let [array, from, to, comparator] = args.take();
    let len = range(vm, array, from, to)?.len();
    vm.reserve(len, size_of::<Value>())?;
    let sorter = Sorter { vm, comparator, array, from: index(from), len, spare: vm.array(len).into() };
    vm.frame(sorter.sort()).tail()
}

/// Holds the arrays themselves, which keeps them alive while the comparator runs.
#[derive(Clone, Copy)]
struct Sorter {
    vm: Vm,
    comparator: Value,
    array: Value,
    from: usize,
    len: usize,
    spare: Value,
}

impl Sorter {
    fn elements(&self) -> Words {
        &words(self.array)[self.from..][..self.len]
    }

    async fn compare(&self, a: Value, b: Value) -> Outcome<i32> {
        Ok(self.vm.call(COMPARE, [self.comparator, a, b]).await?.as_int())
    }

    async fn sort(self) -> Outcome {
        let halvings = (0..).find(|&shift| self.len >> shift <= LONGEST_INSERTION_SORT).unwrap_or(0);
        let shortest_run = self.len.div_ceil(1 << halvings);
        // The lengths of the sorted runs that lie before `end`.
        let (mut runs, mut end, mut patience) = (Vec::new(), 0, GALLOP);
        while end < self.len {
            let rest = &self.elements()[end..];
            let ordered = self.leading_run(rest).await?;
            let run = &rest[..shortest_run.clamp(ordered, rest.len())];
            self.insertion_sort(run, ordered).await?;
            runs.push(run.len());
            end += run.len();
            let mut is_forced = false;
            while let Some(at) = next_merge(&runs, is_forced).or_else(|| {
                is_forced = end == self.len;
                next_merge(&runs, is_forced)
            }) {
                let start = runs[..at].iter().sum();
                let middle = runs.remove(at);
                runs[at] += middle;
                self.merge(&self.elements()[start..][..runs[at]], middle, &mut patience).await?;
            }
        }
        Ok(Value::UNIT)
    }

    /// Gives the length of the ordered run that starts `run`, having reversed it if it was descending.
    async fn leading_run(&self, run: Words) -> Outcome<usize> {
        if run.len() < 2 {
            return Ok(run.len());
        }
        let descends = self.compare(run[1].get(), run[0].get()).await? < 0;
        let mut end = 2;
        while end < run.len() && (self.compare(run[end].get(), run[end - 1].get()).await? < 0) == descends {
            end += 1;
        }
        if descends {
            (0..end / 2).for_each(|at| run[at].set(run[end - 1 - at].replace(run[at].get())));
        }
        Ok(end)
    }

    async fn insertion_sort(&self, run: Words, ordered: usize) -> Outcome<()> {
        for end in ordered..run.len() {
            let (pivot, mut low, mut high) = (run[end].get(), 0, end);
            while low < high {
                let middle = (low + high) / 2;
                if self.compare(pivot, run[middle].get()).await? < 0 { high = middle } else { low = middle + 1 }
            }
            copy(self.vm, &run[low..end], &run[low + 1..]);
            run[low].set(pivot);
        }
        Ok(())
    }

    /// Where the key belongs in a run: after its equals if it comes from the right, and else before them.
    /// The search spreads from one end in doubling steps.
    async fn gallop(&self, key: Value, is_from_right: bool, run: Words, forward: bool) -> Outcome<usize> {
        let (mut low, mut high, mut reach, mut spreads) = (0, run.len(), 0, true);
        while low < high {
            spreads &= reach < run.len();
            let probe = if !spreads {
                (low + high) / 2
            } else if forward {
                reach
            } else {
                run.len() - 1 - reach
            };
            let goes_after = self.compare(key, run[probe].get()).await? >= i32::from(!is_from_right);
            if goes_after {
                low = probe + 1
            } else {
                high = probe
            }
            (spreads, reach) = (spreads && goes_after == forward, 2 * reach + 1);
        }
        Ok(low)
    }

    /// `patience` is how many wins in a row start a gallop.
    async fn merge(&self, pair: Words, middle: usize, patience: &mut usize) -> Outcome<()> {
        let (left, right) = pair.split_at(middle);
        let start = self.gallop(right[0].get(), true, left, true).await?;
        if start == middle {
            return Ok(());
        }
        let end = middle + self.gallop(left[middle - 1].get(), false, right, false).await?;
        if end == middle {
            return Ok(());
        }
        let mut merge = Merge::new(self.vm, &pair[start..end], middle - start, words(self.spare));
        let forward = merge.forward;
        merge.take(usize::from(forward), 1);
        let (mut wins, mut gallops) = ([0, 0], false);
        'merging: while !merge.is_settled() {
            if !gallops {
                let is_less = self.compare(merge.next(RIGHT), merge.next(LEFT)).await? < 0;
                let side = usize::from(is_less == forward);
                merge.take_one(side);
                (wins[side], wins[1 - side]) = (wins[side] + 1, 0);
                gallops = wins[side] >= *patience;
                continue;
            }
            for side in [LEFT, RIGHT] {
                let run = merge.runs[side];
                let place = self.gallop(merge.next(1 - side), side == LEFT, run, forward).await?;
                wins[side] = if forward { place } else { run.len() - place };
                for (side, count) in [(side, wins[side]), (1 - side, 1)] {
                    merge.take(side, count);
                    if merge.is_settled() {
                        break 'merging;
                    }
                }
            }
            *patience = patience.saturating_sub(1);
            if wins[LEFT].max(wins[RIGHT]) < GALLOP {
                (wins, gallops, *patience) = ([0, 0], false, *patience + 2);
            }
        }
        *patience = (*patience).max(1);
        merge.finish()
    }
}

/// Which run to merge with the one after it, so that the lengths keep falling as Fibonacci numbers do.
fn next_merge(runs: &[usize], is_forced: bool) -> Option<usize> {
    let at = runs.len().checked_sub(2)?;
    let is_short = |at: Option<usize>| at.is_some_and(|at| runs[at] <= runs[at + 1] + runs[at + 2]);
    if is_forced || is_short(at.checked_sub(1)) || is_short(at.checked_sub(2)) {
        Some(at - usize::from(at > 0 && runs[at - 1] < runs[at + 1]))
    } else {
        (runs[at] <= runs[at + 1]).then_some(at)
    }
}

const LEFT: usize = 0;
const RIGHT: usize = 1;

/// What is left of two runs, and of the place for them. The shorter is set aside, and the place fills from its end.
struct Merge {
    vm: Vm,
    runs: [Words; 2],
    place: Words,
    forward: bool,
}

impl Merge {
    fn new(vm: Vm, place: Words, middle: usize, spare: Words) -> Merge {
        let mut runs: [Words; 2] = place.split_at(middle).into();
        let forward = middle <= runs[RIGHT].len();
        let shorter = &mut runs[usize::from(!forward)];
        copy(vm, shorter, spare);
        *shorter = &spare[..shorter.len()];
        Merge { vm, runs, place, forward }
    }

    fn next(&self, side: usize) -> Value {
        let run = self.runs[side];
        run[if self.forward { 0 } else { run.len() - 1 }].get()
    }

    #[inline(always)]
    fn take_one(&mut self, side: usize) {
        let (run, place) = (self.runs[side], self.place);
        let (target, value) = (&place[if self.forward { 0 } else { place.len() - 1 }], self.next(side));
        target.set(value);
        let skipped = usize::from(self.forward);
        (self.runs[side], self.place) = (&run[skipped..][..run.len() - 1], &place[skipped..][..place.len() - 1]);
    }

    fn take(&mut self, side: usize, count: usize) {
        let forward = self.forward;
        let cut = |all: &mut Words| {
            let (front, back) = all.split_at(if forward { count } else { all.len() - count });
            *all = if forward { back } else { front };
            if forward { front } else { back }
        };
        copy(self.vm, cut(&mut self.runs[side]), cut(&mut self.place));
    }

    /// The last of the run that is set aside is known to go last.
    fn is_settled(&self) -> bool {
        self.runs[usize::from(self.forward)].is_empty() || self.runs[usize::from(!self.forward)].len() <= 1
    }

    fn finish(mut self) -> Outcome<()> {
        let aside = usize::from(!self.forward);
        if self.runs[aside].is_empty() {
            return Err(self.vm.illegal_argument("Comparison method violates its general contract!"));
        }
        [1 - aside, aside].into_iter().for_each(|side| self.take(side, self.runs[side].len()));
        Ok(())
    }
}
