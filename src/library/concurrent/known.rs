//! The classes that the concurrency primitives refer to.

use super::buffer::Buffer;
use super::chain::Chain;
use super::gate::Gate;
use super::guard::Guard;
use super::monitors::{Monitor, Monitors};
use crate::{coroutines, known_classes};

known_classes! { after coroutines::known::CLASSES_END;
    WAITERS = "coroscope.internal.Waiters" as Chain;
    GUARD = "coroscope.internal.Guard" as Guard;
    GATE = "coroscope.internal.Gate" as Gate;
    BUFFER = "coroscope.internal.Buffer" as Buffer;
    MONITOR = "coroscope.internal.Monitor" as Monitor;
    MONITORS = "coroscope.internal.Monitors" as Monitors;
    ILLEGAL_MONITOR_STATE_EXCEPTION = "java.lang.IllegalMonitorStateException";
}
