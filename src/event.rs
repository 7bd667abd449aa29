//! What the frame loop tells its host of a widget.

use crate::error::Error;

#[derive(Debug, PartialEq)]
#[cfg_attr(feature = "catalogue", derive(ts_rs::TS), ts(rename = "EngineEvent"))]
#[cfg_attr(feature = "catalogue", ts(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase"))]
pub enum Event {
    /// A change has been drawn.
    Drawn,
    Failed {
        error: Error,
    },
    /// A triggered run has reached its end.
    Ended,
    /// A frame has passed, for a host that asked to hear of each.
    Tick {
        elapsed_s: f64,
    },
}
