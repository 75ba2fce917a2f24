//! The buckets of `HashMap`, which grow and chain as the JDK's do, so that iteration has the same order.

use super::tree_bins::{Bin, is_tree};
use crate::library::access::{Words, fields, increment, index, int, replace_array, words};
use crate::library::objects::plain_hash;
use crate::vm::{Args, Field, NativeEntry, Outcome, Value, Vm};

pub const NATIVES: &[NativeEntry] = &[
    ("HashMap.candidate", |vm, args| {
        Ok(Table::of(vm, args)?.candidate(args.get(1), Node::of(args.get(2))).map(|node| node.itself).into())
    }),
    ("HashMap.findPlain", find_plain),
    ("HashMap.link", |vm, args| {
        vm.watch_growth(args.get(0));
        Table::of(vm, args)?.link(Node::expect(vm, args.get(1))?, args.get(2).as_bool(), args.get(0))
    }),
    ("HashMap.unlink", |vm, args| {
        Table::of(vm, args)?.unlink(Node::expect(vm, args.get(1))?, args.get(2).as_bool());
        Ok(Value::UNIT)
    }),
    ("HashMap.reserve", |vm, args| Table::of(vm, args)?.reserve(index(args.get(1)))),
    ("HashMap.following", |vm, args| Ok(Table::of(vm, args)?.following(Node::of(args.get(1))))),
];

/// A bucket this long becomes a tree, unless the table is still small and doubles instead.
const LONG_BUCKET: usize = 8;
const SMALL_TABLE: usize = 64;
const LARGEST_TABLE: usize = 1 << 30;

#[derive(Clone, Copy)]
struct Node {
    itself: Value,
    /// Key, value, hash and next.
    fields: &'static [Field<Value>; 4],
}

impl Node {
    #[inline(always)]
    fn of(value: Value) -> Option<Node> {
        Some(Node { itself: value, fields: words(value).first_chunk()? })
    }

    fn expect(vm: Vm, value: Value) -> Outcome<Node> {
        Ok(Node { itself: value, fields: fields(vm, value)? })
    }

    #[inline(always)]
    fn key(self) -> Value {
        self.fields[0].get()
    }

    #[inline(always)]
    fn hash(self) -> Value {
        self.fields[2].get()
    }

    #[inline(always)]
    fn next(self) -> &'static Field<Value> {
        &self.fields[3]
    }
}

#[inline(always)]
fn bucket_index(hash: Value, buckets: Words) -> usize {
    let hash = index(hash);
    (hash ^ hash >> 16) & buckets.len().wrapping_sub(1)
}

#[derive(Clone, Copy)]
struct Table {
    vm: Vm,
    buckets: &'static Field<Value>,
    count: &'static Field<Value>,
    mod_count: &'static Field<Value>,
    threshold: &'static Field<Value>,
    load: &'static Field<Value>,
}

impl Table {
    #[inline(always)]
    fn of(vm: Vm, args: Args) -> Outcome<Table> {
        let [buckets, count, mod_count, threshold, load] = fields(vm, args.get(0))?;
        Ok(Table { vm, buckets, count, mod_count, threshold, load })
    }

    #[inline(always)]
    fn buckets(self) -> Words {
        words(self.buckets.get())
    }

    #[inline(always)]
    fn bucket(self, hash: Value) -> Option<&'static Field<Value>> {
        let buckets = self.buckets();
        buckets.get(bucket_index(hash, buckets))
    }

    /// Racing threads can tie a chain into a ring, so a walk gives up once it is much longer than the map.
    #[inline(always)]
    fn chain(self, first: Value) -> impl Iterator<Item = Node> {
        let nodes = std::iter::successors(Node::of(first), |node| Node::of(node.next().get()));
        nodes.take(self.count.get().as_int().max(0) as usize + 1024).inspect(move |_| self.vm.burn(1))
    }

    /// The next node with this hash after that one, or the first.
    #[inline(always)]
    fn candidate(self, hash: Value, after: Option<Node>) -> Option<Node> {
        let first = Node::of(after.map(Node::next).or_else(|| self.bucket(hash))?.get())?;
        // Most searches end there.
        if first.hash() == hash { Some(first) } else { self.chain(first.itself).find(|node| node.hash() == hash) }
    }

    #[cold]
    fn reorder(self, bucket: &Field<Value>, change: &dyn Fn(&mut Bin)) {
        let mut bin = Bin(self.chain(bucket.get()).map(|node| node.itself).collect());
        change(&mut bin);
        bin.store(bucket);
    }

    #[cold]
    fn relieve(self, bucket: &Field<Value>, map: Value) -> Outcome<()> {
        if self.buckets().len() < SMALL_TABLE {
            return self.grow();
        }
        let ancestors = map.class().map_or(&[][..], |class| &self.vm.class(class).supertypes);
        if !ancestors.iter().any(|&class| self.vm.class(class).jvm_name == "java.util.LinkedHashMap") {
            self.reorder(bucket, &|bin| bin.plant(self.vm));
        }
        Ok(())
    }

    fn is_too_small_for(self, count: usize) -> bool {
        count > index(self.threshold.get()) && self.buckets().len() < LARGEST_TABLE
    }

    #[cold]
    fn grow(self) -> Outcome<()> {
        let old = self.buckets();
        let asked = index(self.threshold.get()).min(LARGEST_TABLE).next_power_of_two();
        let capacity = if old.is_empty() { asked } else { old.len() * 2 };
        replace_array(self.vm, self.buckets, capacity, |new| {
            for (at, bucket) in old.iter().enumerate() {
                let mut ends = [&new[at], &new[at + old.len()]];
                for node in self.chain(bucket.get()) {
                    let end = &mut ends[usize::from(bucket_index(node.hash(), new) != at)];
                    end.set(node.itself);
                    *end = node.next();
                }
                ends.iter().for_each(|end| end.set(Value::NULL));
                if is_tree(bucket.get()) {
                    let halves = [&new[at], &new[at + old.len()]];
                    let whole = halves.iter().map(|half| self.chain(half.get()).count()).sum();
                    halves.into_iter().for_each(|half| self.reorder(half, &|bin| bin.split_from(self.vm, whole)));
                }
            }
        })?;
        self.threshold.set(Value::int((capacity as f32 * self.load.get().as_float()) as i32));
        Ok(())
    }

    fn reserve(self, count: usize) -> Outcome {
        if count == 0 {
            if self.buckets().is_empty() || self.is_too_small_for(index(self.count.get())) {
                self.grow()?;
            }
        } else if self.buckets().is_empty() {
            let needed = (count as f32 / self.load.get().as_float() + 1.0) as usize;
            self.threshold.set(int(needed.max(index(self.threshold.get())).min(LARGEST_TABLE)));
        } else {
            while self.is_too_small_for(count) {
                self.grow()?;
            }
        }
        Ok(Value::UNIT)
    }

    fn link(self, node: Node, goes_first: bool, map: Value) -> Outcome {
        if self.buckets().is_empty() {
            self.grow()?;
        }
        let Some(bucket) = self.bucket(node.hash()) else { return Ok(Value::UNIT) };
        let (length, end) = self.chain(bucket.get()).fold((0, bucket), |(length, _), node| (length + 1, node.next()));
        increment(self.mod_count, 1);
        increment(self.count, 1);
        if length > 0 && is_tree(bucket.get()) {
            self.reorder(bucket, &|bin| bin.add(self.vm, node.itself));
        } else {
            node.next().set(if goes_first { bucket } else { end }.replace(node.itself));
            if length + usize::from(goes_first) >= LONG_BUCKET {
                self.relieve(bucket, map)?;
            }
        }
        if !goes_first && self.is_too_small_for(self.count.get().as_int().max(0) as usize) {
            self.grow()?;
        }
        Ok(Value::UNIT)
    }

    fn unlink(self, node: Node, may_move: bool) {
        let Some(bucket) = self.bucket(node.hash()) else { return };
        let mut links = [bucket].into_iter().chain(self.chain(bucket.get()).map(Node::next));
        if let Some(link) = links.find(|link| link.get() == node.itself) {
            link.set(node.next().get());
            increment(self.mod_count, 1);
            increment(self.count, -1);
            if is_tree(node.itself) {
                self.reorder(bucket, &|bin| bin.remove(node.itself, may_move));
            }
        }
    }

    fn following(self, node: Option<Node>) -> Value {
        if let Some(next) = node.and_then(|node| node.next().get().non_null()) {
            return next;
        }
        let buckets = self.buckets();
        let later = buckets.iter().skip(node.map_or(0, |node| bucket_index(node.hash(), buckets).saturating_add(1)));
        later.inspect(|_| self.vm.burn(1)).find_map(|bucket| bucket.get().non_null()).into()
    }
}

fn find_plain(vm: Vm, args: Args) -> Outcome {
    let (table, key) = (Table::of(vm, args)?, args.get(1));
    let Some(hash) = plain_hash(vm, key).map(Value::int) else { return Ok(Value::ABSENT) };
    let Some(node) = table.candidate(hash, None) else { return Ok(Value::NULL) };
    Ok(if key.plainly_equals(node.key()) == Some(true) { node.itself } else { Value::ABSENT })
}
