//! The JDK keeps a crowded bucket as a red-black tree too, and the tree's shape decides the order of the chain: a new
//! node follows its parent, and the root comes first. The tree is kept here for that alone; lookups walk the chain.

use super::sorting::plain_order;
use crate::library::access::words;
use crate::vm::{Field, Value, Vm, known};

/// A bucket of this many nodes or fewer is a plain chain again after a resize.
const SPARSE: usize = 6;
/// No sound tree is this deep. Racing threads can make any shape.
const DEEPEST: usize = 64;

// The fields of a node. A `LinkedHashMap`, which alone has another use for `LINKS`, makes no trees.
const KEY: usize = 0;
const HASH: usize = 2;
const NEXT: usize = 3;
const LINKS: usize = 4;
// In the array at `LINKS`, after the left and the right child.
const PARENT: usize = 2;
const RED: usize = 3;

fn get(object: Value, index: usize) -> Value {
    words(object).get(index).map_or(Value::NULL, Field::get)
}

fn set(object: Value, index: usize, value: Value) {
    words(object).get(index).inspect(|field| field.set(value));
}

fn link(node: Value, which: usize) -> Value {
    get(get(node, LINKS), which)
}

fn set_link(node: Value, which: usize, value: Value) {
    set(get(node, LINKS), which, value);
}

fn is_red(node: Value) -> bool {
    link(node, RED) == Value::TRUE
}

fn paint(node: Value, red: bool) {
    set_link(node, RED, red.into());
}

fn side_of(node: Value) -> usize {
    usize::from(link(link(node, PARENT), 0) != node)
}

fn adopt(parent: Value, side: usize, child: Value) {
    set_link(parent, side, child);
    set_link(child, PARENT, parent);
}

/// The last node on the way from this one through such links.
fn farthest(node: Value, which: usize) -> Value {
    std::iter::successors(Some(node), |&node| link(node, which).non_null()).take(DEEPEST).last().unwrap_or(node)
}

/// Lifts a node above its parent.
fn lift(node: Value) {
    let (parent, side) = (link(node, PARENT), side_of(node));
    adopt(link(parent, PARENT), side_of(parent), node);
    adopt(parent, side, link(node, 1 - side));
    adopt(node, 1 - side, parent);
}

#[inline]
pub fn is_tree(node: Value) -> bool {
    get(node, LINKS).class() == Some(known::ARRAY)
}

/// The nodes of a bucket in the order of its chain, which `store` writes back.
pub struct Bin(pub Vec<Value>);

impl Bin {
    pub fn store(&self, bucket: &Field<Value>) {
        bucket.set(self.0.iter().rfold(Value::NULL, |next, &node| {
            set(node, NEXT, next);
            node
        }));
    }

    pub fn plant(&mut self, vm: Vm) {
        let mut root = Value::NULL;
        for &node in &self.0 {
            insert(vm, root, node);
            root = farthest(node, PARENT);
        }
        self.lead_with_root();
    }

    fn fell(&self) {
        self.0.iter().for_each(|&node| set(node, LINKS, Value::NULL));
    }

    fn root(&self) -> Value {
        self.0.first().map_or(Value::NULL, |&first| farthest(first, PARENT))
    }

    fn position(&self, node: Value) -> Option<usize> {
        self.0.iter().position(|&other| other == node)
    }

    fn lead_with_root(&mut self) {
        if let Some(at) = self.position(self.root()) {
            let root = self.0.remove(at);
            self.0.insert(0, root);
        }
    }

    pub fn add(&mut self, vm: Vm, node: Value) {
        let parent = insert(vm, self.root(), node);
        self.0.insert(self.position(parent).map_or(0, |at| at + 1), node);
        self.lead_with_root();
    }

    /// The node has left the chain already. An iterator's removal moves no other.
    pub fn remove(&mut self, node: Value, may_move: bool) {
        let root = farthest(node, PARENT);
        if may_move && (link(root, 1).is_null() || link(link(root, 0), 0).is_null()) {
            return self.fell();
        }
        uproot(node);
        if may_move {
            self.lead_with_root();
        }
    }

    /// For each of the two buckets that a tree of `whole` nodes has become in a resize.
    pub fn split_from(&mut self, vm: Vm, whole: usize) {
        if self.0.len() <= SPARSE {
            self.fell();
        } else if self.0.len() < whole {
            self.plant(vm);
        }
    }
}

/// Gives the parent that the node had before the tree was balanced.
fn insert(vm: Vm, root: Value, mut node: Value) -> Value {
    let spread = |node| get(node, HASH).as_int() ^ (get(node, HASH).as_int() as u32 >> 16) as i32;
    let key = get(node, KEY);
    let side_under = |other| {
        let comparison = plain_order(key).filter(|_| get(other, KEY).class() == key.class());
        let by_key = comparison.is_none_or(|compare| compare(&key, &get(other, KEY)).is_gt());
        usize::from(if spread(node) == spread(other) { by_key } else { spread(node) > spread(other) })
    };
    let path = std::iter::successors(root.non_null(), |&other| link(other, side_under(other)).non_null());
    let first_parent = path.take(DEEPEST).last().unwrap_or_default();
    set(node, LINKS, vm.array(RED + 1).into());
    adopt(first_parent, side_under(first_parent), node);
    for _ in 0..DEEPEST {
        let mut parent = link(node, PARENT);
        paint(node, !parent.is_null());
        if !is_red(parent) {
            break;
        }
        let grandparent = link(parent, PARENT);
        let uncle = link(grandparent, 1 - side_of(parent));
        if is_red(uncle) {
            paint(uncle, false);
            paint(parent, false);
            node = grandparent;
            continue;
        }
        if side_of(node) != side_of(parent) {
            lift(node);
            parent = node;
        }
        paint(parent, false);
        paint(grandparent, true);
        lift(parent);
        break;
    }
    first_parent
}

/// Takes out a node with at most one child: this one, or else its successor, which then takes its place.
fn uproot(node: Value) {
    let has_both = !link(node, 0).is_null() && !link(node, 1).is_null();
    let gone = if has_both { farthest(link(node, 1), 0) } else { node };
    let child = link(gone, usize::from(link(gone, 0).is_null()));
    if child.is_null() && !is_red(gone) {
        make_up_for(gone);
    }
    paint(child, false);
    adopt(link(gone, PARENT), side_of(gone), child);
    if has_both {
        adopt(link(node, PARENT), side_of(node), gone);
        (0..2).for_each(|side| adopt(gone, side, link(node, side)));
        paint(gone, is_red(node));
    }
}

/// Rebalances around a black leaf that is about to go.
fn make_up_for(mut node: Value) {
    for _ in 0..DEEPEST {
        let (parent, side) = (link(node, PARENT), side_of(node));
        if parent.is_null() || is_red(node) {
            return paint(node, false);
        }
        let sibling = link(parent, 1 - side);
        let (near, far) = (link(sibling, side), link(sibling, 1 - side));
        if is_red(sibling) {
            paint(sibling, false);
            paint(parent, true);
            lift(sibling);
        } else if is_red(far) {
            paint(sibling, is_red(parent));
            paint(parent, false);
            paint(far, false);
            return lift(sibling);
        } else if is_red(near) {
            paint(near, false);
            paint(sibling, true);
            lift(near);
        } else {
            paint(sibling, true);
            node = parent;
        }
    }
}
