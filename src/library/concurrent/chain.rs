//! A doubly linked list on the heap, of waiting threads or of a queue's elements. The runtime lock guards it.

use super::known;
use crate::record;
use crate::vm::{self, Field, JavaThread, Object, Ref, Rt, Value};

record! {
    pub struct Chain(known::WAITERS): Object {
        pub first: Option<Ref<Link>>,
        pub last: Option<Ref<Link>>,
        /// May be loaded without the lock.
        pub size: i32,
    }

    pub struct Link(vm::known::ANY): Object {
        pub value: Value,
        /// The chain that it is in.
        pub chain: Option<Ref<Chain>>,
        previous: Option<Ref<Link>>,
        next: Option<Ref<Link>>,
    }
}

impl Link {
    pub fn new(rt: Rt, value: Value) -> Ref<Link> {
        let link = rt.create::<Link>();
        link.value.set(value);
        link
    }

    pub fn of_current_thread(rt: Rt) -> Ref<Link> {
        Link::new(rt, rt.thread().into())
    }

    pub fn is_in(&self, chain: &Chain) -> bool {
        chain.touch_to_read();
        self.chain.get().is_some_and(|own| own.is(chain))
    }

    pub fn leads(&self, chain: &Chain) -> bool {
        chain.first.get().is_some_and(|first| first.is(self))
    }

    pub fn leave(&self) {
        let Some(chain) = self.chain.take() else { return };
        chain.touch_to_write();
        let (previous, next) = (self.previous.take(), self.next.take());
        previous.map_or(&chain.first, |link| &link.next).set(next);
        next.map_or(&chain.last, |link| &link.previous).set(previous);
        chain.size.store(chain.size.get() - 1);
    }

    pub fn unpark(&self, rt: Rt) {
        if let Some(thread) = rt.cast::<JavaThread>(self.value.get()) {
            rt.unpark(thread);
        }
    }
}

impl Chain {
    /// The chain in a field, which is made on first use.
    pub fn within(rt: Rt, field: &Field<Option<Ref<Chain>>>) -> Ref<Chain> {
        let chain = field.get().unwrap_or_else(|| rt.create());
        field.set(Some(chain));
        chain
    }

    pub fn end(&self, front: bool) -> Option<Ref<Link>> {
        self.touch_to_read();
        if front { self.first.get() } else { self.last.get() }
    }

    /// Takes the link out of any chain that it is in.
    pub fn push(&'static self, link: Ref<Link>, at_front: bool) {
        link.leave();
        self.touch_to_write();
        let (previous, next) = if at_front { (None, self.first.get()) } else { (self.last.get(), None) };
        link.chain.set(Some(self));
        link.previous.set(previous);
        link.next.set(next);
        previous.map_or(&self.first, |link| &link.next).set(Some(link));
        next.map_or(&self.last, |link| &link.previous).set(Some(link));
        self.size.store(self.size.get() + 1);
    }

    pub fn links(&self) -> impl Iterator<Item = Ref<Link>> {
        self.touch_to_read();
        std::iter::successors(self.first.get(), |link| link.next.get())
    }

    /// By identity.
    pub fn find(&self, value: Value) -> Option<Ref<Link>> {
        self.links().find(|link| link.value.get() == value)
    }

    /// Takes out the thread that has waited longest, and wakes it.
    pub fn release_first(&self, rt: Rt) {
        if let Some(link) = self.end(true) {
            link.leave();
            link.unpark(rt);
        }
    }
}
