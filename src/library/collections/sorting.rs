//! Stable sorting. Up to 31 elements, a comparator is asked just what the JDK's TimSort would ask it.

use super::arrays::range;
use crate::library::access::{Words, copy, index, words};
use crate::library::known::COMPARE;
use crate::library::text::compare_units;
use crate::vm::{Args, NativeEntry, Outcome, Unpacked, Value, Vm};

pub const NATIVES: &[NativeEntry] = &[("sortPlainValues", sort_plain_values), ("sortByComparator", sort_by_comparator)];

const LONGEST_INSERTION_SORT: usize = 31;

fn sort_plain_values(vm: Vm, args: Args) -> Outcome {
    let part = range(vm, args.get(0), args.get(1), args.get(2))?;
    let mut values: Vec<Value> = part.iter().map(|field| field.get()).collect();
    let Some(&first) = values.first() else { return Ok(Value::TRUE) };
    if matches!(first.unpack(), Unpacked::Null | Unpacked::Other)
        || values.iter().any(|value| value.class() != first.class())
    {
        return Ok(Value::FALSE);
    }
    // Equal primitives and strings cannot be told apart, so their order need not be kept.
    let compare: fn(&Value, &Value) -> std::cmp::Ordering = match first.unpack() {
        Unpacked::String(_) => |a, b| compare_units(a.text().unwrap_or_default(), b.text().unwrap_or_default()).cmp(&0),
        Unpacked::Long(_) => |a, b| a.as_long().cmp(&b.as_long()),
        Unpacked::Float(_) => |a, b| a.as_float().total_cmp(&b.as_float()),
        Unpacked::Double(_) => |a, b| a.as_double().total_cmp(&b.as_double()),
        _ => |a, b| a.as_int().cmp(&b.as_int()),
    };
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

    async fn is_less(&self, a: Value, b: Value) -> Outcome<bool> {
        Ok(self.vm.call(COMPARE, [self.comparator, a, b]).await?.as_int() < 0)
    }

    async fn sort(self) -> Outcome {
        for run in self.elements().chunks(LONGEST_INSERTION_SORT) {
            self.insertion_sort(run).await?;
        }
        let mut width = LONGEST_INSERTION_SORT;
        while width < self.len {
            for pair in self.elements().chunks(2 * width).filter(|pair| pair.len() > width) {
                self.merge(pair, width).await?;
            }
            width *= 2;
        }
        Ok(Value::UNIT)
    }

    /// Gives the length of the ordered run that starts `run`, having reversed it if it was descending.
    async fn leading_run(&self, run: Words) -> Outcome<usize> {
        if run.len() < 2 {
            return Ok(run.len());
        }
        let descends = self.is_less(run[1].get(), run[0].get()).await?;
        let mut end = 2;
        while end < run.len() && self.is_less(run[end].get(), run[end - 1].get()).await? == descends {
            end += 1;
        }
        if descends {
            (0..end / 2).for_each(|at| run[at].set(run[end - 1 - at].replace(run[at].get())));
        }
        Ok(end)
    }

    async fn insertion_sort(&self, run: Words) -> Outcome<()> {
        for end in self.leading_run(run).await?..run.len() {
            let (pivot, mut low, mut high) = (run[end].get(), 0, end);
            while low < high {
                let middle = (low + high) / 2;
                if self.is_less(pivot, run[middle].get()).await? { high = middle } else { low = middle + 1 }
            }
            copy(self.vm, &run[low..end], &run[low + 1..]);
            run[low].set(pivot);
        }
        Ok(())
    }

    async fn merge(&self, pair: Words, middle: usize) -> Outcome<()> {
        if !self.is_less(pair[middle].get(), pair[middle - 1].get()).await? {
            return Ok(());
        }
        let left = &words(self.spare)[..middle];
        copy(self.vm, pair, left);
        let (mut taken, mut right) = (0, middle);
        while taken < middle && right < pair.len() {
            let (a, b, place) = (left[taken].get(), pair[right].get(), taken + right - middle);
            if self.is_less(b, a).await? {
                pair[place].set(b);
                right += 1;
            } else {
                pair[place].set(a);
                taken += 1;
            }
        }
        copy(self.vm, &left[taken..], &pair[taken + right - middle..]);
        Ok(())
    }
}
